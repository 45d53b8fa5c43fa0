#include "hwmodels/embm/light_map.hpp"

#include <cmath>

#include "hwmodels/embm/vertex_program.hpp"
#include "scene/resample.hpp"

namespace retrobump::embm {

// Bumps push coordinates past the disc, where the normals go on as at its rim.
LightMap::LightMap()
    : normals_(generate_image(kSize, [](int x, int y) {
        const glm::vec2 at = centred(x, y, kSize);
        return glm::normalize(
            glm::vec3(at.x, -at.y, std::sqrt(std::max(1 - glm::dot(at, at), 0.0F))));
      })) {}

template <class Response>
void LightMap::make_sphere_map(const View& view, float ambient, bool uses_half_vector,
                               const Response& response) {
  const glm::mat3 to_camera(view.camera.view_matrix());
  std::array<glm::vec3, kMaxLights> directions{};
  for (std::size_t i = 0; i < view.lights.size(); ++i) {
    directions.at(i) = to_camera * view.lights[i].direction_from(view.camera.target);
    if (uses_half_vector) directions[i] = unit_or(directions[i] + glm::vec3(0, 0, 1), {});
  }
  std::ranges::transform(normals_.pixels, texels_.pixels.begin(), [&](glm::vec3 normal) {
    glm::vec3 total(ambient);
    for (std::size_t i = 0; i < view.lights.size(); ++i) {
      total += view.lights[i].colour * response(std::max(glm::dot(normal, directions[i]), 0.0F));
    }
    return to_argb(total);
  });
  texture_.assign({&texels_, 1});
}

void LightMap::make_diffuse(const View& view) {
  make_sphere_map(view, view.ambient, false, std::identity());
}

void LightMap::make_highlights(const View& view) {
  make_sphere_map(view, 0, true, [](float cosine) {
    for (int squarings = 0; squarings < 4; ++squarings) cosine *= cosine;
    return cosine / 2;
  });
}

void LightMap::make_spot(const View& view) {
  for (int y = 0; y < kSize.height; ++y) {
    for (int x = 0; x < kSize.width; ++x) {
      const glm::vec2 at = centred(x, y, kSize) / (2 * kSpotRadius);
      texels_.at(x, y) =
          to_argb(view.ambient + view.lights[0].colour * std::max(1 - glm::dot(at, at), 0.0F));
    }
  }
  texture_.assign({&texels_, 1});
}

}  // namespace retrobump::embm
