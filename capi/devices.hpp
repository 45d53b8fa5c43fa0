// What the live devices share.
#pragma once

#include "raster/rasterizer.hpp"

namespace retrobump::capi {

/// 0 takes every core.
inline RasterOptions options_with(int threads) {
  return {.threads = threads != 0 ? threads : available_cores()};
}

}  // namespace retrobump::capi
