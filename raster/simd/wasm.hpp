// What simd/vector.hpp needs beyond xsimd, for WebAssembly's SIMD128.
#pragma once

#include <wasm_simd128.h>

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "raster/backend.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

inline constexpr Backend kBackend = Backend::simd128;

namespace native {

using Arch = xsimd::wasm;

inline std::uint32_t mask_bits(v128_t mask) { return wasm_i32x4_bitmask(mask); }
inline v128_t shift_left(v128_t a, int count) { return wasm_i32x4_shl(a, count); }
inline v128_t shift_right(v128_t a, int count) { return wasm_i32x4_shr(a, count); }
inline v128_t shift_in_zeros(v128_t a, int count) { return wasm_u32x4_shr(a, count); }

/// There are no shifts by lane, so this shifts the whole vector by each count in turn.
template <v128_t (*Shift)(v128_t, int)>
v128_t shift_each(v128_t a, v128_t counts) {
  const v128_t low = wasm_i32x4_shuffle(Shift(a, counts[0]), Shift(a, counts[1]), 0, 5, 2, 3);
  const v128_t high = wasm_i32x4_shuffle(Shift(a, counts[2]), Shift(a, counts[3]), 0, 1, 2, 7);
  return wasm_i64x2_shuffle(low, high, 0, 3);
}
inline v128_t shift_left(v128_t a, v128_t count) { return shift_each<shift_left>(a, count); }
inline v128_t shift_right(v128_t a, v128_t count) { return shift_each<shift_right>(a, count); }
inline v128_t shift_in_zeros(v128_t a, v128_t count) {
  return shift_each<shift_in_zeros>(a, count);
}

/// A float's exponent counts them, once no run of ones is left for it to round up.
inline v128_t leading_zeros(v128_t a) {
  const v128_t real = wasm_f32x4_convert_i32x4(wasm_v128_andnot(a, shift_in_zeros(a, 1)));
  const v128_t zeros = wasm_u16x8_sub_sat(wasm_i32x4_splat(158), shift_in_zeros(real, 23));
  return wasm_i32x4_min(zeros, wasm_i32x4_splat(32));
}

inline v128_t min(v128_t a, v128_t b) { return wasm_f32x4_pmin(b, a); }
inline v128_t max(v128_t a, v128_t b) { return wasm_f32x4_pmax(b, a); }
inline v128_t sqrt(v128_t a) { return wasm_f32x4_sqrt(a); }
inline v128_t floor(v128_t a) { return wasm_f32x4_floor(a); }

/// The instruction saturates, where the definition gives -2^31.
inline v128_t truncate(v128_t a) {
  return wasm_v128_bitselect(wasm_i32x4_trunc_sat_f32x4(a), wasm_i32x4_splat(INT32_MIN),
                             wasm_f32x4_lt(a, wasm_f32x4_splat(0x1p31F)));
}

inline v128_t dot_pairs(v128_t a, v128_t b) { return wasm_i32x4_dot_i16x8(a, b); }
inline v128_t scale_pairs(v128_t a, v128_t b) { return wasm_i16x8_q15mulr_sat(a, b); }

inline v128_t multiply_high(v128_t a, v128_t b) {
  return wasm_i32x4_shuffle(wasm_u64x2_extmul_low_u32x4(a, b), wasm_u64x2_extmul_high_u32x4(a, b),
                            1, 3, 5, 7);
}

inline v128_t pick(v128_t a, v128_t index) {
  const v128_t first = shift_left(index & wasm_i32x4_splat(3), 2);
  const v128_t spread =
      wasm_i8x16_shuffle(first, first, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
  return wasm_i8x16_swizzle(a, spread | wasm_i32x4_splat(0x03020100));
}

template <class Address>
v128_t load_row(const Address& address_of) {
  return wasm_v128_load(address_of(0));
}

inline void store_row(std::uint32_t* words, v128_t row) { wasm_v128_store(words, row); }
inline void stream(std::uint32_t* words, v128_t a) { store_row(words, a); }

struct Rows {
  v128_t a, b, c, d;
};

inline Rows transpose(const Rows& rows) {
  const v128_t ab_low = wasm_i32x4_shuffle(rows.a, rows.b, 0, 4, 1, 5);
  const v128_t cd_low = wasm_i32x4_shuffle(rows.c, rows.d, 0, 4, 1, 5);
  const v128_t ab_high = wasm_i32x4_shuffle(rows.a, rows.b, 2, 6, 3, 7);
  const v128_t cd_high = wasm_i32x4_shuffle(rows.c, rows.d, 2, 6, 3, 7);
  return {wasm_i64x2_shuffle(ab_low, cd_low, 0, 2), wasm_i64x2_shuffle(ab_low, cd_low, 1, 3),
          wasm_i64x2_shuffle(ab_high, cd_high, 0, 2), wasm_i64x2_shuffle(ab_high, cd_high, 1, 3)};
}

}  // namespace native
}  // namespace retrobump::inline RETROBUMP_BACKEND
