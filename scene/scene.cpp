#include "scene/scene.hpp"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

namespace retrobump {

glm::mat4 Camera::view_matrix() const { return glm::lookAt(eye, target, up); }

std::size_t Scene::triangle_count() const {
  std::size_t count = 0;
  for (const Object& object : objects) count += object.mesh.triangles.size();
  return count;
}

Box Scene::bounds() const {
  Box box;
  for (const Object& object : objects) {
    for (const Vertex& vertex : object.mesh.vertices) box.include(vertex.position);
  }
  return box;
}

Camera frame_objects(const Scene& scene, Size size) {
  constexpr float kFieldOfView = 30;
  constexpr float kFilled = 0.9F;
  const Box box = scene.bounds();
  const float extent = glm::length(box.high - box.low);
  const float rise = kFilled * std::tan(glm::radians(kFieldOfView / 2));
  const float spread = rise * static_cast<float>(size.width) / static_cast<float>(size.height);

  float eye_z = box.high.z + extent / 10;
  for (const Object& object : scene.objects) {
    for (const Vertex& vertex : object.mesh.vertices) {
      const glm::vec3 offset = glm::abs(vertex.position - box.centre());
      eye_z = std::max(eye_z, vertex.position.z + std::max(offset.x / spread, offset.y / rise));
    }
  }
  return {.eye = {box.centre().x, box.centre().y, eye_z},
          .target = box.centre(),
          .field_of_view = kFieldOfView,
          .near = extent / 50};
}

Light light_from(glm::vec3 direction, const Camera& camera) {
  return {.vector = unit_or(direction, {0, 0, 1}) * glm::mat3(camera.view_matrix())};
}

View with_lights_turned(View view, float turns) {
  const Camera& camera = view.camera;
  for (Light& light : view.lights) {
    const bool is_point = light.kind == Light::Kind::point;
    const glm::vec3 axis = is_point ? camera.up : camera.eye - camera.target;
    const glm::vec3 pivot = is_point ? camera.target : glm::vec3(0);
    const glm::mat3 rotation = glm::rotate(glm::mat4(1), glm::radians(360 * turns), axis);
    light.vector = pivot + rotation * (light.vector - pivot);
  }
  return view;
}

}  // namespace retrobump
