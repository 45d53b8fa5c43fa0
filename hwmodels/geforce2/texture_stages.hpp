// Section 3: the mip choice, the filters and cube maps.
#pragma once

#include "hwmodels/geforce2/interpolator_stages.hpp"

namespace retrobump::geforce2::inline RETROBUMP_BACKEND {

/// With q = 1/w, scaled to 1 at vertex 0, a coordinate's difference from (x, y) to the next pixel
/// across is exactly (dx + twist y) / (q q'), and to the next one down (dy - twist x) / (q q').
struct Differences {
  F32 dx, dy, twist;
};

struct StrideTerms {
  FloatPlane q;
  Differences s, t;
};

inline float aspect_of(TextureShape shape) {
  return static_cast<float>(1 << shape.log2_height) / static_cast<float>(1 << shape.log2_width);
}

/// With the texture's `aspect`, strides come out in widths.
inline StrideTerms stride_terms(const CornerGradients& gradients, const Corners<F32>& inverse_w,
                                const Corners<F32>& s, const Corners<F32>& t, float aspect) {
  const Corners<F32> scaled{1.0F, inverse_w[1] / inverse_w[0], inverse_w[2] / inverse_w[0]};
  const FloatPlane q = linear_plane(gradients, scaled);
  const auto differences = [&](const Corners<F32>& of, float unit) -> Differences {
    const FloatPlane plane = perspective_plane(
        gradients, {0.0F, (of[1] - of[0]) * unit, (of[2] - of[0]) * unit}, scaled);
    return {plane.dx, plane.dy, plane.dx * q.dy - plane.dy * q.dx};
  };
  return {q, differences(s, 1), differences(t, aspect)};
}

/// The square of the longer of two strides: along the top row of the pixel's even-aligned 2x2
/// block, and down its left column. SILICON for the anisotropic filter; ASSUMED for the mip level.
inline F32 squared_stride(const StrideTerms& terms, const Offset& tile, const Pixel& pixel) {
  const auto& [plane, s, t] = terms;
  const Offset block = offset_of_pixel(tile, {pixel.x & ~1, pixel.y & ~1});
  const F32 q = 1.0F + (plane.dx * block.x + plane.dy * block.y);
  const auto square = [](F32 value) { return value * value; };
  const F32 across = square(s.dx + s.twist * block.y) + square(t.dx + t.twist * block.y);
  const F32 down = square(s.dy - s.twist * block.x) + square(t.dy - t.twist * block.x);
  // Over a common denominator, one division serves both.
  const F32 under_across = square(q + plane.dx);
  const F32 under_down = square(q + plane.dy);
  return max(across * under_down, down * under_across) / (under_across * under_down * square(q));
}

/// In 256ths of a mip level.
using Lod = Fixed<24, 8>;

/// log2(stride) + bias, within the chain. `bias` includes log2 of the width. SILICON at powers of
/// two. Between them a parabola bends the float's own linear logarithm to within 1/256: ASSUMED.
inline Lod level_of_detail(F32 squared_stride, int bias, int last_level) {
  const I32 bits = bits_of(max(squared_stride, 0.0F));
  const I32 fraction = field(bits, 13, 10);
  const I32 bend = dot(Pairs{fraction}, Pairs{1024 - fraction} * twice(11)) >> 2;
  const I32 rounded = (bits - (127 << 23) + bend + (1 << 15)) >> 16;
  return {clamp(rounded + bias, 0, last_level << 8)};
}

/// Where the levels switch is ASSUMED.
inline I32 nearest_level(Lod lod) { return (lod.raw + 128) >> 8; }

/// `weight` is b's share, in 256ths. SILICON.
inline I32 mix(I32 a, I32 b, I32 weight) { return a + (((b - a) * weight + 128) >> 8); }

/// mix() along u, for both rows at once, and then along v. SILICON.
inline I32 bilinear(Taps taps, I32 weight_u, I32 weight_v) {
  const Pairs rows = taps.left + scaled(taps.right - taps.left, twice(weight_u) << 7);
  return (weigh_rows(rows, weight_v, 256) + 128) >> 8;
}

/// SILICON, on five fractions.
inline I32 trilinear(I32 finer, I32 coarser, Lod lod) {
  return mix(finer, coarser, lod.fraction());
}

/// The same two filters for bytes in two's complement. Flipping the top bit adds 128, which mix()
/// carries through exactly.
inline I32 signed_bilinear(Taps taps, I32 weight_u, I32 weight_v) {
  const auto flipped = [](Pairs column) { return Pairs{column.bits ^ twice(128).bits}; };
  return bilinear({flipped(taps.left), flipped(taps.right)}, weight_u, weight_v) ^ 128;
}
inline I32 signed_trilinear(I32 finer, I32 coarser, Lod lod) {
  return trilinear(finer ^ 128, coarser ^ 128, lod) ^ 128;
}

struct CubeCoordinates {
  I32 face;  ///< +X, -X, +Y, -Y, +Z, -Z.
  SpanCoordinate s, t;
};

/// SILICON, with ties going to X; that Y beats Z is ASSUMED. The zero vector's coordinates are so
/// far below 0 that it reads texel (0, 0) of +X, as on the chip.
inline CubeCoordinates cube_select(F32 x, F32 y, F32 z) {
  const Mask on_z = abs(z) > max(abs(x), abs(y));
  const Mask on_y = ~on_z & (abs(y) > abs(x));
  const F32 major = select(on_z, z, select(on_y, y, x));
  const I32 sign = bits_of(major) & 0x80000000;
  const auto mirrored = [&](F32 value) { return float_from_bits(bits_of(value) ^ sign); };
  const F32 sc = select(on_y, x, mirrored(select(on_z, x, -z)));
  const F32 tc = select(on_y, mirrored(z), -y);
  // The sum is never negative, so truncating it takes the floor.
  const auto in_face = [&](F32 c) -> SpanCoordinate {
    return {truncate((c / abs(major) + 1.0F) * (SpanCoordinate::kOne / 2))};
  };
  const I32 axis = select(on_z, 4, select(on_y, I32(2), I32(0)));
  return {select(major < 0.0F, axis + 1, axis), in_face(sc), in_face(tc)};
}

/// A face is sampled as a clamped texture of its own, so filtering never crosses to another.
inline TexelAddress cube_address(TextureShape shape, Filter filter, const CubeCoordinates& at) {
  TexelAddress address = texel_address(shape, {filter, Wrap::clamp, Wrap::clamp}, 0, at.s, at.t);
  address.entry = address.entry + (at.face << (shape.log2_width + shape.log2_height + 1));
  return address;
}

}  // namespace retrobump::geforce2::inline RETROBUMP_BACKEND
