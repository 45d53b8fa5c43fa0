// The built-in maps. Most are 256x256, and repeat without a seam.
#pragma once

#include <string_view>

#include "scene/scene.hpp"

namespace retrobump {

/// Heights with their colours and, for some, a sphere map.
struct BuiltinMaps {
  std::string_view name;
  Material (*make)();
  bool has_environment = false;
};

/// Takes "builtin:NAME". Throws an Error that suggests the nearest names, among those with a sphere
/// map if one is needed.
BuiltinMaps builtin_maps(std::string_view source, bool needs_environment);

}  // namespace retrobump
