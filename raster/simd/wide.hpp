// 64-bit integers, made of two 32-bit lane types so that they have as many lanes as those.
#pragma once

#include <cstdint>

#include "raster/lanes.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// A 64-bit two's-complement integer in each lane. Arithmetic wraps.
struct I64 {
  I32 low, high;
};

inline I64 widen(I32 a) { return {a, a >> 31}; }
inline I64 broadcast_wide(std::int64_t a) { return {a, a >> 32}; }
inline std::int64_t first_lane(I64 a) {
  return std::int64_t{first_lane(a.high)} << 32 | static_cast<std::uint32_t>(first_lane(a.low));
}
inline std::int64_t in_lane(I64 value, int lane) { return first_lane(pick_all(value, lane)); }

inline Mask less_unsigned(I32 a, I32 b) { return (a ^ 0x80000000) < (b ^ 0x80000000); }
inline Mask is_negative(I64 a) { return a.high < 0; }
inline Mask is_zero(I64 a) { return (a.low | a.high) == 0; }

inline Mask operator<(I64 a, I64 b) {
  return (a.high < b.high) | ((a.high == b.high) & less_unsigned(a.low, b.low));
}

inline I64 select(Mask mask, I64 if_true, I64 if_false) {
  return {select(mask, if_true.low, if_false.low), select(mask, if_true.high, if_false.high)};
}

inline I64 operator+(I64 a, I64 b) {
  const I32 low = a.low + b.low;
  const I32 high = a.high + b.high;
  return {low, select(less_unsigned(low, a.low), high + 1, high)};
}

inline I64 operator-(I64 a) { return {-a.low, select(a.low == 0, -a.high, ~a.high)}; }
inline I64 operator-(I64 a, I64 b) { return a + -b; }

inline I64 operator*(I64 a, I64 b) {
  return {a.low * b.low, multiply_high(a.low, b.low) + a.low * b.high + a.high * b.low};
}
inline I64 operator*(I32 a, I64 b) { return widen(a) * b; }

/// `count` is 1..31.
inline I64 operator>>(I64 a, int count) {
  return {shift_in_zeros(a.low, count) | a.high << (32 - count), a.high >> count};
}

/// `count` is 0..31, and `a` is not negative.
inline I64 shift_left_wide(I32 a, I32 count) { return {a << count, a >> (31 - count) >> 1}; }

inline I64 negate_where(Mask mask, I64 a) { return any(mask) ? select(mask, -a, a) : a; }

/// trunc(a 2^32), for |a| < 2^31.
inline I64 truncate_with_32_fraction_bits(F32 a) {
  const I32 whole = truncate(abs(a));
  const F32 fraction = (abs(a) - to_float(whole)) * 0x1p16F;
  const I32 upper = truncate(fraction);
  const I32 lower = truncate((fraction - to_float(upper)) * 0x1p16F);
  const I64 magnitude{upper << 16 | lower, whole};
  return select(a < 0.0F, -magnitude, magnitude);
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
