#pragma once

#include <glm/vec2.hpp>

#include "base/aligned_vector.hpp"
#include "raster/units/footprints.hpp"
#include "scene/maps/relief.hpp"

namespace retrobump::ideal {

/// A repeating, mip-mapped texture of one or two floats a texel, at the entries that Footprints
/// uses. Each entry holds the texel and the one below it.
struct FloatMap {
  static FloatMap of_heights(const Relief& relief, Size size);
  static FloatMap of_slopes(const Relief& relief, Size size);

  AlignedVector<float> numbers;
  TextureShape shape;
  std::size_t texel_bytes = 0;  ///< Of all levels, counting each texel once.
};

}  // namespace retrobump::ideal
