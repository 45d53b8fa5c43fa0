// What the drivers' switches do, and the words that the sheets say a driver sends.
#include <cmath>
#include <sstream>

#include "tests/recipes/pictures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using glm::vec3;

/// Its level lies between two steps of 565 in every channel.
Scene grey_square() {
  Scene scene = square_scene(Relief(), {0, 0, 1});
  scene.materials[0].base = plain_map(0xffc6c3c6);
  scene.view.lights[0].colour = vec3(0.56F);
  return scene;
}

/// After how many pixels the picture repeats, both ways.
int period_of(const Image<Argb>& image) {
  for (const int period : {1, 2}) {
    const auto tiled =
        generate_image(image.size, [&](int x, int y) { return image.at(x % period, y % period); });
    if (tiled == image) return period;
  }
  return 4;
}

struct Drawn {
  Frame frame;
  std::string trace;
};

Drawn draw(const Scene& scene, const std::string& label) {
  const Settings settings = registry().settings_for(label);
  const auto renderer = settings.prepare(scene);
  Rasterizer rasterizer({.threads = 1});
  Drawn drawn;
  renderer->draw({scene.view, {16, 16}}, rasterizer, drawn.frame);
  drawn.trace = settings.trace_of(*renderer);
  return drawn;
}

/// What a Voodoo trace last writes to a register of every chip.
std::uint32_t last_write(const std::string& trace, std::uint32_t offset) {
  std::uint32_t last = 0;
  std::istringstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line.starts_with("w ") ? line.substr(2) : "");
    std::uint32_t address = 0;
    words >> std::hex >> address;
    for (std::uint32_t word = 0; words >> word; address += 4)
      last = address == offset ? word : last;
  }
  return last;
}

}  // namespace

TEST_CASE("recipes: each frame buffer has its depth of colour and its dither") {
  struct Case {
    const char* label;
    bool is_565;
    int period;
  };
  for (const Case& each : {Case{"voodoo:d:dither=4x4", true, 4},
                           {"voodoo:d:dither=2x2", true, 2},
                           {"voodoo:d:dither=off", true, 1},
                           {"pvr2-flat:output=rgb565-dither", true, 4},
                           {"pvr2-flat:output=rgb565", true, 1},
                           {"pvr2-flat:output=argb8888", false, 1},
                           {"g400:target=32", false, 1},
                           {"g400:target=16", true, 2},
                           {"geforce2:target=32", false, 1},
                           {"geforce2:target=16", true, 1},
                           {"geforce3:target=32", false, 1},
                           {"geforce3:target=16", true, 1}}) {
    INFO(each.label);
    const Frame frame = draw(grey_square(), each.label).frame;
    CHECK((frame.layout == kRgb565) == each.is_565);
    CHECK(period_of(frame.to_image()) == each.period);
  }
}

TEST_CASE("recipes: the Voodoo's driver sends the words of sections 4, 9 and 12") {
  constexpr std::uint32_t kColourPath = 0x104;
  constexpr std::uint32_t kAlphaMode = 0x10c;
  constexpr std::uint32_t kFbzMode = 0x110;
  const std::string voodoo2 = draw(grey_square(), "voodoo:b").trace;
  CHECK(contains(voodoo2, "chip voodoo2"));
  CHECK(last_write(voodoo2, kColourPath) == 0x1c002405);  // with the iterators clamped
  CHECK(last_write(voodoo2, kAlphaMode) == 0x2210);
  CHECK((last_write(voodoo2, kFbzMode) >> 19 & 1) == 1);  // dither subtraction
  const std::string sst1 = draw(grey_square(), "voodoo:d:chip=sst1").trace;
  CHECK(contains(sst1, "chip sst1"));
  CHECK(last_write(sst1, kColourPath) == 0x0c002405);
  CHECK(last_write(sst1, kAlphaMode) == 0x0110);
}

TEST_CASE("recipes: the Voodoo's driver snaps a vertex to the nearest sixteenth of a pixel") {
  Scene scene = grey_square();
  for (Vertex& vertex : scene.objects[0].mesh.vertices) vertex.position.x += 0.55F / 8;
  CHECK(draw(scene, "voodoo").frame.covered_pixels == 15 * 16);  // the edge is at 9/16
}

TEST_CASE("recipes: emboss keeps level ground at its brightness, whatever its height") {
  Scene scene = square_scene(dome(), {-1, 0, 1});
  for (const std::string recipe : {"a", "b", "c", "d"}) {
    INFO(recipe);
    const Image<Argb> image = picture(scene, "voodoo:" + recipe, 64);
    const float top = (colour_near(image, 30, 32).g + colour_near(image, 34, 32).g) / 2;
    CHECK(std::abs(top - colour_near(image, 4, 4).g) < 10);
  }
}

