// The heights and the shift that make emboss show a relief at its true depth.
#pragma once

#include <optional>

#include "base/image.hpp"
#include "scene/maps/relief.hpp"

namespace retrobump::voodoo {

/// Emboss shows H(p) - H(p + shift), which is about the slope times the shift. A long shift gives
/// deep bumps, but draws each fine edge twice. So a fine map gets a short one, and heights that are
/// steeper in return.
struct EmbossHeights {
  /// `size` is square. With a `chosen_shift`, the heights are only stretched from 0 to 1.
  EmbossHeights(const Relief& relief, Size size, std::optional<float> chosen_shift);

  Image<float> heights;  ///< From 0 to 1.
  float shift;           ///< In 256ths of the texture, for a light on the horizon and strength 1.
};

}  // namespace retrobump::voodoo
