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

/// `may_overflow()` says where an infinity stands for a finite result, which then becomes the
/// largest number. Stages chain these operations, so the usual case is kept to one subtraction.
inline F32 stepped_back(F32 nearest, Mask is_beyond, const auto& may_overflow) {
  const auto excess = [](Mask mask) { return select(mask, I32(1), I32(0)); };
  // The sum is negative for an infinity or a NaN.
  if (all(magnitude_of(nearest) + kLeastNormal > 2 * kLeastNormal)) [[likely]]
    return float_from_bits(bits_of(nearest) - excess(is_beyond));
  const I32 magnitude = magnitude_of(nearest) - select(magnitude_of(nearest) < kInfinity,
                                                       excess(is_beyond), excess(may_overflow()));
  return float_from_bits(sign_of(nearest) | select(magnitude < kLeastNormal, 0, magnitude));
}

inline Mask are_finite(F32 a, F32 b) { return max(magnitude_of(a), magnitude_of(b)) < kInfinity; }

/// Taking the larger term from a rounded sum is exact, and shows its error. Taking the smaller one
/// may hide the error, but never invents one.
inline F32 sum(F32 a, F32 b) {
  const F32 nearest = a + b;
  const F32 p = float_from_bits(bits_of(a) ^ sign_of(nearest));
  const F32 q = float_from_bits(bits_of(b) ^ sign_of(nearest));
  return stepped_back(nearest, (q < abs(nearest) - p) | (p < abs(nearest) - q),
                      [&] { return are_finite(a, b); });
}

/// By how much the mantissa of `whole` exceeds the product of those of `a` and `b`, which it nearly
/// equals. The difference is small, so the low words show it.
inline I32 surplus_of(F32 whole, Mask product_carries, F32 a, F32 b) {
  return select(product_carries, bits_of(whole) << 24, bits_of(whole) << 23) -
         mantissa_of(a) * mantissa_of(b);
}

/// The exponents' bias is odd, so their low bits show whether the mantissas' product carries.
inline F32 product(F32 a, F32 b) {
  const F32 nearest = a * b;
  const Mask carries = ((bits_of(a) ^ bits_of(b) ^ bits_of(nearest)) & kLeastNormal) == 0;
  return stepped_back(nearest, surplus_of(nearest, carries, a, b) > 0,
                      [&] { return are_finite(a, b); });
}

inline F32 quotient(F32 a, F32 b) {
  const F32 nearest = a / b;
  return stepped_back(nearest, surplus_of(a, mantissa_of(a) < mantissa_of(b), nearest, b) < 0,
                      [&] { return are_finite(a, b) & (magnitude_of(b) > 0); });
}

inline F32 root(F32 a) {
  const F32 nearest = sqrt(a);
  return stepped_back(nearest,
                      surplus_of(a, (bits_of(a) & kLeastNormal) == 0, nearest, nearest) < 0,
                      [] { return everywhere(false); });
}

inline F32 converted(I32 a) {
  const F32 nearest = to_float(a);
  return float_from_bits(bits_of(nearest) - shift_in_zeros(abs(a) - truncate(abs(nearest)), 31));
}

}  // namespace retrobump::toward_zero::inline RETROBUMP_BACKEND
