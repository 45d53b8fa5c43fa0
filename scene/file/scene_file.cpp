#include "scene/file/scene_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/file/key_reader.hpp"
#include "scene/mesh/mesh_file.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;
using namespace scene_keys;

constexpr int kUsualFaces = 2304;

template <class Value>
Value read_table(const Entry& table) {
  Value value;
  TableReader key(table);
  scene_keys::list(key, value);
  key.finish();
  return value;
}

void check_version(const fs::path& path, const Entry* version) {
  if (version == nullptr) fail_at(path, 1, "not a scene file, which starts with 'version = 1'");
  const int number = version->number<int>(*version->value, {1, 1e6F});
  if (number > kSceneFileVersion) {
    version->fail(fmt::format("scene version {} is newer than this program; update it", number));
  }
}

/// A switch's value may be typed as a number or, for on and off, as a truth.
std::string switch_value(const Entry& entry) {
  if (const auto* truth = entry.value->as_boolean()) return truth->get() ? "on" : "off";
  if (const auto* number = entry.value->as_integer()) return std::to_string(number->get());
  return entry.text();
}

ModelChoice read_model(TableReader& key, const ModelCheck& check) {
  ModelChoice model;
  const auto confirm = [&](const Entry& entry) {
    if (model.name.empty()) entry.fail(fmt::format("'{}' needs a 'model' above it", entry.key));
    if (check) entry.blame([&] { check(model); });
  };
  for (const auto& [name, text] : {std::pair("model", &model.name), {"recipe", &model.recipe}}) {
    key(name, *text);
    if (key.has(name)) confirm(*key.find(name));
  }
  if (const Entry* switches = key.find("switches")) {
    for (const Entry& entry : entries_of(*switches)) {
      model.switches.push_back(fmt::format("{}={}", entry.key, switch_value(entry)));
      confirm(entry);
    }
  }
  if (const Entry* recipes = key.find("recipes")) {
    for (const Entry& entry : entries_of(*recipes)) {
      const std::string& recipe = model.suited[lower_case(entry.key)] = entry.text();
      if (check) entry.blame([&] { check({entry.key, recipe}); });
    }
  }
  return model;
}

std::vector<LightDescription> read_lights(const std::vector<Entry>& tables) {
  std::vector<LightDescription> lights;
  for (const Entry& table : tables) {
    if (lights.size() == kMaxLights) {
      table.fail(fmt::format("a scene may have {} lights at most; remove this one", kMaxLights));
    }
    const Light& light = lights.emplace_back(read_table<LightDescription>(table)).light;
    if (light.kind == Light::Kind::directional && light.vector == glm::vec3(0)) {
      table.fail("this light's direction is all 0; point it toward the light");
    }
  }
  return lights;
}

std::vector<MaterialDescription> read_materials(const Entry& tables) {
  constexpr std::string_view kRemedy = "a material needs a name, as in [material.stone]";
  if (!tables.value->is_table()) tables.fail(kRemedy);
  std::vector<MaterialDescription> materials;
  for (Entry& table : entries_of(tables)) {
    if (!table.value->is_table() || table.key.empty()) table.fail(kRemedy);
    std::string name = std::exchange(table.key, "material");
    materials.emplace_back(read_table<MaterialDescription>(table)).name = std::move(name);
  }
  return materials;
}

ObjectDescription read_object(const Entry& table, const Names& materials) {
  auto object = read_table<ObjectDescription>(table);
  if (!object.material.empty() && std::ranges::count(materials, object.material) == 0) {
    TableReader key(table);
    object.material = materials[key.find("material")->blame([&] {
      return index_of_name("material", object.material, materials);
    })];
  }
  const bool is_round = object.shape == Shape::cylinder || object.shape == Shape::sphere ||
                        object.shape == Shape::torus || object.shape == Shape::disc;
  if (is_round && !object.faces && !object.grid) object.faces = kUsualFaces;
  return object;
}

}  // namespace

bool is_scene_file(const fs::path& path) { return extension_of(path) == ".toml"; }

SceneDescription read_scene_file(const fs::path& path, const ModelCheck& check) {
  const toml::table root = read_toml(path);
  TableReader key({&path, 1, "", &root});
  const Entry* version = key.find("version");
  if (version != nullptr) check_version(path, version);  // first, as a later one has other keys

  SceneDescription scene{.name = path.filename().string(), .file = path};
  scene_keys::list(key, scene);
  for (const char* name : {"model", "recipe", "switches", "recipes", "maps", "camera", "light",
                           "material", "object"}) {
    key.find(name);
  }
  key.finish();
  check_version(path, version);

  scene.model = read_model(key, check);
  if (const Entry* maps = key.find("maps")) scene.maps = read_table<MapSources>(*maps);
  if (const Entry* camera = key.find("camera"))
    scene.camera = read_table<CameraDescription>(*camera);
  if (const auto lights = items_of(key.find("light")); !lights.empty()) {
    scene.lights = read_lights(lights);
  }
  if (const Entry* materials = key.find("material")) scene.materials = read_materials(*materials);
  const Names materials = names_of(scene.materials);
  for (const Entry& table : items_of(key.find("object"))) {
    scene.objects.push_back(read_object(table, materials));
  }
  if (scene.objects.empty())
    throw Error(path.string() + ": it has nothing to draw; add an [[object]]");
  return scene;
}

SceneDescription describe_source(const std::string& source, const ModelCheck& check) {
  const fs::path path = source;
  if (std::error_code absent; path.has_extension() && fs::is_other(path, absent)) {
    throw Error(source + ": a device or a pipe might never end; give an ordinary file");
  }
  if (is_scene_file(path)) return read_scene_file(path, check);
  if (is_mesh_file(path)) return describe_mesh(path);
  if (!path.has_extension() && !path.has_parent_path()) return builtin_scene(source);
  throw Error(fmt::format(
      "{}: not a kind of scene that can be read; give a .toml, .obj, .gltf or .glb file, or a "
      "built-in scene's name",
      source));
}

}  // namespace retrobump
