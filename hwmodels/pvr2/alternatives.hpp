// Other bump units than the measured one: the emulators', and the Gouraud light that was proposed
// in 1998 (section 1.1). Each alternative to a stage, and the choice that a Variant makes.
#pragma once

#include "hwmodels/pvr2/interpolator.hpp"
#include "hwmodels/pvr2/texture_stages.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

template <FilterMode Filter>
BumpTexel filtered_bump(const Deferred<Addresses>& texels, const TexelAddress& address) {
  Footprint<2> words = fetch<2>(texels, address.entry);
  return bump_filter(taps_in(words, kGreen), taps_in(words, kBlue), address, Filter);
}

/// As emulators do: the azimuth does not take the shorter arc.
inline BumpTexel filter_like_colours(const Deferred<Addresses>& texels,
                                     const TexelAddress& address) {
  Footprint<2> words = fetch<2>(texels, address.entry);
  const auto filtered = [&](Channel channel) {
    return bilinear(taps_in(words, channel), address.weight_u, address.weight_v);
  };
  return {filtered(kGreen), filtered(kBlue)};
}

inline LightWord light_word_of_bytes(I32 k1, I32 k2, I32 k3, I32 q) { return {k1, k2, k3, q}; }

inline PerFragment<BumpTexel> chosen_bump_filter(Graph& graph, const Variant& variant,
                                                 const Footprints& texture,
                                                 PerFragment<TexelAddress> address,
                                                 FilterMode filter) {
  const auto texels = texels_of(graph, texture);
  if (variant.filters_azimuth_linearly) return graph.run<filter_like_colours>(texels, address);
  return filter == FilterMode::bilinear
             ? graph.run<filtered_bump<FilterMode::bilinear>>(texels, address)
             : graph.run<filtered_bump<FilterMode::point>>(texels, address);
}

inline const BumpTables* chosen_tables(const Variant& variant) {
  return variant.has_true_sines ? &kTrueSines : &kMeasuredTables;
}

/// Returns `use(light)`, where the chip's light word is a triangle's and the others a fragment's.
template <class Use>
Number with_chosen_light(Graph& graph, const Variant& variant, const Interpolator& interpolator,
                         const CornerColours& offsets, const Use& use) {
  const auto from_stage = [&](const char* stage, auto light) {
    graph.probe(stage, {{kLightWordProbe, light}});
    return use(light);
  };
  if (variant.light == LightMode::flat || !offsets.is_gouraud)
    return from_stage("bump", graph.run<third_light_word>(offsets.words));
  if (variant.light == LightMode::gouraud)
    return from_stage("light_interpolation", interpolator.light_as_vector(offsets.words));
  const Channels bytes = interpolator.colour(offsets);
  return from_stage(
      "light_interpolation",
      graph.run<light_word_of_bytes>(bytes[kAlpha], bytes[kRed], bytes[kGreen], bytes[kBlue]));
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
