#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "app/commands/bench_trace.hpp"
#include "app/commands/common.hpp"
#include "app/commands/frame_timer.hpp"
#include "base/numbers.hpp"
#include "formats/csv.hpp"

namespace retrobump::commands {
namespace {

std::string cell_text(const Json& value) {
  if (value.is_null()) return "none";
  if (value.is_number_float()) return fmt::format("{:.3f}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void print_row(std::ostream& out, const std::vector<std::string>& cells, bool as_csv) {
  if (as_csv) {
    out << csv_row(cells);
  } else {
    for (const std::string& cell : cells) out << fmt::format("{:<12} ", one_line(cell));
    out << '\n';
  }
  out.flush();
}

void print_result(std::ostream& out, const Json& result, bool with_header, bool as_csv) {
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (const auto& item : result.items()) {
    names.push_back(item.key());
    values.push_back(cell_text(item.value()));
  }
  if (with_header) print_row(out, names, as_csv);
  print_row(out, values, as_csv);
}

Json row_of(const Timed& timed, Rasterizer& rasterizer) {
  const Scene* scene = timed.scene;
  return {{"scene", timed.name},
          {"size", spell(timed.size)},
          {"model", timed.settings.model().name},
          {"simd", name_of(rasterizer.backend())},
          {"threads", rasterizer.pool().size()},
          {"pixels", timed.pixels},
          {"best_ms", timed.best_ms},
          {"median_ms", timed.median_ms},
          {"triangles", scene != nullptr ? Json(scene->triangle_count()) : Json()},
          {"recipe", scene != nullptr ? Json(timed.settings.recipe_name()) : Json()},
          {"objects", scene != nullptr ? Json(scene->objects.size()) : Json()}};
}

/// A scene file's own model takes the place of the usual list.
std::vector<Settings> settings_for(const Registry& registry, const BenchOptions& options,
                                   const std::string& source) {
  std::vector<std::string> names = options.models;
  const std::string own = describe_scene(registry, {source}).model.name;
  if (!options.are_models_given && !own.empty()) names = {own};
  std::vector<Settings> all;
  all.reserve(names.size());
  for (const std::string& name : names) {
    const ModelOptions model{name, options.recipe, options.switches};
    all.push_back(settings_of(registry, describe_scene(registry, {source}, model).model));
  }
  return all;
}

}  // namespace

int bench(const Context& context, const BenchOptions& options) {
  std::vector<std::vector<Settings>> settings_by_scene;
  settings_by_scene.reserve(options.scenes.size());
  for (const std::string& source : options.scenes) {
    settings_by_scene.push_back(is_recording(source)
                                    ? std::vector<Settings>()
                                    : settings_for(context.registry, options, source));
  }
  for (const std::string& size : options.sizes) parse_size(size);
  Rasterizer rasterizer(raster_options_of(options.draw));

  Json results = Json::array();
  std::set<std::string> noted;
  const auto report = [&](const Timed& timed) {
    const Settings& settings = timed.settings;
    if (noted.insert(settings.label()).second) print_notes(context, settings.caveat_notes());
    results.push_back(row_of(timed, rasterizer));
    if (options.json) {
      results.back()["caveat"] = settings.caveat();
    } else {
      print_result(context.out, results.back(), results.size() == 1, options.csv);
    }
  };
  for (std::size_t index = 0; const std::string& source : options.scenes) {
    const std::vector<Settings>& all_settings = settings_by_scene[index++];
    if (is_recording(source)) {
      report(time_trace(context.registry, options, source, rasterizer));
      continue;
    }
    for (const std::string& size_text : options.sizes) {
      const Scene scene = scene_to_time(context.registry, options, source, size_text);
      const Size size = parse_size(size_text);
      for (const Settings& settings : all_settings) {
        FrameTimer timer(scene, settings, size, rasterizer);
        timer.run(options.frames, options.orbits);
        report({scene.name, size, settings, timer.frame.covered_pixels, timer.timings.best(),
                timer.timings.median(), &scene});
      }
    }
  }
  if (options.json) print_json(context, {{"results", results}});
  return 0;
}

}  // namespace retrobump::commands
