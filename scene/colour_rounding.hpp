// Between colours as floats and as packed words, rounding to the nearest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "raster/colour.hpp"

namespace retrobump {

/// Rounds a value from 0 to 1.
inline int to_byte(float value) {
  // Maps hover about 0 and 1, where clamping the float would be a branch that no CPU predicts.
  // NOLINTNEXTLINE(*-incorrect-roundings): what is negative becomes 0
  return std::clamp(static_cast<int>(std::clamp(value, -2.0F, 2.0F) * 255 + 0.5F), 0, 255);
}

/// Red, green, blue and alpha, from 0 to 1.
inline Argb to_argb(glm::vec4 colour) {
  return to_byte(colour.b) | to_byte(colour.g) << 8 | to_byte(colour.r) << 16 |
         static_cast<Argb>(to_byte(colour.a)) << 24;
}
inline Argb to_argb(glm::vec3 colour) { return to_argb(glm::vec4(colour, 1)); }

inline glm::vec4 to_vector(Argb colour) {
  return glm::vec4(channel_of(colour, kRed), channel_of(colour, kGreen), channel_of(colour, kBlue),
                   channel_of(colour, kAlpha)) *
         (1 / 255.0F);
}

/// The nearest 565 colour, as opposed to the truncated one.
inline std::uint16_t round_to_565(Argb colour) {
  const auto level = [&](Channel channel, int most) {
    return (channel_of(colour, channel) * most + 127) / 255;
  };
  return static_cast<std::uint16_t>(level(kRed, 31) << 11 | level(kGreen, 63) << 5 |
                                    level(kBlue, 31));
}

}  // namespace retrobump
