#include "raster/bins.hpp"

#include <algorithm>
#include <utility>

namespace retrobump {

// A counting sort, which keeps the triangles of each row in drawing order.
void Bins::fill(const Survivors& survivors, int tile_rows) {
  rows_.assign(tile_rows, {});
  for (int i = 0; i < survivors.count; ++i) {
    const TileReach reach(survivors.tiles[i]);
    for (int y = reach.first_row; y <= reach.last_row; ++y) {
      Row& row = rows_[y];
      ++row.end;
      row.first_column = std::min(row.first_column, reach.first_column);
      row.last_column = std::max(row.last_column, reach.last_column);
    }
  }
  std::uint32_t total = 0;
  for (Row& row : rows_) {
    row.begin = total;
    total += std::exchange(row.end, total);
  }
  grow_to(numbers_, total + kMaxLanes);
  grow_to(tiles_, total + kMaxLanes);
  for (int i = 0; i < survivors.count; ++i) {
    const std::uint32_t tiles = survivors.tiles[i];
    const TileReach reach(tiles);
    for (int y = reach.first_row; y <= reach.last_row; ++y) {
      const std::uint32_t slot = rows_[y].end++;
      numbers_[slot] = survivors.numbers[i];
      tiles_[slot] = tiles;
    }
  }
}

void Bins::append_to(Coverage& coverage, const WalkerKernels& kernels, int column, int row) const {
  const std::uint32_t begin = rows_[row].begin;
  const std::uint32_t count = rows_[row].end - begin;
  grow_to(coverage.triangles, coverage.triangle_count + count + kMaxLanes);
  coverage.triangle_count += kernels.select_column(&numbers_[begin], &tiles_[begin], count, column,
                                                   &coverage.triangles[coverage.triangle_count]);
}

}  // namespace retrobump
