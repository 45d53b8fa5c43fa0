#include "hwmodels/pvr2/units.hpp"

#include "hwmodels/pvr2/alternatives.hpp"
#include "hwmodels/pvr2/identities.hpp"
#include "hwmodels/pvr2/pipeline.hpp"
#include "raster/units/blend_factor.hpp"
#include "raster/units/packing.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {
namespace {

I32 depth_bits_at(const DepthPlane& plane, const Pixel& pixel) {
  return bits_of(depth_at(plane, pixel));
}

I32 tag_of(I32 first_tag, I32 triangle) { return first_tag + triangle; }

template <class T>
T for_each_fragment(const T& of_triangle, I32 /*position*/) {
  return of_triangle;
}

Number tag(Graph& graph, const TilePass& pass) {
  return graph.run<for_each_fragment<I32>>(
      graph.run<tag_of>(graph.per_draw(pass.first_tag), graph.triangle_number()), graph.position());
}

Corners<F32> upper_halves(const Corners<F32>& values) {
  return {F32(cut(values[0], 8)), F32(cut(values[1], 8)), F32(cut(values[2], 8))};
}

/// A Kernel of a mask and the fragments' positions: how many pixels before each one its run began.
/// A span's fragments follow each other, so that is as far back as the span's start or the last
/// fragment that is not shaded.
void distance_in_run(const Call& call, const Memory& memory, int count) {
  const retrobump::detail::Reader<PerFragment<Mask>, Rate::fragment> shaded(call.operand(0),
                                                                            memory);
  const retrobump::detail::Reader<Number, Rate::fragment> position(call.operand(1), memory);
  auto* distances = reinterpret_cast<I32*>(memory.block(Rate::fragment) + call.result);
  const I32 lane = lane_numbers();
  std::uint32_t earlier_gaps = 0;  // the 32 fragments before this vector, the latest in the top bit
  for (int vector = 0; vector < count; ++vector) {
    const std::uint32_t gaps = bits_of(~shaded[vector]);
    I32 distance = shift_in_zeros(position[vector], 24);
    if ((gaps | earlier_gaps) != 0) {
      const I32 before = shift_in_zeros(earlier_gaps, lane) | I32(gaps << 1) << (31 - lane);
      distance = min(distance, leading_zeros(before));
    }
    distances[vector] = distance;
    earlier_gaps = earlier_gaps >> kLanes | gaps << (32 - kLanes);
  }
}

std::array<I32, 4> all_taps(const Footprint<2>& words, Channel channel) {
  return {one_tap<2>(words, channel, 0), one_tap<2>(words, channel, 1),
          one_tap<2>(words, channel, 2), one_tap<2>(words, channel, 3)};
}

}  // namespace

void depth_test(Graph& graph, IspWord isp, const SetUp& setup) {
  const Number depth = graph.run<depth_bits_at>(
      graph.run<depth_plane>(setup.terms, setup.inverse_w, setup.tile), graph.pixel());
  const Number stored = graph.read_depth();
  const auto passed = compare<F32>(graph, isp.depth_test(), depth, stored);
  graph.probe("isp", {{"depth", depth, NumberKind::real},
                      {"stored depth", stored, NumberKind::real},
                      {"passed", passed}});
  graph.keep(passed);
  if (isp.writes_depth()) graph.write_depth(depth);
}

void write_tag(Graph& graph, const TilePass& pass) { graph.write(kTagBuffer, tag(graph, pass)); }

void tag_test(Graph& graph, const TilePass& pass) {
  const auto passed = graph.holds_mark(kTagBuffer, tag(graph, pass));
  graph.probe("isp", {{"still nearest", passed}});
  graph.keep(passed);
}

Tsp::Tsp(Graph& graph, const Draw& draw, const Footprints* texture, const CornerSource& corners,
         const SetUp& setup)
    : graph_(&graph),
      draw_(&draw),
      texture_(texture),
      corners_(corners),
      distance_(graph.run_across_fragments<distance_in_run>()),
      interpolator_(graph, setup, graph.run<run_position>(setup.tile, graph.pixel(), distance_)) {}

CornerColours Tsp::colours_of(const Attribute& attribute) const {
  return {corners_[attribute], draw_->polygon.isp.is_gouraud(), attribute.stream == nullptr};
}

Channels Tsp::base_colour() const {
  Channels colour = interpolator_.colour(colours_of(draw_->base));
  if (!draw_->polygon.tsp.uses_alpha()) colour[kAlpha] = graph_->constant(255);
  graph_->probe("interpolate", {{"pixels since the run began", distance_},
                                {"rcp, d", interpolator_.divisor()},
                                {"base colour", colour}});
  return colour;
}

Channels Tsp::offset_colour() const { return interpolator_.colour(colours_of(draw_->offset)); }

