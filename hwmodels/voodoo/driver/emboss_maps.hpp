// A material as the textures of the emboss recipes (section 12).
#pragma once

#include "hwmodels/host/held_maps.hpp"
#include "hwmodels/voodoo/texture_unit.hpp"
#include "scene/resample.hpp"
#include "scene/scene.hpp"

namespace retrobump::voodoo {

inline constexpr TextureLimits kTextureLimits{.largest = 256, .is_square = true};

enum class EmbossRecipe { two_units, three_passes, true_subtract, one_pass };

struct EmbossMaps {
  EmbossMaps(const Material& material, EmbossRecipe recipe, std::optional<float> chosen_shift,
             host::HeldMaps& held);

  const Texture* plain = nullptr;    ///< The heights that are read in place.
  const Texture* shifted = nullptr;  ///< The heights that are read toward the light.
  /// Null in the one-pass recipe, where `plain` holds the colour too.
  const Texture* base = nullptr;
  float shift = 0;                ///< In 256ths of the texture, for a light on the horizon.
  const Texture* mask = nullptr;  ///< The base map's alpha, if the surface is cut out.
  int least_alpha;
  glm::bvec2 is_clamped;
  glm::vec3 tint;
};

}  // namespace retrobump::voodoo
