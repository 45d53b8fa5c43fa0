#pragma once

#include "hwmodels/geforce2/device.hpp"
#include "hwmodels/model.hpp"

namespace retrobump::geforce2 {

Model model();

/// The choice of frame buffer, which the GeForce 3 shares.
Switch target_switch();
FrameState frame_state_of(const Settings& settings);

}  // namespace retrobump::geforce2
