#include "scene/camera/framing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "raster/error.hpp"
#include "scene/camera/view_survey.hpp"

namespace retrobump {
namespace {

constexpr float kFieldOfViewIndoors = 75;
constexpr glm::vec3 kUsualUp{0, 1, 0};
/// How much of the frame's width or height the objects fill.
constexpr float kFilled = 0.9F;

struct Viewpoint {
  std::string_view name;
  glm::vec3 toward_eye;
};

/// In order of preference. From the first, the usual light gives a box three different shades.
constexpr std::array<Viewpoint, 5> kOtherViewpoints{{{"from the upper right", {0.53F, 0.45F, 1}},
                                                     {"from behind", {0, 0, -1}},
                                                     {"from the right", {1, 0, 0}},
                                                     {"from the left", {-1, 0, 0}},
                                                     {"from behind", {-0.53F, 0.45F, -1}}}};
constexpr Viewpoint kOverTheWalls{"from above", {0.2F, 2, 0.6F}};
/// How many times the variety a later viewpoint needs, to be taken instead.
constexpr float kClearlyBetter = 1.6F;

class Framer {
 public:
  Framer(const Scene& scene, const Box& box, const CameraDescription& given, Size size)
      : scene_(&scene),
        given_(&given),
        size_(size),
        sides_(box.high - box.low),
        aimed_{.target = given.target.value_or(box.centre()),
               .up = given.up.value_or(kUsualUp),
               .field_of_view = given.field_of_view.value_or(kUsualFieldOfView)} {}

  [[nodiscard]] Camera camera(Notes& notes) const {
    if (given_->eye) return with_eye(*given_->eye);
    if (is_flat_and_edge_on()) {
      notes.push_back(scene_->name + ": it is flat and edge on from +Z, so it is seen at a slant");
      return at_a_slant();
    }
    const Camera front = framed_from({0, 0, 1});
    if (given_->up) return front;  // which way is up was said with that view in mind
    const ViewSurvey survey(*scene_, front, size_);
    if (!survey.hides_the_shape()) return front;
    const Choice best = best_other_view(front, survey);
    notes.push_back(fmt::format("{}: it shows only one flat side to +Z, so it is seen {}",
                                scene_->name, best.name));
    return best.camera;
  }

 private:
  struct Choice {
    std::string_view name;
    Camera camera;
    float variety = -1;
  };

  [[nodiscard]] Camera with_eye(glm::vec3 eye) const {
    Camera camera = aimed_;
    camera.eye = eye;
    return camera;
  }

  /// Half of the part of the frame that is to be filled, at a distance of 1.
  [[nodiscard]] glm::vec2 room() const {
    const float rise = kFilled * half_frame(aimed_, size_).y;
    return {rise * static_cast<float>(size_.width) / static_cast<float>(size_.height), rise};
  }

  [[nodiscard]] bool is_flat_and_edge_on() const {
    constexpr float kFlat = 1e-4F;
    return std::min(sides_.x, sides_.y) < kFlat * sides_.z;
  }

  [[nodiscard]] Camera at_a_slant() const {
    const glm::vec3 slant = sides_.x < sides_.y ? glm::vec3(-2, 0, 1) : glm::vec3(0, 2, 1);
    return with_eye(aimed_.target + glm::normalize(slant) * glm::length(sides_) / 2.0F /
                                        std::sin(std::atan(std::min(room().x, room().y))));
  }

  /// With the eye on that side of the target, where the objects just fill the frame.
  [[nodiscard]] Camera framed_from(glm::vec3 toward_eye) const {
    const glm::vec3 back = glm::normalize(toward_eye);
    const glm::vec3 right = glm::normalize(glm::cross(kUsualUp, back));
    const glm::vec3 up = glm::cross(back, right);
    const glm::vec2 room = this->room();
    const float clearance = glm::length(sides_) / 10;
    const float target = glm::dot(aimed_.target, back);
    float eye = target + clearance;
    for (const Object& object : scene_->objects) {
      for (const Vertex& vertex : object.mesh.vertices) {
        const glm::vec3 offset = vertex.position - aimed_.target;
        eye = std::max(eye, glm::dot(vertex.position, back) +
                                std::max({clearance, std::abs(glm::dot(offset, right)) / room.x,
                                          std::abs(glm::dot(offset, up)) / room.y}));
      }
    }
    return with_eye(aimed_.target - back * target + back * eye);
  }

