#include "lab/seams/edges.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "hwmodels/host/geometry.hpp"
#include "hwmodels/ideal/drivers.hpp"
#include "scene/mesh/facet.hpp"

namespace retrobump::lab {
namespace {

constexpr float kSameDirection = 0.9999F;  // the cosine of 0.8 degrees
constexpr float kPixelsBetweenPoints = 3;
constexpr float kMostPoints = 512;

EdgeKind kind_at(const Vertex& a, const Vertex& b) {
  if (glm::dot(a.normal, b.normal) < kSameDirection) return EdgeKind::hard;
  const glm::vec2 jump(a.u - b.u, a.v - b.v);  // whole repeats of the map do not show
  const bool agree = glm::length(jump - glm::round(jump)) < 1e-4F && a.handedness == b.handedness &&
                     glm::dot(a.tangent, b.tangent) >= kSameDirection;
  return agree ? EdgeKind::smooth : EdgeKind::uv_seam;
}

class EdgeFinder {
 public:
  EdgeFinder(const Scene& scene, const View& view, Size size, Rasterizer& rasterizer)
      : eye_(view.camera.eye), projection_(host::projection_of(view.camera, size, scene.bounds())) {
    const std::vector<Model> references = ideal::models();
    Scene bare = scene;
    bare.materials.assign(scene.materials.size(), Material());
    Settings(references.front()).prepare(bare)->draw({view, size}, rasterizer, frame_);
  }

  [[nodiscard]] std::vector<SeenEdge> edges_of(const Mesh& mesh) const {
    std::vector<glm::vec3> positions(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, positions.begin(), &Vertex::position);
    const std::vector<std::int32_t> welded = first_copies(positions);
    const auto area_at = [&](std::uint32_t triangle) {
      return area_of(facet_of(mesh, mesh.triangles[triangle]));
    };
    std::vector<HalfEdge> halves;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
      const auto& corners = mesh.triangles[triangle].corners;
      if (glm::dot(area_at(triangle), eye_ - positions[corners[0]]) <= 0) continue;
      for (int start = 0; start < 3; ++start) {
        const int end = (start + 1) % 3;
        halves.push_back(
            {std::minmax(welded[corners[start]], welded[corners[end]]), {triangle, start, end}});
      }
    }
    std::ranges::stable_sort(halves, {}, &HalfEdge::ends);

    const auto vertex_of = [&](const EdgeFace& face, int corner) -> const Vertex& {
      return mesh.vertices[mesh.triangles[face.triangle].corners[corner]];
    };
    std::vector<SeenEdge> edges;
    for (std::size_t i = 1; i < halves.size(); ++i) {
      if (halves[i - 1].ends != halves[i].ends) continue;
      const EdgeFace a = halves[i - 1].face;
      EdgeFace b = halves[i].face;
      std::swap(b.start, b.end);  // neighbours that are wound alike run along their edge oppositely
      const Vertex& start = vertex_of(a, a.start);
      const Vertex& end = vertex_of(a, a.end);
      if (start.position != vertex_of(b, b.start).position) continue;
      SeenEdge edge{
          std::max(kind_at(start, vertex_of(b, b.start)), kind_at(end, vertex_of(b, b.end))),
          glm::dot(unit_or(area_at(a.triangle), {}), unit_or(area_at(b.triangle), {})) <
              kSameDirection,
          {a, b}};
      place_points(edge, start.position, end.position, vertex_of(a, 3 - a.start - a.end).position);
      if (!edge.points.empty()) edges.push_back(std::move(edge));
    }
    return edges;
  }

 private:
  struct HalfEdge {
    std::pair<std::int32_t, std::int32_t> ends;
    EdgeFace face;
  };

  [[nodiscard]] float distance_of(glm::vec3 world) const {
    return glm::dot(glm::make_vec4(projection_.to_w.data()), {world, 1});
  }

  /// Pixels, and depth from 0 to 1.
  [[nodiscard]] glm::vec3 on_screen(glm::vec3 world) const {
    const float w = std::max(distance_of(world), projection_.near);
    return {glm::dot(glm::make_vec4(projection_.to_x.data()), {world, 1}) / w,
            glm::dot(glm::make_vec4(projection_.to_y.data()), {world, 1}) / w,
            (1 - projection_.near / w) * projection_.depth_scale};
  }

  /// A point is hidden if all of the pixels around it show something nearer.
  [[nodiscard]] bool is_seen(glm::vec3 point) const {
    const int width = frame_.size.width;
    if (!(point.x >= 1 && point.y >= 1 && point.x < projection_.width - 1 &&
          point.y < projection_.height - 1))
      return false;
    const glm::ivec2 pixel = point;
    std::uint32_t farthest = 0;
    for (int i = 0; i < 9; ++i)
      farthest =
          std::max(farthest, frame_.depth[(pixel.y + i / 3 - 1) * width + pixel.x + i % 3 - 1]);
    return point.z <= std::ldexp(static_cast<float>(farthest), -frame_.depth_bits) + 1e-4F;
  }

  void place_points(SeenEdge& edge, glm::vec3 from, glm::vec3 to, glm::vec3 opposite) const {
    // The part from `first` to `last` lies beyond the near plane.
    const float from_distance = distance_of(from) - projection_.near;
    const float to_distance = distance_of(to) - projection_.near;
    if (std::max(from_distance, to_distance) <= 0) return;
    const float crossing = from_distance / (from_distance - to_distance);
    const float first = from_distance < 0 ? crossing : 0;
    const float last = to_distance < 0 ? crossing : 1;
    const float first_w = std::max(distance_of(from), projection_.near);
    const float last_w = std::max(distance_of(to), projection_.near);

    const glm::vec3 start = on_screen(glm::mix(from, to, first));
    const glm::vec3 way = on_screen(glm::mix(from, to, last)) - start;
    const float length = glm::length(glm::vec2(way));
    if (!(length > 0)) return;
    const int count = static_cast<int>(std::min(length / kPixelsBetweenPoints + 1, kMostPoints));
    for (int i = 0; i < count; ++i) {
      const float across_screen = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
      const glm::vec3 point = start + way * across_screen;
      const float in_world = across_screen * first_w / glm::mix(last_w, first_w, across_screen);
      if (is_seen(point)) edge.points.push_back({point, glm::mix(first, last, in_world)});
    }
    edge.direction = glm::vec2(way) / length;
    edge.toward_centre = (on_screen(opposite) - (start + way / 2.0F)) / 3.0F;
    edge.length = length * static_cast<float>(edge.points.size()) / static_cast<float>(count);
  }

  glm::vec3 eye_;
  host::Projection projection_;
  Frame frame_{.wants_depth = true};
};

}  // namespace

std::vector<std::vector<SeenEdge>> find_seen_edges(const Scene& scene, const View& view, Size size,
                                                   Rasterizer& rasterizer) {
  const EdgeFinder finder(scene, view, size, rasterizer);
  std::vector<std::vector<SeenEdge>> edges;
  edges.reserve(scene.objects.size());
  for (const Object& object : scene.objects) edges.push_back(finder.edges_of(object.mesh));
  return edges;
}

}  // namespace retrobump::lab
