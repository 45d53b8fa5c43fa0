// Coverage and depth: sections 3 and 3.1. SILICON, except which triangles are skipped.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "hwmodels/pvr2/number_model.hpp"
#include "hwmodels/pvr2/registers.hpp"
#include "raster/frame.hpp"
#include "raster/units/coverage.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

struct Point {
  F32 x, y;
};

inline Truncated cross_of(Point a, Point b) {
  return difference(Truncated(a.x) * b.y, Truncated(b.x) * a.y);
}

/// e_k, the cross product of the two corners after k, and their sum.
struct Determinant {
  Corners<Truncated> e;
  Truncated value;
};

inline Determinant determinant(const Corners<F32>& x, const Corners<F32>& y) {
  const auto cross = [&](int j, int l) { return cross_of({x[j], y[j]}, {x[l], y[l]}); };
  const Corners<Truncated> e{cross(1, 2), cross(2, 0), cross(0, 1)};
  return {e, sum(e)};
}

/// Each corner's share of the plane of 1/w, which the ISP and the TSP both start from.
struct PlaneTerms {
  Corners<Truncated> a, b, c;
  Truncated inverse;  ///< Of the determinant.
  Truncated mean_z;   ///< Where a flattened triangle lies.
  Mask is_flattened;  ///< The determinant is within FPU_PERP_VAL of zero.
  Mask has_no_area;   ///< It is zero.
};

inline PlaneTerms plane_terms(const Corners<F32>& x, const Corners<F32>& y, const Corners<F32>& z,
                              const Determinant& det, float perpendicular = 0) {
  constexpr float kThird = 0xAAAAABp-25F;
  return {products(z, {difference(y[1], y[2]), difference(y[2], y[0]), difference(y[0], y[1])}),
          products(z, {difference(x[2], x[1]), difference(x[0], x[2]), difference(x[1], x[0])}),
          products(z, det.e),
          1.0F / det.value,
          sum(truncated(z)) * kThird,
          ~(abs(det.value) > perpendicular),
          det.value == 0.0F};
}

/// A plane before its division by the determinant.
struct PlaneSums {
  Truncated a, b, c;
  Truncated if_flattened;  ///< Its one value then.
};

inline PlaneSums inverse_w_sums(const PlaneTerms& terms) {
  return {sum(terms.a), sum(terms.b), sum({terms.c[0], terms.c[2], terms.c[1]}), terms.mean_z};
}

/// (X0, Y0): where the ISP samples a tile's first pixel. `offset` is 0.5, or 0 for its corner.
inline Point first_sample(const Pixel& tile, float offset = 0.5F) {
  return {to_float(tile.x) + offset, to_float(tile.y) + offset};
}

/// Depth across one tile, as whole multiples of 2^exponent.
struct DepthPlane {
  I32 start, step_x, step_y;
  I32 exponent;  ///< g
};

inline DepthPlane depth_plane_at(const PlaneTerms& terms, const PlaneSums& sums, Point origin) {
  const Truncated a = select(terms.is_flattened, 0.0F, sums.a * terms.inverse);
  const Truncated b = select(terms.is_flattened, 0.0F, sums.b * terms.inverse);
  const Truncated at_tile = sum({sums.a * origin.x, sums.b * origin.y, sums.c});
  const Truncated f = select(terms.is_flattened, sums.if_flattened, at_tile * terms.inverse);
  // The unit is never finer than 2^(p - 21), so the sheet's chops to that change nothing.
  const I32 g = max(top(f), max(top(a), top(b)) + 5) - 26;
  const auto units = [&](Truncated value) { return in_units(cut(value, 20), g).toward_zero; };
  return {units(f), units(a), units(b), g};
}

/// With 2^exponent worked out, which spares each fragment that.
struct DepthPlaneAndUnit {
  DepthPlane plane;
  Truncated unit;
};

inline DepthPlaneAndUnit depth_plane(const PlaneTerms& terms, const PlaneSums& sums,
                                     const Pixel& tile) {
  const DepthPlane plane = depth_plane_at(terms, sums, first_sample(tile));
  return {plane, power_of_two(plane.exponent)};
}

inline I32 depth_units(const DepthPlane& plane, const Pixel& pixel) {
  return plane.start + pixel.x * plane.step_x + pixel.y * plane.step_y;
}

inline Truncated depth_of(I32 units, Truncated unit) { return cut(Truncated(units), 19) * unit; }

inline Truncated depth_at(const DepthPlaneAndUnit& depths, const Pixel& pixel) {
  return depth_of(depth_units(depths.plane, pixel), depths.unit);
}

/// A depth as an integer that compares as the chip does. From 0 up it is the depth's bits. Below,
/// the exponent counts first, and the larger one is the nearer (section 3.2).
inline I32 depth_key(I32 units, I32 exponent) {
  return select(units < 0, ((exponent - 128) << 20) + (units >> 10),
                bits_of(depth_of(units, power_of_two(exponent))));
}

