// Draws a whole frame from its lists, on a rasterizer's threads.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "raster/rasterizer.hpp"

namespace retrobump::pvr2 {

struct FrameJob;
class TileScript;
enum class TileOrder;

/// It keeps its programs and its working memory from frame to frame.
class ListRenderer {
 public:
  ListRenderer();
  /// A copy starts without programs.
  ListRenderer(const ListRenderer& other);
  ListRenderer& operator=(const ListRenderer& other);
  ~ListRenderer();

  /// Hands each tile to the job, and fills in only the counts of `frame`. It serves `watch` in
  /// place of the rasterizer's own.
  void draw(const FrameJob& job, Rasterizer& rasterizer, const Watch& watch, Frame& frame);

 private:
  /// Returns false if the order turned out to matter.
  bool draw_in(TileOrder order, const FrameJob& job, ThreadPool& pool, const Watch& watch);

  Backend backend_ = Backend::scalar;
  std::vector<std::unique_ptr<TileScript>> scripts_;  ///< One for each thread.
  std::vector<std::size_t> starts_;                   ///< Of the entries that go together.
};

}  // namespace retrobump::pvr2
