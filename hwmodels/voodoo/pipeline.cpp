// The Voodoo's units, in the order of its fact sheet.
#include "hwmodels/voodoo/pipeline.hpp"

#include "hwmodels/voodoo/iterators.hpp"
#include "hwmodels/voodoo/parameters.hpp"
#include "hwmodels/voodoo/units.hpp"

namespace retrobump::voodoo {
namespace {

template <class Parameters>
void describe_pixels(Graph& graph, const Draw& draw, const Parameters& parameters) {
  const State& state = draw.state;
  const auto uses_tmu = [&](int tmu) {
    return state.colour_path.textures() && (draw.textures[tmu] || draw.snapshots[tmu] != nullptr);
  };

  const Iterators iterators(graph, state, parameters);
  const auto pixel = iterators.pixel();
  stipple(graph, draw, iterators.vertices(), pixel);
  const Number z = iterators.z();
  const auto [passed, depth] =
      depth_test(graph, state, z, iterators.w_for_depth(), graph.read_depth(), iterators.z_range());
  apply_test(graph, draw, Test::depth, passed);
  Channels texture = graph.constant_colour(state.configuration);
  if (uses_tmu(1)) texture = texture_unit(graph, draw, 1, iterators.of_tmu(1), texture);
  if (uses_tmu(0)) texture = texture_unit(graph, draw, 0, iterators.of_tmu(0), texture);
  const Iterated iterated{iterators.colour(), z, iterators.w()};
  const Channels other = other_colour(graph, state, iterated.colour, texture);
  chroma_key(graph, draw, other);
  alpha_mask(graph, draw, other[kAlpha]);
  const Channels combined = color_combine(graph, state, iterated, texture);
  alpha_test(graph, draw, combined[kAlpha]);
  Channels colour = fog(graph, state, draw.fog_table.get(), combined, iterated, pixel);
  colour =
      alpha_blend(graph, state, colour, combined, graph.read_colour(), graph.read_depth(), pixel);
  write_colour(graph, state, colour, pixel);
  write_aux(graph, state.fbz_mode, colour[kAlpha], depth);
}

template <class Parameters>
void describe_triangles(Graph& graph, Part part, const Draw& draw, Parameters parameters) {
  switch (part) {
    case Part::bounds: return graph.yield(chosen_bounds(graph, draw.state, parameters.bounds()));
    case Part::coverage: return chosen_coverage(graph, draw.state, parameters);
    case Part::pixels: parameters.sort_corners(); return describe_pixels(graph, draw, parameters);
  }
}

void describe_fill(Graph& graph, Part part, const State& state) {
  const Mask always = everywhere(true);
  if (part == Part::bounds) {
    graph.yield(
        graph.uniform<Rate::triangle>(Bounds{0, 0, kMaxFrameSide, kMaxFrameSide, always, ~always}));
  } else if (part == Part::coverage) {
    const Edge open(0, 0, 0);
    cover(graph, graph.uniform<Rate::triangle>(Outline<>{0, kMaxTileSide, {open, open, open}}));
  } else {
    write_colour(graph, chosen_fill(state), graph.per_draw_colour(state.color1),
                 pixel_before_flip(graph, state));
    if (state.fbz_mode.writes_aux()) graph.write_depth(graph.constant(fill_aux_word(state)));
  }
}

}  // namespace

template <Backend B>
void describe(Part part, const Draw& draw, ProgramBuilder& builder) {
  Graph graph(builder);
  if (const auto* glide = std::get_if<GlideTriangles>(&draw.source)) {
    describe_triangles(graph, part, draw, GlideParameters(graph, draw.state, *glide));
  } else if (const auto* held = std::get_if<HeldTriangles>(&draw.source)) {
    describe_triangles(graph, part, draw, HeldParameters(graph, draw.state, *held));
  } else {
    describe_fill(graph, part, draw.state);
  }
}
template void describe<kBackend>(Part, const Draw&, ProgramBuilder&);

}  // namespace retrobump::voodoo
