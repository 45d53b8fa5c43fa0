#include <atomic>
#include <cfenv>
#include <cmath>

#include "hwmodels/geforce2/combiner_states.hpp"
#include "hwmodels/geforce2/device.hpp"
#include "lab/compare/picture_error.hpp"
#include "raster/error.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/resample.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

// The GeForce 2 is the device with the least of its own, so it stands in for any here.
namespace retrobump::test {
namespace {

using geforce2::Draw;

constexpr Size kSize{150, 97};

Draw flat_draw(const std::vector<Quad>& positions, const std::vector<Triangle>& triangles,
               Argb colour) {
  return {.triangles = {positions.data(), triangles},
          .combiners = {.final = geforce2::states::showing(geforce2::Register::constant0),
                        .constants = {colour}}};
}

Image<Argb> draw_every_way(const std::vector<Draw>& draws) {
  return check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
           geforce2::Device().draw({kSize}, draws, rasterizer, frame);
         })
      .to_image();
}

/// A floor that recedes from w = 1 at the bottom of the frame to w = 4 at the top.
const std::vector<Quad> kFloor{
    {0, 0, 0, 0.25F}, {150, 0, 0, 0.25F}, {0, 97, 0, 1}, {150, 97, 0, 1}};
const std::vector<Triangle> kTwoTriangles{{{0, 1, 2}}, {{2, 1, 3}}};

}  // namespace

TEST_CASE("a jittered grid covers every pixel exactly once") {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const int cell = random.among({2, 7, 40});
    const int columns = kSize.width / cell + 4;
    const float grain = random.among({0.5F, 1 / 16.0F});  // many centres lie on edges
    std::vector<Quad> positions;
    std::vector<Triangle> triangles;
    for (int i = 0; i < columns * columns; ++i) {
      const auto jittered = [&](int index) {
        return std::round((static_cast<float>(index - 1) + random.between(0, 0.24F)) *
                          static_cast<float>(cell) / grain) *
               grain;
      };
      positions.push_back({jittered(i % columns), jittered(i / columns), 0, 1});
      if (i % columns == 0 || i < columns) continue;
      const std::uint32_t last = i;
      triangles.push_back({{last, last - 1, last - columns}});
      triangles.push_back({{last - 1, last - columns, last - columns - 1}});
    }
    Draw draw = flat_draw(positions, triangles, 0x010101);
    draw.depth_test = Comparison::always;
    draw.blend = {geforce2::BlendFactor::one, geforce2::BlendFactor::one};
    CHECK(difference(draw_every_way({draw}), Image<Argb>(kSize, 0xff010101)) == kNothing);
  }
}

TEST_CASE("values are interpolated with perspective") {
  const std::vector<Quad> ramp{{1}, {1}, {0}, {0}};
  Draw draw = flat_draw(kFloor, kTwoTriangles, 0);
  draw.colours[0][kGreen] = Attribute::of(ramp.data(), 0);
  draw.combiners.final = geforce2::states::showing(geforce2::Register::colour0);
  const Image<Argb> image = draw_every_way({draw});
  for (int y = 0; y < kSize.height; ++y) {
    const double up = 1 - (y + 0.5) / kSize.height;
    REQUIRE(std::abs(channel_of(image.at(40, y), kGreen) - 255 * up / 4 / (up / 4 + 1 - up)) <=
            2.5);  // two weights are cut to 8 bits, and the result is rounded
  }
}

TEST_CASE("the nearer surface wins in either order") {
  const std::vector<Quad> rising{{0, 0, 0, 1}, {150, 0, 1, 1}, {0, 97, 0, 1}, {150, 97, 1, 1}};
  const std::vector<Quad> level{
      {0, 0, 0.4F, 1}, {150, 0, 0.4F, 1}, {0, 97, 0.4F, 1}, {150, 97, 0.4F, 1}};
  const Draw red = flat_draw(rising, kTwoTriangles, 0xff0000);
  const Draw blue = flat_draw(level, kTwoTriangles, 0x0000ff);
  const auto expected =
      generate_image(kSize, [](int x, int /*y*/) { return x < 60 ? 0xffff0000 : 0xff0000ff; });
  CHECK(difference(draw_every_way({red, blue}), expected) == kNothing);
  CHECK(difference(draw_every_way({blue, red}), expected) == kNothing);
}

TEST_CASE("the nearest mip level is sampled") {
  std::vector<Image<Argb>> levels;
  for (int level = 0; level <= 6; ++level)
    levels.emplace_back(Size{64 >> level, 64 >> level}, 0xff000000 + level);
  const MipChain texture(levels);
  const std::vector<Quad> screen{{0, 0, 0, 1}, {150, 0, 0, 1}, {0, 97, 0, 1}, {150, 97, 0, 1}};
  for (const auto& [texels_per_pixel, level] :
       {std::pair{0.3F, 0}, {1.4F, 0}, {1.43F, 1}, {2.8F, 1}, {2.86F, 2}, {900.0F, 6}}) {
    const float span = texels_per_pixel * 150 / 64;
    const std::vector<Quad> coordinates{{0}, {span}, {0}, {span}};
    Draw draw = flat_draw(screen, kTwoTriangles, 0);
    draw.units[0] = {&texture, {}, {Attribute::of(coordinates.data(), 0)}};
    draw.combiners = geforce2::states::kDecal;
    CHECK(difference(draw_every_way({draw}), Image<Argb>(kSize, 0xff000000 + level)) == kNothing);
  }
}

TEST_CASE("more passes than can fuse keep their order") {
  std::vector<Draw> draws(450, flat_draw(kFloor, kTwoTriangles, 0x000001));
  for (Draw& draw : draws) {
    draw.depth_test = Comparison::always;
    draw.blend = {geforce2::BlendFactor::one, geforce2::BlendFactor::one};
  }
  draws[300].blend = {};  // starts again from 1
  Frame frame;
  Rasterizer rasterizer;
  geforce2::Device().draw({kSize}, draws, rasterizer, frame);
  CHECK(difference(frame.to_image(), Image<Argb>(kSize, 0xff000000 + 150)) == kNothing);
  CHECK(frame.covered_pixels == kSize.area());
}

TEST_CASE("the caller's rounding mode changes nothing, and is kept") {
  const Scene scene = make_builtin_scene("sphere");
  for (const std::string& model : kChipModels) {
    const Settings settings = settings_of({model});
    const auto renderer = settings.prepare(scene);
    Rasterizer rasterizer;
    Frame frame;
    std::fesetround(FE_UPWARD);
    renderer->draw({scene.view, kSize}, rasterizer, frame);
    const int mode_afterwards = std::fegetround();
    std::fesetround(FE_TONEAREST);
    CHECK(mode_afterwards == FE_UPWARD);
    CHECK(distinct_colours(frame.to_image()) > 20);
    CHECK(difference(frame.to_image(), render(scene, {model}, kSize)) == kNothing);
  }
}

TEST_CASE("a mesh with vertices behind the eye and no triangles draws nothing") {
  Scene scene = square_scene(dome(), {1, 0, 1});
  Object empty = scene.objects[0];
  empty.mesh.triangles = {};
  empty.mesh.vertices[0].position.z = 5;
  for (const std::string& model : kChipModels) {
    scene.objects.resize(1);
    const Image<Argb> expected = render(scene, {model});
    CHECK(distinct_colours(expected) > 5);
    scene.objects.push_back(empty);
    CHECK(lab::error_between(render(scene, {model}), expected).mean < 1);
  }
}

}  // namespace retrobump::test
