// A frame in the terms of Direct3D 7, and the commands by which guest.c draws it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "hwmodels/embm/state.hpp"
#include "players/command_list.hpp"
#include "raster/units/compare.hpp"

namespace retrobump::players::direct3d {

/// A format is the eight words of a DDPIXELFORMAT. A command that only tries does nothing if an
/// earlier one has succeeded, so several in a row are alternatives.
enum class Operation {
  screen = 1,  ///< In full screen, sets the mode `a` by `b` of `c` bits.
  target,      ///< Makes a target of `a` by `b`, in the payload's format.
  device,      ///< Tries to make a device, with a depth buffer in the payload's format.
  texture,  ///< Tries to make texture `a`, with sides `b` and `c` levels, from a format and texels.
  begin,    ///< Clears the target to `a`, and the depth to the far plane.
  render_state,  ///< Sets state `a` to `b`.
  stage_state,   ///< In texture stage `a`, sets state `b` to `c`.
  bind,          ///< Gives texture stage `a` the texture `b`, or none for 0.
  draw,          ///< A list of triangles: the payload's `b` vertices, in the vertex format `a`.
  save,          ///< The payload's `c` bytes, then `a` bytes of each row, padded to `b`.
};

/// D3DTEXTUREOP. The first argument is the texel, and the second the colour so far.
enum class TextureOperation {
  disable = 1,
  select_texel,
  select_current,
  modulate,
  modulate_2x,
  modulate_4x,
  add,
  add_signed,
  subtract = 10,
  bump = 22,
  bump_with_luminance,
  dot3,
};

/// D3DBLEND.
enum class Factor {
  zero = 1,
  one,
  source_colour,
  inverse_source_colour,
  source_alpha,
  inverse_source_alpha,
  destination_alpha,
  inverse_destination_alpha,
  destination_colour,
  inverse_destination_colour,
  source_alpha_saturate,
};

struct Stage {
  embm::TextureStage sampling;
  std::string_view format;  ///< The texture's, as the trace names it.
  TextureOperation colour = TextureOperation::select_texel;
  TextureOperation alpha = TextureOperation::select_current;
  float lod_bias = 0;
  embm::BumpMatrix matrix;
  embm::Luminance luminance;
};

struct Draw {
  Triangles triangles;
  Cull cull = Cull::none;
  std::array<Attribute, 4> diffuse;  ///< Indexed by Channel.
  std::vector<Stage> stages;
  Comparison depth_test = Comparison::less;
  bool writes_depth = true;
  Factor source_factor = Factor::one;
  Factor destination_factor = Factor::zero;
  Comparison alpha_test = Comparison::always;
  int alpha_reference = 0;
};

struct Picture {
  Size size;
  PixelLayout layout;
  bool dithers = false;
  int depth_bits = 16;
  Argb clear_colour = 0;
  float white = 255;  ///< Of the diffuse colours.
  std::vector<Draw> draws;
};

/// Throws an Error that says what Direct3D 7 or the guest cannot take.
CommandList list_for(const Picture& picture);

}  // namespace retrobump::players::direct3d
