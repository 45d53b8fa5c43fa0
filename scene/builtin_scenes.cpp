#include "scene/builtin_scenes.hpp"

#include "base/names.hpp"
#include "scene/gallery_scenes.hpp"

namespace retrobump {
namespace {

MaterialDescription matte(const std::string& name) {
  const std::string map = std::string(kBuiltinMapPrefix) + name;
  return {.name = name, .maps = {.height_map = map, .base_map = map}};
}

/// A highlight is added to the lit colours, so they are dimmed to `shade` to leave room for it.
MaterialDescription glossy(const std::string& name, float shade, float specular) {
  MaterialDescription material = matte(name);
  if (shade < 1) material.colour = glm::vec3(shade);
  material.specular = specular;
  return material;
}

MaterialDescription reflective(MaterialDescription material) {
  material.maps.env_map = material.maps.base_map;
  material.is_lit_by_environment = false;
  return material;
}

CameraDescription camera_at(glm::vec3 eye, glm::vec3 target = {}) {
  return {.eye = eye, .target = target, .near = 0.5F, .field_of_view = 45};
}

/// One object in front of a camera that looks at the origin from +Z.
SceneDescription single(std::string name, ObjectDescription object,
                        const MaterialDescription& material, float distance) {
  object.material = material.name;
  return {.name = std::move(name),
          .camera = camera_at({0, 0, distance}),
          .materials = {material},
          .objects = {std::move(object)}};
}

ObjectDescription ball(int faces, glm::vec2 repeat, float tilt) {
  return {.shape = Shape::sphere, .faces = faces, .repeat = repeat, .rotate = {tilt, 0, 0}};
}

ObjectDescription ring(int faces) {
  return {.shape = Shape::torus, .faces = faces, .repeat = {6, 2}, .rotate = {-40, 0, 0}};
}

/// The debate's scene. Its studs lie across the edges, where a seam can cut them.
SceneDescription sphere() {
  ObjectDescription object = ball(256, {4, 2}, 0);
  object.offset = glm::vec2(0.125F);
  return single("sphere", object, matte("studs"), 3);
}

SceneDescription water() {
  SceneDescription scene = single("water",
                                  {.shape = Shape::rectangle,
                                   .size = {24, 16},
                                   .faces = 512,
                                   .repeat = {9, 6},
                                   .rotate = {-60, 0, 0},
                                   .position = {0, 2.5F, -4.33F}},
                                  reflective(glossy("water", 0.75F, 0.4F)), 4);
  scene.lights = {{{.vector = {-0.25F, 0.95F, -0.2F}}}};  // the sun, which stays over the water
  return scene;
}

SceneDescription room() {
  // Cut into squares because the chips light at the vertices.
  const auto panel = [](const char* material, glm::vec2 size, glm::vec3 rotate, glm::vec3 place) {
    return ObjectDescription{.shape = Shape::rectangle,
                             .material = material,
                             .size = size,
                             .grid = glm::ivec2(2.0F * size),
                             .repeat = size / 2.0F,
                             .rotate = rotate,
                             .position = place};
  };
  return {.name = "room",
          .camera = camera_at({0, 2.1F, 4.3F}, {0, 1.25F, -0.8F}),
          .lights = {{{Light::Kind::point, {-1.3F, 2.3F, 0.7F}, glm::vec3(1), 6}}},
          .ambient = 0.15F,
          .materials = {matte("bricks"), matte("flagstones"), matte("studs")},
          .objects = {{.shape = Shape::torus,
                       .material = "studs",
                       .tube = 0.4F,
                       .faces = 2304,
                       .repeat = {6, 2},
                       .scale = glm::vec3(0.78F),
                       .rotate = {0, -30, 0},
                       .position = {0, 1.1F, -0.8F}},
                      panel("flagstones", {6, 6}, {-90, 0, 0}, {0, 0, 0}),
                      panel("bricks", {6, 4}, {0, 0, 0}, {0, 2, -3}),
                      panel("bricks", {6, 4}, {0, 90, 0}, {-3, 2, 0}),
                      panel("bricks", {6, 4}, {0, -90, 0}, {3, 2, 0})}};
}

std::vector<SceneDescription> describe_all() {
  const MaterialDescription studs = matte("studs");
  const MaterialDescription chequer = glossy("chequer", 1, 0.11F);
  return {
      single("quad", {.shape = Shape::rectangle}, matte("bricks"), 2.7F),
      single("crease", {.shape = Shape::crease}, studs, 2.2F),
      single("cylinder", {.shape = Shape::cylinder, .faces = 24, .repeat = {4, 1}}, studs, 3.4F),
      sphere(), single("orange", ball(2304, {4, 2}, -12), glossy("lumpy-peel", 0.83F, 0.18F), 3),
      single("marble", ball(2304, {2, 1}, -12), reflective(glossy("marbled-metal", 0.8F, 0.42F)),
             3),
      single("torus", ring(2304), matte("flagstones"), 3.8F), room(), water(), gallery::ring(),
      gallery::coin(), gallery::corridor(), gallery::pool(), gallery::planet(),
      // The benchmark's scenes.
      single("plane",
             {.shape = Shape::rectangle,
              .size = {10, 6},
              .repeat = {10, 6},
              .offset = glm::vec2(-5, -4.5F),
              .pivot = glm::vec3(0, -1.5F, 0),
              .rotate = {-45, 0, 0}},
             chequer, 3),
      single("torus1k", ring(1 << 10), chequer, 3.4F),
      single("torus16k", ring(1 << 14), chequer, 3.4F),
      single("torus260k", ring(1 << 18), chequer, 3.4F)};
}

}  // namespace

std::span<const SceneDescription> builtin_scenes() {
  static const std::vector<SceneDescription> scenes = describe_all();
  return scenes;
}

const SceneDescription& builtin_scene(std::string_view name) {
  return builtin_scenes()[index_of_name("scene", name, names_of(builtin_scenes()))];
}

Scene make_builtin_scene(std::string_view name, int faces) {
  SceneDescription description = builtin_scene(name);
  if (faces != 0) description.set_faces(faces);
  return build_scene(std::move(description)).scene;
}

}  // namespace retrobump
