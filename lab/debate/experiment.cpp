#include "lab/debate/experiment.hpp"

#include <atomic>

namespace retrobump::lab {

Experiment::Experiment(const DebateRun& given)
    : run(given),
      one_thread{run.raster.backend, 1, run.raster.walker},
      gauge(gauge_for(run.scene)),
      level(run.scene),
      findings{.scene = run.scene.name,
               .command = command_line("debate", {run.scene_words}, "debate-rerun"),
               .triangles = run.scene.triangle_count()} {
  level.materials = with_bumps_times(level.materials, 0);
}

std::string Experiment::title_of(const Contender& contender) const {
  return settings(contender.label).with_caveat(contender.title);
}

Image<Argb> Experiment::draw(Renderer& renderer, const Shot& shot) const {
  Rasterizer rasterizer(one_thread);
  Frame frame;
  renderer.draw(shot, rasterizer, frame);
  return frame.to_image();
}

Image<Argb> Experiment::draw(const Scene& scene, std::string_view label) const {
  return draw(*settings(label).prepare(scene), {scene.view, run.size});
}

SeamGauge Experiment::gauge_for(const Scene& scene) const {
  Rasterizer rasterizer(one_thread);
  return {scene, run.size, rasterizer};
}

std::string Experiment::command(const char* name, const Settings& chosen, const Words& changes,
                                const std::string& output) const {
  return command_line(name, {with_changes(run.scene_words, changes), run.words_for(chosen)},
                      output);
}

std::vector<Material> with_bumps_times(std::vector<Material> materials, double factor) {
  for (Material& material : materials) material.relief.strength *= static_cast<float>(factor);
  return materials;
}

Findings run_debate(const DebateRun& run) {
  Experiment experiment(run);
  for (const auto plan : {plan_fidelity, plan_trials, plan_seam_plots, plan_emboss_weaknesses})
    plan(experiment);
  const auto& tasks = experiment.tasks;
  std::atomic<std::size_t> done = 0;
  ThreadPool(run.raster.threads)
      .for_each(tasks.size(), FloatMode::ieee, [&](std::size_t task, int thread) {
        tasks[task]();
        ++done;
        if (thread == 0) run.progress(done, tasks.size());
      });
  for (const auto& task : experiment.afterwards) task();
  return std::move(experiment.findings);
}

}  // namespace retrobump::lab
