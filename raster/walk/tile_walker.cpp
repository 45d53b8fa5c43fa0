#include <algorithm>
#include <utility>
#include <vector>

#include "base/prefetch.hpp"
#include "raster/program/program_runner.hpp"
#include "raster/walk/bins.hpp"
#include "raster/walk/drawing_order.hpp"
#include "raster/walk/occlusion.hpp"
#include "raster/walk/plan.hpp"
#include "raster/walk/tile.hpp"
#include "raster/walk/walker.hpp"

namespace retrobump {
namespace {

struct alignas(64) Worker {
  explicit Worker(const WalkerKernels& kernels)
      : runner(kernels), occlusion(kernels), order(kernels), tile(kernels) {}

  [[nodiscard]] std::span<Coverage> covered() { return {coverages.data(), present.size()}; }

  ProgramRunner runner;
  ProgramBuilder builder;
  Bins::Scratch survivors{};
  Occlusion occlusion;
  DrawingOrder order;
  Tile tile;
  AlignedVector<std::uint32_t> ids;  ///< Of the triangles that may touch the current tile.
  std::vector<std::pair<const Group*, std::span<const std::uint32_t>>>
      nearby;  ///< Those, by group.
  /// The groups that draw in the current tile, and what each covers there.
  std::vector<const Group*> present;
  std::vector<Coverage> coverages;
  std::vector<const Program*> nearness;
  std::uint64_t covered_pixels = 0;
  std::uint64_t skipped_triangles = 0;
};

void prefetch_image(const Program& program) {
  prefetch_all(program.image.data(), program.image.size());
}

class TileWalker final : public Walker {
 public:
  TileWalker(Backend backend, ThreadPool& pool)
      : backend_(backend),
        kernels_(walker_kernels_for(backend)),
        pool_(&pool),
        workers_(pool.size(), Worker(kernels_)) {}

  [[nodiscard]] bool reports_numbers() const override { return false; }

  // A very long list is drawn in rounds, which bounds the memory that it takes.
  void draw(const Workload& work, const Destination& destination) override {
    for (Worker& worker : workers_) worker.covered_pixels = worker.skipped_triangles = 0;
    std::size_t end = 0;
    do {
      end = plan_.make(work, end, !destination.keeps_canvas, cache_, *pool_);
      const bool is_last = end == work.passes.size();
      draw_round({work, destination.canvas, is_last ? destination.frame : nullptr,
                  destination.keeps_canvas || !is_last});
    } while (end < work.passes.size());

    for (const Worker& worker : workers_) {
      if (destination.frame != nullptr) destination.frame->covered_pixels += worker.covered_pixels;
      destination.canvas.skipped_triangles += worker.skipped_triangles;
    }
  }

 private:
  struct Round {
    const Workload& work;
    Canvas& canvas;
    Frame* frame;
    bool keeps_canvas;

    [[nodiscard]] bool keeps_colour_only() const { return !keeps_canvas && !frame->wants_depth; }
  };

  void draw_round(const Round& round) {
    const auto in_parallel = [&](std::size_t count, auto task) {
      pool_->for_each(count, round.work.float_mode, [&](std::size_t item, int thread) {
        (this->*task)(round, item, workers_[thread]);
      });
    };
    uncompiled_.clear();
    for (ProgramSet* programs : cache_.in_use()) {
      if (!programs->is_compiled) uncompiled_.push_back(programs);
    }
    stretch_count_ = (plan_.id_count() + Bins::kMostTriangles - 1) / Bins::kMostTriangles;
    grow_to(stretches_, stretch_count_);
    in_parallel(uncompiled_.size(), &TileWalker::compile_bounds);
    in_parallel(uncompiled_.size() + stretch_count_, &TileWalker::compile_or_bin);
    if (round.keeps_canvas) {
      for (const ProgramSet* programs : cache_.in_use()) round.canvas.allocate(programs->buffers);
    }
    list_tiles(round);
    in_parallel(tiles_.size(), &TileWalker::draw_tile);
  }

  void compile_bounds(const Round& round, std::size_t index, Worker& worker) {
    uncompiled_[index]->compile_bounds(*round.work.pipeline, backend_, kernels_.lanes,
                                       worker.builder);
  }

  void compile_or_bin(const Round& round, std::size_t item, Worker& worker) {
    if (item >= uncompiled_.size()) return bin_stretch(round, item - uncompiled_.size(), worker);
    uncompiled_[item]->compile_rest(*round.work.pipeline, backend_, kernels_.lanes, worker.builder);
  }

  void bin_stretch(const Round& round, std::size_t index, Worker& worker) {
    const TileGrid& grid = round.canvas.grid();
    Survivors survivors{worker.survivors.numbers.data(), worker.survivors.reaches.data()};
    auto first = static_cast<std::uint32_t>(index * Bins::kMostTriangles);
    const std::uint32_t last = std::min(first + Bins::kMostTriangles, plan_.id_count());
    for (const Group* group = &plan_.group_of(first); first < last; ++group) {
      const std::uint32_t end = std::min(group->end_id, last);
      if (&plan_.groups().back() - group >= 8) {
        prefetch_all(&group[8].programs->bounds);
        prefetch_image(group[4].programs->bounds);
        plan_.prefetch_first_triangle(group[4]);
      }
      plan_.index_sources(*group, first, end);
      worker.runner.bound(group->programs->bounds, plan_.sources_of(*group), first, end,
                          group->clip.within(Rect::of(grid.frame)), grid.cell_side, survivors);
      const int skipped = std::exchange(survivors.skipped, 0);
      if (!group->repeats) worker.skipped_triangles += skipped;
      first = end;
    }
    stretches_[index].fill(survivors, kernels_, grid);
  }

