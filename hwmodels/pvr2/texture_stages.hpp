// Addressing and filtering: section 5. SILICON.
#pragma once

#include "hwmodels/pvr2/registers.hpp"
#include "raster/sampling.hpp"

namespace retrobump::pvr2 {

/// How a texture is read. Textures that agree in this share their addresses.
struct SamplerState {
  TextureShape shape;
  Addressing u, v;
  FilterMode filter;
};

/// A flipped axis is laid out once forward and once backward, and then repeats.
constexpr int log2_period(int log2_side, Addressing addressing) {
  return addressing == Addressing::flip ? log2_side + 1 : log2_side;
}

/// The texel that index i, from 0 up, names along a side.
constexpr int addressed_texel(int i, int side, Addressing addressing) {
  if (addressing == Addressing::clamp) return std::min(i, side - 1);
  return addressing == Addressing::flip && (i & side) != 0 ? ~i & (side - 1) : i & (side - 1);
}

inline namespace RETROBUMP_BACKEND {

/// An index within one period of an axis, and a weight of 5 bits.
struct AxisAddress {
  I32 index, weight;
};

/// Bilinear filtering moves by half a texel of level 0, not of the level in use.
inline AxisAddress axis_address(TexelCoordinate full_size, I32 level, I32 period,
                                Addressing addressing, FilterMode filter) {
  const bool is_bilinear = filter == FilterMode::bilinear;
  TexelCoordinate u{(full_size.raw - (is_bilinear ? 128 : 0)) >> level};
  if (addressing == Addressing::clamp) u.raw = max(u.raw, 0);
  return {addressing == Addressing::clamp ? min(u.whole(), period - 1) : u.whole() & (period - 1),
          u.raw >> 3 & (is_bilinear ? 31 : 0)};
}

inline TexelAddress texel_address(SamplerState state, I32 level, TexelCoordinate u,
                                  TexelCoordinate v) {
  const I32 log2_width = log2_period(state.shape.log2_width, state.u) - level;
  const I32 height = I32(1 << log2_period(state.shape.log2_height, state.v)) >> level;
  const AxisAddress column = axis_address(u, level, I32(1) << log2_width, state.u, state.filter);
  const AxisAddress row = axis_address(v, level, height, state.v, state.filter);
  return {entry_of(column.index, row.index, log2_width, height), column.weight, row.weight};
}

inline I32 bilinear(Taps taps, I32 wu, I32 wv) {
  return weigh_rows(taps.weigh_columns(wu, 32) >> 5 & 0x00ff00ff, wv, 32) >> 5;
}

/// From angle a toward angle b along the shorter arc; from the larger one if they are opposite.
/// Going backward it starts from b, with the weight 31 - w, so it never quite reaches a. Each
/// argument holds two numbers, 16 bits apart.
inline I32 turn(I32 a, I32 b, I32 w) {
  constexpr int kBoth = 0x00010001;
  const I32 difference = b + 256 * kBoth - a;
  const I32 a_is_larger = ~difference >> 8 & kBoth;
  const I32 backward = multiply_pairs((difference - a_is_larger) >> 7 & kBoth, 255 * kBoth);
  const I32 span = ((difference ^ backward) + (backward & kBoth)) & 255 * kBoth;
  const I32 origin = a ^ ((a ^ b) & backward);
  return (origin + (multiply_pairs(span, w ^ (backward & 31 * kBoth)) >> 5 & 255 * kBoth)) &
         255 * kBoth;
}

inline I32 bilinear_azimuth(Taps taps, I32 wu, I32 wv) {
  const I32 rows = turn(taps.left, taps.right, wu | wu << 16);
  return turn(rows & 255, rows >> 16, wv);
}

/// A normal as the chip stores it: 256 steps of elevation to a right angle, 256 of azimuth to a
/// turn.
struct BumpTexel {
  I32 s, r;
};

inline BumpTexel bump_filter(Taps s, Taps r, const TexelAddress& address, FilterMode filter) {
  if (filter != FilterMode::bilinear) return {s.left & 255, r.left & 255};
  return {bilinear(s, address.weight_u, address.weight_v),
          bilinear_azimuth(r, address.weight_u, address.weight_v)};
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::pvr2
