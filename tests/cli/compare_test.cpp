#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

bool holds(const Image<Argb>& sheet, const Image<Argb>& picture) {
  for (int top = 0; top + picture.size.height <= sheet.size.height; ++top) {
    for (int left = 0; left + picture.size.width <= sheet.size.width; ++left) {
      int y = 0;
      while (y < picture.size.height &&
             std::equal(&picture.at(0, y), &picture.at(0, y) + picture.size.width,
                        &sheet.at(left, top + y)))
        ++y;
      if (y == picture.size.height) return true;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("compare shows each model's own picture, and reports costs and errors") {
  const Folder folder;
  const Outcome outcome =
      run({"compare", "quad", "--model", "voodoo:a:dither=off,geforce2:doom3,blinn,plain", "--size",
           "80x60", "--passes", "--error", "-o", folder / "s.png", "--json"});
  REQUIRE(outcome.status == 0);
  const auto models = nlohmann::json::parse(outcome.out)["models"];
  CHECK(models[0]["passes"] == 3);
  CHECK(models[0]["fetches"] == 3);
  CHECK(models[0]["texture_bytes"] == 4 * (4 * 256 * 256 - 1) / 3);
  CHECK(models[1]["passes"] == 6);
  CHECK(models[2]["max_error"] == 0);
  CHECK(models[3]["mean_error"] > 5);
  const Image<Argb> sheet = read_picture(folder / "s.png");
  CHECK(holds(sheet, render(make_builtin_scene("quad"), {"voodoo", "a", "dither=off"}, {80, 60})));
  CHECK(holds(sheet, render(make_builtin_scene("quad"), {"plain"}, {80, 60})));
  CHECK(contains(read_file(folder / "s.png"), "voodoo,geforce2,blinn,plain"));
}

TEST_CASE("a pass on its own is neither blended nor hidden") {
  const Scene scene = square_scene(Relief(), {0.6F, 0, 0.8F});
  Rasterizer rasterizer;
  const auto level = [&](const std::vector<std::string>& words, int pass) {
    Frame frame;
    settings_of(words).prepare(scene)->draw({scene.view, {32, 32}, pass}, rasterizer, frame);
    return brightness(frame.to_image(), 16, 16);
  };
  CHECK(std::abs(level({"voodoo"}, 0) - 127) < 3);
  CHECK(std::abs(level({"voodoo"}, 1) - 214) < 3);
  CHECK(std::abs(level({"pvr2-flat", "multiply"}, 1) - 214) < 4);
  CHECK(level({"geforce2"}, 1) == 255);
  CHECK(std::abs(level({"geforce2", "attenuation"}, 2) - 204) < 3);
}

TEST_CASE("the Voodoo's recipes have the brightness and contrast that the sheet gives them") {
  const auto picture = [](const char* recipe) {
    return render(square_scene(dome(), {-1, 0, 1}), {"voodoo", recipe}, {128, 128});
  };
  const auto contrast = [&](const char* recipe) {
    return brightness(picture(recipe), 52, 64) - brightness(picture(recipe), 76, 64);
  };
  CHECK(picture("a") != picture("b"));
  CHECK(std::abs(brightness(picture("a"), 8, 8) - 195) < 8);
  CHECK(std::abs(brightness(picture("d"), 8, 8) - 97) < 4);
  CHECK(std::abs(contrast("c") / contrast("b") - 2) < 0.3);
}

TEST_CASE("the GeForce 2's highlights lie where the half vector meets the normal") {
  Scene scene = square_scene(Relief(), {0.4F, 0, 1});
  scene.objects[0].mesh = make_rectangle({2, 2}, {8, 8});
  scene.materials[0].base = plain_map(0xff000000);
  scene.materials[0].specular = 0.5F;
  for (const char* recipe : {"specular", "doom3"}) {
    const Image<Argb> image = render(scene, {"geforce2", recipe}, {100, 100});
    CHECK(brightness(image, 70, 50) > 90);
    CHECK(brightness(image, 70, 50) > brightness(image, 10, 50) + 50);
  }
}

TEST_CASE("a model says in one line what it leaves out") {
  const Folder folder;
  CHECK(run({"render", "orange", "--model", "voodoo", "-o", folder / "o.png"}).log ==
        "note: voodoo with recipe b leaves out the specular highlight\n");
  CHECK(run({"render", "orange", "--model", "geforce2", "--recipe", "specular", "-o",
             folder / "o.png"})
            .log.empty());
}

TEST_CASE("a sweep starts at the plain picture and goes once round") {
  const Folder folder;
  const std::vector<std::string> common{"render", "orange",  "--model", "plain", "--size",
                                        "64x64",  "--light", "-1,0,1",  "-o",    folder / "o.png"};
  REQUIRE(run(common).status == 0);
  std::vector<std::string> swept = common;
  swept.insert(swept.end(), {"--sweep", "4"});
  REQUIRE(run(swept).status == 0);
  CHECK(folder.file_count() == 5);
  CHECK(read_file(folder / "o_000.png") == read_file(folder / "o.png"));
  CHECK(brightness(read_picture(folder / "o_002.png"), 48, 32) >
        brightness(read_picture(folder / "o_002.png"), 16, 32) + 50);
}

}  // namespace retrobump::test
