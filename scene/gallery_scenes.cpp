#include "scene/gallery_scenes.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace retrobump::gallery {
namespace {

using glm::vec2, glm::vec3;

constexpr vec3 kGold{1, 0.78F, 0.32F};

MaterialDescription made_of(std::string name, const std::string& map, vec3 colour = vec3(1),
                            float strength = 1, float specular = 0) {
  const std::string source = std::string(kBuiltinMapPrefix) + map;
  return {.name = std::move(name),
          .maps = {.height_map = source, .base_map = source},
          .colour = colour,
          .strength = strength,
          .specular = specular};
}

ModelChoice embm_with(const std::string& recipe) {
  return {.name = "g400", .suited = {{"g400", recipe}, {"geforce3", recipe}, {"embm", recipe}}};
}

LightDescription lamp(vec3 position, vec3 colour, float range) {
  return {{Light::Kind::point, position, colour, range}};
}

/// A rectangle whose map repeats every `tile`. It is cut up, since the chips light at the vertices.
ObjectDescription slab(const char* material, vec2 size, float tile, vec3 rotate, vec3 position) {
  return {.shape = Shape::rectangle,
          .material = material,
          .size = size,
          .grid = glm::ivec2(glm::ceil(2.0F * size)),
          .repeat = size / tile,
          .rotate = rotate,
          .position = position};
}

/// A light, and a globe that hangs just behind it and so seems to give it.
void hang_lamp(SceneDescription& scene, vec3 place, vec3 colour, float range) {
  scene.lights.push_back(lamp(place + vec3(0, -0.12F, 0.55F), colour, range));
  scene.objects.push_back({.shape = Shape::sphere,
                           .material = "globe",
                           .grid = glm::ivec2(20, 10),
                           .scale = vec3(0.11F),
                           .position = place});
  scene.objects.push_back({.shape = Shape::cylinder,
                           .material = "hose",
                           .height = 1,
                           .grid = glm::ivec2(8, 1),
                           .scale = {0.015F, 1, 0.015F},
                           .position = place + vec3(0, 0.5F, 0)});
}

}  // namespace

SceneDescription ring() {
  return {.name = "ring",
          .model = {.name = "voodoo", .suited = {{"voodoo", "c"}}},
          .camera = {.eye = vec3(0, 0, 5.6F), .target = vec3(0)},
          .lights = {{{.vector = {-0.6F, 0.3F, 0.8F}, .colour = vec3(0.85F)}, true}},
          .ambient = 0.18F,
          .materials = {made_of("gold", "plait", kGold, 1.3F)},
          // A torus, stretched along its axis. The plait lies on its outside and its inside.
          .objects = {{.shape = Shape::torus,
                       .material = "gold",
                       .tube = 0.13F,
                       .faces = 4096,
                       .repeat = {9, 2},
                       .offset = vec2(0, 0.5F),
                       .scale = 1.38F * vec3(1, 1, 2.9F),
                       .rotate = {-60, 0, 18},
                       .position = {0, 0.08F, 0}}}};
}

SceneDescription coin() {
  constexpr float kThickness = 0.14F;
  constexpr int kSides = 96;
  constexpr vec3 kMetal{1, 0.79F, 0.36F};
  constexpr vec3 kScale{1.02F};
  constexpr vec3 kTilt{10, 12, 4};
  SceneDescription scene{
      .name = "coin",
      .model = {"pvr2-flat"},
      .camera = {.eye = vec3(0, 0, 4.3F), .target = vec3(0)},
      .lights = {{{.vector = {-0.58F, 0.5F, 0.82F}, .colour = vec3(1)}, true}},
      .ambient = 0.2F,
      .materials = {made_of("face", "coin", kMetal, 1.25F), made_of("edge", "flutes", kMetal)}};
  for (const vec3 facing : {kTilt, vec3(-kTilt.x, kTilt.y + 180, kTilt.z)}) {
    scene.objects.push_back({.shape = Shape::disc,
                             .material = "face",
                             .grid = glm::ivec2(kSides, 8),
                             .pivot = vec3(0, 0, -kThickness / 2),
                             .scale = kScale,
                             .rotate = facing});
  }
  scene.objects.push_back({.shape = Shape::cylinder,
                           .material = "edge",
                           .height = kThickness,
                           .grid = glm::ivec2(kSides, 1),
                           .repeat = {14, 1},
                           .scale = kScale,
                           .rotate = kTilt + vec3(90, 0, 0)});
  return scene;
}

