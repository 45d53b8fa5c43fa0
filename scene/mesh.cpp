#include "scene/mesh.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <utility>

namespace retrobump {

void Box::include(glm::vec3 point) {
  low = glm::min(low, point);
  high = glm::max(high, point);
}

Box bounds_of(const Mesh& mesh) {
  Box box;
  for (const Vertex& vertex : mesh.vertices) box.include(vertex.position);
  return box;
}

glm::vec3 unit_or(glm::vec3 vector, glm::vec3 fallback) {
  const double length = glm::length(glm::dvec3(vector));
  return length > 0 && std::isfinite(length) ? glm::vec3(glm::dvec3(vector) / length) : fallback;
}

glm::vec3 tangent_near(glm::vec3 along, glm::vec3 normal) {
  const auto across = [&](glm::vec3 vector) { return vector - normal * glm::dot(normal, vector); };
  const glm::vec3 tangent = across(unit_or(along, {}));
  if (glm::dot(tangent, tangent) > 1e-6F) return glm::normalize(tangent);
  return glm::normalize(
      across(std::abs(normal.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, -1)));
}

void transform(Mesh& mesh, const glm::mat4& matrix) {
  const glm::mat3 linear(matrix);
  const bool mirrors = glm::determinant(glm::dmat3(linear)) < 0;
  const glm::dmat3 for_normals = glm::transpose(glm::inverse(glm::dmat3(linear)));
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = matrix * glm::vec4(vertex.position, 1);
    vertex.normal = unit_or(for_normals * glm::dvec3(vertex.normal), vertex.normal);
    vertex.tangent = tangent_near(linear * vertex.tangent, vertex.normal);
    if (mirrors) vertex.handedness = -vertex.handedness;
  }
  for (Triangle& triangle : mesh.triangles) {
    if (mirrors) std::swap(triangle.corners[0], triangle.corners[1]);
  }
}

void append(Mesh& mesh, const Mesh& other) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const auto& [corners] : other.triangles) {
    mesh.triangles.push_back({{first + corners[0], first + corners[1], first + corners[2]}});
  }
}

}  // namespace retrobump
