#include "lab/seams/seams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "lab/compare/picture_error.hpp"
#include "lab/seams/estimate.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

Json to_json(const lab::Steps& steps) {
  return {{"mean_step", steps.mean}, {"max_step", steps.largest}, {"edges", steps.edges}};
}

void print_table(std::ostream& out, const lab::Seams& seams) {
  out << fmt::format("{:<34}{:>8}{:>8}{:>8}\n", "Step in levels of 255", "mean", "max", "edges");
  for (const auto& [name, steps] : {std::pair{"Smooth edges (the model's seams)", seams.smooth},
                                    {"  of those, between bent faces", seams.creased},
                                    {"UV seams (the mesh's)", seams.uv_seams},
                                    {"Hard edges (the mesh's)", seams.hard_edges}}) {
    out << fmt::format("{:<34}{:>8.2f}{:>8.2f}{:>8}\n", name, steps.mean, steps.largest,
                       steps.edges);
  }
  out << fmt::format("{:<34}{:>8.2f}\n", "Noise floor", seams.noise_floor);
}

Json to_json(const Settings& settings, const lab::Seams& seams) {
  Json json = described(settings, to_json(seams.smooth));
  json.update({{"noise_floor", seams.noise_floor},
               {"creased", to_json(seams.creased)},
               {"uv_seams", to_json(seams.uv_seams)},
               {"hard_edges", to_json(seams.hard_edges)}});
  return json;
}

Image<Argb> seamless_picture(const Registry& registry, const Scene& scene, Size size,
                             Rasterizer& rasterizer) {
  Frame frame;
  Settings(registry.find("blinn")).prepare(scene)->draw({scene.view, size}, rasterizer, frame);
  return frame.to_image();
}

/// Smoothest first, each with what it costs. A recipe can buy its smoothness with wrong light, so
/// each has its error too.
void print_ranking(const Context& context, const Scene& scene, Size size,
                   const lab::SeamGauge& gauge, std::span<const Settings> models,
                   Rasterizer& rasterizer, bool as_json) {
  struct Row {
    const Settings* settings;
    lab::Seams seams;
    Cost cost;
    double error;
  };
  const Image<Argb> truth = seamless_picture(context.registry, scene, size, rasterizer);
  std::vector<Row> rows;
  for (const Settings& settings : models) {
    const lab::Seams seams = gauge.measure(settings);
    const auto renderer = settings.prepare(scene);
    Frame frame;
    renderer->draw({scene.view, size}, rasterizer, frame);
    rows.push_back(
        {&settings, seams, renderer->cost, lab::error_between(frame.to_image(), truth).mean});
  }
  std::ranges::stable_sort(rows, {}, [](const Row& row) { return row.seams.smooth.mean; });

  Json json{{"scene", scene.name}};
  std::string table = fmt::format("{:>8}{:>8}{:>8}{:>8}{:>8}{:>13}  {}\n", "mean", "max", "floor",
                                  "error", "passes", "texture KiB", "model");
  for (const auto& [settings, seams, cost, error] : rows) {
    json["models"]
        .emplace_back(to_json(*settings, seams))
        .update({{"mean_error", error},
                 {"passes", cost.passes},
                 {"texture_bytes", cost.texture_bytes}});
    table += fmt::format("{:>8.2f}{:>8.2f}{:>8.2f}{:>8.2f}{:>8}{:>13}  {}\n", seams.smooth.mean,
                         seams.smooth.largest, seams.noise_floor, error, cost.passes,
                         (cost.texture_bytes + 1023) / 1024, settings->caption());
  }
  if (as_json) return print_json(context, json);
  context.out << "Steps across smooth edges, and the mean error against blinn, in levels of 255\n"
              << table;
}

}  // namespace

int seams(const Context& context, const SeamsOptions& options) {
  SceneOptions source = options.scene;
  Image<Argb> picture;
  if (!options.image.empty()) {
    if (options.models.size() > 1) throw Error("--image is one picture, so name one model");
    picture = ImageFile::read(options.image).colours();
    source.size = spell(picture.size);
  }
  Rasterizer rasterizer(raster_options_of(options.draw));
  SceneDescription description = describe_scene(context.registry, source);
  std::vector<std::string> labels = options.models;
  if (labels.empty()) labels = {settings_of(context.registry, description.model).label()};
  const std::vector<Settings> models = settings_of_each(context.registry, labels, options.recipe,
                                                        options.switches, description.model);
  const Size size = description.size;
  const LoadedScene loaded = build_scene(std::move(description));
  const Scene& scene = loaded.scene;
  const lab::SeamGauge gauge(scene, size, rasterizer);
  print_notes(context, loaded.notes);
  if (!gauge.sees_smooth_edges()) {
    print_notes(context,
                {"no smooth edge between two faces is in view, so there is nothing to measure"});
  }
  if (models.size() > 1) {
    print_ranking(context, scene, size, gauge, models, rasterizer, options.json);
    return 0;
  }

  const Settings& settings = models.front();
  lab::Seams found;
  if (picture.empty()) {
    found = gauge.measure(settings);
  } else {
    found = lab::estimate_seams(gauge.edges(), picture,
                                seamless_picture(context.registry, scene, size, rasterizer));
  }
  print_notes(context, settings.caveat_notes());
  if (options.json) {
    Json json{{"scene", scene.name}};
    json.update(to_json(settings, found));
    print_json(context, json);
  } else {
    if (!picture.empty()) context.out << "Estimated from the picture\n";
    print_table(context.out, found);
  }
  return 0;
}

}  // namespace retrobump::commands