SceneDescription corridor() {
  constexpr float kLength = 14;
  constexpr float kMiddle = -5;
  SceneDescription scene{.name = "corridor",
                         .model = {.name = "geforce2", .suited = {{"geforce2", "doom3"}}},
                         .camera = {.eye = vec3(0.45F, 1.35F, 1.8F),
                                    .target = vec3(0, 1.3F, -1.6F),
                                    .field_of_view = 58},
                         .lights = {},
                         .ambient = 0.06F,
                         .materials = {made_of("wall", "bulkhead", vec3(1), 1, 0.6F),
                                       made_of("floor", "tread", vec3(1), 1, 0.6F),
                                       made_of("hose", "flutes", {0.42F, 0.44F, 0.47F}, 0.6F, 0.5F),
                                       {.name = "globe", .colour = vec3(1), .specular = 1}}};
  hang_lamp(scene, {-0.45F, 2.1F, -1.2F}, {1, 0.88F, 0.66F}, 2.5F);
  hang_lamp(scene, {0.3F, 2.1F, -5.2F}, {0.35F, 0.75F, 1}, 2.1F);
  hang_lamp(scene, {0, 2.1F, -10.6F}, {1, 0.3F, 0.12F}, 2.4F);
  std::vector<ObjectDescription>& objects = scene.objects;
  for (const float side : {-1.0F, 1.0F}) {
    objects.push_back(slab("wall", {kLength, 2}, 2, {0, -90 * side, 0}, {1.5F * side, 1, kMiddle}));
    objects.push_back(
        slab("wall", {kLength, 1.02F}, 1.3F, {45, -90 * side, 0}, {1.15F * side, 2.35F, kMiddle}));
  }
  objects.push_back(slab("wall", {3, 2.8F}, 2.8F, vec3(0), {0, 1.4F, kMiddle - kLength / 2}));
  objects.push_back(slab("floor", {3, kLength}, 1, {-90, 0, 0}, {0, 0, kMiddle}));
  objects.push_back(slab("floor", {1.6F, kLength}, 1.6F, {90, 0, 0}, {0, 2.7F, kMiddle}));
  for (const float z : {-2.6F, -6.6F, -10.0F}) {
    objects.push_back({.shape = Shape::torus,
                       .material = "hose",
                       .tube = 0.09F,
                       .grid = glm::ivec2(48, 12),
                       .repeat = {14, 1},
                       .scale = {1.55F, 1.6F, 2},
                       .position = {0, 1.1F, z}});
  }
  return scene;
}

SceneDescription pool() {
  constexpr float kDeck = 0.2F;
  MaterialDescription water = made_of("water", "ripples", vec3(1), 0.28F);
  water.mirror = 0.8F;
  SceneDescription scene{
      .name = "pool",
      .model = embm_with("water"),
      .camera = {.eye = vec3(1.1F, 1.35F, 2.6F), .target = vec3(0, 0.45F, -5), .field_of_view = 44},
      .lights = {lamp({-1.3F, 3.7F, -5.4F}, {1, 0.95F, 0.85F}, 12)},
      .ambient = 0.22F,
      .materials = {water, made_of("stone", "ashlar", {1, 0.92F, 0.84F}, 1.4F),
                    made_of("wall", "ashlar", {0.2F, 0.33F, 0.62F}, 1.6F),
                    made_of("tiles", "star-tiles"),
                    made_of("marble", "flutes", {1, 0.96F, 0.9F}, 0.6F),
                    made_of("gold", "coin", kGold, 2.2F), made_of("frame", "flutes", kGold, 0.5F)},
      .objects = {{.shape = Shape::rectangle,
                   .material = "water",
                   .size = {6, 12},
                   .grid = glm::ivec2(24, 48),
                   .repeat = {1, 2},
                   .rotate = {-90, 0, 0},
                   .position = {0, 0, -1}}}};
  std::vector<ObjectDescription>& objects = scene.objects;
  // The two long sides, and then the far end.
  for (const float turn : {90.0F, -90.0F, 0.0F}) {
    const float length = turn != 0 ? 13.5F : 9;
    const auto at = [&](float from_water, float height) {
      return turn != 0 ? vec3(-turn / 90 * (3 + from_water), height, -1.75F)
                       : vec3(0, height, -7 - from_water);
    };
    objects.push_back(slab("stone", {length, kDeck}, 0.8F, {0, turn, 0}, at(0, kDeck / 2)));
    objects.push_back(slab("stone", {length, 1.5F}, 3, {-90, turn, 0}, at(0.75F, kDeck)));
    objects.push_back(slab("wall", {length, 6}, 2.4F, {0, turn, 0}, at(1.5F, kDeck + 4.2F)));
    objects.push_back(slab("tiles", {length, 1.2F}, 1.2F, {0, turn, 0}, at(1.5F, kDeck + 0.6F)));
  }
  for (const float x : {-3.45F, 3.45F}) {
    for (const float z : {-7.45F, -5.05F, -2.65F, -0.25F}) {
      objects.push_back({.shape = Shape::cylinder,
                         .material = "marble",
                         .height = 7,
                         .grid = glm::ivec2(16, 10),
                         .repeat = {2, 1},
                         .scale = {0.28F, 1, 0.28F},
                         .position = {x, kDeck + 3.5F, z}});
      objects.push_back({.shape = Shape::torus,
                         .material = "marble",
                         .tube = 0.3F,
                         .grid = glm::ivec2(16, 8),
                         .repeat = {0.001F, 1},
                         .scale = vec3(0.31F),
                         .rotate = {90, 0, 0},
                         .position = {x, kDeck + 0.09F, z}});
    }
  }
  // A medallion and its frame.
  for (const Shape shape : {Shape::disc, Shape::torus}) {
    objects.push_back({.shape = shape,
                       .material = shape == Shape::disc ? "gold" : "frame",
                       .tube = 0.075F,
                       .grid = glm::ivec2(64, 8),
                       .repeat = {shape == Shape::disc ? 1 : 12, 1},
                       .scale = vec3(1.5F),
                       .position = {0, 2.05F, -8.4F}});
  }
  return scene;
}

SceneDescription planet() {
  const auto sunlight = [](vec3 colour) {
    return LightDescription{{.vector = {-0.72F, 0.4F, 0.62F}, .colour = colour}, true};
  };
  return {
      .name = "planet",
      .model = embm_with("reflection"),
      .camera = {.eye = vec3(0, 0, 4.2F), .target = vec3(0)},
      // The recipe dims both the colours and the highlight, so the sun is two lights.
      .lights = {sunlight(vec3(1)), sunlight({0.75F, 0.62F, 0.35F})},
      .ambient = 0.14F,
      .materials = {made_of("globe", "planet")},
      .objects = {
          {.shape = Shape::sphere, .material = "globe", .faces = 9216, .rotate = {0, -12, -12}}}};
}

}  // namespace retrobump::gallery
