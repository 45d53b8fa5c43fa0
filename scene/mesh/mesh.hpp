#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "raster/units/triangles.hpp"

namespace retrobump {

inline constexpr std::size_t kMaxTriangles = 5'000'000;

/// u runs along an image's rows and v down them: (0, 0) is its top left corner. The members are
/// laid out as three Quads for the vertex programs.
struct Vertex {
  /// The unit vector along increasing v.
  [[nodiscard]] glm::vec3 bitangent() const { return handedness * glm::cross(normal, tangent); }

  glm::vec3 position;
  float u;
  glm::vec3 normal;  ///< Unit, outward.
  float v;
  glm::vec3 tangent;  ///< Unit, along increasing u, at a right angle to the normal.
  float handedness;   ///< -1 where the image reads the right way round from outside, else +1.
};

/// The vertex that lies `share` of the way along an edge.
Vertex vertex_between(Vertex from, const Vertex& to, float share);

/// Triangles run counterclockwise seen from outside.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
  bool is_two_sided = false;  ///< The inside can be seen, so it is drawn too.
};

struct Box {
  [[nodiscard]] glm::vec3 centre() const { return low * 0.5F + high * 0.5F; }
  void include(glm::vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }

  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};
};

/// `matrix` is affine, and may mirror or stretch.
void transform(Mesh& mesh, const glm::mat4& matrix);

void append(Mesh& mesh, const Mesh& other);

/// The same surface, with three vertices of its own for each triangle, in order.
Mesh with_separate_faces(const Mesh& mesh);

/// For each position, the index of the first that equals it.
std::vector<std::int32_t> first_copies(std::span<const glm::vec3> positions);

/// `fallback` if `vector` has no direction.
glm::vec3 unit_or(glm::vec3 vector, glm::vec3 fallback);

/// The unit vector at a right angle to `normal` that is nearest to `along`; any, if there is none.
glm::vec3 tangent_near(glm::vec3 along, glm::vec3 normal);

}  // namespace retrobump
