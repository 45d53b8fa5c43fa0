// Keeping the point lights of a sweep on their own side of the walls.
#pragma once

#include "scene/scene.hpp"

namespace retrobump {

/// Gives a nearer pivot to each point light whose circle about the camera's target would pass
/// through a face. The circle is halved until it is clear, and still starts where the light is. A
/// light with hardly any room, as inside its own bulb, keeps the whole circle.
void keep_lamps_within_walls(Scene& scene);

}  // namespace retrobump
