// The Tile Accelerator's job, for our own frames: from draws to parameter blocks and object lists.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/tiles/display_list.hpp"

namespace retrobump::pvr2 {

/// Whether one of a draw's triangles or sprites is drawn, and the pixels that it may cover.
struct DrawnArea {
  static DrawnArea of(const Draw& draw, const Triangle& triangle, const FrameState& state);

  Rect pixels;      ///< Within the frame. Empty if it is not drawn.
  bool is_skipped;  ///< As opposed to culled.
};

class ListBuilder {
 public:
  /// Indices of words; `end` is outside.
  struct Stretch {
    std::uint32_t first, end;
  };

  /// For drawing at once, in a memory that grows as needed.
  static ListBuilder without_limits(const FrameState& state);
  /// For the chip's own memory, of which only the `free` stretches are used. They must rise.
  static ListBuilder within(std::vector<Stretch> free, const FrameState& state);

  /// Adds a draw's primitives, under the given control words. Throws an Error if they do not fit.
  void add(const Polygon& polygon, const Draw& draw);
  /// Writes the lists, and returns an entry for each tile, column by column.
  std::vector<RegionEntry> finish();
  /// Adds any other words, and returns the index of the first.
  std::uint32_t append(std::span<const std::uint32_t> words);

  [[nodiscard]] ListMemory memory() const { return {words_.data(), ~0U, 0, log2_unit_}; }
  /// From index 0 on, with zeros outside the free stretches.
  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
  [[nodiscard]] Tag background() const { return background_; }
  [[nodiscard]] std::uint64_t skipped() const { return skipped_; }

 private:
  ListBuilder(std::vector<Stretch> free, int log2_unit, const FrameState& state);

  /// Returns the list word that names the block.
  std::uint32_t add_block(const Polygon& polygon, const Draw& draw, const Triangle& triangle);

  const FrameState* state_;
  std::vector<Stretch> free_;
  int log2_unit_;
  Size tiles_;
  std::vector<std::uint32_t> words_;
  std::vector<std::array<std::vector<std::uint32_t>, 3>> lists_;  ///< For each tile and List.
  Tag background_;
  std::uint64_t skipped_ = 0;
};

}  // namespace retrobump::pvr2
