#include "scene/builtin_scenes.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "formats/names.hpp"
#include "raster/error.hpp"
#include "scene/procedural.hpp"
#include "scene/shapes.hpp"

namespace retrobump {
namespace {

constexpr glm::vec3 kX(1, 0, 0);
constexpr glm::vec3 kY(0, 1, 0);

Mesh placed(Mesh mesh, glm::vec3 position, float degrees = 0, glm::vec3 axis = kX,
            float scale = 1) {
  const glm::mat4 turned =
      glm::rotate(glm::translate(glm::mat4(1), position), glm::radians(degrees), axis);
  transform(mesh, glm::scale(turned, glm::vec3(scale)));
  return mesh;
}

/// The mesh in front of a camera that looks at the origin from +Z.
Scene single(Mesh mesh, Material material, float distance) {
  Scene scene;
  scene.objects.push_back({std::move(mesh)});
  scene.materials.push_back(std::move(material));
  scene.view.camera = {.eye = {0, 0, distance}, .target = {0, 0, 0}, .near = 0.5F};
  return scene;
}

/// Twice as many columns as rows, for about this many triangles.
Grid grid_of(int faces) {
  const int rows = std::max(static_cast<int>(std::lround(std::sqrt(faces / 4.0))), 3);
  return {2 * rows, rows};
}

// The plane and the tori are the scenes of bench/gl_peer.cpp.
Scene plane(int /*faces*/) {
  Mesh mesh = make_rectangle({10, 6}, {10, 6});
  for (Vertex& vertex : mesh.vertices) {
    vertex.position.y += 1.5F;
    vertex.u = vertex.position.x;
    vertex.v = -vertex.position.y;
  }
  return single(placed(std::move(mesh), {}, -45), procedural::chequer(), 3);
}

Scene torus_of(Material material, int faces) {
  return single(placed(make_torus(0.45F, {6, 2}, grid_of(faces)), {}, -40), std::move(material),
                3.4F);
}

Scene benchmark_torus(int faces) { return torus_of(procedural::chequer(), faces); }

Scene torus(int faces) {
  Scene scene = torus_of(procedural::flagstones(), faces);
  scene.view.camera.eye.z = 3.8F;
  return scene;
}

Scene quad(int /*faces*/) {
  return single(make_rectangle({2, 2}, {1, 1}), procedural::bricks(), 2.7F);
}

Scene crease(int /*faces*/) { return single(make_crease(30), procedural::studs(), 2.2F); }

Scene cylinder(int faces) {
  return single(make_cylinder(1.6F, {4, 1}, {std::max(faces / 2, 3), 1}), procedural::studs(),
                3.4F);
}

Scene sphere(int faces) {
  return single(make_sphere({4, 2}, grid_of(faces)), procedural::studs(), 3);
}

Scene orange(int faces) {
  return single(placed(make_sphere({4, 2}, grid_of(faces)), {}, -12), procedural::orange_peel(), 3);
}

Scene marble(int faces) {
  return single(placed(make_sphere({2, 1}, grid_of(faces)), {}, -12), procedural::marbled_metal(),
                3);
}

Scene water(int faces) {
  const int side = std::max(static_cast<int>(std::lround(std::sqrt(faces / 2.0))), 1);
  Scene scene =
      single(placed(make_rectangle({24, 16}, {9, 6}, {side, side}), {0, 2.5F, -4.33F}, -60),
             procedural::water(), 4);
  scene.view.lights[0].vector = {-0.25F, 0.95F, -0.2F};
  return scene;
}

/// The walls are cut into squares because the chips light at the vertices.
Scene room(int faces) {
  const Mesh wall = make_rectangle({6, 4}, {3, 2}, {12, 8});
  Mesh walls = placed(wall, {0, 2, -3});
  append(walls, placed(wall, {-3, 2, 0}, 90, kY));
  append(walls, placed(wall, {3, 2, 0}, -90, kY));

  Scene scene;
  scene.objects.push_back(
      {placed(make_torus(0.4F, {6, 2}, grid_of(faces)), {0, 1.1F, -0.8F}, -30, kY, 0.78F), 2});
  scene.objects.push_back({placed(make_rectangle({6, 6}, {3, 3}, {12, 12}), {}, -90), 1});
  scene.objects.push_back({std::move(walls), 0});
  for (const int flat : {1, 2}) {  // turning them left their shared corners a rounding error apart
    for (Vertex& vertex : scene.objects[flat].mesh.vertices)
      vertex.position = glm::round(2.0F * vertex.position) / 2.0F;
  }
  scene.materials = {procedural::bricks(), procedural::flagstones(), procedural::studs()};
  scene.view.camera = {.eye = {0, 2.1F, 4.3F}, .target = {0, 1.25F, -0.8F}, .near = 0.5F};
  scene.view.lights = {{Light::Kind::point, {-1.3F, 2.3F, 0.7F}, glm::vec3(1), 6}};
  scene.view.ambient = 0.15F;
  return scene;
}

constexpr std::array<BuiltinScene, 13> kScenes{{
    {"quad", "One square of bricks, seen head on", 0, quad},
    {"crease", "Two faces of a smooth surface that meet at 30 degrees", 0, crease},
    {"cylinder", "A coarse tube with gentle bumps", 24, cylinder},
    {"sphere", "A coarse sphere with gentle bumps", 256, sphere},
    {"orange", "Blinn's classic: a sphere with dimpled peel", 2304, orange},
    {"marble", "A metal ball with marble veins", 2304, marble},
    {"torus", "A torus of flagstones", 2304, torus},
    {"room", "Three walls, a floor and a torus under a point light", 2304, room},
    {"water", "Ripples under an evening sky", 512, water},
    {"plane", "Benchmark: two triangles that fill the frame", 0, plane},
    {"torus1k", "Benchmark: 1,024 triangles", 1 << 10, benchmark_torus},
    {"torus16k", "Benchmark: 16,384 triangles", 1 << 14, benchmark_torus},
    {"torus260k", "Benchmark: 262,144 triangles", 1 << 18, benchmark_torus},
}};

}  // namespace

std::span<const BuiltinScene> builtin_scenes() { return kScenes; }

Scene make_builtin_scene(std::string_view name, int faces) {
  const BuiltinScene& entry = kScenes[index_of_name("scene", name, names_of(kScenes))];
  if (faces != 0 && entry.faces == 0) {
    throw Error(
        fmt::format("the scene '{}' has a fixed number of faces; choose a curved one", entry.name));
  }
  if (faces < 0 || faces > static_cast<int>(kMaxTriangles)) {
    throw Error(fmt::format("cannot make {} faces; choose 1 to {}", faces, kMaxTriangles));
  }
  Scene scene = entry.make(faces != 0 ? faces : entry.faces);
  scene.name = entry.name;
  return scene;
}

}  // namespace retrobump
