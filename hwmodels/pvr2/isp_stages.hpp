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

/// e_k, the cross product of the two corners after k, and their sum.
struct Determinant {
  Corners<Truncated> e;
  Truncated value;
};

inline Determinant determinant(const Corners<F32>& x, const Corners<F32>& y) {
  const auto cross = [&](int j, int l) {
    return difference(Truncated(x[j]) * y[l], Truncated(x[l]) * y[j]);
  };
  const Corners<Truncated> e{cross(1, 2), cross(2, 0), cross(0, 1)};
  return {e, sum(e)};
}

/// Each corner's share of the plane of 1/w, which the ISP and the TSP both start from.
struct PlaneTerms {
  Corners<Truncated> a, b, c;
  Truncated inverse;   ///< Of the determinant.
  Truncated mean_z;    ///< Where a triangle with no area lies.
  Mask is_degenerate;  ///< The determinant is zero.
};

inline PlaneTerms plane_terms(const Corners<F32>& x, const Corners<F32>& y, const Corners<F32>& z,
                              const Determinant& det) {
  constexpr float kThird = 0xAAAAABp-25F;
  return {products(z, {difference(y[1], y[2]), difference(y[2], y[0]), difference(y[0], y[1])}),
          products(z, {difference(x[2], x[1]), difference(x[0], x[2]), difference(x[1], x[0])}),
          products(z, det.e),
          1.0F / det.value,
          sum(truncated(z)) * kThird,
          det.value == 0.0F};
}

/// A plane before its division by the determinant.
struct PlaneSums {
  Truncated a, b, c;
  Truncated if_degenerate;  ///< Its one value if the triangle has no area.
};

inline PlaneSums inverse_w_sums(const PlaneTerms& terms) {
  return {sum(terms.a), sum(terms.b), sum({terms.c[0], terms.c[2], terms.c[1]}), terms.mean_z};
}

inline Truncated centre_of(I32 pixel) { return to_float(pixel) + 0.5F; }

/// Depth across one tile, as whole multiples of `unit`.
struct DepthPlane {
  I32 start, step_x, step_y;
  Truncated unit;
};

inline DepthPlane depth_plane(const PlaneTerms& terms, const PlaneSums& sums, const Pixel& tile) {
  const Truncated a = select(terms.is_degenerate, 0.0F, sums.a * terms.inverse);
  const Truncated b = select(terms.is_degenerate, 0.0F, sums.b * terms.inverse);
  const Truncated at_tile = sum({sums.a * centre_of(tile.x), sums.b * centre_of(tile.y), sums.c});
  const Truncated f = select(terms.is_degenerate, sums.if_degenerate, at_tile * terms.inverse);
  // The unit is never finer than 2^(p - 21), so the sheet's chops to that change nothing.
  const I32 g = max(top(f), max(top(a), top(b)) + 5) - 26;
  const auto units = [&](Truncated value) { return in_units(cut(value, 20), g).toward_zero; };
  return {units(f), units(a), units(b), power_of_two(g)};
}

inline Truncated depth_at(const DepthPlane& plane, const Pixel& pixel) {
  return cut(Truncated(plane.start + pixel.x * plane.step_x + pixel.y * plane.step_y), 19) *
         plane.unit;
}

inline Truncated background_depth(Truncated depth) {
  return floor(cut(depth, 19) * 0x1p20F) * 0x1p-20F;
}

/// The pixel that holds a coordinate; far vertices are first brought near the frame.
inline I32 pixel_at(Truncated coordinate) {
  return floor_to_int(clamp(F32(coordinate), -64.0F, 2.0F * kMaxFrameSide));
}

inline Span tiles_spanned(const Corners<F32>& coordinates) {
  return {pixel_at(min(coordinates)) & -kTileSide,
          (pixel_at(max(coordinates)) & -kTileSide) + kTileSide};
}

inline Span permitted_rows(const Corners<F32>& y) {
  const I32 first = pixel_at(min(y));
  return overlap_of(
      {select((first & 31) == 31, first - 1, first), pixel_at(Truncated(max(y)) + 0.5F) + 1},
      tiles_spanned(y));
}

struct CullState {
  CullMode mode;
  float threshold;
  int is_mipmapped;
};

/// Whether some set-up value may reach 2^126, where each of the chip's units overflows in its own
/// way. This is an upper bound from the exponents alone, within a few powers of two. ASSUMED.
inline Mask may_overflow(I32 top_xy, I32 top_z, I32 top_uv, Truncated det, bool is_mipmapped) {
  const I32 top_inverse = select(det == 0.0F, 0, max(2 - top(det), 0));
  const I32 sums = top_xy + top_xy + max(top_z, 0) + top_uv + 3;
  const I32 rates = sums + top_xy + top_z + 3 + top_inverse + top_inverse;
  return max(sums + top_inverse, is_mipmapped ? rates : sums) > 126;
}

/// The chip has no limit on x within a tile, and slivers do draw outside their bounding box.
inline Bounds isp_bounds(const Corners<F32>& x, const Corners<F32>& y, const Corners<F32>& z,
                         const Corners<F32>& u, const Corners<F32>& v, CullState cull) {
  const auto highest_top = [](const Corners<F32>& values) {
    return max(Corners<I32>{top(values[0]), top(values[1]), top(values[2])});
  };
  constexpr int kTopOfNan = 129;
  const I32 top_xy = max(max(highest_top(x), highest_top(y)), 1);
  const I32 top_uv = max(max(highest_top(u), highest_top(v)), 1);
  const Truncated det = determinant(x, y).value;

  Mask drawn = top_xy < kTopOfNan;
  if (cull.mode != CullMode::none) drawn = drawn & (abs(det) > cull.threshold);
  if (cull.mode == CullMode::negative) drawn = drawn & (det > 0.0F);
  if (cull.mode == CullMode::positive) drawn = drawn & (det < 0.0F);
  const Mask is_outside_model = (min(z) < 0x1p-40F) | may_overflow(top_xy, highest_top(z), top_uv,
                                                                   det, cull.is_mipmapped != 0);
  const Span columns = tiles_spanned(x);
  const Span rows = permitted_rows(y);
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

/// A triangle in one tile.
struct IspTriangle {
  Span rows;
  Corners<EdgeTerms> edges;
};

inline IspTriangle isp_triangle(const Corners<F32>& x, const Corners<F32>& y,
                                const Determinant& det, const Pixel& tile) {
  const auto edge = [&](int p, int n, int opposite) -> EdgeTerms {
    const Truncated dx = difference(x[p], x[n]);
    const Truncated dy = difference(y[p], y[n]);
    const Truncated g =
        difference(difference(dx * centre_of(tile.y), dy * centre_of(tile.x)), det.e[opposite]);
    const auto oriented = [&](Truncated value) {
      return cut(select(det.value < 0.0F, value, -value), 20);
    };
    return {oriented(g), oriented(-dy), oriented(dx)};
  };
  const Span rows = permitted_rows(y);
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

inline std::uint64_t columns_inside(const IspTriangle& triangle, int j) {
  if (j < first_lane(triangle.rows.left) || j >= first_lane(triangle.rows.right)) return 0;
  std::uint64_t columns = 0;
  for (int i = 0; i < kTileSide; ++i) {
    const auto& [first, second, third] = triangle.edges;
    if (is_inside(first, i, j) && is_inside(second, i, j) && is_inside(third, i, j)) {
      columns |= 1ULL << i;
    }
  }
  return columns;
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

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
