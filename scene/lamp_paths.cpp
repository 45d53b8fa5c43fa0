#include "scene/lamp_paths.hpp"

#include <algorithm>

#include "scene/mesh/facet.hpp"

namespace retrobump {
namespace {

/// Where a face meets a level plane.
struct WallLine {
  [[nodiscard]] bool crosses_circle(glm::vec3 centre, float radius) const {
    const glm::vec3 way = unit_or(to - from, {});
    const float along = std::clamp(glm::dot(centre - from, way), 0.0F, glm::distance(from, to));
    return glm::distance(centre, from + way * along) <= radius &&
           std::max(glm::distance(centre, from), glm::distance(centre, to)) >= radius;
  }

  glm::vec3 from, to;
};

/// In the plane through `place` that is at a right angle to `up`.
std::vector<WallLine> walls_level_with(const Scene& scene, glm::vec3 place, glm::vec3 up) {
  std::vector<WallLine> walls;
  for (const Object& object : scene.objects) {
    for (const Triangle& triangle : object.mesh.triangles) {
      const Facet face = facet_of(object.mesh, triangle);
      std::optional<glm::vec3> first;
      for (int corner = 0; corner < 3; ++corner) {
        const glm::vec3 next = face[(corner + 1) % 3];
        const float height = glm::dot(face[corner] - place, up);
        const float next_height = glm::dot(next - place, up);
        if ((height < 0) == (next_height < 0)) continue;
        const glm::vec3 crossing = glm::mix(face[corner], next, height / (height - next_height));
        if (first) walls.push_back({*first, crossing});
        first = crossing;
      }
    }
  }
  return walls;
}

}  // namespace

void keep_lamps_within_walls(Scene& scene) {
  const Camera& camera = scene.view.camera;
  const glm::vec3 up = unit_or(camera.up, {0, 1, 0});
  for (Light& light : scene.view.lights) {
    if (light.kind != Light::Kind::point) continue;
    const std::vector<WallLine> walls = walls_level_with(scene, light.vector, up);
    const glm::vec3 to_target = camera.target - light.vector;
    const glm::vec3 to_axis = to_target - up * glm::dot(to_target, up);
    for (const float share : {1.0F, 0.5F, 0.25F, 0.125F, 0.0625F}) {
      const glm::vec3 centre = light.vector + to_axis * share;
      const auto blocks = [&, radius = glm::length(to_axis) * share](const WallLine& wall) {
        return wall.crosses_circle(centre, radius);
      };
      if (std::ranges::any_of(walls, blocks)) continue;
      if (share < 1) light.pivot = centre;
      break;
    }
  }
}

}  // namespace retrobump
