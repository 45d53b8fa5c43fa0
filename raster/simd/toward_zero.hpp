// The arithmetic of FloatMode::truncating, made from that of FloatMode::ieee. Each operation takes
// the nearest result, finds out exactly whether that lies beyond the true one, and if so steps
// back. No operand may be denormal, and no result is. Stages use these through simd/truncated.hpp.
#pragma once

#include "raster/lanes.hpp"

namespace retrobump::toward_zero::inline RETROBUMP_BACKEND {

inline constexpr int kLeastNormal = 0x00800000;
inline constexpr int kInfinity = 0x7f800000;

inline I32 magnitude_of(F32 a) { return bits_of(abs(a)); }
inline I32 sign_of(F32 a) { return bits_of(a) & 0x80000000; }
/// 2^23 to 2^24 - 1
inline I32 mantissa_of(F32 a) { return (bits_of(a) & (kLeastNormal - 1)) | kLeastNormal; }

/// A denormal number becomes a zero of its sign.
inline F32 flushed(F32 a) {
  return select(magnitude_of(a) < kLeastNormal, float_from_bits(sign_of(a)), a);
}

/// `excess` is 1 where `nearest` is too large, and else 0. `may_overflow()` says where an infinity
/// stands for a finite result, which then becomes the largest number.
inline F32 stepped_back(F32 nearest, I32 excess, const auto& may_overflow) {
  const Mask is_not_finite = magnitude_of(nearest) >= kInfinity;
  if (any(is_not_finite)) [[unlikely]] {
    excess = select(is_not_finite, select(may_overflow(), I32(1), I32(0)), excess);
  }
  const I32 magnitude = magnitude_of(nearest) - excess;
  return float_from_bits(sign_of(nearest) | select(magnitude < kLeastNormal, 0, magnitude));
}

inline Mask are_finite(F32 a, F32 b) { return max(magnitude_of(a), magnitude_of(b)) < kInfinity; }

/// With the larger term first, the rounding error of a sum can be had exactly.
inline F32 sum(F32 a, F32 b) {
  const Mask is_in_order = magnitude_of(b) < magnitude_of(a);
  const F32 nearest = a + b;
  const F32 error = select(is_in_order, b, a) - (nearest - select(is_in_order, a, b));
  const Mask is_beyond = float_from_bits(bits_of(error) ^ sign_of(nearest)) < 0.0F;
  return stepped_back(nearest, select(is_beyond, I32(1), I32(0)), [&] { return are_finite(a, b); });
}

/// Rounding up changes the last bit of the mantissas' product.
inline F32 product(F32 a, F32 b) {
  const I32 high = multiply_high(bits_of(a) << 8 | 0x80000000, bits_of(b) << 8 | 0x80000000);
  const F32 nearest = a * b;
  return stepped_back(nearest, (select(high < 0, high >> 8, high >> 7) ^ bits_of(nearest)) & 1,
                      [&] { return are_finite(a, b); });
}

/// 1 if the mantissas of `a` and `b` multiply to more than that of `whole`, which they nearly
/// equal. The difference is small, so the low words show it.
inline I32 excess_over(F32 whole, Mask product_carries, F32 a, F32 b) {
  const I32 exact = select(product_carries, bits_of(whole) << 24, bits_of(whole) << 23);
  return shift_in_zeros(exact - mantissa_of(a) * mantissa_of(b), 31);
}

inline F32 quotient(F32 a, F32 b) {
  const F32 nearest = a / b;
  return stepped_back(nearest, excess_over(a, mantissa_of(a) < mantissa_of(b), nearest, b),
                      [&] { return are_finite(a, b) & (magnitude_of(b) > 0); });
}

inline F32 root(F32 a) {
  const F32 nearest = sqrt(a);
  return stepped_back(nearest, excess_over(a, (bits_of(a) & kLeastNormal) == 0, nearest, nearest),
                      [] { return everywhere(false); });
}

inline F32 converted(I32 a) {
  const F32 nearest = to_float(a);
  return float_from_bits(bits_of(nearest) - shift_in_zeros(abs(a) - truncate(abs(nearest)), 31));
}

}  // namespace retrobump::toward_zero::inline RETROBUMP_BACKEND
