#include "scene/camera/view_survey.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <map>

#include "scene/mesh/facet.hpp"

namespace retrobump {
namespace {

/// Odd, so that one ray runs along the line of sight.
constexpr int kRaysAcross = 63;

/// Twice as long as the face is large. Doubles hold its square at any scale that a scene may have.
glm::dvec3 wide_area_of(const Facet& corners) {
  return glm::cross(glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0]));
}

/// Takes the world to a space where z is the depth, and the frame is |x|, |y| <= z.
class Frustum {
 public:
  Frustum(const Camera& camera, Size size) : eye_(camera.eye), axes_(camera.view_matrix()) {
    const glm::vec3 scale(1.0F / half_frame(camera, size), -1);
    for (int column = 0; column < 3; ++column) axes_[column] *= scale;
  }

  [[nodiscard]] Facet place(const Facet& world) const {
    return {axes_ * (world[0] - eye_), axes_ * (world[1] - eye_), axes_ * (world[2] - eye_)};
  }

  /// The cosine between a face's normal and the way from it to the eye.
  [[nodiscard]] float facing(const Facet& world) const {
    return glm::dot(unit_or(wide_area_of(world), {}), unit_or(eye_ - world[0], {}));
  }

 private:
  glm::vec3 eye_;
  glm::mat3 axes_;
};

/// Calls `take(ray, depth)` for each ray that meets a triangle, which is in a Frustum's space.
void for_each_ray_through(const Facet& corners, const auto& take) {
  constexpr float kMiddle = (kRaysAcross - 1) / 2.0F;
  constexpr float kRaysPerUnit = kRaysAcross / 2.0F;
  glm::vec2 low(kRaysAcross);
  glm::vec2 high(-1);
  for (const glm::vec3 corner : corners) {
    const glm::vec2 place = glm::vec2(corner) * (kRaysPerUnit / corner.z) + kMiddle;
    low = corner.z > 0 ? glm::min(low, place) : glm::vec2(0);
    high = corner.z > 0 ? glm::max(high, place) : glm::vec2(kRaysAcross);
  }
  const glm::ivec2 first = glm::ceil(glm::max(low, 0.0F));
  const glm::ivec2 last = glm::floor(glm::min(high, kRaysAcross - 1.0F));
  if (first.x > last.x || first.y > last.y) return;
  if (std::max({corners[0].z, corners[1].z, corners[2].z}) <= 0) return;
  // A ray's weights on the three corners, which are all positive inside and sum to 1 / depth.
  const glm::dmat3 to_weights = glm::inverse(glm::dmat3(corners[0], corners[1], corners[2]));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const glm::dvec3 weights =
          to_weights * glm::dvec3((glm::vec2(x, y) - kMiddle) / kRaysPerUnit, 1);
      const double sum = weights.x + weights.y + weights.z;
      const double slack = -1e-6 * sum;  // so that no ray slips between two faces
      if (sum > 0 && std::isfinite(sum) && std::min({weights.x, weights.y, weights.z}) >= slack)
        take(y * kRaysAcross + x, static_cast<float>(1 / sum));
    }
  }
}

/// The least depth of the part of a triangle, in a Frustum's space, that is in the frame.
float nearest_depth_of(const Facet& corners) {
  std::vector<glm::dvec3> polygon(corners.begin(), corners.end());
  for (const glm::dvec3 side : {glm::dvec3(1, 0, 1), {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}}) {
    std::vector<glm::dvec3> inside;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const glm::dvec3 next = polygon[(i + 1) % polygon.size()];
      const double from = glm::dot(polygon[i], side);
      const double to = glm::dot(next, side);
      if (from >= 0) inside.push_back(polygon[i]);
      if ((from < 0) != (to < 0)) inside.push_back(glm::mix(polygon[i], next, from / (from - to)));
    }
    polygon = std::move(inside);
  }
  double nearest = std::numeric_limits<double>::infinity();
  for (const glm::dvec3 corner : polygon) nearest = std::min(nearest, corner.z);
  return static_cast<float>(nearest);
}

/// More than 60 degrees from parallel with a plane.
bool stands_across(glm::dvec3 normal, glm::dvec3 plane) {
  const double along = glm::dot(normal, plane);
  return 4 * along * along < glm::dot(normal, normal);
}

double share_of_area_across(const Scene& scene, glm::vec3 plane) {
  double across = 0;
  double whole = 0;
  for (const Object& object : scene.objects) {
    for (const Triangle& triangle : object.mesh.triangles) {
      const glm::dvec3 area = wide_area_of(facet_of(object.mesh, triangle));
      whole += glm::length(area);
      if (stands_across(area, plane)) across += glm::length(area);
    }
  }
  return across / whole;
}

}  // namespace

