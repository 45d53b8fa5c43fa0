// The PowerVR's units, in the order of its fact sheet.
#include "hwmodels/pvr2/pipeline.hpp"

#include "hwmodels/pvr2/units.hpp"
#include "raster/units/write_out.hpp"

namespace retrobump::pvr2 {
namespace {

/// A pass has none of the polygons that need other values than these.
constexpr FrameRegisters kUsualRegisters;

Channels shade_at(Graph& graph, const Polygon& polygon, const Tsp& unit) {
  const auto [list, isp, tsp, control] = polygon;
  Channels colour = unit.base_colour();
  if (isp.is_textured()) {
    const bool is_bump = polygon.is_bump_mapped();
    const auto address = unit.texel_address();
    const Channels texel = is_bump ? unit.bump_texel(address) : unit.colour_texel(address);
    colour = shade(graph, tsp.instruction(), texel, colour);
    if (isp.has_offset() && !is_bump) colour = add_offset(graph, colour, unit.offset_colour());
  }
  if (tsp.clamps_colour()) colour = unit.clamped(colour);
  if (tsp.fog() != FogMode::none) colour = unit.with_fog(colour);
  return polygon.is_trilinear() ? unit.with_trilinear_weight(colour) : colour;
}

Channels shaded_colour(Graph& graph, const ShadingState& state, const CornerSource& corners,
                       const SetUp& setup, Number distance) {
  const Polygon& polygon = state.draw.polygon;
  const auto at = [&](int hx, int hy) {
    const SamplePoint point{state.registers.tsp_samples_centres ? 0 : 1,
                            polygon.tsp.supersamples() ? 1 : 0, hx, hy};
    return shade_at(graph, polygon, Tsp(graph, state, corners, setup, distance, point));
  };
  return polygon.tsp.supersamples() ? average(graph, {at(0, 0), at(1, 0), at(0, 1), at(1, 1)})
                                    : at(0, 0);
}

void describe_pixels(Graph& graph, const Variant& variant, const Draw& draw, const TilePass& pass,
                     const CornerSource& corners, const SetUp& setup) {
  if (pass.unit != TilePass::Unit::tsp) depth_test(graph, draw.polygon.isp, setup);
  if (pass.unit == TilePass::Unit::isp) return write_tag(graph, pass);
  if (pass.unit == TilePass::Unit::tsp) tag_test(graph, pass);
  const ShadingState state{variant, kUsualRegisters, draw, pass.texture};
  accumulate(graph, draw.polygon.tsp,
             shaded_colour(graph, state, corners, setup, distance_in_pass(graph)));
}

template <PackMode Mode>
void pack_rows(WriteOut state, const TileRows& rows) {
  const DitherMatrix matrix = state.dithers ? kDither : DitherMatrix();
  write_rows(rows, [&](I32 argb, int x, int y) {
    const int phase = kLanes >= 4 ? 0 : x % 4;  // a constant lets the dither leave the row's loop
    return write_out<Mode>(state, argb, dither_at(matrix, {lane_numbers() + phase, y}));
  });
}

}  // namespace

template <Backend B>
void describe_sweep(const ShadingState& state, SweepRules rules, ProgramBuilder& builder) {
  Graph graph(builder);
  const CornerSource corners(graph, state.draw.triangles);
  const SetUp setup(graph, corners[kScreenX], corners[kScreenY], corners[kInverseW],
                    graph.tile_origin(), state.registers.perpendicular);
  Channels colour = shaded_colour(graph, state, corners, setup, distance_in_sweep(graph, rules));
  if (rules.has_alpha_fault) colour = with_alpha_fault(graph, colour);
  if (rules.tests_alpha) colour = alpha_test(graph, state.registers.alpha_reference, colour);
  accumulate(graph, state.draw.polygon.tsp, colour);
}
template void describe_sweep<kBackend>(const ShadingState&, SweepRules, ProgramBuilder&);

template <Backend B>
void describe(Part part, const Variant& variant, const Draw& draw, const TilePass& pass,
              ProgramBuilder& builder) {
  Graph graph(builder);
  const CornerSource corners(graph, draw.triangles);
  const SetUp setup(graph, corners[kScreenX], corners[kScreenY], corners[kInverseW],
                    graph.tile_origin());
  if (part == Part::bounds) {
    const bool is_textured = draw.polygon.isp.is_textured();
    const CullState cull{draw.polygon.isp.cull(), variant.cull_threshold,
                         is_textured && draw.polygon.texture_word.is_mipmapped() ? 1 : 0};
    graph.yield(graph.run<isp_bounds>(setup.x, setup.y, corners[kInverseW],
                                      corners[is_textured ? draw.u : Attribute()],
                                      corners[is_textured ? draw.v : Attribute()], cull));
  } else if (part == Part::coverage) {
    const auto triangle = graph.run<isp_triangle>(setup.x, setup.y, setup.det, setup.tile);
    graph.either([&] { cover_literally<columns_inside>(graph, triangle); },
                 [&] { cover(graph, graph.run<isp_outline>(triangle)); });
  } else {
    describe_pixels(graph, variant, draw, pass, corners, setup);
  }
}
template void describe<kBackend>(Part, const Variant&, const Draw&, const TilePass&,
                                 ProgramBuilder&);

template <Backend B>
[[gnu::flatten]] void write_tile(const WriteOut& state, const TileRows& rows) {
  for_pack_mode(state.mode, [&]<PackMode Mode>() { pack_rows<Mode>(state, rows); });
}
template void write_tile<kBackend>(const WriteOut&, const TileRows&);

}  // namespace retrobump::pvr2
