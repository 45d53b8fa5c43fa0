#include "hwmodels/embm/effect.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/embm/maps.hpp"

namespace retrobump::embm {
namespace {

/// The BumpWaves sample's small matrix was chosen for a bump map that fills its bytes.
constexpr float kWavesMatrix = 0.04F;
constexpr float kWavesStrength = 4;

bool is_near(const View& view) {
  return !view.lights.empty() && view.lights[0].kind == Light::Kind::point;
}

/// How the BumpWaves sample turns its matrix.
glm::mat2 waves_turn(float seconds) {
  const float cosine = std::cos(9 * seconds);
  const float sine = std::sin(9 * seconds);
  return {cosine, -sine, sine, cosine};
}

bool is_flat(const Mesh& mesh) {
  return std::ranges::all_of(mesh.vertices, [&](const Vertex& vertex) {
    return glm::dot(vertex.normal, mesh.vertices[0].normal) > 0.999F;
  });
}

host::Converted<MipChain> offset_texture(const Relief& relief, BumpFormat format,
                                         Widening widening) {
  const BumpTexels* own = fit_texels(relief, kind_of(format), kTextureLimits).texels;
  const TexelLevels levels =
      own != nullptr ? own->levels
                     : bump_levels(relief, format, fit(relief.size(), kTextureLimits), true);
  return {decode_bump_map(format, levels, widening),
          host::bytes_of(levels, format == BumpFormat::x8l8v8u8 ? 4 : 2)};
}

host::Converted<MipChain> halved_texture(const ColourMap& map) {
  const auto halve = [](Argb texel) { return texel >> 1 & 0x7f7f7f7f; };
  return host::texture_of(colour_levels(map_pixels(*map, halve), fit(map->size, kTextureLimits)));
}

}  // namespace

CameraAxes axes_of(const Camera& camera) {
  const glm::mat3 rows = glm::transpose(glm::mat3(camera.view_matrix()));
  const auto axis = [&](int i) { return Float3{rows[i].x, rows[i].y, rows[i].z}; };
  return {axis(0), axis(1), axis(2)};
}

Effect::Effect(const Scene& scene, const Settings& settings, DriverTraits traits,
               Renderer& renderer)
    : recipe_(settings.recipe(kRecipes)),
      matrices_(settings[kMatricesSwitch]),
      white_(traits.white),
      geometry_(scene),
      held_(scene) {
  const BumpFormat usual_format =
      recipe_ == EmbmRecipe::reflection ? BumpFormat::x8l8v8u8 : BumpFormat::v8u8;
  Notes obstacles;
  for (const Material& material : scene.materials) {
    std::unique_ptr<Mirror> mirror = Mirror::of(scene, maps_.size(), settings);
    const Role role = mirror ? Role::mirror : role_for(scene, maps_.size());
    if (material.mirror > 0 && !mirror)
      obstacles.emplace_back("a mirror that is not in one plane shows no reflection");
    Relief relief = material.relief;
    const BumpFormat format = traits.format.value_or(own_format(relief).value_or(usual_format));
    if (role == Role::picture && !own_format(relief)) relief.strength *= kWavesStrength;
    const auto [own, obstacle] = fit_texels(relief, kind_of(format), kTextureLimits);
    if (!obstacle.empty()) obstacles.push_back(obstacle);
    const host::ScaledRelief bumps =
        own != nullptr ? host::ScaledRelief{relief.at_strength(1), relief.strength}
                       : host::scalable(relief, kTextureLimits);
    Maps& maps = maps_.emplace_back(
        Maps{role, &held_.colours(material.base, kTextureLimits, material.is_clamped),
             &held_.get<offset_texture>(bumps.relief, format, traits.widening), format,
             (own != nullptr ? own->axes : glm::vec2(1)) * bumps.scale});
    if (role != Role::picture) maps.tint = material.tint;
    maps.sampler = host::sampler_of(material);
    maps.least_alpha = material.least_alpha;
    if (mirror) {
      has_mirror_ = true;
      maps.environment = &mirror->texture();
      maps.mirror = std::move(mirror);
    }
    if (!material.environment || maps.mirror) continue;
    maps.environment = role == Role::reflection
                           ? &held_.get<halved_texture>(material.environment)
                           : &held_.colours(material.environment, kTextureLimits);
  }
  groups_.resize(geometry_.side_count());
  renderer.cost.texture_bytes = 4 * LightMap::kSize.area() + held_.bytes();
  const bool has_environment =
      std::ranges::any_of(maps_, [](const Maps& maps) { return maps.environment != nullptr; });
  renderer.omissions = host::omissions_of(
      scene, settings,
      {.highlights = recipe_ == EmbmRecipe::reflection || has_environment,
       .bumps_from_every_light = recipe_ == EmbmRecipe::reflection || !is_near(scene.view),
       .environment_maps = true,
       .clamping = true,
       .cut_outs = true,
       .mirrors = true});
  renderer.omissions.insert(renderer.omissions.end(), obstacles.begin(), obstacles.end());
}

Effect::Role Effect::role_for(const Scene& scene, std::size_t material) const {
  const Material& maps = scene.materials[material];
  // A projected picture passes for a reflection only on a flat surface. It takes the place of the
  // base map, whose alpha a cut-out needs.
  if (recipe_ == EmbmRecipe::water && maps.environment && maps.least_alpha == 0 &&
      std::ranges::all_of(scene.objects, [&](const Object& object) {
        return object.material != material || is_flat(object.mesh);
      })) {
    return Role::picture;
  }
  const bool reflects = maps.environment && !maps.is_lit_by_environment;
  return reflects || recipe_ == EmbmRecipe::reflection ? Role::reflection : Role::light;
}

VertexWork Effect::work_for(const Maps& maps, const View& view) const {
  if (maps.role == Role::light) {
    return maps.environment == nullptr && is_near(view)
               ? VertexWork{Mapping::spot, VertexColour::attenuation, white_}
               : VertexWork{Mapping::normal, VertexColour::none, white_};
  }
  if (maps.role == Role::picture) return {Mapping::projected, VertexColour::light, white_};
  if (maps.role == Role::mirror)
    return {Mapping::projected, VertexColour::light, white_ * (1 - maps.mirror->share())};
  return {Mapping::reflection, VertexColour::light, white_ * kUnderReflection};
}

/// All but the matrix.
Draw Effect::draw_of(const Maps& maps, const VertexWork& work, const host::ProjectedMesh& mesh,
                     const host::Lighting& lighting) const {
  const auto stage = [&](const MipChain& texture, int first_coordinate, Wrap wrap) {
    return TextureStage{&texture,
                        {Filter::bilinear, wrap, wrap},
                        false,
                        mesh.attribute(kCoordinates, first_coordinate),
                        mesh.attribute(kCoordinates, first_coordinate + 1)};
  };
  const TextureStage shifted =
      stage(maps.environment != nullptr ? *maps.environment : light_map_.texture(), 2,
            work.mapping == Mapping::projected ? Wrap::repeat : Wrap::clamp);
  Draw draw{.triangles = mesh.triangles(),
            .cull = mesh.cull(),
            .base = {stage(*maps.base, 0, Wrap::repeat), Operation::select_texel},
            .bump = {stage(*maps.bump, 0, Wrap::repeat)},
            .environment = {shifted, Operation::modulate, Operation::select_current}};
  draw.base.sampler = draw.bump.sampler = maps.sampler;
  draw.least_alpha = maps.least_alpha;
  const glm::vec3 unlit = white_ * maps.tint;
  draw.diffuse = work.colour == VertexColour::none
                     ? std::array{Attribute::all(unlit.b), Attribute::all(unlit.g),
                                  Attribute::all(unlit.r), Attribute::all(white_)}
                     : mesh.colour(kDiffuse, host::stays_grey(lighting, maps.tint), white_);
  if (work.colour != VertexColour::none || maps.tint != glm::vec3(1))
    draw.base.colour_operation = Operation::modulate;
  if (maps.role == Role::reflection || maps.role == Role::mirror)
    draw.environment.colour_operation = Operation::add;
  if (maps.role == Role::picture) draw.base.texture = nullptr;
  if (recipe_ == EmbmRecipe::reflection) {
    draw.bump.has_luminance = maps.format != BumpFormat::v8u8;
    draw.bump.luminance = {4, 0};
  }
  return draw;
}

void Effect::send(const Object& object, const host::ProjectedMesh& mesh, const Shot& shot,
                  const host::Lighting& lighting, const glm::mat3& to_camera, std::size_t side) {
  const Maps& maps = maps_[object.material];
  const VertexWork work = work_for(maps, shot.view);
  Draw draw = draw_of(maps, work, mesh, lighting);
  const auto send_with = [&](glm::mat2 matrix) {
    if (recipe_ == EmbmRecipe::water && (maps.mirror || !has_mirror_))
      matrix = waves_turn(shot.view.time) * matrix;
    const glm::vec2 of_du = matrix[0] * maps.scale.x;
    const glm::vec2 of_dv = matrix[1] * maps.scale.y;
    draw.bump.matrix = {of_du.x, of_du.y, of_dv.x, of_dv.y};
    list_.begin_object();
    list_.add(draw, draw.base.texture != nullptr ? 3 : 2);
  };
  if (work.mapping == Mapping::projected) return send_with(glm::mat2(kWavesMatrix));
  // The spot map lies in tangent space. This slope is its true one for a light about 45 degrees up.
  if (work.mapping == Mapping::spot) return send_with(glm::mat2(0.65F * kSpotRadius));
  if (matrices_ == Matrices::one)
    return send_with(0.5F * prevailing_turn(object.mesh, shot.view.camera));
  const auto& groups = groups_[side].update(object.mesh, mesh, to_camera);
  for (const auto& [turn, triangles] : groups) {
    if (groups.size() > 1) draw.triangles.list = triangles;
    if (!draw.triangles.list.empty()) send_with(0.5F * turn);
  }
}

std::span<const Draw> Effect::draws(const Shot& shot, Rasterizer& rasterizer, Cost& cost) {
  const host::Lighting lighting = host::lighting_of(shot.view);
  if (recipe_ == EmbmRecipe::reflection) {
    light_map_.make_highlights(shot.view);
  } else {
    is_near(shot.view) ? light_map_.make_spot(shot.view) : light_map_.make_diffuse(shot.view);
  }
  for (const Maps& maps : maps_) {
    if (!maps.mirror) continue;
    if (!for_mirrors_)
      for_mirrors_.emplace(RasterOptions{rasterizer.backend(), rasterizer.pool().size()});
    maps.mirror->draw(shot, *for_mirrors_);
  }
  const CameraAxes camera_axes = axes_of(shot.view.camera);
  const bool has_colours = std::ranges::any_of(maps_, [&](const Maps& maps) {
    return work_for(maps, shot.view).colour != VertexColour::none;
  });

  const glm::mat3 to_camera(shot.view.camera.view_matrix());
  std::size_t side = 0;
  list_.begin_frame(shot, cost);
  geometry_.for_each_side(
      shot, has_colours ? 2 : 1, rasterizer,
      [&](const Object& object, Backend backend, host::VertexJob& job) {
        const Maps& maps = maps_[object.material];
        const VertexWork work = work_for(maps, shot.view);
        const host::Lighting tinted = host::with_tint(lighting, maps.tint);
        const CameraAxes& axes = maps.mirror ? maps.mirror->axes() : camera_axes;
        for_backend(backend,
                    [&]<Backend B>() { environment_vertices<B>(tinted, axes, work, job); });
      },
      [&](const Object& object, const host::ProjectedMesh& mesh) {
        send(object, mesh, shot, lighting, to_camera, side++);
      });
  return list_.draws();
}

}  // namespace retrobump::embm
