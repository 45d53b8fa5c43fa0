// The vector back ends: xsimd, completed by one header for each instruction set with what xsimd
// lacks or defines differently from version to version. simd/scalar.hpp says what each operation
// means. Include raster/lanes.hpp, not this.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>

// g++ 12 warns of the deliberately undefined registers in its own AVX-512 header.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include "raster/backend.hpp"
#include "raster/simd/small_table.hpp"

#if defined(__AVX512BW__)
#include "raster/simd/avx512.hpp"
#elif defined(__AVX2__)
#include "raster/simd/avx2.hpp"
#elif defined(__SSE4_2__)
#include "raster/simd/sse4.hpp"
#elif defined(__wasm_simd128__)
#include "raster/simd/wasm.hpp"
#else
#include "raster/simd/neon.hpp"
#endif

namespace retrobump::inline RETROBUMP_BACKEND {

namespace native {
using Ints = xsimd::batch<std::int32_t, Arch>;
using Words = xsimd::batch<std::uint32_t, Arch>;
using Shorts = xsimd::batch<std::int16_t, Arch>;
using HalfWords = xsimd::batch<std::uint16_t, Arch>;
using Floats = xsimd::batch<float, Arch>;

/// xsimd's own casts changed their signature between versions.
template <class To, class From>
To cast(const From& from) {
  return To((typename To::register_type)from.data);  // NOLINT(google-readability-casting)
}

/// The compiler's own arithmetic on vectors of `Number`, for where xsimd's will not do. On NEON its
/// division only refines an estimate of the reciprocal, and on WebAssembly it multiplies signed
/// integers, whose overflow is undefined.
template <class Number, class Batch>
Batch by_compiler(const Batch& a, const Batch& b, const auto& operation) {
  using Vector [[gnu::vector_size(sizeof(Batch))]] = Number;
  // NOLINTNEXTLINE(google-readability-casting)
  return Batch((typename Batch::register_type)operation((Vector)a.data, (Vector)b.data));
}
inline constexpr auto kMultiply = [](auto a, auto b) { return a * b; };
inline constexpr auto kDivide = [](auto a, auto b) { return a / b; };
}  // namespace native

inline constexpr int kLanes = static_cast<int>(native::Ints::size);

struct Mask {
  native::Ints::batch_bool_type raw;
};

struct I32 {
  I32() = default;
  I32(native::Ints value) : raw(value) {}
  I32(std::integral auto value) : raw(static_cast<std::int32_t>(value)) {}
  native::Ints raw;
};

struct F32 {
  F32() = default;
  F32(native::Floats value) : raw(value) {}
  F32(std::same_as<float> auto value) : raw(value) {}
  native::Floats raw;
};

inline Mask operator&(Mask a, Mask b) { return {a.raw & b.raw}; }
inline Mask operator|(Mask a, Mask b) { return {a.raw | b.raw}; }
inline Mask operator^(Mask a, Mask b) { return {a.raw != b.raw}; }
inline Mask operator~(Mask a) { return {~a.raw}; }
inline std::uint32_t bits_of(Mask a) { return native::mask_bits(a.raw); }

inline I32 operator+(I32 a, I32 b) { return a.raw + b.raw; }
inline I32 operator-(I32 a, I32 b) { return a.raw - b.raw; }
inline I32 operator*(I32 a, I32 b) {
  return native::by_compiler<std::uint32_t>(a.raw, b.raw, native::kMultiply);
}
inline I32 operator&(I32 a, I32 b) { return a.raw & b.raw; }
inline I32 operator|(I32 a, I32 b) { return a.raw | b.raw; }
inline I32 operator^(I32 a, I32 b) { return a.raw ^ b.raw; }
inline I32 operator<<(I32 a, int count) { return native::Ints(native::shift_left(a.raw, count)); }
inline I32 operator>>(I32 a, int count) { return native::Ints(native::shift_right(a.raw, count)); }
inline I32 shift_in_zeros(I32 a, int count) {
  return native::Ints(native::shift_in_zeros(a.raw, count));
}
inline I32 operator<<(I32 a, I32 count) {
  return native::Ints(native::shift_left(a.raw, count.raw));
}
inline I32 operator>>(I32 a, I32 count) {
  return native::Ints(native::shift_right(a.raw, count.raw));
}
inline I32 shift_in_zeros(I32 a, I32 count) {
  return native::Ints(native::shift_in_zeros(a.raw, count.raw));
}
inline Mask operator==(I32 a, I32 b) { return {a.raw == b.raw}; }
inline Mask operator<(I32 a, I32 b) { return {a.raw < b.raw}; }
inline I32 min(I32 a, I32 b) { return xsimd::min(a.raw, b.raw); }
inline I32 max(I32 a, I32 b) { return xsimd::max(a.raw, b.raw); }
inline I32 abs(I32 a) { return xsimd::abs(a.raw); }
inline I32 select(Mask mask, I32 if_true, I32 if_false) {
  return xsimd::select(mask.raw, if_true.raw, if_false.raw);
}
inline I32 leading_zeros(I32 a) { return native::Ints(native::leading_zeros(a.raw)); }
inline I32 multiply_high(I32 a, I32 b) { return native::Ints(native::multiply_high(a.raw, b.raw)); }

struct Pairs {
  I32 bits;
};

namespace native {
inline HalfWords halves_of(Pairs a) { return cast<HalfWords>(a.bits.raw); }
inline Pairs to_pairs(const auto& halves) { return {cast<Ints>(halves)}; }
}  // namespace native

inline Pairs operator+(Pairs a, Pairs b) {
  return native::to_pairs(native::halves_of(a) + native::halves_of(b));
}
inline Pairs operator-(Pairs a, Pairs b) {
  return native::to_pairs(native::halves_of(a) - native::halves_of(b));
}
inline Pairs operator*(Pairs a, Pairs b) {
  return {native::by_compiler<std::uint16_t>(a.bits.raw, b.bits.raw, native::kMultiply)};
}
inline Pairs operator<<(Pairs a, int count) {
  return native::to_pairs(native::halves_of(a) << count);
}
inline Pairs operator>>(Pairs a, int count) {
  return native::to_pairs(native::cast<native::Shorts>(a.bits.raw) >> count);
}
inline Pairs shift_in_zeros(Pairs a, int count) {
  return native::to_pairs(native::halves_of(a) >> count);
}
inline Pairs scaled(Pairs a, Pairs share) {
  return {native::Ints(native::scale_pairs(a.bits.raw, share.bits.raw))};
}
inline I32 dot(Pairs a, Pairs b) { return native::Ints(native::dot_pairs(a.bits.raw, b.bits.raw)); }

inline I32 add_bytes_saturating(I32 a, I32 b) {
  using Bytes = xsimd::batch<std::uint8_t, native::Arch>;
  return native::cast<native::Ints>(
      xsimd::sadd(native::cast<Bytes>(a.raw), native::cast<Bytes>(b.raw)));
}

inline Mask to_mask(native::Floats::batch_bool_type truth) {
  return {native::cast<native::Ints::batch_bool_type>(truth)};
}
inline F32 operator+(F32 a, F32 b) { return a.raw + b.raw; }
inline F32 operator-(F32 a, F32 b) { return a.raw - b.raw; }
inline F32 operator*(F32 a, F32 b) { return a.raw * b.raw; }
inline F32 operator/(F32 a, F32 b) {
  return native::by_compiler<float>(a.raw, b.raw, native::kDivide);
}
inline Mask operator==(F32 a, F32 b) { return to_mask(a.raw == b.raw); }
inline Mask operator<(F32 a, F32 b) { return to_mask(a.raw < b.raw); }
inline Mask operator<=(F32 a, F32 b) { return to_mask(a.raw <= b.raw); }
inline F32 min(F32 a, F32 b) { return native::Floats(native::min(a.raw, b.raw)); }
inline F32 max(F32 a, F32 b) { return native::Floats(native::max(a.raw, b.raw)); }
inline F32 sqrt(F32 a) { return native::Floats(native::sqrt(a.raw)); }
inline F32 floor(F32 a) { return native::Floats(native::floor(a.raw)); }
inline F32 select(Mask mask, F32 if_true, F32 if_false) {
  return xsimd::select(native::cast<native::Floats::batch_bool_type>(mask.raw), if_true.raw,
                       if_false.raw);
}

inline I32 bits_of(F32 a) { return native::cast<native::Ints>(a.raw); }
inline F32 float_from_bits(I32 a) { return native::cast<native::Floats>(a.raw); }
inline F32 to_float(I32 a) { return xsimd::to_float(a.raw); }
inline I32 truncate(F32 a) { return native::Ints(native::truncate(a.raw)); }

inline I32 pick(I32 values, I32 index) { return native::Ints(native::pick(values.raw, index.raw)); }

inline I32 load(const std::uint32_t* words) {
  return native::cast<native::Ints>(native::Words::load_unaligned(words));
}
inline void store(std::uint32_t* words, I32 a) {
  native::cast<native::Words>(a.raw).store_unaligned(words);
}

inline I32 lane_numbers() {
  static constexpr std::array<std::uint32_t, kMaxLanes> kNumbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                 8, 9, 10, 11, 12, 13, 14, 15};
  return load(kNumbers.data());
}

