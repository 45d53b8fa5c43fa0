// The chips' traces, restated for Direct3D 7. A picture points into its trace.
#pragma once

#include "hwmodels/g400/trace.hpp"
#include "hwmodels/geforce2/trace.hpp"
#include "players/direct3d/list.hpp"

namespace retrobump::players::direct3d {

Picture picture_of(const g400::Trace& trace);

/// Throws an Error that names any state that Direct3D 7 has no words for, as with most combiners.
Picture picture_of(const geforce2::Trace& trace);

}  // namespace retrobump::players::direct3d
