// The materials of OBJ and glTF files, as their specifications define them.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include <cmath>

#include "formats/files.hpp"
#include "scene/description.hpp"
#include "scene/mesh/mirroring.hpp"
#include "scene/mesh/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

const fs::path kMaterialCases = kSourceFolder / "tests/cases";

LoadedScene mesh_case(const std::string& name) {
  return build_scene(describe_mesh(kMaterialCases / name));
}

/// A square with one material, beside copies of some maps.
LoadedScene square_with(const std::string& statements) {
  const Folder folder;
  for (const char* name : {"ramp.png", "rb.png", "cutout.png", "dome.png", "colour.tif"})
    (void)folder.write(name, read_file(kMaterialCases / name));
  (void)folder.write("cut.png", read_file(kMaterialCases / "dome.png").substr(0, 300));
  (void)folder.write("mtl-gain.mtl", "newmtl m\n" + statements);
  return build_scene(
      describe_mesh(folder.write("m.obj", read_file(kMaterialCases / "mtl-gain.obj"))));
}

std::string notes_of(const LoadedScene& loaded) {
  return fmt::format("{}", fmt::join(loaded.notes, "\n"));
}

Material material_of(const LoadedScene& loaded) { return loaded.scene.materials.at(0); }

glm::vec2 top_right_uv(const LoadedScene& loaded) {
  const Vertex& vertex = loaded.scene.objects[0].mesh.vertices[2];
  return {vertex.u, vertex.v};
}

}  // namespace

TEST_CASE("an MTL statement takes as many numbers as its specification allows") {
  CHECK(material_of(mesh_case("mtl-one-number.obj")).base->at(0, 0) == 0xff808080);
  CHECK(material_of(mesh_case("mtl-scale-two.obj")).base->size == Size{16, 16});
  for (const auto& [line, uv] : {std::pair{"map_Kd -s 2 rb.png", glm::vec2(2, 0)},
                                 {"map_Kd -s 2 3 rb.png", {2, -2}},
                                 {"map_Kd -o 0.5 -S 2 3 1 -blendu on rb.png # tiles", {2.5F, -2}},
                                 {"map_Kd rb.png -s 2,5 3", {2.5F, -2}}}) {
    INFO(line);
    const LoadedScene loaded = square_with(line);
    CHECK((top_right_uv(loaded) == uv && material_of(loaded).base->size == Size{16, 16}));
    CHECK(notes_of(loaded) == kNothing);
  }
  const Material commas = material_of(mesh_case("mtl-commas.obj"));
  CHECK((with_tint_in_map(commas).base->at(0, 0) == 0xffff8040 && commas.relief.strength == 20.5F));
}

TEST_CASE("an MTL map's channel, gain and clamping count") {
  CHECK(material_of(mesh_case("mtl-gain.obj")).relief.strength == 2);
  CHECK(material_of(mesh_case("mtl-channel.obj")).relief.slopes({16, 16}).at(8, 8).x > 0.5F);
  const Argb left = material_of(square_with("map_Kd rb.png")).base->at(0, 0);
  CHECK(left == 0xffff0000);
  CHECK(material_of(square_with("map_Kd -mm 0.2 0.4 rb.png")).base->at(0, 0) == 0xff993333);
  CHECK(material_of(square_with("Kd 0.6\nmap_Kd rb.png")).base->at(0, 0) == left);
  CHECK(with_tint_in_map(material_of(square_with("Kd 0.6 1 1\nmap_Kd rb.png"))).base->at(0, 0) ==
        0xff990000);

  const Material clamped = material_of(square_with("bump -clamp on rb.png"));
  CHECK(clamped.is_clamped == glm::bvec2(true));
  CHECK(clamped.relief.slopes({16, 16}).at(0, 8) == glm::vec2(0));
  CHECK(material_of(square_with("bump rb.png")).relief.slopes({16, 16}).at(0, 8).x > 0);

  const Material cut = material_of(square_with("Kd 1 0 0\nmap_d ramp.png"));
  CHECK((cut.least_alpha == 128 && cut.base->at(8, 0) == 0x00ff0000));
  CHECK(cut.base->at(0, 0) == 0xf0ff0000);
}

