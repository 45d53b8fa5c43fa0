// The device of any chip that draws lists of triangles, each with one state, into one frame buffer.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hwmodels/draw_joiner.hpp"
#include "raster/pipeline.hpp"
#include "raster/rasterizer.hpp"

namespace retrobump {

/// Depth is cleared to the far plane.
struct FrameBuffer {
  Size size;
  PixelLayout layout = kXrgb8888;
  int depth_bits = 24;
  Argb clear_colour = 0;
};

/// Throws an Error for a layout or a depth that does not fit a word. The picture is shown without
/// its alpha, which recipes use as a scratch value.
void begin_frame_on(Canvas& canvas, const FrameBuffer& buffer, Clear which);

/// Throws an Error if a triangle names a vertex that is not there.
void check_corners(std::span<const Triangle> list, std::size_t vertex_count);

template <class Draw>
void check_corners(std::span<const Draw> draws) {
  for (const Draw& draw : draws) {
    const auto& [positions, list, end] = draw.triangles;
    if (positions != nullptr && end != nullptr) check_corners(list, end - positions);
  }
}

/// Never called. It tells the compiler that each chip's `describe` is a template.
template <Backend B>
void describe() = delete;

/// A Draw has `triangles` and `cull`. Beside the two types, a chip declares
/// `FrameBuffer frame_buffer_of(const State&)` and, for each back end,
/// `void describe<B>(Part, const State&, const Draw&, ProgramBuilder&)`.
/// docs/library.md, "Devices", says how to use one.
template <class State, class Draw, Programs Kind = Programs::per_pass>
class StateDevice {
 public:
  /// A whole frame at once. This is the fastest way, since the device keeps no picture afterwards.
  void draw(const State& state, std::span<const Draw> draws, Rasterizer& rasterizer, Frame& frame) {
    begin_frame(state);
    with_work(draws, rasterizer,
              [&](const Workload& work) { rasterizer.finish(work, canvas_, frame); });
  }

  void begin_frame(const State& state, Clear which = Clear::all) {
    begin_frame_on(canvas_, frame_buffer_of(state), which);
    state_ = state;
  }

  /// Draws over the picture. What `draws` point to need only last until the call returns.
  void flush(std::span<const Draw> draws, Rasterizer& rasterizer) {
    with_work(draws, rasterizer, [&](const Workload& work) { rasterizer.flush(work, canvas_); });
  }

  /// Copies the picture as it stands.
  void read(Rasterizer& rasterizer, Frame& frame) { rasterizer.show({}, canvas_, frame); }

 private:
  void with_work(std::span<const Draw> draws, const Rasterizer& rasterizer, const auto& use) {
    if constexpr (Kind == Programs::shared) {
      joiner_.with_joined(draws, rasterizer, [&](auto joined) { with_work(joined, use); });
    } else {
      with_work(draws, use);
    }
  }

  void with_work(std::span<const Draw> draws, const auto& use) {
    check_corners(draws);
    list_passes(draws, canvas_.format().size, passes_);
    const auto pipeline = make_pipeline<Kind>(
        [&](std::size_t pass) { return std::tie(std::as_const(*state_), draws[pass]); },
        [](auto backend, Part part, ProgramBuilder& builder, const auto&... states) {
          describe<decltype(backend)::value>(part, states..., builder);
        });
    use({.passes = passes_, .pipeline = &pipeline});
  }

  std::optional<State> state_;  ///< Set whenever the canvas has a picture.
  Canvas canvas_;
  DrawJoiner<Draw> joiner_;
  std::vector<Pass> passes_;
};

}  // namespace retrobump