/// The depth_key() of ISP_BACKGND_D.
inline I32 background_key(Truncated depth) {
  const I32 exponent = max(top(depth), 6) - 26;
  return depth_key(in_units(cut(depth, 20), exponent).toward_zero, exponent);
}

/// The pixel that holds a coordinate; far vertices are first brought near the frame.
inline I32 pixel_at(Truncated coordinate) {
  return floor_to_int(clamp(F32(coordinate), -64.0F, 2.0F * kMaxFrameSide));
}

inline Span tiles_spanned(const Corners<F32>& coordinates) {
  return {pixel_at(min(coordinates)) & -kTileSide,
          (pixel_at(max(coordinates)) & -kTileSide) + kTileSide};
}

inline Span permitted_rows(F32 least_y, F32 most_y) {
  const I32 first = pixel_at(least_y);
  return {select((first & 31) == 31, first - 1, first), pixel_at(Truncated(most_y) + 0.5F) + 1};
}

/// The Tile Accelerator lists a triangle only in the tiles of its bounding box.
inline Span rows_in_listed_tiles(const Corners<F32>& y) {
  return overlap_of(permitted_rows(min(y), max(y)), tiles_spanned(y));
}

inline Mask survives_cull(I32 mode, Truncated det, float threshold) {
  const auto is = [&](CullMode which) { return mode == static_cast<int>(which); };
  const Mask faces_away =
      (is(CullMode::negative) & (det < 0.0F)) | (is(CullMode::positive) & (det > 0.0F));
  return is(CullMode::none) | ((abs(det) > threshold) & ~faces_away);
}

inline constexpr int kTopOfNan = 129;

inline I32 highest_top(const auto& corners) {
  return max(Corners<I32>{top(corners[0]), top(corners[1]), top(corners[2])});
}

/// Whether a value of the ISP's set-up, or a texture coordinate, has reached 2^126. Each of the
/// chip's units then overflows in its own way, and a dump's triangle is skipped. ASSUMED.
inline Mask overflows(const Determinant& det, const PlaneTerms& terms, const DepthPlane& plane,
                      I32 top_uv) {
  const I32 of_terms =
      max(Corners<I32>{highest_top(terms.a), highest_top(terms.b), highest_top(terms.c)});
  return max(max(of_terms, highest_top(det.e)), max(plane.exponent + 26, top_uv)) > 126;
}

struct CullState {
  CullMode mode;
  float threshold;
  int is_mipmapped;
};

/// The same for a draw's triangle, for any tile and for the TSP too. This is an upper bound from
/// the exponents alone, within a few powers of two. ASSUMED.
inline Mask may_overflow(I32 top_xy, I32 top_z, I32 top_uv, Truncated det, bool is_mipmapped) {
  const I32 top_inverse = select(det == 0.0F, 0, max(2 - top(det), 0));
  const I32 sums = top_xy + top_xy + max(top_z, 0) + top_uv + 3;
  const I32 rates = sums + top_xy + top_z + 3 + top_inverse + top_inverse;
  return max(sums + top_inverse, is_mipmapped ? rates : sums) > 126;
}

/// The chip has no limit on x within a tile, and slivers do draw outside their bounding box.
inline Bounds isp_bounds(const Corners<F32>& x, const Corners<F32>& y, const Corners<F32>& z,
                         const Corners<F32>& u, const Corners<F32>& v, CullState cull) {
  const I32 top_xy = max(max(highest_top(x), highest_top(y)), 1);
  const I32 top_uv = max(max(highest_top(u), highest_top(v)), 1);
  const Truncated det = determinant(x, y).value;

  const Mask drawn =
      (top_xy < kTopOfNan) & survives_cull(static_cast<int>(cull.mode), det, cull.threshold);
  const Mask is_outside_model = (min(z) < 0x1p-40F) | may_overflow(top_xy, highest_top(z), top_uv,
                                                                   det, cull.is_mipmapped != 0);
  const Span columns = tiles_spanned(x);
  const Span rows = rows_in_listed_tiles(y);
  return {columns.left,
          rows.left,
          columns.right,
          rows.right,
          drawn & ~is_outside_model,
          drawn & is_outside_model};
}

/// An edge's value in the tile's first pixel and its steps, each times s and cut to 20 bits.
struct EdgeTerms {
  Truncated g, column_step, row_step;
};

/// `cross` is the cross_of() the two ends.
inline EdgeTerms edge_terms(Point from, Point to, Truncated cross, Truncated det, Point origin) {
  const Truncated dx = difference(from.x, to.x);
  const Truncated dy = difference(from.y, to.y);
  const Truncated g = difference(difference(dx * origin.y, dy * origin.x), cross);
  const auto oriented = [&](Truncated value) { return cut(select(det < 0.0F, value, -value), 20); };
  return {oriented(g), oriented(-dy), oriented(dx)};
}

/// A triangle in one tile.
struct IspTriangle {
  Span rows;
  Corners<EdgeTerms> edges;
};

