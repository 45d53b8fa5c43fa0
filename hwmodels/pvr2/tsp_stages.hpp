// Interpolation and the choice of mip level: sections 4 and 5.1. SILICON.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "hwmodels/pvr2/isp_stages.hpp"
#include "hwmodels/pvr2/tables.hpp"
#include "raster/units/sampling.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

inline PlaneSums attribute_sums(const PlaneTerms& terms, const Corners<F32>& m) {
  return {sum(products(m, terms.a)), sum(products(m, terms.b)), sum(products(m, terms.c)),
          m[2] * terms.mean_z};
}

/// A plane in one tile, as whole multiples of 2^(exponent - 22).
struct TspPlane {
  /// f(A x) is (mantissa 2x) >> shift.
  struct Slope {
    I32 mantissa, shift;
  };
  Slope a, b;
  I32 step;      ///< f(A)
  I32 constant;  ///< f(C)
  I32 exponent;  ///< E
};

/// A, B or C, cut to 16 bits: mantissa 2^(top - 16).
struct Coefficient {
  I32 mantissa, top;
};

inline std::array<Coefficient, 3> coefficients(const PlaneTerms& terms, const PlaneSums& sums) {
  const auto one = [&](Truncated total, Truncated if_flattened) -> Coefficient {
    const Truncated value = select(terms.is_flattened, if_flattened, total * terms.inverse);
    // The leading bit is implied even in a zero, which therefore reads as +-2^-127.
    const I32 magnitude = field(bits_of(value), 8, 15) | 0x8000;
    return {select(bits_of(value) < 0, -magnitude, magnitude), top(value)};
  };
  return {one(sums.a, 0.0F), one(sums.b, 0.0F), one(sums.c, sums.if_flattened)};
}

inline TspPlane tsp_plane(const PlaneTerms& terms, const PlaneSums& sums, const Pixel& tile) {
  const auto [a, b, c] = coefficients(terms, sums);
  const auto reach = [](Coefficient slope, I32 corner) {
    return slope.top + 31 - leading_zeros(corner + 16);
  };
  const I32 e = max(c.top, max(reach(a, tile.x), reach(b, tile.y)));
  const auto slope = [&](Coefficient value) -> TspPlane::Slope {
    return {value.mantissa << 1, min(e - value.top - 4, 31)};
  };
  const TspPlane::Slope across = slope(a);
  return {across, slope(b), across.mantissa << 1 >> across.shift,
          c.mantissa << 6 >> min(e - c.top, 31), e};
}

/// The same for supersampling (section 8.4): its step is f(A/2), and its constant f(C + hy B/2).
inline TspPlane half_step_plane(const TspPlane& whole, const PlaneTerms& terms,
                                const PlaneSums& sums, int hy) {
  TspPlane plane = whole;
  plane.step = plane.a.mantissa >> plane.a.shift;
  if (hy == 0) return plane;
  const auto [a, b, c] = coefficients(terms, sums);
  const I32 larger = max(c.top, b.top - 1);
  // Flooring the smaller term to the larger one's unit leaves the floor of their sum as it is.
  const auto aligned = [&](I32 mantissa, I32 own_top) {
    constexpr int kBitsOfDouble = 53;
    return select(larger - own_top > kBitsOfDouble, 0, mantissa << 6 >> min(larger - own_top, 31));
  };
  plane.constant = (aligned(c.mantissa, c.top) + aligned(b.mantissa, b.top - 1)) >>
                   min(plane.exponent - larger, 31);
  return plane;
}

/// A pixel as part of a run: twice the screen coordinates of the run's first centre, and how many
/// pixels further on it is.
struct RunPosition {
  I32 doubled_x, doubled_y, distance;
};

inline RunPosition run_position(const Pixel& tile, const Pixel& pixel, I32 distance) {
  return {(tile.x + pixel.x - distance) << 1 | 1, (tile.y + pixel.y) << 1 | 1, distance};
}

/// Where the TSP takes a pixel's values.
struct SamplePoint {
  int is_at_corner = 0;  ///< Bit 1 of HALF_OFFSET is clear.
  int is_supersampled = 0;
  int hx = 0, hy = 0;
};

/// When supersampled, the distance is in the half pixels of a half_step_plane().
inline RunPosition sample_position(const RunPosition& centre, SamplePoint point) {
  return {centre.doubled_x - point.is_at_corner, centre.doubled_y - point.is_at_corner,
          (centre.distance << point.is_supersampled) + point.hx};
}

/// Only a pixel's corner can have a coordinate of 0, whose product with a negative slope is -1.
inline TspPlane plane_for_corner(const TspPlane& plane, const RunPosition& at) {
  const auto product = [](const TspPlane::Slope& slope, I32 coordinate) {
    return select(coordinate == 0, slope.mantissa >> 31, 0);
  };
  TspPlane lowered = plane;
  lowered.constant =
      plane.constant + product(plane.a, at.doubled_x) + product(plane.b, at.doubled_y);
  return lowered;
}

/// mantissa 2^exponent
struct Scaled {
  I32 mantissa, exponent;
};

