#pragma once

#include <cstdint>
#include <vector>

#include "base/aligned_vector.hpp"
#include "raster/canvas.hpp"
#include "raster/walk/walker_kernels.hpp"

namespace retrobump {

/// A stretch of triangles, of any number of draws, sorted into rows of tiles. Each tile later sifts
/// its row, sixteen triangles at a time, so a long thin triangle costs memory per row and not per
/// tile.
class Bins {
 public:
  /// Small enough to share out evenly between threads and to stay in the cache.
  static constexpr std::uint32_t kMostTriangles = 4096;

  /// Room for the survivors of one stretch, which a thread reuses.
  struct Scratch {
    std::array<std::uint32_t, kMostTriangles + kMaxLanes> numbers, reaches;
  };

  /// The tiles of a row that its triangles reach.
  struct Columns {
    int first = 1, last = 0;
  };

  void fill(const Survivors& survivors, const WalkerKernels& kernels, const TileGrid& grid);

  /// Puts the triangles that may touch a tile after the first `count` ids, and returns the new
  /// count.
  std::size_t append_to(AlignedVector<std::uint32_t>& ids, std::size_t count,
                        const WalkerKernels& kernels, int column, int row, Scratch& scratch);

  [[nodiscard]] Columns columns_in(int row) const { return rows_[row].columns; }

 private:
  [[nodiscard]] CellRange cells_of(int tile) const;

  struct Row {
    int begin = 0, count = 0;
    Columns columns;
  };

  std::vector<Row> rows_;
  AlignedVector<std::uint32_t> numbers_, reaches_;
  int cells_across_ = 1;
};

}  // namespace retrobump
