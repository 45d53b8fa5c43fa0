retrobump_add_model(retrobump_chips BACKEND_SOURCES pipeline.cpp texture_unit.cpp units.cpp)
target_sources(retrobump_chips_scalar PRIVATE stage_table.cpp)
target_sources(retrobump_chips_traces PRIVATE trace.cpp)

if(TARGET retrobump_library)
  retrobump_add_model(retrobump_library
    SOURCES driver/dot3_maps.cpp driver/conversion.cpp driver/driver.cpp driver/recipes.cpp
    BACKEND_SOURCES driver/vertex_program.cpp)
  target_sources(retrobump_cold PRIVATE driver/patterns.cpp)
endif()
