#include "shaders_cpu/displacement.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <map>

#include "scene/builtin_scenes.hpp"
#include "scene/mesh/facet.hpp"
#include "scene/resample.hpp"
#include "tests/scene/boxes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using shaders::displace;

/// Tall, and unlike itself at its own edges.
Relief rough() {
  Random random(7);
  Relief relief(generate_image({24, 24}, [&](int /*x*/, int /*y*/) {
    return static_cast<std::uint16_t>(random.below(65536));
  }));
  relief.strength = 3;
  return relief;
}

Scene scene_of(const fs::path& path, const Relief& relief) {
  Scene scene = build_scene(describe_mesh(path)).scene;
  for (Material& material : scene.materials) material.relief = relief;
  return scene;
}

Scene scene_of_text(const std::string& text, const Relief& relief) {
  return scene_of(Folder().write("m.obj", text), relief);
}

/// The same triangles as displace() makes, where they would lie with no relief.
Mesh undisplaced(Scene scene, std::size_t triangles) {
  for (Material& material : scene.materials) material.relief = {};
  return displace(scene, triangles).at(0).mesh;
}

glm::vec3 area_of(const Facet& face) { return glm::cross(face[1] - face[0], face[2] - face[0]); }

/// The share of the area whose triangles the relief turns over.
float folded_share(const Scene& scene, std::size_t triangles) {
  const Mesh before = undisplaced(scene, triangles);
  const Mesh after = displace(scene, triangles).at(0).mesh;
  float folded = 0;
  float whole = 0;
  float farthest = 0;
  for (const Triangle& triangle : before.triangles) {
    const Facet was = facet_of(before, triangle);
    const Facet is = facet_of(after, triangle);
    whole += glm::length(area_of(was));
    if (glm::dot(area_of(was), area_of(is)) < 0) folded += glm::length(area_of(was));
    farthest = std::max(farthest, glm::distance(was[0], is[0]));
  }
  CHECK(farthest > 0.01F);
  return folded / whole;
}

