#include <fmt/core.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "lab/compare/pixel_report.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

/// Draws the scene or the trace, and returns the settings that were used.
Settings draw_source(const Context& context, const InspectOptions& options, Rasterizer& rasterizer,
                     Frame& frame) {
  const std::string& source = options.scene.source;
  if (options.model.name.empty() && !is_scene_name(source)) {
    if (const auto words = words_for(options.scene);
        words.size() > 1 || !options.model.recipe.empty()) {
      throw Error(fmt::format("{} is for a scene, and {} is read as a trace; leave it out",
                              words.size() > 1 ? words[1] : "--recipe", source));
    }
    const Replay trace = context.registry.open_trace(source, options.model.switches);
    trace.play(trace.settings, {.picture = options.picture, .is_watched = true}, rasterizer, frame);
    return trace.settings;
  }
  if (options.picture)
    throw Error("--frame is for a trace, and a scene has one picture; leave it out");
  const LoadedScene loaded = load_scene(context.registry, options.scene, options.model);
  Settings settings = settings_of(context.registry, loaded.description.model);
  settings.prepare(loaded.scene)
      ->draw({loaded.scene.view, loaded.description.size}, rasterizer, frame);
  print_notes(context, loaded.notes);
  return settings;
}

Json value_of(NumberKind kind, std::int64_t number) {
  if (kind == NumberKind::truth) return number != 0;
  if (kind == NumberKind::real) return std::bit_cast<float>(static_cast<std::uint32_t>(number));
  return number;
}

Json step_json(const lab::GradedStep& step) {
  Json json{{"stage", step.stage},
            {"name", step.name},
            {"values", Json::array()},
            {"evidence", name_of(step.evidence)}};
  for (const std::int64_t number : step.numbers) {
    json["values"].push_back(value_of(step.kind, number));
  }
  if (!step.remark.empty()) json["remark"] = step.remark;
  return json;
}

int list_programs(const Context& context, const InspectOptions& options) {
  std::string listing;
  Rasterizer rasterizer(Backend::scalar, make_listing_walker(listing));
  Frame frame;
  const Settings settings = draw_source(context, options, rasterizer, frame);
  print_notes(context, settings.caveat_notes());
  if (options.json) {
    print_json(context, {{"model", settings.model().name}, {"listing", listing}});
  } else {
    context.out << listing;
  }
  return 0;
}

}  // namespace

int inspect(const Context& context, const InspectOptions& options) {
  raster_options_of(options.draw);  // checked, though all here is done one lane at a time
  if (options.program) return list_programs(context, options);
  if (options.pixel.empty())
    throw Error("--pixel is required; write it as in 320,240, or give --program");
  const auto place = parse_numbers<int, 2>(options.pixel, ',');
  if (!place || std::ranges::min(*place) < 0 || std::ranges::max(*place) >= kMaxFrameSide) {
    throw Error(fmt::format("--pixel '{}' is not a pixel; write it as in 320,240", options.pixel));
  }
  PixelHistory history{(*place)[0], (*place)[1]};
  Rasterizer rasterizer(Backend::scalar, make_scanline_walker(&history));
  Frame frame;
  const Settings settings = draw_source(context, options, rasterizer, frame);
  if (history.x >= frame.size.width || history.y >= frame.size.height) {
    throw Error(fmt::format("--pixel {} is outside the frame; choose 0,0 to {},{}", options.pixel,
                            frame.size.width - 1, frame.size.height - 1));
  }

  print_notes(context, settings.caveat_notes());
  if (!settings.changes().empty())
    print_notes(context, {std::string(lab::PixelReport::kGradesCaveat)});
  const lab::PixelReport report(history, frame, settings.model());
  if (!options.json) {
    context.out << report.text();
    return 0;
  }
  Json triangles = Json::array();
  for (const lab::PixelReport::Triangle& triangle : report.triangles) {
    Json list = Json::array();
    for (const lab::GradedStep& step : triangle.steps) list.push_back(step_json(step));
    triangles.push_back({{"pass", triangle.pass},
                         {"triangle", triangle.number},
                         {"heading", triangle.heading()},
                         {"steps", list}});
  }
  const auto level = [&](Channel channel) { return channel_of(report.colour, channel); };
  print_json(context, {{"model", settings.model().name},
                       {"caveat", settings.caveat()},
                       {"pixel", *place},
                       {"triangles", triangles},
                       {"stored", step_json(report.stored)},
                       {"final", {level(kRed), level(kGreen), level(kBlue)}}});
  return 0;
}

}  // namespace retrobump::commands
