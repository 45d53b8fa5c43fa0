// The floating-point references, against values worked out by hand.
#include <cmath>

#include "scene/builtin_scenes.hpp"
#include "scene/colour_rounding.hpp"
#include "shaders_cpu/blinn.hpp"
#include "shaders_cpu/embm.hpp"
#include "shaders_cpu/fake_2d.hpp"
#include "shaders_cpu/normal_map.hpp"
#include "shaders_cpu/parallax.hpp"
#include "shaders_cpu/sprite_dot3.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using namespace shaders;

constexpr Size kSquare{129, 129};
const Vec3 kX{1.0F, 0.0F, 0.0F};
const Vec3 kY{0.0F, 1.0F, 0.0F};
const Vec3 kZ{0.0F, 0.0F, 1.0F};

bool is_near(F32 value, double expected) { return std::abs(value.raw - expected) < 1e-5; }
bool is_near(const Vec3& v, glm::dvec3 expected) {
  return is_near(v.x, expected.x) && is_near(v.y, expected.y) && is_near(v.z, expected.z);
}

/// The same slope everywhere, such that the normal is (-0.6, 0, 0.8).
Relief ramp() { return Relief(Image<glm::vec2>({1, 1}, {0.75F, 0})); }

double centre_of(const Scene& scene, const std::vector<std::string>& words) {
  return brightness(render(scene, words, kSquare), 64, 64, 0);
}

}  // namespace

TEST_CASE("Blinn's normal tilts against the slope, at any scale and when mirrored") {
  const glm::dvec3 expected = glm::normalize(glm::dvec3(-0.3, 0.4, 1));
  CHECK(is_near(blinn_normal(kZ, kX, kY, 0.3F, -0.4F), expected));
  CHECK(is_near(blinn_normal(kZ, kX * 7.0F, kY * 7.0F, 0.3F, -0.4F), expected));
  CHECK(is_near(blinn_normal(kZ, kX, kY * -1.0F, 0.3F, 0.4F), expected));
  CHECK(is_near(blinn_normal(kZ, kX * 0.0F, kY, 0.3F, 0.4F), {0, 0, 1}));
}

TEST_CASE("a flat normal is stored as 128, 128, 255") {
  CHECK(encode_component(0.0F).raw == 128);
  CHECK(encode_component(1.0F).raw == 255);
  CHECK(is_near(decode_normal(128.0F, 128.0F, 255.0F), glm::normalize(glm::dvec3(1, 1, 255))));
}

TEST_CASE("Blinn's and Phong's highlights are what their names say") {
  const Vec3 light{0.6F, 0.0F, 0.8F};
  CHECK(is_near(respond(kZ, light, kZ, 0.8F, {Highlight::blinn_phong, 0.5F, 6}).specular,
                0.5 * std::pow(0.9, 3)));
  CHECK(is_near(respond(kZ, light, kZ, 0.8F, {Highlight::phong, 0.5F, 5}).specular,
                0.5 * std::pow(0.8, 5)));
  CHECK(is_near(respond(kZ, light, kZ, -0.1F, {}).diffuse, 0));
  CHECK(is_near(respond(kX * -1.0F, light, kZ, 0.8F, {Highlight::phong, 1, 1}).specular, 0));
}

TEST_CASE("a uniform slope has the brightness of its normal") {
  const Scene scene = square_scene(ramp(), {-0.8F, 0, 0.6F});
  CHECK(centre_of(scene, {"plain"}) == std::round(255 * (0.2 + 0.8 * 0.6)));
  CHECK(centre_of(scene, {"blinn"}) == std::round(255 * (0.2 + 0.8 * 0.96)));
  CHECK(std::abs(centre_of(scene, {"normal-map"}) - 255 * (0.2 + 0.8 * 0.96)) < 1);
}

TEST_CASE("several lights add, each with its colour and attenuation") {
  Scene scene = square_scene(Relief(), {});
  scene.view.lights = {{Light::Kind::point, {0, 0, 2}, {1, 0, 0}, 2},
                       {Light::Kind::directional, {0.6F, 0, 0.8F}, {0, 0.5F, 0}}};
  for (const char* model : {"blinn", "normal-map", "geforce2"}) {
    INFO(model);
    const glm::vec3 colour = to_vector(render(scene, {model}, kSquare).at(64, 64));
    CHECK(glm::distance(colour, glm::vec3(0.2F + (model[0] == 'g' ? 0.4F : 0.5F), 0.6F, 0.2F)) <
          0.012F);  // the chip attenuates at the corners
  }
}

