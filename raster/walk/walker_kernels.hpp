// The walkers' own inner loops, compiled once for each back end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "raster/backend.hpp"
#include "raster/program/program.hpp"
#include "raster/workload.hpp"

namespace retrobump {

/// The bytes of a span word.
inline std::uint32_t lane_of(std::uint32_t span) { return span & 255; }
inline std::uint32_t column_of(std::uint32_t span) { return span >> 8 & 255; }
inline std::uint32_t row_of(std::uint32_t span) { return span >> 16 & 255; }
inline std::uint32_t length_of(std::uint32_t span) { return span >> 24; }

/// The pixels of a span, in their row.
inline std::uint64_t columns_of(std::uint32_t span) {
  return ~0ULL >> (64 - length_of(span)) << column_of(span);
}

/// Up to one vector of fragments that lie side by side in the tile.
struct Piece {
  std::uint32_t span;  ///< It starts with them, and may go on.
  std::uint32_t in_run;
};

/// Fragments on their way through a pixel program. No pixel is in a run twice.
struct Run {
  int tile_side = 0, cell_side = 0;
  int fragments = 0;
  int piece_count = 0;
  std::array<Piece, kRunFragments> pieces;
  TileMask taken;  ///< Kept only where spans may overlap.
};

/// For each pixel of a tile, the nearest fragment so far.
struct Nearest {
  static constexpr std::uint32_t kTied = 0xffffffff;

  using Words = std::array<std::uint32_t, kMaxTileSide * kMaxTileSide + kMaxLanes>;
  alignas(64) Words nearness;
  alignas(64) Words owner;  ///< A triangle's id, or kTied if several are as near.
  TileMask contested;       ///< The pixels that are covered twice. No others are looked up.
};

/// Cells along one axis, from `first` to `last`.
struct CellRange {
  std::uint8_t first, last;
};

/// The cells that a triangle may touch, from a word that holds them as bytes, lowest first.
struct Reach {
  explicit Reach(std::uint32_t word)
      : columns{static_cast<std::uint8_t>(word), static_cast<std::uint8_t>(word >> 8)},
        rows{static_cast<std::uint8_t>(word >> 16), static_cast<std::uint8_t>(word >> 24)} {}

  CellRange columns, rows;
};

/// Triangles that may cover a pixel. Both arrays have room for one more vector.
struct Survivors {
  std::uint32_t* numbers;
  std::uint32_t* reaches;
  int count = 0;
  int skipped = 0;
};

/// How many of a run's fragments are in a mask.
enum class Alive { none, some, all };

struct WalkerKernels {
  int lanes;

  /// Writes `count` ids from `first` on, and fills their last vector with the last.
  void (*count_up)(std::uint32_t first, int count, std::uint32_t* ids);

  /// From some batches' ids to each triangle's number in its own draw, that draw's bindings, and
  /// the corner of its cell in the tile at `area`.
  void (*load_batches)(const std::uint32_t* ids, int first_batch, int batches,
                       TriangleSources sources, Rect area, TriangleInputs& inputs);

  /// Appends the survivors among `triangles` results of a bounds program.
  void (*collect)(const std::byte* bounds, std::size_t stride, const std::uint32_t* numbers,
                  int triangles, Rect clip, int log2_cell_side, Survivors& survivors);

  /// The smallest reach that holds all of theirs. If there are none, its ranges are empty.
  Reach (*reach_of)(const std::uint32_t* reaches, std::size_t count);

  /// Appends those of some triangles that reach some rows, or some columns.
  void (*select_rows)(const Survivors& all, CellRange rows, Survivors& selected);
  void (*select_columns)(const Survivors& all, CellRange columns, Survivors& selected);

  /// Writes an id for each cell that each triangle reaches in the tile whose first cell is given,
  /// and returns how many.
  std::size_t (*split_into_cells)(const Survivors& triangles, int column, int row,
                                  std::uint32_t* ids);

  /// Moves one batch's spans from their cells into the tile, keeps what lies in `area`, and returns
  /// how many are left.
  int (*place_spans)(const std::uint32_t* ids, Rect area, std::uint32_t* spans, int count);

  /// Whether one batch's spans come triangle by triangle, and fill many vectors for each.
  bool (*are_of_large_triangles)(std::span<const std::uint32_t> spans);

  /// Appends the spans of one batch to a run, until it is full or one meets a pixel that the run
  /// already has. Returns how many it took.
  std::size_t (*enqueue)(std::span<const std::uint32_t> spans, int batch, bool may_overlap,
                         Run& run, FragmentInputs& inputs);

  void (*load_buffer)(const Run& run, const std::uint32_t* tile, std::uint32_t* fragments);
  void (*store_buffer)(const Run& run, const std::uint32_t* fragments, std::uint32_t* tile);
  // These three take a mask for each vector of a run. The first two leave out the spare lanes.
  Alive (*which_alive)(const std::byte* masks, std::size_t stride, const FragmentInputs& inputs,
                       int vectors);
  int (*count_alive)(const std::byte* masks, std::size_t stride, const FragmentInputs& inputs,
                     int vectors);
  void (*merge)(const std::byte* masks, std::size_t stride, const std::uint32_t* words, int vectors,
                std::uint32_t* fragments);
  /// `count` is rounded up to whole vectors.
  void (*fill)(std::uint32_t* words, std::size_t count, std::uint32_t value);
  void (*copy_rows)(const TileRows& rows);
  void (*widen_rows)(const ShortRows& rows, std::uint32_t* tile, Size size);
  void (*narrow_rows)(const ShortRows& rows, const std::uint32_t* tile, Size size);
  /// Adds spans to `once`, and their pixels that were in it to `twice`. Returns whether there were
  /// any.
  bool (*mark)(std::span<const std::uint32_t> spans, TileMask& once, TileMask& twice);
  /// Returns whether the spans' pixels are all different, and if so sets `mask` to them. It is
  /// faster than mark() on many spans.
  bool (*mark_if_apart)(std::span<const std::uint32_t> spans, TileMask& mask);
  /// Copies the spans that meet a mask, and returns how many.
  std::size_t (*select_spans)(std::span<const std::uint32_t> spans, const TileMask& mask,
                              std::uint32_t* selected);
  void (*unite)(const TileMask& more, TileMask& mask);
  std::uint64_t (*count_pixels)(const TileMask& mask);

  /// Enters a run's fragments in `nearest`. `triangles` has the ids of each of its batches.
  void (*contest)(const Run& run, const FragmentInputs& inputs, const std::uint32_t* nearness,
                  const std::uint32_t* const* triangles, Nearest& nearest);

  /// Copies the parts of one batch's spans that are not hidden, and returns how many there are.
  std::size_t (*trim)(std::span<const std::uint32_t> spans, const std::uint32_t* triangles,
                      const Nearest& nearest, std::uint32_t* seen);
};

template <Backend B>
WalkerKernels walker_kernels();

inline WalkerKernels walker_kernels_for(Backend backend) {
  return for_backend(backend, []<Backend B>() { return walker_kernels<B>(); });
}

}  // namespace retrobump
