// Which pixels a triangle covers, with the origin at the top or the bottom: sections 3 and 14.
// Tiles are always in the buffer's own rows, so it is the triangle that is turned over.
#pragma once

#include <cstdint>
#include <utility>

#include "hwmodels/voodoo/registers.hpp"
#include "hwmodels/voodoo/setup_stages.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {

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