TEST_CASE("recipes: the PowerVR's light word is made from the normal that is asked for") {
  Scene scene = square_scene(Relief(), {0.6F, 0, 0.8F});
  Mesh& mesh = scene.objects[0].mesh;
  mesh.triangles.resize(1);
  const auto& corners = mesh.triangles[0].corners;
  mesh.vertices[corners[0]].normal = mesh.vertices[corners[1]].normal = {0, 0.28F, 0.96F};
  mesh.vertices[corners[2]].normal = {0, 0.96F, 0.28F};
  for (const auto& [normal, cosine] :
       {std::pair{"vertex", 0.28F}, {"average", (0.96F + 0.96F + 0.28F) / 3}, {"face", 1.0F}}) {
    const Image<Argb> image =
        picture(scene, std::string("pvr2-flat:output=argb8888:tables=sine:normal=") + normal, 8);
    INFO(normal);
    CHECK(std::abs(channel_of(std::ranges::max(image.pixels), kGreen) -
                   255 * (0.2F + 0.8F * 0.8F * cosine)) < 6);
  }
}

// From the screen's origin, a triangle's mip level would depend on where it is drawn.
TEST_CASE("recipes: the PowerVR's driver takes each mip level from the triangle's own vertex") {
  std::istringstream words(draw(grey_square(), "pvr2-flat").trace);
  int strips = 0;
  for (std::string word; words >> word;) {
    if (word != "strip") continue;
    std::uint32_t isp = 0;
    words >> word >> std::hex >> isp;
    CHECK((isp >> 20 & 1) == 1);
    ++strips;
  }
  CHECK(strips > 0);
}

TEST_CASE("recipes: five bits of du and dv give coarser steps than eight") {
  const Scene scene = square_scene(Relief(Image<glm::vec2>({1, 1}, {0.025F, 0})), {-1, 0, 0.4F});
  const auto level = [&](const Scene& of, const char* format) {
    return colour_near(picture(of, std::string("g400:bump-format=") + format, 8), 4, 4).g;
  };
  const float flat = level(square_scene(Relief(), {-1, 0, 0.4F}), "v8u8");
  CHECK(level(scene, "v8u8") > flat + 2);
  CHECK(level(scene, "x8l8v8u8") == level(scene, "v8u8"));
  CHECK(level(scene, "l6v5u5") == flat);  // 3/128 rounds to no step of 8/128
}

TEST_CASE("recipes: the water's ripples turn with time, as the BumpWaves matrix does") {
  const vec3 bump = glm::normalize(vec3(0.6F, 0.3F, 1));
  for (const std::string& model : kEmbmModels) {
    Scene scene = square_scene(Relief(Image<glm::vec2>({1, 1}, {-0.15F, -0.075F})), {0, 0, 1});
    scene.materials[0].base = scene.materials[0].environment = coordinate_map();
    for (const float time : {0.1F, 0.3F}) {
      INFO(model << " at " << time);
      scene.view.time = time;
      const Image<Argb> image = picture(scene, model + ":water", 32);
      const float cosine = 0.04F * std::cos(9 * time);
      const float sine = 0.04F * std::sin(9 * time);
      const vec3 shift(bump.x * cosine + bump.y * sine, bump.y * cosine - bump.x * sine, 0);
      // Pixel (20, 10) shows x / z = 0.25 and y / z = 0.375: g400.md, section 8.
      CHECK(gap(colour_near(image, 20, 10), 255.0F * (vec3(0.7F, 0.8F, 0) + shift)) < 2.5F);
    }
  }
}

TEST_CASE("recipes: a model says when it does not shade the bumps by each light") {
  Scene scene = square_scene(dome(), {0, 0, 1});
  const auto says_so = [&](const char* label) {
    return std::ranges::any_of(
        registry().settings_for(label).prepare(scene)->omissions,
        [](const std::string& note) { return contains(note, "each light"); });
  };
  CHECK(!says_so("voodoo"));
  scene.view.lights.resize(2);
  for (const char* label : {"voodoo", "pvr2-flat", "geforce2:one-pass", "fake-2d"})
    CHECK(says_so(label));
  for (const char* label : {"geforce2:diffuse", "g400", "blinn"}) CHECK(!says_so(label));
}

}  // namespace retrobump::test
