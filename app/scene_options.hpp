// From options to the scene and the settings that they describe, and back.
#pragma once

#include <string>
#include <vector>

#include "app/options.hpp"
#include "hwmodels/registry.hpp"
#include "scene/description.hpp"

namespace retrobump::app {

RasterOptions raster_options_of(const DrawOptions& options);

bool is_scene_name(const std::string& source);

/// The built-in scene, mesh or scene file, with whatever the options give in place of its own. A
/// scene file's recipe and switches belong to its model, and are dropped with it.
SceneDescription describe_scene(const Registry& registry, const SceneOptions& options,
                                const ModelOptions& model = {});

LoadedScene load_scene(const Registry& registry, const SceneOptions& options,
                       const ModelOptions& model = {});

/// With the recipe that suits the scene, if it names one for this model.
Settings suited_settings(const Model& model, const SuitedRecipes& suited);
/// Throws an Error if no model is named.
Settings settings_of(const Registry& registry, const ModelChoice& choice);
/// Each label is MODEL, then any of :RECIPE and :SWITCH=VALUE. `recipe` and `switches` go to every
/// model that has them, and a scene file's own `defaults` go to its model.
std::vector<Settings> settings_of_each(const Registry& registry,
                                       std::span<const std::string> labels,
                                       const std::string& recipe,
                                       std::span<const std::string> switches,
                                       const ModelChoice& defaults);
/// With only the recipe and switches that are off their default.
ModelChoice choice_of(const Settings& settings, const SuitedRecipes& suited = {});

/// The options that loaded `loaded`, changed so that they give exactly `view` at any size. Its
/// lights may have moved, and are otherwise the scene's.
SceneOptions with_view(SceneOptions options, const LoadedScene& loaded, const View& view);

/// The words of a command line that gives these options, SCENE first.
std::vector<std::string> words_for(const SceneOptions& options);
/// The words that choose exactly `settings`, whatever a scene file's own `defaults` are.
std::vector<std::string> words_for(const Registry& registry, const Settings& settings,
                                   const ModelChoice& defaults);

}  // namespace retrobump::app
