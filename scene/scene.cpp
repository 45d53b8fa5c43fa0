#include "scene/scene.hpp"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

#include "scene/colour_rounding.hpp"

namespace retrobump {

Material with_tint_in_map(Material material) {
  if (material.tint == glm::vec3(1)) return material;
  const glm::vec4 tint(std::exchange(material.tint, glm::vec3(1)), 1);
  material.base = make_colour_map(
      map_pixels(*material.base, [&](Argb texel) { return to_argb(to_vector(texel) * tint); }));
  return material;
}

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

Light light_from(glm::vec3 direction, const Camera& camera) {
  return {.vector = unit_or(direction, {0, 0, 1}) * glm::mat3(camera.view_matrix())};
}

View with_lights_turned(View view, float turns) {
  const Camera& camera = view.camera;
  for (Light& light : view.lights) {
    const bool is_point = light.kind == Light::Kind::point;
    const glm::vec3 axis = is_point ? camera.up : camera.eye - camera.target;
    const glm::vec3 pivot = is_point ? light.pivot.value_or(camera.target) : glm::vec3(0);
    // One on the axis would only pick up rounding errors, which a chip might show.
    if (glm::length(glm::cross(unit_or(axis, {}), unit_or(light.vector - pivot, {}))) < 1e-5F)
      continue;
    const glm::mat3 rotation = glm::rotate(glm::mat4(1), glm::radians(360 * turns), axis);
    light.vector = pivot + rotation * (light.vector - pivot);
  }
  return view;
}

View with_eye_turned(View view, float turns) {
  Camera& camera = view.camera;
  const glm::mat3 rotation = glm::rotate(glm::mat4(1), glm::radians(360 * turns), camera.up);
  camera.eye = camera.target + rotation * (camera.eye - camera.target);
  return view;
}

View with_objects_turned(View view, float turns) {
  const Camera& camera = view.camera;
  const glm::mat3 rotation = glm::rotate(glm::mat4(1), glm::radians(-360 * turns), camera.up);
  for (Light& light : view.lights) {
    const glm::vec3 pivot = light.kind == Light::Kind::point ? camera.target : glm::vec3(0);
    light.vector = pivot + rotation * (light.vector - pivot);
  }
  return with_eye_turned(std::move(view), -turns);
}

}  // namespace retrobump
