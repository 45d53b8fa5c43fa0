#include "hwmodels/voodoo/units.hpp"

#include "hwmodels/voodoo/alternatives.hpp"
#include "hwmodels/voodoo/coverage.hpp"
#include "hwmodels/voodoo/identities.hpp"
#include "hwmodels/voodoo/snapshot_sampling.hpp"
#include "raster/units/blend_factor.hpp"
#include "raster/units/packing.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {
namespace {

Number dither_value(Graph& graph, const State& state, PerFragment<Pixel> pixel) {
  return graph.run<dither_at>(chosen_dither(state), pixel);
}

/// The inputs of a pair of combine units. The last two are factors 4 and 5.
struct CombineInputs {
  Channels local, other;
  Number detail_or_texture_alpha;
  Channels lod_or_texture;
  const PerFragment<Log2>* trilinear_lod = nullptr;
  bool drops_alpha_carry = false;
};

Number combine_factor(Graph& graph, Factor factor, const CombineInputs& in, Channel channel) {
  switch (factor) {
    case Factor::local: return in.local[channel];
    case Factor::other_alpha: return in.other[kAlpha];
    case Factor::local_alpha: return in.local[kAlpha];
    case Factor::detail_or_texture_alpha: return in.detail_or_texture_alpha;
    case Factor::lod_or_texture: return in.lod_or_texture[channel];
    default: return graph.constant(0);
  }
}

Channels combine_units(Graph& graph, CombineMode colour_mode, CombineMode alpha_mode,
                       const CombineInputs& in) {
  const auto zero = graph.constant(0);
  return for_each_channel([&](Channel channel) {
    const CombineMode mode = channel == kAlpha ? alpha_mode : colour_mode;
    const auto other = mode.zeroes_other() ? zero : in.other[channel];
    const auto subtracted = mode.subtracts_local() ? in.local[channel] : zero;
    const auto addend = mode.adds_local_alpha() ? in.local[kAlpha]
                        : mode.adds_local()     ? in.local[channel]
                                                : zero;
    auto factor = combine_factor(graph, mode.factor(), in, channel);
    if (!mode.keeps_factor()) factor = graph.run<complement>(factor);
    if (in.trilinear_lod != nullptr)
      factor = graph.run<trilinear_factor>(factor, *in.trilinear_lod);
    const auto result =
        chosen_combine(graph, in.drops_alpha_carry && mode.adds_local_alpha() && channel != kAlpha,
                       other, subtracted, factor, addend);
    return mode.inverts() ? graph.run<complement>(result) : result;
  });
}

Number blend_factor(Graph& graph, AlphaMode mode, BlendSide side, const BlendColours& colours,
                    const Channels& before_fog, Channel channel) {
  const bool is_source = side == BlendSide::source;
  if (channel == kAlpha) {
    const BlendFactor factor =
        is_source ? mode.source_alpha_factor() : mode.destination_alpha_factor();
    return graph.constant(factor == BlendFactor::one ? 255 : 0);
  }
  const BlendFactor factor = is_source ? mode.source_factor() : mode.destination_factor();
  if (factor == BlendFactor::special) {
    return is_source
               ? graph.run<saturation_factor>(colours.source[kAlpha], colours.destination[kAlpha])
               : before_fog[channel];
  }
  if (factor > BlendFactor::inverse_destination_alpha) return graph.constant(0);  // reserved
  using enum BlendInput;
  constexpr std::array kInputs{zero, source_alpha, other, destination_alpha};
  return colours.factor(graph, {kInputs[static_cast<int>(factor) % 4], factor >= BlendFactor::one},
                        side, channel);
}

Channels stored_pixel(Graph& graph, const State& state, Number word, Number aux,
                      PerFragment<Pixel> pixel) {
  const FbzMode mode = state.fbz_mode;
  const Number entry = dither_value(graph, state, pixel);
  return for_each_channel([&](Channel channel) {
    if (channel == kAlpha)
      return mode.aux_holds_alpha() ? graph.run<low_byte>(aux) : graph.constant(255);
    return chosen_destination(graph, state, graph.run<bits_in>(word, field_of(kRgb565, channel)),
                              kRgb565[channel], entry);
  });
}

/// Where a TMU samples.
struct TexturePlace {
  Addressing addressing;
  PerFragment<Log2> lod;
  PerFragment<TexelCoordinate> s, t;
};

TexturePlace texture_place(Graph& graph, const State& state, int tmu, const TextureInputs& inputs) {
  const TextureMode mode = state.tmu[tmu].mode;
  const TextureLod range = state.tmu[tmu].lod;
  const auto fields = graph.run<normalise>(inputs.w);
  const auto inverse =
      graph.run<mix_entries>(fields, graph.run<table_entries>(fields[&NormalisedW::i]));
  const auto coordinate = [&](PerFragment<TextureIterator> iterated) {
    const auto texels = chosen_coordinate(graph, state.variant, mode.has_perspective(), iterated,
                                          inputs.w, inverse);
    return mode.zeroes_behind_eye() ? graph.run<zero_behind_eye>(texels, inputs.w) : texels;
  };

  const bool dithers_lod = mode.dithers_lod() && state.fbz_mode.dithers();
  const auto lod = graph.run<pixel_lod>(
      inputs.lod_base,
      mode.has_perspective() ? chosen_logarithm(graph, state.variant, inputs.w, inverse)
                             : graph.uniform(Log2{0}),
      dithers_lod ? graph.run<dither_at>(kDither4x4, inputs.pixel) : graph.constant(0),
      LodLimits{64 * range.bias(), 64 * range.least(), 64 * range.most()});

  const int fraction_mask = chosen_fraction_mask(state);
  const Addressing addressing{range.shape(),
                              mode.wrap_s(),
                              mode.wrap_t(),
                              64 * range.least(),
                              mode.minifies_bilinearly() ? fraction_mask : 0,
                              mode.magnifies_bilinearly() ? fraction_mask : 0,
                              range.is_split() ? range.parity() : 0};
  const auto s = coordinate(inputs.s);
  const auto t = coordinate(inputs.t);

  graph.probe("iterate", {{tmu == 0 ? "TMU0 S" : "TMU1 S", inputs.s, NumberKind::wide},
                          {"T", inputs.t, NumberKind::wide},
                          {"W", inputs.w, NumberKind::wide}});
  graph.probe("reciprocal",
              {{"r", inverse[&Reciprocal::r], NumberKind::wide}, {"g", inverse[&Reciprocal::g]}});
  graph.probe("lod_base", {{"lod_base", inputs.lod_base}});
  graph.probe("bilinear", {{"lod", lod}, {"s >> 10", s}, {"t >> 10", t}});
  return {addressing, lod, s, t};
}

Texel snapshot_sample(Graph& graph, const Draw& draw, int tmu, const TextureInputs& inputs) {
  const TextureRegisters& registers = draw.state.tmu[tmu];
  const auto [addressing, lod, s, t] = texture_place(graph, draw.state, tmu, inputs);
  const auto point = registers.lod.is_split()
                         ? graph.run<sample_point<true>>(addressing, lod, s, t)
                         : graph.run<sample_point<false>>(addressing, lod, s, t);
  return {lod,
          sample_snapshot(graph, graph.addresses(draw.snapshots[tmu]), inputs.snapshot, addressing,
                          bytes_per_texel(registers.mode.format()), draw.state.variant, point)};
}

Number reduced_w(Graph& graph, const State& state, const Iterated& iterated) {
  return graph.run<reduce_w>(iterated.w, chosen_clamping(state));
}

Number fog_amount(Graph& graph, const State& state, const FogTable* table, const Iterated& iterated,
                  PerFragment<Pixel> pixel) {
  const FogMode mode = state.fog_mode;
  const bool is_voodoo2 = state.chip == Chip::voodoo2;
  if (mode.source() == FogSource::alpha) {
    return state.is_lfb_write ? graph.constant_colour(state.za_color)[kAlpha]
                              : iterated.colour[kAlpha];
  }
  if (mode.source() == FogSource::w && is_voodoo2) return reduced_w(graph, state, iterated);
  if (mode.source() != FogSource::table) return graph.run<high_byte>(iterated.z);
  const Number w = graph.run<depth_of_w>(iterated.w);
  const bool dithers = is_voodoo2 && mode.dithers() && state.fbz_mode.dithers();
  return graph.run<fog_factor>(
      table != nullptr ? graph.run<fog_entry>(graph.addresses(table), w) : graph.constant(0), w,
      dithers ? graph.run<dither_at>(kDither4x4, pixel) : graph.constant(0),
      is_voodoo2 ? 0xfc : 0xff, is_voodoo2 && mode.has_zones());
}

}  // namespace

