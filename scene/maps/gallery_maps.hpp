// The maps of the gallery's scenes.
#pragma once

#include <span>

#include "scene/maps/procedural.hpp"

namespace retrobump::procedural {

std::span<const BuiltinMaps> gallery_maps();

}  // namespace retrobump::procedural
