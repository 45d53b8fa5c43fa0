#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "base/stopwatch.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {

int replay(const Context& context, const ReplayOptions& options) {
  const auto check_outputs = [&](const std::vector<std::filesystem::path>& inputs) {
    check_png_output(options.output, inputs);
    check_png_output(options.depth, inputs);
    check_output(options.memory, inputs);
  };
  check_outputs({options.trace});
  check_distinct(options.depth, options.output);
  for (const std::string& picture : {options.output, options.depth})
    check_distinct(options.memory, picture);
  if (options.json) {
    std::ranges::for_each(std::array{options.output, options.depth, options.memory},
                          check_apart_from_results);
  }
  Rasterizer rasterizer(raster_options_of(options.draw));

  const Replay trace = context.registry.open_trace(options.trace, options.switches);
  const Settings& settings = trace.settings;
  if (trace.stream) check_outputs({trace.stream->files.begin(), trace.stream->files.end()});

  Frame frame{.wants_depth = !options.depth.empty()};
  Played played;
  const double replay_ms = milliseconds_of([&] {
    played = trace.play(settings,
                        {.picture = options.picture,
                         .applies_gamma = options.gamma,
                         .wants_memory = !options.memory.empty(),
                         .wants_features = true},
                        rasterizer, frame);
  });
  if (!options.memory.empty() && !played.memory)
    throw Error("--memory is for a Dreamcast dump, and this is a trace; leave it out");
  PngText record =
      provenance({&settings, 1}, std::filesystem::path(options.trace).filename().string());
  std::erase_if(record, [](const auto& entry) { return entry.first == "Recipe"; });
  FileBatch files;
  files.add(options.output, encode_png(frame.to_image(), record));
  if (frame.wants_depth) files.add(options.depth, encode_png(frame.depth_image(), record));
  if (played.memory) files.add(options.memory, std::move(*played.memory));
  files.commit();

  Notes notes = settings.caveat_notes();
  note_skipped_triangles(frame, notes);
  note_playing(played, notes);
  print_notes(context, notes);
  if (options.json) {
    Json results{
        {"model", settings.model().name},      {"switches", switches_of(settings)},
        {"caveat", settings.caveat()},         {"width", frame.size.width},
        {"height", frame.size.height},         {"simd", name_of(rasterizer.backend())},
        {"threads", rasterizer.pool().size()}, {"skipped_triangles", frame.skipped_triangles},
        {"pixels", frame.covered_pixels},      {"frame", played.pictures - 1},
        {"wrong_reads", played.wrong_reads},   {"replay_ms", replay_ms}};
    for (const auto& [feature, count] : played.features) results["features"][feature] = count;
    print_json(context, results);
  }
  return played.wrong_reads > 0 ? 1 : 0;
}

}  // namespace retrobump::commands
