retrobump_add_model(retrobump_chips SOURCES bump_map.cpp)
target_sources(retrobump_chips_traces PRIVATE trace_fields.cpp)

if(TARGET retrobump_library)
  retrobump_add_model(retrobump_library
    SOURCES effect.cpp light_map.cpp maps.cpp mirror.cpp turns.cpp
    BACKEND_SOURCES vertex_program.cpp)
endif()
