#include <fmt/core.h>

#include <cmath>
#include <map>

#include "formats/png.hpp"
#include "scene/description.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using Members = std::map<std::string, std::string>;

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A unit square's corners, with the accessors that read them.
const std::string kBuffer =
    bytes_of<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}) +              // 0, at 0
    bytes_of<std::uint8_t>({0, 1, 2, 0, 2, 3, 0, 1, 3, 2, 7, 0}) +       // 1 to 3, at 48
    bytes_of<std::uint16_t>({0, 65535, 65535, 65535, 65535, 0, 0, 0}) +  // 4, at 60
    bytes_of<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}) +              // 5, at 76
    bytes_of<float>({0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1}) +  // 6, at 124
    bytes_of<float>({NAN, 0, 0});
const std::string kAccessors = R"(
    {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR"},
    {"bufferView": 0, "byteOffset": 54, "componentType": 5121, "count": 4, "type": "SCALAR"},
    {"bufferView": 0, "byteOffset": 56, "componentType": 5121, "count": 3, "type": "SCALAR"},
    {"bufferView": 0, "byteOffset": 60, "componentType": 5123, "normalized": true, "count": 4, "type": "VEC2"},
    {"bufferView": 0, "byteOffset": 76, "componentType": 5126, "count": 4, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 124, "componentType": 5126, "count": 4, "type": "VEC4"})";

std::string mesh_of(const std::string& attributes, const std::string& rest = R"(, "indices": 1)") {
  return fmt::format(R"([{{"primitives": [{{"attributes": {{{}}} {}}}]}}])", attributes, rest);
}

/// The square, with `changes` in place of its members.
std::string json_of(Members changes) {
  changes.merge(Members{{"asset", R"({"version": "2.0"})"},
                        {"scenes", R"([{"nodes": [0]}])"},
                        {"nodes", R"([{"mesh": 0}])"},
                        {"meshes", mesh_of(R"("POSITION": 0)")},
                        {"accessors", "[" + kAccessors + "]"},
                        {"bufferViews", R"([{"buffer": 0, "byteLength": 200}])"},
                        {"buffers", R"([{"byteLength": 200, "uri": "my%20data+.BIN"}])"}});
  std::string text;
  for (const auto& [name, value] : changes) {
    text += fmt::format(R"({}"{}": {})", text.empty() ? "{" : ",", name, value);
  }
  return text + "}";
}

LoadedScene load_text(const std::string& text) {
  const Folder folder;
  (void)folder.write("my data+.bin", kBuffer);
  (void)folder.write("maps/é b+.png", encode_png(Image<Argb>({2, 2}, 0xff80a0f8)));
  SceneDescription description = describe_mesh(folder.write("m.gltf", text));
  description.objects[0].fit = false;
  return build_scene(description);
}

LoadedScene load(const Members& changes) { return load_text(json_of(changes)); }

/// With accessor 7 for the positions.
Members with_positions(const std::string& accessor) {
  return {{"accessors", fmt::format(R"([{}, {{"componentType": 5126, "type": "VEC3", {}}}])",
                                    kAccessors, accessor)},
          {"meshes", mesh_of(R"("POSITION": 7)")}};
}

std::string sparse(int count, int indices_at, int values_at) {
  return fmt::format(R"("count": 4, "sparse": {{"count": {},
      "indices": {{"bufferView": 0, "byteOffset": {}, "componentType": 5121}},
      "values": {{"bufferView": 0, "byteOffset": {}}}}})",
                     count, indices_at, values_at);
}

/// Two triangles that cover the unit square from `low`, and face +Z.
void check_square(const Scene& scene, glm::vec3 low = {}) {
  const Mesh& mesh = scene.objects.at(0).mesh;
  CHECK(is_near(scene.bounds().low, low));
  CHECK(is_near(scene.bounds().high, low + glm::vec3(1, 1, 0)));
  CHECK(mesh.triangles.size() == 2);
  CHECK(mesh.vertices.size() == 4);
  for (const Vertex& vertex : mesh.vertices) CHECK(is_near(vertex.normal, {0, 0, 1}));
}

}  // namespace

