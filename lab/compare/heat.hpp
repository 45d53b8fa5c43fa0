#pragma once

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "scene/colour_rounding.hpp"

namespace retrobump::lab {

/// Black at 0, through purple, red and orange, to pale yellow at 1.
inline Argb heat_colour(float share) {
  constexpr std::array<glm::vec3, 5> kStops{{{0, 0, 0},
                                             {0.34F, 0.06F, 0.43F},
                                             {0.74F, 0.21F, 0.33F},
                                             {0.98F, 0.56F, 0.04F},
                                             {0.99F, 1, 0.64F}}};
  const float place = std::clamp(share, 0.0F, 1.0F) * 4;
  const int stop = std::min(static_cast<int>(place), 3);
  return to_argb(glm::mix(kStops[stop], kStops[stop + 1], place - static_cast<float>(stop)));
}

}  // namespace retrobump::lab
