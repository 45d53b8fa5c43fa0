// Which pixels a triangle covers, with the origin at the top or the bottom: sections 3 and 14.
// Tiles are always in the buffer's own rows, so it is the triangle that is turned over.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "hwmodels/voodoo/registers.hpp"
#include "hwmodels/voodoo/setup_stages.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {

inline std::int32_t in_lane(I32 value, int lane) { return first_lane(pick(value, lane)); }
inline std::int64_t in_lane(I64 value, int lane) { return first_lane(pick_all(value, lane)); }

/// For rare work that needs a 64-bit division, which no back end has.
template <class Function>
I32 lane_by_lane(const Function& result_for) {
  std::array<std::uint32_t, kLanes> words{};
  for (int lane = 0; lane < kLanes; ++lane)
    words[lane] = static_cast<std::uint32_t>(result_for(lane));
  return load(words.data());
}

/// One triangle's spans, one row at a time and with no clipping.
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

inline Pixel before_flip(const Pixel& pixel, int y_origin) { return {pixel.x, y_origin - pixel.y}; }

/// Only the low two bits of its y mean anything.
inline PerFragment<Pixel> pixel_before_flip(Graph& graph, const State& state) {
  if (!state.fbz_mode.has_origin_at_bottom()) return graph.pixel();
  return graph.run<before_flip>(graph.pixel(), state.y_origin & 3);
}

/// The x and y that are drawn to the tile's first pixel.
inline PerTriangle<Pixel> tile_before_flip(Graph& graph, const State& state) {
  if (!state.fbz_mode.has_origin_at_bottom()) return graph.tile_origin();
  return graph.run<before_flip>(graph.tile_origin(), state.y_origin);
}

/// How y changes from one of a tile's rows to the next.
inline int y_step(const State& state) { return state.fbz_mode.has_origin_at_bottom() ? -1 : 1; }

template <auto AtTile, class Plane>
Plane upside_down(const Plane& plane, bool corrects, const SnappedTriangle& vertices,
                  const Pixel& tile) {
  const Plane moved = AtTile(plane, corrects, vertices, tile);
  return {moved.start, moved.dx, {-moved.dy.raw}};
}

/// Moves an iterator to a tile with `AtTile`, and has it step as the tile's rows do.
template <auto AtTile, class Plane, class... Operands>
PerTriangle<Plane> in_rows_of_tile(Graph& graph, const State& state, PerTriangle<Plane> plane,
                                   const Operands&... operands) {
  return state.fbz_mode.has_origin_at_bottom()
             ? graph.run<upside_down<AtTile, Plane>>(plane, operands...)
             : graph.run<AtTile>(plane, operands...);
}

inline Bounds flipped_bounds(Bounds bounds, int y_origin) {
  bounds.top = y_origin + 1 - std::exchange(bounds.bottom, y_origin + 1 - bounds.top);
  return bounds;
}

/// The mirror image has the same edges, but includes the other end of its range of rows.
inline Outline<> flipped_outline(const SnappedTriangle& triangle, const Pixel& tile) {
  SnappedTriangle mirrored = triangle;
  for (Subpixel& y : mirrored.y) y.raw = ((tile.y + 1) << 4) - y.raw;
  Outline<> outline = snapped_outline(mirrored, {tile.x, 0});
  const Span rows = centres_between(triangle.y);
  outline.top = tile.y + 1 - rows.right;
  outline.bottom = tile.y + 1 - rows.left;
  return outline;
}

inline std::uint64_t flipped_columns(const PlacedTriangle& placed, int row) {
  return columns_between_crossings(placed, -row);
}

inline void cover_triangle(Graph& graph, const State& state,
                           PerTriangle<SnappedTriangle> triangle) {
  if (!state.fbz_mode.has_origin_at_bottom()) return cover_by_top_left_rule(graph, triangle);
  const auto tile = tile_before_flip(graph, state);
  graph.either([&] { cover_literally<flipped_columns>(graph, graph.run<place>(triangle, tile)); },
               [&] { cover(graph, graph.run<flipped_outline>(triangle, tile)); });
}

/// `left` is the first column that is not clipped.
inline I32 index_in_span(const PlacedTriangle& placed, const Pixel& pixel, int step, I32 left) {
  const I32 y = placed.tile.y + pixel.y * step;
  return placed.tile.x + pixel.x -
         max(lane_by_lane([&](int lane) {
               return RowSpans(placed.triangle, lane).columns(in_lane(y, lane)).first;
             }),
             left);
}

/// How many of its triangle's pixels come before a fragment in its row.
inline Number place_in_span(Graph& graph, const State& state,
                            PerTriangle<SnappedTriangle> triangle) {
  return graph.run<index_in_span>(
      graph.run<place>(triangle, tile_before_flip(graph, state)), graph.pixel(), y_step(state),
      state.fbz_mode.clips() ? graph.per_draw(state.clip.left)
                             : graph.uniform<Rate::triangle>(I32(kLowestVertex)));
}

}  // namespace retrobump::voodoo::inline RETROBUMP_BACKEND
