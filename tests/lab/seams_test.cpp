#include "lab/seams/seams.hpp"

#include <nlohmann/json.hpp>

#include "scene/builtin_scenes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using nlohmann::json;

lab::Seams seams_of(const Scene& scene, const std::vector<std::string>& words) {
  Rasterizer rasterizer;
  return lab::SeamGauge(scene, {320, 240}, rasterizer).measure(settings_of(words));
}

/// With noise for its colours and its heights.
Scene roughened(Scene scene) {
  Random random(1);
  for (Material& material : scene.materials) {
    material.base = make_colour_map(generate_image(
        {256, 256}, [&](int /*x*/, int /*y*/) { return random.word() | 0xff000000; }));
    material.relief = Relief(generate_image({256, 256}, [&](int /*x*/, int /*y*/) {
      return static_cast<std::uint16_t>(random.below(30'000));
    }));
  }
  return scene;
}

void check_seamless(const lab::Seams& seams) {
  CHECK(seams.smooth.edges > 10);
  CHECK(seams.smooth.mean < 0.1);
  CHECK(seams.smooth.largest < 3);
  CHECK(seams.noise_floor < 0.1);
}

/// Two white faces that fall away from the y axis by 15 degrees each, lit from 45 degrees to the
/// left.
std::string roof(const std::string& normals, const std::string& faces) {
  return "v 0 -1 0\nv 0 1 0\nv -0.965926 0 -0.258819\nv 0.965926 0 -0.258819\nvt 0.5 0\nvt 0.5 "
         "1\nvt 0 0.5\nvt 1 0.5\nvt 0.7 0.2\n" +
         normals + faces;
}

json measure(const std::string& obj, std::vector<std::string> more) {
  const Folder folder;
  (void)folder.write("m.mtl", "newmtl white\nKd 1 1 1\n");
  more.insert(more.begin(), {"seams", folder.write("m.obj", "mtllib m.mtl\nusemtl white\n" + obj),
                             "--light", "-1,0,1", "--json"});
  return json::parse(run(more).out);
}

constexpr double kRoofStep = 255 * 0.8 * (0.866025 - 0.5);

}  // namespace

TEST_CASE("a model that lights each pixel has no seams, whatever its maps and dither") {
  for (const char* name : {"sphere", "torus", "room"}) {
    const Scene scene = roughened(make_builtin_scene(name, 200));
    for (const char* model : {"blinn", "normal-map", "geforce2", "voodoo", "pvr2-gouraud"}) {
      INFO(model << " on " << name);
      check_seamless(seams_of(scene, {model}));
    }
    CHECK(seams_of(scene, {"pvr2-flat"}).smooth.mean > 2);
  }
}

TEST_CASE("thin faces at the outline are no seams") {
  const Scene scene = roughened(make_builtin_scene("sphere", 30'000));
  for (const char* model : {"plain", "blinn", "normal-map"}) {
    INFO(model);
    check_seamless(seams_of(scene, {model}));
  }
}

TEST_CASE("no model has seams on a flat grid under a distant light") {
  // The second grid's faces span so many texels that they would read different mip levels, and the
  // third runs out behind the eye.
  const ObjectDescription grid{.shape = Shape::rectangle, .grid = glm::ivec2(8)};
  std::array objects{grid, grid, grid};
  objects[0].repeat = glm::vec2(4);
  objects[0].rotate = {0, 0, 10};
  objects[1].repeat = {60, 7};
  objects[2].size = {3, 40};
  objects[2].rotate = {-70, 0, 0};
  for (const ObjectDescription& object : objects) {
    const Scene scene =
        roughened(build_scene({.camera = {.eye = glm::vec3(0, 0, 3)}, .objects = {object}}).scene);
    for (const Model& model : registry().models) {
      if (!model.draws_scene_triangles) continue;
      INFO(model.name << " on grid " << &object - objects.data());
      check_seamless(seams_of(scene, {std::string(model.name)}));
    }
  }
}

TEST_CASE("the vendor's recipe has small seams, which the bumps make") {
  Scene scene = make_builtin_scene("sphere");
  const lab::Seams bumpy = seams_of(scene, {"pvr2-flat", "standard"});
  CHECK(bumpy.smooth.mean > 1);
  CHECK(bumpy.smooth.mean < 3);
  CHECK(bumpy.noise_floor < 0.1);
  scene.materials[0].relief.strength = 0;
  CHECK(seams_of(scene, {"pvr2-flat", "standard"}).smooth.mean < 0.3);
}

TEST_CASE("EMBM steps where its matrix changes, and nowhere with one matrix") {
  const Scene scene = roughened(make_builtin_scene("torus", 200));
  for (const std::string& model : kEmbmModels) {
    INFO(model);
    check_seamless(seams_of(scene, {model, "matrices=one"}));
    CHECK(seams_of(scene, {model}).smooth.largest > 5);
  }
}

TEST_CASE("the noise floor is what a chip's rounding gives where no seam can be") {
  const lab::Seams emboss = seams_of(make_builtin_scene("sphere"), {"voodoo"});
  CHECK(emboss.noise_floor > emboss.smooth.mean / 2);
  CHECK(emboss.noise_floor < emboss.smooth.mean * 2);
}

TEST_CASE("two flat facets read their analytic step") {
  const json seams = measure(roof("", "f 1/1 2/2 3/3\nf 2/2 1/1 4/4\n"),
                             {"--model", "pvr2-flat", "--set", "normal=face"});
  CHECK(seams["edges"] == 1);
  CHECK(std::abs(seams["mean_step"].get<double>() - kRoofStep) < 1);
  CHECK(seams["max_step"] == seams["mean_step"]);
}

TEST_CASE("hard edges and UV seams are the mesh's, and are reported apart") {
  for (const char* model : {"blinn", "voodoo"}) {
    const json hard = measure(roof("vn -0.258819 0 0.965926\nvn 0.258819 0 0.965926\n",
                                   "f 1/1/1 2/2/1 3/3/1\nf 2/2/2 1/1/2 4/4/2\n"),
                              {"--model", model});
    CHECK(hard["edges"] == 0);
    CHECK(std::abs(hard["hard_edges"]["mean_step"].get<double>() - kRoofStep) <
          (model[0] == 'b' ? 1 : 2));
  }
  const json cut = measure(roof("", "f 1/1 2/2 3/3\nf 2/2 1/5 4/4\n"), {"--model", "blinn"});
  CHECK(cut["edges"] == 0);
  CHECK(cut["uv_seams"]["edges"] == 1);
}

TEST_CASE("a material that is mostly cut out has the seams of a whole one") {
  Scene whole = make_builtin_scene("sphere");
  whole.materials[0].base = plain_map(0x40ffffff);
  Scene cut = whole;
  cut.materials[0].least_alpha = 128;
  for (const std::string& model : kChipModels) {
    INFO(model);
    CHECK(seams_of(cut, {model}).smooth.mean == seams_of(whole, {model}).smooth.mean);
  }
  CHECK(seams_of(cut, {"voodoo"}).smooth.mean > 0);
}

TEST_CASE("hidden edges are left out") {
  Scene scene = make_builtin_scene("sphere");
  scene.objects.push_back(square_scene(Relief(), {}).objects[0]);
  for (Vertex& vertex : scene.objects[1].mesh.vertices) vertex.position.z = 1.2F;
  CHECK(seams_of(scene, {"pvr2-flat"}).smooth.edges == 1);  // the square's diagonal
}

TEST_CASE("the estimate from a picture is near the measure, and has a noise floor") {
  const Folder folder;
  for (const char* model : {"pvr2-flat", "pvr2-gouraud"}) {
    REQUIRE(run({"render", "sphere", "--model", model, "-o", folder / "p.png"}).status == 0);
    const double measured =
        json::parse(run({"seams", "sphere", "--model", model, "--json"}).out)["mean_step"];
    const json estimate = json::parse(
        run({"seams", "sphere", "--model", model, "--image", folder / "p.png", "--json"}).out);
    const double floor = estimate["noise_floor"];
    INFO(model << " " << measured << " " << estimate);
    CHECK(std::abs(estimate["mean_step"].get<double>() - measured) < floor + 1);
    CHECK(floor < 4);
  }
}

TEST_CASE("seams ranks several models, smoothest first") {
  const json ranked = json::parse(run({"seams", "sphere", "--size", "160x120", "--json", "--model",
                                       "pvr2-flat,pvr2-gouraud,pvr2-flat:standard"})
                                      .out)["models"];
  REQUIRE(ranked.size() == 3);
  CHECK(ranked[0]["model"] == "pvr2-gouraud");
  CHECK(ranked[1]["recipe"] == "standard");
  CHECK(ranked[2]["mean_step"] > 15);
  CHECK(ranked[2]["passes"] == 2);
  CHECK(ranked[2]["texture_bytes"] > 256 * 256 * 2);
}

}  // namespace retrobump::test
