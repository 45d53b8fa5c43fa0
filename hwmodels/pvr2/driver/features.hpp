// What a dumped frame uses.
#pragma once

#include "hwmodels/pvr2/chip.hpp"
#include "hwmodels/stream.hpp"

namespace retrobump::pvr2 {

/// Fills in the features, which count each triangle or quad once, and notes the GUESSes of section
/// 16 that the picture may rest on. The chip must be able to draw the frame.
void survey_features(const Chip& chip, const RegisterFile& registers, Played& played);

}  // namespace retrobump::pvr2
