// What the GeForce 3 adds to the GeForce 2's pixel path and the G400's perturb(), as measured on
// the Xbox's NV2A: docs/hardware/geforce2.md, section 9.
#pragma once

#include "hwmodels/g400/stages.hpp"

namespace retrobump::geforce3::inline RETROBUMP_BACKEND {

/// `texbeml`. Unlike Direct3D's fixed function, the factor may pass 1. SILICON, on 99 % of the
/// samples; the hardware is one level higher on the rest.
inline I32 apply_luminance(I32 texel, I32 l, g400::Luminance state) {
  const F32 in_255ths = to_float(texel) * (to_float(l) * state.scale + 255 * state.offset);
  return truncate(clamp(in_255ths / 255.0F, 0.0F, 255.0F));
}

}  // namespace retrobump::geforce3::inline RETROBUMP_BACKEND
