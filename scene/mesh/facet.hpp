#pragma once

#include <array>

#include "scene/mesh/mesh.hpp"

namespace retrobump {

/// The positions of a triangle's corners.
using Facet = std::array<glm::vec3, 3>;

inline Facet facet_of(const Mesh& mesh, const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  return {mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position};
}

/// Points outward, and is twice as long as the face is large.
inline glm::vec3 area_of(const Facet& face) {
  return glm::cross(face[1] - face[0], face[2] - face[0]);
}

/// The next of some samples among `count` faces. A prime step follows no pattern in the mesh.
inline std::size_t scattered_face(std::size_t sample, std::size_t count) {
  return sample * std::uint64_t{2'654'435'761} % count;
}

}  // namespace retrobump