/// The chip reads a plane value of k = -1 as -2^-143.
inline constexpr int kExponentOfMinusOne = -143 - 16;

/// k
inline I32 plane_units(const TspPlane& plane, const RunPosition& at) {
  return plane.constant + (plane.a.mantissa * at.doubled_x >> plane.a.shift) +
         (plane.b.mantissa * at.doubled_y >> plane.b.shift) + at.distance * plane.step;
}

/// Floored to 16 significant bits: the mantissa is 0, 32768..65535 or -65536..-32769.
inline Scaled floored(I32 k, I32 plane_exponent) {
  // The highest bit that differs from the one above it, which a float's exponent finds.
  const I32 spare_bits = 158 - (bits_of(Truncated((k ^ (k + k)) | 1)) >> 23);
  return {k << spare_bits >> 15,
          select(k == -1, kExponentOfMinusOne, plane_exponent - 7 - spare_bits)};
}

inline Scaled plane_value(const TspPlane& plane, const RunPosition& at) {
  return floored(plane_units(plane, at), plane.exponent);
}

/// The reciprocal of a 1/w value, which all of a pixel's attributes share.
struct Divisor {
  I32 reciprocal;  ///< rcp
  I32 exponent;    ///< d
};

/// A 1/w value as the divider's table takes it.
struct DivisorFields {
  I32 h, low_bits;  ///< Of D.
  I32 exponent;     ///< d
};

inline DivisorFields divisor_fields_at(const TspPlane& inverse_w, const RunPosition& at) {
  const I32 k = plane_units(inverse_w, at);
  // A float holds a positive k normalised and floored already.
  I32 bits = bits_of(Truncated(k));
  I32 d = inverse_w.exponent - 148 + (bits >> 23);
  if (const Mask is_odd = k <= 0; any(is_odd)) {
    const auto [mantissa, exponent] = floored(k, inverse_w.exponent);
    bits = select(is_odd, select(k == -1, 65535, mantissa) << 8, bits);
    d = select(is_odd, select(mantissa == -65536, exponent + 17, exponent + 16), d);
    d = select((k == 0) | (k == -1), -127, d);
  }
  return {field(bits, 14, 9), field(bits, 8, 6), d};
}

inline Divisor divisor(const DivisorFields& fields) {
  const I32 entry = load_quads<4>(kDividerTable.data(), fields.h)[0];
  return {(shift_in_zeros(entry, 9) - (entry & 511) * fields.low_bits) >> 7, fields.exponent};
}

/// floor(2 M rcp). The whole product has 33 bits, so rcp's leading bit is taken apart.
inline Scaled quotient(const Scaled& value, const Divisor& by) {
  return {value.mantissa + (value.mantissa * (by.reciprocal - 32768) >> 15),
          value.exponent - by.exponent};
}

/// floor(q 2^bits). From 2^27 up, only its sign and that it is large are right.
inline I32 floor_scaled(const Scaled& q, int bits) {
  return q.mantissa << 13 >> clamp(13 - bits - q.exponent, 0, 31);
}

/// floor(q 2^bits + 1/2) for an attribute.
inline I32 interpolate_rounded(const TspPlane& plane, const RunPosition& at, const Divisor& by,
                               int bits) {
  // A plane's values stay below 2^(E + 3). Colours that are 0 at every corner end here.
  if (all(plane.exponent - by.exponent < -5 - bits)) return 0;
  return (floor_scaled(quotient(plane_value(plane, at), by), bits + 1) + 1) >> 1;
}

inline I32 interpolate_colour(const TspPlane& plane, const RunPosition& at, const Divisor& by) {
  return clamp_to_byte(interpolate_rounded(plane, at, by, 8));
}

inline Scaled interpolate(const TspPlane& plane, const RunPosition& at, const Divisor& by) {
  return quotient(plane_value(plane, at), by);
}

/// U at the full size. A huge one keeps its sign and its low bits, which is all that wrapping,
/// flipping and clamping can see.
inline TexelCoordinate texel_coordinate(const Scaled& q, int log2_side) {
  const I32 shift = q.exponent + (log2_side + 8);
  const I32 ordinary = floor_scaled(q, log2_side + 8);
  const Mask is_huge = shift > 13;
  if (!any(is_huge)) return {ordinary};
  const I32 low_bits = q.mantissa << clamp(shift, 0, 31) & 0x3ffffff;
  const I32 far = select(q.mantissa < 0, I32(-(1 << 30)), I32(1 << 30));
  return {select(is_huge & (q.mantissa != 0), low_bits + far, ordinary)};
}

/// The same where the usual half texel does not apply (section 5.4): for the height of a mipmapped
/// texture whose size codes differ, and with bit 2 of HALF_OFFSET clear. `half` is what the chip
/// subtracts, and `usual_half` what axis_address() is going to.
inline TexelCoordinate unusual_coordinate(const Scaled& q, int log2_coded_side, int log2_side,
                                          int half, int usual_half) {
  const int d = log2_side - log2_coded_side;
  const I32 u = texel_coordinate(q, d >= 0 ? log2_side : log2_coded_side).raw;
  return {(d >= 0 ? u - (half << d) : (u - half) >> -d) + usual_half};
}

