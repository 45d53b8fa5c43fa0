#include "scene/mesh/mesh_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/png.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using namespace std::string_literals;

const std::string kSquare =
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
const std::string kFace = "f 1/1 2/2 3/3 4/4\n";

Scene read(const fs::path& path) { return build_scene(describe_mesh(path)).scene; }

Scene read_text(const std::string& text) { return read(Folder().write("m.obj", text)); }

float area_of(const Mesh& mesh) {
  float area = 0;
  for (const auto& [corners] : mesh.triangles) {
    const auto at = [&, &corners = corners](int i) { return mesh.vertices[corners[i]].position; };
    area += glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
  }
  return area;
}

bool is_roughly(glm::vec3 a, glm::vec3 b) { return is_near(a, b, 1e-3F); }

void check_frames(const Scene& scene) {
  for (const Object& object : scene.objects) {
    CHECK(std::ranges::all_of(object.mesh.vertices, [](const Vertex& vertex) {
      return std::abs(glm::length(vertex.normal) - 1) < 1e-3F &&
             std::abs(glm::length(vertex.bitangent()) - 1) < 1e-3F;
    }));
  }
}

}  // namespace

TEST_CASE("an OBJ square gets its normal and an upright frame") {
  const Mesh mesh = read_text(kSquare + kFace).objects.at(0).mesh;
  REQUIRE(mesh.vertices.size() == 4);
  CHECK(mesh.is_two_sided);
  for (const Vertex& vertex : mesh.vertices) {
    CHECK(is_roughly(vertex.normal, {0, 0, 1}));
    CHECK(is_roughly(vertex.tangent, {1, 0, 0}));
    CHECK(is_roughly(vertex.bitangent(), {0, -1, 0}));
    CHECK(vertex.v == (vertex.position.y > 0 ? 0 : 1));  // OBJ's v = 1 is the top row
  }
}

TEST_CASE("an OBJ file draws the same however it was written") {
  const auto picture = [](const std::string& text) {
    Scene scene = read_text(text);
    scene.materials[0].relief = dome();
    return render(scene, {"geforce2"});
  };
  const Image<Argb> clean = picture(kSquare + kFace);
  REQUIRE(distinct_colours(clean) > 20);
  const std::string marked = "\xef\xbb\xbf" + kSquare + kFace;
  for (const std::string& text :
       {marked, kSquare + "  f -4/-4 -3/-3 -2/-2 -1/-1 # a comment\r\n",
        kSquare + "f 1/1 2/2 \\\n 3/3 4/4", kSquare + "f 1 2 3 4\n",
        kSquare + "vn 0 0 5\nf 1/1/1 4/4/1 3/3/1 2/2/1\n",
        kSquare + "vn 0 0 0\nf 1/1/1 2/2/1 3/3/1 4/4/1\n",
        kSquare + "F\t1/1\t2/2 3/3 +4/4#a comment\n# C:\\models\\\n",
        "# C:\\models\\\r\n" + kSquare + "s off\r\r\nvn -1.#IND 0 nan\nf 1/1/1 2/2/1 3/3/1 4/4/1",
        "v -1 -1 1e-60 1 0 0\nv +1. -1 0 1\nv 1 \\\r\n1 0\nv -.1E1 1 0\nf 1/1 2/2 3/3 4/4\n"s,
        std::string("v 1e20 1e20 0\rv 3e20 1e20 0\rv 3e20 3e20 0\rv 1e20 3e20 0\rf 1 2 3 4\r")}) {
    INFO(text);
    const Image<Argb> other = picture(text);
    for (const int x : {40, 60, 100, 120})
      CHECK(std::abs(brightness(other, x, 50) - brightness(clean, x, 50)) < 1);
  }
}

TEST_CASE("mirrored and zero-area texture coordinates get sound frames") {
  // The right half mirrors the left, and the last face has one place in the map for all corners.
  const Scene scene = read_text(kSquare + "v 3 -1 0\nv 3 1 0\nv 0 3 0\n" + kFace +
                                "f 2/2 5/1 6/4 3/3\nf 4/4 3/4 7/4\n");
  check_frames(scene);
  const Mesh& mesh = scene.objects.at(0).mesh;
  for (int triangle = 0; triangle < 4; ++triangle) {
    for (const std::uint32_t corner : mesh.triangles[triangle].corners) {
      CHECK(is_roughly(mesh.vertices[corner].tangent, {triangle < 2 ? 1 : -1, 0, 0}));
      CHECK(is_roughly(mesh.vertices[corner].bitangent(), {0, -1, 0}));
    }
  }
}

