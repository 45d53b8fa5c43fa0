#include "shaders_cpu/displacement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/resample.hpp"

namespace retrobump::shaders {
namespace {

/// Every edge is cut alike, and a point on one is the same sum from either side, so there are no
/// T-junctions and no gaps.
/// `bulges` gets the way from each new vertex to the smooth surface that the normals describe.
Mesh subdivide(const Mesh& mesh, int cuts, std::vector<glm::vec3>& bulges) {
  Mesh fine{.is_two_sided = mesh.is_two_sided};
  const auto share = [&](int steps) {
    return static_cast<float>(steps) / static_cast<float>(cuts);
  };
  for (const auto& [corners] : mesh.triangles) {
    const Vertex& a = mesh.vertices[corners[0]];
    const Vertex& b = mesh.vertices[corners[1]];
    const Vertex& c = mesh.vertices[corners[2]];
    for (int row = 0; row <= cuts; ++row) {
      for (int column = 0; column <= row; ++column) {
        const auto mix = [&](auto member) {
          return a.*member * share(cuts - row) + b.*member * share(row - column) +
                 c.*member * share(column);
        };
        const auto here = static_cast<std::uint32_t>(fine.vertices.size());
        fine.vertices.push_back({mix(&Vertex::position), mix(&Vertex::u), mix(&Vertex::normal),
                                 mix(&Vertex::v), a.tangent, a.handedness});
        const auto to_plane = [&](const Vertex& corner) {
          return corner.normal *
                 glm::dot(corner.position - fine.vertices.back().position, corner.normal);
        };
        bulges.push_back((to_plane(a) * share(cuts - row) + to_plane(b) * share(row - column) +
                          to_plane(c) * share(column)) /
                         2.0F);
        if (column == 0) continue;
        const std::uint32_t above = here - row - 1;
        fine.triangles.push_back({{above, here - 1, here}});
        if (column < row) fine.triangles.push_back({{above, here, above + 1}});
      }
    }
  }
  return fine;
}

struct Areas {
  double world = 0, map = 0;
};

Areas areas_of(const Mesh& mesh) {
  Areas areas;
  for (const auto& [corners] : mesh.triangles) {
    const Vertex& a = mesh.vertices[corners[0]];
    const Vertex& b = mesh.vertices[corners[1]];
    const Vertex& c = mesh.vertices[corners[2]];
    areas.world += glm::length(glm::cross(b.position - a.position, c.position - a.position)) / 2;
    areas.map += std::abs((b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v)) / 2;
  }
  return areas;
}

/// Appends each vertex's height above the mean surface, in world units.
void add_heights(const Mesh& fine, Areas areas, const Relief& relief, std::vector<float>& heights) {
  // Detail finer than the mesh would only alias.
  const double vertices_per_span =
      std::sqrt(static_cast<double>(fine.triangles.size()) / 2 / std::max(areas.map, 1e-9));
  const int side = static_cast<int>(std::clamp(vertices_per_span, 1.0, 1024.0));
  const Image<float> map =
      relief.heights({std::min(side, relief.size().width), std::min(side, relief.size().height)});
  const double mean = std::accumulate(map.pixels.begin(), map.pixels.end(), 0.0) /
                      static_cast<double>(map.pixels.size());
  const double span = areas.map > 0 ? std::sqrt(areas.world / areas.map) : 0;
  for (const Vertex& vertex : fine.vertices) {
    heights.push_back(
        static_cast<float>((interpolate(map, glm::fract(glm::vec2(vertex.u, vertex.v)) *
                                                     glm::vec2(map.size.width, map.size.height) -
                                                 0.5F) -
                            mean) *
                           span));
  }
}

/// For each object. The triangles are shared out by area, but objects that touch are cut alike.
std::vector<int> cuts_for(const Scene& scene, std::size_t triangles) {
  std::vector<glm::vec3> positions;
  std::vector<std::size_t> owners;
  std::vector<std::size_t> group(scene.objects.size());
  for (std::size_t object = 0; object < group.size(); ++object) {
    group[object] = object;
    for (const Vertex& vertex : scene.objects[object].mesh.vertices)
      positions.push_back(vertex.position);
    owners.resize(positions.size(), object);
  }
  for (std::size_t index = 0; const std::int32_t first : first_copies(positions)) {
    const std::size_t later = group[owners[index++]];
    const std::size_t earlier = group[owners[first]];
    if (later != earlier) std::ranges::replace(group, later, earlier);
  }
  std::vector<glm::dvec2> totals(group.size());  // area and triangles
  double whole_area = 1e-30;
  for (std::size_t object = 0; const Object& each : scene.objects) {
    const double area = areas_of(each.mesh).world;
    totals[group[object++]] += glm::dvec2(area, each.mesh.triangles.size());
    whole_area += area;
  }
  std::vector<int> cuts(group.size());
  std::ranges::transform(group, cuts.begin(), [&](std::size_t own) {
    const double share = static_cast<double>(triangles) * totals[own].x / whole_area;
    return std::max(static_cast<int>(std::sqrt(share / std::max(totals[own].y, 1.0))), 1);
  });
  return cuts;
}

}  // namespace

std::vector<Object> displace(const Scene& scene, std::size_t triangles) {
  const std::vector<int> cuts = cuts_for(scene, triangles);
  std::vector<Object> objects;
  std::vector<float> heights;
  std::vector<Vertex*> vertices;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> bulges;
  objects.reserve(scene.objects.size());
  for (const Object& object : scene.objects) {
    Mesh& fine = objects
                     .emplace_back(Object{subdivide(object.mesh, cuts[objects.size()], bulges),
                                          object.material})
                     .mesh;
    add_heights(fine, areas_of(object.mesh), scene.materials[object.material].relief, heights);
    for (Vertex& vertex : fine.vertices) {
      vertices.push_back(&vertex);
      positions.push_back(vertex.position);
    }
  }

  const std::vector<std::int32_t> leader = first_copies(positions);
  std::vector<glm::vec3> directions(vertices.size());
  std::vector<glm::vec2> lifts(vertices.size());  // a sum and a count
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    directions[leader[i]] += vertices[i]->normal;
    if (leader[i] != static_cast<std::int32_t>(i)) bulges[leader[i]] += bulges[i];
    lifts[leader[i]] += glm::vec2(heights[i], 1);
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i]->position +=
        (bulges[leader[i]] + unit_or(directions[leader[i]], {}) * lifts[leader[i]].x) /
        lifts[leader[i]].y;
  }

  std::vector<glm::vec3> normals(vertices.size());
  for (std::size_t first = 0; const Object& object : objects) {
    for (const auto& [corners] : object.mesh.triangles) {
      const glm::vec3 origin = object.mesh.vertices[corners[0]].position;
      const glm::vec3 area = glm::cross(object.mesh.vertices[corners[1]].position - origin,
                                        object.mesh.vertices[corners[2]].position - origin);
      for (const std::uint32_t corner : corners) normals[leader[first + corner]] += area;
    }
    first += object.mesh.vertices.size();
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i]->normal = unit_or(normals[leader[i]], {0, 0, 1});
    vertices[i]->tangent = tangent_near(vertices[i]->tangent, vertices[i]->normal);
  }
  return objects;
}

}  // namespace retrobump::shaders
