// The G400's units, in the order of section 1.
#include "hwmodels/g400/units.hpp"

namespace retrobump::g400 {
namespace {

Channels base_texel(Graph& graph, const Draw& draw, const Interpolator& interpolator) {
  return look_up_texture(graph, draw.base, coordinates_of(draw.base, interpolator));
}

/// Steps 3 to 6: the dependent fetch.
Channels environment_texel(Graph& graph, const Draw& draw, const Variant& variant,
                           const Interpolator& interpolator) {
  TextureCoordinates at = coordinates_of(draw.environment, interpolator);
  if (draw.bump.texture == nullptr) return look_up_texture(graph, draw.environment, at);

  const Channels bump = look_up_bump(graph, draw.bump, variant, interpolator);
  at = shifted(graph, draw.bump, variant, bump, at);
  const Channels texel = look_up_texture(graph, draw.environment, at);
  return apply_luminance(graph, draw.bump, variant, bump, texel);
}

void describe_pixels(Graph& graph, const FrameState& state, const Draw& draw,
                     const Interpolator& interpolator) {
  const Number depth = depth_test(graph, draw.depth_mode, interpolator);
  Channels current = diffuse_colour(graph, draw, interpolator);
  if (draw.base.texture != nullptr) {
    current = combine_base(graph, draw, base_texel(graph, draw, interpolator), current);
  }
  if (draw.environment.texture != nullptr) {
    const Channels texel = environment_texel(graph, draw, state.variant, interpolator);
    current = combine_environment(graph, draw, texel, current);
  }
  alpha_test(graph, draw, current[kAlpha]);
  const Channels stored = stored_colour(graph, state.target);
  current = blend(graph, draw.source_factor, draw.destination_factor, current, stored);
  write_colour(graph, state.target, current);
  if (draw.writes_depth) graph.write_depth(depth);
}

}  // namespace

template <Backend B>
void describe(Part part, const FrameState& state, const Draw& draw, ProgramBuilder& builder) {
  describe_snapped(part, draw.triangles, draw.cull, builder,
                   [&](Graph& graph, const Interpolator& interpolator) {
                     describe_pixels(graph, state, draw, interpolator);
                   });
}
template void describe<kBackend>(Part, const FrameState&, const Draw&, ProgramBuilder&);

}  // namespace retrobump::g400
