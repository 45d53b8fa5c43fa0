// The Voodoo's units: its stages, wired as the registers say.
#pragma once

#include "hwmodels/voodoo/device.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"
#include "hwmodels/voodoo/texture_stages.hpp"
#include "raster/graph.hpp"

namespace retrobump::voodoo {

template <Backend B>
void describe(Part part, const Draw& draw, ProgramBuilder& builder);

inline namespace RETROBUMP_BACKEND {

/// One TMU's iterators at a pixel.
struct TextureInputs {
  PerFragment<TextureIterator> s, t, w;
  PerTriangle<Log2> lod_base;
  PerFragment<Pixel> pixel;
};

struct Texel {
  PerFragment<Log2> lod;
  Channels colour;
};

/// Sections 5 and 6.
Texel texture_sample(Graph& graph, const State& state, int tmu, const Footprints& texture,
                     const TextureInputs& inputs);

/// Section 7.
Channels tmu_combine(Graph& graph, const TextureRegisters& registers, const Texel& local,
                     const Channels& other);
Channels color_combine(Graph& graph, const State& state, const Channels& iterated,
                       PerFragment<I32> z, const Channels& texture);

struct DepthResult {
  PerFragment<Mask> passed;
  PerFragment<I32> depth;  ///< What the pixel would store.
};

/// Section 8.
DepthResult depth_test(Graph& graph, const State& state, PerFragment<I32> z,
                       PerFragment<TextureIterator> w, PerFragment<I32> stored);
Channels alpha_blend(Graph& graph, const State& state, const Channels& source,
                     PerFragment<I32> stored_colour, PerFragment<I32> stored_aux,
                     PerFragment<Pixel> pixel);

/// Section 9.
PerFragment<I32> dither(Graph& graph, const State& state, const Channels& colour,
                        PerFragment<Pixel> pixel);

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::voodoo
