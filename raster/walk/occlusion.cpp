#include "raster/walk/occlusion.hpp"

#include <algorithm>
#include <bit>

namespace retrobump {
namespace {

/// A contest costs about as much as shading each pixel once more with a single pass.
constexpr double kLayersWorthAContest = 2.5;
/// With fewer layers little is buried, and a small triangle's plane reaches too far across a tile.
constexpr Overdraw kWorthBurying{.layers = 1.5, .span_length = 12};

}  // namespace

void Occlusion::remove_hidden(std::span<Coverage> coverages,
                              std::span<const Program* const> nearness, bool would_fuse,
                              ProgramRunner& runner) {
  Overdraw overdraw = overdraw_of(coverages, kernels_);
  const auto has_range = [](const Program* program) { return program->nearness_range.has_value(); };
  if (overdraw.layers >= kWorthBurying.layers &&
      overdraw.span_length >= kWorthBurying.span_length &&
      std::ranges::all_of(nearness, has_range)) {
    buried_.remove(coverages, nearness, contested_pixels(coverages), runner);
    for (Coverage& coverage : coverages) coverage.mark(kernels_);
    if (!any_overlap(coverages)) return;
    overdraw = overdraw_of(coverages, kernels_);
  }
  if (!would_fuse && overdraw.layers < kLayersWorthAContest) return;

  constexpr std::uint32_t kFarthest = 0x80000000;
  kernels_.fill(nearest_.nearness.data(), std::size_t{kMaxTileSide} * kMaxTileSide, kFarthest);
  nearest_.contested = contested_pixels(coverages);
  for (std::uint32_t surface = 0; surface < coverages.size(); ++surface) {
    if (coverages[surface].batches.empty()) continue;
    select_contested_spans(coverages[surface]);
    runner.contest(*nearness[surface], scratch_, nearest_);
  }
  for (Coverage& coverage : coverages) trim(coverage);
}

// The order of a contest does not matter, so `scratch_` is never said to overlap.
void Occlusion::select_contested_spans(const Coverage& coverage) {
  const std::size_t triangles = coverage.batches.back().first_triangle + kernels_.lanes;
  scratch_.sources = coverage.sources;
  scratch_.triangles.assign(coverage.triangles.data(), coverage.triangles.data() + triangles);
  scratch_.batches.clear();
  grow_to(scratch_.spans, coverage.batches.back().end_span);
  std::uint32_t end = 0;
  for (const Coverage::Batch& batch : coverage.batches) {
    const std::uint32_t first = end;
    end +=
        kernels_.select_spans(coverage.spans_of(batch), nearest_.contested, &scratch_.spans[first]);
    if (end > first) scratch_.batches.push_back({batch.first_triangle, first, end});
  }
}

// Triangles that are left with no span leave their batch, and batches that then fit in one merge,
// since set-up costs as much for an empty lane as for a full one.
void Occlusion::trim(Coverage& coverage) {
  const int lanes = kernels_.lanes;
  scratch_.batches.clear();
  std::uint32_t end = 0;
  int lanes_taken = lanes;
  const auto fill_spare_lanes = [&] {
    if (lanes_taken == lanes) return;
    std::uint32_t* ids = &coverage.triangles[scratch_.batches.back().first_triangle];
    std::fill(ids + lanes_taken, ids + lanes, ids[lanes_taken - 1]);
  };
  for (const Coverage::Batch& batch : coverage.batches) {
    const std::span whole = coverage.spans_of(batch);
    grow_to(scratch_.spans, end + whole.size() * kMaxTileSide / 2 + 1);
    const std::uint32_t* triangles = &coverage.triangles[batch.first_triangle];
    const std::span seen(&scratch_.spans[end],
                         kernels_.trim(whole, triangles, nearest_, &scratch_.spans[end]));
    if (seen.empty()) continue;

    std::uint32_t in_use = 0;
    for (const std::uint32_t span : seen) in_use |= 1U << lane_of(span);
    if (lanes_taken + std::popcount(in_use) > lanes) {
      fill_spare_lanes();
      scratch_.batches.push_back(
          {static_cast<std::uint32_t>(scratch_.batches.size() * lanes), end});
      lanes_taken = 0;
    }
    Coverage::Batch& merged = scratch_.batches.back();
    std::array<std::uint32_t, kMaxLanes> new_lane{};
    for (; in_use != 0; in_use &= in_use - 1) {
      const int lane = std::countr_zero(in_use);
      new_lane[lane] = lanes_taken;
      coverage.triangles[merged.first_triangle + lanes_taken++] = triangles[lane];
    }
    for (std::uint32_t& span : seen) span += new_lane[lane_of(span)] - lane_of(span);
    merged.end_span = end += seen.size();
  }
  fill_spare_lanes();
  coverage.batches.assign(scratch_.batches.begin(), scratch_.batches.end());
  grow_to(coverage.spans, end);
  std::copy_n(scratch_.spans.data(), end, coverage.spans.data());
  coverage.mark(kernels_);
}

}  // namespace retrobump
