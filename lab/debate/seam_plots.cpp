// How the seam changes with the mesh, the bumps and the light.
#include <fmt/core.h>

#include "lab/debate/sweeps.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/mesh/shapes.hpp"

namespace retrobump::lab {
namespace {

constexpr std::array kLines{kFace, kVendor, kProposed, kEmboss, kThirdVertex};

Plot& add_seam_plot(Experiment& experiment, const std::string& name, Plot plot) {
  plot.y_label = "Mean step, levels of 255";
  plot.y_is_logarithmic = true;
  plot.threshold = kThreshold;
  return add_plot(experiment, name, std::move(plot), kLines);
}

/// A built-in shape in the first material of `scene`, under its first light.
Scene dressed_like(const Scene& scene, Scene shape) {
  const Camera& camera = scene.view.camera;
  shape.materials = {scene.materials.at(0)};
  shape.conversions = scene.conversions;
  shape.view.lights = {light_from(
      glm::mat3(camera.view_matrix()) * scene.view.lights.at(0).direction_from(camera.target),
      shape.view.camera)};
  return shape;
}

void plan_shapes(Experiment& experiment, const std::string& name, Plot axes,
                 Scene (*make_shape)(double x)) {
  axes.source = fmt::format("{}, in the first material of {} and under its first light",
                            axes.source, experiment.run.scene.name);
  Plot& plot = add_seam_plot(experiment, name, std::move(axes));
  for (std::size_t i = plot.xs.size(); i-- > 0;) {
    experiment.tasks.emplace_back([&experiment, &plot, i, make_shape] {
      const Scene scene = dressed_like(experiment.run.scene, make_shape(plot.xs[i]));
      const SeamGauge gauge = experiment.gauge_for(scene);
      for (Series& line : plot.series) {
        SeamProbe probe(scene, experiment.settings(line.key), scene.materials);
        line.ys[i] = gauge.mean_smooth_step(probe, scene.view);
      }
    });
  }
}

void plan_strengths(Experiment& experiment) {
  constexpr std::size_t kAsTried = 2;  // the place of 1 among the depths, which the trials measure
  const Scene& scene = experiment.run.scene;
  Plot& plot = add_seam_plot(experiment, "seam-by-strength",
                             {.title = "Seam by depth of the bumps",
                              .x_label = "Times the scene's depth",
                              .xs = {0, 0.5, 1, 2, 4},
                              .source = scene.name,
                              .example = experiment.command(
                                  "seams", experiment.settings(kVendor.label),
                                  {"--strength", fmt::format("{}", experiment.run.strength / 2)})});
  for (std::size_t index = 0; Series & line : plot.series) {
    experiment.tasks.emplace_back([&] {
      for (std::size_t i = 0; i < plot.xs.size(); ++i) {
        if (i == kAsTried) continue;
        SeamProbe probe(scene, experiment.settings(line.key),
                        with_bumps_times(scene.materials, plot.xs[i]));
        line.ys[i] = experiment.gauge.mean_smooth_step(probe, scene.view);
      }
    });
    experiment.afterwards.emplace_back([&, name = kLines[index++].name] {
      line.ys[kAsTried] = experiment.findings.mean_step(name);
      experiment.findings.faceting[name] = line.ys.front();
    });
  }
}

void plan_lights(Experiment& experiment) {
  const Scene& scene = experiment.run.scene;
  Plot& plot =
      add_seam_plot(experiment, "seam-by-light",
                    {.title = "Seam by angle of the light",
                     .x_label = kElevationAxis,
                     .xs = kElevations,
                     .source = scene.name + ", under one distant light",
                     .example = experiment.command("seams", experiment.settings(kVendor.label),
                                                   words_for_light(30))});
  for (Series& line : plot.series) {
    experiment.tasks.emplace_back([&] {
      SeamProbe probe(scene, experiment.settings(line.key), scene.materials);
      for (std::size_t i = 0; i < plot.xs.size(); ++i)
        line.ys[i] = experiment.gauge.mean_smooth_step(probe, lit_from(scene.view, plot.xs[i]));
    });
  }
}

}  // namespace

void plan_seam_plots(Experiment& experiment) {
  plan_shapes(experiment, "seam-by-faces",
              {.title = "Seam by number of faces",
               .x_label = "Faces of a sphere, about",
               .xs = {32, 128, 512, 2048, 8192},
               .x_is_logarithmic = true,
               .source = "the built-in sphere"},
              [](double faces) { return make_builtin_scene("sphere", static_cast<int>(faces)); });
  plan_shapes(experiment, "seam-by-crease",
              {.title = "Seam by angle between faces",
               .x_label = "Degrees between two panels",
               .xs = {5, 15, 30, 45, 60},
               .source = "the built-in crease"},
              [](double degrees) {
                Scene scene = make_builtin_scene("crease");
                scene.objects[0].mesh = make_crease(static_cast<float>(degrees));
                return scene;
              });
  plan_strengths(experiment);
  plan_lights(experiment);
}

}  // namespace retrobump::lab
