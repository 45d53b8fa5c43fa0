// The bump unit's light, and our construction of interpolating it (section 1.1).
#pragma once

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

/// The angle of (x, y) from the nearer axis in 256ths of a turn, to within 0.004.
template <class Real>
Real angle_in_octant(Real x, Real y) {
  const Real r = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 0x1p-64F);
  const Real r2 = r * r;
  return r * (40.71F + r2 * (-13.085F + r2 * (5.960F - r2 * 1.5885F)));
}

/// Rounded to 256ths of a turn. Every Q with K3 > 0 survives the trip through Sideways.
template <class Real>
I32 azimuth_of(Real x, Real y) {
  const I32 steps = truncate(angle_in_octant(x, y) + 0.5F);
  const I32 in_quadrant = select(abs(y) > abs(x), 64 - steps, steps);
  const I32 in_half = select(x < 0.0F, 128 - in_quadrant, in_quadrant);
  return select(y < 0.0F, -in_half, in_half) & 255;
}

template <class Real>
LightWord light_word(I32 k1, I32 k2, const Sideways<Real>& side) {
  const I32 k3 = truncate(min(sqrt(side.x * side.x + side.y * side.y), 255.0F) + 0.5F);
  return {clamp_to_byte(k1), clamp_to_byte(k2), k3, azimuth_of(side.x, side.y)};
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
