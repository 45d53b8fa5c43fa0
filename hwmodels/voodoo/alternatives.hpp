// Where other emulators differ from the fact sheet (sections 11 and 22): each alternative to a
// stage, and the choice that a Variant makes between the two.
#pragma once

#include <bit>
#include <cmath>

#include "hwmodels/voodoo/coverage.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"
#include "hwmodels/voodoo/texture_stages.hpp"
#include "raster/graph.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {

inline constexpr DitherMatrix kMameDither2x2({8, 10, 8, 10, 11, 9, 11, 9, 8, 10, 8, 10, 11, 9, 11,
                                              9});

/// As MAME and 86Box read it.
inline I32 replicated_destination(I32 stored, int bits, I32 undither) {
  return min(widen_to_byte(stored, bits) + (undither >> (bits - 4)), 255);
}

/// As 86Box does it.
inline I32 blend_by_division(I32 source, I32 source_factor, I32 destination,
                             I32 destination_factor) {
  return min(
      divide_by_255(source * source_factor) + divide_by_255(destination * destination_factor), 255);
}

/// 86Box's: it steps along each edge by a rounded slope, and trusts the order of the vertices and
/// the sign of the draw command.
struct WalkedEdge {
  [[nodiscard]] Span span_in_row(I32 row) const {
    const I32 y = first_y + row * step;
    const I32 column = ((x + (slope * (y - from_y) >> 4)) >> 16) - tile_x;
    const Mask applies = (y >= top) & (y < bottom);
    return {select(applies & (is_left != 0), column, 0),
            select(applies & (is_left == 0), column, kMaxTileSide)};
  }

  I32 x, from_y, slope, top, bottom, is_left, tile_x, first_y, step;
};

inline Outline<WalkedEdge> walked_outline(const SnappedTriangle& triangle, I32 command,
                                          const Pixel& tile, int step) {
  const auto edge = [&](int from, int to, Mask is_left) -> WalkedEdge {
    const I32 dx = (triangle.x[to].raw - triangle.x[from].raw) << 16;
    const I32 dy = triangle.y[to].raw - triangle.y[from].raw;
    const I32 slope = lane_by_lane([&](int lane) {
      return in_lane(dy, lane) == 0 ? 0 : std::int64_t{in_lane(dx, lane)} / in_lane(dy, lane);
    });
    return {(triangle.x[from].raw << 12) + 0x7000,
            triangle.y[from].raw,
            slope,
            triangle.y[from].raw,
            triangle.y[to].raw,
            select(is_left, I32(1), I32(0)),
            tile.x,
            (tile.y << 4) + 8,
            16 * step};
  };
  const I32 top = ((triangle.y[0].raw + 7) >> 4) - tile.y;
  const I32 bottom = ((triangle.y[2].raw + 7) >> 4) - tile.y;
  return {step > 0 ? top : 1 - bottom,
          step > 0 ? bottom : 1 - top,
          {edge(0, 2, command >= 0), edge(0, 1, command < 0), edge(1, 2, command < 0)}};
}

/// A walked edge can stray outside its vertices.
inline Bounds whole_rows(Bounds bounds) {
  bounds.left = 0;
  bounds.right = kMaxFrameSide;
  return bounds;
}

/// 86Box's: it counts from the first pixel centre at or after vertex A.
template <class Format>
IntegerPlane<Format> iterator_from_centre(IntegerPlane<Format> plane, bool corrects,
                                          const SnappedTriangle& vertices, const Pixel& tile) {
  const I32 ax = vertices.x[0].raw;
  const I32 ay = vertices.y[0].raw;
  if (corrects) {
    plane.start.raw =
        plane.start.raw + ((((8 - ax) & 15) * plane.dx.raw + ((8 - ay) & 15) * plane.dy.raw) >> 4);
  }
  return moved_by(plane, tile.x - ((ax + 7) >> 4), tile.y - ((ay + 7) >> 4));
}

