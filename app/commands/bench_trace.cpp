#include "app/commands/bench_trace.hpp"

#include <filesystem>

#include "app/commands/frame_timer.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

/// The first picture holds the start-up, and so counts only if it is the only one.
std::pair<double, double> best_and_median(const std::vector<std::vector<double>>& runs) {
  const std::size_t pictures = runs.front().size();
  const std::size_t first = pictures > 1 ? 1 : 0;
  double best = 0;
  double median = 0;
  for (std::size_t picture = first; picture < pictures; ++picture) {
    Timings timings;
    for (const std::vector<double>& run : std::span(runs).subspan(1))
      timings.milliseconds.push_back(run[picture]);
    best += timings.best();
    median += timings.median();
  }
  const auto count = static_cast<double>(pictures - first);
  return {best / count, median / count};
}

}  // namespace

bool is_recording(const std::string& source) {
  return (std::filesystem::is_regular_file(source) || pvr2::dump_in_folder(source)) &&
         !is_scene_name(source);
}

Timed time_trace(const Registry& registry, const BenchOptions& options, const std::string& path,
                 Rasterizer& rasterizer) {
  if (options.are_models_given || !options.recipe.empty())
    throw Error(path + ": a trace names its own chip; leave out --model and --recipe");
  const Replay trace = registry.open_trace(path, options.switches);
  Frame frame;
  // The first run only warms up.
  std::vector<std::vector<double>> runs(options.frames + 1);
  if (trace.stream) {
    runs = trace.stream->time(trace.settings, options.frames + 1, rasterizer, frame);
  } else {
    for (std::vector<double>& run : runs)
      run = {milliseconds_of([&] { trace.draw(rasterizer, frame); })};
  }
  const auto [best, median] = best_and_median(runs);
  return {std::filesystem::path(path).filename().string(),         frame.size, trace.settings,
          trace.stream ? frame.size.area() : frame.covered_pixels, best,       median};
}

}  // namespace retrobump::commands
