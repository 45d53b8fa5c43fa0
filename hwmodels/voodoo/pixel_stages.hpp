// The pixel tests, combining, fog, blending, dither and gamma: sections 7 to 9, 16, 17 and 19.
#pragma once

#include "hwmodels/voodoo/registers.hpp"
#include "hwmodels/voodoo/setup_stages.hpp"
#include "raster/units/dither.hpp"

namespace retrobump::voodoo {

// EMULATOR.
inline constexpr DitherMatrix kDither4x4({0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5});
inline constexpr DitherMatrix kDither2x2({2, 10, 2, 10, 14, 6, 14, 6, 2, 10, 2, 10, 14, 6, 14, 6});

inline namespace RETROBUMP_BACKEND {

/// DOCUMENTED.
inline Mask stipple_pattern(I32 stipple, const Pixel& pixel) {
  return (stipple >> ((pixel.y & 3) << 3 | (~pixel.x & 7)) & 1) != 0;
}

/// For the pixel that has `index` others before it in its row's span. EMULATOR.
inline Mask stipple_rotated(I32 stipple, I32 index) { return (stipple << ((index + 1) & 31)) < 0; }

/// DOCUMENTED.
inline Mask misses_key(I32 blue, I32 green, I32 red, I32 key) {
  return (blue | green << 8 | red << 16) != (key & 0xffffff);
}

/// EMULATOR.
inline Mask misses_range(I32 blue, I32 green, I32 red, I32 key, ChromaRange range) {
  const auto hits = [&](I32 value, Channel channel) {
    return ((value >= field(key, 8 * channel, 8)) & (value <= channel_of(range.word, channel))) ^
           everywhere(range.inverts(channel));
  };
  const Mask b = hits(blue, kBlue);
  const Mask g = hits(green, kGreen);
  const Mask r = hits(red, kRed);
  return ~(range.rejects_on_any() ? b | g | r : b & g & r);
}

inline Mask is_odd(I32 alpha) { return (alpha & 1) != 0; }

/// Every weight of sections 7 and 8 is a byte plus one.
inline I32 weighed(I32 value, I32 factor) { return value * (factor + 1) >> 8; }

/// One channel of a combine unit; an input that the mode leaves out is 0. DOCUMENTED.
inline I32 combine(I32 other, I32 subtracted, I32 factor, I32 addend) {
  return clamp_to_byte(weighed(other - subtracted, factor) + addend);
}

inline I32 pick_by_top_bit(I32 alpha, I32 if_set, I32 if_clear) {
  return select(alpha > 127, if_set, if_clear);
}

inline I32 low_byte(I32 value) { return value & 255; }

/// W as a float with a 4-bit exponent and a 12-bit mantissa. DOCUMENTED; the arithmetic is
/// EMULATOR.
inline I32 depth_of_w(TextureIterator w) {
  const I32 n = leading_zeros(w.raw.low);
  const I32 depth = (n << 12) + (shift_in_zeros(~w.raw.low, 19 - min(n, 19)) & 4095) + 1;
  return select((w.raw.high & 0xffff) != 0, 0, min(depth, 65535));
}

/// What the Voodoo2 makes a float of in W's place. EMULATOR.
inline TextureIterator z_as_w(ZIterator z) { return {{z.raw << 4, shift_in_zeros(z.raw, 28)}}; }

inline I32 fog_entry(const Deferred<Addresses>& tables, I32 w_float) {
  const auto* shared = reinterpret_cast<const FogTable*>(tables.batch.shared);
  return shared != nullptr ? look_up(*shared, w_float >> 10)
                           : load_quads<2>(tables, w_float >> 10)[0] & 0xffff;
}

/// `dither` is 0 without fog dither. The result is not clamped. EMULATOR.
inline I32 fog_factor(I32 entry, I32 w_float, I32 dither, int delta_mask, bool has_zones) {
  I32 d = (entry & delta_mask) * field(w_float, 2, 8);
  if (has_zones) d = select((entry & 2) == 0, d, -d);
  return (entry >> 8) + (((d >> 6) + dither) >> 4);
}

inline I32 high_byte(I32 half) { return half >> 8; }

/// `low` and `high` are the entries at and after `value` / 8. EMULATOR.
inline I32 gamma_between(I32 low, I32 high, I32 value) {
  return (low * (8 - (value & 7)) + high * (value & 7)) >> 3;
}

inline I32 biased_depth(I32 depth, int bias) { return clamp(depth + bias, 0, 65535); }

inline I32 bits_in(I32 word, BitField where) { return field(word, where.lowest, where.bits); }

/// One channel of a stored pixel, which has `bits` bits. Its top bits are not repeated; `undither`
/// is 15 less the pixel's dither value with dither subtraction, and otherwise 0. EMULATOR.
inline I32 blend_destination(I32 stored, int bits, I32 undither) {
  return (stored << (8 - bits)) + (undither >> (bits - 4));
}

/// What a fill stores in the aux buffer. DOCUMENTED by Glide's use.
inline int fill_aux_word(const State& state) {
  const bool is_alpha =
      state.fbz_mode.aux_holds_alpha() && !state.is_version_1 && !state.variant.fills_plainly;
  const RegisterWord za_color{state.za_color};
  return is_alpha ? za_color.bits(31, 24) : za_color.bits(15, 0);
}

inline I32 undither_of(I32 dither) { return 15 - dither; }

/// EMULATOR.
inline I32 blend(I32 source, I32 source_factor, I32 destination, I32 destination_factor) {
  return min(weighed(source, source_factor) + weighed(destination, destination_factor), 255);
}

inline I32 saturation_factor(I32 source_alpha, I32 destination_alpha) {
  return min(source_alpha, 256 - destination_alpha);
}

/// EMULATOR, though two that share no code agree on every value.
template <int Bits>
I32 dither_to(I32 c, I32 dither) {
  return ((c << (Bits - 4)) - (c >> 4) + (c >> (12 - Bits)) + dither) >> 4;
}

inline I32 dither_to_565(I32 blue, I32 green, I32 red, I32 dither) {
  return dither_to<5>(red, dither) << 11 | dither_to<6>(green, dither) << 5 |
         dither_to<5>(blue, dither);
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::voodoo