/// Where the rates of u and v are taken: the screen's origin, or vertex 1.
inline Truncated sum_at_origin(const PlaneSums& sums) { return sums.c; }
inline Truncated sum_at_first_vertex(const PlaneSums& sums, const Corners<F32>& x,
                                     const Corners<F32>& y) {
  return sum(sum(sums.a * x[0], sums.b * y[0], 52), sums.c, 52);
}

/// How fast u or v changes across and down, up to a factor that both share.
struct Rates {
  Truncated across, down;
};

/// A product that overflows stops here, since it rounds toward zero.
inline constexpr float kSaturated = std::numeric_limits<float>::max();

/// These differences never lose a term. A rate is kSaturated if one of its products is.
inline Rates rates(const PlaneSums& p, Truncated rp, const PlaneSums& w, Truncated rw) {
  const auto gap = [](Truncated a, Truncated b) {
    return select(max(abs(a), abs(b)) < kSaturated, abs(a - b), kSaturated);
  };
  return {gap(rp * w.a, p.a * rw), gap(p.b * rw, rp * w.b)};
}

struct MipScale {
  Truncated k;
  I32 least_level;  ///< A triangle with no area takes the 1x1 level.
};

inline MipScale mip_scale(const PlaneTerms& terms, const Rates& u, const Rates& v, int log2_side,
                          int bias) {
  const auto length = [](Truncated p, Truncated q) {
    return difference(sum(p, q), min(p, q) * 0x95F612p-24F);
  };
  const Truncated g = max(length(u.across, v.across), length(u.down, v.down));
  const Truncated inverse_squared = terms.inverse * terms.inverse;
  const Truncated product = g * inverse_squared;
  // An overflow selects level 0.
  const Truncated largest =
      max(max(max(u.across, u.down), max(v.across, v.down)), max(inverse_squared, product));
  const Truncated rate =
      select(terms.has_no_area, 2 - 0x1p-23F, select(largest < kSaturated, product, 0.0F));
  return {cut(rate * (static_cast<float>(bias << log2_side) / 4), 8),
          select(terms.has_no_area, I32(log2_side), I32(0))};
}

/// d, the texels per pixel times the bias, as its exponent and its 7 bits of mantissa.
inline Fixed<25, 7> texel_ratio(Truncated k, const Divisor& by) {
  const Truncated w =
      cut(Truncated(by.reciprocal), 8) * 0x1p-16F;  // the pixel's w, times 2^(d - 1)
  const Truncated ratio = k * cut(w * w, 8);
  const I32 shifted = (bits_of(ratio) >> 16) - (127 << 7) + ((1 - by.exponent) << 8);
  return {select(ratio == 0.0F, -128, shifted)};
}

inline I32 mip_level(const MipScale& scale, const Divisor& by, int log2_side) {
  return clamp(texel_ratio(scale.k, by).whole(), scale.least_level, log2_side);
}

/// Supersampling takes one level `finer`, and then the second trilinear pass one `coarser`.
inline I32 shifted_mip_level(const MipScale& scale, const Divisor& by, int log2_side, int finer,
                             int coarser) {
  const I32 level = max(texel_ratio(scale.k, by).whole() - finer, 0);
  return clamp(level + coarser, scale.least_level, log2_side);
}

/// The weight that trilinear filtering would give the next level, 0..256.
inline I32 mip_share(const MipScale& scale, const Divisor& by, int finer = 0) {
  const Fixed<25, 7> ratio = texel_ratio(scale.k, by);
  const I32 share =
      select((ratio.whole() < finer) & (scale.least_level == 0), 0, ratio.fraction() << 1);
  return select(share == 254, 256, share);
}

inline I32 trilinear_weight(const MipScale& scale, const Divisor& by, int finer, int coarser) {
  const I32 share = mip_share(scale, by, finer);
  return coarser != 0 ? share : 256 - share;
}

/// Section 8.3: the fog table's entry for a pixel's 1/w value, in 256ths.
inline I32 fog_place(const Scaled& inverse_w, int density) {
  const I32 product = inverse_w.mantissa * (density >> 8);  // at most 24 bits, so a float holds it
  const I32 exponent = inverse_w.exponent + static_cast<std::int8_t>(density) - 7;
  // 4096 e + m is how a float is stored.
  const I32 logarithm = (bits_of(to_float(product)) >> 11) + ((exponent - 127) << 12);
  return select(product > 0, clamp(logarithm, 0, (FogTable::kEntries << 8) - 1), 0);
}

inline I32 fog_amount(const Scaled& inverse_w, int density, const FogTable* table) {
  const I32 place = fog_place(inverse_w, density);
  const I32 entry = look_up<256>(*table, place >> 8);
  const I32 t = place & 255;
  return dot(pairs_of(entry >> 8, entry & 255), pairs_of(256 - t, t)) >> 8;
}

inline I32 fog_amount_at(const TspPlane& inverse_w, const RunPosition& at, int density,
                         const FogTable* table) {
  return fog_amount(plane_value(inverse_w, at), density, table);
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
