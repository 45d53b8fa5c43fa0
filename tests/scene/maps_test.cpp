#include <cmath>
#include <numbers>

#include "formats/files.hpp"
#include "formats/png.hpp"
#include "scene/maps/map_files.hpp"
#include "scene/maps/palette.hpp"
#include "scene/maps/shrink.hpp"
#include "scene/resample.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

Relief waves(Size size) {
  return Relief(generate_image(size, [&](int x, int y) {
    const glm::vec2 angle = kTurn * (glm::vec2(x, y) + 0.5F) / glm::vec2(size.width, size.height);
    return static_cast<std::uint16_t>(32767 * (1 + std::sin(2 * angle.x) * std::sin(angle.y)));
  }));
}

template <class Pixel>
float largest_gap(const Image<Pixel>& a, const Image<Pixel>& b) {
  float largest = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    largest = std::max(largest, glm::distance(a.pixels[i], b.pixels[i]));
  return largest;
}

struct Read {
  Relief relief;
  std::string notes;
};

template <class Pixel>
Read read(const Image<Pixel>& picture, MapSlot slot, const MapOptions& options = {}) {
  Notes notes;
  Read found{read_relief(ImageFile("map", encode_png(picture)), slot, options, notes)};
  for (const std::string& note : notes) found.notes += note;
  return found;
}

}  // namespace

TEST_CASE("a map has the same slopes at any size") {
  const Size size{64, 64};
  const auto expected = generate_image(size, [](int x, int y) {
    const glm::vec2 angle = kTurn * (glm::vec2(x, y) + 0.5F) / 64.0F;
    return kStandardDepth / 2 * kTurn *
           glm::vec2(2 * std::cos(2 * angle.x) * std::sin(angle.y),
                     std::sin(2 * angle.x) * std::cos(angle.y));
  });
  for (const Size source : {Size{64, 64}, {513, 513}, {600, 100}, {50, 70}}) {
    CHECK(largest_gap(waves(source).slopes(size), expected) < 0.012F);  // of 0.19
  }
}

TEST_CASE("16-bit heights keep their fine steps") {
  const auto ramp = generate_image(
      {64, 4}, [](int x, int /*y*/) { return static_cast<std::uint16_t>(30000 + 10 * x); });
  Notes notes;
  const Image<glm::vec2> slopes =
      read_relief(ImageFile("ramp", encode_png(ramp)), MapSlot::height, {}, notes)
          .slopes(ramp.size);
  for (int x = 1; x < 63; ++x)
    REQUIRE(std::abs(slopes.at(x, 1).x / (kStandardDepth * 640 / 65535) - 1) < 0.01F);
}

TEST_CASE("slopes integrate back to their heights") {
  for (const Size size : {Size{128, 128}, {256, 32}, {129, 66}, {75, 301}}) {
    const Relief relief = waves(size);
    CHECK(largest_gap(Relief(relief.slopes(size)).heights(size), relief.heights(size)) <
          0.02F * kStandardDepth);
  }
}

TEST_CASE("a normal map comes out right whichever way its channels point") {
  const Size size{64, 64};
  Relief relief = waves(size);
  relief.strength = 3;
  struct Case {
    glm::vec3 ways;
    MapOptions options;
    std::string note;
  };
  for (const Case& each : std::vector<Case>{{{1, -1, 1}, {}, ""},
                                            {{1, 1, 1}, {}, "inverted red"},
                                            {{1, 1, 1}, {.green = Green::down}, ""},
                                            {{-1, -1, 1}, {.red = Red::left}, ""},
                                            {{-1, 1, 1}, {.red = Red::left}, "pointing down"},
                                            {{1, -1, -9}, {}, ""}}) {  // no blue at all
    const auto picture = map_pixels(relief.normal_levels(size)[0], [&](glm::vec3 n) {
      return to_argb(n * each.ways * 0.5F + 0.5F);
    });
    const Read found = read(picture, MapSlot::normal, each.options);
    CHECK(largest_gap(found.relief.slopes(size), relief.slopes(size)) < 0.015F);
    CHECK((each.note.empty() ? found.notes.empty() : contains(found.notes, each.note)));
  }
}

TEST_CASE("green is not guessed at when it is stated, or when the picture is unclear") {
  const Size size{64, 64};
  const auto green_down = map_pixels(waves(size).normal_levels(size)[0],
                                     [](glm::vec3 n) { return to_argb(n * 0.5F + 0.5F); });
  const Read stated = read(green_down, MapSlot::normal, {.green = Green::up});
  CHECK(stated.notes == kNothing);
  CHECK(stated.relief.slopes(size).at(8, 0).y * waves(size).slopes(size).at(8, 0).y < 0);

  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const auto noise = generate_image({8, 8}, [&](int /*x*/, int /*y*/) -> Argb {
      return 0xff7070ff + (random.word() & 0x1f1f00);
    });
    CHECK(read(noise, MapSlot::normal).notes == kNothing);
  }
}

TEST_CASE("both middle codes of a normal map, and a baker's black, are level") {
  for (const Argb level : {0xff8080ffU, 0xff7f7fffU}) {
    Image<Argb> picture({8, 8}, level);
    picture.at(3, 3) = 0xff000000;
    CHECK(read(picture, MapSlot::normal).relief.slopes({8, 8}) == Image<glm::vec2>({8, 8}));
  }
}

TEST_CASE("a picture in the wrong slot is named for what it is") {
  const auto globe = generate_image({64, 32}, [](int x, int y) {
    const glm::vec2 angle = kTurn / 64 * glm::vec2(x, y);
    const glm::vec3 normal(std::sin(angle.y) * std::cos(angle.x), std::cos(angle.y),
                           std::sin(angle.y) * std::sin(angle.x));
    return to_argb(normal * 0.5F + 0.5F);
  });
  const Image<Argb> terrain({8, 8}, 0xff80ff80);
  for (const auto& picture : {globe, terrain}) {
    for (const MapSlot slot : {MapSlot::height, MapSlot::normal, MapSlot::bump})
      CHECK(contains(read(picture, slot).notes, "object-space"));
    CHECK(read(picture, MapSlot::bump).relief.size() == Size{1, 1});
    CHECK(read(picture, MapSlot::normal).relief.size() == picture.size);
  }
  const Read grey = read(Image<Argb>({8, 8}, 0xffc9c9c9), MapSlot::normal);  // of unit length
  CHECK(contains(grey.notes, "give it as a height map"));
  CHECK(glm::distance(grey.relief.slopes({8, 8}).at(0, 0), glm::vec2(-1, 1)) < 0.01F);
  CHECK(contains(read(Image<Argb>({8, 8}, 0xff8080ff), MapSlot::height).notes, "normal map"));
}

TEST_CASE("a clamped map is enlarged without a trace of its far edge") {
  const auto ramp =
      generate_image({3, 3}, [](int x, int y) -> Argb { return 100 * x << 8 | 100 * y; });
  CHECK(resample_colours(ramp, {4, 4}).at(0, 0) == 0x1919);  // an eighth of 200
  CHECK(resample_colours(ramp, {4, 4}, {true, false}).at(0, 0) == 0x0019);
  CHECK(resample_colours(ramp, {4, 4}, {true, true}).at(3, 3) == 0xc8c8);

  const Relief slopes(generate_image({3, 3}, [](int x, int y) { return glm::vec2(x, y); }));
  CHECK(slopes.clamped({false, true}).slopes({4, 4}).at(0, 0) == glm::vec2(0.25F, 0));
  const Relief heights(map_pixels(ramp, [](Argb level) -> std::uint16_t { return level; }));
  CHECK(heights.clamped({true, true}).heights({4, 4}).at(0, 0) == 0);
}

TEST_CASE("a map past the limit is shrunk as it is read, and keeps its depth and colours") {
  const Size size{5000, 6};
  const auto ramp = generate_image(size, [](int x, int /*y*/) -> std::uint16_t { return 13 * x; });
  const Relief relief = read(ramp, MapSlot::height).relief;
  REQUIRE(relief.size() == Size{kLargestMapSide, 6});
  CHECK(std::abs(relief.slopes({64, 1}).at(32, 0).x / (kStandardDepth * 65000 / 65535) - 1) <
        0.01F);

  Random random(1);
  const auto noise = generate_image({37, 23}, [&](int /*x*/, int /*y*/) { return random.word(); });
  CHECK(largest_gap(map_pixels(read_shrunk<Argb>(ImageFile("n", encode_png(noise)), 10), to_vector),
                    resample(noise, {10, 10}, to_vector)) < 1.01F / 255);
}

TEST_CASE("shrinking keeps a groove as thin as a texel, wherever it lies") {
  for (int place = 100; place < 108; ++place) {
    const Relief groove(generate_image(
        {600, 1}, [&](int x, int /*y*/) -> std::uint16_t { return x == place ? 0 : 65535; }));
    const float whole_wall = kStandardDepth * 512;
    CHECK(largest_gap(groove.slopes({512, 1}), Image<glm::vec2>({512, 1})) > 0.24F * whole_wall);
  }
}

TEST_CASE("mip levels hold the means of the normals, whatever the shape") {
  for (const Size size : {Size{1, 1}, {16, 2}, {1, 8}, {32, 32}}) {
    const auto levels = waves({24, 24}).normal_levels(size);
    CHECK(levels == mip_levels(levels.front()));
  }
}

TEST_CASE("other people's normal maps are told from height maps, and their green is found") {
  for (const auto& [name, note] : {std::pair{"meshes/cube/normal.png", "normal map"},
                                   {"meshes/blender-cube/cube-normal.png", "normal map"},
                                   {"meshes/cube/bump.png", "height map"},
                                   {"matched/parallax-h.png", "height map"},
                                   {"dreamcast/crate.png", "height map"},
                                   {"normal/brick-n.jpg", "pointing down"},
                                   {"normal/WaterNormal1.tga", "pointing down"},
                                   {"matched/parallax-n.png", "inverted red"},
                                   {"dreamcast/bump.data", "pointing up"}}) {
    const auto path = sample(name);
    if (!path) return;
    Notes notes;
    read_relief(*path, MapSlot::bump, {}, notes);
    INFO(name);
    CHECK(contains(notes.back(), note));
  }
}

TEST_CASE("a palette keeps few colours exactly and many nearly") {
  const auto few = generate_image(
      {16, 16}, [](int x, int y) { return 0xff000000 | (x / 4 * 70) << 16 | (y / 8 * 200); });
  const auto many =
      generate_image({64, 64}, [](int x, int y) { return 0xff000000 | 4 * x << 16 | 4 * y << 8; });
  for (const auto& [image, most] : {std::pair{few, 0.0F}, {many, 0.05F}}) {
    const PaletteMatcher palette(image);
    CHECK(largest_gap(map_pixels(image,
                                 [&](Argb colour) {
                                   return to_vector(palette.colours()[palette.index_of(colour)]);
                                 }),
                      map_pixels(image, to_vector)) <= most);
  }
}

}  // namespace retrobump::test
