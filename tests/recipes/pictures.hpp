// What the tests of the drivers' recipes share. A label is MODEL:RECIPE:SWITCH=VALUE.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace retrobump::test {

/// Every recipe of every model that draws the scene's own triangles, less those whose label holds
/// one of `left_out`.
std::vector<std::string> mesh_recipes(const std::vector<std::string>& left_out = {});

Image<Argb> picture(const Scene& scene, const std::string& label, int side);

/// Red, green and blue from 0 to 255, over the 4x4 pixels about (x, y), which evens out a dither.
glm::vec3 colour_near(const Image<Argb>& image, int x, int y);

/// The largest difference in any channel.
float gap(glm::vec3 a, glm::vec3 b);

/// Red is u and green is v.
ColourMap coordinate_map();

/// Turns the objects, the lights and the camera together, so that no two spaces share their axes.
void turn(Scene& scene);

}  // namespace retrobump::test