TEST_CASE("missing normals are smooth across gentle edges and sharp across square ones") {
  const auto ridge = [](const std::string& drop) {
    return read_text("v -1 0 " + drop + "\nv 0 0 0\nv 0 1 0\nv 1 0 " + drop +
                     "\nvt 0 0\nf 1/1 2/1 3/1\nf 2/1 4/1 3/1\n")
        .objects.at(0)
        .mesh;
  };
  CHECK(ridge("-0.3").vertices.size() == 4);
  CHECK(is_roughly(ridge("-0.3").vertices[1].normal, {0, 0, 1}));
  CHECK(ridge("-1").vertices.size() == 6);
}

TEST_CASE("smoothing groups decide the normals that are made") {
  // How far the normals at the top of a ridge lean, whose sides slope by `drop`.
  const auto lean = [](float drop, const std::string& faces) {
    const std::string ridge =
        fmt::format("v -1 0 {0}\nv 0 0 0\nv 0 1 0\nv 1 0 {0}\nv 0 0 0\nv 0 1 0\n", -drop);
    const Mesh mesh = read_text(ridge + faces).objects.at(0).mesh;
    const glm::vec3 left = mesh.vertices[mesh.triangles[0].corners[1]].normal;
    const glm::vec3 right = mesh.vertices[mesh.triangles[1].corners[0]].normal;
    CHECK(is_roughly(right, left * glm::vec3(-1, 1, 1)));
    return right.x / right.z;
  };
  for (const float drop : {0.3F, 2.0F}) {
    for (const char* hard : {"s 1\nf 1 2 3\ns 2\nf 2 4 3\n", "s off\nf 1 2 3\nf 2 4 3\n",
                             "s 0\nf 1 2 3\nf 2 4 3\n", "s 1\nS OFF# flat\r\nf 1 2 3\nf 2 4 3\n",
                             "f 1 2 3\ns 1\nf 2 4 3\n", "s 1\nf 1 2 3\ns off\nf 2 4 3\n"}) {
      INFO(hard);
      CHECK(std::abs(lean(drop, hard) - drop) < 1e-3F);
    }
    for (const char* smooth : {"s 1\nf 1 2 3\nf 2 4 3\n", "s on\nf 1 2 3\ng other\nf 2 4 3\n",
                               "s 4294967295\nf 1 2 3\ns 2\ns 4294967295\nf 2 4 3\n"}) {
      INFO(smooth);
      CHECK(std::abs(lean(drop, smooth)) < 1e-3F);
    }
  }
  const std::string copies = "s 1\nf 1 2 3\nf 5 4 6\n";
  CHECK(std::abs(lean(0.3F, copies)) < 1e-3F);
  CHECK(std::abs(lean(2, copies) - 2) < 1e-3F);
}

TEST_CASE("a flat cone of many faces is flat at its tip too") {
  constexpr int kSides = 300;
  std::string text = "s off\nv 0 0 1\n";
  for (int i = 0; i <= kSides; ++i)
    text += fmt::format("v {} {} 0\n", std::cos(i * 0.02), std::sin(i * 0.02));
  for (int i = 0; i < kSides; ++i) text += fmt::format("f 1 {} {}\n", i + 2, i + 3);
  const Mesh mesh = read_text(text).objects.at(0).mesh;
  CHECK(std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) {
    return std::abs(vertex.normal.z - std::sqrt(0.5F)) < 1e-3F;
  }));
}

TEST_CASE("a concave face of many corners keeps its whole area") {
  std::string text;
  std::string face = "f";
  constexpr int kTeeth = 150;
  for (int i = 0; i <= 2 * kTeeth; ++i)
    text += fmt::format("v {} {} 0\n", 1 - static_cast<double>(i) / kTeeth, i % 2);
  text += "v -1 -1 0\nv 1 -1 0\n";
  for (int i = 1; i <= 2 * kTeeth + 3; ++i) face += " " + std::to_string(i);
  const Mesh mesh = read_text(text + face).objects.at(0).mesh;
  CHECK(mesh.triangles.size() == 2 * kTeeth + 1);
  CHECK(std::abs(area_of(mesh) - 3) < 1e-3F);
}

