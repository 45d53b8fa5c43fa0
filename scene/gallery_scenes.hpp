// Built-in scenes that show each chip at what it was sold for: docs/gallery.md.
#pragma once

#include "scene/description.hpp"

namespace retrobump::gallery {

/// Emboss: raised ornament on metal.
SceneDescription ring();
/// Perturbed normals: fine relief on flat faces, where one light for each triangle is enough.
SceneDescription coin();
/// Dot3: lamps that are near, with their falloff and highlights at each pixel.
SceneDescription corridor();
/// EMBM: a reflection that ripples.
SceneDescription pool();
/// EMBM with luminance: a highlight that only the seas take.
SceneDescription planet();

}  // namespace retrobump::gallery
