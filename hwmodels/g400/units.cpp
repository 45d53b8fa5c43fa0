#include "hwmodels/g400/units.hpp"

#include "hwmodels/g400/alternatives.hpp"
#include "hwmodels/g400/identities.hpp"
#include "raster/units/blend_factor.hpp"
#include "raster/units/packing.hpp"

namespace retrobump::g400::inline RETROBUMP_BACKEND {
namespace {

DepthRange depth_range(const IntegerPlane<Iterator>& plane) {
  const auto [least, most, is_known] = range_in_tile(plane, kMaxTileSide);
  return {depth_of(least), depth_of(most), is_known};
}

auto perturb_by_stored(SpanCoordinate u, SpanCoordinate v, I32 du, I32 dv,
                       const embm::LaneMatrix& matrix) {
  return perturb(u, v, embm::unbiased(du), embm::unbiased(dv), matrix);
}

template <auto Filter>
Channels look_up_through(Graph& graph, const TextureStage& state, const TextureCoordinates& at) {
  const MipChain& texture = *state.texture;
  if (!state.is_trilinear) return sample<Filter>(graph, texture, state.sampler, at);
  const auto lod = graph.run<level_of_detail>(
      graph.run<texel_stride>(texture.shape, at.change_u, at.change_v), texture.last_level);
  const auto at_level = [&](int steps) {
    const Number level = graph.run<level_after<LevelOfDetail>>(lod, steps, texture.last_level);
    return sample<Filter>(
        graph, texture.footprints,
        graph.run<texel_address>(texture.shape, state.sampler, level, at.u, at.v));
  };
  const Channels finer = at_level(0);
  const Channels coarser = at_level(1);
  return for_each_channel(
      [&](Channel channel) { return graph.run<trilinear>(finer[channel], coarser[channel], lod); });
}

Channels combine(Graph& graph, const ColourStage& state, const Channels& texel,
                 const Channels& current) {
  return for_each_channel([&](Channel channel) {
    const Number a = texel[channel];
    const Number b = current[channel];
    switch (channel == kAlpha ? state.alpha_operation : state.colour_operation) {
      case Operation::select_current: return b;
      case Operation::modulate: return graph.run<modulate>(a, b);
      case Operation::modulate_2x: return graph.run<modulate_scaled>(a, b, 1);
      case Operation::modulate_4x: return graph.run<modulate_scaled>(a, b, 2);
      case Operation::add: return graph.run<add>(a, b, 0);
      case Operation::add_signed: return graph.run<add>(a, b, 128);
      case Operation::subtract: return graph.run<subtract>(a, b);
      default: return a;
    }
  });
}

PerTriangle<IntegerPlane<Iterator>> iterator_of(Graph& graph, const Interpolator& interpolator,
                                                PerTriangle<Corners<F32>> values,
                                                float full_scale) {
  return graph.run<iterator_at_tile>(interpolator.plane_of(values), full_scale,
                                     interpolator.triangle, graph.tile_origin());
}

}  // namespace

Number depth_test(Graph& graph, DepthMode mode, const Interpolator& interpolator) {
  const auto plane = iterator_of(graph, interpolator, interpolator.corners[kDepth], 65535);
  const Number depth = graph.run<iterate_depth>(plane, graph.pixel());
  const Number stored = graph.read_depth();
  const auto passed =
      compare(graph, comparison_of(mode), depth, stored, graph.run<depth_range>(plane));
  graph.probe("interpolate", {{"depth", depth}});
  graph.probe("depth_test", {{"stored", stored}, {"passed", passed}});
  graph.keep(passed);
  return depth;
}

Channels diffuse_colour(Graph& graph, const Draw& draw, const Interpolator& interpolator) {
  const Channels colour = for_each_channel([&](Channel channel) {
    const auto values = interpolator.corners[draw.diffuse[channel]];
    return graph.run<iterate_colour>(iterator_of(graph, interpolator, values, 1), graph.pixel());
  });
  graph.probe("interpolate", {{"diffuse", colour}});
  return colour;
}

TextureCoordinates coordinates_of(const TextureStage& state, const Interpolator& interpolator) {
  return {interpolator, state.u, state.v, state.texture->last_level > 0};
}

Channels look_up_texture(Graph& graph, const TextureStage& state, const TextureCoordinates& at) {
  return look_up_through<bilinear>(graph, state, at);
}

Channels look_up_bump(Graph& graph, const BumpStage& state, const Variant& variant,
                      const Interpolator& interpolator) {
  const TextureCoordinates at = coordinates_of(state, interpolator);
  // The filter was measured on colours only (U3).
  return graph.as_part_of("perturb", [&] {
    return chosen_offsets(graph, variant, state.texture->footprints,
                          look_up_texture(graph, state, at),
                          [&] { return look_up_through<bilinear_of_bytes>(graph, state, at); });
  });
}

// The mip level stays that of the unshifted coordinates (ASSUMED).
TextureCoordinates shifted(Graph& graph, const BumpStage& state, const Variant& variant,
                           const Channels& bump, const TextureCoordinates& at) {
  const auto matrix = graph.run<chosen_matrix>(variant, embm::matrix_of(graph, state));
  const auto uv = graph.run<perturb_by_stored>(at.u, at.v, bump[kBlue], bump[kGreen], matrix);
  embm::probe_perturbation(graph, bump, uv);
  return at.moved_to(uv[0], uv[1]);
}

Channels apply_luminance(Graph& graph, const BumpStage& state, const Variant& variant,
                         const Channels& bump, const Channels& texel) {
  if (!state.has_luminance) return texel;
  const Number factor =
      graph.run<luminance_factor>(bump[kRed], state.luminance, chosen_luminance_limit(variant));
  const Channels scaled = for_each_channel([&](Channel channel) {
    return channel == kAlpha ? texel[kAlpha]
                             : graph.run<modulate_scaled>(texel[channel], factor, 0);
  });
  graph.probe("luminance", {{"factor", factor}, {"scaled", scaled}});
  return scaled;
}

Channels combine_base(Graph& graph, const Draw& draw, const Channels& texel,
                      const Channels& current) {
  const Channels combined = combine(graph, draw.base, texel, current);
  graph.probe("modulate", {{"after the base stage", combined}});
  return combined;
}

Channels combine_environment(Graph& graph, const Draw& draw, const Channels& texel,
                             const Channels& current) {
  const Channels combined = combine(graph, draw.environment, texel, current);
  graph.probe("modulate", {{"after the environment stage", combined}});
  return combined;
}

void alpha_test(Graph& graph, const Draw& draw, Number alpha) {
  if (draw.alpha_mode == AlphaMode::always) return;
  const auto passed =
      compare(graph, comparison_of(draw.alpha_mode), alpha, graph.constant(draw.alpha_reference));
  graph.probe("alpha_test", {{"alpha", alpha}, {"passed", passed}});
  graph.keep(passed);
}

Channels blend(Graph& graph, BlendFactor source_factor, BlendFactor destination_factor,
               const Channels& source, const Channels& destination) {
  const BlendColours colours{source, destination};
  const Channels blended = for_each_channel([&](Channel channel) {
    const auto weight = [&](BlendFactor factor, BlendSide side) {
      return factor == BlendFactor::source_alpha_saturate
                 ? graph.run<alpha_saturation>(source[kAlpha], destination[kAlpha])
                 : colours.factor(graph, BlendChoice::of_paired(factor), side, channel);
    };
    return graph.run<blend_channel>(source[channel], weight(source_factor, BlendSide::source),
                                    destination[channel],
                                    weight(destination_factor, BlendSide::destination));
  });
  graph.probe("blend", {{"destination", destination}, {"blended", blended}});
  return blended;
}

Channels stored_colour(Graph& graph, Target target) {
  return unpack(graph, graph.read_colour(), layout_of(target));
}

Number pack_for(Graph& graph, Target target, const Channels& colour, PerFragment<Pixel> pixel) {
  const PixelLayout layout = layout_of(target);
  if (!is_dithered(target)) return pack(graph, colour, layout);
  const Number d = graph.run<dither_at>(kDither, pixel);
  const Channels raised = for_each_channel(
      [&](Channel channel) { return graph.run<dithered>(colour[channel], d, layout[channel]); });
  return pack(graph, raised, layout);
}

void write_colour(Graph& graph, Target target, const Channels& colour) {
  const Number word = pack_for(graph, target, colour, graph.pixel());
  graph.probe("dither", {{"word", word, NumberKind::word}});
  graph.write_colour(colour, word);
}

}  // namespace retrobump::g400::inline RETROBUMP_BACKEND
