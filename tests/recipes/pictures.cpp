#include "tests/recipes/pictures.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "scene/colour_rounding.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {

std::vector<std::string> mesh_recipes(const std::vector<std::string>& left_out) {
  std::vector<std::string> labels;
  for (const Model& model : registry().models) {
    if (!model.draws_scene_triangles) continue;
    for (const Recipe& recipe : model.recipes) {
      const std::string label = std::string(model.name).append(":").append(recipe.name);
      if (std::ranges::none_of(left_out, [&](const auto& part) { return contains(label, part); }))
        labels.push_back(label);
    }
  }
  return labels;
}

Image<Argb> picture(const Scene& scene, const std::string& label, int side) {
  return picture_under(registry().settings_for(label), scene, {side, side});
}

glm::vec3 colour_near(const Image<Argb>& image, int x, int y) {
  glm::vec3 sum(0);
  for (int i = 0; i < 16; ++i) sum += glm::vec3(to_vector(image.at(x - 2 + i % 4, y - 2 + i / 4)));
  return sum * (255.0F / 16);
}

float gap(glm::vec3 a, glm::vec3 b) {
  const glm::vec3 each = glm::abs(a - b);
  return std::max({each.r, each.g, each.b});
}

ColourMap coordinate_map() {
  return make_colour_map(generate_image(
      {32, 32}, [](int x, int y) { return to_argb(glm::vec3(x + 0.5, y + 0.5, 0) / 32.0F); }));
}

void turn(Scene& scene) {
  const glm::mat4 rotation = glm::rotate(glm::mat4(1), 2.0F, glm::vec3(1, -2, 3));
  for (Object& object : scene.objects) transform(object.mesh, rotation);
  Camera& camera = scene.view.camera;
  for (glm::vec3* vector : {&camera.eye, &camera.target, &camera.up})
    *vector = glm::mat3(rotation) * *vector;
  for (Light& light : scene.view.lights) light.vector = glm::mat3(rotation) * light.vector;
}

}  // namespace retrobump::test
