#include "hwmodels/host/geometry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/trigonometric.hpp>

#include "raster/error.hpp"
#include "scene/mesh/facet.hpp"

namespace retrobump::host {
namespace {

constexpr std::size_t kVerticesPerTask = 2048;

}  // namespace

Lighting lighting_of(const View& view) {
  static_assert(std::tuple_size_v<decltype(Lighting::lights)> == kMaxLights);
  if (view.lights.empty() || view.lights.size() > kMaxLights) {
    throw Error(fmt::format("a scene has 1 to {} lights, not {}", kMaxLights, view.lights.size()));
  }
  const glm::vec3 eye = view.camera.eye;
  Lighting lighting{.ambient = view.ambient, .eye = {eye.x, eye.y, eye.z}, .is_grey = true};
  for (const Light& light : view.lights) {
    const bool is_point = light.kind == Light::Kind::point;
    const glm::vec3 vector = is_point ? light.vector : light.direction_from({});
    lighting.lights[lighting.count++] = {
        {vector.x, vector.y, vector.z},
        {light.colour.b, light.colour.g, light.colour.r},
        is_point,
        is_point && light.range > 0 ? 1 / (light.range * light.range) : 0};
    lighting.is_grey &= light.colour == glm::vec3(light.colour.r);
  }
  return lighting;
}

Lighting with_tint(Lighting lighting, glm::vec3 tint) {
  lighting.tint = {tint.b, tint.g, tint.r};
  lighting.is_grey = stays_grey(lighting, tint);
  return lighting;
}

Projection projection_of(const Camera& camera, Size size, const Box& bounds) {
  const glm::mat4 view = camera.view_matrix();
  const glm::vec4 to_w = -glm::row(view, 2);
  const float centre = glm::dot(to_w, glm::vec4(bounds.centre(), 1));
  const float reach = glm::dot(glm::abs(glm::vec3(to_w)), bounds.high - bounds.centre());
  const float near = std::max(camera.near, 0.98F * (centre - reach));
  const float far = 1.02F * std::max(near, centre + reach);

  const glm::vec2 pixels(size.width, size.height);
  const float focal_length = pixels.y / 2 / std::tan(glm::radians(camera.field_of_view / 2));
  const auto row = [](glm::vec4 v) { return std::array{v.x, v.y, v.z, v.w}; };
  return {row(pixels.x / 2 * to_w + focal_length * glm::row(view, 0)),
          row(pixels.y / 2 * to_w - focal_length * glm::row(view, 1)),
          row(to_w),
          near,
          far / (far - near),
          pixels.x,
          pixels.y};
}

glm::mat3 mean_frame(const Mesh& mesh, glm::vec3 eye) {
  constexpr std::size_t kMostSamples = 128;
  const std::size_t count = mesh.triangles.size();
  glm::mat3 sum(0);
  float total = 0;
  for (std::size_t sample = 0; sample < std::min(count, kMostSamples); ++sample) {
    const Triangle& triangle = mesh.triangles[scattered_face(sample, count)];
    const Vertex& vertex = mesh.vertices[triangle.corners[0]];
    const glm::vec3 area = area_of(facet_of(mesh, triangle));
    const float seen = glm::dot(area, unit_or(eye - vertex.position, {}));
    const float weight = std::max(seen, mesh.is_two_sided ? -seen / 16 : 0);
    sum += weight *
           glm::mat3(vertex.tangent, vertex.bitangent(), seen < 0 ? -vertex.normal : vertex.normal);
    total += weight;
  }
  return total > 0 ? sum / total : sum;
}

Notes omissions_of(const Scene& scene, const Settings& settings, Abilities abilities) {
  const auto any_material = [&](auto has) { return std::ranges::any_of(scene.materials, has); };
  std::vector<std::string_view> missing;
  if (!abilities.highlights && any_material([](const Material& m) { return m.specular > 0; })) {
    missing.emplace_back("the specular highlight");
  }
  if (!abilities.bumps_from_every_light && scene.view.lights.size() > 1) {
    missing.emplace_back("separate bump shading for each light");
  }
  if (!abilities.environment_maps &&
      any_material([](const Material& m) { return !!m.environment; })) {
    missing.emplace_back("the environment map");
  }
  if (!abilities.clamping &&
      any_material([](const Material& m) { return m.is_clamped.x || m.is_clamped.y; })) {
    missing.emplace_back("the clamping of maps");
  }
  if (!abilities.cut_outs && any_material([](const Material& m) { return m.least_alpha > 0; })) {
    missing.emplace_back("alpha cut-outs");
  }
  if (!abilities.mirrors && any_material([](const Material& m) { return m.mirror > 0; })) {
    missing.emplace_back("the mirror's reflection");
  }
  if (missing.empty()) return {};
  return {fmt::format("{} with recipe {} leaves out {}", settings.model().name,
                      settings.recipe_name(), fmt::join(missing, " and "))};
}

Geometry::Geometry(const Scene& scene) : bounds_(scene.bounds()) {
  std::size_t sides = 0;
  std::size_t triangles = 0;
  for (const Object& object : scene.objects) {
    sides += object.mesh.is_two_sided ? 2 : 1;
    triangles += object.mesh.triangles.size() * (object.mesh.is_two_sided ? 2 : 1);
  }
  renumbers_corners_ = sides > 1;
  if (renumbers_corners_) triangles_.reserve(triangles);  // so that the parts' spans stay good
  for (const Side side : {Side::outside, Side::inside}) {
    for (const Object& object : scene.objects) {
      if (side == Side::outside || object.mesh.is_two_sided) add_part(object, side);
    }
  }

  std::size_t room = 0;
  for (std::size_t index = 0; index < slices_.size(); ++index) {
    const std::size_t count = slices_[index].end - slices_[index].first;
    if (count > room) {
      task_starts_.push_back(index);
      room = kVerticesPerTask;
    }
    room -= count;
  }
  task_starts_.push_back(slices_.size());
}

void Geometry::add_part(const Object& object, Side side) {
  const Mesh& mesh = object.mesh;
  const auto first_vertex = static_cast<std::uint32_t>(vertex_count_);
  std::span<const Triangle> list = mesh.triangles;
  if (renumbers_corners_) {
    for (const auto& [corners] : mesh.triangles) {
      triangles_.push_back(
          {{corners[0] + first_vertex, corners[1] + first_vertex, corners[2] + first_vertex}});
    }
    list = std::span(triangles_).last(list.size());
  }
  const std::size_t count = mesh.vertices.size();
  for (std::size_t first = 0; first < count; first += kVerticesPerTask)
    slices_.push_back({parts_.size(), first, std::min(first + kVerticesPerTask, count)});
  parts_.push_back({&object, {mesh, side, *arrays_, first_vertex, list}});
  // A vertex program writes whole vectors.
  vertex_count_ += (count + kMaxLanes - 1) / kMaxLanes * kMaxLanes;
}

void Geometry::project(const Shot& shot, std::size_t streams, Rasterizer& rasterizer,
                       VertexProgram program) {
  const Projection projection = projection_of(shot.view.camera, shot.size, bounds_);
  arrays_->positions.resize(vertex_count_);
  arrays_->streams.resize(streams);
  for (AlignedVector<Quad>& stream : arrays_->streams) stream.resize(vertex_count_);

  rasterizer.pool().for_each(
      task_starts_.size() - 1, FloatMode::ieee, [&](std::size_t task, int /*thread*/) {
        for (std::size_t index = task_starts_[task]; index < task_starts_[task + 1]; ++index) {
          Slice& slice = slices_[index];
          const Part& part = parts_[slice.part];
          VertexJob job = part.projected.job_for(projection, slice.first, slice.end);
          program(*part.object, rasterizer.backend(), job);
          slice.needs_clipping = job.needs_clipping;
        }
      });

  auto slice = slices_.begin();
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    bool needs_clipping = false;
    for (; slice != slices_.end() && slice->part == index; ++slice)
      needs_clipping |= slice->needs_clipping;
    parts_[index].projected.list_triangles(projection, needs_clipping, shot.patches);
  }
}

}  // namespace retrobump::host