PerFragment<TexelAddress> Tsp::texel_address() const {
  const auto [list, isp, tsp, control] = draw_->polygon;
  const auto coordinates = [&, isp = isp](const Attribute& attribute) {
    return isp.has_16_bit_uv() ? graph_->run<upper_halves>(corners_[attribute])
                               : corners_[attribute];
  };
  const auto corner_u = coordinates(draw_->u);
  const auto corner_v = coordinates(draw_->v);
  const TextureShape shape = tsp.shape();
  const auto level =
      control.is_mipmapped()
          ? graph_->run<mip_level>(interpolator_.mip_scale_of(corner_u, corner_v, isp, tsp),
                                   interpolator_.divisor(), shape.log2_width)
          : graph_->constant(0);
  const auto u = interpolator_.attribute(corner_u);
  const auto v = interpolator_.attribute(corner_v);
  const auto texel_u = graph_->run<texel_coordinate>(u, shape.log2_width);
  const auto texel_v = graph_->run<texel_coordinate>(v, shape.log2_height);

  graph_->probe("mip_level", {{"level", level}});
  graph_->probe("interpolate", {{"u: mantissa, exponent", u}});
  graph_->probe("tex_address", {{"U", texel_u}});
  graph_->probe("interpolate", {{"v: mantissa, exponent", v}});
  graph_->probe("tex_address", {{"V", texel_v}});
  return graph_->run<pvr2::texel_address>(
      SamplerState{shape, tsp.addressing_u(), tsp.addressing_v(), tsp.filter()}, level, texel_u,
      texel_v);
}

Channels Tsp::colour_texel(PerFragment<TexelAddress> address) const {
  Channels texel = sample<bilinear>(*graph_, *texture_, address);
  if (draw_->polygon.tsp.ignores_texture_alpha()) texel[kAlpha] = graph_->constant(255);
  return texel;
}

Channels Tsp::bump_texel(PerFragment<TexelAddress> address, const Variant& variant) const {
  Graph& graph = *graph_;
  const auto footprint = footprint_at<2>(graph, *texture_, address);
  const auto normal =
      chosen_bump_filter(graph, variant, footprint, address, draw_->polygon.tsp.filter());
  graph.for_history([&] {
    graph.probe("tex_address", {{"weight along u", address[&TexelAddress::weight_u]},
                                {"weight along v", address[&TexelAddress::weight_v]}});
    graph.probe("bump_filter", {{"S at 00, 10, 01, 11", graph.run<all_taps>(footprint, kGreen)},
                                {"R at 00, 10, 01, 11", graph.run<all_taps>(footprint, kBlue)},
                                {"S, R", normal}});
  });

  const Number intensity = with_chosen_light(
      graph, variant, interpolator_, colours_of(draw_->offset),
      [&](auto light) { return graph.run<bump_intensity>(normal, light, chosen_tables(variant)); });
  graph.probe("bump", {{"I", intensity}});
  const Number full = graph.constant(255);
  return {full, full, full, intensity};
}

Channels shade(Graph& graph, Instruction instruction, const Channels& texel, const Channels& base) {
  return for_each_channel([&](Channel channel) {
    const bool is_alpha = channel == kAlpha;
    switch (instruction) {
      case Instruction::modulate:
        return is_alpha ? texel[kAlpha] : graph.run<modulate>(texel[channel], base[channel]);
      case Instruction::decal_alpha:
        return is_alpha ? base[kAlpha]
                        : graph.run<decal_alpha>(texel[channel], base[channel], texel[kAlpha]);
      case Instruction::modulate_alpha:
        return is_alpha ? graph.run<modulate_alphas>(texel[kAlpha], base[kAlpha])
                        : graph.run<modulate>(texel[channel], base[channel]);
      default: return texel[channel];
    }
  });
}

Channels add_offset(Graph& graph, const Channels& colour, const Channels& offset) {
  return for_each_channel([&](Channel channel) {
    return channel == kAlpha ? colour[kAlpha]
                             : graph.run<add_saturating>(colour[channel], offset[channel]);
  });
}

Channels blend(Graph& graph, BlendFactor source_factor, BlendFactor destination_factor,
               const Channels& source, const Channels& destination) {
  const BlendColours colours{source, destination};
  return for_each_channel([&](Channel channel) {
    const auto term = [&](const Channels& colour, BlendFactor factor, BlendSide side) {
      const BlendChoice choice = BlendChoice::of_paired(factor);
      const Number byte = colours.input(graph, choice.input, side, channel);
      return graph.run<modulate>(colour[channel], choice.is_inverted
                                                      ? graph.run<inverse_weight_of>(byte)
                                                      : graph.run<weight_of>(byte));
    };
    return graph.run<add_saturating>(term(source, source_factor, BlendSide::source),
                                     term(destination, destination_factor, BlendSide::destination));
  });
}

void accumulate(Graph& graph, TspWord tsp, const Channels& shaded) {
  const bool to_secondary = tsp.destination_is_secondary();
  const Channels source =
      tsp.source_is_secondary() ? unpack(graph, graph.read(kSecondaryBuffer), kArgb8888) : shaded;
  const Channels destination =
      unpack(graph, to_secondary ? graph.read(kSecondaryBuffer) : graph.read_colour(), kArgb8888);
  const Channels blended =
      blend(graph, tsp.source_factor(), tsp.destination_factor(), source, destination);
  const Number word = pack(graph, blended, kArgb8888);

  graph.probe("shade", {{"shaded", shaded}});
  graph.probe("blend", {{"destination", destination},
                        {to_secondary ? "blended, to the secondary buffer" : "blended", blended}});
  to_secondary ? graph.write(kSecondaryBuffer, word) : graph.write_colour(blended, word);
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
