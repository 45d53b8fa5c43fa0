#include <glm/ext/matrix_transform.hpp>

#include "app/scene_options.hpp"
#include "formats/files.hpp"
#include "lab/compare/picture_error.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/maps/bump_texels.hpp"
#include "scene/maps/procedural.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// A black floor at y = 0 that is all mirror, and a ball that is partly under it.
SceneDescription ball_in_a_mirror() {
  return {.camera = {.eye = glm::vec3(1, 2, 5), .target = glm::vec3(0)},
          .lights = {{{.vector = {1, 0, 1}}}},
          .materials = {{.name = "ball", .maps = {.base_map = "builtin:chequer"}},
                        {.name = "floor", .mirror = 1}},
          .objects = {{.shape = Shape::sphere,
                       .material = "ball",
                       .faces = 400,
                       .scale = glm::vec3(0.6F),
                       .position = {0.5F, 0.4F, 0}},
                      {.shape = Shape::rectangle,
                       .material = "floor",
                       .size = glm::vec2(6),
                       .rotate = {-90, 0, 0}}}};
}

}  // namespace

TEST_CASE("a mirror shows what a second ball, upside down under it, would") {
  const std::string model = GENERATE("g400", "geforce3", "embm");
  const Size size = GENERATE(Size{120, 90}, Size{70, 130});
  INFO(model);
  const Scene scene = build_scene(ball_in_a_mirror()).scene;
  Scene twins = scene;
  twins.objects[1] = twins.objects[0];
  transform(twins.objects[1].mesh, glm::scale(glm::mat4(1), {1, -1, 1}));
  Scene alone = scene;
  alone.materials[1] = {.base = plain_map(0xff000000)};

  const Image<Argb> expected = render(twins, {model}, size);
  const double without = lab::error_between(render(alone, {model}, size), expected).mean;
  CHECK(without > 15);
  CHECK(lab::error_between(render(scene, {model}, size), expected).mean < without / 6);
}

TEST_CASE("only the pool's water moves with time, and every way to draw it agrees") {
  Scene scene = make_builtin_scene("pool");
  const auto renderer = settings_of({"g400", "water"}).prepare(scene);
  const Image<Argb> first = check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
                              renderer->draw({scene.view, {64, 48}}, rasterizer, frame);
                            }).to_image();
  Rasterizer rasterizer;
  Frame frame;
  registry().read_trace(renderer->trace(), "pool").draw(rasterizer, frame);
  CHECK(difference(frame.to_image(), first) == kNothing);

  scene.view.time += 0.3F;
  const Image<Argb> later = render(scene, {"g400", "water"}, {64, 48});
  const std::ptrdiff_t above_the_water = std::ptrdiff_t{64} * 20;
  CHECK(std::equal(first.pixels.begin(), first.pixels.begin() + above_the_water,
                   later.pixels.begin()));
  CHECK(first != later);
}

TEST_CASE("a mirror that cannot be shown draws a note") {
  SceneDescription description = ball_in_a_mirror();
  const Scene flat = build_scene(description).scene;
  CHECK(contains(settings_of({"voodoo"}).prepare(flat)->omissions.at(0), "mirror's reflection"));
  CHECK(settings_of({"g400"}).prepare(flat)->omissions.empty());
  description.materials[0].mirror = 1;
  const Scene curved = build_scene(description).scene;
  CHECK(contains(settings_of({"g400"}).prepare(curved)->omissions.at(0), "not in one plane"));
}

TEST_CASE("a scene's recipe for a model gives way to the user's, and survives a scene file") {
  const auto label_for = [](const std::string& source, const app::ModelOptions& model) {
    return app::settings_of(registry(), app::describe_scene(registry(), {source}, model).model)
        .label();
  };
  const Folder folder;
  REQUIRE(run({"scene", "pool", "--recipe", "light-map", "-o", folder / "s.toml"}).status == 0);
  CHECK(label_for("pool", {}) == "g400:water");
  CHECK(label_for("pool", {"geforce3"}) == "geforce3:water");
  CHECK(label_for("pool", {"geforce3:light-map"}) == "geforce3");
  CHECK(label_for("pool", {"voodoo"}) == "voodoo");
  CHECK(label_for(folder / "s.toml", {}) == "g400");
  CHECK(label_for(folder / "s.toml", {"embm"}) == "embm:water");

  for (const SceneDescription& scene : builtin_scenes()) {
    for (const auto& [model, recipe] : scene.model.suited) {
      const std::array labels{model};
      CHECK(app::settings_of_each(registry(), labels, "", {}, scene.model)[0].recipe_name() ==
            recipe);
    }
  }
  const std::string wrong = folder.write(
      "w.toml", "version = 1\n[recipes]\ng400 = 'waters'\n[[object]]\nshape = 'disc'\n");
  CHECK(contains(run({"scene", wrong}).log, "w.toml:3"));
}

TEST_CASE("the planet's seas have more luminance than its land") {
  const Material planet = builtin_maps("builtin:planet", false).make();
  const BumpTexels& texels = *planet.relief.texels();
  std::array<int, 2> brightest{};
  for (std::size_t i = 0; i < planet.base->pixels.size(); ++i) {
    const Argb colour = planet.base->pixels[i];
    const int blueness = channel_of(colour, kBlue) - channel_of(colour, kGreen);
    if (std::abs(blueness) < 70) continue;
    int& most = brightest.at(blueness > 0 ? 1 : 0);
    most = std::max(most, luminance_of(texels.kind, texels.levels[0].pixels[i]));
  }
  CHECK((brightest[0] > 0 && brightest[0] < 20 && brightest[1] == 63));
}

}  // namespace retrobump::test