Texel texture_sample(Graph& graph, const State& state, int tmu, const Footprints& texture,
                     const TextureInputs& inputs) {
  const auto [addressing, lod, s, t] = texture_place(graph, state, tmu, inputs);
  const auto address = state.tmu[tmu].lod.is_split()
                           ? graph.run<texel_address<true>>(addressing, lod, s, t)
                           : graph.run<texel_address<false>>(addressing, lod, s, t);
  return {lod, chosen_filter(graph, state.variant, texture, address)};
}

Channels tmu_combine(Graph& graph, const State& state, int tmu, const Texel& local,
                     const Channels& other) {
  const TextureRegisters& registers = state.tmu[tmu];
  const auto fraction =
      registers.lod.zeroes_fraction() ? graph.constant(0) : graph.run<lod_fraction>(local.lod);
  return combine_units(graph, registers.mode.colour_combine(), registers.mode.alpha_combine(),
                       {local.colour,
                        other,
                        graph.run<detail_factor>(registers.detail, local.lod),
                        {fraction, fraction, fraction, fraction},
                        registers.mode.is_trilinear() ? &local.lod : nullptr,
                        tmu == 0 && state.variant.drops_alpha_carry});
}

Channels texture_unit(Graph& graph, const Draw& draw, int tmu, const TextureInputs& inputs,
                      const Channels& other) {
  const Texel texel = draw.snapshots[tmu] != nullptr
                          ? snapshot_sample(graph, draw, tmu, inputs)
                          : texture_sample(graph, draw.state, tmu, *draw.textures[tmu], inputs);
  const Channels combined = tmu_combine(graph, draw.state, tmu, texel, other);
  graph.probe("tmu_combine", {{tmu == 0 ? "TMU0" : "TMU1", combined}});
  return combined;
}

