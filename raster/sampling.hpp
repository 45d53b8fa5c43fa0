// Finding, fetching and weighing texel footprints. The chips differ in how they round.
#pragma once

#include <array>

#include "raster/fixed.hpp"
#include "raster/footprints.hpp"
#include "raster/graph.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// A coordinate in texels of one mip level, after any half-texel shift.
using TexelCoordinate = Fixed<24, 8>;

/// A footprint, and how far toward its second column and row the sample lies.
struct TexelAddress {
  I32 entry;
  I32 weight_u, weight_v;
};

/// One channel of a footprint's four texels. The first digit counts along u.
struct Taps {
  static Taps of(I32 t00, I32 t10, I32 t01, I32 t11) {
    return {t00 | t10 << 8 | t01 << 16 | t11 << 24};
  }
  [[nodiscard]] I32 t00() const { return word & 255; }
  [[nodiscard]] I32 t10() const { return field(word, 8, 8); }
  [[nodiscard]] I32 t01() const { return field(word, 16, 8); }
  [[nodiscard]] I32 t11() const { return shift_in_zeros(word, 24); }

  /// t0 (one - weight) + t1 weight for both rows at once: the upper row in the low 16 bits.
  [[nodiscard]] I32 weigh_columns(I32 weight, int one) const {
    const I32 second = weight | weight << 16;
    return multiply_pairs(word & 0x00ff00ff, one * 0x00010001 - second) +
           multiply_pairs(word >> 8 & 0x00ff00ff, second);
  }

  I32 word;
};

/// upper (one - weight) + lower weight, for two rows that are signed 16-bit halves.
inline I32 weigh_rows(I32 rows, I32 weight, int one) {
  return dot_pairs(rows, (one - weight) | weight << 16);
}

/// The exact bilinear sum with weights in 256ths.
inline Fixed<16, 16> bilinear_sum(Taps taps, I32 weight_u, I32 weight_v) {
  // The rows reach 65280, so they are moved into the signed range and back.
  return {weigh_rows(taps.weigh_columns(weight_u, 256) ^ 0x80008000, weight_v, 256) + (32768 << 8)};
}

/// The entry of texel (x, y), which lies inside a level with these sides.
inline I32 entry_of(I32 x, I32 y, I32 log2_width, I32 height) {
  return (height + y) << log2_width | x;
}

/// Wraps or clamps a coordinate and splits it into texel and weight. A linear filter gives the same
/// result whether the coordinate is clamped, as here, or each of its taps.
inline TexelAddress locate(TextureShape shape, I32 level, TexelCoordinate u, TexelCoordinate v,
                           Wrap wrap_u, Wrap wrap_v) {
  const auto limit = [](TexelCoordinate coordinate, I32 side, Wrap wrap) -> TexelCoordinate {
    if (wrap == Wrap::clamp) return {clamp(coordinate.raw, 0, (side - 1) << 8)};
    return {coordinate.raw & ((side << 8) - 1)};
  };
  const I32 log2_width = max(shape.log2_width - level, 0);
  const I32 height = max(I32(1 << shape.log2_height) >> level, 1);
  u = limit(u, I32(1) << log2_width, wrap_u);
  v = limit(v, height, wrap_v);
  return {entry_of(u.whole(), v.whole(), log2_width, height), u.fraction(), v.fraction()};
}

namespace detail {

template <auto Filter, int Words>
std::array<I32, Words> fetch_and_filter(const std::uint32_t* table, const TexelAddress& address) {
  const auto words = load_quads(table, address.entry << (Words > 2 ? 2 : Words / 2));
  std::array<I32, Words> filtered;
  for (int word = 0; word < Words; ++word) {
    filtered[word] = Filter(Taps{words[word]}, address.weight_u, address.weight_v);
  }
  return filtered;
}

inline std::array<Taps, 4> fetch(const std::uint32_t* table, int log2_entry_words, I32 entry) {
  const auto [a, b, c, d] = load_quads(table, entry << log2_entry_words);
  return {{{a}, {b}, {c}, {d}}};
}

template <auto Filter, int Words>
Channels sample_words(Graph& graph, const Footprints& texture, PerFragment<TexelAddress> address) {
  const auto filtered = graph.run<fetch_and_filter<Filter, Words>>(texture.words(), address);
  return for_each_channel([&](Channel channel) {
    const auto [word, constant] = texture.source_of(channel);
    return word < 0 ? graph.constant(constant) : filtered[word];
  });
}

}  // namespace detail

/// Fetches a texel through `Filter(taps, weight_u, weight_v)`, which leaves equal taps unchanged.
template <auto Filter>
Channels sample(Graph& graph, const Footprints& texture, PerFragment<TexelAddress> address) {
  switch (texture.channels_stored()) {
    case 4: return detail::sample_words<Filter, 4>(graph, texture, address);
    case 3: return detail::sample_words<Filter, 3>(graph, texture, address);
    case 2: return detail::sample_words<Filter, 2>(graph, texture, address);
    default: return detail::sample_words<Filter, 1>(graph, texture, address);
  }
}

/// One channel's taps, for a texture whose channels need different filters.
inline PerFragment<Taps> fetch_taps(Graph& graph, const Footprints& texture, Channel channel,
                                    PerFragment<TexelAddress> address) {
  const auto [word, constant] = texture.source_of(channel);
  if (word < 0) return graph.uniform(Taps::of(constant, constant, constant, constant));
  return graph.run<detail::fetch>(texture.words(), texture.log2_entry_words(),
                                  address[&TexelAddress::entry])[word];
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
