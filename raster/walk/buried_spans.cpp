#include "raster/walk/buried_spans.hpp"

#include <algorithm>
#include <limits>

namespace retrobump {
namespace {

using Nearness = std::numeric_limits<std::int32_t>;

}  // namespace

void BuriedSpans::Row::add(std::uint64_t columns, std::int32_t farthest) {
  if (farthest <= front) return;
  gathered |= columns;
  farthest_gathered = std::min(farthest_gathered, farthest);
  if ((contested & ~gathered) == 0) *this = {contested, farthest_gathered, 0, Nearness::max()};
}

bool BuriedSpans::Row::buries(std::uint64_t columns, std::int32_t nearest) const {
  return nearest < front && (columns & ~contested) == 0;
}

void BuriedSpans::remove(std::span<Coverage> coverages, std::span<const Program* const> nearness,
                         const TileMask& contested, ProgramRunner& runner) {
  for (std::size_t row = 0; row < rows_.size(); ++row)
    rows_[row] = {contested[row], contested[row] != 0 ? Nearness::min() : Nearness::max(), 0,
                  Nearness::max()};
  const auto is_contested = [&](const Coverage& coverage) {
    return std::ranges::equal(coverage.mask, contested, [](std::uint64_t own, std::uint64_t twice) {
      return (own & ~twice) == 0;
    });
  };
  const bool all_is_contested = std::ranges::all_of(coverages, is_contested);

  ranges_.clear();
  std::int32_t front = Nearness::min();  // of the whole tile
  for (std::size_t surface = 0; surface < coverages.size(); ++surface) {
    const Coverage& coverage = coverages[surface];
    for (const Coverage::Batch& batch : coverage.batches) {
      const NearnessRanges& ranges =
          ranges_.emplace_back(runner.nearness_ranges(*nearness[surface], coverage, batch));
      if (std::ranges::max(ranges.farthest) <= front) continue;
      for (const std::uint32_t span : coverage.spans_of(batch))
        rows_[row_of(span)].add(columns_of(span), ranges.farthest[lane_of(span)]);
      front = std::ranges::min(rows_, {}, &Row::front).front;
    }
  }

  auto ranges = ranges_.begin();
  for (Coverage& coverage : coverages) {
    std::uint32_t end = 0;
    for (Coverage::Batch& batch : coverage.batches) {
      const bool is_buried = all_is_contested && std::ranges::max(ranges->nearest) < front;
      const std::span spans =
          coverage.spans_of(batch).first(is_buried ? 0 : coverage.spans_of(batch).size());
      batch.first_span = end;
      for (const std::uint32_t span : spans) {
        if (!rows_[row_of(span)].buries(columns_of(span), ranges->nearest[lane_of(span)]))
          coverage.spans[end++] = span;
      }
      batch.end_span = end;
      ++ranges;
    }
    std::erase_if(coverage.batches,
                  [](const Coverage::Batch& batch) { return batch.first_span == batch.end_span; });
  }
}

}  // namespace retrobump