bool is_closed(const Mesh& mesh) {
  std::vector<glm::vec3> positions(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, positions.begin(), &Vertex::position);
  const auto welded = first_copies(positions);
  std::map<std::pair<int, int>, int> balance;
  for (const auto& [corners] : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      const int from = welded[corners[i]];
      const int to = welded[corners[(i + 1) % 3]];
      balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

}  // namespace

TEST_CASE("displacement leaves no crack, and keeps the mean surface") {
  const Mesh mesh = displace(make_builtin_scene("sphere", 100), 6000).at(0).mesh;
  CHECK(mesh.triangles.size() > 4000);
  CHECK(is_closed(mesh));

  // The dome rises by 0.06 spans of 2 units.
  const Box box = bounds_of(displace(square_scene(dome(), {}), 20000).at(0).mesh);
  CHECK(std::abs(box.high.z - box.low.z - 0.12F) < 0.002F);
  CHECK(std::abs(box.low.z + 0.12 * 3.14159 * 0.375 * 0.375 / 2) < 0.002);
}

TEST_CASE("displacement gives the orange a bumpy outline") {
  // The mean, in pixels, of how far the outline's radius swings within 6 degrees.
  const auto roughness = [](const char* model) {
    const Image<Argb> picture = render(make_builtin_scene("orange"), {model}, {640, 480});
    double sum = 0;
    for (int arc = 0; arc < 60; ++arc) {
      std::vector<double> radii;
      for (int step = 0; step < 12; ++step) {
        const double angle = glm::radians(6 * arc + step / 2.0);
        double radius = 190;
        while ((picture.at(static_cast<int>(320 + radius * std::cos(angle)),
                           static_cast<int>(240 + radius * std::sin(angle))) &
                0xffffff) != 0) {
          radius += 0.25;
        }
        radii.push_back(radius);
      }
      sum += std::ranges::max(radii) - std::ranges::min(radii);
    }
    return sum / 60;
  };
  CHECK(roughness("blinn") < 1.1);  // the pixels' own steps
  CHECK(roughness("displacement") > 2);
}

TEST_CASE("displacement neither opens nor folds a box, and keeps its edges hard") {
  const Scene box = scene_of_text(box_text(glm::vec3(1)), rough());
  CHECK(is_closed(displace(box, 6000).at(0).mesh));
  CHECK(folded_share(box, 30000) == 0);
  const Scene level = scene_of_text(box_text(glm::vec3(1)), {});
  const Image<Argb> picture = render(level, {"displacement"});
  CHECK(distinct_colours(picture) == 4);  // three sides and the background
}

TEST_CASE("with level heights, displacement shades a coarse mesh as plain does") {
  Scene scene = make_builtin_scene("sphere", 36);
  scene.materials[0].relief = {};
  const Mesh fine = displace(scene, 3600).at(0).mesh;
  const Mesh& coarse = scene.objects[0].mesh;
  const std::size_t each = fine.triangles.size() / coarse.triangles.size();
  for (std::size_t face = 0; face < coarse.triangles.size(); ++face) {
    CHECK(glm::distance(fine.vertices[fine.triangles[face * each].corners[0]].normal,
                        coarse.vertices[coarse.triangles[face].corners[0]].normal) < 1e-5F);
  }
}

TEST_CASE("displacement shares its triangles among a mesh's pieces by area") {
  // The small box has as many faces as the large one, and a hundredth of its area.
  const Scene scene = scene_of_text(box_text(glm::vec3(1)) + box_text(glm::vec3(0.1F)), {});
  CHECK(displace(scene, 12200).at(0).mesh.triangles.size() == 12UL * (31 * 31 + 3 * 3));
}

TEST_CASE("displacement does not part pieces that only lie against each other") {
  // The right half is shorter, so the two share no vertex.
  const Scene scene = scene_of_text(
      "v -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nf 1 2 3 4\n"
      "v 0 -.9 0\nv 1 -.9 0\nv 1 .83 0\nv 0 .83 0\nf 5 6 7 8\n",
      rough());
  float at_the_join = 0;
  float elsewhere = 0;
  for (const Object& object : displace(scene, 20000)) {
    for (const Vertex& vertex : object.mesh.vertices) {
      float& farthest = vertex.position.x == 0 ? at_the_join : elsewhere;
      farthest = std::max(farthest, std::abs(vertex.position.z));
    }
  }
  CHECK(at_the_join == 0);
  CHECK(elsewhere > 0.05F);
}

TEST_CASE("displacement does not push one side of a thin wall through the other") {
  const Scene wall = scene_of_text(box_text({1, 1, 0.01F}), rough());
  const Mesh before = undisplaced(wall, 20000);
  const Mesh after = displace(wall, 20000).at(0).mesh;
  CHECK(bounds_of(after).high.z > 0.1F);
  CHECK(std::ranges::equal(before.vertices, after.vertices, [](const Vertex& a, const Vertex& b) {
    return a.position.z * b.position.z >= 0 || std::abs(a.position.z) < 0.009F;
  }));
}

TEST_CASE("displacement does not fold other people's meshes under rough maps") {
  for (const char* mesh : {"teapot/teapot.obj", "spot/spot_triangulated.obj", "cube/cube.obj",
                           "blender-cube/cube.obj"}) {
    for (const char* map : {"rockwall_height.bmp", "MRAMOR-bump.jpg"}) {
      INFO(mesh << " under " << map);
      const auto mesh_path = sample(std::string("meshes/") + mesh);
      const auto map_path = sample(std::string("height/") + map);
      if (!mesh_path || !map_path) return;
      SceneDescription description = describe_mesh(*mesh_path);
      description.maps.height_map = *map_path;
      description.strength = 2;
      CHECK(folded_share(build_scene(description).scene, 70000) < 1e-4F);
    }
  }
}

TEST_CASE("a mesh that is fine enough already gains no vertices by being displaced") {
  const Scene scene = make_builtin_scene("torus1k");
  const Mesh& mesh = scene.objects.at(0).mesh;
  const Mesh displaced = displace(scene, mesh.triangles.size()).at(0).mesh;
  CHECK(displaced.triangles.size() == mesh.triangles.size());
  CHECK(displaced.vertices.size() == mesh.vertices.size());
}

TEST_CASE("displacement takes a clamped map's edge for all that lies past it") {
  const Relief ramp(
      generate_image({16, 16}, [](int x, int /*y*/) -> std::uint16_t { return 4000 * x; }));
  for (const bool is_clamped : {false, true}) {
    Scene scene = square_scene(ramp.clamped(glm::bvec2(is_clamped)), {0, 0, 1});
    for (Vertex& vertex : scene.objects[0].mesh.vertices) vertex.u *= 2;
    const std::vector<Object> fine = displace(scene, 20'000);
    Box past_edge;
    for (const Vertex& vertex : fine[0].mesh.vertices) {
      if (vertex.u > 1.2F && vertex.u < 1.8F && std::abs(vertex.position.y) < 0.5F)
        past_edge.include(vertex.position);
    }
    CHECK((past_edge.high.z - past_edge.low.z < 1e-5F) == is_clamped);
  }
}

}  // namespace retrobump::test
