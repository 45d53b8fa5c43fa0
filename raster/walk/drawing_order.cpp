#include "raster/walk/drawing_order.hpp"

#include <algorithm>

namespace retrobump {

void DrawingOrder::share_out(const Plan& plan, Coverage& coverage, std::uint32_t index) {
  const auto add = [&](const TriangleSource& source, Coverage::Batch batch) {
    const Geometry* geometry = &plan.geometry(source.geometry);
    const auto count = static_cast<std::uint32_t>(batches_.size());
    if (shares_.empty() || shares_.back().geometry != geometry)
      shares_.push_back({geometry, index, count, count});
    batches_.push_back(batch);
    ++shares_.back().end_batch;
  };
  for (const Coverage::Batch& batch : coverage.batches) {
    const auto source_at = [&](std::uint32_t span) {
      return &coverage.sources.of(
          coverage.triangles[batch.first_triangle + lane_of(coverage.spans[span])]);
    };
    if (batch.meets || !coverage.sources.is_single()) coverage.sort_spans(batch);
    for (std::uint32_t first = batch.first_span; first < batch.end_span;) {
      const TriangleSource* source = source_at(first);
      std::uint32_t end = source_at(batch.end_span - 1) == source ? batch.end_span : first + 1;
      while (end < batch.end_span && source_at(end) == source) ++end;
      add(*source, {batch.first_triangle, first, end});
      first = end;
    }
  }
}

std::span<const Coverage::Batch> DrawingOrder::batches_of(const Share& share) const {
  return {&batches_[share.first_batch], share.end_batch - share.first_batch};
}

// A geometry's passes still fuse if it does not overlap itself and no other pass comes between.
bool DrawingOrder::can_fuse(std::span<const Visit> visits, const Coverage& coverage) const {
  const Share& share = shares_[visits[0].share];
  const std::size_t count = share.geometry->pass_count;
  if (count == 1 || visits.size() < count ||
      !std::ranges::all_of(visits.first(count),
                           [&](const Visit& visit) { return visit.share == visits[0].share; })) {
    return false;
  }
  if (!coverage.overlaps || coverage.sources.is_single()) return !coverage.overlaps;
  TileMask once{};
  TileMask twice{};
  return std::ranges::none_of(batches_of(share), [&](const Coverage::Batch& batch) {
    return kernels_.mark(coverage.spans_of(batch), once, twice);
  });
}

void DrawingOrder::shade(const Plan& plan, std::span<const Group* const> groups,
                         std::span<Coverage> coverages, bool keeps_colour_only,
                         ProgramRunner& runner, Tile& tile) {
  if (groups.size() == 1 && groups[0]->programs->pass_count() == 1) {  // its ids are in order
    Coverage& coverage = coverages[0];
    for (const Coverage::Batch& batch : coverage.batches) {
      if (batch.meets) coverage.sort_spans(batch);
    }
    return runner.shade(groups[0]->programs->whole(), coverage, coverage.batches, tile);
  }
  batches_.clear();
  shares_.clear();
  visits_.clear();
  for (std::uint32_t i = 0; i < coverages.size(); ++i) share_out(plan, coverages[i], i);
  for (std::uint32_t share = 0; share < shares_.size(); ++share) {
    const Geometry& geometry = *shares_[share].geometry;
    for (std::uint32_t step = 0; step < geometry.pass_count; ++step)
      visits_.push_back({geometry.passes[step], share, step});
  }
  if (!std::ranges::is_sorted(visits_, {}, &Visit::pass))
    std::ranges::sort(visits_, {}, &Visit::pass);

  // Visits that follow each other with one program go through it together.
  Shading queued_shading{};
  const Coverage* queued_coverage = nullptr;
  queued_.clear();
  for (std::span<const Visit> visits = visits_; !visits.empty();) {
    const Share& share = shares_[visits[0].share];
    const Coverage& coverage = coverages[share.coverage];
    const ProgramSet& programs = *groups[share.coverage]->programs;
    const bool fuses = can_fuse(visits, coverage);
    const Shading shading = fuses ? programs.whole() : programs.pass(visits[0].step);
    visits = visits.subspan(fuses ? programs.pass_count() : 1);

    if (shading.program != queued_shading.program || &coverage != queued_coverage) {
      if (queued_coverage != nullptr) runner.shade(queued_shading, *queued_coverage, queued_, tile);
      queued_.clear();
      queued_shading = shading;
      queued_coverage = &coverage;
    }
    for (const Coverage::Batch& batch : batches_of(share)) {
      if (!queued_.empty() && queued_.back().first_triangle == batch.first_triangle &&
          queued_.back().end_span == batch.first_span) {
        queued_.back().end_span = batch.end_span;
      } else {
        queued_.push_back(batch);
      }
    }
  }
  if (queued_coverage == nullptr) return;
  queued_shading.keeps_colour_only = keeps_colour_only && !queued_coverage->overlaps;
  runner.shade(queued_shading, *queued_coverage, queued_, tile);
}

}  // namespace retrobump
