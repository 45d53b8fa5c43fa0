#pragma once

#include "raster/lanes.hpp"
#include "raster/workload.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// Writes `convert(words, x, y)` to the frame for each vector of the tile, with x the column of
/// its first lane.
template <class Convert>
void write_rows(TileRows rows, const Convert& convert) {
  for (int y = 0; y < rows.size.height; ++y) {
    const std::uint32_t* from = rows.tile + y * rows.tile_stride;
    std::uint32_t* to = rows.frame + y * rows.frame_stride;
    int x = 0;
    for (; x + kLanes <= rows.size.width; x += kLanes) store(to + x, convert(load(from + x), x, y));
    if (x < rows.size.width) {
      store_first(to + x, convert(load(from + x), x, y), rows.size.width - x);
    }
  }
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
