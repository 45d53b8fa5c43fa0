#pragma once

#include <memory>
#include <string>

#include "base/thread_pool.hpp"
#include "raster/backend.hpp"
#include "raster/canvas.hpp"
#include "raster/frame.hpp"
#include "raster/walk/watch.hpp"
#include "raster/workload.hpp"

namespace retrobump {

/// A fused program keeps more values alive; past this many passes they leave the cache.
inline constexpr std::size_t kMostFusedPasses = 8;

struct Destination {
  Canvas& canvas;
  Frame* frame;       ///< If set, it has the canvas's size, and gets the picture and its coverage.
  bool keeps_canvas;  ///< If not, there is a frame, and only that need be right afterwards.
};

/// Decides the order in which pixels are drawn, which never changes the picture.
class Walker {
 public:
  virtual ~Walker() = default;

  virtual void draw(const Workload& work, const Destination& destination) = 0;
  /// Whether it tells anyone which pass or triangle drew what. If not, a device may join draws.
  [[nodiscard]] virtual bool reports_numbers() const { return true; }
  [[nodiscard]] virtual Watch watch() const { return {}; }
};

/// One triangle and one row at a time, with every rule in its literal form. The oracle.
/// Given a history, it fills that in, and draws only what its pixel needs.
std::unique_ptr<Walker> make_scanline_walker(PixelHistory* history = nullptr);

/// Bins triangles, then gives each thread whole tiles and keeps its vectors full.
std::unique_ptr<Walker> make_tile_walker(Backend backend, ThreadPool& pool);

/// Draws nothing, but fills in `samples`. All passes must have the same triangles.
std::unique_ptr<Walker> make_sample_walker(Backend backend, std::span<PixelSample> samples);

/// Draws nothing, but appends to `text` the programs that the tile walker would run. It needs a
/// rasterizer with the scalar back end.
std::unique_ptr<Walker> make_listing_walker(std::string& text);

}  // namespace retrobump
