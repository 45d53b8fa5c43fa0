#include "raster/walk/tile_coverage.hpp"

#include <algorithm>
#include <numeric>

namespace retrobump {

void Coverage::set_triangles(std::span<const std::uint32_t> ids, TriangleSources their_sources) {
  grow_to(triangles, ids.size() + kMaxLanes);
  std::ranges::copy(ids, triangles.begin());
  std::fill_n(&triangles[ids.size()], kMaxLanes, ids.back());  // spare lanes load a real triangle
  triangle_count = ids.size();
  sources = their_sources;
}

void Coverage::mark(const WalkerKernels& kernels) {
  constexpr std::size_t kManySpans = 64;
  twice = {};
  overlaps = false;
  const std::span all = all_spans();
  if (all.size() >= kManySpans && kernels.mark_if_apart(all, mask)) return;
  mask = {};
  for (Batch& batch : batches) {
    batch.meets = kernels.mark(spans_of(batch), mask, twice);
    overlaps |= batch.meets;
  }
}

// A counting sort, by way of the room after the last span.
void Coverage::sort_spans(const Batch& batch) {
  const std::size_t end = batches.back().end_span;
  grow_to(spans, end + spans_of(batch).size());
  const std::span copy(&spans[end], spans_of(batch).size());
  std::ranges::copy(spans_of(batch), copy.begin());
  std::array<std::uint32_t, kMaxLanes> next{};
  for (const std::uint32_t span : copy) ++next[lane_of(span)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), batch.first_span);
  for (const std::uint32_t span : copy) spans[next[lane_of(span)]++] = span;
}

TileMask contested_pixels(std::span<const Coverage> coverages) {
  TileMask once{};
  TileMask twice{};
  for (const Coverage& coverage : coverages) {
    for (std::size_t row = 0; row < once.size(); ++row) {
      twice[row] |= coverage.twice[row] | (once[row] & coverage.mask[row]);
      once[row] |= coverage.mask[row];
    }
  }
  return twice;
}

Overdraw overdraw_of(std::span<const Coverage> coverages, const WalkerKernels& kernels) {
  TileMask covered{};
  std::uint64_t fragments = 0;
  std::size_t spans = 0;
  for (const Coverage& coverage : coverages) {
    kernels.unite(coverage.mask, covered);
    for (const std::uint32_t span : coverage.all_spans()) fragments += length_of(span);
    spans += coverage.all_spans().size();
  }
  const auto total = static_cast<double>(fragments);
  return {total / static_cast<double>(kernels.count_pixels(covered)),
          total / static_cast<double>(spans)};
}

bool any_overlap(std::span<const Coverage> coverages) {
  if (coverages.size() == 1) return coverages[0].overlaps;
  TileMask once{};
  return std::ranges::any_of(coverages, [&](const Coverage& coverage) {
    std::uint64_t met = 0;
    for (std::size_t row = 0; row < once.size(); ++row) {
      met |= once[row] & coverage.mask[row];
      once[row] |= coverage.mask[row];
    }
    return coverage.overlaps || met != 0;
  });
}

}  // namespace retrobump
