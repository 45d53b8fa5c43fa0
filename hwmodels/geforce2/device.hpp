// The GeForce 2 as OpenGL showed it, with vertices already in screen space.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "hwmodels/geforce2/registers.hpp"
#include "raster/compare.hpp"
#include "raster/rasterizer.hpp"
#include "raster/sampler.hpp"
#include "raster/triangles.hpp"

namespace retrobump::geforce2 {

inline constexpr int kMaxTextureSide = 2048;

struct TextureUnit {
  const MipChain* texture = nullptr;  ///< Null turns the unit off, and it reads as zero.
  Sampler sampler;
  std::array<Attribute, 3> coordinates;  ///< s and t, or the direction into a cube map.
};

struct Draw {
  Triangles triangles;
  Cull cull = Cull::none;
  std::array<std::array<Attribute, 4>, 2> colours;  ///< 0..1, indexed by Channel.
  std::array<TextureUnit, 2> units;
  Combiners combiners;
  Comparison alpha_test = Comparison::always;
  int alpha_reference = 0;
  Comparison depth_test = Comparison::less;
  bool writes_depth = true;
  Blend blend;
  bool writes_rgb = true;
  bool writes_alpha = true;
};

/// There is no dither, because the chip's pattern is not known.
struct FrameState {
  Size size;
  PixelLayout layout = kArgb8888;  ///< Or kXrgb8888, kRgb565 or kXrgb1555.
  int depth_bits = 24;             ///< Or 16. Depth is cleared to the far plane.
  Argb clear_colour = 0;
  Rounding rounding = Rounding::once;
};

/// Clears the buffers and draws. The GeForce 3 shares this.
void draw_passes(const FrameState& state, std::span<const Pass> passes, Rasterizer& rasterizer,
                 Frame& frame, Describe describe);

class Device {
 public:
  /// The frame is shown without its alpha, which recipes use as a scratch value.
  void draw(const FrameState& state, std::span<const Draw> draws, Rasterizer& rasterizer,
            Frame& frame);

 private:
  std::vector<Pass> passes_;
};

}  // namespace retrobump::geforce2
