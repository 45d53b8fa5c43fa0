#include "scene/mesh/raw_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <utility>

#include "raster/error.hpp"
#include "scene/mesh/face_geometry.hpp"
#include "scene/mesh/normals.hpp"

namespace retrobump {
namespace {

using Face = RawMesh::Face;
using Corner = RawMesh::Corner;
constexpr auto kAbsent = RawMesh::kAbsent;

/// Whether no face can be seen from behind: every edge has a partner running the other way, and the
/// volume is on the inside. Partners cancel in a sum of hashes, which needs no table of edges.
bool is_solid(const RawMesh& raw) {
  const auto hash = [](const Corner& from, const Corner& to) {
    std::uint64_t bits = static_cast<std::uint64_t>(from.position) << 32 | to.position;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
    return bits;
  };
  std::uint64_t balance = 0;
  double volume = 0;
  for (const Face& face : raw.faces) {
    for (int i = 0; i < 3; ++i) {
      const Corner& next = face.corners[(i + 1) % 3];
      balance += hash(face.corners[i], next) - hash(next, face.corners[i]);
    }
    volume += glm::dot(position_of(raw, face, 0),
                       glm::cross(position_of(raw, face, 1), position_of(raw, face, 2)));
  }
  return balance == 0 && volume > -1e-4;
}

/// Projects the map onto a face from the side of the bounding cube that it looks toward, upright.
glm::vec2 box_projection(glm::vec3 position, glm::vec3 face_normal) {
  const glm::vec3 size = glm::abs(face_normal);
  glm::vec2 seen(face_normal.z < 0 ? -position.x : position.x, position.y);
  if (size.x > std::max(size.y, size.z)) {
    seen = {face_normal.x > 0 ? -position.z : position.z, position.y};
  } else if (size.y > size.z) {
    seen = {position.x, face_normal.y > 0 ? -position.z : position.z};
  }
  return {0.5F + seen.x / 2, 0.5F - seen.y / 2};
}

/// Merges corners into vertices, and sums each vertex's tangent from the faces around it.
class VertexMerger {
 public:
  explicit VertexMerger(const RawMesh& raw) : raw_(&raw), newest_at_(raw.positions.size(), kNone) {}

  Mesh merge(std::span<const Face> faces) {
    mesh_.triangles.reserve(faces.size());
    mesh_.vertices.reserve(std::min(faces.size(), raw_->positions.size() * 9 / 8));
    for (const Face& face : faces) add(face);
    for (Vertex& vertex : mesh_.vertices)
      vertex.tangent = tangent_near(vertex.tangent, vertex.normal);
    for (const Face& face : faces) {
      for (const Corner& corner : face.corners) newest_at_[corner.position] = kNone;
    }
    older_.clear();
    return std::exchange(mesh_, {});
  }

 private:
  static constexpr std::uint32_t kNone = ~0U;
  /// Past this many different vertices at one position, older ones are no longer shared.
  static constexpr int kMostCandidates = 32;

  /// A face without coordinates, or with some that no model could use, has the map projected on it.
  [[nodiscard]] std::array<glm::vec2, 3> coordinates_of(const Face& face) const {
    constexpr float kLargest = 1e6;
    std::array<glm::vec2, 3> uv{};
    bool are_sound = true;
    for (int i = 0; i < 3 && are_sound; ++i) {
      const std::int32_t index = face.corners[i].uv;
      if (index != kAbsent)
        uv[i] = raw_->surfaces[face.material].uv_transform * glm::vec3(raw_->uvs[index], 1);
      are_sound = index != kAbsent && std::abs(uv[i].x) < kLargest && std::abs(uv[i].y) < kLargest;
    }
    if (are_sound) return uv;
    const glm::vec3 area = area_of(*raw_, face);
    for (int i = 0; i < 3; ++i) uv[i] = box_projection(position_of(*raw_, face, i), area);
    return uv;
  }

