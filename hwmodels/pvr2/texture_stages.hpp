// Addressing and filtering: section 5. SILICON.
#pragma once

#include "hwmodels/pvr2/registers.hpp"
#include "raster/units/sampling.hpp"

namespace retrobump::pvr2 {

/// How a texture is read. Textures that agree in this share their addresses.
struct SamplerState {
  static SamplerState of(TspWord tsp, TextureWord texture) {
    const TextureShape coded = tsp.shape();
    const auto along = [&](Addressing axis) {
      return axis == Addressing::flip && texture.has_stride() ? Addressing::repeat : axis;
    };
    const bool is_bilinear = tsp.filter() == FilterMode::bilinear ||
                             (tsp.filter() > FilterMode::bilinear && texture.has_mip_bit());
    return {{coded.log2_width, texture.is_mipmapped() ? coded.log2_width : coded.log2_height},
            along(tsp.addressing_u()),
            along(tsp.addressing_v()),
            is_bilinear ? FilterMode::bilinear : FilterMode::point};
  }

  TextureShape shape;  ///< A mipmapped texture is square, whatever its height code says.
  Addressing u, v;
  FilterMode filter;  ///< Point or bilinear.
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
  return weigh_rows(taps.weigh_columns(wu, 32) >> 5, wv, 32) >> 5;
}

/// Section 5.4. Both texels of a pair use the U of the first and the V of the second.
inline I32 yuv_to_argb(I32 y, I32 u, I32 v) {
  const auto scaled = [](I32 chroma) {
    const I32 s = chroma - 128;
    return s + (s >> 2) + (s >> 3);
  };
  return pack_bytes(clamp_to_byte(y + scaled(u) + (scaled(u) >> 2)),
                    clamp_to_byte(y - (scaled(u) >> 2) - (scaled(v) >> 1)),
                    clamp_to_byte(y + scaled(v)), 255);
}

/// From angle a toward angle b along the shorter arc; from the larger one if they are opposite.
/// Going backward the chip starts from b, with the weight 31 - w. That is a weight of w + 1 from a,
/// so it never quite gives a.
inline Pairs turn(Pairs a, Pairs b, Pairs w) {
  const auto minus_one_if_negative = [](Pairs value) { return value >> 15; };
  const Pairs tie_break = minus_one_if_negative(b - a);
  const Pairs arc = ((b - a + tie_break) << 8 >> 8) - tie_break;
  return low_bytes(a + (arc * (w - minus_one_if_negative(arc)) >> 5));
}

inline I32 bilinear_azimuth(Taps taps, I32 wu, I32 wv) {
  const Pairs rows = turn(taps.left, taps.right, twice(wu));
  return turn(rows, {rows.bits >> 16}, {wv}).bits & 255;
}

/// A normal as the chip stores it: 256 steps of elevation to a right angle, 256 of azimuth to a
/// turn.
struct BumpTexel {
  I32 s, r;
};

inline BumpTexel bump_filter(Taps s, Taps r, const TexelAddress& address, FilterMode filter) {
  if (filter != FilterMode::bilinear) return {s.left.bits & 255, r.left.bits & 255};
  return {bilinear(s, address.weight_u, address.weight_v),
          bilinear_azimuth(r, address.weight_u, address.weight_v)};
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::pvr2
