#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"
#include "raster/pixel_history.hpp"

namespace retrobump::cli {
namespace {

/// Draws the scene or the trace, and returns the settings that were used.
Settings draw_source(const Context& context, const InspectOptions& options, Rasterizer& rasterizer,
                     Frame& frame) {
  const std::string& source = options.scene.source;
  if (options.model.name.empty()) {
    if (is_scene_name(source)) throw Error(source + ": a scene needs a model; give --model");
    const Replay trace =
        context.registry.read_trace(read_file(source), source, options.model.switches);
    trace.draw(rasterizer, frame);
    return trace.settings;
  }
  Settings settings = settings_of(context.registry, options.model);
  Notes notes;
  const Scene scene = load_scene(options.scene, notes);
  settings.prepare(scene)->draw({scene.view, parse_size(options.scene.size)}, rasterizer, frame);
  print_notes(context, notes);
  return settings;
}

Json value_of(NumberKind kind, std::int64_t number) {
  if (kind == NumberKind::truth) return number != 0;
  if (kind == NumberKind::real) return std::bit_cast<float>(static_cast<std::uint32_t>(number));
  return number;
}

Json json_of(const HistoryStep& step, const Model& model, const std::vector<Stage>& stages) {
  const auto stage = std::ranges::find(stages, step.stage, &Stage::name);
  Json json{{"stage", step.stage},
            {"name", step.name},
            {"values", Json::array()},
            {"evidence", name_of(stage == stages.end() ? Evidence::assumed : stage->evidence)}};
  for (const std::int64_t number : step.numbers) {
    json["values"].push_back(value_of(step.kind, number));
  }
  if (step.kind == NumberKind::word || step.kind == NumberKind::real) {
    json["remark"] = fmt::format("{:#x}", fmt::join(step.numbers, " "));
  }
  if (const std::string remark = model.explain != nullptr ? model.explain(step) : "";
      !remark.empty()) {
    json["remark"] = remark;
  }
  return json;
}

void print_step(std::ostream& out, const Json& step) {
  out << fmt::format("  {:<20} {:<11} {}:", step.value("stage", ""), step.value("evidence", ""),
                     step.value("name", ""));
  for (const Json& value : step["values"]) out << ' ' << value;
  if (step.contains("remark")) out << "  (" << step.value("remark", "") << ')';
  out << '\n';
}

void print_history(std::ostream& out, const Json& history) {
  if (history["triangles"].empty()) out << "No triangle covers this pixel.\n";
  for (const Json& entry : history["triangles"]) {
    out << "Pass " << entry["pass"] << ", triangle " << entry["triangle"] << '\n';
    for (const Json& step : entry["steps"]) print_step(out, step);
  }
  out << "Frame buffer\n";
  print_step(out, history["stored"]);
  out << fmt::format("Final red, green, blue: {}\n",
                     fmt::join(history["final"].get<std::vector<int>>(), " "));
}

}  // namespace

int inspect(const Context& context, const InspectOptions& options) {
  const auto place = parse_numbers<int, 2>(options.pixel, ',');
  if (!place || std::ranges::min(*place) < 0 || std::ranges::max(*place) >= kMaxFrameSide) {
    throw Error(fmt::format("--pixel '{}' is not a pixel; write it as in 320,240", options.pixel));
  }
  raster_options_of(options.draw);  // checked, though a history is always taken one lane at a time
  PixelHistory history{(*place)[0], (*place)[1]};
  Rasterizer rasterizer(Backend::scalar, make_scanline_walker(&history));
  Frame frame;
  const Settings settings = draw_source(context, options, rasterizer, frame);
  if (history.x >= frame.size.width || history.y >= frame.size.height) {
    throw Error(fmt::format("--pixel {} is outside the frame; choose 0,0 to {},{}", options.pixel,
                            frame.size.width - 1, frame.size.height - 1));
  }

  if (!settings.changes().empty())
    print_notes(context, {"the grades are those of the default switches"});
  const Model& model = settings.model();
  const std::vector<Stage> stages = model.stages();
  Json triangles = Json::array();
  for (const HistoryEntry& entry : history.entries) {
    Json steps = Json::array();
    for (const HistoryStep& step : entry.steps) steps.push_back(json_of(step, model, stages));
    triangles.push_back({{"pass", entry.pass}, {"triangle", entry.triangle}, {"steps", steps}});
  }
  const std::uint32_t word = frame.colour[history.y * frame.size.width + history.x];
  const Argb colour = to_argb(word, frame.layout);
  const Json report{
      {"model", model.name},
      {"pixel", *place},
      {"triangles", triangles},
      {"stored", json_of({model.last_stage, "word", NumberKind::word, {word}}, model, stages)},
      {"final", {channel_of(colour, kRed), channel_of(colour, kGreen), channel_of(colour, kBlue)}}};
  if (options.json) {
    print_json(context, report);
  } else {
    print_history(context.out, report);
  }
  return 0;
}

}  // namespace retrobump::cli
