// PowerVR Series 2 as a program sees it: a whole frame of polygons, sent before anything is drawn.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "hwmodels/draw_joiner.hpp"
#include "hwmodels/pvr2/registers.hpp"
#include "hwmodels/pvr2/tiles/list_renderer.hpp"
#include "hwmodels/pvr2/video_memory.hpp"
#include "raster/rasterizer.hpp"
#include "raster/units/footprints.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump::pvr2 {

/// The name under which a pixel's history shows the light word.
inline constexpr const char* kLightWordProbe = "K1, K2, K3, Q";

/// Throws an Error for a polygon that has no sure result on the chip.
void check(const Polygon& polygon);

struct Draw {
  /// The components of a Quad that holds all of a vertex's attributes.
  enum Component : int { kU, kV, kBase, kOffset };
  static Draw of(Polygon polygon, Triangles triangles, const Quad* attributes) {
    const auto part = [&](Component which) { return Attribute::of(attributes, which); };
    return {polygon, nullptr, triangles, part(kU), part(kV), part(kBase), part(kOffset)};
  }

  Polygon polygon;
  /// From a VideoMemory. Without it, a textured polygon reads the device's own.
  std::shared_ptr<const Footprints> texture;
  Triangles triangles;  ///< The chip's z is the position's kInverseW.
  Attribute u, v;
  Attribute base, offset;  ///< The bits of an Argb.
  /// Each triangle is then three corners of a quad, whose fourth is the vertex after its third.
  bool are_sprites = false;
};

struct FrameState {
  Size size;
  WriteOut output;
  float background_depth = 0;
  Argb background_colour = 0xff000000;
  Variant variant;
  /// FB_R_CTRL's fb_concat, 0 to 7 (section 9). It changes how the frame is shown, not its words.
  std::optional<int> concat;
  /// Whether the translucent list is sorted for each pixel. If not, it is drawn in the order sent.
  bool sorts_translucent = false;
  FrameRegisters registers;  ///< Only fog, the colour clamp and punch-through have a use for them.
};

/// Whether a frame has any of what only the tile script can draw. If not, the rasterizer's own
/// walkers give the same picture sooner, since they fuse a mesh's passes.
bool needs_lists(const FrameState& state, std::span<const Draw> draws);

/// What one pass over a tile does with a draw's triangles.
struct TilePass {
  enum class Unit {
    isp,   ///< Keeps the depth and the tag of the nearest triangle.
    tsp,   ///< Shades the pixels that still hold a triangle's tag.
    both,  ///< Shades the pixels that pass the depth test.
  };

  Unit unit;
  std::uint32_t first_tag;
  const Footprints* texture;  ///< If the pass samples one.

  static constexpr std::tuple kPerDraw{&TilePass::first_tag};
};

/// docs/library.md, "Devices", says how to use one. Its depths are the bits of binary32 numbers.
class Device {
 public:
  /// A whole frame at once. This is the fastest way, since the device keeps no picture afterwards.
  void draw(const FrameState& state, std::span<const Draw> draws, Rasterizer& rasterizer,
            Frame& frame);

  /// Clearing fills in the background.
  void begin_frame(const FrameState& state, Clear which = Clear::all);
  /// Draws the opaque list of `draws` over the picture, and then their translucent list. What they
  /// point to need only last until the call returns. Punch-through, sorting, sprites, fog and the
  /// colour clamp need the whole frame at once, and are refused here.
  void flush(std::span<const Draw> draws, Rasterizer& rasterizer);
  /// Writes out the picture as it stands. The device keeps all 8 bits of each channel.
  void read(Rasterizer& rasterizer, Frame& frame);

  VideoMemory memory;

 private:
  /// Null if it is not textured. The reference lasts until the next call.
  const std::shared_ptr<const Footprints>& texture_of(const Draw& draw);
  void draw_from_lists(const FrameState& state, std::span<const Draw> draws, Rasterizer& rasterizer,
                       Frame& frame);
  void plan_passes(std::span<const Draw> draws);
  void run(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* frame, bool keeps_picture);
  void run_passes(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* frame,
                  bool keeps_picture);

  FrameState state_;
  Canvas canvas_;
  DrawJoiner<Draw> joiner_;
  std::vector<Pass> passes_;
  /// For each pass.
  std::vector<TilePass> tile_passes_;
  std::vector<const Draw*> draws_;
  /// Those from `memory` that the current passes sample.
  std::vector<std::shared_ptr<const Footprints>> held_textures_;
  ListRenderer list_renderer_;
};

}  // namespace retrobump::pvr2