Channels other_colour(Graph& graph, const State& state, const Channels& iterated,
                      const Channels& texture) {
  const ColourPath path = state.colour_path;
  return for_each_channel([&](Channel channel) {
    switch (channel == kAlpha ? path.other_alpha() : path.other_colour()) {
      case OtherSource::iterated: return iterated[channel];
      case OtherSource::texture: return texture[channel];
      case OtherSource::color1: return graph.per_draw_colour(state.color1)[channel];
      default: return graph.constant(0);
    }
  });
}

Channels color_combine(Graph& graph, const State& state, const Iterated& iterated,
                       const Channels& texture) {
  const ColourPath path = state.colour_path;
  const auto zero = graph.constant(0);
  const Channels other = other_colour(graph, state, iterated.colour, texture);
  const Channels local = for_each_channel([&](Channel channel) {
    const auto color0 = graph.per_draw_colour(state.color0)[channel];
    if (channel != kAlpha) {
      return path.texture_alpha_picks_local()
                 ? graph.run<pick_by_top_bit>(texture[kAlpha], color0, iterated.colour[channel])
             : path.local_is_color0() ? color0
                                      : iterated.colour[channel];
    }
    switch (path.local_alpha()) {
      case LocalAlphaSource::iterated: return iterated.colour[kAlpha];
      case LocalAlphaSource::color0: return color0;
      case LocalAlphaSource::z: return graph.run<low_byte>(iterated.z);
      default:
        return state.chip == Chip::voodoo2 && !state.is_version_1
                   ? reduced_w(graph, state, iterated)
                   : zero;
    }
  });
  const Channels combined = combine_units(
      graph, path.colour_combine(), path.alpha_combine(),
      {local, other, texture[kAlpha], {texture[kBlue], texture[kGreen], texture[kRed], zero}});
  graph.probe("color_combine", {{"combined", combined}});
  return combined;
}

void apply_test(Graph& graph, const Draw& draw, Test test, PerFragment<Mask> passed) {
  if (draw.census == nullptr) return graph.keep(passed);
  graph.keep_counting(passed, &(*draw.census)[static_cast<int>(test)]);
}

void stipple(Graph& graph, const Draw& draw, PerTriangle<SnappedTriangle> vertices,
             PerFragment<Pixel> pixel) {
  const State& state = draw.state;
  if (!state.fbz_mode.stipples()) return;
  const auto word = graph.per_draw(state.stipple);
  const auto passed = state.fbz_mode.has_stipple_pattern()
                          ? graph.run<stipple_pattern>(word, pixel)
                          : graph.run<stipple_rotated>(word, place_in_span(graph, state, vertices));
  graph.probe("stipple", {{"passed", passed}});
  apply_test(graph, draw, Test::stipple, passed);
}

void chroma_key(Graph& graph, const Draw& draw, const Channels& other) {
  const State& state = draw.state;
  if (!state.fbz_mode.chroma_keys()) return;
  const auto [blue, green, red, alpha] = other;
  const auto key = graph.per_draw(state.chroma_key);
  const auto passed = state.chip == Chip::voodoo2 && state.chroma_range.is_on()
                          ? graph.run<misses_range>(blue, green, red, key, state.chroma_range)
                          : graph.run<misses_key>(blue, green, red, key);
  graph.probe("chroma_key", {{"other", other}, {"passed", passed}});
  apply_test(graph, draw, Test::chroma, passed);
}

