// Finding, fetching and weighing texel footprints. The chips differ in how they round.
#pragma once

#include <array>

#include "raster/graph.hpp"
#include "raster/simd/fixed.hpp"
#include "raster/units/footprints.hpp"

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
    return {pairs_of(t00, t01), pairs_of(t10, t11)};
  }

  /// t0 (one - weight) + t1 weight, for both rows at once.
  [[nodiscard]] Pairs weigh_columns(I32 weight, int one) const {
    return left * (twice(one) - twice(weight)) + right * twice(weight);
  }

  Pairs left, right;  ///< Each has the upper row in its low half.
};

/// upper (one - weight) + lower weight.
inline I32 weigh_rows(Pairs rows, I32 weight, int one) {
  return dot(rows, pairs_of(one - weight, weight));
}

/// The exact bilinear sum with weights in 256ths.
inline Fixed<16, 16> bilinear_sum(Taps taps, I32 weight_u, I32 weight_v) {
  // The rows reach 65280, so they are moved into the signed range and back.
  return {weigh_rows(taps.weigh_columns(weight_u, 256) - twice(32768), weight_v, 256) +
          (32768 << 8)};
}

/// The entry of texel (x, y), which lies inside a level with these sides.
inline I32 entry_of(I32 x, I32 y, I32 log2_width, I32 height) {
  return ((height + height + y) << log2_width) + y + x;
}

/// The reverse, for one lane.
inline Pixel texel_of(const TexelAddress& address, Size level) {
  const int index = first_lane(address.entry) - 2 * static_cast<int>(level.area());
  return {index % (level.width + 1), index / (level.width + 1)};
}

/// Wraps or clamps a coordinate and splits it into texel and weight. A linear filter gives the same
/// result whether the coordinate is clamped, as here, or each of its taps.
inline TexelAddress locate(TextureShape shape, I32 level, TexelCoordinate u, TexelCoordinate v,
                           Wrap wrap_u, Wrap wrap_v) {
  const auto limit = [&](TexelCoordinate coordinate, int log2_side, Wrap wrap) {
    const I32 last = I32((1 << log2_side) - 1) >> level;
    if (wrap == Wrap::clamp) coordinate.raw = clamp(coordinate.raw, 0, last << 8);
    return std::array{coordinate.whole() & last, coordinate.fraction(), last};
  };
  const auto [x, weight_u, last_x] = limit(u, shape.log2_width, wrap_u);
  const auto [y, weight_v, last_y] = limit(v, shape.log2_height, wrap_v);
  return {entry_of(x, y, max(shape.log2_width - level, 0), last_y + 1), weight_u, weight_v};
}

/// The words of an entry and of the one to its right.
template <int Slots>
using Footprint = std::array<I32, 2 * Footprints::entry_words(Slots)>;

template <int Slots>
Footprint<Slots> fetch(const Deferred<Addresses>& table, const I32& entry) {
  // Not const, here or below, or g++ 12 takes the vectors through the stack.
  auto words = load_quads<4 * Footprints::entry_words(Slots)>(table, entry);
  if constexpr (Slots > 2) {
    return words;
  } else {
    return {words[0], words[1]};
  }
}

/// A cache line holds eight or sixteen entries, so a few lanes stand for all.
template <int Slots>
void prefetch_footprints(const Deferred<Addresses>& table, const TexelAddress& address) {
  const std::uint32_t* entries = words_of(address.entry);
  constexpr std::size_t kEntryBytes = 4 * Footprints::entry_words(Slots);
  if (const std::byte* texels = table.batch.shared) {
    for (int lane = 3; lane < kLanes; lane += 8)
      prefetch_line(texels + kEntryBytes * entries[lane]);
    return;
  }
  const std::uint32_t* triangles = words_of(table.lane);
  for (int lane = 1; lane < kLanes; lane += 4)
    prefetch_line(table.batch.of_lane[triangles[lane] % kLanes] + kEntryBytes * entries[lane]);
}

/// For each function of a texture and an address in it, whose result has a word for each slot.
template <class Slots, Slots (*Function)(const Deferred<Addresses>&, const TexelAddress&)>
inline constexpr auto kPrefetcherOf<Function> = prefetch_footprints<sizeof(Slots) / sizeof(I32)>;

