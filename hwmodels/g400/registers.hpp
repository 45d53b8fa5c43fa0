// The G400's state, as Direct3D showed it. Section numbers in this folder refer to
// docs/hardware/g400.md.
#pragma once

#include "hwmodels/embm/state.hpp"
#include "raster/colour.hpp"

namespace retrobump::g400 {

using embm::BumpFormat, embm::BumpMatrix, embm::Luminance, embm::Offsets, embm::Operation;

/// Other readings of the bump unit: open questions, and the mistakes that are easiest to make.
struct Variant {
  bool transposes_matrix = false;
  bool swaps_channels = false;
  Offsets offsets = Offsets::twos_complement;
  bool divides_by_127 = false;
  bool luminance_passes_one = false;
};

/// Each odd factor is the complement of the one before. "Other" is the destination for the
/// source's factor, and the reverse.
enum class BlendFactor {
  zero,
  one,
  other,
  inverse_other,
  source_alpha,
  inverse_source_alpha,
  destination_alpha,
  inverse_destination_alpha,
  source_alpha_saturate,
};

/// The chip's own compare codes, new against stored (section 7). It has no "never".
enum class DepthMode { always = 0, equal = 2, not_equal, less, less_equal, greater, greater_equal };
/// The alpha test has the same codes, for the pixel's alpha against the reference (section 6).
using AlphaMode = DepthMode;

/// The first four are the codes of MACCESS bits 31-30.
enum class Target { rgb565_dithered, rgb565, rgb555_dithered, rgb555, argb8888 };

constexpr PixelLayout layout_of(Target target) {
  return target == Target::argb8888 ? kArgb8888 : target <= Target::rgb565 ? kRgb565 : kXrgb1555;
}

constexpr bool is_dithered(Target target) {
  return target == Target::rgb565_dithered || target == Target::rgb555_dithered;
}

}  // namespace retrobump::g400
