// Section 2: the weights of a triangle's vertices at a pixel, and all that is interpolated by them.
// Vertex 1 is the base, so only vertices 0 and 2 have a weight.
#pragma once

#include <cstdint>
#include <limits>

#include "raster/units/sampler.hpp"
#include "raster/units/top_left_rule.hpp"

namespace retrobump::geforce2::inline RETROBUMP_BACKEND {

/// The sheet's `floor`, which gives 0 for a NaN.
inline I32 saturating_floor(F32 value) {
  return select(value < 0x1p31F, floor_to_int(value),
                select(value > 0.0F, I32(std::numeric_limits<std::int32_t>::max()), I32(0)));
}

/// float(E). Both terms of the sum are exact, so it is rounded once.
inline Corners<F32> edge_values(const Corners<EdgeFunction>& edges, const Pixel& pixel) {
  const auto value = [&](const EdgeFunction& edge) {
    const I32 coarse = edge.coarse + edge.step_x * pixel.x + edge.step_y * pixel.y;
    return to_float(coarse & ~255) * 16.0F + to_float((coarse & 255) << 4 | edge.fine);
  };
  return {value(edges[0]), value(edges[1]), value(edges[2])};
}

/// The same functions for a triangle under 2048 pixels each way, where a value fits one word and
/// its two steps another.
struct NarrowEdges {
  Corners<I32> at_tile;
  Corners<Pairs> steps;
  I32 excess;  ///< Not 0 if the triangle is larger.
};

inline NarrowEdges narrow_edges(const Corners<EdgeFunction>& edges) {
  NarrowEdges narrow{.excess = 0};
  for (int i = 0; i < 3; ++i) {
    const auto& [coarse, fine, step_x, step_y] = edges[i];
    narrow.at_tile[i] = coarse << 4 | fine;
    narrow.steps[i] = pairs_of(step_x & 0xffff, step_y & 0xffff);
    narrow.excess = narrow.excess | (abs(step_x) | abs(step_y)) >> 15;
  }
  return narrow;
}

/// A shortcut to edge_values(), with one multiplication for each edge.
inline Corners<F32> narrow_edge_values(const NarrowEdges& narrow,
                                       Deferred<Corners<EdgeFunction>> edges, const Pixel& pixel) {
  if (!all(narrow.excess == 0)) return edge_values(edges, pixel);
  const Pairs sixteenths = pairs_of(pixel.x, pixel.y) << 4;
  const auto value = [&](int i) {
    return to_float(narrow.at_tile[i] + dot(narrow.steps[i], sixteenths));
  };
  return {value(0), value(1), value(2)};
}

/// Of vertices 0 and 2.
struct Weights {
  F32 first, third;
};

/// The chip acts as if it divided for the two smaller weights, came out a hair short, and took the
/// lead as what is left. SILICON, but for the last bit.
inline Weights weights(const Corners<F32>& edges, const Corners<F32>& inverse_w) {
  const Corners<F32> e{edges[0] * inverse_w[0], edges[1] * inverse_w[1], edges[2] * inverse_w[2]};
  const F32 sum = (e[1] + e[2]) + e[0];
  const auto exponent = [&](int i) {
    return select(e[i] > sum * 0.5F, I32(2), select(e[i] > sum * 0.25F, I32(1), I32(0)));
  };
  const Corners<I32> k{exponent(0), exponent(1), exponent(2)};
  const Mask first_leads = (k[0] > k[2]) & (k[0] >= k[1]);
  const Mask second_leads = (k[1] > k[0]) & (k[1] >= k[2]);
  const I32 hair = min(bits_of(sum) & 0x7fffff, 1);
  const Mask is_usable = (sum > 0.0F) & (sum <= std::numeric_limits<float>::max());
  const I32 most = select(is_usable, bits_of(F32(1.0F)), 0);
  const auto weight = [&](F32 share, I32 low) {
    return float_from_bits(min(max(bits_of(share / sum), low) - low, most));
  };
  return {weight(e[0], select(first_leads, 0, hair)),
          weight(e[2], select(first_leads | second_leads, hair, 0))};
}

/// A float colour as a byte, after its mantissa has lost 10 bits. EMULATOR; the NV2A agrees.
inline I32 vertex_color(F32 value) {
  const F32 kept = float_from_bits(bits_of(min(value, 1.0F)) & ~1023);
  return select(value >= 0x1p-9F, round_to_int(kept * 255.0F), 0);
}

/// One channel of a triangle's colours.
struct ByteRamp {
  I32 base;     ///< Vertex 1's, in 256ths, with the half that rounds.
  Pairs rises;  ///< From there to vertices 0 and 2.
};

inline ByteRamp byte_ramp(const Corners<I32>& bytes) {
  return {(bytes[1] << 8) + 128,
          pairs_of((bytes[0] - bytes[1]) & 0xffff, (bytes[2] - bytes[1]) & 0xffff)};
}

/// Colours see only 8 bits of each weight. SILICON.
inline Pairs colour_weights(const Weights& b) {
  return pairs_of(truncate(b.first * 256.0F), truncate(b.third * 256.0F));
}

inline I32 interpolate_color(const ByteRamp& ramp, Pairs weights) {
  return clamp_to_byte((ramp.base + dot(ramp.rises, weights)) >> 8);
}

/// A number at vertex 1, and how far it rises from there to vertices 0 and 2.
struct Ramp {
  F32 base, to_first, to_third;
};

inline Ramp ramp(const Corners<F32>& values) {
  return {values[1], values[0] - values[1], values[2] - values[1]};
}

/// For directions, and the rows of the GeForce 3's dot products. SILICON, but for the last bit.
inline F32 interpolate(const Ramp& ramp, const Weights& b) {
  return ramp.base + (b.first * ramp.to_first + b.third * ramp.to_third);
}

/// A ramp whose result is an integer. The whole part of the base is added last, which keeps a tie
/// on the low side.
struct IntegerRamp {
  I32 whole;
  Ramp rest;
};

inline IntegerRamp integer_ramp(Ramp ramp) {
  const I32 whole = saturating_floor(ramp.base);
  ramp.base = ramp.base - to_float(whole);
  return {whole, ramp};
}

inline IntegerRamp coordinate_ramp(const Corners<F32>& spans) {
  constexpr float kOne = SpanCoordinate::kOne;
  return integer_ramp(ramp({spans[0] * kOne, spans[1] * kOne, spans[2] * kOne}));
}

/// SILICON, but for the last bit.
inline SpanCoordinate interpolate_coordinate(const IntegerRamp& ramp, const Weights& b) {
  return {ramp.whole + saturating_floor(interpolate(ramp.rest, b))};
}

/// Depth is linear across the screen, so it rises by the edge functions themselves. `levels` are
/// `z` times `scale`.
inline IntegerRamp depth_ramp(const SnappedTriangle& triangle, const Corners<F32>& z, float scale) {
  const auto levels = [&](int i) { return clamp(z[i] * scale, -0x1p29F, 0x1p29F); };
  const Ramp rises = ramp({levels(0), levels(1), levels(2)});
  const I64 signed_area = doubled_area(triangle);
  const F32 area =
      abs(to_float((signed_area >> 16).low) * 0x1p16F + to_float(signed_area.low & 0xffff));
  return integer_ramp({rises.base, rises.to_first / area, rises.to_third / area});
}

/// The floor of the plane through the snapped vertices. SILICON, within 1.
inline I32 interpolate_depth(const IntegerRamp& ramp, const Corners<F32>& edges, int most) {
  return clamp(ramp.whole + floor_to_int(interpolate(ramp.rest, {edges[0], edges[2]})), 0, most);
}

}  // namespace retrobump::geforce2::inline RETROBUMP_BACKEND
