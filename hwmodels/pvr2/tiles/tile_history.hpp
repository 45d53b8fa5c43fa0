// One pixel's history, as the region entries of its tile make it.
#pragma once

#include <string>
#include <vector>

#include "hwmodels/pvr2/tiles/isp_kernels.hpp"
#include "raster/program/pixel_history.hpp"

namespace retrobump::pvr2 {

class TileHistory {
 public:
  TileHistory(PixelHistory& history, const ListMemory& memory, std::size_t entry)
      : history_(&history), memory_(&memory), entry_(entry) {}

  /// The pixel's place in its tile.
  [[nodiscard]] int x() const { return history_->x % kTileSide; }
  [[nodiscard]] int y() const { return history_->y % kTileSide; }
  [[nodiscard]] bool is_in(const RowMasks& pixels) const { return (pixels[y()] >> x() & 1) != 0; }
  [[nodiscard]] bool is_covered_by(const Shapes& shapes, int shape) const {
    return (shapes.columns_in(shape, y()) >> x() & 1) != 0;
  }
  [[nodiscard]] std::uint32_t word_in(const TilePlane& plane) const {
    return plane[y() * kTileSide + x()];
  }

  /// The steps that show a shape's depth at the pixel, and the one that was stored there.
  [[nodiscard]] std::vector<HistoryStep> depths(const Shapes& shapes, int shape,
                                                const Fragments& stored) const;
  /// Adds what one primitive did in the current part of the entry.
  void add(Tag tag, std::vector<HistoryStep> steps);

  std::string part;  ///< Such as "auto-sorted layer 2".

 private:
  PixelHistory* history_;
  const ListMemory* memory_;
  std::size_t entry_;
};

inline HistoryStep truth_step(std::string_view stage, std::string_view name, bool is_true) {
  return {stage, name, NumberKind::truth, {is_true ? 1 : 0}};
}

}  // namespace retrobump::pvr2
