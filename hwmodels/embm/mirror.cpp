#include "hwmodels/embm/mirror.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "hwmodels/embm/effect.hpp"
#include "hwmodels/embm/maps.hpp"
#include "scene/camera/view_survey.hpp"

namespace retrobump::embm {
namespace {

/// The picture reaches this far past the frame, for the ripples at its edges to read.
constexpr float kPictureMargin = 1.15F;

float height_over(const Vertex& plane, const Vertex& vertex) {
  return glm::dot(vertex.position - plane.position, plane.normal);
}

Mesh part_over(const Vertex& plane, const Mesh& mesh) {
  Mesh part{mesh.vertices, {}, mesh.is_two_sided};
  const auto height = [&](std::uint32_t index) { return height_over(plane, mesh.vertices[index]); };
  std::vector<std::uint32_t> outline;
  for (const auto& [corners] : mesh.triangles) {
    outline.clear();
    for (int i = 0; i < 3; ++i) {
      if (height(corners[i]) > 0) outline.push_back(corners[i]);
      // Both faces of an edge work from the same end, and so meet exactly.
      const auto [from, to] = std::minmax(corners[i], corners[(i + 1) % 3]);
      if ((height(from) > 0) == (height(to) > 0)) continue;
      outline.push_back(static_cast<std::uint32_t>(part.vertices.size()));
      part.vertices.push_back(vertex_between(mesh.vertices[from], mesh.vertices[to],
                                             height(from) / (height(from) - height(to))));
    }
    for (std::size_t i = 2; i < outline.size(); ++i)
      part.triangles.push_back({{outline[0], outline[i - 1], outline[i]}});
  }
  return part;
}

}  // namespace

std::unique_ptr<Mirror> Mirror::of(const Scene& scene, std::size_t material,
                                   const Settings& settings) {
  if (scene.materials[material].mirror == 0) return nullptr;
  const Box bounds = scene.bounds();
  const float tolerance = 1e-4F * glm::distance(bounds.low, bounds.high);
  const Vertex* plane = nullptr;
  for (const Object& object : scene.objects) {
    if (object.material != material) continue;
    for (const Vertex& vertex : object.mesh.vertices) {
      if (plane == nullptr) plane = &vertex;
      if (std::abs(height_over(*plane, vertex)) > tolerance) return nullptr;
    }
  }
  return plane != nullptr ? std::make_unique<Mirror>(scene, material, *plane, settings) : nullptr;
}

Mirror::Mirror(const Scene& scene, std::size_t material, const Vertex& on_plane, Settings settings)
    : point_(on_plane.position),
      normal_(on_plane.normal),
      share_(scene.materials[material].mirror),
      surroundings_{scene.name, {}, scene.materials, scene.view, scene.conversions} {
  for (Material& each : surroundings_.materials) each.mirror = 0;
  for (const Object& object : scene.objects) {
    if (object.material == material) continue;
    if (Mesh part = part_over(on_plane, object.mesh); !part.triangles.empty())
      surroundings_.objects.push_back({std::move(part), object.material});
  }
  // Only the mirror ripples.
  if (settings.recipe(kRecipes) == EmbmRecipe::water)
    settings.choose_recipe(kRecipes.begin()->name);
  if (!surroundings_.objects.empty()) renderer_ = settings.prepare(surroundings_);
}

void Mirror::draw(const Shot& shot, Rasterizer& rasterizer) {
  const auto side_for = [](int pixels) {
    return std::min(static_cast<int>(std::bit_ceil(unsigned(pixels))), kTextureLimits.largest);
  };
  const Size size{side_for(shot.size.width), side_for(shot.size.height)};
  const Camera& camera = shot.view.camera;
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  // Half of the picture's height at a distance of 1, which leaves room for the frame's width too.
  const glm::vec2 seen = half_frame(camera, shot.size);
  const float rise = kPictureMargin * std::max(seen.y, seen.x / aspect);

  // The second camera's right is the first one's left, and v runs down the picture.
  axes_ = axes_of(camera);
  for (float& part : axes_[0]) part /= -2 * kProjectedScale * rise * aspect;
  for (float& part : axes_[1]) part /= -2 * kProjectedScale * rise;

  Image<Argb> picture({1, 1}, 0xff000000);
  if (renderer_) {
    const auto image_of = [&](glm::vec3 place) {
      return point_ + glm::reflect(place - point_, normal_);
    };
    View view = shot.view;
    view.camera = {image_of(camera.eye), image_of(camera.target), glm::reflect(camera.up, normal_),
                   2 * glm::degrees(std::atan(rise)), camera.near};
    view.ambient *= share_;
    for (Light& light : view.lights) light.colour *= share_;
    renderer_->draw({view, size}, rasterizer, frame_);
    picture = frame_.to_image();
  }
  texture_.assign({&picture, 1});
}

}  // namespace retrobump::embm
