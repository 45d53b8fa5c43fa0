// The Voodoo as a program sees it: register state, textures, and triangles in screen space.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "hwmodels/draw_joiner.hpp"
#include "hwmodels/voodoo/registers.hpp"
#include "raster/rasterizer.hpp"
#include "raster/simd/small_table.hpp"
#include "raster/units/footprints.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump::voodoo {

/// Vertices for Glide's set-up, which fills the floating-point registers from them.
struct GlideTriangles {
  struct Coordinates {
    Attribute s, t;  ///< 256 to the texture's longer side; not yet divided by w.
  };

  Triangles triangles;
  Cull cull = Cull::none;
  std::array<Attribute, 4> colour;  ///< 0..255, indexed by Channel.
  std::array<Coordinates, kTextureUnits> tmu;
};

/// A triangle's parameter registers as the chip holds them when the draw command arrives.
struct HeldTriangle {
  /// Vertices A, B and C; or a start, a d/dx and a d/dy. The fourth word fills up a 128-bit load.
  using Words = std::array<std::int32_t, 4>;
  struct WideWords {
    Words low, high;
  };
  struct Tmu {
    WideWords s, t, w;
  };

  Words x, y;
  std::array<Words, 4> colour;  ///< Indexed by Channel.
  Words z;
  WideWords w;
  std::array<Tmu, kTextureUnits> tmu;
  /// Where each TMU's snapshot is, if the draw reads any; then the draw command's word.
  Words extras;

  static constexpr int kCommand = kTextureUnits;
};

using HeldTriangles = std::span<const HeldTriangle>;

/// Fills the clip rectangle from color1 and zaColor.
struct FastFill {};

/// The tests at which a Census counts fragments.
enum class Test { stipple, depth, chroma, alpha };
using Census = std::array<Tally, 4>;

struct Draw {
  State state;
  /// What each TMU's registers name; see TextureUnit. Needed only if the state textures.
  std::array<std::shared_ptr<const Footprints>, kTextureUnits> textures;
  std::variant<FastFill, GlideTriangles, HeldTriangles> source;

  std::shared_ptr<const FogTable> fog_table;  ///< Needed only if fogMode reads it.
  /// For held triangles, in place of a decoded texture: the words of a Snapshots.
  std::array<const std::uint32_t*, kTextureUnits> snapshots{};
  Census* census = nullptr;  ///< May be null.
};

/// For the DrawJoiner.
template <class AnyDraw>
requires std::is_same_v<const AnyDraw, const Draw>
auto* triangles_of(AnyDraw& draw) {
  auto* glide = std::get_if<GlideTriangles>(&draw.source);
  return glide != nullptr ? &glide->triangles : nullptr;
}

/// Rows of 16-bit words, `stride` words apart. The two buffers must not overlap.
struct Buffers {
  std::uint16_t* colour = nullptr;
  std::uint16_t* aux = nullptr;  ///< May be null.
  int stride = 0;
  Size size;

  bool operator==(const Buffers&) const = default;
};

/// Calls for one frame: any number that draw `more`, then one that draws the `last` passes.
enum class Passes { more, last };

/// Draws into an RGB565 colour buffer and a 16-bit aux buffer, which start at zero.
class Device {
 public:
  void begin_frame(Rasterizer& rasterizer, Frame& frame, Size size);
  /// What `draws` point to must last until the call returns.
  void draw(std::span<const Draw> draws, Passes passes = Passes::last);
  /// Draws over what the caller's own buffers hold. It needs no begin_frame().
  void draw(std::span<const Draw> draws, Rasterizer& rasterizer, const Buffers& buffers);

 private:
  void run(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* finished);
  void run_passes(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* finished);

  Rasterizer* rasterizer_ = nullptr;
  Frame* frame_ = nullptr;
  Canvas canvas_;
  bool has_drawn_ = false;
  DrawJoiner<Draw> joiner_;
  std::vector<Pass> passes_;
};

}  // namespace retrobump::voodoo
