// The PowerVR's units: its stages, wired as the control words say.
#pragma once

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/interpolator.hpp"
#include "hwmodels/pvr2/pixel_stages.hpp"
#include "raster/graph.hpp"

namespace retrobump::pvr2 {

template <Backend B>
void describe(Part part, const FrameState& state, const TilePass& pass, ProgramBuilder& builder);

/// Section 9, for the 16-bit modes.
template <Backend B>
void write_tile(const WriteOut& state, const TileRows& rows);

inline namespace RETROBUMP_BACKEND {

/// Section 8.
Channels shade(Graph& graph, Instruction instruction, const Channels& texel, const Channels& base);
Channels add_offset(Graph& graph, const Channels& colour, const Channels& offset);
Channels blend(Graph& graph, BlendFactor source_factor, BlendFactor destination_factor,
               const Channels& source, const Channels& destination);

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::pvr2
