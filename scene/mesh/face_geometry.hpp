// The corners, area and angles of one face of a RawMesh.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "scene/mesh/facet.hpp"
#include "scene/mesh/raw_mesh.hpp"

namespace retrobump {

inline glm::vec3 position_of(const RawMesh& raw, const RawMesh::Face& face, int corner) {
  return raw.positions[face.corners[corner % 3].position];
}

inline glm::vec3 area_of(const RawMesh& raw, const RawMesh::Face& face) {
  return area_of(
      Facet{position_of(raw, face, 0), position_of(raw, face, 1), position_of(raw, face, 2)});
}

/// The mesh fills the unit box, so no square overflows, and one that underflows is of nothing that
/// could be seen.
inline glm::vec3 unit_or_zero(glm::vec3 vector) {
  const float square = glm::dot(vector, vector);
  return square > std::numeric_limits<float>::min() ? vector * (1 / std::sqrt(square))
                                                    : glm::vec3(0);
}

/// Within 7e-5 (Abramowitz and Stegun, 4.4.45), which is ample for a weight.
inline float arc_cosine(float cosine) {
  const float x = std::min(std::abs(cosine), 1.0F);
  const float angle =
      std::sqrt(1 - x) * (1.5707288F + x * (-0.2121144F + x * (0.074261F - x * 0.0187293F)));
  return cosine < 0 ? std::numbers::pi_v<float> - angle : angle;
}

/// Weighing by them makes a vertex's frame independent of how its polygons were cut up.
inline glm::vec3 angles_of(const RawMesh& raw, const RawMesh::Face& face) {
  const auto edge = [&](int from) {
    return unit_or_zero(position_of(raw, face, from + 1) - position_of(raw, face, from));
  };
  const std::array edges{edge(0), edge(1), edge(2)};
  return {arc_cosine(-glm::dot(edges[2], edges[0])), arc_cosine(-glm::dot(edges[0], edges[1])),
          arc_cosine(-glm::dot(edges[1], edges[2]))};
}

}  // namespace retrobump
