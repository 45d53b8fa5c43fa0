#include "raster/walk/bins.hpp"

namespace retrobump {

CellRange Bins::cells_of(int tile) const {
  return {static_cast<std::uint8_t>(tile * cells_across_),
          static_cast<std::uint8_t>((tile + 1) * cells_across_ - 1)};
}

// Sifting once for each row is faster than a counting sort, which cannot use vectors.
void Bins::fill(const Survivors& survivors, const WalkerKernels& kernels, const TileGrid& grid) {
  rows_.assign(grid.rows, {});
  cells_across_ = grid.cells_across_tile();
  if (survivors.count == 0) return;
  const CellRange reached = kernels.reach_of(survivors.reaches, survivors.count).rows;
  int total = 0;
  for (int row = reached.first / cells_across_; row <= reached.last / cells_across_; ++row) {
    grow_to(numbers_, total + survivors.count + kMaxLanes);
    grow_to(reaches_, total + survivors.count + kMaxLanes);
    Survivors own{&numbers_[total], &reaches_[total]};
    kernels.select_rows(survivors, cells_of(row), own);
    const CellRange columns = kernels.reach_of(own.reaches, own.count).columns;
    rows_[row] = {total, own.count, {columns.first / cells_across_, columns.last / cells_across_}};
    total += own.count;
  }
}

std::size_t Bins::append_to(AlignedVector<std::uint32_t>& ids, std::size_t count,
                            const WalkerKernels& kernels, int column, int row, Scratch& scratch) {
  const Row& own = rows_[row];
  if (column < own.columns.first || column > own.columns.last) return count;
  const bool has_cells = cells_across_ > 1;
  grow_to(ids, count + static_cast<std::size_t>(own.count) * (has_cells ? 4 : 1) + kMaxLanes);
  Survivors nearby{has_cells ? scratch.numbers.data() : &ids[count], scratch.reaches.data()};
  kernels.select_columns({&numbers_[own.begin], &reaches_[own.begin], own.count}, cells_of(column),
                         nearby);
  return count + (has_cells ? kernels.split_into_cells(nearby, 2 * column, 2 * row, &ids[count])
                            : nearby.count);
}

}  // namespace retrobump
