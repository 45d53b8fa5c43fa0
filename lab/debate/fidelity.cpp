// How near each contender's bumps are to Blinn's, and where emboss fails.
#include <fmt/core.h>

#include "hwmodels/provenance.hpp"
#include "lab/debate/sweeps.hpp"

namespace retrobump::lab {
namespace {

/// One model, with the bumps of a scene and without them. The scenes must outlive it.
class BumpsAlone {
 public:
  BumpsAlone(const Experiment& experiment, std::string_view label, const Scene& bumpy,
             const Scene& level)
      : bumpy_(experiment.settings(label).prepare(bumpy)),
        level_(experiment.settings(label).prepare(level)),
        rasterizer_(experiment.one_thread) {}

  Image<float> under(const Shot& shot) { return relief_in(draw(*bumpy_, shot), level_under(shot)); }
  Image<Argb> level_under(const Shot& shot) { return draw(*level_, shot); }

 private:
  Image<Argb> draw(Renderer& renderer, const Shot& shot) {
    renderer.draw(shot, rasterizer_, frame_);
    return frame_.to_image();
  }

  std::unique_ptr<Renderer> bumpy_, level_;
  Rasterizer rasterizer_;
  Frame frame_;
};

constexpr Contender kNoBumps{"plain", "plain", "No bumps at all", kControl.pen};
constexpr std::array kFidelityLines{kFace, kVendor, kProposed, kEmboss, kDot3, kEmbm, kNoBumps};

constexpr Size kExhibitSize{400, 300};

/// A picture of the built-in square, which is the same in every report.
struct Exhibit {
  const char *name, *label, *title;
};

void plan_exhibits(Experiment& experiment, Words words, std::initializer_list<Exhibit> exhibits) {
  words.insert(words.begin(), "quad");
  words.insert(words.end(),
               {"--size", fmt::format("{}x{}", kExhibitSize.width, kExhibitSize.height)});
  std::vector<std::pair<Figure*, Settings>> places;
  for (const auto& [name, label, title] : exhibits) {
    places.emplace_back(
        &(experiment.findings.figures[name] = {.title = title,
                                               .command = command_line("render",
                                                                       {words, {"--model", label}},
                                                                       fmt::format("{}.png", name)),
                                               .source = FigureSource{words, label}}),
        experiment.settings(label));
  }
  experiment.tasks.emplace_back([&experiment, words, places] {
    const Scene scene = experiment.run.load(words);
    for (const auto& [figure, settings] : places) {
      figure->png =
          encode_png(experiment.draw(*settings.prepare(scene), {scene.view, kExhibitSize}),
                     provenance({&settings, 1}, scene.name));
    }
  });
}

}  // namespace

void plan_fidelity(Experiment& experiment) {
  const Scene& scene = experiment.run.scene;
  Plot& plot = add_plot(experiment, "error-by-light",
                        {.title = "Error of the bumps alone",
                         .x_label = kElevationAxis,
                         .y_label = "Mean error against Blinn's, levels of 255",
                         .xs = kElevations,
                         .source = scene.name + ", under one distant light"},
                        kFidelityLines);
  for (const Contender& line : kFidelityLines)
    experiment.findings.fidelity[line.name] = {experiment.title_of(line)};
  experiment.tasks.emplace_back([&] {
    std::vector<Shot> shots;
    shots.reserve(plot.xs.size() + 1);
    for (const double degrees : plot.xs)
      shots.push_back({lit_from(scene.view, degrees), experiment.run.size});
    shots.push_back({scene.view, experiment.run.size});
    std::vector<Image<float>> truths;
    truths.reserve(shots.size());
    Scene bare = experiment.level;  // which spares the control a map of floats that are all 0
    for (Material& material : bare.materials) material.relief = Relief();
    BumpsAlone control(experiment, kControl.label, scene, bare);
    for (const Shot& shot : shots) truths.push_back(control.under(shot));
    const Image<Argb> outline = control.level_under(shots.back());

    for (std::size_t line = 0; line < kFidelityLines.size(); ++line) {
      std::optional<BumpsAlone> model;
      if (std::string_view(kFidelityLines[line].name) != kNoBumps.name)
        model.emplace(experiment, kFidelityLines[line].label, scene, experiment.level);
      const auto error = [&](std::size_t i) {
        return relief_error(model ? model->under(shots[i]) : Image<float>(shots[i].size), truths[i],
                            outline);
      };
      for (std::size_t i = 0; i < plot.xs.size(); ++i) plot.series[line].ys[i] = error(i).mean;
      experiment.findings.fidelity.at(kFidelityLines[line].name).error = error(plot.xs.size());
    }
    experiment.findings.has_bumps = experiment.findings.fidelity.at(kNoBumps.name).error.mean > 0;
  });
}

void plan_emboss_weaknesses(Experiment& experiment) {
  Plot& plot = add_plot(experiment, "relief-by-light",
                        {.title = "Relief on a flat wall",
                         .x_label = kElevationAxis,
                         .y_label = "Mean relief, levels of 255",
                         .xs = kElevations,
                         .source = "the built-in quad, under one distant light"},
                        std::array{kFace, kVendor, kProposed, kEmboss, kControl});
  experiment.tasks.emplace_back([&] {
    const Scene wall = experiment.run.load({"quad"});
    Scene level = wall;
    level.materials = with_bumps_times(wall.materials, 0);
    const Image<Argb> outline =
        experiment.draw(*experiment.settings("plain").prepare(level), {wall.view, kExhibitSize});
    for (Series& line : plot.series) {
      BumpsAlone model(experiment, line.key, wall, level);
      for (std::size_t i = 0; i < plot.xs.size(); ++i)
        line.ys[i] =
            mean_relief(model.under({lit_from(wall.view, plot.xs[i]), kExhibitSize}), outline);
    }
  });

  plan_exhibits(experiment, {"--light", "0,0,1", "--base-map", "builtin:studs", "--fov", "20"},
                {{"overhead-blinn", kControl.label, "Blinn's method, lit head on"},
                 {"overhead-face", kFace.label, "PowerVR, lit head on"},
                 {"overhead-emboss", kEmboss.label, "Emboss, lit head on"}});
  plan_exhibits(experiment,
                {"--height-map", "builtin:scratches", "--base-map", "builtin:studs", "--light",
                 "2,0,1", "--fov", "8"},
                {{"scratch-blinn", kControl.label, "Blinn's method, on thin scratches"},
                 {"scratch-emboss", kEmboss.label, "Emboss"},
                 {"scratch-emboss-deep", "voodoo:shift=6", "Emboss, with a longer shift"}});
  plan_exhibits(experiment,
                {"--height-map", "builtin:engraving", "--base-map", "builtin:studs", "--fov", "6"},
                {{"fine-blinn", kControl.label, "Blinn's method, on a map of 1024 texels"},
                 {"fine-face", kFace.label, "PowerVR, which holds all of it"},
                 {"fine-emboss", kEmboss.label, "Emboss, with the map cut to 256"}});
}

}  // namespace retrobump::lab
