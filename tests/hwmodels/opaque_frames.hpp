#pragma once

#include "tests/hwmodels/random_frames.hpp"

namespace retrobump::test {

/// These turn most of a frame's state into that of opaque surfaces, whose hidden fragments the tile
/// walker drops. Each condition for that is left as it was now and then.
void make_mostly_opaque(Random& random, std::vector<voodoo::Draw>& draws);
void make_mostly_opaque(Random& random, std::vector<pvr2::Draw>& draws);
void make_mostly_opaque(Random& random, std::vector<geforce2::Draw>& draws);
void make_mostly_opaque(Random& random, std::vector<g400::Draw>& draws);

/// Makes a few triangles of each mesh large and nearly parallel, so that bounds on their depths can
/// tell them apart, or only just cannot.
void stack_in_layers(Random& random, std::list<RandomMesh>& meshes);

}  // namespace retrobump::test
