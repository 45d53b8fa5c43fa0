#include "hwmodels/voodoo/driver/recipes.hpp"

#include "base/unowned.hpp"
#include "hwmodels/voodoo/driver/vertex_program.hpp"

namespace retrobump::voodoo {
namespace {

constexpr std::uint32_t kSum = kOther | CombineMode::kAddLocal;
constexpr std::uint32_t kDifferencePlusAlpha =
    CombineMode::kSubtractLocal | CombineMode::kAddLocalAlpha;

constexpr std::uint32_t kOtherPlusLocal = TextureMode::combining(kSum, kSum);
constexpr std::uint32_t kOtherMinusLocalPlusAlpha =
    TextureMode::combining(kDifferencePlusAlpha, kLocal);
constexpr std::uint32_t kLocalWithSummedAlpha = TextureMode::combining(kLocal, kSum);

constexpr std::uint32_t kTextureTimesLight =
    kTexture | ColourPath::combining(CombineMode::times(Factor::local), kOther);

constexpr AlphaMode kOpaque{};
constexpr AlphaMode kAdd = AlphaMode::blending(BlendFactor::one, BlendFactor::one);
constexpr AlphaMode kDoublingMultiply =
    AlphaMode::blending(BlendFactor::opposite, BlendFactor::opposite);
constexpr AlphaMode kTimesAlpha = AlphaMode::blending(BlendFactor::source_alpha, BlendFactor::zero);

constexpr std::uint32_t kDepthBits = FbzMode::testing(Comparison::always) | FbzMode::kWriteAux;
constexpr std::uint32_t kFirstPass = FbzMode::testing(Comparison::less) | FbzMode::kWriteAux;
constexpr std::uint32_t kLaterPass = FbzMode::testing(Comparison::less_equal);

}  // namespace

std::vector<PassPlan> plan_of(EmbossRecipe recipe) {
  constexpr auto kPlain = &EmbossMaps::plain;
  constexpr auto kShifted = &EmbossMaps::shifted;
  constexpr PassPlan kLitBase{nullptr,           &EmbossMaps::base, kOwnTexel, kTextureTimesLight,
                              kDoublingMultiply, kLaterPass};
  switch (recipe) {
    case EmbossRecipe::three_passes:
      return {{nullptr, kPlain, kOwnTexel, kTexture, kOpaque, kFirstPass},
              {nullptr, kShifted, kOwnTexel, kTexture, kAdd, kLaterPass},
              kLitBase};
    case EmbossRecipe::true_subtract:
      return {{kPlain, kShifted, kOtherMinusLocalPlusAlpha, kTexture, kOpaque, kFirstPass},
              kLitBase};
    case EmbossRecipe::one_pass:
      return {
          {kShifted, kPlain, kLocalWithSummedAlpha, kTextureTimesLight, kTimesAlpha, kFirstPass}};
    default: return {{kShifted, kPlain, kOtherPlusLocal, kTexture, kOpaque, kFirstPass}, kLitBase};
  }
}

std::vector<PassPlan> with_cut_out(std::vector<PassPlan> plan) {
  for (PassPlan& pass : plan) pass.depth = FbzMode::testing(Comparison::equal);
  plan.insert(plan.begin(), {nullptr, &EmbossMaps::mask, kOwnTexel, kTexture, kOpaque, kFirstPass});
  return plan;
}

Draw draw_of(const PassPlan& pass, const State& shared, const EmbossMaps& maps,
             const host::ProjectedMesh& mesh, const host::Lighting& lighting) {
  Draw draw{shared};
  draw.state.fbz_mode.word |= pass.depth;
  draw.state.colour_path = {
      {pass.colour_path | (shared.chip == Chip::voodoo2 ? ColourPath::kClampIterators : 0)}};
  draw.state.alpha_mode = pass.local == &EmbossMaps::mask
                              ? AlphaMode::testing(Comparison::greater_equal, maps.least_alpha)
                              : pass.alpha_mode;
  GlideTriangles source{mesh.triangles(), mesh.cull(),
                        mesh.colour(kVertexLight, host::stays_grey(lighting, maps.tint), 255)};
  const auto bind = [&](int tmu, const Texture* EmbossMaps::*map, std::uint32_t combine) {
    draw.state.tmu[tmu] = (maps.*map)->registers;
    draw.state.tmu[tmu].mode.word |= combine | TextureMode::kPerspectiveBilinear |
                                     (maps.is_clamped.x ? TextureMode::kClampS : 0) |
                                     (maps.is_clamped.y ? TextureMode::kClampT : 0);
    draw.textures[tmu] = unowned((maps.*map)->uploaded.get());
    const int first = map == &EmbossMaps::shifted ? 2 : 0;
    source.tmu[tmu] = {mesh.attribute(kCoordinates, first),
                       mesh.attribute(kCoordinates, first + 1)};
  };
  bind(0, pass.local, pass.combine);
  if (pass.upstream != nullptr) bind(1, pass.upstream, kOwnTexel);
  draw.source = source;
  return draw;
}

void isolate(Draw& draw) {
  if (draw.state.alpha_mode != kTimesAlpha) draw.state.alpha_mode = kOpaque;
  draw.state.fbz_mode.word = (draw.state.fbz_mode.word & ~kDepthBits) | kFirstPass;
}

}  // namespace retrobump::voodoo
