// Section 6's last steps for a texture that has not been decoded; see snapshots.hpp.
#pragma once

#include "hwmodels/voodoo/alternatives.hpp"
#include "hwmodels/voodoo/snapshots.hpp"
#include "raster/units/packing.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {

/// A number for each of t00, t10, t01 and t11.
using FourTaps = std::array<I32, 4>;

inline I32 snapshot_word(const Deferred<Addresses>& words, const I32& index) {
  return load_quads<4>(words, index)[0];
}

inline FourTaps tap_addresses(const Deferred<Addresses>& words, I32 snapshot, Addressing addressing,
                              int bytes, const SamplePoint& point) {
  const auto limit = [](I32 index, I32 log2_side, Wrap wrap) {
    const I32 last = (I32(1) << log2_side) - 1;
    return wrap == Wrap::clamp ? clamp(index, 0, last) : index & last;
  };
  const I32 log2_width = max(addressing.shape.log2_width - point.level, 0);
  const I32 log2_height = max(addressing.shape.log2_height - point.level, 0);
  const I32 start = snapshot_word(words, snapshot + Snapshots::kLevels + point.level);
  FourTaps addresses;
  for (int tap = 0; tap < 4; ++tap) {
    const I32 column = limit(point.u.whole() + tap % 2, log2_width, addressing.wrap_s);
    const I32 row = limit(point.v.whole() + tap / 2, log2_height, addressing.wrap_t);
    addresses[tap] = start + (((row << log2_width) + column) << (bytes - 1));
  }
  return addresses;
}

inline I32 raw_texel(const Deferred<Addresses>& words, I32 address) {
  const I32 page = snapshot_word(words, address >> Snapshots::kLog2PageBytes);
  const I32 word = snapshot_word(words, page + ((address & (Snapshots::kPageBytes - 1)) >> 2));
  return word >> ((address & 3) << 3);
}

inline std::array<I32, 4> snapshot_tables(const Addresses& words, const I32& snapshot) {
  return load_quads<4>(words, snapshot);
}

inline I32 tap_colour(const Deferred<Addresses>& words, I32 low_table, I32 high_table, int bytes,
                      I32 texel) {
  const I32 low = snapshot_word(words, low_table + (texel & 255));
  return bytes == 1 ? low : low | snapshot_word(words, high_table + field(texel, 8, 8));
}

template <auto Filter>
I32 filter_channel(I32 t00, I32 t10, I32 t01, I32 t11, const SamplePoint& point, Channel channel) {
  const auto byte = [&](I32 colour) { return field(colour, 8 * channel, 8); };
  return Filter(Taps::of(byte(t00), byte(t10), byte(t01), byte(t11)), point.u.fraction(),
                point.v.fraction());
}

inline Channels sample_snapshot(Graph& graph, PerTriangle<Addresses> words,
                                PerTriangle<I32> snapshot, const Addressing& addressing, int bytes,
                                const Variant& variant, PerFragment<SamplePoint> point) {
  const auto addresses = graph.run<tap_addresses>(words, snapshot, addressing, bytes, point);
  const auto tables = graph.run<snapshot_tables>(words, snapshot);
  std::array<Number, 4> taps{};
  for (int tap = 0; tap < 4; ++tap) {
    taps[tap] =
        graph.run<tap_colour>(words, tables[Snapshots::kLowTable], tables[Snapshots::kHighTable],
                              bytes, graph.run<raw_texel>(words, addresses[tap]));
  }
  const Channels texel = for_each_channel([&](Channel channel) {
    return variant.truncates_filter_rows ? graph.run<filter_channel<bilinear_by_bytes>>(
                                               taps[0], taps[1], taps[2], taps[3], point, channel)
                                         : graph.run<filter_channel<bilinear>>(
                                               taps[0], taps[1], taps[2], taps[3], point, channel);
  });
  graph.for_history([&] {
    const auto tap = [&](int which) { return unpack(graph, taps[which], kArgb8888); };
    const auto weight = [&](PerFragment<TexelCoordinate> coordinate) {
      return graph.run<low_byte>(coordinate[&TexelCoordinate::raw]);
    };
    probe_filter(graph, weight(point[&SamplePoint::u]), weight(point[&SamplePoint::v]), tap, texel);
  });
  return texel;
}

}  // namespace retrobump::voodoo::inline RETROBUMP_BACKEND
