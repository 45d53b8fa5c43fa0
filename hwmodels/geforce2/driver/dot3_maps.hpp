// The textures of the Dot3 recipes. All are A8R8G8B8.
#pragma once

#include "hwmodels/geforce2/device.hpp"
#include "hwmodels/host/held_maps.hpp"
#include "scene/resample.hpp"
#include "scene/scene.hpp"

namespace retrobump::geforce2 {

inline constexpr TextureLimits kTextureLimits{.largest = kMaxTextureSide};

/// Its direction in red, green and blue, and its length in alpha.
Argb encode_vector(glm::vec3 vector);

struct Dot3Maps {
  Dot3Maps(const Material& material, host::HeldMaps& held);

  const MipChain& normals;  ///< Alpha holds the mean normal's length, which dims minified bumps.
  const MipChain& base;
  float specular;
  Sampler sampler;
  int least_alpha;
  glm::vec3 tint;
};

/// Six faces of 32x32 whose texels are their own unit direction (section 3).
MipChain normalisation_cube();

/// Over coordinates -1..1: x^2 + y^2 in alpha, and one minus that in RGB.
MipChain radial_falloff();
/// x^2 in alpha.
MipChain axial_falloff();

}  // namespace retrobump::geforce2
