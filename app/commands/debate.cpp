#include "app/commands/debate.hpp"

#include <fmt/core.h>

#include "app/commands/common.hpp"
#include "app/commands/progress.hpp"
#include "app/words.hpp"
#include "formats/files.hpp"
#include "lab/debate/experiment.hpp"
#include "lab/debate/report.hpp"

namespace retrobump::commands {

lab::Findings run_experiment(const Context& context, const DebateOptions& options,
                             LoadedScene& loaded) {
  // The experiment's many renderers come and go, but want only a few forms of each map.
  loaded.scene.conversions = std::make_shared<Conversions>(Conversions::Keep::for_ever);
  const Registry& registry = context.registry;
  Progress progress(context);
  const auto show = [&](std::size_t done, std::size_t total) { progress.show(done, total); };
  const auto words_of = [&](const Settings& settings) {
    return words_for(registry, settings, loaded.description.model);
  };
  const auto load = [&](const lab::Words& words) {
    return load_scene(registry,
                      app::parse_scene_words(registry, app::pointers_to(words).data()).scene)
        .scene;
  };
  return lab::run_debate({.registry = registry,
                          .scene = loaded.scene,
                          .strength = loaded.description.strength,
                          .size = loaded.description.size,
                          .raster = raster_options_of(options.draw),
                          .scene_words = words_for(options.scene),
                          .words_for = words_of,
                          .load = load,
                          .progress = show});
}

int debate(const Context& context, const DebateOptions& options) {
  const std::filesystem::path folder = options.output;
  OutputFolder files(folder, "results.json", "retrobump-debate");
  files.check("index.html");
  LoadedScene loaded = load_scene(context.registry, options.scene);
  const lab::Findings findings = run_experiment(context, options, loaded);

  const std::string results = lab::debate_json(findings);
  const auto add = [&](const std::string& name, std::string_view bytes) {
    check_not_an_input((folder / name).string(), loaded.files);
    files.add(name, bytes);
  };
  add("index.html", lab::debate_page(findings, context.registry));
  add("results.json", results);
  for (const auto& [name, figure] : findings.figures) add(name + ".png", figure.png);
  for (const auto& [name, plot] : findings.plots) add(name + ".svg", lab::to_svg(plot));
  files.commit();

  print_notes(context, loaded.notes);
  if (options.json) {
    context.out << results;
  } else {
    context.out << fmt::format("{}\nThe report is {}\n", lab::overall_verdict(findings),
                               one_line((folder / "index.html").string()));
  }
  return 0;
}

}  // namespace retrobump::commands