inline IspTriangle isp_triangle(const Corners<F32>& x, const Corners<F32>& y,
                                const Determinant& det, const Pixel& tile) {
  const auto edge = [&](int p, int n, int opposite) {
    return edge_terms({x[p], y[p]}, {x[n], y[n]}, det.e[opposite], det.value, first_sample(tile));
  };
  const Span rows = rows_in_listed_tiles(y);
  return {{rows.left - tile.y, rows.right - tile.y}, {edge(0, 1, 2), edge(1, 2, 0), edge(2, 0, 1)}};
}

/// The table of section 3, line by line. Doubles hold every value exactly.
inline bool is_inside(const EdgeTerms& edge, int i, int j) {
  if (all((edge.column_step == 0.0F) & (edge.row_step == 0.0F))) return true;
  const int p = first_lane(max(top(edge.column_step), top(edge.row_step)));
  const auto chop = [p](Truncated step) {
    return std::ldexp(std::trunc(std::ldexp(double{first_lane(step)}, 21 - p)), p - 21);
  };
  const double sx = chop(edge.column_step);
  const double sy = chop(edge.row_step);
  const double t = std::ldexp(1.0, std::max(p + 6, first_lane(top(edge.g)) + 1) - 21);
  const double r = first_lane(edge.g) + j * sy;
  const double v = r + i * sx;
  if (std::abs(r) <= t) return std::abs(sx) <= t ? sy > 0 : sx > 0;
  if (std::abs(v) > t) return v > 0;
  return i == kTileSide - 1 ? sx > 0 : v + sx >= -t;
}

inline std::uint32_t columns_inside_edges(const auto& edges, int j) {
  std::uint32_t columns = 0;
  for (int i = 0; i < kTileSide; ++i) {
    if (std::ranges::all_of(edges, [&](const EdgeTerms& edge) { return is_inside(edge, i, j); }))
      columns |= 1U << i;
  }
  return columns;
}

inline std::uint64_t columns_inside(const IspTriangle& triangle, int j) {
  if (j < first_lane(triangle.rows.left) || j >= first_lane(triangle.rows.right)) return 0;
  return columns_inside_edges(triangle.edges, j);
}

/// The same table as one integer inequality, in units of 2^(p - 21). Which inequality depends on
/// the column step: v >= -t if it rises, v + sx >= -t if it falls by at most 2t, and else v > t.
class IspEdge {
 public:
  IspEdge() = default;
  explicit IspEdge(const EdgeTerms& terms) {
    const I32 p = max(top(terms.column_step), top(terms.row_step));
    const Units g = in_units(terms.g, p - 21);
    const I32 floor_g = select(g.is_inexact & (terms.g < 0.0F), g.toward_zero - 1, g.toward_zero);
    const I32 ceiling_g = select(g.is_inexact, floor_g + 1, floor_g);
    const I32 sx = in_units(terms.column_step, p - 21).toward_zero;
    const I32 sy = in_units(terms.row_step, p - 21).toward_zero;
    const I32 t = I32(1) << clamp(top(terms.g) - p + 1, 6, 9);

    const Mask rises = (sx > 0) | ((sx == 0) & (sy > 0));
    const Mask is_almost_level = (sx != 0) & (abs(sx) <= t + t);
    const I32 start = select(rises | is_almost_level, floor_g + min(sx, 0) + t, ceiling_g - t - 1);
    edge_ = Edge(select((sx | sy) == 0, 0, start), sx, sy);

    // Only such edges need the table's first and third lines.
    const I32 highest_tie = start - ceiling_g + t;
    lowest_tie_ = select(is_almost_level, start - floor_g - t, kNever);
    highest_tie_ = highest_tie;
    tie_width_ = select(select(abs(sx) <= t, sy, sx) > 0, I32(kTileSide), I32(0));
    last_column_needs_ =
        select(is_almost_level & (sx < 0), highest_tie - (kTileSide - 1) * sx, -kNever);
  }

  [[nodiscard]] Span span_in_row(I32 y) const {
    const I32 value = edge_.at_row_start(y);
    const Span span = edge_.span_from(value);
    if (all(lowest_tie_ == kNever)) return span;
    const Mask ties = (value >= lowest_tie_) & (value <= highest_tie_);
    const I32 right =
        select(value <= last_column_needs_, min(span.right, kTileSide - 1), span.right);
    return {select(ties, 0, span.left), select(ties, tie_width_, right)};
  }

 private:
  static constexpr int kNever = 1 << 30;

  Edge edge_;
  I32 lowest_tie_, highest_tie_, last_column_needs_;  ///< Of the edge's value in column 0.
  I32 tie_width_;                                     ///< How much of a tied row is inside.
};

inline Outline<IspEdge> isp_outline(const IspTriangle& triangle) {
  return {triangle.rows.left,
          triangle.rows.right,
          {IspEdge(triangle.edges[0]), IspEdge(triangle.edges[1]), IspEdge(triangle.edges[2])}};
}

/// The inside flags once a volume is closed, with a bit for each pixel (section 13). For an
/// exclusion, that untouched pixels keep their flag is a GUESS.
inline I32 close_volume(VolumeEnd end, I32 inside, I32 odd, I32 touched) {
  return end == VolumeEnd::include ? inside | odd : inside & (odd | ~touched);
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
