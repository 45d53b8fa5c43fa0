#include "demos/viewer/state.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "app/scene_options.hpp"

namespace retrobump::viewer {

std::vector<std::size_t> State::shown() const {
  if (arrangement == Arrangement::single) return {chosen};
  if (arrangement != Arrangement::grid) return {0, 1};
  std::vector<std::size_t> chips(models.size() - kPair);
  std::iota(chips.begin(), chips.end(), kPair);
  return chips;
}

void State::arrange(Arrangement next) {
  if (next == Arrangement::grid && models.size() == kPair) return;
  const bool changes_models = (next == Arrangement::grid) != (arrangement == Arrangement::grid);
  arrangement = next;
  if (!changes_models) return;
  pixel.reset();
  const Model& model = settings().model();
  chosen = next == Arrangement::grid ? kPair : 0;
  if (next != Arrangement::wipe && next != Arrangement::difference) set_model(model);
}

void State::set_model(const Model& model) {
  if (arrangement != Arrangement::grid) {
    if (&settings().model() != &model) settings() = app::suited_settings(model, suited);
    return;
  }
  for (const std::size_t index : shown()) {
    if (&models[index].model() == &model) chosen = index;
  }
}

void State::suit(const SuitedRecipes& recipes) {
  for (Settings& each : models) {
    if (each.recipe_name() == app::suited_settings(each.model(), suited).recipe_name())
      each.choose_recipe(app::suited_settings(each.model(), recipes).recipe_name());
  }
  suited = recipes;
}

void State::magnify(int steps) {
  constexpr std::array kPowers{2, 3, 4, 6, 8, 12, 16, 24, 32};
  const auto now = std::ranges::find(kPowers, magnification) - kPowers.begin();
  magnification = kPowers[std::clamp<std::ptrdiff_t>(now + steps, 0, kPowers.size() - 1)];
}

std::vector<Settings> with_chips(const Settings& left, const Settings& right,
                                 const Registry& registry) {
  std::vector<Settings> models{left, right};
  for (const Model& model : registry.models) {
    if (!model.chip.empty()) models.emplace_back(model);
  }
  return models;
}

}  // namespace retrobump::viewer
