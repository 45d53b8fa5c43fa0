// The EMBM drivers' matrices and recipes, on every model that draws them.
#include <cmath>
#include <numbers>

#include "hwmodels/embm/maps.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// One mesh of four squares with a dome each: upright, upside down, mirrored, and turned by 50
/// degrees.
Scene four_islands(glm::vec3 light) {
  Scene scene = square_scene(dome(), light);
  Mesh& mesh = scene.objects[0].mesh = Mesh();
  for (int island = 0; island < 4; ++island) {
    Mesh square = make_rectangle({1, 1}, {1, 1});
    const float angle = std::array{0.0F, std::numbers::pi_v<float>, 0.0F, 0.87F}[island];
    const float mirror = island == 2 ? -1 : 1;
    const glm::vec3 along_u(std::cos(angle), std::sin(angle), 0);
    for (Vertex& vertex : square.vertices) {
      vertex.tangent = along_u;
      vertex.handedness = -mirror;
      vertex.u = 0.5F + glm::dot(vertex.position, along_u);
      vertex.v = 0.5F + glm::dot(vertex.position, vertex.bitangent());
      vertex.position += glm::vec3(island % 2 == 0 ? -0.5F : 0.5F, island < 2 ? 0.5F : -0.5F, 0);
    }
    append(mesh, square);
  }
  return scene;
}

double mean_error(const Image<Argb>& a, const Image<Argb>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    sum += std::abs(channel_of(a.pixels[i], kGreen) - channel_of(b.pixels[i], kGreen));
  return sum / static_cast<double>(a.pixels.size());
}

}  // namespace

TEST_CASE("EMBM shows a dome on every turned or mirrored island of a mesh") {
  for (const std::string& model : kEmbmModels) {
    for (const auto& [x, y] : {std::pair{-1, 0}, {0, 1}}) {
      INFO(model << ", light at " << x << "," << y);
      const auto domes = [&, dx = 16 * x, dy = 16 * y,
                          light = glm::vec3(x, y, 1)](const char* matrices) {
        const Image<Argb> image = render(four_islands(light), {model, matrices}, {128, 128});
        int count = 0;
        for (int island = 0; island < 4; ++island) {
          const int across = 32 + 64 * (island % 2);
          const int down = 32 + 64 * (island / 2);
          const auto contrast = [&](int right, int up) {
            return brightness(image, across + right, down - up) -
                   brightness(image, across - right, down + up);
          };
          count += contrast(dx, dy) > 40 && std::abs(contrast(dy, dx)) < 8 ? 1 : 0;
        }
        return count;
      };
      CHECK(domes("matrices=by-direction") == 4);
      CHECK(domes("matrices=one") <= 2);
    }
  }
}

TEST_CASE("EMBM follows UVs that turn within one island, from any side and when clipped") {
  Scene scene = make_builtin_scene("torus");
  scene.materials[0].base = plain_map(0xffffffff);
  scene.materials[0].relief = dome();
  scene.materials[0].relief.strength = 2;
  const auto renderer = settings_of({"g400"}).prepare(scene);
  Rasterizer rasterizer;
  Frame frame;
  for (const glm::vec3 eye :
       {glm::vec3(0, 0, 3.8F), {0.7F, 0, 1.2F}, {0, 0, -3.8F}, {0, 0, 3.8F}}) {
    scene.view.camera.eye = eye;
    scene.view.lights = {light_from({-1, 0.5F, 1}, scene.view.camera)};
    renderer->draw({scene.view, {160, 120}}, rasterizer, frame);
    const Image<Argb> truth = render(scene, {"blinn"});
    INFO("eye at " << eye.x << "," << eye.z);
    CHECK(mean_error(frame.to_image(), truth) <
          0.6 * mean_error(render(scene, {"g400", "matrices=one"}), truth));
    CHECK(difference(frame.to_image(), render(scene, {"g400"})) == kNothing);
    CHECK(renderer->cost.passes == 1);
  }
}

TEST_CASE("every EMBM recipe shows a material's environment map") {
  for (const char* name : {"marble", "water"}) {
    Scene scene = make_builtin_scene(name);
    scene.materials[0].environment = plain_map(0xff00ff00);
    for (const std::string& model : kEmbmModels) {
      for (const char* recipe : {"light-map", "reflection", "water"}) {
        INFO(name << ' ' << model << ' ' << recipe);
        const Argb middle = render(scene, {model, recipe}).at(80, 60);
        CHECK(channel_of(middle, kGreen) > channel_of(middle, kRed) + 100);
      }
    }
  }
}

TEST_CASE("every EMBM recipe is lit, and keeps the water blue") {
  for (const std::string& model : kEmbmModels) {
    for (const char* recipe : {"light-map", "reflection", "water"}) {
      INFO(model << ' ' << recipe);
      Scene ball = make_builtin_scene("sphere");
      ball.materials[0].relief = Relief();
      ball.view.lights = {light_from({-1, 0, 0}, ball.view.camera)};
      const Image<Argb> lit = render(ball, {model, recipe});
      CHECK(brightness(lit, 45, 60) > 2 * brightness(lit, 110, 60));

      Scene water = make_builtin_scene("water");
      const Image<Argb> day = render(water, {model, recipe});
      CHECK(std::ranges::count_if(day.pixels, [](Argb pixel) {
              return channel_of(pixel, kBlue) > channel_of(pixel, kRed) + 25;
            }) > 160 * 100);
      water.view.lights[0].colour = glm::vec3(0);
      CHECK(brightness(render(water, {model, recipe}), 80, 60, 20) <
            0.7 * brightness(day, 80, 60, 20));
    }
  }
}

TEST_CASE("the sea stays where the heights are black, at any strength") {
  const auto luminances = [](float strength) {
    const auto levels = embm::bump_levels(dome().at_strength(strength), embm::BumpFormat::x8l8v8u8,
                                          {64, 64}, false);
    return map_pixels(levels[0], [](std::uint32_t texel) { return texel >> 16 & 255; });
  };
  CHECK((luminances(1).at(0, 0) == 127 && luminances(1).at(32, 32) == 63));
  CHECK((luminances(-1) == luminances(1) && luminances(0) == luminances(1)));
}

}  // namespace retrobump::test
