#include "hwmodels/pvr2/driver/recipes.hpp"

#include <algorithm>
#include <cmath>

#include "hwmodels/host/geometry.hpp"
#include "hwmodels/pvr2/light_word.hpp"
#include "scene/resample.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr Argb kBlack = 0xff000000;
constexpr Argb kVeil = 0xa0000000;

/// The lights' colours summed, at full brightness. The bump unit gives only grey.
Argb tint_of(const View& view, glm::vec3 material) {
  glm::vec3 total(view.ambient);
  for (const Light& light : view.lights) total += light.colour;
  return to_argb(total / std::max({total.r, total.g, total.b, 1e-6F}) * material);
}

/// The vendor's cheapest method: the standard recipe's word, for the object as a whole.
Argb object_light_word(const Mesh& mesh, const View& view, glm::vec2 axes) {
  const glm::vec3 toward = view.lights[0].direction_from(view.camera.target);
  const glm::mat3 frame = host::mean_frame(mesh, view.camera.eye);
  const glm::vec3 light = unit_or(toward * frame, {0, 0, 1}) * glm::vec3(axes, 1);
  const float cosine = light.z > 0 ? std::hypot(light.x, light.y) : 1;
  return first_lane(LightWord{0, 255, to_byte(cosine), azimuth_of<F32>(light.x, light.y)}.packed());
}

void set_first_pass(Draw& draw, CullMode cull) {
  draw.polygon.list = List::opaque;
  draw.polygon.isp.word |= IspWord::testing(Comparison::greater, cull);
  draw.polygon.tsp.word |= TspWord::blending(BlendFactor::one, BlendFactor::zero);
}

void set_second_pass(Draw& draw, CullMode cull, BlendFactor source, BlendFactor destination) {
  draw.polygon.list = List::translucent;
  draw.polygon.isp.word |= IspWord::testing(Comparison::equal, cull) | IspWord::kKeepDepth;
  draw.polygon.tsp.word |= TspWord::blending(source, destination);
}

}  // namespace

std::array<Draw, 2> passes_of(BumpRecipe recipe, const Maps& maps, const Mesh& mesh,
                              const host::ProjectedMesh& projected, const View& view) {
  const auto textured = [&](const Texture& texture, std::uint32_t tsp_bits, Attribute colour) {
    return Draw{{.isp = {{IspWord::kTexture | IspWord::kGouraud | IspWord::kMipFromVertex}},
                 .tsp = {{TspWord::kNoFog | texture.sampling | tsp_bits}},
                 .texture_word = texture.word},
                texture.uploaded,
                projected.triangles(),
                projected.attribute(0, kU),
                projected.attribute(0, kV),
                colour,
                {}};
  };
  const auto bump_pass = [&](std::uint32_t tsp_bits, Attribute colour) {
    Draw draw = textured(maps.bump, tsp_bits, colour);
    draw.polygon.isp.word |= IspWord::kOffset;
    draw.offset = recipe == BumpRecipe::one_word
                      ? Attribute::all_bits(object_light_word(mesh, view, maps.axes))
                      : projected.attribute(0, kLightWord);
    return draw;
  };
  const bool bump_has_all_light =
      recipe == BumpRecipe::true_light || recipe == BumpRecipe::multiply;
  const Draw base = textured(maps.base, TspWord::shading(Instruction::modulate_alpha),
                             bump_has_all_light ? Attribute::all_bits(tint_of(view, maps.tint))
                                                : projected.attribute(0, kBaseColour));
  const auto blended = [&](Draw first, Draw second, BlendFactor source, BlendFactor destination) {
    const CullMode cull =
        projected.cull() == Cull::clockwise ? CullMode::positive : CullMode::negative;
    set_first_pass(first, cull);
    set_second_pass(second, cull, source, destination);
    return std::array{first, second};
  };

  using enum BlendFactor;
  constexpr std::uint32_t kAsGrey = TspWord::shading(Instruction::decal_alpha);
  switch (recipe) {
    case BumpRecipe::translucent:
      return blended(base,
                     bump_pass(TspWord::shading(Instruction::modulate_alpha) | TspWord::kUseAlpha,
                               Attribute::all_bits(kVeil)),
                     source_alpha, inverse_source_alpha);
    case BumpRecipe::multiply:
      return blended(base, bump_pass(TspWord::shading(Instruction::decal), {}), zero, source_alpha);
    case BumpRecipe::highlight:
      return blended(bump_pass(kAsGrey, projected.attribute(1, 0)), base, one, one);
    default: return blended(bump_pass(kAsGrey, Attribute::all_bits(kBlack)), base, other, zero);
  }
}

void isolate(Draw& draw) {
  Polygon& polygon = draw.polygon;
  const bool is_bump_alpha =
      polygon.list == List::translucent && polygon.texture_word.format() == TexelFormat::bump;
  const CullMode cull = polygon.isp.cull();
  polygon.isp.word &=
      ~(IspWord::testing(Comparison::always, CullMode::positive) | IspWord::kKeepDepth);
  polygon.tsp.word &= ~TspWord::blending(BlendFactor::inverse_destination_alpha,
                                         BlendFactor::inverse_destination_alpha);
  set_first_pass(draw, cull);
  if (is_bump_alpha) {  // shown as grey
    polygon.tsp.word &= ~(TspWord::shading(Instruction::modulate_alpha) | TspWord::kUseAlpha);
    polygon.tsp.word |= TspWord::shading(Instruction::decal_alpha);
    draw.base = Attribute::all_bits(kBlack);
  }
}

}  // namespace retrobump::pvr2
