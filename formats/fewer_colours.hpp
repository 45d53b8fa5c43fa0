#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/colour.hpp"

namespace retrobump {

struct IndexedPixels {
  std::vector<Argb> palette;
  std::vector<std::uint8_t> indices;  ///< One for each pixel.
};

/// Opaque pixels in at most `most_colours` colours, up to 256. If they have no more, none changes.
/// The set of colours with the largest squared error is always the next to be cut in two, so that a
/// plain background takes one entry however large it is.
IndexedPixels with_fewer_colours(std::span<const Argb> pixels, std::size_t most_colours);

}  // namespace retrobump
