// Cuts a scene's triangles finely enough to be displaced.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "scene/scene.hpp"

namespace retrobump::shaders {

/// Areas in the world and in the map.
struct Areas {
  Areas& operator+=(Areas other) { return *this = {world + other.world, map + other.map}; }
  /// How long the map's side is in the world.
  [[nodiscard]] double span() const { return map > 0 ? std::sqrt(world / map) : 0; }

  double world = 0, map = 0;
};

Areas areas_of(const Mesh& mesh);

/// What is known of a new vertex, besides its position, normal and texture coordinates.
struct FinePoint {
  float span;  ///< The length in the world of one repeat of the map, just here.
  /// Numbers its place. Vertices at one place share a joint, even those of different objects.
  std::uint32_t joint;
};

struct FineScene {
  /// Calls `take(vertex, point, object)` for every vertex.
  void for_each_vertex(const auto& take) {
    for (auto point = points.cbegin(); Object & object : objects) {
      for (Vertex& vertex : object.mesh.vertices) take(vertex, *point++, object);
    }
  }

  std::vector<Object> objects;    ///< They have no tangents.
  std::vector<FinePoint> points;  ///< For the vertices of each object in turn.
  /// The points of each coarse triangle in turn. A corner is here once for each that shares it.
  std::vector<std::uint32_t> uses;
  /// Their positions, on the smooth surface that the normals describe.
  std::vector<glm::vec3> joints;
  std::vector<Triangle> joined;  ///< Every triangle, with joints for corners.
  bool is_one_piece = false;     ///< Whether triangles connect all of it.
};

/// Into about `triangles` triangles, with no T-junctions and no gaps that were not there before.
FineScene subdivide(const Scene& scene, std::size_t triangles);

}  // namespace retrobump::shaders
