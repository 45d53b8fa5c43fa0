// The keys of a scene file, listed once for the reader and the writer. `key` is called with each
// name, the member that it stands for, and the values that it may have.
#pragma once

#include <string_view>
#include <vector>

#include "formats/files.hpp"
#include "formats/texture_file.hpp"
#include "scene/description.hpp"

namespace retrobump::scene_keys {

/// Marks a list of numbers that may also be written as one, when all are equal.
struct OneOrEach : Range {};

/// Marks text as a path, which the file holds relative to itself.
enum class PathOf { mesh, map, environment };

/// The names of an enumeration's values.
using Names = std::vector<std::string_view>;

/// In version 1 a height map with no header holds PowerVR texels, unless its raw-order says
/// "heights". Elsewhere it holds heights, so the reader and the writer each state what they mean.
inline void state_raw_order(MapSources& maps, std::string_view unstated) {
  const std::string extension = extension_of(maps.height_map);
  const auto size = maps.reading.find("raw-size");
  const bool has_size = size != maps.reading.end() && !size->second.empty();
  if (maps.height_map.empty() || extension == ".r16" ||
      (!has_size && container_for_extension(extension) != Container::raw)) {
    return;
  }
  if (std::string& order = maps.reading["raw-order"]; order.empty()) order = unstated;
}

void list(auto& key, MapSources& maps) {
  key("base-map", maps.base_map, PathOf::map);
  key("height-map", maps.height_map, PathOf::map);
  key("normal-map", maps.normal_map, PathOf::map);
  key.exclusive("height-map", "normal-map");
  key("env-map", maps.env_map, PathOf::environment);
  state_raw_order(maps, key.kUnstatedRawOrder);
  for (const std::string_view name : MapOptions::names()) key(name, maps.reading);
}

void list(auto& key, MaterialDescription& material) {
  list(key, material.maps);
  key("colour", material.colour, OneOrEach{kFractionRange});
  key("strength", material.strength, kStrengthRange);
  key("specular", material.specular, kFractionRange);
  key("shininess", material.shininess, kShininessRange);
  if (key.is_relevant(!material.maps.env_map.empty())) {
    key("lit-by-env-map", material.is_lit_by_environment);
  }
  for (const auto& [name, wrap] :
       {std::pair("wrap-u", &material.wrap_u), {"wrap-v", &material.wrap_v}}) {
    if (key.is_relevant(*wrap != Wrapping::repeat))
      key(name, *wrap, Names{"repeat", "clamp", "mirror"});
  }
  if (key.is_relevant(material.cut_out > 0)) key("cut-out", material.cut_out, kFractionRange);
  if (key.is_relevant(material.mirror > 0)) key("mirror", material.mirror, kFractionRange);
}

void list(auto& key, ObjectDescription& object) {
  key("shape", object.shape, Names{"rectangle", "crease", "cylinder", "sphere", "torus", "disc"});
  key("mesh", object.mesh, PathOf::mesh);
  key.one_of("shape", "mesh");
  if (!object.shape) key("fit", object.fit);
  if (object.shape == Shape::rectangle) key("size", object.size, OneOrEach{kLengthRange});
  if (object.shape == Shape::crease) key("angle", object.angle, Range{-179, 179});
  if (object.shape == Shape::cylinder) key("height", object.height, kLengthRange);
  if (object.shape == Shape::torus) key("tube", object.tube, Range{0.001F, 1});
  if (object.shape && object.shape != Shape::crease) {
    key("faces", object.faces, kFacesRange);
    key("grid", object.grid, OneOrEach{kFacesRange});
    key.exclusive("faces", "grid");
  }
  key("material", object.material);
  key("two-sided", object.is_two_sided);
  key("repeat", object.repeat, OneOrEach{kRepeatRange});
  key("offset", object.offset, Range{-1000, 1000});
  key("pivot", object.pivot, kCoordinateRange);
  key("scale", object.scale, OneOrEach{kCoordinateRange});
  key("rotate", object.rotate, kCoordinateRange);
  key("position", object.position, kCoordinateRange);
}

void list(auto& key, LightDescription& description) {
  Light& light = description.light;
  if (key.has("position")) light.kind = Light::Kind::point;
  const bool is_point = light.kind == Light::Kind::point;
  key(is_point ? "position" : "direction", light.vector, kCoordinateRange);
  key.one_of("direction", "position");
  if (is_point) {
    key("range", light.range, Range{0, kLengthRange.high});
  } else {
    key("follows-camera", description.follows_camera);
  }
  key("colour", light.colour, OneOrEach{kFractionRange});
}

void list(auto& key, CameraDescription& camera) {
  key("eye", camera.eye, kCoordinateRange);
  key("target", camera.target, kCoordinateRange);
  key("up", camera.up, kCoordinateRange);
  key("fov", camera.field_of_view, kFieldOfViewRange);
  key("near", camera.near, kLengthRange);
}

/// Those before the first table, but for the version and the model.
void list(auto& key, SceneDescription& scene) {
  key("size", scene.size);
  key("strength", scene.strength, kStrengthRange);
  key("ambient", scene.ambient, kFractionRange);
  key("time", scene.time, kCoordinateRange);
  key("rotate", scene.rotate, kCoordinateRange);
  key("repeat", scene.repeat, OneOrEach{kRepeatRange});
}

}  // namespace retrobump::scene_keys
