retrobump_add_model(retrobump_chips BACKEND_SOURCES pipeline.cpp units.cpp)
target_sources(retrobump_chips_scalar PRIVATE stage_table.cpp)
target_sources(retrobump_chips_traces PRIVATE trace.cpp)

if(TARGET retrobump_library)
  retrobump_add_model(retrobump_library SOURCES driver/conversion.cpp driver/driver.cpp)
  target_sources(retrobump_cold PRIVATE driver/patterns.cpp)
endif()
