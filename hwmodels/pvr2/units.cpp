#include "hwmodels/pvr2/units.hpp"

#include "hwmodels/pvr2/alternatives.hpp"
#include "hwmodels/pvr2/identities.hpp"
#include "raster/units/blend_factor.hpp"
#include "raster/units/integer_plane.hpp"
#include "raster/units/packing.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {
namespace {

I32 depth_bits_at(const DepthPlaneAndUnit& plane, const Pixel& pixel) {
  return bits_of(depth_at(plane, pixel));
}

DepthRange depth_range(const DepthPlaneAndUnit& depths) {
  const auto& [plane, unit] = depths;
  const auto [least, most, is_known] =
      range_in_tile<Fixed<32, 0>>({{plane.start}, {plane.step_x}, {plane.step_y}}, kTileSide);
  return {bits_of(depth_of(least.raw, unit)), bits_of(depth_of(most.raw, unit)), is_known};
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

I32 place_in_span(I32 position) { return field(position, 24, 5); }
I32 place_in_run(I32 position, I32 earlier_pixels) {
  return place_in_span(position) + (earlier_pixels & 31);
}

std::array<I32, 4> all_taps(const Footprint<2>& words, Channel channel) {
  return {one_tap<2>(words, channel, 0), one_tap<2>(words, channel, 1),
          one_tap<2>(words, channel, 2), one_tap<2>(words, channel, 3)};
}

}  // namespace

void depth_test(Graph& graph, IspWord isp, const SetUp& setup) {
  const auto plane = graph.run<depth_plane>(setup.terms, setup.inverse_w, setup.tile);
  const Number depth = graph.run<depth_bits_at>(plane, graph.pixel());
  const Number stored = graph.read_depth();
  const auto passed =
      compare<F32>(graph, isp.depth_test(), depth, stored, graph.run<depth_range>(plane));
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

Number distance_in_pass(Graph& graph) { return graph.run_across_fragments<distance_in_run>(); }

Number distance_in_sweep(Graph& graph, SweepRules rules) {
  return rules.resumes_runs ? graph.run<place_in_run>(graph.position(), graph.read_depth())
                            : graph.run<place_in_span>(graph.position());
}

Tsp::Tsp(Graph& graph, const ShadingState& state, const CornerSource& corners, const SetUp& setup,
         Number distance, SamplePoint point)
    : graph_(&graph),
      state_(&state),
      polygon_(state.draw.polygon),
      corners_(corners),
      distance_(distance),
      interpolator_(graph, setup, graph.run<run_position>(setup.tile, graph.pixel(), distance),
                    point),
      finer_(point.is_supersampled),
      coarser_(polygon_.tsp.filter() == FilterMode::trilinear_second ? 1 : 0) {}

CornerColours Tsp::colours_of(const Attribute& attribute) const {
  return {corners_[attribute], polygon_.isp.is_gouraud(), attribute.stream == nullptr};
}

Channels Tsp::base_colour() const {
  Channels colour = interpolator_.colour(colours_of(state_->draw.base));
  if (!polygon_.tsp.uses_alpha()) colour[kAlpha] = graph_->constant(255);
  graph_->probe("interpolate", {{"pixels since the run began", distance_},
                                {"rcp, d", interpolator_.divisor()},
                                {"base colour", colour}});
  return colour;
}

Channels Tsp::offset_colour() const {
  return interpolator_.colour(colours_of(state_->draw.offset));
}

PerTriangle<Corners<F32>> Tsp::coordinates(const Attribute& attribute) const {
  return polygon_.isp.has_16_bit_uv() ? graph_->run<upper_halves>(corners_[attribute])
                                      : corners_[attribute];
}

PerTriangle<MipScale> Tsp::mip_scale() const {
  return interpolator_.mip_scale_of(coordinates(state_->draw.u), coordinates(state_->draw.v),
                                    polygon_.isp, polygon_.tsp);
}

Number Tsp::level() const {
  if (!polygon_.texture_word.is_mipmapped()) return graph_->constant(0);
  const int log2_side = polygon_.tsp.shape().log2_width;
  if (finer_ == 0 && coarser_ == 0)
    return graph_->run<mip_level>(mip_scale(), interpolator_.divisor(), log2_side);
  return graph_->run<shifted_mip_level>(mip_scale(), interpolator_.divisor(), log2_side, finer_,
                                        coarser_);
}

PerFragment<TexelAddress> Tsp::texel_address() const {
  const auto sampler = SamplerState::of(polygon_.tsp, polygon_.texture_word);
  const int usual_half = sampler.filter == FilterMode::bilinear ? 128 : 0;
  const int half = state_->registers.shifts_half_texel ? usual_half : 0;
  const auto in_texels = [&](PerFragment<Scaled> q, int log2_coded_side, int log2_side) {
    return log2_coded_side == log2_side && half == usual_half
               ? graph_->run<texel_coordinate>(q, log2_side)
               : graph_->run<unusual_coordinate>(q, log2_coded_side, log2_side, half, usual_half);
  };
  const TextureShape coded = polygon_.tsp.shape();
  const Number chosen_level = level();
  const auto u = interpolator_.attribute(coordinates(state_->draw.u));
  const auto v = interpolator_.attribute(coordinates(state_->draw.v));
  const auto texel_u = in_texels(u, coded.log2_width, sampler.shape.log2_width);
  const auto texel_v = in_texels(v, coded.log2_height, sampler.shape.log2_height);

  graph_->probe("mip_level", {{"level", chosen_level}});
  graph_->probe("interpolate", {{"u: mantissa, exponent", u}});
  graph_->probe("tex_address", {{"U", texel_u}});
  graph_->probe("interpolate", {{"v: mantissa, exponent", v}});
  graph_->probe("tex_address", {{"V", texel_v}});
  return graph_->run<pvr2::texel_address>(sampler, chosen_level, texel_u, texel_v);
}

Channels Tsp::colour_texel(PerFragment<TexelAddress> address) const {
  Channels texel = sample<bilinear>(*graph_, *state_->texture, address);
  if (polygon_.tsp.ignores_texture_alpha()) texel[kAlpha] = graph_->constant(255);
  return texel;
}

Channels Tsp::bump_texel(PerFragment<TexelAddress> address) const {
  Graph& graph = *graph_;
  const Variant& variant = state_->variant;
  const auto normal =
      chosen_bump_filter(graph, variant, *state_->texture, address,
                         SamplerState::of(polygon_.tsp, polygon_.texture_word).filter);
  graph.for_history([&] {
    const auto footprint = footprint_at<2>(graph, *state_->texture, address);
    graph.probe("tex_address", {{"weight along u", address[&TexelAddress::weight_u]},
                                {"weight along v", address[&TexelAddress::weight_v]}});
    graph.probe("bump_filter", {{"S at 00, 10, 01, 11", graph.run<all_taps>(footprint, kGreen)},
                                {"R at 00, 10, 01, 11", graph.run<all_taps>(footprint, kBlue)},
                                {"S, R", normal}});
  });

  const Number intensity = with_chosen_light(
      graph, variant, interpolator_, colours_of(state_->draw.offset),
      [&](auto light) { return graph.run<bump_intensity>(normal, light, chosen_tables(variant)); });
  graph.probe("bump", {{"I", intensity}});
  const Number full = graph.constant(255);
  return {full, full, full, intensity};
}

Channels Tsp::clamped(const Channels& colour) const {
  const FrameRegisters& registers = state_->registers;
  const Channels limited = for_each_channel([&](Channel channel) {
    return graph_->run<clamp_colour>(colour[channel], channel_of(registers.clamp_least, channel),
                                     channel_of(registers.clamp_most, channel));
  });
  graph_->probe("colour_clamp", {{"before the clamp", colour}, {"clamped", limited}});
  return limited;
}

Channels Tsp::with_fog(Channels colour) const {
  const FrameRegisters& registers = state_->registers;
  const FogMode mode = polygon_.tsp.fog();
  const bool is_by_vertex = mode == FogMode::vertex;
  if (is_by_vertex &&
      !(polygon_.isp.is_textured() && polygon_.isp.has_offset() && !polygon_.is_bump_mapped()))
    return colour;
  const Number amount = is_by_vertex
                            ? offset_colour()[kAlpha]
                            : interpolator_.table_fog(registers.fog_density, &registers.fog_table);
  const Argb fog = is_by_vertex ? registers.vertex_fog_colour : registers.table_fog_colour;
  graph_->probe(is_by_vertex ? "fog" : "fog_table", {{"amount of fog", amount}});
  graph_->probe("fog", {{"before the fog", colour}});
  if (mode == FogMode::table_as_alpha) {
    colour = graph_->constant_colour(fog);
    colour[kAlpha] = amount;
    return colour;
  }
  for (const Channel channel : kColourChannels)
    colour[channel] = graph_->run<fogged>(colour[channel], amount, channel_of(fog, channel));
  return colour;
}

Channels Tsp::with_trilinear_weight(const Channels& colour) const {
  const Number weight =
      graph_->run<trilinear_weight>(mip_scale(), interpolator_.divisor(), finer_, coarser_);
  graph_->probe("mip_level", {{"trilinear weight", weight}});
  return for_each_channel(
      [&](Channel channel) { return graph_->run<modulate>(colour[channel], weight); });
}

Channels average(Graph& graph, const std::array<Channels, 4>& samples) {
  graph.probe("supersample", {{"sample 00", samples[0]},
                              {"sample 10", samples[1]},
                              {"sample 01", samples[2]},
                              {"sample 11", samples[3]}});
  return for_each_channel([&](Channel channel) {
    return graph.run<average_of_four>(samples[0][channel], samples[1][channel], samples[2][channel],
                                      samples[3][channel]);
  });
}

Channels with_alpha_fault(Graph& graph, Channels colour) {
  graph.probe("alpha_test", {{"alpha before the secondary buffer's fault", colour[kAlpha]}});
  colour[kAlpha] = graph.run<tested_alpha>(colour[kAlpha], 255);
  return colour;
}

Channels alpha_test(Graph& graph, int reference, Channels colour) {
  const Number tested = graph.run<tested_alpha>(colour[kAlpha], reference);
  graph.probe("alpha_test", {{"alpha", colour[kAlpha]},
                             {"reference", graph.constant(reference)},
                             {"alpha after the test", tested}});
  graph.write(kAlphaResults, tested);
  colour[kAlpha] = tested;
  return colour;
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
  if (tsp.source_is_secondary() && tsp.destination_is_secondary()) return;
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
