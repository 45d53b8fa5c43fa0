// The maps of the gallery's scenes.
#pragma once

#include <span>

#include "scene/maps/procedural.hpp"

namespace retrobump::pattern {

std::span<const BuiltinMaps> gallery_maps();

}  // namespace retrobump::pattern
