#include "hwmodels/g400/device.hpp"

#include "hwmodels/g400/pipeline.hpp"

namespace retrobump::g400 {

void Device::draw(const FrameState& state, std::span<const Draw> draws, Rasterizer& rasterizer,
                  Frame& frame) {
  list_passes(draws, state.size, passes_);
  const auto describe_pass = [&](Backend backend, Part part, std::size_t pass,
                                 ProgramBuilder& builder) {
    for_backend(backend, [&]<Backend B>() { describe<B>(part, state, draws[pass], builder); });
  };
  const PixelLayout layout = layout_of(state.target);
  rasterizer.begin_frame(frame, state.size, without_alpha(layout), 16);
  rasterizer.draw({.clear = {from_argb(state.clear_colour, layout), 0xffff},
                   .passes = passes_,
                   .describe = describe_pass});
}

}  // namespace retrobump::g400
