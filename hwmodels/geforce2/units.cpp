#include "hwmodels/geforce2/units.hpp"

#include "hwmodels/geforce2/alternatives.hpp"
#include "hwmodels/geforce2/identities.hpp"
#include "raster/units/blend_factor.hpp"
#include "raster/units/packing.hpp"

namespace retrobump::geforce2::inline RETROBUMP_BACKEND {
namespace {

/// The combiners' registers. Undefined ones start at zero.
class RegisterFile {
 public:
  RegisterFile(Graph& graph, const Combiners& combiners, const CombinerInputs& inputs)
      : graph_(&graph) {
    for (Channels& contents : values_) contents = graph.constant_colour(0);
    for (int unit = 0; unit < 2; ++unit) {
      values_[index_of(Register::constant0) + unit] =
          graph.per_draw_colour(combiners.constants[unit]);
      values_[index_of(Register::colour0) + unit] = graph.assume_bytes(inputs.colours[unit]);
      values_[index_of(Register::texture0) + unit] = graph.assume_bytes(inputs.textures[unit]);
    }
    (*this)[Register::colour1][kAlpha] = graph.constant(0);
    (*this)[Register::fog] = graph.per_draw_colour(combiners.fog);
    (*this)[Register::spare0][kAlpha] = inputs.textures[0][kAlpha];
  }

  Channels& operator[](Register name) { return values_[index_of(name)]; }

  /// `channel` is kAlpha for an input of an alpha portion.
  [[nodiscard]] Number read(Input input, Channel channel) const {
    const Number value = unmapped(input, channel);
    switch (input.mapping()) {
      case Mapping::unsigned_identity: return mapped<Mapping::unsigned_identity>(value);
      case Mapping::unsigned_invert: return mapped<Mapping::unsigned_invert>(value);
      case Mapping::expand_normal: return mapped<Mapping::expand_normal>(value);
      case Mapping::expand_negate: return mapped<Mapping::expand_negate>(value);
      case Mapping::half_bias_normal: return mapped<Mapping::half_bias_normal>(value);
      case Mapping::half_bias_negate: return mapped<Mapping::half_bias_negate>(value);
      case Mapping::signed_identity: return value;
      default: return mapped<Mapping::signed_negate>(value);
    }
  }

  [[nodiscard]] Number unmapped(Input input, Channel channel) const {
    return values_[index_of(input.source())][taken_by(input, channel)];
  }

  void write(Register target, Channel channel, Number value) {
    if (target < Register::colour0 || target > Register::spare1) return;
    values_[index_of(target)][channel] = value;
  }

 private:
  static int index_of(Register name) { return static_cast<int>(name); }
  static Channel taken_by(Input input, Channel channel) {
    return input.takes_alpha() ? kAlpha : channel == kAlpha ? kBlue : channel;
  }
  template <Mapping M>
  [[nodiscard]] Number mapped(Number value) const {
    return graph_->run<map_input<M>>(value);
  }

