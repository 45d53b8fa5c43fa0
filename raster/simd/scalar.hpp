// The one-lane back end. It is also the definition of each operation: every other back end gives
// the same bits in every lane. Include raster/lanes.hpp, not this.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>

#include "raster/backend.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

inline constexpr Backend kBackend = Backend::scalar;
inline constexpr int kLanes = 1;

/// A truth value in each lane.
struct Mask {
  bool raw;
};

/// A 32-bit two's-complement integer in each lane. Arithmetic wraps.
struct I32 {
  I32() = default;
  constexpr I32(std::integral auto value) : raw(static_cast<std::int32_t>(value)) {}
  std::int32_t raw;
};

/// An IEEE binary32 number in each lane. Every operation rounds on its own.
struct F32 {
  F32() = default;
  constexpr F32(std::same_as<float> auto value) : raw(value) {}
  float raw;
};

inline Mask operator&(Mask a, Mask b) { return {a.raw && b.raw}; }
inline Mask operator|(Mask a, Mask b) { return {a.raw || b.raw}; }
inline Mask operator^(Mask a, Mask b) { return {a.raw != b.raw}; }
inline Mask operator~(Mask a) { return {!a.raw}; }
/// Bit i is lane i.
inline std::uint32_t bits_of(Mask a) { return a.raw ? 1 : 0; }

inline std::uint32_t as_unsigned(I32 a) { return static_cast<std::uint32_t>(a.raw); }
inline I32 operator+(I32 a, I32 b) { return as_unsigned(a) + as_unsigned(b); }
inline I32 operator-(I32 a, I32 b) { return as_unsigned(a) - as_unsigned(b); }
inline I32 operator*(I32 a, I32 b) { return as_unsigned(a) * as_unsigned(b); }
inline I32 operator&(I32 a, I32 b) { return a.raw & b.raw; }
inline I32 operator|(I32 a, I32 b) { return a.raw | b.raw; }
inline I32 operator^(I32 a, I32 b) { return a.raw ^ b.raw; }
/// Shift counts are 0..31; any other gives an unspecified value. `>>` floors.
inline I32 operator<<(I32 a, I32 count) { return as_unsigned(a) << (count.raw & 31); }
inline I32 operator>>(I32 a, I32 count) { return a.raw >> (count.raw & 31); }
inline I32 shift_in_zeros(I32 a, I32 count) { return as_unsigned(a) >> (count.raw & 31); }
inline Mask operator==(I32 a, I32 b) { return {a.raw == b.raw}; }
inline Mask operator<(I32 a, I32 b) { return {a.raw < b.raw}; }
inline I32 min(I32 a, I32 b) { return std::min(a.raw, b.raw); }
inline I32 max(I32 a, I32 b) { return std::max(a.raw, b.raw); }
inline I32 abs(I32 a) { return a.raw < 0 ? 0 - a : a; }
inline I32 select(Mask mask, I32 if_true, I32 if_false) { return mask.raw ? if_true : if_false; }
inline I32 leading_zeros(I32 a) { return std::countl_zero(as_unsigned(a)); }

/// The upper word of the unsigned 64-bit product.
inline I32 multiply_high(I32 a, I32 b) {
  return (std::uint64_t{as_unsigned(a)} * as_unsigned(b)) >> 32;
}

/// Reads each lane as two 16-bit halves and multiplies half by half, wrapping.
inline I32 multiply_pairs(I32 a, I32 b) {
  return ((a * b) & 0xffff) | ((a >> 16) * (b >> 16)) << 16;
}

/// Reads each lane as two signed 16-bit halves and sums their two products.
inline I32 dot_pairs(I32 a, I32 b) {
  return (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
}

inline F32 operator+(F32 a, F32 b) { return a.raw + b.raw; }
inline F32 operator-(F32 a, F32 b) { return a.raw - b.raw; }
inline F32 operator*(F32 a, F32 b) { return a.raw * b.raw; }
inline F32 operator/(F32 a, F32 b) { return a.raw / b.raw; }
inline Mask operator==(F32 a, F32 b) { return {a.raw == b.raw}; }
inline Mask operator<(F32 a, F32 b) { return {a.raw < b.raw}; }
inline Mask operator<=(F32 a, F32 b) { return {a.raw <= b.raw}; }
/// Both give `b` if either is NaN.
inline F32 min(F32 a, F32 b) { return a.raw < b.raw ? a : b; }
inline F32 max(F32 a, F32 b) { return a.raw > b.raw ? a : b; }
inline F32 sqrt(F32 a) { return std::sqrt(a.raw); }
inline F32 floor(F32 a) { return std::floor(a.raw); }
inline F32 select(Mask mask, F32 if_true, F32 if_false) { return mask.raw ? if_true : if_false; }

inline I32 bits_of(F32 a) { return std::bit_cast<std::int32_t>(a.raw); }
inline F32 float_from_bits(I32 a) { return std::bit_cast<float>(a.raw); }
inline F32 to_float(I32 a) { return static_cast<float>(a.raw); }

/// Rounds toward zero. NaN and values out of range give -2^31.
inline I32 truncate(F32 a) {
  return std::abs(a.raw) < 0x1p31F ? static_cast<std::int32_t>(a.raw)
                                   : std::numeric_limits<std::int32_t>::min();
}

/// Lane i of the result is lane (`index`[i] mod kLanes) of `values`.
inline I32 pick(I32 values, I32 /*index*/) { return values; }

inline I32 load(const std::uint32_t* words) { return *words; }
inline void store(std::uint32_t* words, I32 a) { *words = as_unsigned(a); }

/// Stores the first `count` lanes (1..kLanes) and touches no other word.
inline void store_first(std::uint32_t* words, I32 a, int /*count*/) { store(words, a); }

/// Moves the lanes in `keep` to the front, in order. The other lanes are unspecified.
inline I32 compress(I32 a, Mask /*keep*/) { return a; }

/// For each lane, the four 32-bit words that start `Stride` times `index` bytes into `table`. It is
/// fastest when an earlier stage has left the index in memory.
template <std::size_t Stride>
std::array<I32, 4> load_quads(const void* table, I32 index) {
  std::array<I32, 4> quad{};
  std::memcpy(quad.data(), static_cast<const std::byte*>(table) + Stride * as_unsigned(index),
              sizeof quad);
  return quad;
}

/// Writes four words for each lane, lane after lane.
inline void store_quads(void* target, const std::array<I32, 4>& quad) {
  std::memcpy(target, quad.data(), sizeof quad);
}

/// `index` is 0..255.
inline I32 look_up(const std::array<std::uint8_t, 256>& table, I32 index) {
  return table[as_unsigned(index)];
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
