#pragma once

#include <memory>

#include "base/thread_pool.hpp"
#include "raster/backend.hpp"
#include "raster/canvas.hpp"
#include "raster/frame.hpp"
#include "raster/walk/walker.hpp"
#include "raster/workload.hpp"

namespace retrobump {

enum class WalkerKind { tile, scanline };

/// How to draw. None of these changes a pixel.
struct RasterOptions {
  Backend backend = available_backends().back();
  int threads = available_cores();
  WalkerKind walker = WalkerKind::tile;
};

/// Owns the threads, the working memory and the cached programs. It serves any number of canvases,
/// one call at a time; separate rasterizers are independent.
class Rasterizer {
 public:
  explicit Rasterizer(const RasterOptions& options = {});
  /// With a walker of the caller's, on one thread.
  Rasterizer(Backend backend, std::unique_ptr<Walker> walker);

  /// The scanline walker is scalar and has one thread, whatever was asked for.
  [[nodiscard]] Backend backend() const { return backend_; }
  ThreadPool& pool() { return pool_; }
  [[nodiscard]] Watch watch() const { return walker_->watch(); }

  [[nodiscard]] bool reports_numbers() const { return walker_->reports_numbers(); }

  /// Draws on the canvas, and touches only the tiles that the triangles reach.
  void flush(const Workload& work, Canvas& canvas) { draw(work, {canvas, nullptr, true}); }
  /// Draws, and copies the whole picture to `frame`.
  void show(const Workload& work, Canvas& canvas, Frame& frame) {
    draw(work, {canvas, &frame, true});
  }
  /// The same, but faster, since the canvas is left with no picture.
  void finish(const Workload& work, Canvas& canvas, Frame& frame) {
    draw(work, {canvas, &frame, false});
  }

 private:
  void draw(const Workload& work, const Destination& destination);

  Backend backend_;
  ThreadPool pool_;
  std::unique_ptr<Walker> walker_;
};

}  // namespace retrobump
