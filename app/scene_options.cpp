#include "app/scene_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.hpp"
#include "base/numbers.hpp"
#include "raster/error.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/frame_size.hpp"
#include "scene/mesh/mesh_file.hpp"

namespace retrobump::app {
namespace {

glm::vec3 parse_vector(std::string_view option, std::string_view text) {
  const auto numbers = parse_numbers<float, 3>(text, ',');
  if (!numbers) {
    throw Error(fmt::format("{} '{}' is not three numbers; write it as in -1,1,1", option, text));
  }
  for (const float number : *numbers) kCoordinateRange.check(option, number);
  return {(*numbers)[0], (*numbers)[1], (*numbers)[2]};
}

glm::vec3 parse_direction(std::string_view option, std::string_view text) {
  const auto numbers = parse_numbers<float, 3>(text, ',').value_or(std::array<float, 3>());
  const glm::vec3 direction(numbers[0], numbers[1], numbers[2]);
  if (unit_or(direction, {}) == glm::vec3(0)) {
    throw Error(fmt::format(
        "{} '{}' is not a direction; give three numbers, not all 0, as in -1,1,1", option, text));
  }
  return parse_vector(option, text);
}

glm::vec2 parse_repeat(const std::string& text) {
  const auto numbers =
      parse_numbers<float, 2>(text.find(',') == std::string::npos ? text + "," + text : text, ',');
  if (!numbers)
    throw Error(
        fmt::format("--repeat '{}' is not one number or two; write it as in 4 or 4,2", text));
  for (const float number : *numbers) kRepeatRange.check("--repeat", number);
  return {(*numbers)[0], (*numbers)[1]};
}

std::string text_of(glm::vec3 vector) {
  return fmt::format("{},{},{}", vector.x, vector.y, vector.z);
}

void override_number(auto& value, std::string_view option, std::optional<float> given,
                     Range range) {
  if (!given) return;
  const float number = *given;
  range.check(option, number);
  value = number;
}

void override_camera(SceneDescription& scene, const SceneOptions& options) {
  CameraDescription& camera = scene.camera;
  if (!options.eye.empty()) scene.move_eye(parse_vector("--eye", options.eye));
  if (!options.target.empty()) camera.target = parse_vector("--target", options.target);
  if (!options.up.empty()) camera.up = parse_direction("--up", options.up);
  override_number(camera.field_of_view, "--fov", options.fov, kFieldOfViewRange);
  override_number(camera.near, "--near", options.near, kLengthRange);
}

void override_lights(std::vector<LightDescription>& lights, const SceneOptions& options) {
  if (!options.light.empty()) {
    lights = {{{.vector = parse_direction("--light", options.light)}, true}};
  }
  if (options.moved_lights.size() > lights.size()) {
    throw Error(fmt::format("the scene has {} light(s); give --move-light once for each at most",
                            lights.size()));
  }
  for (std::size_t index = 0; const std::string& place : options.moved_lights) {
    auto& [light, follows_camera] = lights[index++];
    const auto parse = light.kind == Light::Kind::point ? parse_vector : parse_direction;
    light.vector = parse("--move-light", place);
    follows_camera = false;
  }
}

/// `choice` is a ModelChoice or ModelOptions.
void apply_choice(const auto& choice, Settings& settings) {
  settings.follow(choice.name);
  if (!choice.recipe.empty()) settings.choose_recipe(choice.recipe);
  for (const std::string& assignment : choice.switches) settings.set(assignment);
}

ModelChoice overridden(const Registry& registry, ModelChoice choice, const ModelOptions& options) {
  const auto model_of = [&](const std::string& label) {
    return label.empty() ? nullptr : &registry.settings_for(label).model();
  };
  if (!options.name.empty() && model_of(options.name) != model_of(choice.name)) {
    choice = {.name = options.name, .suited = choice.suited};
  }
  if (choice.name.empty() && options.recipe.empty() && options.switches.empty()) return choice;
  Settings settings = settings_of(registry, choice);
  apply_choice(options, settings);
  return choice_of(settings, choice.suited);
}

}  // namespace

RasterOptions raster_options_of(const DrawOptions& options) {
  RasterOptions result;
  if (!options.simd.empty()) result.backend = backend_named(lower_case(options.simd));
  if (options.threads != 0) result.threads = options.threads;
  result.walker =
      static_cast<WalkerKind>(index_of_name("walker", options.raster, {"tile", "scanline"}));
  return result;
}

bool is_scene_name(const std::string& source) {
  return is_mesh_file(source) || is_scene_file(source) ||
         (!std::filesystem::exists(source) &&
          std::ranges::count(names_of(builtin_scenes()), lower_case(source)) > 0);
}

SceneDescription describe_scene(const Registry& registry, const SceneOptions& options,
                                const ModelOptions& model) {
  SceneDescription scene = describe_source(
      options.source, [&](const ModelChoice& choice) { settings_of(registry, choice); });
  scene.model = overridden(registry, scene.model, model);
  if (!options.size.empty()) scene.size = parse_size(options.size);
  if (options.faces != 0) scene.set_faces(options.faces);
  if (!options.rotate.empty()) scene.rotate = parse_vector("--rotate", options.rotate);
  if (!options.repeat.empty()) scene.repeat = parse_repeat(options.repeat);
  map_options_of(options.map);  // checked even where no map is read
  scene.maps.replace_with({.height_map = options.height_map,
                           .normal_map = options.normal_map,
                           .base_map = options.base_map,
                           .env_map = options.env_map,
                           .reading = options.map});
  override_number(scene.strength, "--strength", options.strength, kStrengthRange);
  override_number(scene.ambient, "--ambient", options.ambient, kFractionRange);
  override_number(scene.time, "--time", options.time, kCoordinateRange);
  override_camera(scene, options);
  override_lights(scene.lights, options);
  return scene;
}

LoadedScene load_scene(const Registry& registry, const SceneOptions& options,
                       const ModelOptions& model) {
  return build_scene(describe_scene(registry, options, model));
}

Settings suited_settings(const Model& model, const SuitedRecipes& suited) {
  Settings settings(model);
  if (const auto recipe = suited.find(std::string(model.name)); recipe != suited.end())
    settings.choose_recipe(recipe->second);
  return settings;
}

Settings settings_of(const Registry& registry, const ModelChoice& choice) {
  if (choice.name.empty()) {
    throw Error("--model is required unless a scene file names one; 'retrobump models' lists them");
  }
  Settings settings = suited_settings(registry.settings_for(choice.name).model(), choice.suited);
  apply_choice(choice, settings);
  return settings;
}

std::vector<Settings> settings_of_each(const Registry& registry,
                                       std::span<const std::string> labels,
                                       const std::string& recipe,
                                       std::span<const std::string> switches,
                                       const ModelChoice& defaults) {
  std::vector<Settings> all;
  for (const std::string& label : labels) {
    const Model& model = registry.find(label.substr(0, label.find(':')));
    all.push_back(model.name == defaults.name ? settings_of(registry, defaults)
                                              : suited_settings(model, defaults.suited));
  }
  const auto apply_where_known = [&](const auto& apply) {
    std::vector<std::string> refusals;
    for (Settings& settings : all) {
      try {
        apply(settings);
      } catch (const Error& error) {
        refusals.emplace_back(error.what());
      }
    }
    if (refusals.size() == all.size()) throw Error(refusals.front());
  };
  if (!recipe.empty())
    apply_where_known([&](Settings& settings) { settings.choose_recipe(recipe); });
  for (const std::string& assignment : switches)
    apply_where_known([&](Settings& settings) { settings.set(assignment); });
  for (std::size_t i = 0; i < all.size(); ++i) all[i].follow(labels[i]);
  return all;
}

ModelChoice choice_of(const Settings& settings, const SuitedRecipes& suited) {
  const std::string name(settings.model().name);
  const bool is_usual = settings.recipe_index() == 0 && !suited.contains(name);
  return {name, std::string(is_usual ? "" : settings.recipe_name()), settings.changes(), suited};
}

SceneOptions with_view(SceneOptions options, const LoadedScene& loaded, const View& view) {
  const SceneDescription& scene = loaded.description;
  const Camera& camera = view.camera;
  const Camera& first = loaded.scene.view.camera;
  if (scene.camera.eye != camera.eye) options.eye = text_of(camera.eye);
  if (first.target != camera.target) options.target = text_of(camera.target);
  if (first.up != camera.up) options.up = text_of(camera.up);
  if (scene.camera.field_of_view.value_or(kUsualFieldOfView) != camera.field_of_view)
    options.fov = camera.field_of_view;
  if (first.near != camera.near || first.eye != camera.eye) options.near = camera.near;
  if (scene.ambient != view.ambient) options.ambient = view.ambient;
  if (scene.time != view.time) options.time = view.time;
  const auto is_as_described = [&](const LightDescription& described, const Light& light) {
    return described.placed_for(camera).vector == light.vector;
  };
  if (!std::ranges::equal(scene.lights, view.lights, is_as_described)) {
    options.moved_lights.clear();
    for (const Light& light : view.lights) options.moved_lights.push_back(text_of(light.vector));
  }
  return options;
}

std::vector<std::string> words_for(const SceneOptions& options) {
  std::vector<std::string> words{options.source};
  const auto add = [&](const std::string& name, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {"--" + name, value});
  };
  const auto add_number = [&](const std::string& name, std::optional<float> value) {
    if (value) add(name, fmt::format("{}", *value));
  };
  add("height-map", options.height_map);
  add("normal-map", options.normal_map);
  for (const auto& [name, value] : options.map) add(name, value);
  add("base-map", options.base_map);
  add("env-map", options.env_map);
  add("light", options.light);
  for (const std::string& place : options.moved_lights) add("move-light", place);
  add_number("ambient", options.ambient);
  add_number("strength", options.strength);
  if (options.faces != 0) add("faces", std::to_string(options.faces));
  add("rotate", options.rotate);
  add("repeat", options.repeat);
  add("eye", options.eye);
  add("target", options.target);
  add("up", options.up);
  add_number("fov", options.fov);
  add_number("near", options.near);
  add_number("time", options.time);
  add("size", options.size);
  return words;
}

std::vector<std::string> words_for(const Registry& registry, const Settings& settings,
                                   const ModelChoice& defaults) {
  const std::string name(settings.model().name);
  const Settings inherited = settings_of(registry, overridden(registry, defaults, {name}));
  std::vector<std::string> words{"--model", name};
  if (inherited.recipe_name() != settings.recipe_name()) {
    words.insert(words.end(), {"--recipe", std::string(settings.recipe_name())});
  }
  for (const std::string& change : settings.changes_from(inherited))
    words.insert(words.end(), {"--set", change});
  return words;
}

}  // namespace retrobump::app
