#include "hwmodels/g400/pipeline.hpp"

#include "hwmodels/g400/bump_map.hpp"

namespace retrobump::g400 {
inline namespace RETROBUMP_BACKEND {
namespace {

using Number = PerFragment<I32>;

I32 level_after(LevelOfDetail lod, int steps, int last_level) {
  return min(lod.whole() + steps, last_level);
}

I32 unbiased(I32 stored) { return stored - kSignedBias; }

Channels look_up_texture(Graph& graph, const TextureStage& stage, const TextureCoordinates& at) {
  const MipChain& texture = *stage.texture;
  if (!stage.is_trilinear) return sample<bilinear>(graph, texture, stage.sampler, at);
  const auto lod = graph.run<level_of_detail>(
      graph.run<texel_stride>(texture.shape, at.change_u, at.change_v), texture.last_level);
  const auto at_level = [&](int steps) {
    const Number level = graph.run<level_after>(lod, steps, texture.last_level);
    return sample<bilinear>(
        graph, texture.footprints,
        graph.run<texel_address>(texture.shape, stage.sampler, level, at.u, at.v));
  };
  const Channels finer = at_level(0);
  const Channels coarser = at_level(1);
  return for_each_channel(
      [&](Channel channel) { return graph.run<trilinear>(finer[channel], coarser[channel], lod); });
}

Channels combine(Graph& graph, const ColourStage& stage, const Channels& texel,
                 const Channels& current) {
  return for_each_channel([&](Channel channel) {
    const Number a = texel[channel];
    const Number b = current[channel];
    switch (channel == kAlpha ? stage.alpha_operation : stage.colour_operation) {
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

/// The dependent fetch. Its mip level comes from the unshifted coordinates (ASSUMED).
Channels look_up_environment(Graph& graph, const Draw& draw, const CornerSource& corners,
                             const Interpolator& interpolator) {
  const auto coordinates_of = [&](const TextureStage& stage) {
    return TextureCoordinates(graph, interpolator, corners[stage.u], corners[stage.v]);
  };
  TextureCoordinates at = coordinates_of(draw.environment);
  if (draw.bump.texture == nullptr) return look_up_texture(graph, draw.environment, at);

  const Channels bump = look_up_texture(graph, draw.bump, coordinates_of(draw.bump));
  at = perturbed(graph, at, bump, draw.bump.matrix);
  const Channels texel = look_up_texture(graph, draw.environment, at);
  if (!draw.bump.luminance) return texel;
  const Number factor = graph.run<luminance_factor>(bump[kRed], *draw.bump.luminance);
  return for_each_channel([&](Channel channel) {
    return channel == kAlpha ? texel[kAlpha] : graph.run<modulate>(texel[channel], factor);
  });
}

void describe_pixels(Graph& graph, const FrameState& state, const Draw& draw) {
  const CornerSource corners(graph, draw.triangles);
  const auto triangle = graph.run<snap_triangle>(corners[kScreenX], corners[kScreenY]);
  const Interpolator interpolator(graph, triangle, corners[kInverseW]);
  const auto iterator = [&](PerTriangle<Corners<F32>> values, float full_scale) {
    return graph.run<iterator_at_tile>(interpolator.plane_of(values), full_scale, triangle,
                                       graph.tile_origin());
  };
  const Number depth = graph.run<iterate_depth>(iterator(corners[kDepth], 65535), graph.pixel());
  const auto alive = graph.gate(
      graph.run<passes<I32>>(comparison_of(draw.depth_mode), depth, graph.read(kDepthPlane)));

  Channels current = for_each_channel([&](Channel channel) {
    return graph.run<iterate_colour>(iterator(corners[draw.diffuse[channel]], 1), graph.pixel());
  });
  if (const ColourStage& base = draw.base; base.texture != nullptr) {
    const TextureCoordinates at(graph, interpolator, corners[base.u], corners[base.v]);
    current = combine(graph, base, look_up_texture(graph, base, at), current);
  }
  if (draw.environment.texture != nullptr) {
    current = combine(graph, draw.environment,
                      look_up_environment(graph, draw, corners, interpolator), current);
  }
  current = blend(graph, draw.source_factor, draw.destination_factor, current,
                  unpack(graph, graph.read(kColourPlane, alive), layout_of(state.target)));
  show(graph, alive, current);
  graph.write(kColourPlane, alive, pack_for(graph, state.target, current, graph.pixel()));
  if (draw.writes_depth) graph.write(kDepthPlane, alive, depth);
}

}  // namespace

TextureCoordinates perturbed(Graph& graph, TextureCoordinates at, const Channels& bump,
                             BumpMatrix matrix) {
  const auto shifted = graph.run<perturb>(at.u, at.v, graph.run<unbiased>(bump[kBlue]),
                                          graph.run<unbiased>(bump[kGreen]), matrix);
  at.u = shifted[0];
  at.v = shifted[1];
  return at;
}

Channels blend(Graph& graph, BlendFactor source_factor, BlendFactor destination_factor,
               const Channels& source, const Channels& destination) {
  return for_each_channel([&](Channel channel) {
    const auto weight = [&](BlendFactor factor, Number other) {
      if (factor == BlendFactor::source_alpha_saturate) {
        return graph.run<saturation_factor>(source[kAlpha], destination[kAlpha]);
      }
      const Number byte = factor >= BlendFactor::destination_alpha ? destination[kAlpha]
                          : factor >= BlendFactor::source_alpha    ? source[kAlpha]
                          : factor >= BlendFactor::other           ? other
                                                                   : graph.constant(0);
      return (static_cast<int>(factor) & 1) != 0 ? graph.run<complement>(byte) : byte;
    };
    const Number fs = weight(source_factor, destination[channel]);
    const Number fd = weight(destination_factor, source[channel]);
    if (graph.is_always(fs, 255) && graph.is_always(fd, 0)) return source[channel];
    return graph.run<blend_channel>(source[channel], fs, destination[channel], fd);
  });
}

PerFragment<I32> pack_for(Graph& graph, Target target, const Channels& colour,
                          PerFragment<Pixel> pixel) {
  const PixelLayout layout = layout_of(target);
  if (!is_dithered(target)) return pack(graph, colour, layout);
  const Number d = graph.run<dither_at>(kDither, pixel);
  const Channels raised = for_each_channel(
      [&](Channel channel) { return graph.run<dithered>(colour[channel], d, layout[channel]); });
  return pack(graph, raised, layout);
}

}  // namespace RETROBUMP_BACKEND

template <Backend B>
void describe(Part part, const FrameState& state, const Draw& draw, ProgramBuilder& builder) {
  Graph graph(builder);
  if (part == Part::pixels) {
    describe_pixels(graph, state, draw);
  } else {
    describe_snapped(graph, part, draw.triangles, draw.cull);
  }
}
template void describe<kBackend>(Part, const FrameState&, const Draw&, ProgramBuilder&);

}  // namespace retrobump::g400
