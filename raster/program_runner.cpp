#include "raster/program_runner.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace retrobump {
namespace {

void run_steps(const std::vector<Step>& steps, const Memory& memory, int vectors) {
  for (const Step& step : steps) step.kernel(step, memory, vectors);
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
  return {program.constants.data(), triangle_block_.data(), fragment_block_.data()};
}

void ProgramRunner::bound(const Program& bounds, std::uint32_t first, std::uint32_t end, Rect clip,
                          int tile_side, Survivors& survivors) {
  const Memory memory = memory_for(bounds);
  auto& numbers = triangle_inputs().number;
  for (; first < end; first += kRunTriangles) {
    const int count = static_cast<int>(std::min<std::uint32_t>(end - first, kRunTriangles));
    const int batches = (count + kernels_.lanes - 1) / kernels_.lanes;
    std::iota(numbers.begin(), numbers.end(), first);
    std::fill(numbers.begin() + count, numbers.end(), first);  // spare lanes load a real triangle
    run_steps(bounds.shading.per_triangle, memory, batches);
    kernels_.collect(memory.at(*bounds.result), bounds.result->stride, numbers.data(), count, clip,
                     std::countr_zero(static_cast<unsigned>(tile_side)), survivors);
  }
}

void ProgramRunner::enter_tile(Rect area, int tile_side) {
  area_ = area;
  tile_side_ = tile_side;
  triangle_inputs().tile_left.fill(area.left);
  triangle_inputs().tile_top.fill(area.top);
}

void ProgramRunner::cover(const Program& program, Rect clip, Coverage& coverage) {
  const Memory memory = memory_for(program);
  const int lanes = kernels_.lanes;
  const Rect visible = clip.within(area_);
  const Rect area{visible.left - area_.left, visible.top - area_.top, visible.right - area_.left,
                  visible.bottom - area_.top};
  std::fill_n(&coverage.triangles[coverage.triangle_count], lanes, coverage.triangles[0]);
  coverage.batches.clear();

  std::uint32_t span_count = 0;
  for (std::uint32_t first = 0; first < coverage.triangle_count; first += kRunTriangles) {
    const int count =
        static_cast<int>(std::min<std::size_t>(coverage.triangle_count - first, kRunTriangles));
    const int batches = (count + lanes - 1) / lanes;
    std::copy_n(&coverage.triangles[first], batches * lanes, triangle_inputs().number.begin());
    run_steps(program.shading.per_triangle, memory, batches);
    for (int batch = 0; batch < batches; ++batch) {
      constexpr std::size_t kMostSpans = std::size_t{kMaxTileSide} * kMaxTileSide / 2;
      grow_to(coverage.spans, span_count + kMostSpans);
      const std::uint32_t found = program.find_spans(
          memory.at(*program.result) + std::size_t{program.result->stride} * batch,
          count - batch * lanes, area, &coverage.spans[span_count]);
      if (found == 0) continue;
      coverage.batches.push_back({first + batch * lanes, span_count, span_count + found});
      span_count += found;
    }
  }
  coverage.mask = {};
  coverage.overlaps = kernels_.mark({coverage.spans.data(), span_count}, coverage.mask);
}

void ProgramRunner::shade(const Program& program, const Coverage& coverage,
                          std::span<const Coverage::Batch> batches, Tile& tile, PlaneUse use) {
  const Memory memory = memory_for(program);
  const std::size_t lanes = kernels_.lanes;
  for (int plane = 0; use.untouched != nullptr && plane < kMaxPlanes; ++plane) {
    if (!program.reads[plane]) continue;
    kernels_.fill(fragment_inputs().planes[plane].data(), kRunFragments, (*use.untouched)[plane]);
  }
  while (!batches.empty()) {
    const int count = static_cast<int>(std::min(batches.size(), kRunTriangles / lanes));
    for (int batch = 0; batch < count; ++batch) {
      std::copy_n(&coverage.triangles[batches[batch].first_triangle], lanes,
                  &triangle_inputs().number[batch * lanes]);
    }
    run_steps(program.tests.per_triangle, memory, count);
    shading_is_set_up_ = false;

    for (int batch = 0; batch < count; ++batch) {
      std::span spans(&coverage.spans[batches[batch].first_span],
                      batches[batch].end_span - batches[batch].first_span);
      while (!spans.empty()) {
        if (coverage.overlaps && run_.fragments == 0) run_.taken = {};
        spans = spans.subspan(
            kernels_.enqueue(spans, batch, tile_side_, coverage.overlaps, run_, fragment_inputs()));
        if (!spans.empty() || batch == count - 1) finish_run(program, memory, count, tile, use);
      }
    }
    batches = batches.subspan(count);
  }
}

void ProgramRunner::finish_run(const Program& program, const Memory& memory, int batches,
                               Tile& tile, PlaneUse use) {
  const int vectors = run_.fragments / kernels_.lanes;
  for (int plane = 0; use.untouched == nullptr && plane < kMaxPlanes; ++plane) {
    if (!program.reads[plane]) continue;
    kernels_.load_plane(run_, tile.plane(plane), fragment_inputs().planes[plane].data());
  }
  run_steps(program.tests.per_fragment, memory, vectors);
  if (std::ranges::any_of(program.gates, [&](Operand gate) {
        return kernels_.any_alive(memory.at(gate), gate.stride, vectors);
      })) {
    if (!shading_is_set_up_) run_steps(program.shading.per_triangle, memory, batches);
    shading_is_set_up_ = true;
    run_steps(program.shading.per_fragment, memory, vectors);
    for (int plane = 0; plane < use.planes_to_store; ++plane) {
      if (const auto& written = program.writes[plane]) {
        kernels_.store_plane(run_, reinterpret_cast<const std::uint32_t*>(memory.at(*written)),
                             tile.plane(plane));
      }
    }
  }
  run_.fragments = 0;
  run_.piece_count = 0;
}

}  // namespace retrobump
