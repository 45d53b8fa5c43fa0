// Coverage for vertices on a grid of 1/16 pixel: a pixel is drawn if its centre is inside, or on a
// top or left edge. Triangles that share an edge then leave no gap and draw no pixel twice.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "raster/frame.hpp"
#include "raster/simd/fixed.hpp"
#include "raster/simd/wide.hpp"
#include "raster/units/coverage.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

using Subpixel = Fixed<28, 4>;

/// Vertices must lie in this range of pixels, where an edge's value fits 32 bits.
inline constexpr int kLowestVertex = -2048;
inline constexpr int kHighestVertex = kMaxFrameSide + 1024;

struct SnappedTriangle {
  Corners<Subpixel> x, y;
};

/// Twice the area in 1/256 pixel; positive if the corners run clockwise on the screen.
inline I64 doubled_area(const SnappedTriangle& t) {
  return (t.x[1].raw - t.x[0].raw) * widen(t.y[2].raw - t.y[0].raw) -
         (t.x[2].raw - t.x[0].raw) * widen(t.y[1].raw - t.y[0].raw);
}

/// The pixels whose centres lie from the lowest coordinate up to, but not at, the highest.
inline Span centres_between(const Corners<Subpixel>& corners) {
  const Corners<I32> raw{corners[0].raw, corners[1].raw, corners[2].raw};
  return {(min(raw) + 7) >> 4, (max(raw) + 7) >> 4};
}

inline Bounds snapped_bounds(const SnappedTriangle& triangle, Cull cull) {
  Mask in_range = everywhere(true);
  for (int corner = 0; corner < 3; ++corner) {
    const I32 x = triangle.x[corner].whole();
    const I32 y = triangle.y[corner].whole();
    in_range = in_range & (min(x, y) >= kLowestVertex) & (max(x, y) < kHighestVertex);
  }
  const I64 area = doubled_area(triangle);
  Mask drawn = in_range & ~is_zero(area);
  if (cull != Cull::none)
    drawn = drawn & (is_negative(area) ^ everywhere(cull == Cull::counterclockwise));
  const Span columns = centres_between(triangle.x);
  const Span rows = centres_between(triangle.y);
  return {columns.left, rows.left, columns.right, rows.right, drawn, ~in_range};
}

/// An edge function across one tile, positive inside the triangle. It has up to 36 bits: at the
/// tile's first pixel it is 16 `coarse` + `fine`, and a step is what `coarse` gains in one pixel.
struct EdgeFunction {
  I32 coarse, fine, step_x, step_y;
};

/// For each vertex, the function of the edge that lies opposite.
inline Corners<EdgeFunction> edge_functions(const SnappedTriangle& triangle, const Pixel& tile) {
  const Mask counterclockwise = is_negative(doubled_area(triangle));
  const auto edge = [&](int from, int to) -> EdgeFunction {
    const Subpixel x = triangle.x[from];
    const Subpixel y = triangle.y[from];
    const I32 dx = triangle.x[to].raw - x.raw;
    const I32 dy = triangle.y[to].raw - y.raw;
    const I32 step_x = select(counterclockwise, dy, -dy);
    const I32 step_y = select(counterclockwise, -dx, dx);
    const I32 to_centre = step_x * (8 - x.fraction()) + step_y * (8 - y.fraction());
    return {(to_centre >> 4) + step_x * (tile.x - x.whole()) + step_y * (tile.y - y.whole()),
            to_centre & 15, step_x, step_y};
  };
  return {edge(1, 2), edge(2, 0), edge(0, 1)};
}

inline Outline<> snapped_outline(const SnappedTriangle& triangle, const Pixel& tile) {
  const Corners<EdgeFunction> functions = edge_functions(triangle, tile);
  const auto edge = [&](int opposite) {
    const auto& [coarse, fine, step_x, step_y] = functions[opposite];
    // A right edge excludes centres that lie on it; the range of rows does so for a bottom edge.
    const I32 exclusion = select(step_x < 0, I32(1), I32(0));
    // Flooring the sub-pixel part keeps the sign and lets the rest count in whole pixels.
    return Edge(coarse + ((fine - exclusion) >> 4), step_x, step_y);
  };
  const Span rows = centres_between(triangle.y);
  return {rows.left - tile.y, rows.right - tile.y, {edge(2), edge(0), edge(1)}};
}

struct PlacedTriangle {
  SnappedTriangle triangle;
  Pixel tile;
};

inline PlacedTriangle place(const SnappedTriangle& triangle, const Pixel& tile) {
  return {triangle, tile};
}

/// The rule as a scanline chip applies it to one lane's triangle: walk the long edge and the two
/// short ones, and draw from the first centre at or after one crossing up to the first at or after
/// the other.
class RowSpans {
 public:
  RowSpans(const SnappedTriangle& triangle, int lane) {
    for (int i = 0; i < 3; ++i)
      corners_[i] = {in_lane(triangle.x[i].raw, lane), in_lane(triangle.y[i].raw, lane)};
    for (const int i : {0, 1, 0}) {
      if (corners_[i + 1].y < corners_[i].y) std::swap(corners_[i], corners_[i + 1]);
    }
  }

  /// The first column, and the one after the last.
  [[nodiscard]] std::pair<int, int> columns(int row) const {
    const auto& [a, b, c] = corners_;
    const std::int64_t y = 16 * std::int64_t{row} + 8;
    if (y < a.y || y >= c.y) return {0, 0};
    const int one = column_at(a, c, y);
    const int other = y < b.y ? column_at(a, b, y) : column_at(b, c, y);
    return {std::min(one, other), std::max(one, other)};
  }

 private:
  struct Point {
    std::int64_t x, y;
  };

  static int column_at(Point from, Point to, std::int64_t y) {
    const std::int64_t unit = 16 * (to.y - from.y);
    const std::int64_t scaled = (from.x - 8) * (to.y - from.y) + (to.x - from.x) * (y - from.y);
    return static_cast<int>(scaled / unit + (scaled % unit > 0 ? 1 : 0));
  }

  std::array<Point, 3> corners_{};
};

inline std::uint64_t columns_between_crossings(const PlacedTriangle& placed, int row) {
  const auto columns_before = [&](int x) {
    const int column = x - first_lane(placed.tile.x);
    return column >= 64 ? ~0ULL : column <= 0 ? 0ULL : (1ULL << column) - 1;
  };
  const auto [left, right] = RowSpans(placed.triangle, 0).columns(first_lane(placed.tile.y) + row);
  return columns_before(left) ^ columns_before(right);
}

inline void cover_by_top_left_rule(Graph& graph, PerTriangle<SnappedTriangle> triangle) {
  const auto tile = graph.tile_origin();
  graph.either(
      [&] { cover_literally<columns_between_crossings>(graph, graph.run<place>(triangle, tile)); },
      [&] { cover(graph, graph.run<snapped_outline>(triangle, tile)); });
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
