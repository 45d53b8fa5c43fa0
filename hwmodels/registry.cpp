#include "hwmodels/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "formats/names.hpp"
#include "hwmodels/g400/driver.hpp"
#include "hwmodels/geforce2/driver.hpp"
#include "hwmodels/geforce3/driver.hpp"
#include "hwmodels/ideal/drivers.hpp"
#include "hwmodels/pvr2/driver.hpp"
#include "hwmodels/voodoo/driver.hpp"

namespace retrobump {

Registry Registry::builtin() {
  Registry registry{{voodoo::model(), pvr2::flat_model(), pvr2::gouraud_model(), geforce2::model(),
                     g400::model(), geforce3::model()}};
  for (Model& model : ideal::models()) registry.models.push_back(std::move(model));
  return registry;
}

const Model& Registry::find(std::string_view name) const {
  return models[index_of_name("model", name, names_of(models))];
}

Settings Registry::settings_for(std::string_view label) const {
  Settings settings(find(label.substr(0, label.find(':'))));
  settings.follow(label);
  return settings;
}

const Model& Registry::find_for(TraceReader trace) const {
  const std::string_view first_word = trace.word("the format's name");
  std::set<std::string_view> formats;
  for (const Model& model : models) {
    if (model.replay == nullptr) continue;
    if (equal_ignoring_case(first_word, model.trace_format)) return model;
    formats.insert(model.trace_format);
  }
  trace.fail(fmt::format("not a trace; one starts with {}", fmt::join(formats, ", ")));
}

Stage Registry::find_stage(std::string_view name) const {
  std::vector<Stage> stages;
  std::vector<std::string> names;
  std::set<std::string_view> chips;
  for (const Model& model : models) {
    if (!chips.insert(model.chip).second) continue;
    for (Stage& stage : model.stages()) {
      if (!stage.evaluate) continue;
      names.push_back(fmt::format("{}/{}", model.chip, stage.name));
      stages.push_back(std::move(stage));
    }
  }
  return stages[index_of_name("stage", name, {names.begin(), names.end()})];
}

}  // namespace retrobump
