// The references that draw the scene's meshes.
#include <cmath>

#include "hwmodels/embm/effect.hpp"
#include "hwmodels/host/geometry.hpp"
#include "hwmodels/host/held_maps.hpp"
#include "hwmodels/ideal/choices.hpp"
#include "hwmodels/ideal/drivers.hpp"
#include "hwmodels/ideal/float_map.hpp"
#include "hwmodels/ideal/vertex_program.hpp"
#include "shaders_cpu/displacement.hpp"
#include "shaders_cpu/normal_map.hpp"

namespace retrobump::ideal {
namespace {

/// About one for each pixel of an object at 640x480.
constexpr std::size_t kDisplacedTriangles = 300'000;

Argb encode_normal(glm::vec3 mean) {
  const glm::vec3 n = glm::normalize(mean);
  using shaders::encode_component;
  return first_lane(pack_colour(kXrgb8888, encode_component(n.z), encode_component(n.y),
                                encode_component(n.x), 0));
}

host::Converted<MipChain> unit_normals(const Relief& relief) {
  return host::texture_of(relief.normal_levels(fit(relief.size(), kLimits),
                                               [](glm::vec3 n) { return encode_normal(n); }));
}

template <auto Make>
host::Converted<FloatMap> float_map(const Relief& relief) {
  FloatMap map = Make(relief, fit(relief.size(), kLimits));
  const std::size_t bytes = map.texel_bytes;
  return {std::move(map), bytes};
}

/// All but the lighting and the streams. What a technique does not read stays null.
LitSurface surface_of(const Material& material, Technique technique, const Settings& settings,
                      host::HeldMaps& held) {
  const auto texture_of = [](const FloatMap& map) {
    return FloatTexture{map.numbers.data(), map.shape};
  };
  const host::ScaledRelief bumps = host::scalable(material.relief, kLimits);
  LitSurface surface{
      .technique = technique,
      .finish = {material.specular > 0 ? settings[kSpecularSwitch] : shaders::Highlight::off,
                 material.specular, static_cast<int>(std::lround(material.shininess))},
      .base = &held.colours(material.base, kLimits, material.is_clamped),
      .sampler = host::sampler_of(material),
      .least_alpha = material.least_alpha,
      .tint = {material.tint.b, material.tint.g, material.tint.r},
      .slope_scale = bumps.scale};
  if (technique == Technique::blinn)
    surface.relief = texture_of(held.get<float_map<FloatMap::of_slopes>>(bumps.relief));
  if (works_in_tangent_space(technique)) surface.normals = &held.get<unit_normals>(bumps.relief);
  if (technique == Technique::parallax) {
    surface.relief = texture_of(
        held.get<float_map<FloatMap::of_heights>>(material.relief.at_strength(1 / kStandardDepth)));
    surface.parallax = {surface.parallax.scale * material.relief.strength, settings[kOffsetSwitch]};
  }
  return surface;
}

class SurfaceDriver final : public Renderer {
 public:
  /// `objects`, if there are any, are drawn in place of the scene's.
  SurfaceDriver(const Scene& scene, const Settings& settings, Technique technique,
                std::vector<Object> objects = {})
      : technique_(technique),
        own_{.objects = std::move(objects)},
        geometry_(own_.objects.empty() ? scene : own_),
        held_(scene) {
    for (const Material& material : scene.materials)
      surfaces_.push_back(surface_of(material, technique, settings, held_));
    cost.texture_bytes = held_.bytes();
    omissions = host::omissions_of(
        scene, settings,
        {.highlights = true, .bumps_from_every_light = true, .clamping = true, .cut_outs = true});
  }

 private:
  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    const host::Lighting lighting = host::lighting_of(shot.view);
    const bool is_tangent = works_in_tangent_space(technique_);
    const std::size_t streams =
        is_tangent ? kToFirstLight + lighting.count
                   : std::size_t{technique_ == Technique::plain ? kTangent : kWorldStreams};
    const int fetches = technique_ == Technique::plain      ? 1
                        : technique_ == Technique::parallax ? 3
                                                            : 2;
    list_.begin_frame(shot, cost);
    geometry_.for_each_side(
        shot, streams, rasterizer,
        [&](const Object& /*object*/, Backend backend, host::VertexJob& job) {
          for_backend(backend,
                      [&]<Backend B>() { surface_vertices<B>(lighting, is_tangent, job); });
        },
        [&](const Object& object, host::ProjectedMesh& mesh) {
          LitSurface surface = surfaces_[object.material];
          surface.lighting = &lighting;
          for (std::size_t i = 0; i < streams; ++i) surface.streams[i] = mesh.stream(i).data();
          list_.begin_object();
          list_.add({mesh.triangles(), mesh.cull(), surface}, fetches);
        });
    device_.draw({shot.size}, list_.draws(), rasterizer, frame);
  }

  Technique technique_;
  Scene own_;
  host::Geometry geometry_;
  host::HeldMaps held_;
  std::vector<LitSurface> surfaces_;  ///< For each material.
  host::DrawList<Draw> list_;
  Device device_;
};

class EmbmDriver final : public Renderer {
 public:
  EmbmDriver(const Scene& scene, const Settings& settings) : effect_(scene, settings, {}, *this) {}

 private:
  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    draws_.clear();
    for (const embm::Draw& draw : effect_.draws(shot, rasterizer, cost))
      draws_.push_back({draw.triangles, draw.cull, draw});
    device_.draw({shot.size}, draws_, rasterizer, frame);
  }

  embm::Effect effect_;
  std::vector<Draw> draws_;
  Device device_;
};

}  // namespace

std::unique_ptr<Renderer> make_surface_driver(const Scene& scene, const Settings& settings,
                                              Technique technique) {
  return std::make_unique<SurfaceDriver>(scene, settings, technique);
}

// The heights are now geometry; using them as bumps too would count each slope twice.
std::unique_ptr<Renderer> make_displacement_driver(const Scene& scene, const Settings& settings) {
  return std::make_unique<SurfaceDriver>(scene, settings, Technique::plain,
                                         shaders::displace(scene, kDisplacedTriangles));
}

std::unique_ptr<Renderer> make_embm_driver(const Scene& scene, const Settings& settings) {
  return std::make_unique<EmbmDriver>(scene, settings);
}

}  // namespace retrobump::ideal