void alpha_mask(Graph& graph, const Draw& draw, Number other_alpha) {
  if (!draw.state.fbz_mode.masks_by_alpha()) return;
  const auto passed = graph.run<is_odd>(other_alpha);
  graph.probe("color_combine", {{"passed the alpha mask", passed}});
  apply_test(graph, draw, Test::alpha, passed);
}

// Fog has the form of a combine unit.
Channels fog(Graph& graph, const State& state, const FogTable* table, Channels colour,
             const Iterated& iterated, PerFragment<Pixel> pixel) {
  const FogMode mode = state.fog_mode;
  if (!mode.fogs()) return colour;
  const Number zero = graph.constant(0);
  const Number amount =
      mode.is_constant() ? graph.constant(255) : fog_amount(graph, state, table, iterated, pixel);
  const Channels fog_colour = graph.per_draw_colour(state.fog_color);
  for (const Channel channel : kColourChannels) {
    const Number own = mode.omits_pixel() ? zero : colour[channel];
    colour[channel] = mode.is_constant()
                          ? graph.run<combine>(fog_colour[channel], zero, amount, own)
                          : graph.run<combine>(mode.omits_fog_colour() ? zero : fog_colour[channel],
                                               own, amount, own);
  }
  graph.probe("fog", {{"factor", amount}, {"fogged", colour}});
  return colour;
}

DepthResult depth_test(Graph& graph, const State& state, Number z, PerFragment<TextureIterator> w,
                       Number stored, std::optional<PerTriangle<DepthRange>> z_range) {
  const FbzMode mode = state.fbz_mode;
  const RegisterWord za_color{state.za_color};
  auto depth = mode.depth_from_w() ? graph.run<depth_of_w>(w) : z;
  if (mode.biases_depth()) depth = graph.run<biased_depth>(depth, za_color.signed_bits(15, 0));
  const auto tested = mode.compares_constant_depth() ? graph.constant(za_color.bits(15, 0)) : depth;
  const auto passed =
      compare(graph, mode.depth_test(), tested, stored, tested == z ? z_range : std::nullopt);
  graph.probe("depth", {{"new", depth}, {"stored", stored}, {"passed", passed}});
  return {passed, depth};
}

void alpha_test(Graph& graph, const Draw& draw, Number alpha) {
  const AlphaMode mode = draw.state.alpha_mode;
  if (mode.alpha_test() == Comparison::always) return;
  const auto passed = compare(graph, mode.alpha_test(), alpha, graph.constant(mode.reference()));
  graph.probe("color_combine", {{"passed the alpha test", passed}});
  apply_test(graph, draw, Test::alpha, passed);
}

Channels alpha_blend(Graph& graph, const State& state, const Channels& source,
                     const Channels& before_fog, Number stored_colour, Number stored_aux,
                     PerFragment<Pixel> pixel) {
  const AlphaMode mode = state.alpha_mode;
  if (!mode.blends()) return source;
  const BlendColours colours{source, stored_pixel(graph, state, stored_colour, stored_aux, pixel)};
  const Channels blended = for_each_channel([&](Channel channel) {
    const Number fs = blend_factor(graph, mode, BlendSide::source, colours, before_fog, channel);
    const Number fd =
        blend_factor(graph, mode, BlendSide::destination, colours, before_fog, channel);
    return chosen_blend(graph, state.variant, source[channel], fs, colours.destination[channel],
                        fd);
  });
  graph.probe("alpha_blend", {{"destination", colours.destination}, {"blended", blended}});
  return blended;
}

Number dither(Graph& graph, const State& state, const Channels& colour, PerFragment<Pixel> pixel) {
  if (!state.fbz_mode.dithers()) return pack(graph, colour, kRgb565);
  const Number entry = dither_value(graph, state, pixel);
  graph.probe("dither", {{"matrix entry", entry}});
  return graph.run<dither_to_565>(colour[kBlue], colour[kGreen], colour[kRed], entry);
}

void write_colour(Graph& graph, const State& state, const Channels& colour,
                  PerFragment<Pixel> pixel) {
  if (!state.fbz_mode.writes_colour()) return;
  const Number word = dither(graph, state, colour, pixel);
  graph.probe("dither", {{"565", word, NumberKind::word}});
  graph.write_colour(colour, word);
}

void write_aux(Graph& graph, FbzMode mode, Number alpha, Number depth) {
  if (mode.writes_aux()) graph.write_depth(mode.aux_holds_alpha() ? alpha : depth);
}

}  // namespace retrobump::voodoo::inline RETROBUMP_BACKEND
