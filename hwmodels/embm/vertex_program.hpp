#pragma once

#include "hwmodels/host/vertex_program.hpp"

namespace retrobump::embm {

/// How a vertex finds its place in the environment map (section 8).
enum class Mapping {
  normal,      ///< By its normal in the camera's space, for a sphere map of the light.
  reflection,  ///< By the eye's reflected ray, for a sphere map of the surroundings.
  spot,        ///< By the first light's direction in tangent space, for a light that is near.
  projected,   ///< By its position as the camera sees it, as in the BumpWaves sample.
};

/// What the vertex colour holds.
enum class VertexColour { none, attenuation, light };

struct VertexWork {
  Mapping mapping;
  VertexColour colour;
  float white;  ///< The colour of a vertex in full light.
};

/// In a spot map the light is overhead at the centre, and N.L = 1 - (distance / this)^2.
inline constexpr float kSpotRadius = 0.35F;

/// The projected picture's spans for each unit of x / z and y / z.
inline constexpr float kProjectedScale = 0.8F;

enum Stream : std::size_t {
  kCoordinates,  ///< u and v on the surface, then in the environment map.
  kDiffuse,      ///< Blue, green and red. Absent with VertexColour::none.
};

/// The camera's axes in world space: right, up and toward the viewer.
using CameraAxes = std::array<Float3, 3>;

template <Backend B>
void environment_vertices(const host::Lighting& lighting, const CameraAxes& axes, VertexWork work,
                          host::VertexJob& job);

}  // namespace retrobump::embm
