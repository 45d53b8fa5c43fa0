#include "hwmodels/model.hpp"

#include <fmt/core.h>

#include "base/ascii.hpp"
#include "base/names.hpp"
#include "hwmodels/state_device.hpp"
#include "raster/error.hpp"

namespace retrobump {

Switch Switch::with_default(std::string_view value, Evidence grade) const {
  Switch changed = *this;
  changed.default_value = index_of_name(name, value, values);
  changed.evidence = grade;
  return changed;
}

Settings::Settings(const Model& model) : model_(&model) {
  for (const Switch& option : model.switches) values_.push_back(option.default_value);
}

void Settings::choose_recipe(std::string_view name) {
  recipe_ = index_of_name(fmt::format("{} recipe", model_->name), name, names_of(model_->recipes));
}

std::size_t Settings::index_of_switch(std::string_view name) const {
  return index_of_name(fmt::format("{} switch", model_->name), name, names_of(model_->switches));
}

void Settings::set(std::string_view assignment) {
  const auto set_switch = [&](std::string_view text) {
    const std::size_t index = index_of_switch(text.substr(0, text.find('=')));
    const Switch& option = model_->switches[index];
    values_[index] = index_of_name(fmt::format("{} value", option.name),
                                   text.substr(text.find('=') + 1), option.values);
  };
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw Error(fmt::format("the switch '{}' has no value; write NAME=VALUE", assignment));
  }
  const auto& presets = model_->presets;
  if (presets.empty() || !equal_ignoring_case(assignment.substr(0, equals), "like"))
    return set_switch(assignment);
  const std::string_view name = assignment.substr(equals + 1);
  for (const auto each : presets[index_of_name("like value", name, names_of(presets))].switches)
    set_switch(each);
}

void Settings::check_for_replay() const {
  for (std::size_t index = 0; const Switch& option : model_->switches) {
    if (values_[index++] != option.default_value && option.owner == Switch::Owner::driver) {
      throw Error(fmt::format("the trace itself decides '{}'; change it there, or render again",
                              option.name));
    }
  }
}

std::unique_ptr<Renderer> Settings::prepare(const Scene& scene) const {
  for (const auto& [mesh, material] : scene.objects) {
    check_corners(mesh.triangles, mesh.vertices.size());
    if (material >= scene.materials.size())
      throw Error(fmt::format("an object has material {}, which the scene lacks", material));
  }
  std::unique_ptr<Renderer> renderer;
  with_float_mode(FloatMode::ieee, [&] { renderer = model_->make_renderer(scene, *this); });
  for (const std::string& note : caveat_notes()) renderer->omissions.push_back(note);
  return renderer;
}

std::string Renderer::trace() const {
  throw Error("a floating-point reference has no native commands to trace; choose a chip");
}

std::string Renderer::dump() const { throw Error("only the PowerVR has frame dumps"); }

std::string Settings::trace_of(const Renderer& renderer) const {
  std::string text;
  with_float_mode(FloatMode::ieee, [&] { text = renderer.trace(); });
  std::string lines;
  for (std::size_t index = 0; const Switch& option : model_->switches) {
    const std::size_t value = values_[index++];
    if (option.owner == Switch::Owner::device && value != 0)
      lines += fmt::format("set {}={}\n", option.name, option.values[value]);
  }
  text.insert(text.find('\n') + 1, lines);
  return text;
}

void Settings::follow(std::string_view label) {
  for (std::size_t colon = 0; (colon = label.find(':')) != std::string_view::npos;) {
    label.remove_prefix(colon + 1);
    const std::string_view part = label.substr(0, label.find(':'));
    part.find('=') == std::string_view::npos ? choose_recipe(part) : set(part);
  }
}

std::string Settings::label() const {
  std::string text(model_->name);
  if (recipe_ != 0) text.append(":").append(recipe_name());
  for (const std::string& change : changes()) text.append(":").append(change);
  return text;
}

std::string_view Settings::caveat() const {
  return model_->caveat != nullptr ? model_->caveat(*this) : "";
}

std::string Settings::with_caveat(const std::string& words) const {
  return caveat().empty() ? words : fmt::format("{} ({})", words, caveat());
}

std::string Settings::caption() const { return with_caveat(label()); }

std::string Settings::readable_caption(int passes) const {
  std::string words(model_->title ? model_->title(*this) : model_->name);
  if (recipe_ != 0) words.append(", recipe ").append(recipe_name());
  for (const std::string& change : changes()) words.append(", ").append(change);
  if (passes > 0 && !model_->chip.empty())
    words += fmt::format(", {} pass{}", passes, passes > 1 ? "es" : "");
  return with_caveat(words);
}

Notes Settings::caveat_notes() const {
  if (caveat().empty()) return {};
  return {fmt::format("{}: {}", label(), caveat())};
}

std::string_view Settings::recipe_name() const { return model_->recipes[recipe_].name; }

std::string_view Settings::value_of(std::string_view name) const {
  const std::size_t index = index_of_switch(name);
  return model_->switches[index].values[values_[index]];
}

std::vector<std::string> Settings::changes_from(const Settings& other) const {
  std::vector<std::string> changed;
  for (std::size_t index = 0; index < values_.size(); ++index) {
    if (values_[index] == other.values_[index]) continue;
    const Switch& option = model_->switches[index];
    changed.push_back(fmt::format("{}={}", option.name, option.values[values_[index]]));
  }
  return changed;
}

}  // namespace retrobump
