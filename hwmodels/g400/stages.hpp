// The G400's arithmetic. SILICON here means its sister, the G450. No capture of the bump unit's
// output is known: its formulas are Direct3D's and their rounding is ASSUMED.
#pragma once

#include <array>

#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/g400/registers.hpp"
#include "raster/units/compare.hpp"
#include "raster/units/dither.hpp"
#include "raster/units/integer_plane.hpp"
#include "raster/units/sampler.hpp"

namespace retrobump::g400 {

/// EMULATOR, from a model of older Matrox chips.
inline constexpr DitherMatrix kDither({0, 3, 0, 3, 2, 1, 2, 1, 0, 3, 0, 3, 2, 1, 2, 1});

constexpr Comparison comparison_of(DepthMode mode) {
  switch (mode) {
    case DepthMode::equal: return Comparison::equal;
    case DepthMode::not_equal: return Comparison::not_equal;
    case DepthMode::less: return Comparison::less;
    case DepthMode::less_equal: return Comparison::less_equal;
    case DepthMode::greater: return Comparison::greater;
    case DepthMode::greater_equal: return Comparison::greater_equal;
    default: return Comparison::always;
  }
}

inline namespace RETROBUMP_BACKEND {

/// Colour, alpha and depth. The 15 fraction bits are SILICON.
using Iterator = Fixed<17, 15>;

/// Rounds a plane to the iterator's registers at the pixel of the first vertex, and steps from
/// there to the tile. ASSUMED.
inline IntegerPlane<Iterator> iterator_at_tile(const FloatPlane& plane, float full_scale,
                                               const SnappedTriangle& triangle, const Pixel& tile) {
  const Pixel first{triangle.x[0].whole(), triangle.y[0].whole()};
  // A sliver's values may pass the registers' range; they wrap, and cancel again inside it.
  const auto held = [&](F32 value) -> Iterator {
    return {(truncate_with_32_fraction_bits(value * full_scale + 0x1p-16F) >> 17).low};
  };
  return moved_by<Iterator>(
      {held(value_at(plane, offset_of_tile(triangle, first))), held(plane.dx), held(plane.dy)},
      tile.x - first.x, tile.y - first.y);
}

inline I32 iterate_colour(const IntegerPlane<Iterator>& plane, const Pixel& pixel) {
  return clamp_to_byte(iterate(plane, pixel).whole());
}

/// Truncated; negative reads as 0. EMULATOR.
inline I32 depth_of(Iterator value) { return max(value.whole(), 0); }

inline I32 iterate_depth(const IntegerPlane<Iterator>& plane, const Pixel& pixel) {
  return depth_of(iterate(plane, pixel));
}

/// Truncated. SILICON.
inline I32 bilinear(Taps taps, I32 fx, I32 fy) { return bilinear_sum(taps, fx, fy).whole(); }

/// Between the level that `lod` names and the next, in sixteenths. SILICON; the truncation ASSUMED.
inline I32 trilinear(I32 finer, I32 coarser, LevelOfDetail lod) {
  const I32 f = lod.fraction() >> 19;
  return (finer * (16 - f) + coarser * f) >> 4;
}

using embm::BumpTexel, embm::decode_bump_texel;

/// One coordinate's shift by (du along_du + dv along_dv) / 128, after the perspective divide.
inline SpanCoordinate shift(SpanCoordinate coordinate, I32 du, I32 dv, F32 along_du, F32 along_dv) {
  const F32 in_128ths = to_float(du) * along_du + to_float(dv) * along_dv;
  return {coordinate.raw + floor_to_int(in_128ths * (SpanCoordinate::kOne / 128))};
}

/// Section 3. DOCUMENTED; the floor is ASSUMED.
template <class Matrix = BumpMatrix>
std::array<SpanCoordinate, 2> perturb(SpanCoordinate u, SpanCoordinate v, I32 du, I32 dv,
                                      const Matrix& matrix) {
  return {shift(u, du, dv, matrix.m00, matrix.m10), shift(v, du, dv, matrix.m01, matrix.m11)};
}

/// Section 4: the byte by which the environment texel is modulated. With `most` at 255 it cannot
/// pass 1.
inline I32 luminance_factor(I32 l, Luminance state, float most = 255) {
  return round_to_int(clamp(to_float(l) * state.scale + 255 * state.offset, 0.0F, most));
}

/// About x / 255, but not exactly rounded. SILICON.
inline I32 norm(I32 x) { return ((x << 8) + x + 32768) >> 16; }

inline I32 modulate(I32 a, I32 b) { return norm(a * b); }
inline I32 modulate_scaled(I32 a, I32 b, int log2_scale) {
  return min(norm(a * b << log2_scale), 255);
}
inline I32 add(I32 a, I32 b, int bias) { return clamp_to_byte(a + b - bias); }
inline I32 subtract(I32 a, I32 b) { return max(a - b, 0); }

/// Rounded once. SILICON for alpha blending; ASSUMED for the other factors.
inline I32 blend_channel(I32 source, I32 source_factor, I32 destination, I32 destination_factor) {
  return min(norm(source * source_factor + destination * destination_factor), 255);
}

/// A channel raised by the dither value, ready to lose all but `bits` bits. EMULATOR.
inline I32 dithered(I32 channel, I32 d, int bits) { return min(channel + (d << (6 - bits)), 255); }

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::g400
