// The full-screen effect of the demo scene (section 6): each pixel looks up a picture of the light,
// at an index that the slopes have moved. There is no geometry and no dot product.
#pragma once

#include "raster/lanes.hpp"

namespace retrobump::shaders::inline RETROBUMP_BACKEND {

/// `x` and `y` are pixels from the light, and gx and gy the differences of byte heights: left less
/// right, and up less down. The light's picture is a cone of radius 128.
inline I32 fake_2d_light(I32 x, I32 y, I32 gx, I32 gy) {
  const F32 i = to_float(x + gx);
  const F32 j = to_float(y + gy);
  return truncate(255.0F * max(1.0F - sqrt(i * i + j * j) * (1 / 128.0F), 0.0F));
}

}  // namespace retrobump::shaders::inline RETROBUMP_BACKEND
