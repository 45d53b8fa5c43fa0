// What simd/vector.hpp needs beyond xsimd, for x86-64-v3.
#pragma once

#include <immintrin.h>

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "raster/backend.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

inline constexpr Backend kBackend = Backend::avx2;

namespace native {

using Arch = xsimd::avx2;

inline std::uint32_t mask_bits(__m256i mask) {
  return _mm256_movemask_ps(_mm256_castsi256_ps(mask));
}
inline __m256i shift_left(__m256i a, int count) { return _mm256_slli_epi32(a, count); }
inline __m256i shift_right(__m256i a, int count) { return _mm256_srai_epi32(a, count); }
inline __m256i shift_in_zeros(__m256i a, int count) { return _mm256_srli_epi32(a, count); }
inline __m256i shift_left(__m256i a, __m256i count) { return _mm256_sllv_epi32(a, count); }
inline __m256i shift_right(__m256i a, __m256i count) { return _mm256_srav_epi32(a, count); }
inline __m256i shift_in_zeros(__m256i a, __m256i count) { return _mm256_srlv_epi32(a, count); }
inline __m256i dot_pairs(__m256i a, __m256i b) { return _mm256_madd_epi16(a, b); }
inline __m256i scale_pairs(__m256i a, __m256i b) { return _mm256_mulhrs_epi16(a, b); }
inline __m256 min(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
inline __m256 max(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
inline __m256 sqrt(__m256 a) { return _mm256_sqrt_ps(a); }
inline __m256 floor(__m256 a) { return _mm256_floor_ps(a); }
inline __m256i truncate(__m256 a) { return _mm256_cvttps_epi32(a); }
inline __m256i pick(__m256i a, __m256i index) { return _mm256_permutevar8x32_epi32(a, index); }

/// Reads the exponent of the value as a float. Clearing the second bit stops it from rounding up.
inline __m256i leading_zeros(__m256i a) {
  const __m256 value = _mm256_cvtepi32_ps(_mm256_andnot_si256(shift_in_zeros(a, 1), a));
  const __m256i exponent = shift_in_zeros(_mm256_castps_si256(value), 23);
  return _mm256_min_epi32(_mm256_subs_epu16(_mm256_set1_epi32(127 + 31), exponent),
                          _mm256_set1_epi32(32));
}

inline __m256i multiply_high(__m256i a, __m256i b) {
  const __m256i even = _mm256_mul_epu32(a, b);
  const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 32), _mm256_srli_epi64(b, 32));
  return _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa);
}

/// The 16 bytes at `address_of(lane)` for lanes 0 and 4.
template <class Address>
__m256i load_row(const Address& address_of) {
  return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(address_of(4)),
                             reinterpret_cast<const __m128i*>(address_of(0)));
}

inline void stream(std::uint32_t* words, __m256i a) {
  _mm256_stream_si256(reinterpret_cast<__m256i*>(words), a);
}

inline void store_row(std::uint32_t* words, __m256i row) {
  _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(words + 16), reinterpret_cast<__m128i*>(words),
                       row);
}

struct Rows {
  __m256i a, b, c, d;
};

inline Rows transpose(const Rows& rows) {
  const __m256i ab_low = _mm256_unpacklo_epi32(rows.a, rows.b);
  const __m256i cd_low = _mm256_unpacklo_epi32(rows.c, rows.d);
  const __m256i ab_high = _mm256_unpackhi_epi32(rows.a, rows.b);
  const __m256i cd_high = _mm256_unpackhi_epi32(rows.c, rows.d);
  return {_mm256_unpacklo_epi64(ab_low, cd_low), _mm256_unpackhi_epi64(ab_low, cd_low),
          _mm256_unpacklo_epi64(ab_high, cd_high), _mm256_unpackhi_epi64(ab_high, cd_high)};
}

}  // namespace native
}  // namespace retrobump::inline RETROBUMP_BACKEND