  Graph* graph_;
  std::array<Channels, 16> values_;
};

/// Dot3 bump mapping's own pair of mappings, in one loop with the product.
I32 dot_of_normals(I32 a0, I32 a1, I32 a2, I32 b0, I32 b1, I32 b2) {
  constexpr auto kExpand = map_input<Mapping::expand_normal>;
  return dot(kExpand(a0), kExpand(a1), kExpand(a2), kExpand(b0), kExpand(b1), kExpand(b2));
}

/// A B or C D of one portion, before any bias, scale or rounding.
Number exact_product(Graph& graph, const RegisterFile& registers, Input a, Input b, Channel channel,
                     bool is_dot, Rounding rounding) {
  const auto in = [&](Input input, Channel from) { return registers.read(input, from); };
  if (!is_dot) return chosen_product(graph, rounding, in(a, channel), in(b, channel));
  if (rounding == Rounding::once && a.mapping() == Mapping::expand_normal &&
      b.mapping() == Mapping::expand_normal) {
    const auto raw = [&](Input input, Channel from) { return registers.unmapped(input, from); };
    return graph.run<dot_of_normals>(raw(a, kBlue), raw(a, kGreen), raw(a, kRed), raw(b, kBlue),
                                     raw(b, kGreen), raw(b, kRed));
  }
  return chosen_dot(graph, rounding, in(a, kBlue), in(a, kGreen), in(a, kRed), in(b, kBlue),
                    in(b, kGreen), in(b, kRed));
}

/// Both portions read `before`, so neither sees the other's writes.
void general_combiner(Graph& graph, const GeneralCombiner& combiner, Rounding rounding,
                      RegisterFile& registers) {
  const RegisterFile before = registers;
  const Number spare0_alpha = registers[Register::spare0][kAlpha];
  for (const Channel channel : kAllChannels) {
    const Portion portion = channel == kAlpha ? combiner.alpha : combiner.rgb;
    const OutputWord word = portion.outputs;
    const auto output = [&](Register target, Number exact) {
      registers.write(target, channel, graph.run<general_output>(exact, OutputMapping(word)));
    };
    const auto pair = [&](Input a, Input b, bool is_dot, Register target) {
      is_dot = is_dot && channel != kAlpha;
      const Number exact = exact_product(graph, before, a, b, channel, is_dot, rounding);
      output(target, exact);
      return exact;
    };
    const Number ab =
        pair(portion.inputs[0], portion.inputs[1], word.ab_is_dot(), word.ab_target());
    const Number cd =
        pair(portion.inputs[2], portion.inputs[3], word.cd_is_dot(), word.cd_target());
    output(word.sum_target(),
           word.muxes() ? graph.run<mux>(spare0_alpha, ab, cd) : graph.run<sum>(ab, cd));
  }
}

/// The final combiner has only the two unsigned mappings.
Input unsigned_only(Input input) { return Input(input.bits(5, 0)); }

Channels final_combiner(Graph& graph, const FinalCombiner& state, RegisterFile& registers) {
  const Number alpha = registers.read(unsigned_only(state.efg[2]), kAlpha);
  const auto term = [&](Register source, bool inverts, Channel channel) {
    return registers.read({source, inverts ? Mapping::unsigned_invert : Mapping::unsigned_identity},
                          channel);
  };
  const auto rgb = [&](Input input, Channel channel) {
    return registers.read(unsigned_only(input), channel);
  };
  for (const Channel channel : kColourChannels) {
    registers[Register::product][channel] =
        graph.run<final_product>(rgb(state.efg[0], channel), rgb(state.efg[1], channel));
    registers[Register::sum][channel] = graph.run<final_sum>(
        term(Register::spare0, state.inverts_spare0(), channel),
        term(Register::colour1, state.inverts_colour1(), channel), state.clamps_sum() ? 255 : 510);
  }
  return for_each_channel([&](Channel channel) {
    if (channel == kAlpha) return alpha;
    const bool a_is_sum = state.abcd[0].source() == Register::sum;  // which A cannot read
    const Number a = a_is_sum ? graph.constant(0) : rgb(state.abcd[0], channel);
    return graph.run<final_rgb>(a, rgb(state.abcd[1], channel), rgb(state.abcd[2], channel),
                                rgb(state.abcd[3], channel));
  });
}

Number blend_factor(Graph& graph, BlendFactor factor, BlendSide side, const BlendColours& colours,
                    Channel channel) {
  const auto byte = [&](BlendInput input, BlendFactor plain) {
    return colours.factor(graph, {input, factor != plain}, side, channel);
  };
  using enum BlendFactor;
  switch (factor) {
    case source_colour:
    case inverse_source_colour: return byte(BlendInput::source, source_colour);
    case source_alpha:
    case inverse_source_alpha: return byte(BlendInput::source_alpha, source_alpha);
    case destination_alpha:
    case inverse_destination_alpha: return byte(BlendInput::destination_alpha, destination_alpha);
    case destination_colour:
    case inverse_destination_colour: return byte(BlendInput::destination, destination_colour);
    case constant_colour:
    case inverse_constant_colour: return byte(BlendInput::constant, constant_colour);
    case constant_alpha:
    case inverse_constant_alpha: return byte(BlendInput::constant_alpha, constant_alpha);
    case source_alpha_saturate:
      return channel == kAlpha
                 ? graph.constant(255)
                 : graph.run<alpha_saturation>(colours.source[kAlpha], colours.destination[kAlpha]);
    default: return graph.constant(factor == one ? 255 : 0);
  }
}

}  // namespace

Number depth_test(Graph& graph, const FrameState& state, const Draw& draw,
                  const Interpolator& interpolator) {
  const Number depth = interpolator.depth(state.depth_bits);
  const Number stored = graph.read_depth();
  const auto passed =
      compare(graph, draw.depth_test, depth, stored, interpolator.depth_range(state.depth_bits));
  graph.probe("depth", {{"depth", depth}, {"stored depth", stored}, {"passed", passed}});
  graph.keep(passed);
  return depth;
}

std::array<Channels, 2> vertex_colours(Graph& graph, const Draw& draw,
                                       const Interpolator& interpolator) {
  const auto colour = [&](int which) {
    return for_each_channel(
        [&](Channel channel) { return interpolator.colour(draw.colours[which][channel]); });
  };
  const std::array colours{colour(0), colour(1)};
  interpolator.probe_weights();
  graph.probe("interpolate_color", {{"COL0", colours[0]}, {"COL1", colours[1]}});
  return colours;
}

Channels combine(Graph& graph, const Combiners& combiners, const CombinerInputs& inputs,
                 Rounding rounding) {
  RegisterFile registers(graph, combiners, inputs);
  for (int number = 0; number < std::min(combiners.stages, 2); ++number) {
    general_combiner(graph, combiners.general[number], rounding, registers);
    // The last bit of a general combiner's product is only assumed.
    graph.probe("dot3", {{number == 0 ? "R0 after stage 0" : "R0 after stage 1",
                          registers[Register::spare0]},
                         {"R1", registers[Register::spare1]},
                         {"COL0", registers[Register::colour0]}});
  }
  const Channels colour = final_combiner(graph, combiners.final, registers);
  graph.probe("combiner", {{"final", colour}});
  return colour;
}

void alpha_test(Graph& graph, const Draw& draw, Number alpha) {
  const auto passed = compare(graph, draw.alpha_test, alpha, graph.constant(draw.alpha_reference));
  graph.probe("combiner", {{"passed the alpha test", passed}});
  graph.keep(passed);
}

Channels blend(Graph& graph, const Blend& state, const Channels& source,
               const Channels& destination) {
  const BlendColours colours{source, destination, state.constant};
  return for_each_channel([&](Channel channel) {
    const Number s = source[channel];
    const Number d = destination[channel];
    const Number fs = blend_factor(graph, state.source, BlendSide::source, colours, channel);
    const Number fd =
        blend_factor(graph, state.destination, BlendSide::destination, colours, channel);
    using enum BlendEquation;
    switch (state.equation) {
      case subtract: return graph.run<blend_channel<subtract>>(s, fs, d, fd);
      case reverse_subtract: return graph.run<blend_channel<reverse_subtract>>(s, fs, d, fd);
      case min: return graph.run<blend_channel<min>>(s, fs, d, fd);
      case max: return graph.run<blend_channel<max>>(s, fs, d, fd);
      default: return graph.run<blend_channel<add>>(s, fs, d, fd);
    }
  });
}

Channels blend_in(Graph& graph, const PixelLayout& layout, const Blend& state,
                  const Channels& source, const Channels& destination) {
  const auto cut = [&](Channels colour) {
    for (const Channel channel : kColourChannels) {
      if (layout[channel] < 8)
        colour[channel] = graph.run<cut_to_bits>(colour[channel], layout[channel]);
    }
    return colour;
  };
  return blend(graph, state, cut(source), cut(destination));
}

void blend_and_store(Graph& graph, const PixelLayout& layout, const Draw& draw,
                     const Channels& colour) {
  const Channels stored = unpack(graph, graph.read_colour(), layout);
  const Channels blended = blend_in(graph, layout, draw.blend, colour, stored);
  const Channels written = for_each_channel([&](Channel channel) {
    return (channel == kAlpha ? draw.writes_alpha : draw.writes_rgb) ? blended[channel]
                                                                     : stored[channel];
  });
  const Number word = pack(graph, written, layout);
  graph.probe(layout[kBlue] < 8 ? "blend16" : "blend_alpha",
              {{"destination", stored}, {"blended", blended}});
  graph.probe("pack16", {{"word", word, NumberKind::word}});
  graph.write_colour(written, word);
}

}  // namespace retrobump::geforce2::inline RETROBUMP_BACKEND
