// The G400's units: its stages, wired as the state says.
#pragma once

#include "hwmodels/g400/device.hpp"
#include "hwmodels/g400/stages.hpp"
#include "raster/graph.hpp"

namespace retrobump::g400::inline RETROBUMP_BACKEND {

/// Section 7. Discards the fragments that fail, and returns the depth.
Number depth_test(Graph& graph, DepthMode mode, const Interpolator& interpolator);
Channels diffuse_colour(Graph& graph, const Draw& draw, const Interpolator& interpolator);

/// Section 5.
TextureCoordinates coordinates_of(const TextureStage& state, const Interpolator& interpolator);
Channels look_up_texture(Graph& graph, const TextureStage& state, const TextureCoordinates& at);

/// Sections 2 to 4. `bump` is what look_up_bump() gives.
Channels look_up_bump(Graph& graph, const BumpStage& state, const Variant& variant,
                      const Interpolator& interpolator);
TextureCoordinates shifted(Graph& graph, const BumpStage& state, const Variant& variant,
                           const Channels& bump, const TextureCoordinates& at);
Channels apply_luminance(Graph& graph, const BumpStage& state, const Variant& variant,
                         const Channels& bump, const Channels& texel);

/// Section 6.
Channels combine_base(Graph& graph, const Draw& draw, const Channels& texel,
                      const Channels& current);
Channels combine_environment(Graph& graph, const Draw& draw, const Channels& texel,
                             const Channels& current);
/// Discards the fragments that fail.
void alpha_test(Graph& graph, const Draw& draw, Number alpha);
Channels blend(Graph& graph, BlendFactor source_factor, BlendFactor destination_factor,
               const Channels& source, const Channels& destination);

/// Section 7.
Channels stored_colour(Graph& graph, Target target);
Number pack_for(Graph& graph, Target target, const Channels& colour, PerFragment<Pixel> pixel);
void write_colour(Graph& graph, Target target, const Channels& colour);

}  // namespace retrobump::g400::inline RETROBUMP_BACKEND
