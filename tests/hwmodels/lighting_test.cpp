// What the pictures must show, whatever the last bit.
#include <cmath>
#include <numbers>

#include "hwmodels/pvr2/light_word.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/mesh/raw_mesh.hpp"
#include "scene/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

constexpr Size kSquare{128, 128};

/// The square with its map turned by quarters and perhaps mirrored, and its frames made from that.
Mesh square_with_uvs(int quarter_turns, bool is_mirrored) {
  RawMesh raw{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
              .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
  std::vector<RawMesh::Corner> corners(4);
  for (int i = 0; i < 4; ++i)
    corners[i] = {.position = i, .uv = ((is_mirrored ? 4 - i : i) + quarter_turns) % 4};
  raw.add_polygon(corners, 0);
  return build_objects(raw).at(0).mesh;
}

/// How much brighter the dome's side toward (x, y) is than its other side.
double contrast_toward(const Image<Argb>& image, int x, int y) {
  return brightness(image, 64 + 32 * x, 64 - 32 * y) - brightness(image, 64 - 32 * x, 64 + 32 * y);
}

/// The largest step between neighbours along the middle row, away from the outline.
int largest_step(const Image<Argb>& image) {
  int largest = 0;
  for (int x = 100; x < 220; ++x) {
    largest = std::max(largest, std::abs(channel_of(image.at(x, 120), kRed) -
                                         channel_of(image.at(x + 1, 120), kRed)));
  }
  return largest;
}

}  // namespace

TEST_CASE("a dome is bright on the side that faces the light") {
  for (const std::string& model : kBumpModels) {
    for (int layout = 0; layout < 8; ++layout) {
      for (const auto& [x, y] : {std::pair{-1, 0}, {1, 0}, {0, 1}, {0, -1}}) {
        INFO(model << ", uv layout " << layout << ", light at " << x << "," << y);
        Scene scene = square_scene(dome(), {x, y, 1});
        scene.objects[0].mesh = square_with_uvs(layout % 4, layout >= 4);
        const Image<Argb> image = render(scene, {model}, kSquare);
        CHECK(contrast_toward(image, x, y) > 30);
        CHECK(std::abs(contrast_toward(image, y, x)) < 8);
      }
    }
  }
}

TEST_CASE("every model shows about the true brightness and depth") {
  // At 32 pixels from the centre the dome falls by 0.06 * 2 * (2/3) / 0.375 for each span.
  const double slope = 0.06 * 2 * (2 / 3.0) / 0.375;
  const double level = 255 * (0.2 + 0.8 * std::sqrt(0.5));
  const double contrast = 255 * 0.8 * std::numbers::sqrt2 * slope / std::hypot(1, slope);
  for (const std::string& model : kBumpModels) {
    INFO(model);
    const Image<Argb> image = render(square_scene(dome(), {-1, 0, 1}), {model}, kSquare);
    CHECK(std::abs(brightness(image, 6, 6) - level) < 9);
    CHECK(std::abs(contrast_toward(image, -1, 0) / contrast - 1) < 0.25);
  }
}

TEST_CASE("strength 0 gives no bumps, and a negative one gives dents") {
  for (const std::string& model : kBumpModels) {
    INFO(model);
    Scene scene = square_scene(dome(), {-1, 0, 1});
    scene.materials[0].relief.strength = 0;
    CHECK(std::abs(contrast_toward(render(scene, {model}, kSquare), -1, 0)) < 2);
    scene.materials[0].relief.strength = -2;
    CHECK(contrast_toward(render(scene, {model}, kSquare), -1, 0) < -30);
  }
}

TEST_CASE("on a coarse cylinder with a level map, pvr2-flat shows facets and pvr2-gouraud none") {
  Scene scene = make_builtin_scene("cylinder", 16);
  scene.materials[0].relief = Relief();
  const auto step_of = [&](std::vector<std::string> words) {
    words.emplace_back("output=argb8888");
    return largest_step(render(scene, words, {320, 240}));
  };
  for (const char* normal : {"normal=vertex", "normal=face", "normal=average"})
    CHECK(step_of({"pvr2-flat", normal}) > 30);
  CHECK(step_of({"pvr2-gouraud"}) <= 3);
  // The choice of normal changes the light words alone, and not the Gouraud-lit base.
  for (const char* recipe : {"standard", "translucent", "one-word"}) {
    for (const char* normal : {"normal=vertex", "normal=face", "normal=average"})
      CHECK(step_of({"pvr2-flat", recipe, normal}) <= 3);
  }
  CHECK(render(scene, {"pvr2-gouraud"}) == render(scene, {"pvr2-flat", "light=gouraud"}));
}

TEST_CASE("three equal light words give exactly the flat picture") {
  const Scene scene = make_builtin_scene("plane");
  const Image<Argb> flat = render(scene, {"pvr2-flat"});
  CHECK(distinct_colours(flat) > 100);
  CHECK(difference(render(scene, {"pvr2-gouraud"}), flat) == kNothing);
}

TEST_CASE("every light word survives its Cartesian form") {
  for (int word = 256; word < 65536; ++word) {
    const auto light = pvr2::LightWord::unpack(word);
    if (pvr2::light_word(0, 0, pvr2::sideways_of<F32>(light)).packed().raw != word)
      FAIL("K3 and Q of " << word);
  }
  CHECK(pvr2::rb_azimuth<F32>(-1.0F, 1.0F).raw == 96);
}

TEST_CASE("a floor that passes the camera is clipped without a gap") {
  Scene scene = square_scene(Relief(), {0, 1, 0.2F});
  scene.objects[0].mesh = make_rectangle({400, 400}, {3, 3});
  for (Vertex& vertex : scene.objects[0].mesh.vertices) {
    vertex.u *= 3;
    vertex.v *= 3;
  }
  scene.view.camera = {.eye = {0.3F, 0, 1}, .target = {1, 9, 1}, .up = {0, 0, 1}, .near = 0.5F};
  for (const std::string& model : kChipModels) {
    INFO(model);
    const Image<Argb> image = render(scene, {model});
    const auto is_black = [](Argb pixel) { return pixel == 0xff000000; };
    const std::span pixels(image.pixels);
    CHECK(std::ranges::all_of(pixels.first(std::size_t{160} * 60), is_black));
    CHECK(std::ranges::none_of(pixels.last(std::size_t{160} * 58), is_black));
  }
}

TEST_CASE("a point light is brightest beneath itself") {
  Scene scene = square_scene(Relief(), {});
  scene.objects[0].mesh = make_rectangle({2, 2}, {16, 16});
  scene.view.lights = {{Light::Kind::point, {0.5F, 0.5F, 0.5F}, glm::vec3(0.8F)}};
  for (const std::string& model : kBumpModels) {
    INFO(model);
    const Image<Argb> image = render(scene, {model}, kSquare);
    CHECK(brightness(image, 96, 32) > 238);
    CHECK(std::abs(brightness(image, 32, 96) - 255 * (0.2 + 0.8 / 3)) < 10);
  }
}

TEST_CASE("the inside of an open mesh is drawn and lit") {
  Scene scene = square_scene(Relief(), {0, 0, -1});
  scene.view.camera.eye.z = -1;
  scene.objects[0].mesh.is_two_sided = true;
  for (const std::string& model : kChipModels)
    CHECK(brightness(render(scene, {model}, kSquare), 64, 64) > 235);
}

}  // namespace retrobump::test
