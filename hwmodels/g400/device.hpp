// The G400 as Direct3D showed it, with vertices already in screen space.
#pragma once

#include <array>

#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/g400/registers.hpp"
#include "hwmodels/state_device.hpp"
#include "raster/units/sampler.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump::g400 {

inline constexpr int kMaxTextureSide = 2048;

using embm::BumpStage, embm::ColourStage, embm::decode_bump_map, embm::TextureStage;

/// The three texture stages run in this order, in one pass (section 1).
struct Draw {
  Triangles triangles;
  Cull cull = Cull::none;
  std::array<Attribute, 4> diffuse;  ///< 0..255, indexed by Channel.
  ColourStage base;
  BumpStage bump;
  ColourStage environment;
  DepthMode depth_mode = DepthMode::less;
  bool writes_depth = true;
  BlendFactor source_factor = BlendFactor::one;
  BlendFactor destination_factor = BlendFactor::zero;
  AlphaMode alpha_mode = AlphaMode::always;
  int alpha_reference = 0;
};

/// Depth has 16 bits and is cleared to the far plane.
struct FrameState {
  Size size;
  Target target = Target::argb8888;
  Argb clear_colour = 0;
  Variant variant;
};

inline FrameBuffer frame_buffer_of(const FrameState& state) {
  return {state.size, layout_of(state.target), 16, state.clear_colour};
}

template <Backend B>
void describe(Part part, const FrameState& state, const Draw& draw, ProgramBuilder& builder);

using Device = StateDevice<FrameState, Draw, Programs::shared>;

}  // namespace retrobump::g400