/// 86Box's 1/W, with 16 fraction bits.
inline std::int64_t quotient_of(std::int64_t w, bool takes_negative) {
  return w > 0 || (w < 0 && takes_negative) ? (std::int64_t{1} << 48) / w : 0;
}

/// 86Box keeps 4 fraction bits in 32. Far beyond any texture only the sign and the low bits matter.
inline TexelCoordinate from_sixteenths(I32 s) {
  return {(clamp(s >> 20, -64, 63) << 20 | (s & 0xfffff)) << 4};
}

inline TexelCoordinate coordinate_by_division(TextureIterator s, TextureIterator w, bool rounds) {
  const I64 scaled = (s.raw + broadcast_wide(rounds ? 1 << 13 : 0)) >> 14;
  return from_sixteenths(lane_by_lane([&](int lane) {
    const auto product = static_cast<std::uint64_t>(in_lane(scaled, lane)) *
                         static_cast<std::uint64_t>(quotient_of(in_lane(w.raw, lane), !rounds));
    return (product + (rounds ? 1U << 29 : 0)) >> 30;
  }));
}

inline TexelCoordinate coarse_affine_coordinate(TextureIterator s) {
  return from_sixteenths((s.raw >> 28).low);
}

/// 86Box's, which is three levels low.
inline Log2 logarithm_by_division(TextureIterator w) {
  return {lane_by_lane([&](int lane) {
    const auto quotient = static_cast<std::uint64_t>(quotient_of(in_lane(w.raw, lane), false));
    if (quotient == 0) return INT32_MAX - 4863;
    const int zeros = std::countl_zero(quotient);
    return 256 * (44 - zeros) + (kReciprocalTable[2 * (quotient << zeros >> 55 & 255)][2] >> 14);
  })};
}

/// 86Box's, which is half the true value.
inline Log2 halved_lod_base(const IntegerPlane<TextureIterator>& s,
                            const IntegerPlane<TextureIterator>& t) {
  return {lane_by_lane([&](int lane) {
    const auto square = [&](TextureIterator gradient) {
      const auto shifted = static_cast<std::uint64_t>(in_lane(gradient.raw >> 14, lane));
      return shifted * shifted;
    };
    const std::uint64_t q = std::max(square(s.dx) + square(t.dx), square(s.dy) + square(t.dy));
    if (q == 0) return -(1 << 29);
    return static_cast<int>(256 * std::log2(static_cast<double>(q) * 0x1p-36)) >> 2;
  })};
}

/// As DOSBox-X and Bochs do it.
inline I32 bilinear_by_bytes(Taps taps, I32 fs, I32 ft) {
  return weigh_rows(shift_in_zeros(taps.weigh_columns(fs, 256), 8), ft, 256) >> 8;
}

/// As 86Box's recompiler adds the local alpha in TMU0.
inline I32 combine_without_carry(I32 other, I32 subtracted, I32 factor, I32 addend) {
  const I32 scaled = (other - subtracted) * (factor + 1) >> 8;
  return select(scaled < 0, 0, (scaled + addend) & 255);
}

/// 86Box's dither subtraction, for a channel that is stored in `bits` bits.
inline I32 centred_undither(I32 widened, int bits, I32 dither) {
  const I32 offset = bits == 5 ? 5 - ((dither + 1) >> 1) : 3 - ((dither + 3) >> 2);
  return select(widened == 0, 0, clamp_to_byte(widened + offset));
}

inline PerTriangle<Bounds> chosen_bounds(Graph& graph, const State& state,
                                         PerTriangle<Bounds> bounds) {
  if (state.variant.walks_edges) bounds = graph.run<whole_rows>(bounds);
  return state.fbz_mode.has_origin_at_bottom() ? graph.run<flipped_bounds>(bounds, state.y_origin)
                                               : bounds;
}

template <class Parameters>
void chosen_coverage(Graph& graph, const State& state, Parameters parameters) {
  if (!state.variant.walks_edges) return cover_triangle(graph, state, parameters.vertices());
  parameters.sort_corners();
  cover(graph, graph.run<walked_outline>(parameters.vertices(), parameters.command(),
                                         tile_before_flip(graph, state), y_step(state)));
}