TEST_CASE("materials find their maps, and an absent one is named") {
  const Folder folder;
  (void)folder.write("Maps/My Red.PNG", encode_png(Image<Argb>({2, 2}, 0xffff0000)));
  (void)folder.write("flat.png", encode_png(Image<Argb>({2, 2}, 0xff8080ff)));
  (void)folder.write("my lib.mtl",
                     "newmtl Material #1\nmap_Kd maps\\my red.png\nbump -bm 2 C:\\art\\flat.png\n"
                     "newmtl blue\nKd 0 0 1\nmap_Kd gone.png\n");
  const auto [description, scene, files, notes] = build_scene(describe_mesh(folder.write(
      "m.obj",
      "mtllib my lib.mtl\n" + kSquare + "usemtl Material #1\nf 1 2 3\nusemtl blue\nf 1 3 4\n")));
  REQUIRE(scene.objects.size() == 2);
  CHECK(scene.materials[0].base->at(0, 0) == 0xffff0000);
  CHECK(scene.materials[0].relief.strength == 2);
  CHECK(scene.materials[1].base->at(0, 0) == 0xff0000ff);
  REQUIRE(notes.size() == 2);
  CHECK(contains(notes[1], "holds a normal map"));
  CHECK(contains(notes[0], "'gone.png' is absent"));
}

