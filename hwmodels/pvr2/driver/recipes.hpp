// The pass recipes of section 8.
#pragma once

#include <array>

#include "hwmodels/host/projected_mesh.hpp"
#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/driver/textures.hpp"
#include "hwmodels/pvr2/driver/vertex_program.hpp"

namespace retrobump::pvr2 {

/// The opaque pass and the translucent pass for one side of `mesh`.
std::array<Draw, 2> passes_of(BumpRecipe recipe, const Maps& maps, const Mesh& mesh,
                              const host::ProjectedMesh& projected, const Camera& camera,
                              const host::Lighting& lighting);

/// Turns either pass into one that can be seen alone.
void isolate(Draw& draw);

/// Returns a punch-through pass that stores depths where the mask is solid, and changes no colour.
/// A recipe's first pass then draws at those depths only, as its second does.
Draw cut_out(const Texture& mask, Draw& first_pass);

}  // namespace retrobump::pvr2
