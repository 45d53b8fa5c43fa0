#include "hwmodels/geforce3/driver/surroundings.hpp"

#include <algorithm>
#include <glm/mat3x3.hpp>

#include "scene/mesh/shapes.hpp"
#include "scene/resample.hpp"

namespace retrobump::geforce3 {
namespace {

/// Each texel's unit direction.
Image<glm::vec3> directions_of_face(int face, Size size) {
  return generate_image(size, [&](int x, int y) {
    return glm::normalize(cube_direction(face, centred(x, y, size)));
  });
}

/// Bilinear, at the place of the normal that mirrors the line of sight into `direction`.
Argb seen_in_sphere_map(const Image<Argb>& map, glm::vec3 direction) {
  const glm::vec3 normal = unit_or(direction + glm::vec3(0, 0, 1), {1, 0, 0});
  const glm::vec2 size(map.size.width, map.size.height);
  const glm::vec2 place =
      glm::clamp(glm::vec2(1 + normal.x, 1 - normal.y) * size / 2.0F - 0.5F, {0, 0}, size - 1.0F);
  const glm::ivec2 first(place);
  const glm::ivec2 second(glm::ceil(place));
  const glm::vec2 weight = glm::fract(place);
  const auto row = [&](int y) {
    return glm::mix(to_vector(map.at(first.x, y)), to_vector(map.at(second.x, y)), weight.x);
  };
  return to_argb(glm::vec3(glm::mix(row(first.y), row(second.y), weight.y)));
}

}  // namespace

host::Converted<MipChain> cube_of_sphere_map(const ColourMap& sphere_map) {
  // A face spans about a third of the sphere map, and has no mip levels to calm a finer one.
  constexpr Size kFace{128, 128};
  constexpr int kFinestSphereMap = 512;
  const Image<Argb> map =
      resample_colours(*sphere_map, fit(sphere_map->size, {.largest = kFinestSphereMap}));
  std::vector<Image<Argb>> faces(6);
  for (int face = 0; face < 6; ++face) {
    faces[face] = map_pixels(directions_of_face(face, kFace), [&](glm::vec3 direction) {
      return seen_in_sphere_map(map, direction);
    });
  }
  return host::texture_of(faces);
}

LightCube::LightCube() {
  for (int face = 0; face < 6; ++face) directions_.at(face) = directions_of_face(face, kFace);
  faces_.fill(Image<Argb>(kFace));
}

void LightCube::make(const View& view) {
  const glm::mat3 to_camera(view.camera.view_matrix());
  std::array<glm::vec3, kMaxLights> toward{};
  for (std::size_t i = 0; i < view.lights.size(); ++i)
    toward.at(i) = to_camera * view.lights[i].direction_from(view.camera.target);
  const auto light_along = [&](glm::vec3 direction) {
    glm::vec3 total(0);
    for (std::size_t i = 0; i < view.lights.size(); ++i) {
      // The cosine of half the angle, to the power 16: the highlight of EMBM's recipe.
      float glow = (1 + glm::dot(direction, toward[i])) / 2;
      for (int squarings = 0; squarings < 3; ++squarings) glow *= glow;
      total += view.lights[i].colour * glow;
    }
    return to_argb(total);
  };
  for (int face = 0; face < 6; ++face)
    std::ranges::transform(directions_[face].pixels, faces_[face].pixels.begin(), light_along);
  texture_.assign(faces_);
}

}  // namespace retrobump::geforce3
