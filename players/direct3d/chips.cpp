#include "players/direct3d/chips.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hwmodels/g400/stages.hpp"
#include "hwmodels/geforce2/combiner_states.hpp"
#include "raster/error.hpp"

namespace retrobump::players::direct3d {
namespace {

TextureOperation restated(embm::Operation operation) {
  using enum TextureOperation;
  switch (operation) {
    case embm::Operation::select_texel: return select_texel;
    case embm::Operation::select_current: return select_current;
    case embm::Operation::modulate: return modulate;
    case embm::Operation::modulate_2x: return modulate_2x;
    case embm::Operation::modulate_4x: return modulate_4x;
    case embm::Operation::add: return add;
    case embm::Operation::subtract: return subtract;
    default: return add_signed;
  }
}

Factor restated(g400::BlendFactor factor, Factor other, Factor inverse_other) {
  switch (factor) {
    case g400::BlendFactor::zero: return Factor::zero;
    case g400::BlendFactor::one: return Factor::one;
    case g400::BlendFactor::other: return other;
    case g400::BlendFactor::inverse_other: return inverse_other;
    case g400::BlendFactor::source_alpha: return Factor::source_alpha;
    case g400::BlendFactor::inverse_source_alpha: return Factor::inverse_source_alpha;
    case g400::BlendFactor::destination_alpha: return Factor::destination_alpha;
    case g400::BlendFactor::inverse_destination_alpha: return Factor::inverse_destination_alpha;
    default: return Factor::source_alpha_saturate;
  }
}

/// Direct3D's stages must follow one another with no gap.
std::vector<Stage> stages_of(const g400::Draw& draw, const TraceStorage& storage) {
  std::vector<Stage> stages;
  const auto add_colours = [&](const embm::ColourStage& stage) {
    if (stage.texture == nullptr) return;
    stages.push_back({static_cast<const embm::TextureStage&>(stage),
                      storage.formats.at(stage.texture), restated(stage.colour_operation),
                      restated(stage.alpha_operation)});
  };
  add_colours(draw.base);
  if (const embm::BumpStage& bump = draw.bump;
      bump.texture != nullptr && draw.environment.texture != nullptr) {
    stages.push_back({.sampling = static_cast<const embm::TextureStage&>(bump),
                      .format = storage.formats.at(bump.texture),
                      .colour = bump.has_luminance ? TextureOperation::bump_with_luminance
                                                   : TextureOperation::bump,
                      .matrix = bump.matrix,
                      .luminance = bump.luminance});
  }
  add_colours(draw.environment);
  return stages;
}

[[noreturn]] void cannot_take(std::string_view what) {
  throw Error(fmt::format("the Direct3D 7 player cannot take {}", what));
}

/// Combiners that texture stages can restate, and what each unit's stage then does.
struct Restatement {
  geforce2::Combiners combiners;
  std::vector<TextureOperation> operations;
};

std::vector<Restatement> restatements() {
  using namespace geforce2::states;
  using enum TextureOperation;
  const auto dot_with = [](geforce2::Register light) -> geforce2::Combiners {
    return {1, {{{dot_of(texture0, light, spare0)}}}, showing(spare0)};
  };
  return {{{1, {}, showing(colour0)}, {}},
          {kDecal, {select_texel}},
          {dot_with(colour0), {dot3}},
          {dot_with(texture1), {select_texel, dot3}},
          {kOnePassDot3, {dot3, modulate}}};
}

Words words_in_use(const geforce2::Combiners& combiners) {
  Words words{combiners.final.abcd.word, combiners.final.efg.word};
  for (const auto& [rgb, alpha] : std::span(combiners.general).first(combiners.stages)) {
    for (const auto& [inputs, outputs] : {rgb, alpha}) {
      words.push_back(inputs.word);
      words.push_back(outputs.word);
    }
  }
  return words;
}

std::vector<Stage> stages_of(const geforce2::Draw& draw, const TraceStorage& storage) {
  static const std::vector<Restatement> known = restatements();
  const auto found = std::ranges::find_if(known, [&](const Restatement& each) {
    return words_in_use(each.combiners) == words_in_use(draw.combiners);
  });
  if (found == known.end())
    cannot_take(
        "these combiner words; it has only col0, tex0, the unscaled dot product of "
        "tex0 with col0 or tex1, and that with col0 times tex1");
  std::vector<Stage> stages;
  for (const TextureOperation operation : found->operations) {
    const geforce2::TextureUnit& unit = draw.units[stages.size()];
    if (unit.texture == nullptr) cannot_take("a combiner that reads an empty texture slot");
    if (unit.texture->is_cube) cannot_take("a cube map");
    stages.push_back({.sampling = {unit.texture, unit.sampler, unit.is_trilinear,
                                   unit.coordinates[0], unit.coordinates[1]},
                      .format = storage.formats.at(unit.texture),
                      .colour = operation,
                      .lod_bias = unit.lod_bias});
  }
  return stages;
}

/// The restated combiners give an alpha of 1, which Direct3D's dot product would overwrite.
Factor restated(geforce2::BlendFactor factor) {
  using From = geforce2::BlendFactor;
  switch (factor) {
    case From::zero:
    case From::inverse_source_alpha: return Factor::zero;
    case From::one:
    case From::source_alpha: return Factor::one;
    case From::source_colour: return Factor::source_colour;
    case From::inverse_source_colour: return Factor::inverse_source_colour;
    case From::destination_colour: return Factor::destination_colour;
    case From::inverse_destination_colour: return Factor::inverse_destination_colour;
    default: cannot_take("a blend by a constant or by the frame buffer's alpha");
  }
}

}  // namespace

Picture picture_of(const g400::Trace& trace) {
  using enum Factor;
  const g400::FrameState& state = trace.state;
  Picture picture{.size = state.size,
                  .layout = layout_of(state.target),
                  .dithers = is_dithered(state.target),
                  .clear_colour = state.clear_colour};
  for (const g400::Draw& draw : trace.draws) {
    picture.draws.push_back(
        {draw.triangles, draw.cull, draw.diffuse, stages_of(draw, trace.storage),
         g400::comparison_of(draw.depth_mode), draw.writes_depth,
         restated(draw.source_factor, destination_colour, inverse_destination_colour),
         restated(draw.destination_factor, source_colour, inverse_source_colour),
         g400::comparison_of(draw.alpha_mode), draw.alpha_reference});
  }
  return picture;
}

Picture picture_of(const geforce2::Trace& trace) {
  const geforce2::FrameState& state = trace.state;
  // The trace has no word for dither, since its pattern is one of the things to be found out.
  Picture picture{.size = state.size,
                  .layout = state.layout,
                  .dithers = state.layout[kBlue] < 8,
                  .depth_bits = state.depth_bits,
                  .clear_colour = state.clear_colour,
                  .white = 1};
  for (const geforce2::Draw& draw : trace.draws) {
    std::vector<Stage> stages = stages_of(draw, trace.storage);
    if (draw.alpha_test != Comparison::always) cannot_take("an alpha test");
    if (!draw.writes_rgb) cannot_take("write-rgb off");
    if (draw.blend.equation != geforce2::BlendEquation::add)
      cannot_take("a blend equation other than add");
    picture.draws.push_back({draw.triangles, draw.cull, draw.colours[0], std::move(stages),
                             draw.depth_test, draw.writes_depth, restated(draw.blend.source),
                             restated(draw.blend.destination)});
  }
  return picture;
}

}  // namespace retrobump::players::direct3d
