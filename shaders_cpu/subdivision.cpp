#include "shaders_cpu/subdivision.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/mesh/facet.hpp"

namespace retrobump::shaders {
namespace {

Areas areas_of(const Mesh& mesh, const Triangle& triangle) {
  const Vertex& a = mesh.vertices[triangle.corners[0]];
  const Vertex& b = mesh.vertices[triangle.corners[1]];
  const Vertex& c = mesh.vertices[triangle.corners[2]];
  return {glm::length(area_of(facet_of(mesh, triangle))) / 2,
          std::abs((b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v)) / 2};
}

/// For each vertex. Where the map is stretched toward a single texel, it is held near the mean.
std::vector<float> spans_of(const Mesh& mesh) {
  constexpr double kMostTimesTheMean = 2;
  std::vector<Areas> around(mesh.vertices.size());
  Areas whole;
  for (const Triangle& triangle : mesh.triangles) {
    const Areas areas = areas_of(mesh, triangle);
    whole += areas;
    for (const std::uint32_t corner : triangle.corners) around[corner] += areas;
  }
  std::vector<float> spans(around.size());
  std::ranges::transform(around, spans.begin(), [&, mean = whole.span()](Areas areas) {
    return static_cast<float>(std::min(areas.span(), kMostTimesTheMean * mean));
  });
  return spans;
}

/// How the triangles at one of the scene's vertices are to be cut.
struct VertexPlan {
  int cuts = 1;          ///< Along each edge.
  bool is_hard = false;  ///< It lies on a hard edge, which must not be rounded off.
};

struct Plan {
  std::vector<VertexPlan> vertices;  ///< For those of each object in turn.
  std::size_t pieces = 0;
};

/// Sets of vertices that triangles connect.
class Pieces {
 public:
  /// Each starts in the piece of an earlier one, or in its own.
  explicit Pieces(std::vector<std::int32_t> earlier) : parents_(std::move(earlier)) {}

  /// The piece's first vertex.
  std::size_t of(std::size_t vertex) {
    while (std::cmp_not_equal(parents_[vertex], vertex))
      vertex = parents_[vertex] = parents_[parents_[vertex]];
    return vertex;
  }

  void join(std::size_t a, std::size_t b) {
    const auto [first, later] = std::minmax({of(a), of(b)});
    parents_[later] = static_cast<std::int32_t>(first);
  }

 private:
  std::vector<std::int32_t> parents_;
};

/// Calls `take(mesh, triangle, first)`, where `first` counts the vertices of earlier objects.
void for_each_triangle(const Scene& scene, const auto& take) {
  for (std::size_t first = 0; const Object& object : scene.objects) {
    for (const Triangle& triangle : object.mesh.triangles) take(object.mesh, triangle, first);
    first += object.mesh.vertices.size();
  }
}

/// The triangles are shared out among the pieces by area. All edges of a piece are cut alike.
Plan plan_for(const Scene& scene, std::size_t triangles) {
  constexpr float kCosineOfHard = 0.9999F;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  for (const Object& object : scene.objects) {
    for (const Vertex& vertex : object.mesh.vertices) {
      positions.push_back(vertex.position);
      normals.push_back(vertex.normal);
    }
  }
  const std::vector<std::int32_t> first_copy = first_copies(positions);
  Pieces pieces(first_copy);
  for_each_triangle(scene, [&](const Mesh& /*mesh*/, const Triangle& triangle, std::size_t first) {
    for (const int i : {1, 2})
      pieces.join(first + triangle.corners[0], first + triangle.corners[i]);
  });
  std::vector<glm::dvec2> totals(positions.size());  // of each piece: its area and its triangles
  double whole_area = 1e-30;
  for_each_triangle(scene, [&](const Mesh& mesh, const Triangle& triangle, std::size_t first) {
    const double area = areas_of(mesh, triangle).world;
    totals[pieces.of(first + triangle.corners[0])] += glm::dvec2(area, 1);
    whole_area += area;
  });

  Plan plan{std::vector<VertexPlan>(positions.size())};
  for (std::size_t vertex = 0; const std::int32_t first : first_copy) {
    if (glm::dot(normals[vertex], normals[first]) < kCosineOfHard)
      plan.vertices[first].is_hard = true;
    if (const glm::dvec2 total = totals[vertex]; total.y > 0) {
      const double share = static_cast<double>(triangles) * total.x / whole_area;
      plan.vertices[vertex].cuts = std::max(static_cast<int>(std::sqrt(share / total.y)), 1);
      ++plan.pieces;
    }
    ++vertex;
  }
  for (std::size_t vertex = 0; const std::int32_t first : first_copy) {
    plan.vertices[vertex] = {plan.vertices[pieces.of(vertex)].cuts, plan.vertices[first].is_hard};
    ++vertex;
  }
  return plan;
}

/// How many triangles some triangles become, and at most how many vertices.
struct Counts {
  void add(std::size_t cuts) {
    vertices += (cuts + 1) * (cuts + 2) / 2;
    triangles += cuts * cuts;
  }

