#include "shaders_cpu/displacement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/mesh/facet.hpp"
#include "scene/resample.hpp"
#include "shaders_cpu/displacement_limits.hpp"
#include "shaders_cpu/subdivision.hpp"

namespace retrobump::shaders {
namespace {

/// For a sum of unit normals, whose square is always in a float's range.
glm::vec3 direction_of(glm::vec3 normals) {
  return normals / std::sqrt(glm::dot(normals, normals) + 1e-20F);
}

/// One object's heights, in texture spans.
Image<float> heights_at(const Relief& relief, Size size) { return relief.heights(size); }

struct HeightMap {
  /// Detail finer than `triangles` triangles can show would only alias, and is filtered out.
  HeightMap(const Relief& relief, Areas areas, std::size_t triangles, Conversions& shared)
      : is_clamped(relief.is_clamped()), span(static_cast<float>(areas.span())) {
    const double vertices_per_span =
        std::sqrt(static_cast<double>(triangles) / 2 / std::max(areas.map, 1e-9));
    const int side = static_cast<int>(std::clamp(vertices_per_span, 1.0, 1024.0));
    const Size size{std::min(side, relief.size().width), std::min(side, relief.size().height)};
    heights = map_pixels(*shared.of<heights_at>(relief.at_strength(1), size),
                         [&](float height) { return height * relief.strength; });
    lowest = std::ranges::min(heights.pixels);
    highest = std::ranges::max(heights.pixels);
    mean = static_cast<float>(std::accumulate(heights.pixels.begin(), heights.pixels.end(), 0.0) /
                              static_cast<double>(heights.pixels.size()));
  }

  [[nodiscard]] float at(const Vertex& vertex) const {
    const glm::vec2 size(heights.size.width, heights.size.height);
    const glm::vec2 place(vertex.u, vertex.v);
    const glm::vec2 clamped = glm::clamp(place * size - 0.5F, glm::vec2(0), size - 1.0F);
    return interpolate(heights, glm::mix(glm::fract(place) * size - 0.5F, clamped, is_clamped));
  }

  Image<float> heights;
  glm::bvec2 is_clamped;
  float span;  ///< Its mean length in the world.
  float lowest, highest, mean;
};

/// Sums over the vertices at one joint, in which each coarse triangle has an equal say. Heights are
/// in the world's units.
struct JointSums {
  glm::vec3 normal{0};
  float height = 0;
  float lowest = std::numeric_limits<float>::max();
  float highest = std::numeric_limits<float>::lowest();
  float vertices = 0;
};

void lift_joints(const Scene& scene, FineScene& fine) {
  std::vector<HeightMap> maps;
  Conversions shared(Conversions::Keep::for_ever);
  float deepest = 0;
  for (const Object& object : scene.objects) {
    const std::size_t triangles = fine.objects[maps.size()].mesh.triangles.size();
    const HeightMap& map = maps.emplace_back(scene.materials[object.material].relief,
                                             areas_of(object.mesh), triangles, shared);
    deepest = std::max(deepest, (map.mean - map.lowest) * map.span);
  }
  // The mean height stays on the surface, unless the two sides of a wall could then meet.
  const bool only_rises = deepest > 0 && has_thin_walls(scene, 2 * deepest);

  std::vector<Lift> lifts(fine.joints.size());
  std::vector<glm::vec4> normals_and_heights;
  normals_and_heights.reserve(fine.points.size());
  fine.for_each_vertex([&](const Vertex& vertex, const FinePoint& point, const Object& object) {
    const HeightMap& map = maps[&object - fine.objects.data()];
    const float level = only_rises ? map.lowest : map.mean;
    normals_and_heights.emplace_back(vertex.normal, (map.at(vertex) - level) * point.span);
    float& reach = lifts[point.joint].reach;
    reach = std::max(reach, std::max(map.highest - level, level - map.lowest) * point.span);
  });
  std::vector<JointSums> sums(lifts.size());
  for (const std::uint32_t point : fine.uses) {
    const glm::vec3 normal = normals_and_heights[point];
    const float height = normals_and_heights[point].w;
    JointSums& sum = sums[fine.points[point].joint];
    sum = {sum.normal + normal, sum.height + height, std::min(sum.lowest, height),
           std::max(sum.highest, height), sum.vertices + 1};
  }
  for (std::size_t joint = 0; const JointSums& sum : sums) {
    lifts[joint].direction = direction_of(sum.normal);
    lifts[joint++].step = sum.highest - sum.lowest;
  }

  const std::vector<float> shares = safe_shares(fine, lifts);
  for (std::size_t joint = 0; const JointSums& sum : sums) {
    fine.joints[joint] += lifts[joint].direction * (sum.height / sum.vertices * shares[joint]);
    ++joint;
  }
}

std::vector<glm::vec3> normals_of_joints(const FineScene& fine) {
  std::vector<glm::vec3> normals(fine.joints.size());
  for (const auto& [corners] : fine.joined) {
    const glm::vec3 area =
        area_of({fine.joints[corners[0]], fine.joints[corners[1]], fine.joints[corners[2]]});
    for (const std::uint32_t corner : corners) normals[corner] += area;
  }
  for (glm::vec3& normal : normals) normal = unit_or(normal, {0, 0, 1});
  return normals;
}

}  // namespace

std::vector<Object> displace(const Scene& scene, std::size_t triangles) {
  FineScene fine = subdivide(scene, triangles);
  const std::vector<glm::vec3> before = normals_of_joints(fine);
  lift_joints(scene, fine);
  const std::vector<glm::vec3> after = normals_of_joints(fine);
  // Each normal turns as the moved surface has. Taking that surface's own would blunt hard edges,
  // and show the creases between the coarse faces of a smooth mesh.
  fine.for_each_vertex([&](Vertex& vertex, const FinePoint& point, const Object& /*object*/) {
    vertex.position = fine.joints[point.joint];
    vertex.normal =
        direction_of(direction_of(vertex.normal) + after[point.joint] - before[point.joint]);
  });
  return std::move(fine.objects);
}

}  // namespace retrobump::shaders
