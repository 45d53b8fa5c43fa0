retrobump_add_model(retrobump_chips
  SOURCES bus.cpp bus_drawing.cpp bus_state.cpp capture.cpp command_fifo.cpp device.cpp draw_queue.cpp
          frame_memory.cpp player.cpp tables.cpp texture_unit.cpp triangle_registers.cpp
  BACKEND_SOURCES pipeline.cpp units.cpp)
target_sources(retrobump_chips_scalar PRIVATE stage_table.cpp)
target_sources(retrobump_chips_traces PRIVATE trace.cpp trace_stream.cpp)

if(TARGET retrobump_library)
  retrobump_add_model(retrobump_library
    SOURCES driver/conversion.cpp driver/driver.cpp driver/emboss_heights.cpp
            driver/emboss_maps.cpp driver/recipes.cpp driver/choices.cpp driver/streams.cpp
    BACKEND_SOURCES driver/vertex_program.cpp)
  target_sources(retrobump_cold PRIVATE driver/patterns.cpp)
endif()
