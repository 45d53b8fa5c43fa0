#pragma once

#include <span>
#include <string_view>

#include "scene/scene.hpp"

namespace retrobump {

struct BuiltinScene {
  std::string_view name;
  std::string_view summary;
  /// The triangle count that it has unless another is asked for; 0 if that cannot be changed.
  int faces;
  Scene (*make)(int faces);
};

std::span<const BuiltinScene> builtin_scenes();

/// With about `faces` triangles, or its own number if that is 0. Throws an Error for an unknown
/// name, or for a number that the scene cannot follow.
Scene make_builtin_scene(std::string_view name, int faces = 0);

}  // namespace retrobump
