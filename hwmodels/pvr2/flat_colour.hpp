// A colour that is equal at all three corners still passes through the interpolator and the
// divider, and on slivers it comes out changed. This proves, tile by tile, where it cannot.
// The proof has slack enough for either kind of rounding, so its numbers are plain F32s.
#pragma once

#include "hwmodels/pvr2/tsp_stages.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

/// A plane's k across a tile, as start + i across + j down.
struct TileUnits {
  /// The floors of the true k and of these steps put it at most this far off.
  static constexpr float kSlack = 2 * kTileSide + 4;

  TileUnits(const TspPlane& plane, const Pixel& tile)
      : start(to_float(plane_units(plane, run_position(tile, {0, 0}, 0)))),
        across(to_float(plane.step)),
        down(to_float(plane.b.mantissa << 1 >> plane.b.shift)) {}

  F32 start, across, down;
};

/// The third corner's level if interpolate_colour() gives it in every pixel of the tile, else -1.
inline I32 certain_level(const Corners<F32>& values, const TspPlane& colour,
                         const TspPlane& inverse_w, const Pixel& tile) {
  // Rounding forgives half a level. The two 16-bit values and the divider use up less than 0.1.
  constexpr float kTolerance = 0.4F / 256;
  constexpr float kLast = kTileSide - 1;
  const TileUnits c(colour, tile);
  const TileUnits w(inverse_w, tile);
  const F32 scale = power_of_two(colour.exponent - inverse_w.exponent);
  const auto stray = [&](F32 TileUnits::*term) {
    return abs(c.*term * scale - w.*term * values[2]);
  };
  const F32 most_stray = stray(&TileUnits::start) +
                         (stray(&TileUnits::across) + stray(&TileUnits::down)) * kLast +
                         (scale + 1.0F) * TileUnits::kSlack;
  const F32 least_w =
      w.start + (min(w.across, 0.0F) + min(w.down, 0.0F)) * kLast - TileUnits::kSlack;
  return select(most_stray < least_w * kTolerance, truncate(values[2] * 256.0F), -1);
}

inline I32 interpolate_flat_colour(I32 certain, const Deferred<TspPlane>& plane,
                                   const RunPosition& at, const Divisor& by) {
  return any(certain < 0) ? interpolate_colour(plane, at, by) : certain;
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
