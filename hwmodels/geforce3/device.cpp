#include "hwmodels/geforce3/device.hpp"

namespace retrobump::geforce3 {

void Device::draw(const FrameState& state, std::span<const Draw> draws, Rasterizer& rasterizer,
                  Frame& frame) {
  list_passes(draws, state.size, passes_);
  geforce2::draw_passes(
      state, passes_, rasterizer, frame,
      [&](Backend backend, Part part, std::size_t pass, ProgramBuilder& builder) {
        for_backend(backend, [&]<Backend B>() { describe<B>(part, state, draws[pass], builder); });
      });
}

}  // namespace retrobump::geforce3
