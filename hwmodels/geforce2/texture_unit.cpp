#include "hwmodels/geforce2/texture_unit.hpp"

namespace retrobump::geforce2::inline RETROBUMP_BACKEND {
namespace {

TexelAddress nearest_address(TextureShape shape, Sampler sampler, Lod lod, SpanCoordinate s,
                             SpanCoordinate t) {
  return texel_address(shape, sampler, nearest_level(lod), s, t);
}

template <auto Bilinear, auto Trilinear>
Channels texel_through(Graph& graph, const TextureUnit& unit, const TexturePlace& at) {
  const MipChain& texture = *unit.texture;
  if (!unit.is_trilinear || texture.last_level == 0) {
    graph.for_history([&] {
      graph.probe("mip_level", {{"level", graph.run<nearest_level>(at.lod)}});
    });
    return sample<Bilinear>(
        graph, texture.footprints,
        graph.run<nearest_address>(texture.shape, unit.sampler, at.lod, at.s, at.t));
  }
  const auto in_level = [&](int steps) {
    const Number level = graph.run<level_after<Lod>>(at.lod, steps, texture.last_level);
    graph.probe("mip_level", {{"level", level}});
    return sample<Bilinear>(
        graph, texture.footprints,
        graph.run<texel_address>(texture.shape, unit.sampler, level, at.s, at.t));
  };
  const Channels finer = in_level(0);
  const Channels coarser = in_level(1);
  const Channels texel = for_each_channel([&](Channel channel) {
    return graph.run<Trilinear>(finer[channel], coarser[channel], at.lod);
  });
  graph.probe("trilinear", {{"lod in 256ths", at.lod}, {"texel", texel}});
  return texel;
}

}  // namespace

TexturePlace place_of(Graph& graph, const TextureUnit& unit, const Interpolator& interpolator) {
  const MipChain& texture = *unit.texture;
  const auto& [s, t, r] = unit.coordinates;
  TexturePlace at{interpolator.coordinate(s), interpolator.coordinate(t), graph.uniform(Lod{0})};
  graph.probe("interpolate", {{"s in 12.20", at.s}, {"t in 12.20", at.t}});
  if (texture.last_level > 0) {
    const int bias = 256 * texture.shape.log2_width + static_cast<int>(256 * unit.lod_bias);
    at.lod = graph.run<level_of_detail>(interpolator.squared_stride_of(s, t, texture.shape), bias,
                                        texture.last_level);
  }
  return at;
}

Channels texel_at(Graph& graph, const TextureUnit& unit, const TexturePlace& at, Bytes bytes) {
  return bytes == Bytes::plain ? texel_through<bilinear, trilinear>(graph, unit, at)
                               : texel_through<signed_bilinear, signed_trilinear>(graph, unit, at);
}

Channels texel_at(Graph& graph, const TextureUnit& unit, PerFragment<CubeCoordinates> at) {
  graph.probe("cube_select", {{"face, s, t", at}});
  return sample<bilinear>(graph, unit.texture->footprints,
                          graph.run<cube_address>(unit.texture->shape, unit.sampler.filter, at));
}

Channels look_up_texture(Graph& graph, const TextureUnit& unit, const Interpolator& interpolator) {
  if (unit.texture == nullptr) return graph.constant_colour(0);
  return unit.texture->is_cube ? texel_at(graph, unit, interpolator.place_in_cube(unit.coordinates))
                               : texel_at(graph, unit, place_of(graph, unit, interpolator));
}

}  // namespace retrobump::geforce2::inline RETROBUMP_BACKEND
