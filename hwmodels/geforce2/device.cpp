#include "hwmodels/geforce2/device.hpp"

#include "hwmodels/geforce2/pipeline.hpp"

namespace retrobump::geforce2 {

void draw_passes(const FrameState& state, std::span<const Pass> passes, Rasterizer& rasterizer,
                 Frame& frame, Describe describe) {
  rasterizer.begin_frame(frame, state.size, without_alpha(state.layout), state.depth_bits);
  rasterizer.draw(
      {.clear = {from_argb(state.clear_colour, state.layout), (1U << state.depth_bits) - 1},
       .passes = passes,
       .describe = describe});
}

void Device::draw(const FrameState& state, std::span<const Draw> draws, Rasterizer& rasterizer,
                  Frame& frame) {
  list_passes(draws, state.size, passes_);
  draw_passes(state, passes_, rasterizer, frame,
              [&](Backend backend, Part part, std::size_t pass, ProgramBuilder& builder) {
                for_backend(backend,
                            [&]<Backend B>() { describe<B>(part, state, draws[pass], builder); });
              });
}

}  // namespace retrobump::geforce2
