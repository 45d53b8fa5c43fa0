// What the live devices share.
#pragma once

#include "raster/error.hpp"
#include "raster/rasterizer.hpp"

namespace retrobump::capi {

/// 0 takes every core.
inline RasterOptions options_with(int threads) {
  if (threads < 0 || threads > 1024) throw Error("threads must be 0 to 1024");
  return {.threads = threads > 0 ? threads : available_cores()};
}

}  // namespace retrobump::capi
