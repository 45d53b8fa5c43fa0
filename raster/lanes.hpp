// The lane types I32, F32 and Mask. Code written over them serves every back end; an ordinary
// source file gets the scalar one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/prefetch.hpp"

#ifdef RETROBUMP_VECTOR_BACKEND
#include "raster/simd/vector.hpp"
#else
#include "raster/simd/scalar.hpp"
#endif

namespace retrobump::inline RETROBUMP_BACKEND {

inline bool any(Mask mask) { return bits_of(mask) != 0; }
inline bool all(Mask mask) { return bits_of(mask) == (1U << kLanes) - 1; }
inline Mask everywhere(bool truth) { return I32(truth) == 1; }

inline I32 operator-(I32 a) { return 0 - a; }
inline I32 operator~(I32 a) { return a ^ -1; }
inline Mask operator!=(I32 a, I32 b) { return ~(a == b); }
inline Mask operator>(I32 a, I32 b) { return b < a; }
inline Mask operator<=(I32 a, I32 b) { return ~(b < a); }
inline Mask operator>=(I32 a, I32 b) { return ~(a < b); }
inline I32 clamp(I32 a, I32 low, I32 high) { return min(max(a, low), high); }
inline I32 clamp_to_byte(I32 a) { return clamp(a, 0, 255); }
inline I32 sign_extend(I32 a, int bits) { return a << (32 - bits) >> (32 - bits); }
inline I32 field(I32 word, int lowest, int bits) { return word >> lowest & ((1 << bits) - 1); }

/// Both arguments are 0..65535.
inline Pairs pairs_of(I32 low, I32 high) { return {low | high << 16}; }
inline Pairs twice(I32 half) { return pairs_of(half, half); }
inline Pairs low_bytes(Pairs a) { return {a.bits & 0x00ff00ff}; }

inline F32 operator-(F32 a) { return float_from_bits(bits_of(a) ^ 0x80000000); }
inline Mask operator>(F32 a, F32 b) { return b < a; }
inline Mask operator>=(F32 a, F32 b) { return b <= a; }
inline F32 abs(F32 a) { return float_from_bits(bits_of(a) & 0x7fffffff); }
/// NaN gives `low`.
inline F32 clamp(F32 a, F32 low, F32 high) { return min(max(a, low), high); }
inline I32 floor_to_int(F32 a) { return truncate(floor(a)); }
/// Halves go up.
inline I32 round_to_int(F32 a) { return floor_to_int(a + 0.5F); }

template <class T>
T min(const std::array<T, 3>& values) {
  return min(min(values[0], values[1]), values[2]);
}
template <class T>
T max(const std::array<T, 3>& values) {
  return max(max(values[0], values[1]), values[2]);
}

inline std::int32_t first_lane(I32 a) {
  std::array<std::uint32_t, kLanes> words{};
  store(words.data(), a);
  return static_cast<std::int32_t>(words[0]);
}
/// Combines all the lanes, in no particular order.
std::int32_t fold_lanes(I32 a, const auto& combine) {
  for (int distance = 1; distance < kLanes; distance *= 2)
    a = combine(a, pick(a, lane_numbers() ^ distance));
  return first_lane(a);
}
inline std::int32_t lowest_lane(I32 a) {
  return fold_lanes(a, [](I32 one, I32 other) { return min(one, other); });
}
inline std::int32_t sum_of_lanes(I32 a) {
  return fold_lanes(a, [](I32 one, I32 other) { return one + other; });
}
inline float first_lane(F32 a) { return std::bit_cast<float>(first_lane(bits_of(a))); }

inline std::int32_t in_lane(I32 value, int lane) { return first_lane(pick(value, lane)); }

/// For rare work that needs a 64-bit division, which no back end has.
template <class Function>
I32 lane_by_lane(const Function& result_for) {
  std::array<std::uint32_t, kLanes> words{};
  for (int lane = 0; lane < kLanes; ++lane)
    words[lane] = static_cast<std::uint32_t>(result_for(lane));
  return load(words.data());
}

/// Asks for the memory of one vector's worth of elements, `distance` elements further on. A loop
/// that reads lane by lane takes strides that the processor does not follow by itself.
template <class T>
void prefetch(const T* elements, std::size_t distance) {
  for (std::size_t byte = 0; byte < kLanes * sizeof(T); byte += 64) {
    prefetch_line(reinterpret_cast<const std::byte*>(elements + distance) + byte);
  }
}

/// pick() for each member of a struct that consists of I32s and F32s.
template <class T>
T pick_all(const T& values, I32 index) {
  static_assert(sizeof(T) % sizeof(I32) == 0);
  T picked;
#pragma GCC unroll 64
  for (std::size_t word = 0; word < sizeof(T) / 4; word += kLanes) {
    const I32 lanes = pick(load(reinterpret_cast<const std::uint32_t*>(&values) + word), index);
    std::memcpy(reinterpret_cast<std::byte*>(&picked) + 4 * word, &lanes, sizeof lanes);
  }
  return picked;
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
