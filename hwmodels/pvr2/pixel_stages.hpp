// The bump unit, shading, fog, blending and write-out: sections 6, 8 and 9. SILICON.
#pragma once

#include "hwmodels/pvr2/light_word.hpp"
#include "hwmodels/pvr2/registers.hpp"
#include "hwmodels/pvr2/texture_stages.hpp"
#include "raster/units/dither.hpp"

namespace retrobump::pvr2 {

inline constexpr DitherMatrix kDither({5, 13, 7, 15, 9, 1, 11, 3, 6, 14, 4, 12, 10, 2, 8, 0});

constexpr PixelLayout layout_of(PackMode mode) {
  switch (mode) {
    case PackMode::krgb0555: return kXrgb1555;
    case PackMode::rgb565: return kRgb565;
    case PackMode::argb4444: return kArgb4444;
    case PackMode::argb1555: return kArgb1555;
    case PackMode::argb8888: return kArgb8888;
    default: return kXrgb8888;
  }
}

constexpr int bytes_of(PackMode mode) {
  return mode < PackMode::rgb888 ? 2 : mode == PackMode::rgb888 ? 3 : 4;
}

inline namespace RETROBUMP_BACKEND {

/// Nominally K1 + K2 sin S + K3 cos S cos(R - Q).
inline I32 bump_intensity(const BumpTexel& texel, const LightWord& light,
                          const BumpTables* tables) {
  const I32 d = abs(texel.r - light.q);
  const I32 from_axis = select((d & 64) == 0, d, ~d) & 63;
  const I32 sine_and_cosine = look_up(tables->of_elevation, texel.s);
  const I32 up = light.k2 * (sine_and_cosine & 255) >> 8;
  const I32 side =
      (light.k3 * (sine_and_cosine >> 8) >> 8) * look_up(tables->of_azimuth, from_axis) >> 8;
  const Mask faces_light = ((d + 64) & 128) == 0;
  return clamp_to_byte(light.k1 + up + select(faces_light, side, -side));
}

/// A byte as a weight in 256ths: 255 counts as 256.
inline I32 weight_of(I32 byte) { return byte + ((byte + 1) >> 8); }
inline I32 inverse_weight_of(I32 byte) { return 256 - weight_of(byte); }

/// 255 times 255 gives 254.
inline I32 modulate(I32 colour, I32 by) { return colour * by >> 8; }

inline I32 decal_alpha(I32 texel, I32 base, I32 texel_alpha) {
  return modulate(texel, weight_of(texel_alpha)) + modulate(base, inverse_weight_of(texel_alpha));
}

inline I32 modulate_alphas(I32 texel, I32 base) {
  return min(modulate(weight_of(texel), weight_of(base)), 255);
}

inline I32 add_saturating(I32 a, I32 b) { return min(a + b, 255); }

/// Section 8.3. The lower limit wins if the two cross.
inline I32 clamp_colour(I32 channel, int least, int most) { return max(min(channel, most), least); }

/// Here 255 does not count as 256.
inline I32 fogged(I32 channel, I32 amount, int fog) {
  return ((channel << 8) + (fog - channel) * amount) >> 8;
}

/// Section 8.4. The first digit counts across.
inline I32 average_of_four(I32 c00, I32 c10, I32 c01, I32 c11) {
  return (((c00 + c10) >> 1) + ((c01 + c11) >> 1)) >> 1;
}

/// Section 14. The colour is blended either way, with this for its alpha.
inline I32 tested_alpha(I32 alpha, int reference) {
  return select(alpha >= reference, I32(255), I32(0));
}

/// Section 13: a vertex's packed colour in a cheap shadow. Alpha stays.
inline I32 in_cheap_shadow(I32 argb, int scale) {
  const auto scaled = [&](Channel channel) { return modulate(field(argb, 8 * channel, 8), scale); };
  return pack_bytes(scaled(kBlue), scaled(kGreen), scaled(kRed), field(argb, 24, 8));
}

/// Applies `weigh` to two channels of packed colours at a time. It must leave bytes.
inline I32 for_channel_pairs(const auto& weigh, auto... colours) {
  return weigh(low_bytes({colours})...).bits | weigh(shift_in_zeros(Pairs{colours}, 8)...).bits
                                                   << 8;
}

/// Section 9.1: the vertical filter. `coefficients` is Y_COEFF.
inline I32 filter_lines(I32 above, I32 own, I32 below, int coefficients) {
  const auto weigh = [&](Pairs a, Pairs b, Pairs c) {
    const auto term = [](Pairs line, int weight) {
      return shift_in_zeros(line * twice(weight), 4);
    };
    const int outer = coefficients & 255;
    return low_bytes(
        shift_in_zeros(term(a, outer) + term(b, coefficients >> 8 & 255) + term(c, outer), 4));
  };
  return for_channel_pairs(weigh, above, own, below);
}

/// `t` is 0 to 15. At 8 this is also the mean that the horizontal scaler takes.
inline I32 between_lines(I32 first, I32 second, int t) {
  const auto weigh = [&](Pairs a, Pairs b) {
    return shift_in_zeros(a * twice(16 - t) + b * twice(t), 4);
  };
  return for_channel_pairs(weigh, first, second);
}

/// Packs a word of the tile buffer. `dither` is 0 with dithering off.
template <PackMode Mode>
I32 write_out(const WriteOut& state, I32 argb, I32 dither) {
  constexpr PixelLayout kLayout = layout_of(Mode);
  if (Mode == PackMode::argb8888) return argb;
  if (Mode >= PackMode::rgb888)
    return (argb & 0xffffff) | I32(Mode == PackMode::krgb8888 ? state.kval : 0) << 24;
  I32 raised_by = 0;
  for (const Channel channel : kAllChannels) {
    raised_by = raised_by | dither >> std::max(kLayout[channel] - 4, 0) << 8 * channel;
  }
  const I32 raised = add_bytes_saturating(argb, raised_by);
  const auto top_bits = [&](Channel channel) {
    const auto [lowest, bits] = field_of(kLayout, channel);
    return bits == 0 ? 0
                     : raised >> (8 * channel + 8 - bits - lowest) & ((1 << bits) - 1) << lowest;
  };
  const I32 alpha = Mode == PackMode::argb1555
                        ? select(field(argb, 24, 8) >= state.alpha_threshold, I32(0x8000), I32(0))
                        : top_bits(kAlpha);
  const I32 word = top_bits(kBlue) | top_bits(kGreen) | top_bits(kRed) | alpha;
  return Mode == PackMode::krgb0555 ? word | (state.kval & 128) << 8 : word;
}

/// Calls `visit.template operator()<Mode>()`.
template <PackMode Mode = PackMode::krgb0555>
void for_pack_mode(PackMode mode, const auto& visit) {
  if constexpr (Mode != PackMode::argb8888) {
    if (mode != Mode)
      return for_pack_mode<static_cast<PackMode>(static_cast<int>(Mode) + 1)>(mode, visit);
  }
  visit.template operator()<Mode>();
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::pvr2
