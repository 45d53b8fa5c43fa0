// The device of the floating-point references: no chip, but the same walkers and back ends. It has
// 8 bits a channel and 24 of depth.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "hwmodels/embm/state.hpp"
#include "hwmodels/host/vertex_program.hpp"
#include "hwmodels/state_device.hpp"
#include "raster/units/sampler.hpp"
#include "shaders_cpu/lighting.hpp"
#include "shaders_cpu/parallax.hpp"

namespace retrobump::ideal {

inline constexpr int kMaxTextureSide = 4096;
inline constexpr int kDepthBits = 24;

enum class Technique { plain, blinn, normal_map, parallax };

constexpr bool works_in_tangent_space(Technique technique) {
  return technique >= Technique::normal_map;
}

/// A FloatMap as a pipeline sees it.
struct FloatTexture {
  const float* numbers = nullptr;
  TextureShape shape;
};

/// A mesh under lights. See vertex_program.hpp for its streams.
struct LitSurface {
  Technique technique;
  std::array<const Quad*, host::kMaxStreams> streams;
  const host::Lighting* lighting;
  shaders::Finish finish;
  shaders::Parallax parallax;
  const MipChain* base;
  const MipChain* normals;
  FloatTexture relief;  ///< Slopes for Blinn's method; heights, 0..1, for parallax.
  Sampler sampler;
  int least_alpha = 0;    ///< See Material.
  Float3 tint{1, 1, 1};   ///< Indexed by Channel.
  float slope_scale = 1;  ///< The part of the strength that is not in the maps.
};

/// One axis of one light, added to the frame.
struct SpriteAxis {
  Channel axis;
  const MipChain* positive;
  const MipChain* negative;
  Attribute u, v, reach;
  Float3 colour;
};

/// Multiplies the frame.
struct SpriteColour {
  const MipChain* texture;
  Attribute u, v;
};

struct Fake2d {
  /// For each pixel, gx and gy as signed halves; then three words that loads may run into.
  const std::uint32_t* gradients;
  Size size;
  int light_x, light_y;
};

struct Draw {
  Triangles triangles;
  Cull cull = Cull::none;
  std::variant<LitSurface, embm::Draw, SpriteAxis, SpriteColour, Fake2d> shader;
};

struct FrameState {
  Size size;
  Argb clear_colour = 0;
};

inline FrameBuffer frame_buffer_of(const FrameState& state) {
  return {.size = state.size, .depth_bits = kDepthBits, .clear_colour = state.clear_colour};
}

template <Backend B>
void describe(Part part, const FrameState& state, const Draw& draw, ProgramBuilder& builder);

using Device = StateDevice<FrameState, Draw, Programs::shared>;

}  // namespace retrobump::ideal
