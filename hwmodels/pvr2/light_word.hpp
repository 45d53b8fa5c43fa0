// The bump unit's light, and our construction of interpolating it (section 1.1).
#pragma once

#include "hwmodels/pvr2/light_formulas.hpp"
#include "hwmodels/pvr2/tables.hpp"
#include "raster/colour.hpp"
#include "raster/lanes.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

/// It travels as the offset colour: K1 in alpha, K2 in red, K3 in green and Q in blue.
struct LightWord {
  static LightWord unpack(I32 word) {
    return {field(word, 24, 8), field(word, 16, 8), field(word, 8, 8), word & 255};
  }
  [[nodiscard]] I32 packed() const { return pack_colour(kArgb8888, q, k3, k2, k1); }

  I32 k1;  ///< Ambient light.
  I32 k2;  ///< Light along the surface's normal.
  I32 k3;  ///< Light across the surface.
  I32 q;   ///< Its azimuth, 256 to a turn.
};

/// K3 and Q in Cartesian form. Unlike the angle, these can be interpolated. `Real` is Truncated in
/// the chip, and F32 in the host.
template <class Real>
struct Sideways {
  Real x, y;
};

template <class Real>
Sideways<Real> sideways_of(const LightWord& light) {
  const auto direction = load_quads<8>(&kAzimuthVectors, light.q);
  return {Real(to_float(light.k3)) * float_from_bits(direction[0]),
          Real(to_float(light.k3)) * float_from_bits(direction[1])};
}

/// Every Q with K3 > 0 survives the trip through Sideways.
template <class Real>
LightWord light_word(I32 k1, I32 k2, const Sideways<Real>& side) {
  const I32 k3 = truncate(min(sqrt(side.x * side.x + side.y * side.y), 255.0F) + 0.5F);
  return {clamp_to_byte(k1), clamp_to_byte(k2), k3, rb_azimuth(side.x, side.y)};
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
