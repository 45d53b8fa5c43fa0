// From normals and lights to the chip's angles (section 7): our own way, and the ways of the tools
// that homebrew software uses. Those are kept with their quirks, for matching their files.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "hwmodels/pvr2/light_word.hpp"

namespace retrobump::pvr2 {

/// The (S, R) texel nearest to a normal, at the 256 steps to a right angle and to a turn that the
/// chip's tables have. x points along u and y along v; the length does not matter.
inline std::uint16_t bump_texel(float x, float y, float z) {
  const F32 across = std::sqrt(x * x + y * y);
  const F32 up = std::max(z, 0.0F);
  const I32 from_nearer_axis = truncate(4.0F * rb_angle_in_octant(up, across) + 0.5F);
  const I32 s = min(select(up > across, 256 - from_nearer_axis, from_nearer_axis), 255);
  return static_cast<std::uint16_t>(first_lane(s << 8 | rb_azimuth<F32>(x, y)));
}

/// The converter in the vendor's Direct3D documents.
std::uint16_t vendor_texel(int height, int left, int right, int up, int down);

namespace kallistios {

/// `pvr_pack_bump`. Its turn has 255 steps, where the chip's has 256.
Argb pack_bump(float strength, float elevation, float azimuth);

/// dcbumpgen.
std::uint16_t dcbumpgen_texel(int height, int left, int up);

/// pvrtex's `normal` format, in its own style and in texconv's.
std::uint16_t pvrtex_normal_texel(int red, int green, int blue);
std::uint16_t texconv_normal_texel(int red, int green, int blue);

/// pvrtex's `bumpmap` format. Its y points the other way from dcbumpgen's.
std::uint16_t pvrtex_height_texel(int left, int right, int up, int down);

}  // namespace kallistios
}  // namespace retrobump::pvr2
