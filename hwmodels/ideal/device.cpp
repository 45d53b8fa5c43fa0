#include "hwmodels/ideal/device.hpp"

#include "hwmodels/state_device.hpp"

namespace retrobump::ideal {

void Device::draw(Size size, Argb clear_colour, std::span<const Draw> draws, Rasterizer& rasterizer,
                  Frame& frame) {
  check_corners(draws);
  list_passes(draws, size, passes_);
  const auto pipeline =
      make_pipeline([&](std::size_t pass) { return std::tie(draws[pass]); },
                    [](auto backend, Part part, ProgramBuilder& builder, const Draw& draw) {
                      describe<decltype(backend)::value>(part, draw, builder);
                    });
  canvas_.begin_frame({size, kXrgb8888, kDepthBits}, {clear_colour, (1 << kDepthBits) - 1});
  rasterizer.finish({.passes = passes_, .pipeline = &pipeline}, canvas_, frame);
}

}  // namespace retrobump::ideal
