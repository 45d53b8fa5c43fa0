#include "hwmodels/pvr2/tiles/list_renderer.hpp"

#include <algorithm>
#include <bit>

#include "hwmodels/pvr2/tiles/tile_script.hpp"

namespace retrobump::pvr2 {
namespace {

/// An entry that keeps depth, with no unfinished tile before it, draws over old colours.
bool has_entry_on_old_colours(std::span<const RegionEntry> entries) {
  bool is_open = false;
  for (const RegionEntry& entry : entries) {
    if (entry.keeps_depth && !is_open) return true;
    is_open = !entry.is_written_out;
  }
  return false;
}

/// Primitive by primitive, as the scanline walker gives them.
void report_spans(std::vector<ScriptFindings::CoveredRow>& rows, SpanVisitor visit) {
  std::ranges::stable_sort(rows, {}, [](const auto& row) { return row.tag.word; });
  std::optional<Tag> last;
  for (const auto& [tag, left, y, columns] : rows) {
    if (columns == 0) continue;
    visit(std::exchange(last, tag) != tag, left + std::countr_zero(columns),
          left + kTileSide - std::countl_zero(columns), y);
  }
}

}  // namespace

ListRenderer::ListRenderer() = default;
ListRenderer::ListRenderer(const ListRenderer& /*other*/) {}
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment, cert-oop54-cpp): nothing is copied
ListRenderer& ListRenderer::operator=(const ListRenderer& /*other*/) { return *this; }
ListRenderer::~ListRenderer() = default;

bool ListRenderer::draw_in(TileOrder order, const FrameJob& job, ThreadPool& pool,
                           const Watch& watch) {
  starts_.assign(1, 0);
  for (std::size_t entry = 1; order == TileOrder::any && entry < job.entries.size(); ++entry) {
    if (!job.entries[entry].keeps_depth) starts_.push_back(entry);
  }
  starts_.push_back(job.entries.size());

  std::atomic<std::uint64_t> work = 0;
  std::mutex texture_turn;
  for (const auto& script : scripts_)
    script->begin_frame(job, watch, order, {work, job.most_work}, texture_turn);
  std::atomic<bool> has_stopped = false;
  pool.for_each(starts_.size() - 1, FloatMode::truncating, [&](std::size_t item, int thread) {
    if (has_stopped) return;
    TileScript& script = *scripts_[thread];
    try {
      script.draw(starts_[item], starts_[item + 1]);
    } catch (...) {
      has_stopped = true;
      throw;
    }
    if (script.depends_on_other_tiles()) has_stopped = true;
  });
  for (const auto& script : scripts_) script->end_frame();
  return !has_stopped;
}

void ListRenderer::draw(const FrameJob& job, Rasterizer& rasterizer, const Watch& watch,
                        Frame& frame) {
  if (backend_ != rasterizer.backend()) scripts_.clear();
  backend_ = rasterizer.backend();
  scripts_.resize(rasterizer.pool().size());
  for (auto& script : scripts_) {
    if (!script) script = std::make_unique<TileScript>(backend_);
  }

  // A watcher must not see a first attempt.
  const bool needs_order = !job.fresh_colour && (watch.is_literal || watch.has_watcher() ||
                                                 has_entry_on_old_colours(job.entries));
  if (needs_order || !draw_in(TileOrder::any, job, rasterizer.pool(), watch))
    draw_in(TileOrder::strict, job, rasterizer.pool(), watch);

  std::vector<std::uint32_t> skipped;
  frame.covered_pixels = 0;
  for (const auto& script : scripts_) {
    ScriptFindings& found = script->findings;
    frame.covered_pixels += found.covered_pixels;
    skipped.insert(skipped.end(), found.skipped_tags.begin(), found.skipped_tags.end());
    if (watch.spans) report_spans(found.covered_rows, *watch.spans);
  }
  std::ranges::sort(skipped);
  frame.skipped_triangles = skipped.size() - std::ranges::unique(skipped).size();
}

}  // namespace retrobump::pvr2
