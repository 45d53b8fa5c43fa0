if(TARGET retrobump_library)
  retrobump_add_model(retrobump_library
    SOURCES float_map.cpp mesh_driver.cpp models.cpp screen_drivers.cpp
    BACKEND_SOURCES pipeline.cpp vertex_program.cpp)
endif()