inline PerTriangle<Addresses> texels_of(Graph& graph, const Footprints& texture) {
  if (texture.words() == nullptr) throw_error("a draw samples a texture that has no texels");
  return graph.addresses(texture.words());
}

template <int Slots>
PerFragment<Footprint<Slots>> footprint_at(Graph& graph, const Footprints& texture,
                                           PerFragment<TexelAddress> address) {
  return graph.run<fetch<Slots>>(texels_of(graph, texture), address[&TexelAddress::entry]);
}

template <std::size_t Words>
Taps taps_in(const std::array<I32, Words>& footprint, int slot) {
  const auto column = [&](I32 word) {
    return slot % 2 == 0 ? low_bytes({word}) : shift_in_zeros(Pairs{word}, 8);
  };
  return {column(footprint[slot / 2]), column(footprint[Words / 2 + slot / 2])};
}

/// `tap` counts t00, t10, t01, t11.
template <int Slots>
I32 one_tap(const Footprint<Slots>& footprint, int slot, int tap) {
  const Taps taps = taps_in(footprint, slot);
  return field((tap % 2 == 0 ? taps.left : taps.right).bits, tap / 2 * 16, 8);
}

/// Shows a filter's work in a pixel's history. `tap(i)` gives the colour of t00, t10, t01 or t11.
template <class Tap>
void probe_filter(Graph& graph, Number weight_u, Number weight_v, const Tap& tap,
                  const Channels& texel) {
  graph.probe("bilinear", {{"weight along u", weight_u},
                           {"weight along v", weight_v},
                           {"t00", tap(0)},
                           {"t10", tap(1)},
                           {"t01", tap(2)},
                           {"t11", tap(3)},
                           {"texel", texel}});
}

namespace detail {

template <auto Filter, int Slots>
std::array<I32, Slots> fetch_and_filter(const Deferred<Addresses>& table,
                                        const TexelAddress& address) {
  auto footprint = fetch<Slots>(table, address.entry);
  // Copies, since the compiler must think that each result overwrites the address.
  const I32 weight_u = address.weight_u;
  const I32 weight_v = address.weight_v;
  std::array<I32, Slots> filtered;
  for (int slot = 0; slot < Slots; ++slot) {
    filtered[slot] = Filter(taps_in(footprint, slot), weight_u, weight_v);
  }
  return filtered;
}

template <auto Filter, int Slots>
Channels sample_slots(Graph& graph, const Footprints& texture, PerFragment<TexelAddress> address) {
  const auto filtered =
      graph.run<fetch_and_filter<Filter, Slots>>(texels_of(graph, texture), address);
  const auto channels = [&](const auto& in_slot) {
    return for_each_channel([&](Channel channel) {
      const auto [slot, constant] = texture.source_of(channel);
      return slot < 0 ? graph.constant(constant) : in_slot(slot);
    });
  };
  const Channels texel = channels([&](int slot) { return filtered[slot]; });
  graph.for_history([&] {
    const auto footprint = footprint_at<(Slots + 1) / 2 * 2>(graph, texture, address);
    const auto tap = [&](int which) {
      return channels([&](int slot) {
        return graph.run<one_tap<(Slots + 1) / 2 * 2>>(footprint, slot, which);
      });
    };
    probe_filter(graph, address[&TexelAddress::weight_u], address[&TexelAddress::weight_v], tap,
                 texel);
  });
  return texel;
}

}  // namespace detail

/// Fetches a texel through `Filter(taps, weight_u, weight_v)`, which leaves equal taps unchanged.
template <auto Filter>
Channels sample(Graph& graph, const Footprints& texture, PerFragment<TexelAddress> address) {
  switch (texture.channels_stored()) {
    case 4: return detail::sample_slots<Filter, 4>(graph, texture, address);
    case 3: return detail::sample_slots<Filter, 3>(graph, texture, address);
    case 2: return detail::sample_slots<Filter, 2>(graph, texture, address);
    default: return detail::sample_slots<Filter, 1>(graph, texture, address);
  }
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
