// Fixed-point values that are linear across the screen, as a chip's iterators hold them.
#pragma once

#include "raster/graph.hpp"
#include "raster/simd/fixed.hpp"
#include "raster/simd/wide.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

template <class Format>
struct IntegerPlane {
  Format start, dx, dy;
};

/// The same plane, starting `x` pixels to the right and `y` down.
template <class Format>
IntegerPlane<Format> moved_by(const IntegerPlane<Format>& plane, I32 x, I32 y) {
  return {{plane.start.raw + x * plane.dx.raw + y * plane.dy.raw}, plane.dx, plane.dy};
}

/// The value at a pixel of the tile at whose corner the plane starts.
template <class Format>
Format iterate(const IntegerPlane<Format>& plane, const Pixel& pixel) {
  if constexpr (Format::kBits <= 32) {
    return moved_by(plane, pixel.x, pixel.y).start;
  } else {
    // x and y are below 64. So the low words' upper 24 bits sum without overflow to within 128 of
    // the truth, which is enough to tell the carry without any 64-bit product.
    const auto sum = [&](auto part) {
      return part(plane.start.raw) + pixel.x * part(plane.dx.raw) + pixel.y * part(plane.dy.raw);
    };
    const I32 low = sum([](I64 value) { return value.low; });
    const I32 high = sum([](I64 value) { return value.high; });
    const I32 estimate = sum([](I64 value) { return shift_in_zeros(value.low, 8); });
    return {{low, high + ((estimate - shift_in_zeros(low, 8) + 128) >> 24)}};
  }
}

/// The least and the most that iterate() gives in a tile, unless it may wrap there.
template <class Format>
struct PlaneRange {
  Format least, most;
  Mask is_known;
};

template <class Format>
requires(Format::kBits <= 32) PlaneRange<Format> range_in_tile(const IntegerPlane<Format>& plane,
                                                               int tile_side) {
  const auto is_gentle = [](I32 step) { return (step > -(1 << 24)) & (step < 1 << 24); };
  const I32 across = plane.dx.raw * (tile_side - 1);
  const I32 down = plane.dy.raw * (tile_side - 1);
  const I32 least = plane.start.raw + min(across, 0) + min(down, 0);
  const I32 most = plane.start.raw + max(across, 0) + max(down, 0);
  return {{least},
          {most},
          is_gentle(plane.dx.raw) & is_gentle(plane.dy.raw) & (least <= plane.start.raw) &
              (most >= plane.start.raw)};
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
