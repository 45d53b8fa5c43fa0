// Running the debate's measurements.
#pragma once

#include <functional>

#include "hwmodels/registry.hpp"
#include "lab/debate/commands.hpp"
#include "lab/debate/findings.hpp"

namespace retrobump::lab {

struct DebateRun {
  const Registry& registry;
  const Scene& scene;
  float strength;  ///< What --strength is for that scene.
  Size size;
  RasterOptions raster;
  Words scene_words;  ///< The command line's words that chose the scene.
  /// The options that choose a model, whatever a scene file's own choice is.
  FunctionRef<Words(const Settings&)> words_for;
  /// The scene that some words of `render` describe.
  FunctionRef<Scene(const Words&)> load;
  FunctionRef<void(std::size_t done, std::size_t total)> progress;
};

Findings run_debate(const DebateRun& run);

/// What the parts of the experiment share. Each part plans tasks, which run in any order on one
/// thread each, so it takes its places in `findings` while it plans.
struct Experiment {
  explicit Experiment(const DebateRun& given);

  [[nodiscard]] Settings settings(std::string_view label) const {
    return run.registry.settings_for(label);
  }
  /// With the caveat, if it is no real chip.
  [[nodiscard]] std::string title_of(const Contender& contender) const;
  [[nodiscard]] Image<Argb> draw(Renderer& renderer, const Shot& shot) const;
  [[nodiscard]] Image<Argb> draw(const Scene& scene, std::string_view label) const;
  [[nodiscard]] SeamGauge gauge_for(const Scene& scene) const;
  /// `render` or `seams` of the debate's scene on one model. `changes` replace its own options.
  [[nodiscard]] std::string command(const char* name, const Settings& chosen, const Words& changes,
                                    const std::string& output = {}) const;

  const DebateRun& run;
  RasterOptions one_thread;
  SeamGauge gauge;
  Scene level;  ///< The scene with no bumps.
  Findings findings;
  std::vector<std::function<void()>> tasks;
  /// These run last, and so may read what the tasks have found.
  std::vector<std::function<void()>> afterwards;
};

std::vector<Material> with_bumps_times(std::vector<Material> materials, double factor);

void plan_trials(Experiment& experiment);
void plan_seam_plots(Experiment& experiment);
void plan_fidelity(Experiment& experiment);
void plan_emboss_weaknesses(Experiment& experiment);

}  // namespace retrobump::lab
