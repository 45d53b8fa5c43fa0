// Everything that the visitor has chosen, as plain values.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "hwmodels/registry.hpp"
#include "scene/description.hpp"

namespace retrobump::viewer {

enum class Arrangement { single, wipe, grid, difference };

struct Overlays {
  bool edges = false;
  bool seams = false;
  bool mip_levels = false;
  std::optional<int> pass;  ///< Shown alone; counted from 0.

  bool operator==(const Overlays&) const = default;
};

struct State {
  /// How many of `models` belong to the wipe and the difference. The grid's follow them.
  static constexpr std::size_t kPair = 2;
  static constexpr int kFewestFaces = 8;
  static constexpr int kMostFaces = 1 << 18;

  /// The indices of the models that the arrangement draws.
  [[nodiscard]] std::vector<std::size_t> shown() const;
  /// The first column that the right model fills.
  [[nodiscard]] int wipe_column() const {
    return static_cast<int>(wipe * static_cast<float>(size.width));
  }
  /// Also moves `chosen` to a model that the arrangement draws.
  void arrange(Arrangement next);
  /// In the grid this chooses that model's cell, if it has one.
  void set_model(const Model& model);
  /// Takes a new scene's recipes, for each model whose own the visitor has not changed.
  void suit(const SuitedRecipes& recipes);
  /// Goes this many powers up or down.
  void magnify(int steps);

  [[nodiscard]] Settings& settings() { return models[chosen]; }
  [[nodiscard]] const Settings& settings() const { return models[chosen]; }

  std::vector<Settings> models;
  SuitedRecipes suited;
  std::size_t chosen = 0;  ///< The model that is edited, inspected and saved.
  Arrangement arrangement = Arrangement::wipe;
  float wipe = 0.5F;  ///< From 0 at the left to 1 at the right.
  Overlays overlays;

  bool is_trace = false;    ///< A trace has its own size, and no light, camera or mesh.
  std::size_t picture = 0;  ///< Of a recording that has several.
  std::size_t pictures = 1;
  View view{.lights = {}};
  std::size_t light = 0;  ///< The one that a drag moves.
  Size size{640, 480};
  float strength = 1;
  int faces = 0;  ///< 0 if the scene's number cannot be changed.
  bool is_animating = false;

  std::optional<glm::ivec2> pixel;  ///< Of the chosen model; its history is shown.
  int magnification = 8;
  bool shows_loupe = false;
  bool shows_help = false;
  bool shows_panels = true;
  bool is_full_screen = false;
};

/// The pair, then each of the registry's chips for the grid.
std::vector<Settings> with_chips(const Settings& left, const Settings& right,
                                 const Registry& registry);

}  // namespace retrobump::viewer
