// The emboss shift must suit the map, so that the picture shows the chip and not a ghost.
#include <cmath>
#include <numeric>

#include "formats/image_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// What the bumps add to each pixel's green, less the mean of that.
std::vector<double> bumps_of(const Relief& relief, const std::vector<std::string>& words) {
  constexpr Size kSize{256, 256};
  Scene scene = square_scene(relief, {-0.5F, 0.6F, 0.65F});
  scene.materials[0].base = plain_map(0xff808080);
  const Image<Argb> bumped = render(scene, words, kSize);
  std::vector<double> levels;
  double mean = 0;
  for (const Argb pixel : bumped.pixels) mean += levels.emplace_back(channel_of(pixel, kGreen));
  for (double& level : levels) level -= mean / kSize.area();
  return levels;
}

struct Likeness {
  double correlation, depth;
};

Likeness against_blinn(const Relief& relief, const std::string& shift) {
  const std::vector<double> ours = bumps_of(relief, {"voodoo", "dither=off", "shift=" + shift});
  const std::vector<double> truth = bumps_of(relief, {"blinn"});
  const auto dot = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  return {dot(ours, truth) / std::sqrt(dot(ours, ours) * dot(truth, truth)),
          std::sqrt(dot(ours, ours) / dot(truth, truth))};
}

}  // namespace

TEST_CASE("emboss draws the two sides of a thin groove at most 2 texels apart") {
  const Relief groove(generate_image(
      {256, 256}, [](int x, int /*y*/) -> std::uint16_t { return x == 128 ? 0 : 65535; }));
  Scene scene = square_scene(groove, {2, 0, 1});
  scene.materials[0].base = plain_map(0xff808080);
  const auto texels_apart = [&](const char* shift) {
    const Image<Argb> image = render(scene, {"voodoo", "dither=off", shift}, {1024, 1024});
    const auto [dark, bright] = std::minmax_element(&image.at(480, 512), &image.at(544, 512));
    REQUIRE(channel_of(*bright, kGreen) - channel_of(*dark, kGreen) > 80);
    return static_cast<double>(std::abs(bright - dark)) / 4;
  };
  CHECK(texels_apart("shift=auto") <= 2);
  CHECK(std::abs(texels_apart("shift=6") - 6 * 2 / std::sqrt(5.0)) < 0.5);
}

TEST_CASE("emboss keeps the depth of fine ripples on a broad hill") {
  const Relief ripples(generate_image({256, 256}, [](int x, int y) {
    constexpr double kTurn = 6.283185307;
    return static_cast<std::uint16_t>(32767 + 27000 * std::sin(kTurn * y / 256) +
                                      4000 * std::sin(kTurn * (x + y) / 16));
  }));
  const Likeness chosen = against_blinn(ripples, "auto");
  CHECK(chosen.correlation > 0.7);
  CHECK(std::abs(chosen.depth - 1) < 0.25);
  CHECK(against_blinn(ripples, "2").depth < 0.4);
  CHECK(against_blinn(ripples, "6").correlation < 0.5);
}

TEST_CASE("on real height maps the chosen shift is truer than a long one") {
  for (const char* name : {"rockwall_height.bmp", "terrain.png", "MRAMOR-bump.jpg",
                           "heightfield.png", "plain_heightmap.png"}) {
    const auto path = sample(std::string("height/") + name);
    if (!path) return;
    INFO(name);
    const Relief relief(ImageFile::read(*path).greys());
    const Likeness chosen = against_blinn(relief, "auto");
    CHECK(chosen.correlation > against_blinn(relief, "6").correlation + 0.08);
    CHECK(std::abs(chosen.depth - 1) < 0.45);
  }
}

TEST_CASE("emboss gives a deep, smooth map a long shift") {
  const Relief swell(generate_image({256, 256}, [](int x, int /*y*/) {
    return glm::vec2(0.4F * std::sin(6.2831853F * static_cast<float>(x) / 256), 0);
  }));
  const Likeness chosen = against_blinn(swell, "auto");
  CHECK(chosen.correlation > 0.9);
  // The longest shift is 24/256, and the true depth would take 33/256.
  CHECK(std::abs(chosen.depth - 24.0 / 33) < 0.1);
}

}  // namespace retrobump::test