template <class Format, class... Operands>
auto chosen_iterator(Graph& graph, const State& state, const Operands&... operands) {
  return state.variant.rounds_origin
             ? in_rows_of_tile<iterator_from_centre<Format>>(graph, state, operands...)
             : in_rows_of_tile<iterator_at_tile<Format>>(graph, state, operands...);
}

template <class... Operands>
PerTriangle<Log2> chosen_lod_base(Graph& graph, const Variant& variant,
                                  const Operands&... operands) {
  return variant.halves_lod_slope ? graph.run<halved_lod_base>(operands...)
                                  : graph.run<lod_base>(operands...);
}

inline PerFragment<TexelCoordinate> chosen_coordinate(Graph& graph, const Variant& variant,
                                                      bool has_perspective,
                                                      PerFragment<TextureIterator> s,
                                                      PerFragment<TextureIterator> w,
                                                      PerFragment<Reciprocal> inverse) {
  if (variant.divide == Variant::Divide::table) {
    return has_perspective ? graph.run<divided_coordinate>(s, inverse)
                           : graph.run<affine_coordinate>(s);
  }
  return has_perspective
             ? graph.run<coordinate_by_division>(s, w, variant.divide == Variant::Divide::rounded)
             : graph.run<coarse_affine_coordinate>(s);
}

inline PerFragment<Log2> chosen_logarithm(Graph& graph, const Variant& variant,
                                          PerFragment<TextureIterator> w,
                                          PerFragment<Reciprocal> inverse) {
  return variant.lowers_lod_logarithm ? graph.run<logarithm_by_division>(w)
                                      : inverse[&Reciprocal::g];
}

inline int chosen_fraction_mask(const State& state) {
  return state.chip == Chip::voodoo2 && !state.variant.has_coarse_weights ? 0xff : 0xf0;
}

inline Channels chosen_filter(Graph& graph, const Variant& variant, const Footprints& texture,
                              PerFragment<TexelAddress> address) {
  return variant.truncates_filter_rows ? sample<bilinear_by_bytes>(graph, texture, address)
                                       : sample<bilinear>(graph, texture, address);
}

template <class... Operands>
Number chosen_combine(Graph& graph, bool drops_carry, const Operands&... operands) {
  return drops_carry ? graph.run<combine_without_carry>(operands...)
                     : graph.run<combine>(operands...);
}

inline State chosen_fill(State state) {
  if (state.variant.fills_plainly) state.fbz_mode.word &= ~FbzMode::kDither;
  return state;
}

inline DitherMatrix chosen_dither(const State& state) {
  if (!state.fbz_mode.dithers_2x2()) return kDither4x4;
  return state.variant.has_mame_2x2 ? kMameDither2x2 : kDither2x2;
}

inline bool chosen_clamping(const State& state) {
  return state.variant.saturates_iterators || state.colour_path.clamps_iterators(state.chip);
}

inline Number chosen_destination(Graph& graph, const State& state, Number stored, int bits,
                                 Number dither) {
  using enum Variant::Undither;
  const auto style = state.fbz_mode.subtracts_dither() ? state.variant.undither : none;
  const Number undither = style == offset && state.fbz_mode.dithers()
                              ? graph.run<undither_of>(dither)
                              : graph.constant(0);
  const Number widened = state.variant.replicates_destination
                             ? graph.run<replicated_destination>(stored, bits, undither)
                             : graph.run<blend_destination>(stored, bits, undither);
  return style == centred ? graph.run<centred_undither>(widened, bits, dither) : widened;
}

template <class... Operands>
Number chosen_blend(Graph& graph, const Variant& variant, const Operands&... operands) {
  return variant.divides_blend_products ? graph.run<blend_by_division>(operands...)
                                        : graph.run<blend>(operands...);
}

}  // namespace retrobump::voodoo::inline RETROBUMP_BACKEND
