#include "raster/program/program_runner.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace retrobump {
namespace {

void run_calls(Program::Extent calls, const Memory& memory, int vectors) {
  const std::byte* const image = memory.block(Rate::constant);
  for (const std::byte *next = image + calls.begin, *end = image + calls.end; next != end;) {
    const auto& call = *reinterpret_cast<const Call*>(next);
    next += call.bytes;
    call.kernel(call, memory, vectors);
  }
}

}  // namespace

TriangleInputs& ProgramRunner::triangle_inputs() {
  return *reinterpret_cast<TriangleInputs*>(triangle_block_.data());
}

FragmentInputs& ProgramRunner::fragment_inputs() {
  return *reinterpret_cast<FragmentInputs*>(fragment_block_.data());
}

Memory ProgramRunner::memory_for(const Program& program) {
  grow_to(triangle_block_, program.triangle_bytes);
  grow_to(fragment_block_, program.fragment_bytes);
  return {program.image.data(), triangle_block_.data(), fragment_block_.data()};
}

void ProgramRunner::bound(const Program& bounds, TriangleSources sources, std::uint32_t first,
                          std::uint32_t end, Rect clip, int cell_side, Survivors& survivors) {
  const Memory memory = memory_for(bounds);
  std::array<std::uint32_t, kRunTriangles> ids;
  for (; first < end; first += kRunTriangles) {
    const int count = static_cast<int>(std::min<std::uint32_t>(end - first, kRunTriangles));
    const int batches = (count + kernels_.lanes - 1) / kernels_.lanes;
    kernels_.count_up(first, count, ids.data());
    kernels_.load_batches(ids.data(), 0, batches, sources, {}, triangle_inputs());
    run_calls(bounds.tests.per_triangle, memory, batches);
    kernels_.collect(memory.at(*bounds.result), bounds.result->stride, ids.data(), count, clip,
                     std::countr_zero(static_cast<unsigned>(cell_side)), survivors);
  }
}

void ProgramRunner::enter_tile(Rect area, int tile_side, int cell_side) {
  area_ = area;
  run_.tile_side = tile_side;
  run_.cell_side = cell_side;
  counts_ = {};  // those of a tile that failed may outlive their tallies
}

void ProgramRunner::cover(const Program& program, Rect clip, Coverage& coverage) {
  const Memory memory = memory_for(program);
  const int lanes = kernels_.lanes;
  const Rect visible = clip.within(area_);
  const Rect area{visible.left - area_.left, visible.top - area_.top, visible.right - area_.left,
                  visible.bottom - area_.top};
  const bool has_cells = run_.cell_side < run_.tile_side;
  const Rect whole_cell{0, 0, run_.cell_side, run_.cell_side};
  coverage.batches.clear();

  std::uint32_t span_count = 0;
  for (std::uint32_t first = 0; first < coverage.triangle_count; first += kRunTriangles) {
    const int count =
        static_cast<int>(std::min<std::size_t>(coverage.triangle_count - first, kRunTriangles));
    const int batches = (count + lanes - 1) / lanes;
    kernels_.load_batches(&coverage.triangles[first], 0, batches, coverage.sources, area_,
                          triangle_inputs());
    run_calls(program.tests.per_triangle, memory, batches);
    for (int batch = 0; batch < batches; ++batch) {
      constexpr std::size_t kMostSpans = std::size_t{kMaxTileSide} * kMaxTileSide / 2;
      grow_to(coverage.spans, span_count + kMostSpans);
      std::uint32_t* const spans = &coverage.spans[span_count];
      int found = program.find_spans(
          memory.at(*program.result) + std::size_t{program.result->stride} * batch,
          count - batch * lanes, has_cells ? whole_cell : area, spans);
      if (has_cells)
        found =
            kernels_.place_spans(&coverage.triangles[first + batch * lanes], area, spans, found);
      if (found == 0) continue;
      coverage.batches.push_back({first + batch * lanes, span_count, span_count + found});
      span_count += found;
    }
  }
  coverage.mark(kernels_);
}

void ProgramRunner::for_each_run(const Coverage& coverage, std::span<const Coverage::Batch> batches,
                                 const auto& finish) {
  const std::size_t lanes = kernels_.lanes;
  for (; !batches.empty(); batches = batches.subspan(batch_count_)) {
    batch_count_ = static_cast<int>(std::min(batches.size(), kRunTriangles / lanes));
    phases_set_up_ = 0;
    for (int batch = 0; batch < batch_count_; ++batch) {
      batch_ids_[batch] = &coverage.triangles[batches[batch].first_triangle];
      kernels_.load_batches(batch_ids_[batch], batch, 1, coverage.sources, area_,
                            triangle_inputs());
    }
    for (int batch = 0; batch < batch_count_; ++batch) {
      std::span spans = coverage.spans_of(batches[batch]);
      const bool is_large = spans.size() > 2 * lanes && kernels_.are_of_large_triangles(spans);
      while (!spans.empty()) {
        bool& apart = fragment_inputs().keeps_triangles_apart;
        apart = is_large && (apart || run_.fragments == 0);
        if (coverage.overlaps && run_.fragments == 0) run_.taken = {};
        spans = spans.subspan(
            kernels_.enqueue(spans, batch, coverage.overlaps, run_, fragment_inputs()));
        if (spans.empty() && batch + 1 < batch_count_) break;
        finish();
        run_.fragments = 0;
        run_.piece_count = 0;
      }
    }
  }
}