TEST_CASE("parallax shifts toward the eye, and not at all when seen head on") {
  const Vec3 eye{0.6F, 0.0F, 0.8F};
  CHECK(is_near(parallax_coordinates(0.5F, 0.5F, 1.0F, eye, {})[0], 0.5 + 0.02 * 0.6));
  CHECK(is_near(parallax_coordinates(0.5F, 0.5F, 0.0F, eye, {0.04F, ParallaxOffset::divided})[0],
                0.5 - 0.02 * 0.75));

  Scene scene = square_scene(dome(), {-1, 0, 1});
  CHECK(render(scene, {"parallax"}) != render(scene, {"normal-map"}));
  scene.view.camera = {.eye = {0, 0, 5000}, .target = {0, 0, 0}, .field_of_view = 0.023F};
  CHECK(std::abs(brightness(render(scene, {"parallax"}), 45, 60) -
                 brightness(render(scene, {"normal-map"}), 45, 60)) < 0.5);
}

TEST_CASE("the EMBM formula has Direct3D's orientation") {
  // The check of g400.md, section 3.
  CHECK(is_near(embm_coordinate(0.375F, -64.0F, 0.0F, 0.0F, -0.5F), 0.375));
  CHECK(is_near(embm_coordinate(0.875F, -64.0F, 0.0F, 0.5F, 0.0F), 0.625));
  CHECK(is_near(embm_luminance(100.0F, 51.0F, 2, 0.1F), 50));
  CHECK(is_near(embm_luminance(100.0F, 255.0F, 2, 0), 100));

  const Scene scene = make_builtin_scene("marble");
  for (const char* recipe : {"light-map", "reflection", "water"}) {
    const double exact = brightness(render(scene, {"embm", recipe}), 70, 50, 12);
    for (const char* chip : {"g400", "geforce3"})
      CHECK(std::abs(brightness(render(scene, {chip, recipe}), 70, 50, 12) - exact) < 2);
  }
}

TEST_CASE("additive Dot3 loses the terms that should darken") {
  // The sheet's example: the true product is 0. At the centre the light is 64.5 pixels away.
  Scene scene = square_scene(ramp(), {0.8F, 0, 0.6F});
  scene.view.ambient = 0;
  scene.view.lights[0].colour = glm::vec3(1);
  CHECK(std::abs(centre_of(scene, {"sprite-dot3", "unnormalised"}) - 0.48 * 64.5) <= 1);
  scene.view.lights[0].vector.x = -0.8F;
  const Image<Argb> image = render(scene, {"sprite-dot3", "unnormalised"}, kSquare);
  CHECK(std::abs(brightness(image, 64, 64, 0) - 0.96 * 64.5) <= 1);
  CHECK(std::abs(brightness(image, 5, 64, 0) - 0.48 * 64.5) <=
        1);  // past the cut, x no longer adds
  scene.view.lights.push_back(scene.view.lights[0]);
  CHECK(std::abs(centre_of(scene, {"sprite-dot3", "unnormalised"}) - 2 * 0.96 * 64.5) <= 2);
  scene.view.lights = {{.vector = {0, 0, 1}, .colour = glm::vec3(1)}};
  CHECK(std::abs(centre_of(scene, {"sprite-dot3"}) - 0.8 * 255) <= 1);  // right at a vertex
}

TEST_CASE("the 2D effect shows its light, and brightens slopes that face it") {
  CHECK(fake_2d_light(30, 0, 0, -40).raw == 155);
  CHECK(fake_2d_light(200, 0, 0, 0).raw == 0);
  const Image<Argb> flat = render(square_scene(Relief(), {0, 0, 1}), {"fake-2d"}, kSquare);
  CHECK(brightness(flat, 64, 64, 0) == 255);
  CHECK(brightness(flat, 0, 64, 0) == 127);
  const auto lit_from_left = [](Relief relief) {
    return render(square_scene(std::move(relief), {-1, 0, 0.01F}), {"fake-2d"}, {400, 400});
  };
  CHECK(brightness(lit_from_left(dome()), 130, 200) >
        brightness(lit_from_left(Relief()), 130, 200) + 5);
  CHECK(brightness(lit_from_left(dome()), 215, 200) <
        brightness(lit_from_left(Relief()), 215, 200));
}

}  // namespace retrobump::test
