// Clamped maps and cut-outs, on every model that draws a mesh.
#include <fmt/core.h>

#include "formats/png.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

struct DrawnWall {
  /// The strongest channel at a place along the wall, which runs from -1 to 1. Black has none.
  [[nodiscard]] char colour_at(float x) const {
    const Argb colour = picture.at(static_cast<int>(32 + 32 * x), 32);
    const auto level = [&](Channel channel) { return channel_of(colour, channel); };
    const Channel strongest = std::ranges::max(kColourChannels, {}, level);
    return level(strongest) < 30 ? ' ' : "bgr"[strongest];
  }
  [[nodiscard]] std::string colours() const {
    return {colour_at(-0.75F), colour_at(-0.25F), colour_at(0.25F), colour_at(0.75F)};
  }

  Image<Argb> picture;
  std::string log;
};

/// A wall whose map is red and then clear green, twice across, before a blue one that comes later.
/// A chip's trace must replay to the same picture.
DrawnWall draw_wall(const Model& model, std::string_view recipe, std::string_view keys) {
  const Folder folder;
  (void)folder.write("map.png", encode_png(generate_image({16, 16}, [](int x, int /*y*/) {
                       return x < 8 ? 0xffff0000U : 0x0000ff00U;
                     })));
  const std::string scene = folder.write("wall.toml", fmt::format(R"(version = 1
size = "64x64"
ambient = 0.5
camera = {{eye = [0, 0, 1], target = [0, 0, 0], fov = 90}}
material.wall = {{base-map = "map.png", {}}}
material.behind.colour = [0, 0, 1]
object = [{{shape = "rectangle", material = "wall", repeat = [2, 1]}},
          {{shape = "rectangle", material = "behind", size = 4, position = [0, 0, -0.5]}}]
)",
                                                                  keys));
  std::vector<std::string> words{"render",   scene,
                                 "--model",  std::string(model.name),
                                 "--recipe", std::string(recipe),
                                 "-o",       folder / "a.png"};
  if (!model.chip.empty()) words.insert(words.end(), {"--trace", folder / "trace"});
  const Outcome outcome = must_run(words);
  const DrawnWall wall{read_picture(folder / "a.png"), outcome.log};
  if (!model.chip.empty()) {
    REQUIRE(run({"replay", folder / "trace", "-o", folder / "b.png"}).status == 0);
    CHECK(difference(read_picture(folder / "b.png"), wall.picture) == kNothing);
  }
  return wall;
}

}  // namespace

TEST_CASE("every recipe clamps and mirrors, and cuts out") {
  for (const Model& model : registry().models) {
    if (std::ranges::count(kBumpModels, model.name) == 0 || model.name == "displacement") continue;
    for (const Recipe& recipe : model.recipes) {
      INFO(model.name << " " << recipe.name);
      const auto wall = [&](std::string_view keys) { return draw_wall(model, recipe.name, keys); };
      CHECK(wall("wrap-v = 'clamp'").colours() == "rgrg");
      CHECK(wall("wrap-u = 'clamp'").colours() == "rggg");
      CHECK(wall("wrap-u = 'mirror'").colours() == "rggr");
      const DrawnWall cut = wall("cut-out = 0.5");
      CHECK(cut.colours() == "rbrb");
      CHECK(!contains(cut.log, "alpha cut-outs"));
    }
  }
}

}  // namespace retrobump::test
