// From normals and lights to the chip's angles (section 7): our own way, and the ways of the tools
// that homebrew software uses. Those are kept with their quirks, for matching their files.
#pragma once

#include <cstdint>

#include "raster/colour.hpp"

namespace retrobump::pvr2 {

/// The (S, R) texel nearest to a normal, at the 256 steps to a right angle and to a turn that the
/// chip's tables have. x points along u and y along v; the length does not matter.
std::uint16_t bump_texel(float x, float y, float z);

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