inline void stream(std::uint32_t* words, I32 a) { native::stream(words, a.raw); }

/// The lanes as words in memory. Unless the address is hidden from it, the compiler extracts them
/// one by one from the register, which is several times slower.
inline const std::uint32_t* words_of(const I32& a) {
  const auto* words = reinterpret_cast<const std::uint32_t*>(&a);
#ifndef __wasm__  // whose engine compiles it again
  asm("" : "+r"(words) : "m"(a));
#endif
  return words;
}

// AVX2 has a masked store too, but AMD's processors take a dozen cycles over it.
#if defined(__AVX512BW__)
inline void store_first(std::uint32_t* words, I32 a, int count) {
  native::store_first(words, a.raw, count);
}
inline void replace_first(std::uint32_t* words, I32 a, int count) { store_first(words, a, count); }
#else
inline void store_first(std::uint32_t* words, I32 a, int count) {
  if (count >= kLanes) return store(words, a);
  std::memcpy(words, words_of(a), count * sizeof *words);
}
inline void replace_first(std::uint32_t* words, I32 a, int count) {
  store(words, select(lane_numbers() < count, a, load(words)));
}
#endif

inline I32 compress(I32 a, Mask keep) {
#if defined(__AVX512BW__)
  return native::Ints(native::compress(a.raw, keep.raw));
#else
  static constexpr auto kOrders = [] {
    std::array<std::array<std::uint32_t, kLanes>, 1 << kLanes> orders{};
    for (std::uint32_t bits = 0; bits < orders.size(); ++bits) {
      for (std::uint32_t lane = 0, kept = 0; lane < kLanes; ++lane) {
        if ((bits >> lane & 1) != 0) orders[bits][kept++] = lane;
      }
    }
    return orders;
  }();
  return pick(a, load(kOrders[bits_of(keep)].data()));
#endif
}

