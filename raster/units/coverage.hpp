// From edges to spans. A chip reduces its coverage rule to three integer inequalities; a row of a
// triangle is then one span, which is found for a whole batch of triangles at once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "raster/graph.hpp"
#include "raster/workload.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// The pixels of the frame that a triangle may cover; right and bottom are outside.
struct Bounds {
  I32 left, top, right, bottom;
  Mask drawn;
  Mask skipped;  ///< Not drawn because the model does not cover it, as opposed to culled.
};

inline bool may_show(const Bounds& bounds, Size frame) {
  return any(bounds.drawn & (max(bounds.left, 0) < min(bounds.right, frame.width)) &
             (max(bounds.top, 0) < min(bounds.bottom, frame.height)));
}

/// Columns of a tile's row; `right` is outside.
struct Span {
  I32 left, right;
};

inline Span overlap_of(Span a, Span b) { return {max(a.left, b.left), min(a.right, b.right)}; }

/// Holds the pixels of a tile where at_origin + x step_x + y step_y >= 0. Steps are below 2^24.
class Edge {
 public:
  Edge() = default;
  Edge(I32 at_origin, I32 step_x, I32 step_y)
      : at_origin_(at_origin),
        step_x_(step_x),
        step_y_(step_y),
        columns_per_unit_(select(step_x == 0, 1024.0F, 1.0F / to_float(abs(step_x)))) {}

  [[nodiscard]] I32 at_row_start(I32 y) const { return at_origin_ + y * step_y_; }

  /// The row's pixels that the edge holds, given its value in column 0.
  [[nodiscard]] Span span_from(I32 value) const {
    // floor(value / |step_x|): the estimate is right or one too high, in any rounding mode.
    constexpr int kReach = kMaxTileSide + 2;
    const F32 estimate = (to_float(value) + 0.5F) * columns_per_unit_ + (kReach + 0.5F);
    const I32 guess = truncate(clamp(estimate, 0.0F, 2.0F * kReach)) - kReach;
    const I32 columns = select(guess * abs(step_x_) > value, guess - 1, guess);
    const Mask rises = step_x_ > 0;
    return {select(rises, -columns, 0), select(rises, kReach, columns + 1)};
  }

  [[nodiscard]] Span span_in_row(I32 y) const { return span_from(at_row_start(y)); }

 private:
  I32 at_origin_, step_x_, step_y_;
  F32 columns_per_unit_;
};

/// A triangle in one tile: rows `top` to `bottom` - 1, inside three edges.
template <class EdgeType = Edge>
struct Outline {
  /// The part of `limits` that is inside the edges in row y.
  [[nodiscard]] Span inside_edges(I32 y, Span limits) const {
    for (const EdgeType& edge : edges) limits = overlap_of(limits, edge.span_in_row(y));
    return limits;
  }

  [[nodiscard]] Span span_in_row(I32 y, Span limits) const {
    return inside_edges(y, {limits.left, select((top <= y) & (y < bottom), limits.right, 0)});
  }

  I32 top, bottom;
  std::array<EdgeType, 3> edges;
};

/// A SpanFinder for an Outline, which consists of I32s and F32s.
template <class EdgeType>
[[gnu::flatten]] int find_spans(const std::byte* coverage, int triangles, Rect area,
                                std::uint32_t* spans) {
  const auto& batch = *reinterpret_cast<const Outline<EdgeType>*>(coverage);
  int count = 0;
  const auto append = [&](const Outline<EdgeType>& outline, I32 lane, I32 y, Mask is_wanted) {
    const Span span = outline.inside_edges(y, {area.left, area.right});
    const Mask found = is_wanted & (span.left < span.right);
    store(spans + count,
          compress(lane | span.left << 8 | y << 16 | (span.right - span.left) << 24, found));
    count += std::popcount(bits_of(found));
  };
  const I32 top = clamp(batch.top, area.top, area.bottom);
  const I32 bottom = min(batch.bottom, area.bottom);
  const Mask has_rows = (lane_numbers() < triangles) & (top < bottom);
  const I32 rows = select(has_rows, bottom - top, 0);
  const int most_rows = -lowest_lane(-rows);

  // Lanes go across the triangles, each from its own top, or down the rows of each triangle in
  // turn, whichever takes fewer steps. Tall ones always go in turn, since they shade faster so.
  if (2 * most_rows < 3 * kLanes &&
      std::popcount(bits_of(has_rows)) * (4 * kLanes + most_rows) >= most_rows * kLanes * 2) {
    const Outline<EdgeType> outline = batch;
    for (int row = 0; row < most_rows; ++row)
      append(outline, lane_numbers(), top + row, row < rows);
    return count;
  }
  for (std::uint32_t lanes = bits_of(has_rows); lanes != 0; lanes &= lanes - 1) {
    const I32 lane = std::countr_zero(lanes);
    const Outline<EdgeType> outline = pick_all(batch, lane);
    for (int y = first_lane(pick(top, lane)), end = first_lane(pick(bottom, lane)); y < end;
         y += kLanes) {
      append(outline, lane, y + lane_numbers(), lane_numbers() < end - y);
    }
  }
  return count;
}

template <class EdgeType>
void cover(Graph& graph, PerTriangle<Outline<EdgeType>> outline) {
  graph.yield(outline, find_spans<EdgeType>);
}

/// A SpanFinder for the scanline walker, whose batches are single triangles. `CoveredColumns` is a
/// rule as its fact sheet states it: it takes a Shape and a row of the tile, and returns a mask.
template <auto CoveredColumns, class Shape>
int find_spans_literally(const std::byte* coverage, int /*triangles*/, Rect area,
                         std::uint32_t* spans) {
  int count = 0;
  for (int y = area.top; y < area.bottom; ++y) {
    const std::uint64_t covered = CoveredColumns(*reinterpret_cast<const Shape*>(coverage), y);
    for (int x = area.left; x < area.right && covered >> x != 0; ++x) {
      const int length = std::min(std::countr_one(covered >> x), area.right - x);
      if (length > 0) spans[count++] = x << 8 | y << 16 | length << 24;
      x += length;
    }
  }
  return count;
}

template <auto CoveredColumns, class Shape>
void cover_literally(Graph& graph, PerTriangle<Shape> shape) {
  graph.yield(shape, find_spans_literally<CoveredColumns, Shape>);
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
