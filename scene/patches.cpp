#include "scene/patches.hpp"

#include <algorithm>
#include <map>

#include "raster/error.hpp"
#include "scene/mesh/shapes.hpp"

namespace retrobump {
namespace {

constexpr std::size_t kPatchMaterials = 8;

/// Each of the low three bits of `number` dims one channel.
Material patch_material(Material material, std::size_t number) {
  const auto share = [&](int bit) { return (number >> bit & 1) != 0 ? 0.6F : 1.0F; };
  material.tint *= glm::vec3(share(0), share(1), share(2));
  return with_tint_in_map(std::move(material));  // so that each has a texture of its own
}

Mesh part_of(const Mesh& whole, std::span<const Triangle> triangles) {
  Mesh part{.is_two_sided = whole.is_two_sided};
  std::map<std::uint32_t, std::uint32_t> renumbered;
  for (Triangle triangle : triangles) {
    for (std::uint32_t& corner : triangle.corners) {
      const auto [entry, is_new] = renumbered.try_emplace(corner, part.vertices.size());
      if (is_new) part.vertices.push_back(whole.vertices[corner]);
      corner = entry->second;
    }
    part.triangles.push_back(triangle);
  }
  return part;
}

}  // namespace

Scene cut_into_patches(const LoadedScene& loaded, int side) {
  const std::vector<ObjectDescription>& described = loaded.description.objects;
  if (described.size() != 1 || !described[0].shape)
    throw Error(loaded.scene.name + " cannot be cut into patches; choose a scene of one shape");
  const Object& whole = loaded.scene.objects.front();
  const auto row_length = static_cast<std::uint32_t>(grid_of(described[0]).columns + 1);
  std::map<std::pair<int, int>, std::vector<Triangle>> patches;
  for (const Triangle& triangle : whole.mesh.triangles) {
    const std::uint32_t first = std::ranges::min(triangle.corners);
    patches[{first / row_length / side, first % row_length / side}].push_back(triangle);
  }

  Scene scene{.name = loaded.scene.name, .view = loaded.scene.view};
  for (std::size_t number = 0; number < kPatchMaterials; ++number)
    scene.materials.push_back(patch_material(loaded.scene.materials[whole.material], number));
  for (const auto& [place, triangles] : patches)
    scene.objects.push_back(
        {part_of(whole.mesh, triangles), scene.objects.size() % kPatchMaterials});
  return scene;
}

}  // namespace retrobump