  void add(const Face& face) {
    const std::array<glm::vec2, 3> uv = coordinates_of(face);
    const glm::vec2 uv1 = uv[1] - uv[0];
    const glm::vec2 uv2 = uv[2] - uv[0];
    const float uv_area = uv1.x * uv2.y - uv2.x * uv1.y;
    const glm::vec3 first = position_of(*raw_, face, 0);
    const glm::vec3 along_u = unit_or_zero((position_of(*raw_, face, 1) - first) * uv2.y -
                                           (position_of(*raw_, face, 2) - first) * uv1.y);
    const glm::vec3 angles = angles_of(*raw_, face);
    const float handedness = uv_area > 0 ? 1 : -1;
    // A face with no area in the map says nothing of its directions, and leans on its neighbours.
    const bool has_frame = uv_area != 0;

    Triangle triangle{};
    for (int i = 0; i < 3; ++i) {
      const Corner& corner = face.corners[i];
      const glm::vec3 normal = raw_->normals[corner.normal];
      Vertex vertex{position_of(*raw_, face, i), uv[i].x, normal, uv[i].y, {}, handedness};
      glm::vec3 tangent(0);
      if (corner.tangent != kAbsent && glm::vec3(raw_->tangents[corner.tangent]) != glm::vec3(0)) {
        tangent = raw_->tangents[corner.tangent];
        vertex.handedness = raw_->tangents[corner.tangent].w < 0 ? -1 : 1;
      } else if (has_frame) {
        tangent =
            unit_or_zero(along_u - normal * glm::dot(normal, along_u)) * (handedness * angles[i]);
      }
      triangle.corners[i] = find_or_add(corner.position, vertex, has_frame);
      mesh_.vertices[triangle.corners[i]].tangent += tangent;
    }
    mesh_.triangles.push_back(triangle);
  }

  std::uint32_t find_or_add(std::int32_t position, const Vertex& wanted, bool handedness_matters) {
    std::uint32_t index = newest_at_[position];
    for (int tried = 0; index != kNone && tried < kMostCandidates; ++tried, index = older_[index]) {
      const Vertex& vertex = mesh_.vertices[index];
      if (vertex.u == wanted.u && vertex.v == wanted.v && vertex.normal == wanted.normal &&
          (!handedness_matters || vertex.handedness == wanted.handedness)) {
        return index;
      }
    }
    older_.push_back(std::exchange(newest_at_[position], mesh_.vertices.size()));
    mesh_.vertices.push_back(wanted);
    return newest_at_[position];
  }

  const RawMesh* raw_;
  Mesh mesh_;
  std::vector<std::uint32_t> newest_at_;  ///< For each position, a list of its vertices...
  std::vector<std::uint32_t> older_;      ///< ...linked through this.
};

}  // namespace

glm::mat4 fit_to_unit_box(RawMesh& raw) {
  if (raw.faces.empty()) throw Error("it has no faces; export a mesh of triangles or polygons");
  Box box;
  for (const Face& face : raw.faces) {
    for (const Corner& corner : face.corners) box.include(raw.positions[corner.position]);
  }
  const glm::dvec3 sides = glm::dvec3(box.high) - glm::dvec3(box.low);
  const double longest = std::max({sides.x, sides.y, sides.z});
  if (longest == 0) throw Error("all of its faces lie in one point; export the mesh again");
  for (glm::vec3& position : raw.positions) {
    position = (glm::dvec3(position) - glm::dvec3(box.centre())) * (2 / longest);
  }
  return glm::scale(glm::translate(glm::mat4(1), box.centre()), glm::vec3(longest / 2));
}

std::vector<Object> build_objects(RawMesh raw) {
  // Files repeat a position wherever its texture coordinates or its patch change.
  const std::vector<std::int32_t> first_copy = first_copies(raw.positions);
  follow_given_normals(raw);
  make_missing_normals(raw, first_copy);
  for (Face& face : raw.faces) {
    for (Corner& corner : face.corners) corner.position = first_copy[corner.position];
  }
  const bool is_open = !is_solid(raw);

  if (!std::ranges::is_sorted(raw.faces, {}, &Face::material)) {
    std::ranges::stable_sort(raw.faces, {}, &Face::material);
  }
  if (!raw.faces.empty()) raw.surfaces.resize(raw.faces.back().material + 1);
  std::vector<Object> objects;
  VertexMerger merger(raw);
  for (auto first = raw.faces.begin(); first != raw.faces.end();) {
    const auto end =
        std::ranges::upper_bound(first, raw.faces.end(), first->material, {}, &Face::material);
    objects.push_back({merger.merge({first, end}), first->material});
    objects.back().mesh.is_two_sided = is_open || raw.surfaces[first->material].is_two_sided;
    first = end;
  }
  return objects;
}

}  // namespace retrobump