// One 128-bit load a lane and a transposition bring four times the data of a hardware gather, and
// in less time.
template <std::size_t Stride, class TableOf>
std::array<I32, 4> load_quads_from(const TableOf& table_of, const I32& index) {
  const std::uint32_t* indices = words_of(index);
  // Loads are what limits this, so one of them brings two indices.
  const auto index_of = [&](int lane) {
    std::uint64_t both = 0;
    std::memcpy(&both, indices + (lane & ~1), sizeof both);
    asm("" : "+r"(both));
    return both >> lane % 2 * 32 & 0xffffffff;
  };
  const auto row = [&](int first) {
    return native::load_row(
        [&](int lane) { return table_of(lane + first) + Stride * index_of(lane + first); });
  };
  const auto [a, b, c, d] = native::transpose({row(0), row(1), row(2), row(3)});
  return {native::Ints(a), native::Ints(b), native::Ints(c), native::Ints(d)};
}

template <std::size_t Stride>
std::array<I32, 4> load_quads(const void* table, const I32& index) {
  return load_quads_from<Stride>(
      [table](int /*lane*/) { return static_cast<const std::byte*>(table); }, index);
}

inline void store_quads(void* target, const std::array<I32, 4>& quad) {
  auto* words = static_cast<std::uint32_t*>(target);
  const auto [a, b, c, d] = native::transpose({quad[0].raw, quad[1].raw, quad[2].raw, quad[3].raw});
  native::store_row(words, a);
  native::store_row(words + 4, b);
  native::store_row(words + 8, c);
  native::store_row(words + 12, d);
}

template <int Count>
I32 look_up(const SmallTable<Count>& table, const I32& index) {
#if defined(__AVX512BW__)
  return I32(native::Ints(native::look_up<Count>(table.entries.data(), index.raw))) & 0xffff;
#else
  return load_quads<2>(&table, index)[0] & 0xffff;
#endif
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