TEST_CASE("glTF lists, strips, fans and sparse accessors give the same square") {
  check_square(load({}).scene);
  check_square(load_text("\xef\xbb\xbf" + json_of({})).scene);
  check_square(
      load({{"meshes", mesh_of(R"("POSITION": 0)", R"(, "indices": 2, "mode": 5)")}}).scene);
  check_square(load({{"meshes", mesh_of(R"("POSITION": 0)", R"(, "mode": 6)")}}).scene);
  Members from_zeros = with_positions(sparse(4, 54, 0));  // in the order 0, 1, 3, 2
  from_zeros["meshes"] = mesh_of(R"("POSITION": 7)", R"(, "mode": 5)");
  check_square(load(from_zeros).scene);
  check_square(load({{"scenes", "[]"}, {"nodes", "[]"}}).scene);
}

TEST_CASE("a glTF without normals is flat") {
  // The square, with its corner (0, 0, 0) moved to (0, 0, 1): two faces that meet at 60 degrees.
  const Members bent = with_positions(R"("bufferView": 0, )" + sparse(1, 48, 76));
  const Mesh mesh = load(bent).scene.objects.at(0).mesh;
  REQUIRE(mesh.triangles.size() == 2);
  for (int i = 0; i < 3; ++i) {
    CHECK(is_near(mesh.vertices[mesh.triangles[0].corners[i]].normal,
                  glm::normalize(glm::vec3(1, 0, 1))));
    CHECK(is_near(mesh.vertices[mesh.triangles[1].corners[i]].normal,
                  glm::normalize(glm::vec3(0, 1, 1))));
  }
}

TEST_CASE("a GLB's own buffer and images are read") {
  std::string picture = encode_png(Image<Argb>({2, 2}, 0xff00ff00));
  std::string data = kBuffer + picture;
  std::string text = json_of(
      {{"buffers", fmt::format(R"([{{"byteLength": {}}}])", data.size())},
       {"bufferViews", fmt::format(R"([{{"buffer": 0, "byteLength": 200}},
            {{"buffer": 0, "byteOffset": 200, "byteLength": {}}}])",
                                   picture.size())},
       {"images", R"([{"bufferView": 1, "mimeType": "image/png"}])"},
       {"textures", R"([{"source": 0}])"},
       {"materials",
        R"([{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}}])"},
       {"meshes", mesh_of(R"("POSITION": 0)", R"(, "indices": 1, "material": 0)")}});
  const auto chunk = [](std::string& bytes, const char* kind) {
    bytes.resize((bytes.size() + 3) / 4 * 4, ' ');
    return bytes_of({static_cast<std::uint32_t>(bytes.size())}) + std::string(kind, 4) + bytes;
  };
  const std::string chunks = chunk(text, "JSON") + chunk(data, "BIN");
  const std::string file =
      "glTF" + bytes_of({2U, static_cast<std::uint32_t>(chunks.size() + 12)}) + chunks;
  const Scene scene = load_text(file).scene;
  check_square(scene);
  CHECK(scene.materials[0].base->at(1, 1) == 0xff00ff00);
  for (const std::size_t length : {std::size_t{5}, file.size() / 2, file.size() - 1}) {
    CHECK(contains(error_of([&] { load_text(file.substr(0, length)); }), "cut short"));
  }
}

