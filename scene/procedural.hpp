// The built-in materials. Their maps are 256x256 and repeat without a seam.
#pragma once

#include "scene/scene.hpp"

namespace retrobump::procedural {

/// Plateaus and pits on a chequered base: the benchmark's maps.
Material chequer();
/// Low round bosses on a plain base, gentle enough to leave seams visible.
Material studs();
Material bricks();
Material flagstones();
Material orange_peel();
/// Metal with marble veins cut into it, reflecting a studio.
Material marbled_metal();
/// Ripples that reflect an evening sky.
Material water();

}  // namespace retrobump::procedural
