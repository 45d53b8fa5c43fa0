// The Voodoo's units: its stages, wired as the registers say.
#pragma once

#include "hwmodels/voodoo/device.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"
#include "hwmodels/voodoo/texture_stages.hpp"
#include "raster/graph.hpp"
#include "raster/units/compare.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {

/// One TMU's iterators at a pixel.
struct TextureInputs {
  PerFragment<TextureIterator> s, t, w;
  PerTriangle<Log2> lod_base;
  PerFragment<Pixel> pixel;
  PerTriangle<I32> snapshot{};  ///< Only for a draw that reads snapshots.
};

struct Texel {
  PerFragment<Log2> lod;
  Channels colour;
};

/// Sections 5 and 6.
Texel texture_sample(Graph& graph, const State& state, int tmu, const Footprints& texture,
                     const TextureInputs& inputs);

/// Section 7.
Channels tmu_combine(Graph& graph, const State& state, int tmu, const Texel& local,
                     const Channels& other);
/// A whole TMU, which samples its texture and combines it with that of the TMU before it.
Channels texture_unit(Graph& graph, const Draw& draw, int tmu, const TextureInputs& inputs,
                      const Channels& other);
/// The FBI's "other" colour, which the chroma key and the alpha mask look at too.
Channels other_colour(Graph& graph, const State& state, const Channels& iterated,
                      const Channels& texture);

/// The FBI's iterators at a pixel. Colour and Z have been reduced.
struct Iterated {
  Channels colour;
  Number z;
  PerFragment<TextureIterator> w;
};

Channels color_combine(Graph& graph, const State& state, const Iterated& iterated,
                       const Channels& texture);

/// Discards the fragments that are not in `passed`, and tells the draw's census.
void apply_test(Graph& graph, const Draw& draw, Test test, PerFragment<Mask> passed);

/// Section 16. Each discards the fragments that fail.
void stipple(Graph& graph, const Draw& draw, PerTriangle<SnappedTriangle> vertices,
             PerFragment<Pixel> pixel);
void chroma_key(Graph& graph, const Draw& draw, const Channels& other);
void alpha_mask(Graph& graph, const Draw& draw, Number other_alpha);

/// Section 17.
Channels fog(Graph& graph, const State& state, const FogTable* table, Channels colour,
             const Iterated& iterated, PerFragment<Pixel> pixel);

struct DepthResult {
  PerFragment<Mask> passed;
  Number depth;  ///< What the pixel would store.
};

/// Section 8.
DepthResult depth_test(Graph& graph, const State& state, Number z, PerFragment<TextureIterator> w,
                       Number stored, std::optional<PerTriangle<DepthRange>> z_range = {});
/// Discards the fragments that fail.
void alpha_test(Graph& graph, const Draw& draw, Number alpha);
Channels alpha_blend(Graph& graph, const State& state, const Channels& source,
                     const Channels& before_fog, Number stored_colour, Number stored_aux,
                     PerFragment<Pixel> pixel);

/// Section 9.
Number dither(Graph& graph, const State& state, const Channels& colour, PerFragment<Pixel> pixel);

/// Dithers and stores, if fbzMode allows.
void write_colour(Graph& graph, const State& state, const Channels& colour,
                  PerFragment<Pixel> pixel);
/// Stores whichever of the two the aux buffer holds, if fbzMode allows.
void write_aux(Graph& graph, FbzMode mode, Number alpha, Number depth);

}  // namespace retrobump::voodoo::inline RETROBUMP_BACKEND
