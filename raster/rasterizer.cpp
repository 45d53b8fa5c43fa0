#include "raster/rasterizer.hpp"

#include <utility>

namespace retrobump {

Rasterizer::Rasterizer(const RasterOptions& options)
    : backend_(options.walker == WalkerKind::tile ? backend_named(name_of(options.backend))
                                                  : Backend::scalar),
      pool_(options.walker == WalkerKind::tile ? options.threads : 1),
      walker_(options.walker == WalkerKind::tile ? make_tile_walker(backend_, pool_)
                                                 : make_scanline_walker()) {}

Rasterizer::Rasterizer(Backend backend, std::unique_ptr<Walker> walker)
    : backend_(backend), pool_(1), walker_(std::move(walker)) {}

void Rasterizer::draw(const Workload& work, const Destination& destination) {
  const auto& [canvas, frame, keeps_canvas] = destination;
  canvas.check_has_picture();
  if (frame != nullptr) {
    const Canvas::Format& format = canvas.format();
    frame->reset(format.size, format.layout, format.depth_bits);
  }
  walker_->draw(work, destination);
  canvas.passes_drawn += work.passes.size();
  if (frame != nullptr) frame->skipped_triangles = canvas.skipped_triangles;
  if (!keeps_canvas) canvas.discard();
}

}  // namespace retrobump
