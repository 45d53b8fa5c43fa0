// What simd/vector.hpp needs beyond xsimd, for AArch64.
#pragma once

#include <arm_neon.h>

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "raster/backend.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

inline constexpr Backend kBackend = Backend::neon;

namespace native {

using Arch = xsimd::neon64;

inline std::uint32_t mask_bits(uint32x4_t mask) {
  return vaddvq_u32(vandq_u32(mask, uint32x4_t{1, 2, 4, 8}));
}
inline int32x4_t shift_left(int32x4_t a, int32x4_t count) { return vshlq_s32(a, count); }
inline int32x4_t shift_right(int32x4_t a, int32x4_t count) {
  return vshlq_s32(a, vnegq_s32(count));
}
inline int32x4_t shift_in_zeros(int32x4_t a, int32x4_t count) {
  return vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(a), vnegq_s32(count)));
}
inline int32x4_t shift_left(int32x4_t a, int count) { return shift_left(a, vdupq_n_s32(count)); }
inline int32x4_t shift_right(int32x4_t a, int count) { return shift_right(a, vdupq_n_s32(count)); }
inline int32x4_t shift_in_zeros(int32x4_t a, int count) {
  return shift_in_zeros(a, vdupq_n_s32(count));
}
inline int32x4_t leading_zeros(int32x4_t a) { return vclzq_s32(a); }
inline float32x4_t min(float32x4_t a, float32x4_t b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
inline float32x4_t max(float32x4_t a, float32x4_t b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
inline float32x4_t sqrt(float32x4_t a) { return vsqrtq_f32(a); }
inline float32x4_t floor(float32x4_t a) { return vrndmq_f32(a); }

/// The instruction saturates, where the definition gives -2^31.
inline int32x4_t truncate(float32x4_t a) {
  return vbslq_s32(vcltq_f32(a, vdupq_n_f32(0x1p31F)), vcvtq_s32_f32(a), vdupq_n_s32(INT32_MIN));
}

inline int32x4_t scale_pairs(int32x4_t a, int32x4_t b) {
  return vreinterpretq_s32_s16(vqrdmulhq_s16(vreinterpretq_s16_s32(a), vreinterpretq_s16_s32(b)));
}

inline int32x4_t dot_pairs(int32x4_t a, int32x4_t b) {
  const int16x8_t x = vreinterpretq_s16_s32(a);
  const int16x8_t y = vreinterpretq_s16_s32(b);
  return vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
}

inline int32x4_t multiply_high(int32x4_t a, int32x4_t b) {
  const uint32x4_t x = vreinterpretq_u32_s32(a);
  const uint32x4_t y = vreinterpretq_u32_s32(b);
  return vuzp2q_s32(vreinterpretq_s32_u64(vmull_u32(vget_low_u32(x), vget_low_u32(y))),
                    vreinterpretq_s32_u64(vmull_high_u32(x, y)));
}

inline int32x4_t pick(int32x4_t a, int32x4_t index) {
  const int32x4_t bytes =
      vmlaq_n_s32(vdupq_n_s32(0x03020100), vandq_s32(index, vdupq_n_s32(3)), 0x04040404);
  return vreinterpretq_s32_u8(vqtbl1q_u8(vreinterpretq_u8_s32(a), vreinterpretq_u8_s32(bytes)));
}

template <class Address>
int32x4_t load_row(const Address& address_of) {
  return vreinterpretq_s32_u8(vld1q_u8(reinterpret_cast<const std::uint8_t*>(address_of(0))));
}

inline void store_row(std::uint32_t* words, int32x4_t row) {
  vst1q_u8(reinterpret_cast<std::uint8_t*>(words), vreinterpretq_u8_s32(row));
}

inline void stream(std::uint32_t* words, int32x4_t a) { store_row(words, a); }

struct Rows {
  int32x4_t a, b, c, d;
};

inline Rows transpose(const Rows& rows) {
  const int32x4x2_t ac = vzipq_s32(rows.a, rows.c);
  const int32x4x2_t bd = vzipq_s32(rows.b, rows.d);
  return {vzip1q_s32(ac.val[0], bd.val[0]), vzip2q_s32(ac.val[0], bd.val[0]),
          vzip1q_s32(ac.val[1], bd.val[1]), vzip2q_s32(ac.val[1], bd.val[1])};
}

}  // namespace native
}  // namespace retrobump::inline RETROBUMP_BACKEND
