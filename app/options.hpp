// What a user's words say about what to draw and how, as plain structs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/description.hpp"

namespace retrobump::app {

struct DrawOptions {
  std::string simd;  ///< Empty for the best.
  int threads = 0;   ///< 0 for all.
  std::string raster = "tile";
};

struct ModelOptions {
  std::string name;
  std::string recipe;  ///< Empty for the default.
  std::vector<std::string> switches;
};

/// What is empty is left as the scene has it.
struct SceneOptions {
  std::string source;
  std::string height_map, normal_map, base_map, env_map;
  MapWords map;
  std::string light;
  std::vector<std::string> moved_lights;
  std::optional<float> ambient, strength;
  int faces = 0;
  std::string eye, target, up;
  std::optional<float> fov, near, time;
  std::string size;
  std::string rotate, repeat;
};

struct ViewOptions {
  SceneOptions scene{.source = "sphere"};  ///< Its source may also be a map or a trace.
  std::vector<std::string> models;         ///< One or two.
  std::string recipe;                      ///< With the switches, for the first model.
  std::vector<std::string> switches;
  DrawOptions draw;
  std::optional<std::size_t> picture;  ///< Of a trace.
  float scale = 0;                     ///< Of the controls; 0 follows the desktop.
  int frames = 0;                      ///< To time, or 0 to stay open.
  bool json = false;
};

}  // namespace retrobump::app