TEST_CASE("what an MTL file asks for and does not get is named by its line") {
  for (const char* line :
       {"illum 0", "illum 5", "d 0.5", "d -halo 0.5", "Tr 0.5", "Ke 1 0 0", "map_Ks rb.png",
        "decal rb.png", "map_Kd -cc on rb.png", "map_Kd -t 1 rb.png", "Kd spectral a.rfl", "Kd 1 0",
        "Kd 1,0,0", "Ns 1x"}) {
    INFO(line);
    CHECK(contains(notes_of(square_with(line)), "mtl-gain.mtl:2: "));
  }
  CHECK(notes_of(square_with("Ka 1 1 1\nKe 0 0 0\nNi 1.45\nd 1.0\nTr 0\nTf 1 1 1\nillum 2")) ==
        kNothing);
}

TEST_CASE("a mesh's map that cannot be read counts as absent") {
  const LoadedScene tiff = mesh_case("tiff.obj");
  CHECK(contains(notes_of(tiff), "colour.tif: not an image"));
  CHECK(material_of(tiff).relief.size() == Size{32, 32});
  const LoadedScene cut = square_with("Kd 0.6\nmap_Kd cut.png\nnorm colour.tif\nbump ramp.png");
  CHECK(contains(notes_of(cut), "cut.png: cannot decode"));
  CHECK((material_of(cut).base->at(0, 0) == 0xff999999 && material_of(cut).relief.has_heights()));

  SceneDescription asked = describe_mesh(kMaterialCases / "tiff.obj");
  asked.maps.base_map = kMaterialCases / "colour.tif";
  CHECK(contains(error_of([&] { build_scene(asked); }), "colour.tif: not an image"));
}

TEST_CASE("a glTF may write 0.0 for an index, and hide a node by scaling it to nothing") {
  const Image<Argb> picture = render(mesh_case("float-index.gltf").scene, {"plain"});
  CHECK(distinct_colours(picture) > 1);
  CHECK(material_of(mesh_case("float-index.gltf")).base->size == Size{16, 16});
  CHECK(difference(render(mesh_case("hidden-node.gltf").scene, {"plain"}), picture) == kNothing);
}

TEST_CASE("glTF's wrap modes and masks reach the material") {
  CHECK(material_of(mesh_case("clamp.gltf")).is_clamped == glm::bvec2(true));
  CHECK(material_of(mesh_case("mask.gltf")).least_alpha == 128);
  const Image<Argb> mirrored = render(mesh_case("mirror.gltf").scene, {"plain"});
  const auto is_red = [&](int x) { return channel_of(mirrored.at(x, 60), kRed) > 64; };
  CHECK((is_red(42) && !is_red(68) && !is_red(92) && is_red(118)));
}

TEST_CASE("mirroring cuts faces at whole coordinates, and keeps the surface and its frames") {
  Mesh mesh = make_rectangle({2, 2}, {3, 1});
  for (Vertex& vertex : mesh.vertices) {
    vertex.u = 2.25F * vertex.position.x;
    vertex.v = -2 * vertex.position.y;
  }
  for (const int axis : {0, 1}) fold_coordinates(mesh, axis);
  const auto folded = [](float t) { return std::abs(t - 2 * std::round(t / 2)); };
  float area = 0;
  for (const auto& [corners] : mesh.triangles) {
    const Vertex& a = mesh.vertices[corners[0]];
    const Vertex& b = mesh.vertices[corners[1]];
    const Vertex& c = mesh.vertices[corners[2]];
    area += glm::cross(b.position - a.position, c.position - a.position).z / 2;
    const glm::vec3 middle = (a.position + b.position + c.position) / 3.0F;
    CHECK(std::abs((a.u + b.u + c.u) / 3 - folded(2.25F * middle.x)) < 1e-5F);
    CHECK(std::abs((a.v + b.v + c.v) / 3 - folded(2 * middle.y)) < 1e-5F);
    CHECK(glm::dot(b.position - a.position, a.tangent) * (b.u - a.u) > -1e-6F);
    CHECK(glm::dot(b.position - a.position, a.bitangent()) * (b.v - a.v) > -1e-6F);
  }
  CHECK(std::abs(area - 4) < 1e-5F);
}

}  // namespace retrobump::test
