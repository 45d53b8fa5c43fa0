retrobump_add_model(retrobump_chips
  SOURCES chip.cpp conventions.cpp device.cpp dump.cpp tables.cpp texture_store.cpp
    video_memory.cpp tiles/display_list.cpp tiles/list_builder.cpp tiles/list_renderer.cpp tiles/scaler.cpp
    tiles/shader_cache.cpp tiles/sweep_shader.cpp tiles/tile_history.cpp tiles/tile_script.cpp
  BACKEND_SOURCES pipeline.cpp units.cpp tiles/isp_kernels.cpp tiles/scaler_kernel.cpp)
target_sources(retrobump_chips_scalar PRIVATE stage_table.cpp)
target_sources(retrobump_chips_traces PRIVATE trace.cpp)

if(TARGET retrobump_library)
  retrobump_add_model(retrobump_library
    SOURCES driver/bump_map.cpp driver/conversion.cpp driver/driver.cpp driver/recipes.cpp driver/textures.cpp
      driver/dump_file.cpp driver/dump_stream.cpp driver/vertex_words.cpp
    BACKEND_SOURCES driver/vertex_program.cpp)
  target_sources(retrobump_cold PRIVATE driver/patterns.cpp driver/explain.cpp driver/features.cpp)
endif()
