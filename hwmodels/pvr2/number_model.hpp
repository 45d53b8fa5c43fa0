// The floating-point arithmetic of the chip's set-up units (section 3). SILICON.
// Its numbers are Truncated, so everything that uses it must run under FloatMode::truncating.
#pragma once

#include "raster/simd/truncated.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

/// 2^(top - 1) <= |value| < 2^top. Zero gives -126, below any other number.
inline I32 top(Truncated value) { return field(bits_of(value), 23, 8) - 126; }

/// Keeps `bits` significant bits, toward zero.
inline Truncated cut(Truncated value, int bits) { return shortened(value, bits); }

/// The smaller term is lost if the tops differ by more than `reach`. A zero sum is +0.
inline Truncated sum(Truncated a, Truncated b, int reach = 24) {
  const I32 gap = (bits_of(a) & 0x7f800000) - (bits_of(b) & 0x7f800000);
  return select(gap < -(reach << 23), 0.0F, a) + select(gap > reach << 23, 0.0F, b) + 0.0F;
}

inline Truncated difference(Truncated a, Truncated b) { return sum(a, -b); }
inline Truncated sum(const Corners<Truncated>& terms) {
  return sum(sum(terms[0], terms[1]), terms[2]);
}

inline Corners<Truncated> truncated(const Corners<F32>& values) {
  return {values[0], values[1], values[2]};
}

inline Corners<Truncated> products(const Corners<F32>& a, const Corners<Truncated>& b) {
  return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
}

/// A number as a count of 2^exponent.
struct Units {
  I32 toward_zero;  ///< Limited to +-2^28.
  Mask is_inexact;
};

inline Units in_units(Truncated value, I32 exponent) {
  const I32 mantissa = select(value == 0.0F, 0, (bits_of(value) << 7 & 0x3fffffff) | 0x40000000);
  const I32 shift = clamp(exponent + 31 - top(value), 0, 31);
  const I32 magnitude = min(mantissa >> shift, 1 << 28);
  return {select(bits_of(value) < 0, -magnitude, magnitude),
          (mantissa >> shift << shift) != mantissa};
}

/// 0 below the smallest normal number.
inline F32 power_of_two(I32 exponent) {
  return float_from_bits(clamp(exponent + 127, 0, 254) << 23);
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
