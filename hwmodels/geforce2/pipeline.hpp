// The GeForce 2's units: its stages, wired as the state says.
#pragma once

#include "hwmodels/geforce2/device.hpp"
#include "hwmodels/geforce2/stages.hpp"
#include "raster/graph.hpp"

namespace retrobump::geforce2 {

template <Backend B>
void describe(Part part, const FrameState& state, const Draw& draw, ProgramBuilder& builder);

inline namespace RETROBUMP_BACKEND {

struct CombinerInputs {
  std::array<Channels, 2> colours, textures;
};

/// Sections 4 to 6.
Channels combine(Graph& graph, const Combiners& combiners, const CombinerInputs& inputs);

/// Section 7.
Channels blend(Graph& graph, const Blend& state, const Channels& source,
               const Channels& destination);

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::geforce2
