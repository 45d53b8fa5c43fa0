// Times each model beside Mesa llvmpipe in one process, taking turns, and prints the ratios.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "app/commands/bench_trace.hpp"
#include "app/commands/common.hpp"
#include "app/commands/frame_timer.hpp"
#include "base/names.hpp"
#include "bench/gl_peer.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"
#include "scene/builtin_scenes.hpp"

namespace retrobump::bench {
namespace {

struct Pair {
  std::string_view name;
  std::string_view effect;
  bool is_chip;
};

constexpr std::array<Pair, 6> kPairs{{{"voodoo", "emboss", true},
                                      {"pvr2-flat", "polar", true},
                                      {"pvr2-gouraud", "polar", true},
                                      {"geforce2", "dot3", true},
                                      {"g400", "embm", true},
                                      {"normal-map", "phong", false}}};

struct Options {
  commands::BenchOptions cases;
  int rounds = 4;
  std::string pictures;
};

struct Result {
  [[nodiscard]] double ratio() const { return peer_ms / our_ms; }

  std::string scene, size;
  const Pair* pair;
  double our_ms, peer_ms;
};

Result measure(const Options& options, const Scene& scene, const std::string& size_text,
               const Pair& pair, const Registry& registry, Rasterizer& rasterizer) {
  const Size size = parse_size(size_text);
  const PeerScene peer(scene, pair.effect, size);
  commands::FrameTimer ours(scene, Settings(registry.find(pair.name)), size, rasterizer);
  commands::Timings theirs;
  for (int round = 0; round < options.rounds; ++round) {
    theirs.take(scene.view, options.cases.frames, options.cases.orbits,
                [&](const View& view) { peer.draw(view); });
    ours.run(options.cases.frames, options.cases.orbits);
  }
  const Image<Argb> picture = peer.picture();
  const auto covered =
      std::ranges::count_if(picture.pixels, [](Argb pixel) { return pixel >> 24 != 0; });
  if (std::abs(static_cast<double>(ours.frame.covered_pixels) / static_cast<double>(covered) - 1) >
      0.01) {
    throw Error(fmt::format("{} at {}: we cover {} pixels and the peer {}", scene.name, size_text,
                            ours.frame.covered_pixels, covered));
  }
  if (!options.pictures.empty()) {
    const std::string stem = fmt::format("{}/{}_{}_", options.pictures, scene.name, size_text);
    write_file(fmt::format("{}{}.png", stem, pair.effect), encode_png(picture));
    write_file(fmt::format("{}{}.png", stem, pair.name), encode_png(ours.frame.to_image()));
  }
  return {scene.name, size_text, &pair, ours.timings.best(), theirs.best()};
}

void print_summary(std::string_view title, const std::vector<Result>& results, const auto& counts) {
  std::vector<double> ratios;
  double log_sum = 0;
  for (const Result& result : results) {
    if (counts(result)) log_sum += std::log(ratios.emplace_back(result.ratio()));
  }
  if (ratios.empty()) return;
  fmt::print("{:<14}{:>7.2f}x{:>7.2f}x\n", title,
             std::exp(log_sum / static_cast<double>(ratios.size())), std::ranges::min(ratios));
}

/// llvmpipe cannot play a chip's recording, so one frame of its own serves as a yardstick, by which
/// times from other runs and other programs can be scaled.
void measure_recording(const Options& options, const std::string& path, const Registry& registry,
                       Rasterizer& rasterizer) {
  const Scene scene = make_builtin_scene("torus16k");
  const PeerScene peer(scene, "emboss", {640, 480});
  commands::Timings yardstick;
  double ours = HUGE_VAL;
  for (int round = 0; round < options.rounds; ++round) {
    yardstick.take(scene.view, options.cases.frames, false,
                   [&](const View& view) { peer.draw(view); });
    ours = std::min(ours, commands::time_trace(registry, options.cases, path, rasterizer).best_ms);
  }
  fmt::print("{}: {:.2f} ms a frame, or {:.3f} yardsticks of {:.2f} ms\n", path, ours,
             ours / yardstick.best(), yardstick.best());
}

void run(const Options& options) {
  const RasterOptions raster = commands::raster_options_of(options.cases.draw);
  const std::string peer = start_peer(raster.threads);
  Rasterizer rasterizer(raster);
  const Registry registry = Registry::builtin();
  fmt::print("retrobump on {} against {}; {} thread(s) each\n", name_of(raster.backend), peer,
             raster.threads);

  std::vector<Result> results;
  for (const std::string& source : options.cases.scenes) {
    if (commands::is_recording(source)) {
      measure_recording(options, source, registry, rasterizer);
      continue;
    }
    for (const std::string& size : options.cases.sizes) {
      const Scene scene = commands::scene_to_time(registry, options.cases, source, size);
      for (const std::string& model : options.cases.models) {
        const Pair& pair = kPairs[index_of_name("model with a peer", model, names_of(kPairs))];
        results.push_back(measure(options, scene, size, pair, registry, rasterizer));
      }
    }
  }
  if (results.empty()) return;
  std::ranges::sort(results, {}, &Result::ratio);
  fmt::print("\n{:<14}{:<11}{:<11}{:>9}{:>9}{:>8}\n", "model", "scene", "size", "our ms", "peer ms",
             "ratio");
  for (const Result& result : results) {
    fmt::print("{:<14}{:<10} {:<11}{:>9.2f}{:>9.2f}{:>7.2f}x\n", result.pair->name, result.scene,
               result.size, result.our_ms, result.peer_ms, result.ratio());
  }
  fmt::print("\n{:<14}{:>8}{:>8}\n", "", "geomean", "worst");
  for (const Pair& pair : kPairs) {
    print_summary(pair.name, results, [&](const Result& result) { return result.pair == &pair; });
  }
  print_summary("all chips", results, [](const Result& result) { return result.pair->is_chip; });
}

}  // namespace
}  // namespace retrobump::bench

int main(int argc, char** argv) try {
  retrobump::bench::Options options{{.draw = {.threads = 1}, .frames = 5}};
  auto& cases = options.cases;
  cases.models.emplace_back("normal-map");
  CLI::App app("Times retrobump beside Mesa llvmpipe", "bench-peer");
  app.add_option("--scene", cases.scenes, "Scenes or recordings")->delimiter(',');
  app.add_option("--patch", cases.patch, "Cut the shape into one draw for each N by N quads")
      ->check(CLI::PositiveNumber);
  app.add_flag("--orbit", cases.orbits, "Move the camera too, for each frame");
  app.add_option("--size", cases.sizes, "Frame sizes")->delimiter(',');
  app.add_option("--model", cases.models, "Models")->delimiter(',');
  app.add_option("--simd", cases.draw.simd, "Our back end (default: the best)");
  app.add_option("--threads", cases.draw.threads, "For each side (default 1)")
      ->check(CLI::PositiveNumber);
  app.add_option("--frames", cases.frames, "Timed frames in each turn (default 5)")
      ->check(CLI::PositiveNumber);
  app.add_option("--rounds", options.rounds, "Turns for each side (default 4)")
      ->check(CLI::PositiveNumber);
  app.add_option("--pictures", options.pictures, "Save both sides' pictures in this folder")
      ->check(CLI::ExistingDirectory);
  CLI11_PARSE(app, argc, argv);
  retrobump::bench::run(options);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench-peer: %s\n", error.what());
  return 2;
}
