// The ISP's loops over the pixels of one tile, compiled once for each back end.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "hwmodels/pvr2/tiles/display_list.hpp"

namespace retrobump::pvr2 {

inline constexpr int kTilePixels = kTileSide * kTileSide;

/// For each row of a tile, a bit for each column.
using RowMasks = std::array<std::uint32_t, kTileSide>;

/// A word for each pixel of a tile, with room for a vector that starts at the last.
struct alignas(64) TilePlane : std::array<std::uint32_t, kTilePixels + kMaxLanes> {};

/// A fragment for each pixel. Depths are depth_key()s.
struct Fragments {
  TilePlane depths, tags;
};

/// Some primitives of a list, set up for one tile.
struct Shapes {
  static constexpr int kMost = kMaxLanes;
  using Lanes = std::array<std::uint32_t, kMost>;

  /// The columns that a shape covers in a row of the tile.
  [[nodiscard]] std::uint32_t columns_in(int shape, int y) const {
    const std::uint32_t row = y - top[shape];
    return row >= first_row[shape] && row < end_row[shape] ? rows[row][shape] : 0;
  }

  /// `Plane` is the DepthPlane of the caller's back end.
  template <class Plane>
  [[nodiscard]] Plane depth_plane(int shape) const {
    return {depth_start[shape], depth_step_x[shape], depth_step_y[shape], depth_exponent[shape]};
  }

  alignas(64) Lanes tag;
  Lanes isp;
  Lanes top;                 ///< The row of the tile that `rows` start at.
  Lanes first_row, end_row;  ///< Those of `rows` that hold any pixel.
  Lanes columns;             ///< Of all rows together.
  Lanes depth_start, depth_step_x, depth_step_y, depth_exponent;
  std::array<Lanes, kTileSide> rows;
  int count;
  int row_count;                  ///< Of all shapes together.
  std::uint32_t culled, skipped;  ///< A bit for each shape. A skipped one counts as culled too.
};

/// Shapes `first` to `end` - 1.
struct ShapeRange {
  const Shapes& shapes;
  int first, end;
};

/// What the set-up unit needs besides a primitive.
struct IspSetting {
  const ListMemory& memory;
  const FrameRegisters& registers;
  float cull_threshold;
  int left, top;
  bool is_volume;   ///< It has no limit on rows.
  bool is_literal;  ///< Takes the sheet's table of edge cases pixel by pixel. One lane only.
};

enum class SortOrder { back_to_front, front_to_back };

/// The fragments of each pixel, sorted. Layer r holds each pixel's fragment number r.
struct Layers {
  static constexpr int kMost = 4096;

  Fragments* fragments;  ///< There must be room for one more layer for each shape that is inserted.
  SortOrder order;
  int count;
  std::array<std::uint16_t, kTilePixels> counts;  ///< For each vector. Its other layers are unset.
};

struct IspKernels {
  /// Takes up to Shapes::kMost primitives.
  void (*set_up)(const IspSetting& setting, std::span<const Tag> primitives, Shapes& shapes);

  /// Tests each shape by its own depth mode, and adds the pixels that pass to `passed`.
  void (*test_depths)(ShapeRange range, Fragments& stored, RowMasks& passed);

  /// Of `wanted`, those where one shape is strictly nearer than the stored depth.
  void (*find_nearer)(const Shapes& shapes, int shape, const Fragments& stored,
                      const RowMasks& wanted, RowMasks& odd, RowMasks& touched);

  /// Inserts the fragments whose keys are above the stored ones.
  void (*insert)(ShapeRange range, const Fragments& stored, Layers& layers);

  /// Copies one layer's fragments at `pixels`, and leaves there the pixels that had one.
  void (*take_layer)(const Layers& layers, int layer, RowMasks& pixels, Fragments& target);

  /// Of `pixels`, those whose word differs from the one on their left.
  RowMasks (*find_changes)(const TilePlane& plane, const RowMasks& pixels);

  /// Of `pixels`, those whose word is not 0.
  RowMasks (*find_set)(const TilePlane& plane, const RowMasks& pixels);

  void (*fill)(TilePlane& plane, std::uint32_t word);
};

template <Backend B>
IspKernels isp_kernels();

}  // namespace retrobump::pvr2