  std::size_t vertices = 0, triangles = 0;
};

/// Adds an object to `fine`. A point on an edge is the same sum from either side. `bulges` gets the
/// way from each new vertex to the smooth surface that the normals describe.
void cut_up(const Object& object, std::span<const VertexPlan> plans, FineScene& fine,
            std::vector<glm::vec3>& bulges) {
  constexpr std::uint32_t kNotMade = ~0U;
  const Mesh& coarse = object.mesh;
  Counts counts;
  for (const Triangle& triangle : coarse.triangles) counts.add(plans[triangle.corners[0]].cuts);
  Mesh mesh{.is_two_sided = coarse.is_two_sided};
  mesh.vertices.reserve(counts.vertices);
  mesh.triangles.reserve(counts.triangles);
  const std::vector<float> spans = spans_of(coarse);
  const auto add_point = [&](const Triangle& triangle, glm::vec3 shares) {
    const auto mix = [&](const auto& value_at) {
      return value_at(triangle.corners[0]) * shares[0] + value_at(triangle.corners[1]) * shares[1] +
             value_at(triangle.corners[2]) * shares[2];
    };
    const auto mixed = [&](auto member) {
      return mix([&](std::uint32_t corner) { return coarse.vertices[corner].*member; });
    };
    const glm::vec3 position = mixed(&Vertex::position);
    const auto to_plane = [&](std::uint32_t corner) {
      const Vertex& vertex = coarse.vertices[corner];
      return plans[corner].is_hard
                 ? glm::vec3(0)
                 : vertex.normal * glm::dot(vertex.position - position, vertex.normal);
    };
    mesh.vertices.push_back(
        {position, mixed(&Vertex::u), mixed(&Vertex::normal), mixed(&Vertex::v)});
    bulges.push_back(mix(to_plane) / 2.0F);
    fine.points.push_back({mix([&](std::uint32_t corner) { return spans[corner]; })});
    return static_cast<std::uint32_t>(fine.points.size() - 1);
  };

  const auto first_point = static_cast<std::uint32_t>(fine.points.size());
  std::vector<std::uint32_t> points_of_corners(coarse.vertices.size(), kNotMade);
  for (const Triangle& triangle : coarse.triangles) {
    const int cuts = plans[triangle.corners[0]].cuts;
    for (int row = 0; row <= cuts; ++row) {
      for (int column = 0; column <= row; ++column) {
        const glm::ivec3 parts(cuts - row, row - column, column);
        std::uint32_t own = kNotMade;
        const int corner = parts[0] == cuts ? 0 : parts[1] == cuts ? 1 : 2;
        std::uint32_t& point =
            parts[corner] == cuts ? points_of_corners[triangle.corners[corner]] : own;
        if (point == kNotMade)
          point = add_point(triangle, glm::vec3(parts) / static_cast<float>(cuts));
        fine.uses.push_back(point);
        if (column == 0) continue;
        const auto earlier = [&](int by) { return fine.uses.rbegin()[by] - first_point; };
        mesh.triangles.push_back({{earlier(row + 1), earlier(1), earlier(0)}});
        if (column < row) mesh.triangles.push_back({{earlier(row + 1), earlier(0), earlier(row)}});
      }
    }
  }
  fine.objects.push_back({std::move(mesh), object.material});
}

void find_joints(FineScene& fine, std::span<const glm::vec3> bulges) {
  std::vector<glm::vec3>& positions = fine.joints;  // of every vertex, until the copies are dropped
  positions.reserve(fine.points.size());
  fine.for_each_vertex(
      [&](const Vertex& vertex, const auto&...) { positions.push_back(vertex.position); });
  std::uint32_t count = 0;
  for (std::int32_t vertex = 0; const std::int32_t first : first_copies(positions)) {
    if (first == vertex) positions[count] = positions[vertex] + bulges[vertex];
    fine.points[vertex].joint = first == vertex ? count++ : fine.points[first].joint;
    ++vertex;
  }
  positions.resize(count);

  for (const FinePoint* points = fine.points.data(); const Object& object : fine.objects) {
    for (const auto& [corners] : object.mesh.triangles) {
      fine.joined.push_back(
          {{points[corners[0]].joint, points[corners[1]].joint, points[corners[2]].joint}});
    }
    points += object.mesh.vertices.size();
  }
}

}  // namespace

Areas areas_of(const Mesh& mesh) {
  Areas areas;
  for (const Triangle& triangle : mesh.triangles) areas += areas_of(mesh, triangle);
  return areas;
}

FineScene subdivide(const Scene& scene, std::size_t triangles) {
  const Plan plan = plan_for(scene, triangles);
  Counts counts;
  for_each_triangle(scene, [&](const Mesh& /*mesh*/, const Triangle& triangle, std::size_t first) {
    counts.add(plan.vertices[first + triangle.corners[0]].cuts);
  });
  FineScene fine{.is_one_piece = plan.pieces == 1};
  std::vector<glm::vec3> bulges;
  bulges.reserve(counts.vertices);
  fine.points.reserve(counts.vertices);
  fine.uses.reserve(counts.vertices);
  fine.joined.reserve(counts.triangles);
  for (std::span plans(plan.vertices); const Object& object : scene.objects) {
    cut_up(object, plans, fine, bulges);
    plans = plans.subspan(object.mesh.vertices.size());
  }
  find_joints(fine, bulges);
  return fine;
}

}  // namespace retrobump::shaders