void ProgramRunner::shade(const Shading& shading, const Coverage& coverage,
                          std::span<const Coverage::Batch> batches, Tile& tile) {
  for_each_run(coverage, batches, [&] { finish_run(shading, tile); });
}

NearnessRanges ProgramRunner::nearness_ranges(const Program& nearness, const Coverage& coverage,
                                              const Coverage::Batch& batch) {
  const Memory memory = memory_for(nearness);
  kernels_.load_batches(&coverage.triangles[batch.first_triangle], 0, 1, coverage.sources, area_,
                        triangle_inputs());
  run_calls(nearness.tests.per_triangle, memory, 1);
  run_calls(nearness.shading.per_triangle, memory, 1);
  const auto* words = reinterpret_cast<const std::int32_t*>(memory.at(*nearness.nearness_range));
  NearnessRanges ranges{};
  ranges.farthest.fill(words[0]);
  ranges.nearest.fill(words[kernels_.lanes]);
  std::copy_n(words, kernels_.lanes, ranges.farthest.begin());
  std::copy_n(words + kernels_.lanes, kernels_.lanes, ranges.nearest.begin());
  return ranges;
}

void ProgramRunner::contest(const Program& nearness, const Coverage& contested, Nearest& nearest) {
  const Memory memory = memory_for(nearness);
  for_each_run(contested, contested.batches, [&] {
    run_phase(nearness.tests, memory, 1);
    kernels_.contest(run_, fragment_inputs(),
                     reinterpret_cast<const std::uint32_t*>(memory.at(*nearness.result)),
                     batch_ids_.data(), nearest);
  });
}

void ProgramRunner::run_phase(const Program::Phase& phase, const Memory& memory, int depth) {
  if (phases_set_up_ < depth) run_calls(phase.per_triangle, memory, batch_count_);
  phases_set_up_ = std::max(phases_set_up_, depth);
  run_calls(phase.per_fragment, memory, run_.fragments / kernels_.lanes);
}

Alive ProgramRunner::alive_in(const std::optional<Operand>& mask, const Memory& memory) {
  if (!mask) return Alive::none;
  return kernels_.which_alive(memory.at(*mask), mask->stride, fragment_inputs(),
                              run_.fragments / kernels_.lanes);
}

std::uint32_t* ProgramRunner::store_in_inputs(const Store<Operand>& store, const Memory& memory,
                                              int buffer) {
  const auto* words = reinterpret_cast<const std::uint32_t*>(memory.at(store.words));
  std::uint32_t* fragments = fragment_inputs().buffers[buffer].data();
  if (store.alive) {
    kernels_.merge(memory.at(*store.alive), store.alive->stride, words,
                   run_.fragments / kernels_.lanes, fragments);
  } else {
    std::copy_n(words, run_.fragments, fragments);
  }
  filled_with_[buffer].reset();
  return fragments;
}

void ProgramRunner::add_counts(const Program& program, const Memory& memory, bool is_gate_open) {
  for (const auto& [mask, total, is_gated] : program.counts()) {
    if (is_gated && !is_gate_open) continue;
    PendingCount& pending =
        counts_[reinterpret_cast<std::uintptr_t>(total) / sizeof *total % counts_.size()];
    if (pending.total != total) {
      pending.hand_in();
      pending.total = total;
    }
    pending.count += kernels_.count_alive(memory.at(mask), mask.stride, fragment_inputs(),
                                          run_.fragments / kernels_.lanes);
  }
}

void ProgramRunner::hand_in_counts() {
  for (PendingCount& pending : counts_) pending.hand_in();
}

void ProgramRunner::finish_run(const Shading& shading, Tile& tile) {
  const Program& program = *shading.program;
  const Memory memory = memory_for(program);
  for (int buffer = 0; buffer < kMaxBuffers; ++buffer) {
    if (program.reads[buffer]) load_buffer(shading, tile, buffer);
  }

  run_phase(program.tests, memory, 1);
  const Alive at_gate = alive_in(program.gate, memory);
  if (at_gate != Alive::all || program.doubting.begin == program.doubting.end) {
    run_calls(program.doubting, memory, run_.fragments / kernels_.lanes);
    if (alive_in(program.doubt, memory) != Alive::none) return run_passes_singly(shading, tile);
  }
  const bool is_gate_open = at_gate != Alive::none;
  if (is_gate_open) run_phase(program.shading, memory, 2);
  add_counts(program, memory, is_gate_open);
  if (!is_gate_open) return;
  if (!shading.keeps_colour_only) run_phase(program.other_buffers, memory, 3);
  for (int buffer = 0; buffer < shading.buffers_kept(); ++buffer) {
    const auto& store = program.writes[buffer];
    if (!store) continue;
    const Alive alive = !store->alive                  ? Alive::all
                        : store->alive == program.gate ? at_gate
                                                       : alive_in(store->alive, memory);
    if (alive == Alive::none) continue;
    if (alive == Alive::some && !program.reads[buffer]) load_buffer(shading, tile, buffer);
    kernels_.store_buffer(run_,
                          alive == Alive::all
                              ? reinterpret_cast<const std::uint32_t*>(memory.at(store->words))
                              : store_in_inputs(*store, memory, buffer),
                          tile.buffer(buffer));
  }
}

