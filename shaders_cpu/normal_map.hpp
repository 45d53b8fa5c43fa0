// Tangent-space normals stored as colours (sections 2 and 3).
#pragma once

#include "raster/simd/vector3.hpp"

namespace retrobump::shaders::inline RETROBUMP_BACKEND {

/// For -1 to 1, where the sum is positive and so needs no floor.
inline I32 encode_component(F32 n) { return truncate(127.5F * (n + 1.0F) + 0.5F); }

/// From filtered levels of 0..255, which filtering has shortened.
inline Vec3 decode_normal(F32 red, F32 green, F32 blue) {
  return normalised({red - 127.5F, green - 127.5F, blue - 127.5F});
}

/// The normal of a surface whose slopes are `factor` times as steep.
inline Vec3 steepened(const Vec3& normal, float factor) {
  return normalised({normal.x * factor, normal.y * factor, normal.z});
}

}  // namespace retrobump::shaders::inline RETROBUMP_BACKEND