TEST_CASE("glTF nodes are placed, and a mirrored one still faces out") {
  const std::string nodes = R"([{"children": [1], "translation": [5, 0, 2], "scale": [-1, 1, 1]},
                                {"mesh": 0, "rotation": [0, 0, 0.7071068, 0.7071068]}])";
  check_square(load({{"nodes", nodes}}).scene, {5, 0, 2});
  // The supplied tangent is +y, which the coordinates would not give, and its bitangent is -x.
  const Scene scene =
      load({{"nodes", nodes},
            {"meshes", mesh_of(R"("POSITION": 0, "TEXCOORD_0": 4, "NORMAL": 5, "TANGENT": 6)")}})
          .scene;
  const Vertex& vertex = scene.objects.at(0).mesh.vertices.at(0);
  CHECK(is_near(vertex.tangent, {1, 0, 0}));
  CHECK(is_near(vertex.bitangent(), {0, 1, 0}));
}

TEST_CASE("a glTF map is found by its URI and laid by its transform") {
  const auto [description, scene, files, notes] =
      load({{"meshes", mesh_of(R"("POSITION": 0, "TEXCOORD_1": 4, "COLOR_0": 5)",
                               R"(, "indices": 1, "material": 0)")},
            {"images", R"([{"uri": "maps/%C3%A9%20b+.png"}, {"uri": "gone.png"}])"},
            {"textures", R"([{"source": 0}, {"source": 1}])"},
            {"materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 1}},
          "normalTexture": {"index": 0, "scale": 0.5, "extensions": {"KHR_texture_transform":
            {"texCoord": 1, "offset": [3, 1], "scale": [2, 2], "rotation": 1.5707963}}}}])"}});
  CHECK(files.size() == 3);
  CHECK(scene.materials[0].relief.strength == 0.5F);
  const Vertex& corner = scene.objects.at(0).mesh.vertices.at(2);  // whose own are (1, 0)
  CHECK(is_near({corner.u, corner.v, 0}, {3, -1, 0}));
  CHECK(is_near(corner.tangent, {0, -1, 0}));
  REQUIRE(notes.size() == 2);
  CHECK(contains(notes[0], "'gone.png' is absent"));
  CHECK(contains(notes[1], "vertex colours"));
}

TEST_CASE("a broken or absurd glTF file is refused with its cause") {
  std::string doubling = "[";
  for (int node = 1; node < 60; ++node)
    doubling += fmt::format(R"({{"children": [{0}, {0}]}},)", node);
  for (const auto& each : std::vector<std::pair<Members, std::string>>{
           {{{"nodes", R"([{"children": [1]}, {"mesh": 0, "children": [0]}])"}}, "not form a tree"},
           {{{"nodes", doubling + R"({"mesh": 0}])"}}, "limit of 1,000,000 nodes"},
           {{{"nodes", R"([{"mesh": 3}])"}}, "there is no mesh 3"},
           {{{"meshes", mesh_of(R"("POSITION": 0)", R"(, "indices": 3)")}}, "does not exist"},
           {{{"meshes", mesh_of(R"("POSITION": 0)", "")}}, "ends with part of one"},
           {{{"meshes", mesh_of(R"("POSITION": 0)", R"(, "mode": 0)")}}, "it has no faces"},
           {with_positions(R"("bufferView": 0, "count": 400)"), "accessor 7 does not fit"},
           {with_positions(R"("count": 4000000000000)"), "limit of 5,000,000 triangles"},
           {with_positions(R"("bufferView": 0, "byteOffset": 152, "count": 4)"), "not a finite"},
           {with_positions(sparse(1, 58, 0)), "an element that it lacks"},
           {with_positions(sparse(1, 48, -8)), "accessor 7 does not fit"},
           {{{"buffers", R"([{"byteLength": 200, "uri": "/dev/zero"}])"}}, "'/dev/zero' is absent"},
           {{{"extensionsRequired", R"(["KHR_draco_mesh_compression"])"}}, "it needs KHR_draco"},
           {{{"extras", std::string(100'000, '[') + std::string(100'000, ']')}}, "nested"},
           {{{"nodes", "[{"}}, "not valid glTF"}}) {
    const std::string message = error_of([&] { load(each.first); });
    INFO(message);
    CHECK(contains(message, each.second));
  }
}

}  // namespace retrobump::test
