// What simd/vector.hpp needs beyond xsimd, for x86-64-v4.
#pragma once

#include <immintrin.h>

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "raster/backend.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

inline constexpr Backend kBackend = Backend::avx512;

namespace native {

using Arch = xsimd::avx512bw;

inline std::uint32_t mask_bits(__mmask16 mask) { return mask; }
inline __m512i shift_left(__m512i a, int count) { return _mm512_slli_epi32(a, count); }
inline __m512i shift_right(__m512i a, int count) { return _mm512_srai_epi32(a, count); }
inline __m512i shift_in_zeros(__m512i a, int count) { return _mm512_srli_epi32(a, count); }
inline __m512i shift_left(__m512i a, __m512i count) { return _mm512_sllv_epi32(a, count); }
inline __m512i shift_right(__m512i a, __m512i count) { return _mm512_srav_epi32(a, count); }
inline __m512i shift_in_zeros(__m512i a, __m512i count) { return _mm512_srlv_epi32(a, count); }
inline __m512i leading_zeros(__m512i a) { return _mm512_lzcnt_epi32(a); }
inline __m512i dot_pairs(__m512i a, __m512i b) { return _mm512_madd_epi16(a, b); }
inline __m512i scale_pairs(__m512i a, __m512i b) { return _mm512_mulhrs_epi16(a, b); }
inline __m512 min(__m512 a, __m512 b) { return _mm512_min_ps(a, b); }
inline __m512 max(__m512 a, __m512 b) { return _mm512_max_ps(a, b); }
inline __m512 sqrt(__m512 a) { return _mm512_sqrt_ps(a); }
inline __m512 floor(__m512 a) { return _mm512_floor_ps(a); }
inline __m512i truncate(__m512 a) { return _mm512_cvttps_epi32(a); }
inline __m512i pick(__m512i a, __m512i index) { return _mm512_permutexvar_epi32(index, a); }
inline __m512i compress(__m512i a, __mmask16 keep) {
  return _mm512_mask_compress_epi32(a, keep, a);
}

inline __m512i multiply_high(__m512i a, __m512i b) {
  const __m512i even = _mm512_mul_epu32(a, b);
  const __m512i odd = _mm512_mul_epu32(_mm512_srli_epi64(a, 32), _mm512_srli_epi64(b, 32));
  return _mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_DDBB);
}

inline void store_first(std::uint32_t* words, __m512i a, int count) {
  _mm512_mask_storeu_epi32(words, static_cast<__mmask16>(_bzhi_u32(0xffff, count)), a);
}

/// The 16 bytes at `address_of(lane)` for lanes 0, 4, 8 and 12.
template <class Address>
__m512i load_row(const Address& address_of) {
  const auto quad = [&](int lane) { return _mm_loadu_epi32(address_of(lane)); };
  __m512i row = _mm512_broadcast_i32x4(quad(0));
  row = _mm512_mask_broadcast_i32x4(row, 0x00f0, quad(4));
  row = _mm512_mask_broadcast_i32x4(row, 0x0f00, quad(8));
  return _mm512_mask_broadcast_i32x4(row, 0xf000, quad(12));
}

inline void stream(std::uint32_t* words, __m512i a) {
  _mm512_stream_si512(reinterpret_cast<__m512i*>(words), a);
}

inline void store_row(std::uint32_t* words, __m512i row) {
  _mm_storeu_epi32(words, _mm512_castsi512_si128(row));
  _mm_storeu_epi32(words + 16, _mm512_extracti32x4_epi32(row, 1));
  _mm_storeu_epi32(words + 32, _mm512_extracti32x4_epi32(row, 2));
  _mm_storeu_epi32(words + 48, _mm512_extracti32x4_epi32(row, 3));
}

struct Rows {
  __m512i a, b, c, d;
};

inline Rows transpose(const Rows& rows) {
  const __m512i ab_low = _mm512_unpacklo_epi32(rows.a, rows.b);
  const __m512i cd_low = _mm512_unpacklo_epi32(rows.c, rows.d);
  const __m512i ab_high = _mm512_unpackhi_epi32(rows.a, rows.b);
  const __m512i cd_high = _mm512_unpackhi_epi32(rows.c, rows.d);
  return {_mm512_unpacklo_epi64(ab_low, cd_low), _mm512_unpackhi_epi64(ab_low, cd_low),
          _mm512_unpacklo_epi64(ab_high, cd_high), _mm512_unpackhi_epi64(ab_high, cd_high)};
}

/// One of `Count` entries, in the low half of each lane. One permutation reaches 64 of them.
template <int Count>
__m512i look_up(const std::uint16_t* table, __m512i index) {
  if constexpr (Count == 64) {
    return _mm512_permutex2var_epi16(_mm512_loadu_si512(table), index,
                                     _mm512_loadu_si512(table + 32));
  } else {
    return _mm512_mask_blend_epi32(_mm512_test_epi32_mask(index, _mm512_set1_epi32(Count / 2)),
                                   look_up<Count / 2>(table, index),
                                   look_up<Count / 2>(table + Count / 2, index));
  }
}

}  // namespace native
}  // namespace retrobump::inline RETROBUMP_BACKEND