glm::vec2 half_frame(const Camera& camera, Size size) {
  const float rise = std::tan(glm::radians(camera.field_of_view / 2));
  return {rise * static_cast<float>(size.width) / static_cast<float>(size.height), rise};
}

ViewSurvey::ViewSurvey(const Scene& scene, const Camera& camera, Size size)
    : scene_(&scene), hits_(std::size_t{kRaysAcross} * kRaysAcross) {
  const Frustum frustum(camera, size);
  for (const Object& object : scene.objects) {
    for (const Triangle& triangle : object.mesh.triangles) {
      const Facet corners = facet_of(object.mesh, triangle);
      for_each_ray_through(frustum.place(corners), [&](int ray, float depth) {
        if (depth >= hits_[ray].depth) return;
        const bool is_back = frustum.facing(corners) < 0;
        if (is_back && !object.mesh.is_two_sided) return;
        const glm::vec3 normal = unit_or(wide_area_of(corners), {});
        hits_[ray] = {depth, is_back ? -normal : normal, object.material, is_back};
      });
    }
  }
  middle_ = hits_[hits_.size() / 2];
  std::erase_if(hits_, [](const Hit& hit) { return std::isinf(hit.depth); });
}

bool ViewSurvey::hides_the_shape() const {
  constexpr float kCosineOfLevel = 0.97F;  // 14 degrees
  constexpr double kLeastLevelShare = 0.8;
  constexpr double kLeastSides = 0.02;   // of the area; with less, it is a sheet
  constexpr double kSidesInView = 0.05;  // of their share; a dome seen from above shows over 0.1
  if (hits_.empty()) return false;
  glm::vec3 sum(0);
  for (const Hit& hit : hits_) sum += hit.normal;
  const glm::vec3 plane = unit_or(sum, {0, 0, 1});
  const auto share_of_hits = [&](const auto& test) {
    return static_cast<double>(std::ranges::count_if(hits_, test, &Hit::normal)) /
           static_cast<double>(hits_.size());
  };
  const auto is_level = [&](glm::vec3 normal) { return glm::dot(normal, plane) > kCosineOfLevel; };
  if (share_of_hits(is_level) < kLeastLevelShare) return false;
  const double sides = share_of_area_across(*scene_, plane);
  const auto is_side = [&](glm::vec3 normal) { return stands_across(normal, plane); };
  return sides > kLeastSides && share_of_hits(is_side) < kSidesInView * sides;
}

float ViewSurvey::variety() const {
  constexpr float kStepsPerUnit = 3;
  const float share = 1.0F / static_cast<float>(std::max<std::size_t>(hits_.size(), 1));
  std::map<std::tuple<std::size_t, int, int, int>, float> shares;
  float weight = 0;
  for (const Hit& hit : hits_) {
    const glm::ivec3 direction = glm::round(hit.normal * kStepsPerUnit);
    shares[{hit.material, direction.x, direction.y, direction.z}] += share;
    weight += hit.is_back ? share / 2 : share;
  }
  float bits = 0;
  for (const auto& [kind, part] : shares) bits -= part * std::log2(part);
  return std::exp2(bits) * weight * std::sqrt(coverage());
}

float ViewSurvey::coverage() const {
  return static_cast<float>(hits_.size()) / (kRaysAcross * kRaysAcross);
}

std::optional<float> ViewSurvey::depth_of_back_ahead() const {
  return middle_.is_back ? std::optional(middle_.depth) : std::nullopt;
}

float nearest_depth_in_view(const Scene& scene, const Camera& camera, Size size, float beyond) {
  constexpr float kEdgeOn = 1e-6F;
  const Frustum frustum(camera, size);
  float nearest = beyond;
  for (const Object& object : scene.objects) {
    for (const Triangle& triangle : object.mesh.triangles) {
      const Facet corners = facet_of(object.mesh, triangle);
      const Facet placed = frustum.place(corners);
      const auto [least, most] = std::minmax({placed[0].z, placed[1].z, placed[2].z});
      if (least >= nearest || most <= 0) continue;
      const float facing = frustum.facing(corners);
      if ((object.mesh.is_two_sided ? std::abs(facing) : facing) > kEdgeOn)
        nearest = std::min(nearest, nearest_depth_of(placed));
    }
  }
  return nearest;
}

}  // namespace retrobump
