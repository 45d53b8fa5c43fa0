#include "scene/mesh/mesh.hpp"

#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <utility>

namespace retrobump {

Mesh with_separate_faces(const Mesh& mesh) {
  Mesh separate{.is_two_sided = mesh.is_two_sided};
  separate.vertices.reserve(3 * mesh.triangles.size());
  separate.triangles.reserve(mesh.triangles.size());
  for (const auto& [corners] : mesh.triangles) {
    const auto first = static_cast<std::uint32_t>(separate.vertices.size());
    separate.triangles.push_back({{first, first + 1, first + 2}});
    for (const std::uint32_t corner : corners) separate.vertices.push_back(mesh.vertices[corner]);
  }
  return separate;
}

std::vector<std::int32_t> first_copies(std::span<const glm::vec3> positions) {
  constexpr std::int32_t kFree = -1;
  std::vector<std::int32_t> table(std::bit_ceil(2 * positions.size() + 1),
                                  kFree);  // open addressing
  std::vector<std::int32_t> first(positions.size());
  for (std::int32_t index = 0; const glm::vec3 position : positions) {
    std::uint64_t slot = 0;
    for (int axis = 0; axis < 3; ++axis) {  // adding 0 gives both zeros the same bits
      slot = (slot + std::bit_cast<std::uint32_t>(position[axis] + 0.0F)) * 0x9e3779b97f4a7c15;
      slot ^= slot >> 32;
    }
    const auto entry = [&]() -> std::int32_t& { return table[slot & (table.size() - 1)]; };
    while (entry() != kFree && positions[entry()] != position) ++slot;
    if (entry() == kFree) entry() = index;
    first[index++] = entry();
  }
  return first;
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

Vertex vertex_between(Vertex from, const Vertex& to, float share) {
  from.position += (to.position - from.position) * share;
  from.u += (to.u - from.u) * share;
  from.v += (to.v - from.v) * share;
  from.normal = unit_or(glm::mix(from.normal, to.normal, share), from.normal);
  from.tangent = tangent_near(glm::mix(from.tangent, to.tangent, share), from.normal);
  return from;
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
