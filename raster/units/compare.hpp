#pragma once

#include <array>
#include <limits>
#include <optional>

#include "raster/graph.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

template <class T>
Mask satisfies(Comparison test, T value, T stored) {
  switch (test) {
    case Comparison::less: return value < stored;
    case Comparison::equal: return value == stored;
    case Comparison::less_equal: return value <= stored;
    case Comparison::greater: return value > stored;
    case Comparison::not_equal: return ~(value == stored);
    case Comparison::greater_equal: return value >= stored;
    default: return everywhere(test == Comparison::always);
  }
}

/// The words between which all of a triangle's depths in a tile lie.
struct DepthRange {
  I32 least, most;
  Mask is_known;
};

namespace detail {

template <Comparison Test, class T>
Mask satisfied(I32 value, I32 stored) {
  if constexpr (std::is_same_v<T, F32>) {
    return satisfies(Test, float_from_bits(value), float_from_bits(stored));
  } else {
    return satisfies(Test, value, stored);
  }
}

/// Real depths of 0 or less all count as one, which only keeps more fragments. NaN hides nothing.
template <class T>
I32 nearness(I32 depth, int lower_is_nearer) {
  if constexpr (std::is_same_v<T, F32>) {
    const F32 real = float_from_bits(depth);
    return select(real > 0.0F, depth ^ -lower_is_nearer,
                  select(real <= 0.0F, -lower_is_nearer, std::numeric_limits<std::int32_t>::min()));
  } else {
    return depth ^ -lower_is_nearer;
  }
}

/// The farthest, and the nearest.
template <class T>
std::array<I32, 2> nearness_range(const DepthRange& depths, int lower_is_nearer) {
  const I32 one = nearness<T>(depths.least, lower_is_nearer);
  const I32 other = nearness<T>(depths.most, lower_is_nearer);
  return {select(depths.is_known, min(one, other), std::numeric_limits<std::int32_t>::min()),
          select(depths.is_known, max(one, other), std::numeric_limits<std::int32_t>::max())};
}

template <class T>
PerFragment<Mask> wire_test(Graph& graph, Comparison test, Number value, Number stored) {
  using enum Comparison;
  switch (test) {
    case less: return graph.run<satisfied<less, T>>(value, stored);
    case equal: return graph.run<satisfied<equal, T>>(value, stored);
    case less_equal: return graph.run<satisfied<less_equal, T>>(value, stored);
    case greater: return graph.run<satisfied<greater, T>>(value, stored);
    case not_equal: return graph.run<satisfied<not_equal, T>>(value, stored);
    case greater_equal: return graph.run<satisfied<greater_equal, T>>(value, stored);
    default: return graph.uniform(everywhere(test == always));
  }
}

/// Tells the proof of opacity about each comparison with the depth buffer.
struct DepthWatcher {
  template <class T>
  static void see(Graph& graph, Comparison test, Number value, Number stored,
                  PerFragment<Mask> passed, const std::optional<PerTriangle<DepthRange>>& range) {
    if (stored != graph.read_depth() || graph.known(value) != nullptr) return;
    const int lower_is_nearer = or_equal(test) == Comparison::less_equal ? 1 : 0;
    graph.builder_->opacity.see_test(
        {passed.id, test, std::is_same_v<T, F32>, value.id,
         graph.run<nearness<T>>(value, lower_is_nearer).id,
         range ? std::optional(graph.run<nearness_range<T>>(*range, lower_is_nearer).id)
               : std::nullopt});
  }
};

}  // namespace detail

/// Wires satisfies() for words that hold a T, with the choice of test made outside the loop.
/// A depth test may give the `range` of its value, by which hidden spans are found sooner.
template <class T = I32>
PerFragment<Mask> compare(Graph& graph, Comparison test, Number value, Number stored,
                          const std::optional<PerTriangle<DepthRange>>& range = {}) {
  const auto passed = detail::wire_test<T>(graph, test, value, stored);
  detail::DepthWatcher::see<T>(graph, test, value, stored, passed, range);
  return passed;
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