TEST_CASE("a long OBJ file reads the same wherever its blocks end") {
  for (const std::string ending : {"\n", "\r\n", "\r"}) {
    std::string text = fmt::format("v 0 0 0{0}v 1 0 0{0}v 1 1 0{0}", ending);
    for (int face = 0; face < 40'000; ++face) text += fmt::format("f 1 \\{0}2 3{0}", ending);
    text += "#" + std::string(600'000, '-') + ending;
    CHECK(read_text(text + "f 1 2 3").triangle_count() == 40'001);
    CHECK(contains(error_of([&] { read_text(text + "f 1 2 4"); }), "m.obj:80005: "));
  }
}

TEST_CASE("a mesh that is black or edge on still shows") {
  const Folder folder;
  (void)folder.write("m.mtl", "newmtl m\nKd 0 0 0\n");
  const std::string black = "mtllib m.mtl\nusemtl m\n" + kSquare + kFace;
  for (const std::string& text :
       {black, "v 3 0 0\nv 3 1 0\nv 3 0 1\nf 1 2 3\n"s, "v 0 3 0\nv 1 3 0\nv 0 3 1\nf 1 2 3\n"s}) {
    INFO(text);
    const LoadedScene loaded = build_scene(describe_mesh(folder.write("m.obj", text)));
    CHECK(brightness(render(loaded.scene, {"plain"}), 80, 60, 20) > 30);
    CHECK(loaded.notes.size() == 1);
  }
}

TEST_CASE("MTL files are read as exporters write them") {
  const Folder folder;
  (void)folder.write("textures/grey.png", encode_png(Image<Argb>({2, 2}, 0xff808080)));
  (void)folder.write("a.mtl", "\xef\xbb\xbfnewmtl Stone\r\n\tMap_Bump GREY.png -bm 0.5\r\n");
  (void)folder.write("b.mtl",
                     "newmtl black\nKd 0 0 0\nnewmtl tiles\nKd 0 0 0\nNs 1e99\n"
                     "map_kd -s 2 4 1 -o 0.5 0.25 0 textures\\grey.png\nnorm /dev/zero\n");
  const auto [description, scene, files, notes] = build_scene(describe_mesh(folder.write(
      "m.obj", kSquare + "usemtl stone\n" + kFace + "usemtl black\n" + kFace + "usemtl tiles\n" +
                   kFace + "usemtl glass\n" + kFace + "mtllib a.mtl b.mtl\nl 1 2\nface 1 2 3\n")));
  REQUIRE(scene.objects.size() == 4);
  CHECK(files.size() == 5);
  CHECK(scene.materials[0].relief.size() == Size{2, 2});
  CHECK(scene.materials[0].relief.strength == 0.5F);
  CHECK(scene.materials[0].base->at(0, 0) == Material().base->at(0, 0));
  CHECK(scene.materials[1].base->at(0, 0) == 0xff000000);
  CHECK(scene.materials[2].base->at(0, 0) == 0xff808080);
  const Vertex& top_right = scene.objects[2].mesh.vertices[2];
  CHECK(glm::vec2(top_right.u, top_right.v) == glm::vec2(2.5F, 1 - 4.25F));
  for (const char* part : {"m.obj:18: lines and points", "m.obj:19: this is not an OBJ statement",
                           "material 'glass' is absent", "'/dev/zero' is absent", "a height map"}) {
    INFO(part);
    CHECK(std::ranges::count_if(notes, [&](const auto& note) { return contains(note, part); }) ==
          1);
  }
}

TEST_CASE("the options for reading a map reach a mesh's own") {
  const Folder folder;
  (void)folder.write("n.png", encode_png(Image<Argb>({2, 2}, 0xff80a0f8)));
  (void)folder.write("m.mtl", "newmtl m\nnorm n.png\n");
  SceneDescription description =
      describe_mesh(folder.write("m.obj", "mtllib m.mtl\nusemtl m\n" + kSquare + kFace));
  const auto slope = [&] {
    return build_scene(description).scene.materials[0].relief.slopes({2, 2}).at(0, 0).y;
  };
  CHECK(slope() > 0.2F);
  description.maps.reading["green"] = "down";
  CHECK(slope() < -0.2F);
}

TEST_CASE("a broken OBJ file is refused by line and cause") {
  for (const auto& each : std::vector<std::pair<std::string, std::string>>{
           {kSquare + "f 1 2 9\n", "m.obj:9: a face names vertex 9, but 4 are defined"},
           {kSquare + "f 1/1 2/2 3/7\n", "m.obj:9: a face names texture coordinate 7"},
           {kSquare + "f 1 2", "m.obj:9: a face needs three corners"},
           {kSquare + "f 1/1 2/2 3", "m.obj:9: the last corner is incomplete"},
           {kSquare + "f 1 2 4294967299\n", "m.obj:9: a face names vertex 4294967299"},
           {kSquare + "f 1 2 3x\n", "m.obj:9: a face's corner is not made of whole numbers"},
           {"v 0 0 \\\n 0\nv 1.#INF 0 0\n", "m.obj:3: a coordinate is not a number"},
           {"v 0 0 0\nv nan 0 0\n", "m.obj:2: a coordinate is not a number"},
           {"v 0,5 0 0\n", "m.obj:1: a number has a comma"},
           {"v 1 2\n", "m.obj:1: a coordinate is missing"},
           {"v 1e99 0 0\n", "m.obj:1: a coordinate is too large"},
           {kSquare, "m.obj: it has no faces"},
           {"v 1 1 1\nf 1 1 1\n", "lie in one point"},
           {"\xff\xfev\0 \0"s, "not a plain text file"}}) {
    const std::string message = error_of([&] { read_text(each.first); });
    INFO(message);
    CHECK(contains(message, each.second));
  }
}

TEST_CASE("other people's meshes lose no face") {
  for (const auto& [name, triangles] : std::vector<std::pair<std::string, std::size_t>>{
           {"teapot/teapot.obj", 15704},
           {"cube/cube.obj", 12},
           {"spot/spot_triangulated.obj", 5856},
           {"blender-cube/cube.obj", 428},
           {"normal-tangent-test/NormalTangentTest.glb", 7774},
           {"normal-tangent-test/NormalTangentTest.obj", 7774},
           {"syntax/concave_polygon.obj", 64},
           {"syntax/cornell_box.obj", 36},
           {"syntax/texture-filename-with-whitespace.obj", 12}}) {
    const auto path = sample("meshes/" + name);
    if (!path) return;
    INFO(name);
    const Scene scene = read(*path);
    CHECK(scene.triangle_count() == triangles);
    check_frames(scene);
  }
}

}  // namespace retrobump::test
