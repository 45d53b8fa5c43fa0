// What simd/vector.hpp needs beyond xsimd, for x86-64-v2.
#pragma once

#include <immintrin.h>

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "raster/backend.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

inline constexpr Backend kBackend = Backend::sse4;

namespace native {

using Arch = xsimd::sse4_2;

inline std::uint32_t mask_bits(__m128i mask) { return _mm_movemask_ps(_mm_castsi128_ps(mask)); }
inline __m128i shift_left(__m128i a, int count) { return _mm_slli_epi32(a, count); }
inline __m128i shift_right(__m128i a, int count) { return _mm_srai_epi32(a, count); }
inline __m128i shift_in_zeros(__m128i a, int count) { return _mm_srli_epi32(a, count); }
inline __m128i dot_pairs(__m128i a, __m128i b) { return _mm_madd_epi16(a, b); }
inline __m128i scale_pairs(__m128i a, __m128i b) { return _mm_mulhrs_epi16(a, b); }
inline __m128 min(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
inline __m128 max(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
inline __m128 sqrt(__m128 a) { return _mm_sqrt_ps(a); }
inline __m128 floor(__m128 a) { return _mm_floor_ps(a); }
inline __m128i truncate(__m128 a) { return _mm_cvttps_epi32(a); }

/// SSE shifts all lanes by one count, so shift by each lane's count and keep that lane.
template <class Shift>
__m128i shift_each(__m128i count, Shift shift) {
  const __m128i zero = _mm_setzero_si128();
  const __m128i low = _mm_blend_epi16(shift(_mm_unpacklo_epi32(count, zero)),
                                      shift(_mm_srli_epi64(count, 32)), 0x0c);
  const __m128i high = _mm_blend_epi16(shift(_mm_unpackhi_epi32(count, zero)),
                                       shift(_mm_srli_si128(count, 12)), 0xc0);
  return _mm_blend_epi16(low, high, 0xf0);
}
inline __m128i shift_left(__m128i a, __m128i count) {
  return shift_each(count, [a](__m128i one) { return _mm_sll_epi32(a, one); });
}
inline __m128i shift_right(__m128i a, __m128i count) {
  return shift_each(count, [a](__m128i one) { return _mm_sra_epi32(a, one); });
}
inline __m128i shift_in_zeros(__m128i a, __m128i count) {
  return shift_each(count, [a](__m128i one) { return _mm_srl_epi32(a, one); });
}

inline __m128i pick(__m128i a, __m128i index) {
  const __m128i first_byte = shift_left(_mm_and_si128(index, _mm_set1_epi32(3)), 2);
  const __m128i spread = _mm_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c);
  return _mm_shuffle_epi8(
      a, _mm_or_si128(_mm_shuffle_epi8(first_byte, spread), _mm_set1_epi32(0x03020100)));
}

/// Reads the exponent of the value as a float. Clearing the second bit stops it from rounding up.
inline __m128i leading_zeros(__m128i a) {
  const __m128 value = _mm_cvtepi32_ps(_mm_andnot_si128(shift_in_zeros(a, 1), a));
  const __m128i exponent = shift_in_zeros(_mm_castps_si128(value), 23);
  return _mm_min_epi32(_mm_subs_epu16(_mm_set1_epi32(127 + 31), exponent), _mm_set1_epi32(32));
}

inline __m128i multiply_high(__m128i a, __m128i b) {
  const __m128i even = _mm_mul_epu32(a, b);
  const __m128i odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
  return _mm_blend_epi16(_mm_srli_epi64(even, 32), odd, 0xcc);
}

template <class Address>
__m128i load_row(const Address& address_of) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(address_of(0)));
}

inline void stream(std::uint32_t* words, __m128i a) {
  _mm_stream_si128(reinterpret_cast<__m128i*>(words), a);
}

inline void store_row(std::uint32_t* words, __m128i row) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(words), row);
}

struct Rows {
  __m128i a, b, c, d;
};

inline Rows transpose(const Rows& rows) {
  const __m128i ab_low = _mm_unpacklo_epi32(rows.a, rows.b);
  const __m128i cd_low = _mm_unpacklo_epi32(rows.c, rows.d);
  const __m128i ab_high = _mm_unpackhi_epi32(rows.a, rows.b);
  const __m128i cd_high = _mm_unpackhi_epi32(rows.c, rows.d);
  return {_mm_unpacklo_epi64(ab_low, cd_low), _mm_unpackhi_epi64(ab_low, cd_low),
          _mm_unpacklo_epi64(ab_high, cd_high), _mm_unpackhi_epi64(ab_high, cd_high)};
}

}  // namespace native
}  // namespace retrobump::inline RETROBUMP_BACKEND
