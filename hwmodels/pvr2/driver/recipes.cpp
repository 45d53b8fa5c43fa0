#include "hwmodels/pvr2/driver/recipes.hpp"

#include "base/unowned.hpp"
#include "hwmodels/host/geometry.hpp"
#include "hwmodels/pvr2/driver/light_inputs.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr Argb kBlack = RB_BLACK;
constexpr Argb kVeil = RB_VEIL;

/// The words that are the same for a whole object.
struct ObjectLight {
  ObjectLight(const host::Lighting& lights, const Maps& maps)
      : lighting(lighting_for_formulas(lights, NightSide::lit)),
        material{{maps.axes.x, maps.axes.y}, {maps.tint.r, maps.tint.g, maps.tint.b}} {}

  [[nodiscard]] Argb colour() const { return first_lane(rb_object_colour(&lighting, &material)); }

  /// The vendor's cheapest method: the standard recipe's word, for the object as a whole.
  [[nodiscard]] Argb word(const Mesh& mesh, const Camera& camera) const {
    const glm::mat3 mean = host::mean_frame(mesh, camera.eye);
    const rb_frame frame = frame_for_formulas(camera.target, mean[2], mean[0], mean[1]);
    return first_lane(rb_object_word(&lighting, &material, &frame));
  }

  rb_lighting lighting;
  rb_material material;
};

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
                              const host::ProjectedMesh& projected, const Camera& camera,
                              const host::Lighting& lighting) {
  const auto textured = [&](const Texture& texture, std::uint32_t tsp_bits, Attribute colour) {
    return Draw{{.isp = {{IspWord::kTexture | IspWord::kGouraud | IspWord::kMipFromVertex}},
                 .tsp = {{TspWord::kNoFog | texture.map->sampling | tsp_bits}},
                 .texture_word = texture.word},
                unowned(texture.map->decoded.get()),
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
                      ? Attribute::all_bits(ObjectLight(lighting, maps).word(mesh, camera))
                      : projected.attribute(0, kLightWord);
    return draw;
  };
  const bool bump_has_all_light = rb_bumps_carry_all_light(recipe_for_formulas(recipe)) != 0;
  const Draw base =
      textured(maps.base, TspWord::shading(Instruction::modulate_alpha),
               bump_has_all_light ? Attribute::all_bits(ObjectLight(lighting, maps).colour())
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

Draw cut_out(const Texture& mask, Draw& first_pass) {
  Draw punch = first_pass;
  IspWord& isp = first_pass.polygon.isp;
  punch.polygon = {List::punch_through,
                   {{isp.word & ~IspWord::kOffset}},
                   {{TspWord::blending(BlendFactor::zero, BlendFactor::one) | TspWord::kNoFog |
                     mask.map->sampling | TspWord::shading(Instruction::decal)}},
                   mask.word};
  punch.texture = mask.map->decoded;
  const CullMode cull = isp.cull();
  isp.word &= ~IspWord::testing(Comparison::always, CullMode::none);
  set_second_pass(first_pass, cull, BlendFactor::one, BlendFactor::zero);
  return punch;
}

void isolate(Draw& draw) {
  Polygon& polygon = draw.polygon;
  const bool is_bump_alpha =
      polygon.is_bump_mapped() && polygon.tsp.instruction() != Instruction::decal_alpha;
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
