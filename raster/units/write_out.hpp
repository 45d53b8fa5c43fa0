#pragma once

#include "raster/lanes.hpp"
#include "raster/workload.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// Writes `convert(words, x, y)` to the frame for each vector of the tile. x is the column of its
/// first lane, and y its row modulo 4, which is all that a dither needs.
template <class Convert>
void write_rows(TileRows rows, const Convert& convert) {
  const auto write_all = [&](const auto& write) {
    for (int phase = 0; phase < 4; ++phase) {
      for (int y = phase; y < rows.size.height; y += 4) {
        const std::uint32_t* from = rows.tile + y * rows.tile_stride;
        std::uint32_t* to = rows.frame + y * rows.frame_stride;
        for (int x = 0; x < rows.size.width; x += kLanes)
          write(to + x, convert(load(from + x), x, phase), rows.size.width - x);
      }
    }
  };
  // A frame that went through the caches would drive the textures out of them.
  if (rows.frame_stride % kMaxLanes != 0) return write_all(store_first);
  write_all([](std::uint32_t* to, I32 words, int /*count*/) { stream(to, words); });
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
