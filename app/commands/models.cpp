#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"

namespace retrobump::commands {
namespace {

Json model_json(const Model& model) {
  Json json{{"name", model.name},
            {"chip", model.chip},
            {"summary", model.summary},
            {"exact_against", model.exact_against},
            {"caveat", Settings(model).caveat()},
            {"recipes", Json::array()},
            {"switches", Json::array()},
            {"stages", Json::array()}};
  for (const Recipe& recipe : model.recipes) {
    json["recipes"].push_back({{"name", recipe.name}, {"summary", recipe.summary}});
  }
  for (const Switch& option : model.switches) {
    json["switches"].push_back({{"name", option.name},
                                {"values", option.values},
                                {"default", option.values[option.default_value]},
                                {"summary", option.summary},
                                {"owner", option.owner == kDevice ? "chip" : "driver"},
                                {"evidence", name_of(option.evidence)}});
  }
  for (const Preset& preset : model.presets) json["presets"][preset.name] = preset.switches;
  for (const Stage& stage : model.stages()) {
    json["stages"].push_back(
        {{"name", stage.name}, {"evidence", name_of(stage.evidence)}, {"source", stage.source}});
  }
  return json;
}

void print_summary(std::ostream& out, const Model& model) {
  out << fmt::format("{:<14}{}\n{:<14}Exact against: {}\n", model.name, model.summary, "",
                     model.exact_against);
}

void print_details(std::ostream& out, const Model& model) {
  print_summary(out, model);
  out << "\nRecipes (--recipe NAME; the first is the default)\n";
  for (const Recipe& recipe : model.recipes)
    out << fmt::format("  {:<18}{}\n", recipe.name, recipe.summary);
  if (!model.switches.empty()) out << "\nSwitches (--set NAME=VALUE)\n";
  for (const Switch& option : model.switches) {
    out << fmt::format("  {}={}  (default {}, {})\n      {}\n", option.name,
                       fmt::join(option.values, "|"), option.values[option.default_value],
                       name_of(option.evidence), option.summary);
  }
  if (!model.presets.empty()) out << "\nSets of switches (--set like=NAME)\n";
  for (const Preset& preset : model.presets)
    out << fmt::format("  {:<18}{}\n      {}\n", preset.name, preset.program,
                       fmt::join(preset.switches, " "));
  if (!model.stages().empty()) out << "\nStages\n";
  for (const Stage& stage : model.stages()) {
    out << fmt::format("  {:<24}{:<12}{}\n", stage.name, name_of(stage.evidence), stage.source);
  }
}

}  // namespace

int models(const Context& context, const ModelsOptions& options) {
  if (!options.model.empty()) {
    const Model& model = context.registry.find(options.model);
    options.json ? print_json(context, model_json(model)) : print_details(context.out, model);
  } else if (options.json) {
    Json all = Json::array();
    for (const Model& model : context.registry.models) all.push_back(model_json(model));
    print_json(context, {{"models", all}});
  } else {
    for (const Model& model : context.registry.models) print_summary(context.out, model);
    context.out
        << "\n'retrobump models NAME' shows a model's recipes, switches, stages and evidence.\n";
  }
  return 0;
}

}  // namespace retrobump::commands
