#pragma once

#include "raster/lanes.hpp"

namespace retrobump {

/// A depth or alpha test of a new value against a stored one. Bit 0 passes on less, bit 1 on equal
/// and bit 2 on greater, which is how most chips of the period encode it.
enum class Comparison { never, less, equal, less_equal, greater, not_equal, greater_equal, always };

inline namespace RETROBUMP_BACKEND {

template <class Number>
Mask passes(Comparison test, Number value, Number stored) {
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

inline Mask both(Mask a, Mask b) { return a & b; }

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump
