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
#include "raster/simd/small_table.hpp"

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

/// Two 16-bit two's-complement integers in each lane. Arithmetic wraps within each.
struct Pairs {
  I32 bits;
};

/// `operation` sees each half in the top of a word, where it wraps as it must.
inline Pairs for_each_half(Pairs a, Pairs b, const auto& operation) {
  return {shift_in_zeros(operation(a.bits << 16, b.bits << 16), 16) |
          (operation(a.bits & ~0xffff, b.bits & ~0xffff) & ~0xffff)};
}
inline Pairs operator+(Pairs a, Pairs b) {
  return for_each_half(a, b, [](I32 x, I32 y) { return x + y; });
}
inline Pairs operator-(Pairs a, Pairs b) {
  return for_each_half(a, b, [](I32 x, I32 y) { return x - y; });
}
inline Pairs operator*(Pairs a, Pairs b) {
  return for_each_half(a, b, [](I32 x, I32 y) { return x * (y >> 16); });
}
/// Shift counts are 0..15.
inline Pairs operator<<(Pairs a, int count) {
  return for_each_half(a, a, [count](I32 x, I32 /*same*/) { return x << count; });
}
inline Pairs operator>>(Pairs a, int count) {
  return for_each_half(a, a, [count](I32 x, I32 /*same*/) { return x >> count; });
}
inline Pairs shift_in_zeros(Pairs a, int count) {
  return for_each_half(a, a, [count](I32 x, I32 /*same*/) { return shift_in_zeros(x, count); });
}

/// a share / 32768, rounded with halves going up. `share` is not negative.
inline Pairs scaled(Pairs a, Pairs share) {
  return for_each_half(a, share,
                       [](I32 x, I32 y) { return ((x >> 16) * (y >> 16) + 0x4000) << 1; });
}

/// The sum of both halves' products.
inline I32 dot(Pairs a, Pairs b) {
  return (a.bits << 16 >> 16) * (b.bits << 16 >> 16) + (a.bits >> 16) * (b.bits >> 16);
}

/// Reads each lane as four unsigned bytes.
inline I32 add_bytes_saturating(I32 a, I32 b) {
  I32 sums = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    sums = sums | min((a >> shift & 255) + (b >> shift & 255), 255) << shift;
  }
  return sums;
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

/// 0, 1, 2, ...
inline I32 lane_numbers() { return 0; }

/// A store past the caches, to a multiple of the vector's size. Other threads see it once this one
/// has changed an atomic variable.
inline void stream(std::uint32_t* words, I32 a) { store(words, a); }

/// Stores the first `count` lanes (1..255), or all if there are fewer, and touches no other word.
inline void store_first(std::uint32_t* words, I32 a, int /*count*/) { store(words, a); }

/// The same in less time, where the rest of the vector's words may be read and written back.
inline void replace_first(std::uint32_t* words, I32 a, int /*count*/) { store(words, a); }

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

/// The same, from the bytes at `table_of(lane)`.
template <std::size_t Stride, class TableOf>
std::array<I32, 4> load_quads_from(const TableOf& table_of, I32 index) {
  return load_quads<Stride>(table_of(0), index);
}

/// The lanes, where they lie in memory.
inline const std::uint32_t* words_of(const I32& a) {
  return reinterpret_cast<const std::uint32_t*>(&a);
}

/// Writes four words for each lane, lane after lane.
inline void store_quads(void* target, const std::array<I32, 4>& quad) {
  std::memcpy(target, quad.data(), sizeof quad);
}

/// `index` is 0..Count - 1.
template <int Count>
I32 look_up(const SmallTable<Count>& table, I32 index) {
  return table.entries[as_unsigned(index)];
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
