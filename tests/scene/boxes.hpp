#pragma once

#include <fmt/core.h>

#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace retrobump::test {

inline Box bounds_of(const Mesh& mesh) { return Scene{.objects = {{mesh}}}.bounds(); }

enum class Facing { outward, inward };

/// The OBJ text of a box about the origin, which may follow other text. `open_side` is left out:
/// 0 to 5 are -x, +x, -y, +y, -z and +z.
inline std::string box_text(glm::vec3 half, Facing facing = Facing::outward, int open_side = -1) {
  std::string text;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 at = half * (2.0F * glm::vec3(corner / 4, corner / 2 % 2, corner % 2) - 1.0F);
    text += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
  }
  const std::vector<std::vector<int>> sides{{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1},
                                            {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}};
  for (int side = 0; side < 6; ++side) {
    if (side == open_side) continue;
    text += "f";
    for (int i = 0; i < 4; ++i)
      text += fmt::format(" {}", sides[side][facing == Facing::inward ? 3 - i : i] - 8);
    text += "\n";
  }
  return text;
}

}  // namespace retrobump::test
