target_sources(retrobump_chips PRIVATE
  backend.cpp
  canvas.cpp
  error.cpp
  frame.cpp
  rasterizer.cpp
  program/bindings.cpp
  program/listing.cpp
  program/opacity.cpp
  program/program.cpp
  program/program_runner.cpp
  units/footprints.cpp
  walk/bins.cpp
  walk/buried_spans.cpp
  walk/drawing_order.cpp
  walk/listing_walker.cpp
  walk/occlusion.cpp
  walk/plan.cpp
  walk/program_cache.cpp
  walk/sample_walker.cpp
  walk/scanline_walker.cpp
  walk/tile.cpp
  walk/tile_coverage.cpp
  walk/tile_walker.cpp
)
retrobump_add_backend_sources(retrobump_chips walk/walker_kernels.cpp)
