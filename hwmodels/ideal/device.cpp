#include "hwmodels/ideal/device.hpp"

namespace retrobump::ideal {

void Device::draw(Size size, Argb clear_colour, std::span<const Draw> draws, Rasterizer& rasterizer,
                  Frame& frame) {
  list_passes(draws, size, passes_);
  const auto describe_pass = [&](Backend backend, Part part, std::size_t pass,
                                 ProgramBuilder& builder) {
    for_backend(backend, [&]<Backend B>() { describe<B>(part, draws[pass], builder); });
  };
  rasterizer.begin_frame(frame, size, kXrgb8888, kDepthBits);
  rasterizer.draw({.clear = {clear_colour, (1 << kDepthBits) - 1},
                   .passes = passes_,
                   .describe = describe_pass});
}

}  // namespace retrobump::ideal
