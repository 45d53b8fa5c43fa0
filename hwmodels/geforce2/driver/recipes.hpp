// The Dot3 recipes of section 8.
#pragma once

#include "hwmodels/geforce2/device.hpp"
#include "hwmodels/geforce2/driver/dot3_maps.hpp"
#include "hwmodels/geforce2/driver/vertex_program.hpp"
#include "hwmodels/host/geometry.hpp"

namespace retrobump::geforce2 {

constexpr bool has_highlight(Dot3Recipe recipe) {
  return recipe == Dot3Recipe::specular || recipe == Dot3Recipe::doom3;
}

/// The textures that serve every material.
struct SharedMaps {
  MipChain cube = normalisation_cube();
  MipChain radial = radial_falloff();
  MipChain axial = axial_falloff();
  MipChain white{std::array{Image<Argb>({1, 1}, 0xffffffff)}};
};

/// Turns a later pass into one that can be seen alone.
void isolate(Draw& draw);

/// Sends the passes for one side of one object.
void send_passes(Dot3Recipe recipe, const View& view, const Dot3Maps& maps,
                 const SharedMaps& shared, const host::ProjectedMesh& mesh,
                 host::DrawList<Draw>& list);

}  // namespace retrobump::geforce2
