// Dot3 as three additive passes with the light vector in vertex colours (section 7). It is an
// approximation: adding cannot subtract, so the terms that should darken are lost.
#pragma once

#include "shaders_cpu/lighting.hpp"

namespace retrobump::shaders::inline RETROBUMP_BACKEND {

/// One axis's pass. `positive` and `negative` are max(0, n) and max(0, -n) as levels, and `reach`
/// the vertex colour with the sign of the light vector's component, which is the same across a
/// piece.
inline I32 add_axis(I32 stored, F32 positive, F32 negative, F32 reach, float colour) {
  return to_level(to_float(stored) +
                  select(reach < 0.0F, negative, positive) * abs(reach) * colour);
}

/// The last pass: times the colour sprite.
inline I32 times_colour(I32 stored, F32 colour) {
  return to_level(to_float(stored) * colour * (1 / 255.0F));
}

}  // namespace retrobump::shaders::inline RETROBUMP_BACKEND