std::vector<HistoryStep> ProgramRunner::read_probes(const Program& program, int fragment) {
  const Memory memory = memory_for(program);
  std::vector<HistoryStep> steps;
  for (const Probe<Operand>& probe : program.probes) {
    HistoryStep& step = steps.emplace_back(HistoryStep{probe.stage, probe.name, probe.kind, {}});
    for (const Operand place : std::span(probe.places).first(probe.count)) {
      const std::byte* bytes =
          memory.at(place) + (place.rate == Rate::fragment ? fragment * place.stride : 0);
      const auto as = [bytes](auto number) -> std::int64_t {
        std::memcpy(&number, bytes, sizeof number);
        return number;
      };
      step.numbers.push_back(probe.kind == NumberKind::truth     ? as(false)
                             : probe.kind == NumberKind::wide    ? as(std::int64_t{})
                             : probe.kind == NumberKind::integer ? as(std::int32_t{})
                                                                 : as(std::uint32_t{}));
    }
    if (probe.kind == NumberKind::truth && step.numbers[0] == 0) break;
  }
  return steps;
}

// Leaves what the pass writes where the next one reads it.
void ProgramRunner::run_on_inputs(const Program& pass) {
  const Memory memory = memory_for(pass);
  phases_set_up_ = 0;
  run_phase(pass.tests, memory, 1);
  run_phase(pass.shading, memory, 2);
  add_counts(pass, memory, true);
  run_phase(pass.other_buffers, memory, 3);
  for (int buffer = 0; buffer < kMaxBuffers; ++buffer) {
    if (const auto& store = pass.writes[buffer]) store_in_inputs(*store, memory, buffer);
  }
}

const FragmentInputs& ProgramRunner::shade_apart(std::span<const Program* const> passes,
                                                 std::span<const PixelSample> samples,
                                                 const Canvas& canvas) {
  const int lanes = kernels_.lanes;
  const int side = canvas.grid().cell_side;
  batch_count_ = (static_cast<int>(samples.size()) + lanes - 1) / lanes;
  run_.fragments = batch_count_ * lanes;
  for (int i = 0; i < run_.fragments; ++i) {
    const PixelSample& sample = samples[std::min<std::size_t>(i, samples.size() - 1)];
    triangle_inputs().number[i] = sample.triangle;
    triangle_inputs().tile_left[i] = sample.x & -side;
    triangle_inputs().tile_top[i] = sample.y & -side;
    fragment_inputs().position[i] = i % lanes | sample.x % side << 8 | sample.y % side << 16;
    fragment_inputs().batch[i / lanes] = static_cast<std::uint8_t>(i / lanes);
    fragment_inputs().taken_lanes[i / lanes] = static_cast<std::uint16_t>((1U << lanes) - 1);
    for (int buffer = 0; buffer < kMaxBuffers; ++buffer)
      fragment_inputs().buffers[buffer][i] = canvas.clear_words()[buffer];
  }
  fragment_inputs().keeps_triangles_apart = false;
  filled_with_ = {};
  for (const Program* pass : passes) run_on_inputs(*pass);
  hand_in_counts();
  run_.fragments = 0;
  return fragment_inputs();
}

// A pass may need a buffer that the fused program did not.
void ProgramRunner::run_passes_singly(const Shading& shading, Tile& tile) {
  std::array<bool, kMaxBuffers> is_loaded = shading.program->reads;
  for (const Program& pass : shading.passes) {
    for (int buffer = 0; buffer < kMaxBuffers; ++buffer) {
      if ((pass.reads[buffer] || pass.writes[buffer]) && !std::exchange(is_loaded[buffer], true))
        load_buffer(shading, tile, buffer);
    }
    run_on_inputs(pass);
  }
  for (int buffer = 0; buffer < shading.buffers_kept(); ++buffer) {
    if (shading.program->writes[buffer])
      kernels_.store_buffer(run_, fragment_inputs().buffers[buffer].data(), tile.buffer(buffer));
  }
  phases_set_up_ = 0;
}

void ProgramRunner::load_buffer(const Shading& shading, Tile& tile, int buffer) {
  std::uint32_t* words = fragment_inputs().buffers[buffer].data();
  if (shading.untouched == nullptr) {
    kernels_.load_buffer(run_, tile.buffer(buffer), words);
    filled_with_[buffer].reset();
  } else if (const std::uint32_t clear = (*shading.untouched)[buffer];
             filled_with_[buffer] != clear) {
    kernels_.fill(words, kRunFragments, clear);
    filled_with_[buffer] = clear;
  }
}

}  // namespace retrobump