  [[nodiscard]] std::span<Bins> stretches() { return {stretches_.data(), stretch_count_}; }

  /// A flush leaves alone the tiles that no triangle reaches.
  void list_tiles(const Round& round) {
    const TileGrid& grid = round.canvas.grid();
    tiles_.clear();
    for (int row = 0; row < grid.rows; ++row) {
      int first = round.frame != nullptr ? 0 : grid.columns;
      int last = round.frame != nullptr ? grid.columns - 1 : 0;
      for (const Bins& bins : stretches()) {
        const Bins::Columns columns = bins.columns_in(row);
        if (columns.first > columns.last) continue;
        first = std::min(first, columns.first);
        last = std::max(last, columns.last);
      }
      for (int column = first; column <= last; ++column)
        tiles_.push_back(row * grid.columns + column);
    }
  }

  /// Fills `worker.present` and `worker.coverages`.
  void cover_tile(int column, int row, Worker& worker) {
    std::size_t count = 0;
    for (Bins& bins : stretches())
      count = bins.append_to(worker.ids, count, kernels_, column, row, worker.survivors);
    worker.nearby.clear();
    for (std::span ids(worker.ids.data(), count); !ids.empty();) {
      const std::uint32_t first = CellBits::id_in(ids.front());
      const Group& group = plan_.group_of(first);
      const std::size_t room = std::size_t{4} * (group.end_id - first);
      const std::span most = ids.first(std::min(ids.size(), room));
      const std::span own(most.begin(),
                          std::ranges::lower_bound(most, group.end_id, {}, [](std::uint32_t word) {
                            return CellBits::id_in(word);
                          }));
      ids = ids.subspan(own.size());
      worker.nearby.emplace_back(&group, own);
      group.programs->prefetch();
    }
    for (const auto& [group, ids] : worker.nearby) {
      plan_.prefetch_set_up(*group, ids);
      prefetch_image(group->programs->coverage);
    }
    worker.present.clear();
    for (const auto& [group, ids] : worker.nearby) {
      grow_to(worker.coverages, worker.present.size() + 1);
      Coverage& coverage = worker.coverages[worker.present.size()];
      coverage.set_triangles(ids, plan_.sources_of(*group));
      worker.runner.cover(group->programs->coverage, group->clip, coverage);
      if (coverage.batches.empty()) continue;
      worker.present.push_back(group);
      prefetch_image(group->programs->all_passes);
    }
  }

  /// Returns whether some pixel is still covered twice.
  static bool remove_hidden(Worker& worker) {
    if (!any_overlap(worker.covered())) return false;
    worker.nearness.clear();
    for (const Group* group : worker.present) {
      const std::optional<Opacity>& opacity = group->programs->opacity;
      if (!opacity || opacity != worker.present[0]->programs->opacity) return true;
      worker.nearness.push_back(&group->programs->nearness);
    }
    const bool would_fuse = std::ranges::any_of(
        worker.present, [](const Group* group) { return group->programs->pass_count() > 1; });
    worker.occlusion.remove_hidden(worker.covered(), worker.nearness, would_fuse, worker.runner);
    return any_overlap(worker.covered());
  }

  void draw_tile(const Round& round, std::size_t item, Worker& worker) {
    const TileGrid& grid = round.canvas.grid();
    const int index = tiles_[item];
    worker.runner.enter_tile(grid.area_of(index), TileGrid::kSide, grid.cell_side);
    Tile& tile = worker.tile;
    tile.enter(round.canvas, index, round.keeps_canvas);
    tile.prefetch();
    cover_tile(index % grid.columns, index / grid.columns, worker);

    unsigned buffers = 0;
    for (std::size_t i = 0; i < worker.present.size(); ++i) {
      buffers |= worker.present[i]->programs->buffers;
      if (!worker.present[i]->is_fill) tile.add_coverage(worker.coverages[i].mask);
    }
    if (remove_hidden(worker)) {
      tile.open(buffers);
      worker.order.shade(plan_, worker.present, worker.covered(), round.keeps_colour_only(),
                         worker.runner, tile);
    } else {
      shade_apart(round, buffers, worker);
    }
    worker.runner.hand_in_counts();
    if (round.keeps_canvas) tile.give_back();
    if (round.frame != nullptr) worker.covered_pixels += tile.write_out(round.work, *round.frame);
  }

  /// Where no pixel is covered twice, only the order of one fragment's own passes matters.
  static void shade_apart(const Round& round, unsigned buffers, Worker& worker) {
    if (worker.present.empty()) return;
    const bool is_clear = worker.tile.is_clear();
    worker.tile.open(is_clear && round.keeps_colour_only() ? 1U << kColourBuffer : buffers);
    for (std::size_t i = 0; i < worker.present.size(); ++i) {
      Shading shading = worker.present[i]->programs->whole();
      shading.untouched = is_clear ? &round.canvas.clear_words() : nullptr;
      shading.keeps_colour_only = round.keeps_colour_only();
      worker.runner.shade(shading, worker.coverages[i], worker.coverages[i].batches, worker.tile);
    }
  }

  Backend backend_;
  WalkerKernels kernels_;
  ThreadPool* pool_;
  std::vector<Worker> workers_;
  ProgramCache cache_;
  Plan plan_;

  // These only grow, so that their elements keep their memory from frame to frame.
  std::vector<ProgramSet*> uncompiled_;
  std::vector<Bins> stretches_;
  std::size_t stretch_count_ = 0;
  std::vector<int> tiles_;
};

}  // namespace

std::unique_ptr<Walker> make_tile_walker(Backend backend, ThreadPool& pool) {
  return std::make_unique<TileWalker>(backend, pool);
}

}  // namespace retrobump