  [[nodiscard]] Choice best_other_view(const Camera& front, const ViewSurvey& from_front) const {
    Choice best;
    const auto consider = [&](std::string_view name, const Camera& camera, float variety) {
      if (variety > kClearlyBetter * best.variety) best = {name, camera, variety};
    };
    const auto look_from = [&](const Viewpoint& viewpoint) {
      const Camera camera = framed_from(viewpoint.toward_eye);
      consider(viewpoint.name, camera, ViewSurvey(*scene_, camera, size_).variety());
    };
    std::ranges::for_each(kOtherViewpoints, look_from);

    // A wall that turns its back on the eye may be a room's, with a ceiling or without.
    const std::optional<float> wall = from_front.depth_of_back_ahead();
    if (!wall) return best;
    look_from(kOverTheWalls);
    const float step = sides_.z / 50;
    Camera inside = with_eye(front.eye - glm::vec3(0, 0, *wall + step));
    inside.field_of_view = given_->field_of_view.value_or(kFieldOfViewIndoors);
    if (inside.eye.z > inside.target.z + step) {
      constexpr float kEnclosed = 0.9F;  // there may be doors and windows
      const ViewSurvey survey(*scene_, inside, size_);
      if (survey.coverage() > kEnclosed && !survey.hides_the_shape())
        consider("from inside", inside, survey.variety());
    }
    return best;
  }

  const Scene* scene_;
  const CameraDescription* given_;
  Size size_;
  glm::vec3 sides_;
  Camera aimed_;  ///< All but the eye.
};

/// A 16-bit depth buffer's steps grow as the near plane comes closer, so it comes closer only if it
/// would cut something, and then no more than it must, with room to move the camera a little.
float near_plane(const Scene& scene, const Camera& camera, Size size, float extent) {
  const float usual = extent / 50;
  const float nearest = nearest_depth_in_view(scene, camera, size, usual);
  return nearest < usual ? std::max({nearest / 2, extent * 1e-7F, kLengthRange.low}) : usual;
}

}  // namespace

Camera choose_camera(const Scene& scene, const CameraDescription& given, Size size, Notes& notes) {
  const Box box = scene.bounds();
  const float extent = glm::length(box.high - box.low);
  if (!(extent >= kLengthRange.low && extent <= 100 * kLengthRange.high)) {
    throw Error(fmt::format("its objects span {} units, which cannot be drawn; change their scale",
                            extent));
  }
  Camera camera = Framer(scene, box, given, size).camera(notes);
  const glm::vec3 sight = camera.target - camera.eye;
  if (glm::length(sight) < kLengthRange.low)
    throw Error("the camera's eye is at its target; move one");
  if (glm::length(glm::cross(glm::normalize(sight), camera.up)) < kLengthRange.low) {
    throw Error("the camera looks along its 'up' direction; give another, such as 0,0,-1");
  }
  camera.near = given.near ? *given.near : near_plane(scene, camera, size, extent);
  return camera;
}

Camera camera_with_room_to_turn(const Scene& scene, Size size) {
  Camera camera = scene.view.camera;
  const Box box = scene.bounds();
  if (glm::clamp(camera.eye, box.low, box.high) == camera.eye) return camera;
  const glm::mat3 axes = glm::transpose(glm::mat3(camera.view_matrix()));
  const glm::vec2 room = kFilled * half_frame(camera, size);
  // How far a vector goes along the vertical, and how far from it.
  const auto in_cylinder = [up = glm::normalize(camera.up)](glm::vec3 vector) {
    return glm::vec2(glm::dot(vector, up), glm::length(glm::cross(vector, up)));
  };
  float distance = glm::distance(camera.eye, camera.target);
  for (const glm::vec3 outward :
       {axes[0] / room.x, -axes[0] / room.x, axes[1] / room.y, -axes[1] / room.y}) {
    // A point is within this side of the frame from a distance of its product with this vector.
    const glm::vec2 side = in_cylinder(outward + axes[2]);
    for (const Object& object : scene.objects) {
      for (const Vertex& vertex : object.mesh.vertices)
        distance = std::max(distance, glm::dot(side, in_cylinder(vertex.position - camera.target)));
    }
  }
  camera.eye = camera.target + distance * axes[2];
  return camera;
}

}  // namespace retrobump
