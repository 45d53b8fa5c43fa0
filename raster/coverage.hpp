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
  /// The part of `limits` that is covered in row y.
  [[nodiscard]] Span span_in_row(I32 y, Span limits) const {
    for (const EdgeType& edge : edges) limits = overlap_of(limits, edge.span_in_row(y));
    return {limits.left, select((top <= y) & (y < bottom), limits.right, 0)};
  }

  I32 top, bottom;
  std::array<EdgeType, 3> edges;
};

/// A SpanFinder for an Outline. All lanes step down the same rows, so that two triangles which
/// cover one pixel keep their order.
template <class EdgeType>
[[gnu::flatten]] int find_spans(const std::byte* coverage, int triangles, Rect area,
                                std::uint32_t* spans) {
  auto outline = *reinterpret_cast<const Outline<EdgeType>*>(coverage);
  const I32 lane = lane_numbers();
  outline.top = clamp(outline.top, area.top, area.bottom);
  outline.bottom = select(lane < triangles, min(outline.bottom, area.bottom), 0);
  if (!any(outline.top < outline.bottom)) return 0;

  int count = 0;
  int y = area.top;
  while (!any((outline.top <= y) & (y < outline.bottom))) ++y;
  for (; any(y < outline.bottom); ++y) {
    const Span span = outline.span_in_row(y, {area.left, area.right});
    const Mask found = span.left < span.right;
    const I32 word = lane | span.left << 8 | y << 16 | (span.right - span.left) << 24;
    store(spans + count, compress(word, found));
    count += std::popcount(bits_of(found));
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
