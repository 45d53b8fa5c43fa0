#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/aligned_vector.hpp"
#include "raster/walk/walker_kernels.hpp"

namespace retrobump {

/// The pixels that a list of triangles covers in one tile.
struct Coverage {
  struct Batch {
    std::uint32_t first_triangle;  ///< In `triangles`.
    std::uint32_t first_span, end_span;
    bool meets = false;  ///< It covers a pixel twice, or one that an earlier batch does.
  };

  [[nodiscard]] std::span<const std::uint32_t> spans_of(const Batch& batch) const {
    return {&spans[batch.first_span], batch.end_span - batch.first_span};
  }

  [[nodiscard]] std::span<const std::uint32_t> all_spans() const {
    return {spans.data(), batches.empty() ? 0 : batches.back().end_span};
  }

  void set_triangles(std::span<const std::uint32_t> ids, TriangleSources their_sources);
  /// Works out the masks, `overlaps` and each batch's `meets`.
  void mark(const WalkerKernels& kernels);
  /// Into the order of their triangles, as spans that meet each other must be drawn.
  void sort_spans(const Batch& batch);

  /// Triangle ids in drawing order. Spare lanes repeat the last, so ids never fall within a batch.
  AlignedVector<std::uint32_t> triangles;
  std::size_t triangle_count = 0;
  TriangleSources sources;

  std::vector<Batch> batches;  ///< Those with spans.
  AlignedVector<std::uint32_t> spans;
  TileMask mask{}, twice{};
  bool overlaps = false;  ///< Some pixel is covered twice.
};

/// The pixels that are covered twice, by one of them or by two.
TileMask contested_pixels(std::span<const Coverage> coverages);
bool any_overlap(std::span<const Coverage> coverages);

struct Overdraw {
  double layers;       ///< The fragments of a covered pixel, as a mean.
  double span_length;  ///< Likewise.
};
Overdraw overdraw_of(std::span<const Coverage> coverages, const WalkerKernels& kernels);

}  // namespace retrobump
