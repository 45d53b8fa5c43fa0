#include "scene/maps/conversions.hpp"

#include <fmt/core.h>

#include "scene/builtin_scenes.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/patches.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

float first_slope_times(const Relief& relief, int factor) {
  return relief.slopes({4, 4}).at(1, 2).x * static_cast<float>(factor);
}

Argb first_texel(const ColourMap& map) { return map->at(0, 0); }

Cost cost_of(const Scene& scene, const std::string& model) {
  return settings_of({model}).prepare(scene)->cost;
}

}  // namespace

TEST_CASE("a conversion is shared only where its map, strength and options agree") {
  Conversions conversions;
  const Relief relief = dome();
  const auto first = conversions.of<first_slope_times>(relief, 1);
  REQUIRE(*first > 0);
  CHECK(conversions.of<first_slope_times>(Relief(relief), 1) == first);
  CHECK(*conversions.of<first_slope_times>(relief, 4) == 4 * *first);
  CHECK(*conversions.of<first_slope_times>(relief.at_strength(2 * relief.strength), 1) ==
        2 * *first);
  CHECK(*conversions.of<first_slope_times>(Relief(), 1) == 0);
}

TEST_CASE("a conversion is kept as long as was asked, and never for a map that has gone") {
  for (const auto keep : {Conversions::Keep::while_used, Conversions::Keep::for_ever}) {
    Conversions conversions(keep);
    const ColourMap map = plain_map(7);
    const std::weak_ptr<const Argb> unused = conversions.of<first_texel>(map);
    CHECK(unused.expired() == (keep == Conversions::Keep::while_used));
    std::vector<std::shared_ptr<const Argb>> results;
    for (Argb colour = 0; colour < 100; ++colour) {
      results.push_back(conversions.of<first_texel>(plain_map(colour)));
      CHECK(*results.back() == colour);
    }
  }
}

TEST_CASE("materials that share their maps cost a chip no more memory than one") {
  const Scene one = make_builtin_scene("sphere");
  Scene many = one;
  many.materials.resize(100, one.materials[0]);
  for (const char* model : {"voodoo", "pvr2-flat", "geforce2", "g400", "blinn", "parallax"}) {
    INFO(model);
    CHECK(cost_of(one, model).texture_bytes > 100'000);
    CHECK(cost_of(many, model).texture_bytes == cost_of(one, model).texture_bytes);
  }
}

TEST_CASE("a tint beside the map looks like the same tint in it, in every recipe") {
  Scene scene = square_scene(dome(), {-1, 1, 2});
  scene.materials[0].tint = {0.9F, 0.5F, 0.2F};
  scene.view.ambient = 0.2F;
  for (const bool has_lamp : {false, true}) {
    if (has_lamp) scene.view.lights = {{Light::Kind::point, {-1, 1, 2}, glm::vec3(0.8F), 9}};
    Scene baked = scene;
    baked.materials[0] = with_tint_in_map(scene.materials[0]);
    for (const Model& model : registry().models) {
      if (std::ranges::count(kBumpModels, model.name) == 0 || model.name == "displacement")
        continue;
      for (const Recipe& recipe : model.recipes) {
        INFO(model.name << " " << recipe.name);
        const std::vector words{std::string(model.name), std::string(recipe.name)};
        const Image<Argb> picture = render(scene, words, {24, 24});
        CHECK(channel_of(picture.at(12, 12), kRed) > channel_of(picture.at(12, 12), kBlue) + 30);
        CHECK(largest_error_between(picture, render(baked, words, {24, 24})) <= 9);  // a 5-bit step
      }
    }
  }
}

TEST_CASE("a hundred tints and strengths of one pair of maps take little more memory than one") {
  std::string text = "version = 1\n";
  for (int i = 0; i < 100; ++i) {
    text += fmt::format(R"([material.m{0}]
base-map = "builtin:bricks"
height-map = "builtin:bricks"
colour = [1, 1, 0.{0:02}]
strength = 1.{0:02}
[[object]]
shape = "rectangle"
material = "m{0}"
)",
                        i);
  }
  const Folder folder;
  Scene scene = build_scene(read_scene_file(folder.write("many.toml", text))).scene;
  REQUIRE(scene.materials.size() == 100);
  CHECK(scene.materials[0].base == scene.materials[99].base);
  CHECK(scene.materials[0].relief.strength_count == 100);

  // So many more that this small map has as little room as a large one would.
  for (Material& material : scene.materials) material.relief.strength_count = 20'000;
  Scene one = scene;
  one.objects.resize(1);
  one.materials.resize(1);
  one.materials[0].relief.strength_count = 1;
  for (const char* model : {"voodoo", "pvr2-flat", "geforce2", "g400", "blinn", "parallax"}) {
    INFO(model);
    CHECK(cost_of(scene, model).texture_bytes <= 2 * cost_of(one, model).texture_bytes);
  }
  CHECK(contains(settings_of({"geforce2"}).prepare(scene)->omissions.at(0), "made smaller"));
}

TEST_CASE("a strength that is applied while drawing looks like one that is in the map") {
  const Scene scene = square_scene(dome().at_strength(0.5F * dome().strength), {-1, 1, 1});
  Scene crowded = scene;
  crowded.materials[0].relief.strength_count = 1'000'000;
  const Scene level = square_scene(Relief(), {-1, 1, 1});
  for (const char* model : {"blinn", "normal-map", "g400"}) {
    INFO(model);
    const auto draw = [&](const Scene& each) { return render(each, {model}, {48, 48}); };
    CHECK(5 * largest_error_between(draw(scene), draw(crowded)) <
          largest_error_between(draw(scene), draw(level)));
  }
}

TEST_CASE("a mesh that names a missing vertex or material is refused") {
  Scene scene = square_scene(dome(), {0, 0, 1});
  const auto error = [&] { return error_of([&] { cost_of(scene, "blinn"); }); };
  scene.objects[0].material = 1;
  CHECK(contains(error(), "material 1"));
  scene.objects[0].mesh.triangles[0].corners[1] = 4000;
  CHECK(contains(error(), "vertex 4000"));
}

TEST_CASE("a shape cut into many objects gives the picture of the whole") {
  // The water runs out of the frame, so some of its patches are clipped.
  for (const auto& [name, side, count] : {std::tuple("torus1k", 2, 128U), {"water", 4, 16U}}) {
    const LoadedScene whole = build_scene(builtin_scene(name));
    Scene cut = cut_into_patches(whole, side);
    CHECK(cut.objects.size() == count);
    CHECK(render(cut, {"blinn"}) != render(whole.scene, {"blinn"}));
    cut.materials.assign(cut.materials.size(), whole.scene.materials[0]);
    for (const char* model :
         {"voodoo", "pvr2-flat:normal=average", "pvr2-gouraud", "geforce2", "blinn"}) {
      INFO(model << " on " << name);
      const auto draw = [&](const Scene& scene) {
        return picture_under(registry().settings_for(model), scene, {160, 120});
      };
      const Image<Argb> expected = draw(whole.scene);
      CHECK(distinct_colours(expected) > 30);
      CHECK(difference(draw(cut), expected) == kNothing);
    }
  }
}

}  // namespace retrobump::test
