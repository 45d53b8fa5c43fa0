#include "hwmodels/g400/stage_table.hpp"

#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/g400/units.hpp"
#include "hwmodels/triangle_columns.hpp"
#include "raster/error.hpp"

namespace retrobump::g400 {
namespace {

using namespace columns;
using enum Evidence;

constexpr std::string_view kMeasured = "Measured on a G450, its sister";
constexpr std::string_view kOlderChips = "86Box's model of older Matrox chips";

using Side = PowerOfTwo<1, kMaxTextureSide>;
using InverseW = Real<1, 4>;

ChangingCoordinate coordinate_at(const Vertices<InverseW>& vertices, const Corners<F32>& values,
                                 const Pixel& pixel) {
  const SnappedTriangle triangle = triangle_of(vertices);
  const CornerGradients gradients = corner_gradients(triangle);
  const FloatPlane inverse_w = linear_plane(gradients, corners_of<2>(vertices));
  const Offset offset = offset_of_tile(triangle, pixel);
  return changing_coordinate_at(perspective_plane(gradients, values, corners_of<2>(vertices)),
                                inverse_w, offset, w_at(inverse_w, offset));
}

std::vector<Stage> bump_stages() {
  return {
      define({"height_to_dudv", emulator,
              "A shipped game's converter: the valley variant, whose differences wrap"},
             "format h h_left h_right h_up h_down", "texel",
             [](Integer<0, 2> format, Repeated<Byte, 5> h) {
               return outputs(
                   I32(height_to_dudv(embm::Convention::valley, format.as<BumpFormat>(),
                                      {h[0].raw, h[1].raw, h[2].raw, h[3].raw, h[4].raw})));
             }),
      define({"l6v5u5_expand", emulator, "Wine"}, "texel", "du dv",
             [](Half word) {
               const BumpTexel texel = decode_bump_texel(BumpFormat::l6v5u5, word);
               return outputs(texel.du, texel.dv);
             }),
      define(
          {"perturb", assumed, "Direct3D's formula; the divisor and the rounding are not known"},
          "u v du dv m00 m01 m10 m11 width height clamp", "u v x y",
          [](SignedWord u, SignedWord v, SignedByte du, SignedByte dv, Repeated<Real<-1, 1>, 4> m,
             Side width, Side height, Flag clamps) {
            const auto [s, t] = perturb({u}, {v}, du, dv, {m[0].raw, m[1].raw, m[2].raw, m[3].raw});
            const Sampler sampler{Filter::nearest, clamps.as<Wrap>(), clamps.as<Wrap>()};
            const auto [x, y] =
                texel_of(texel_address(TextureShape::of({width.raw, height.raw}), sampler, 0, s, t),
                         {width.raw, height.raw});
            return outputs(s.raw, t.raw, x, y);
          }),
      define({"luminance", assumed,
              "Direct3D's formula; drivers clamp it, and the rounding is not known"},
             "env l lscale loffset", "c",
             [](Byte texel, Byte l, Real<0, 2> scale, Real<0, 1> offset) {
               return outputs(modulate(texel, luminance_factor(l, {scale.raw, offset.raw})));
             })};
}

std::vector<Stage> triangle_stages() {
  using Spans = Repeated<Real<-2, 2>, 3>;
  return {define({.name = "coverage",
                  .evidence = assumed,
                  .source = "Borrowed from the GeForce 2",
                  .make_valid = move_to_triangle<2, 32>},
                 "x0 y0 x1 y1 x2 y2 x y", "inside",
                 [](Vertices<> vertices, PixelNumber x, PixelNumber y) {
                   const std::uint64_t covered =
                       columns_between_crossings({triangle_of(vertices), {x, y}}, 0);
                   return outputs(I32(covered & 1));
                 }),
          define({.name = "interpolate",
                  .evidence = assumed,
                  .source = "Binary32 set-up; the iterators' 15 fraction bits are a G450's",
                  .make_valid = move_to_triangle<3>},
                 "x0 y0 rhw0 x1 y1 rhw1 x2 y2 rhw2 z0 z1 z2 c0 c1 c2 u0 u1 u2 x y", "depth c u",
                 [](Vertices<InverseW> vertices, Repeated<Real<0, 1>, 3> z,
                    Repeated<Real<0, 255>, 3> c, Spans u, PixelNumber x, PixelNumber y) {
                   const SnappedTriangle triangle = triangle_of(vertices);
                   const auto iterator = [&](const Corners<F32>& values, float full_scale) {
                     return iterator_at_tile(linear_plane(corner_gradients(triangle), values),
                                             full_scale, triangle, {x, y});
                   };
                   return outputs(iterate_depth(iterator(reals_of(z), 65535), {0, 0}),
                                  iterate_colour(iterator(reals_of(c), 1), {0, 0}),
                                  coordinate_at(vertices, reals_of(u), {x, y}).value.raw);
                 }),
          define({.name = "mip_level",
                  .evidence = assumed,
                  .source = "The piecewise-linear logarithm is a G450's; the stride is assumed",
                  .make_valid = move_to_triangle<3>},
                 "x0 y0 rhw0 x1 y1 rhw1 x2 y2 rhw2 u0 u1 u2 v0 v1 v2 width height x y",
                 "sixteenths level",
                 [](Vertices<InverseW> vertices, Spans u, Spans v, Side width, Side height,
                    PixelNumber x, PixelNumber y) {
                   const TextureShape shape = TextureShape::of({width.raw, height.raw});
                   const F32 du = coordinate_at(vertices, reals_of(u), {x, y}).change;
                   const F32 dv = coordinate_at(vertices, reals_of(v), {x, y}).change;
                   return outputs(
                       level_of_detail(texel_stride(shape, du, dv), shape.last_level()).raw >> 19,
                       nearest_level(shape, shape.last_level(), du, dv));
                 })};
}

/// Neither test has a code 1.
void avoid_missing_mode(std::span<Cell> row) { row[0].integer -= row[0].integer == 1 ? 1 : 0; }

Mask passes(const std::string& field, Integer<0, 7> mode, I32 value, I32 other) {
  if (mode.raw == 1) throw Error(field + " 1 does not exist");
  return satisfies<I32>(comparison_of(mode.as<DepthMode>()), value, other);
}

std::vector<Stage> pixel_stages() {
  return {
      define({"bilinear", silicon, kMeasured}, "t00 t10 t01 t11 fx fy", "c",
             [](Repeated<Byte, 4> t, Byte fx, Byte fy) {
               return outputs(bilinear(Taps::of(t[0], t[1], t[2], t[3]), fx, fy));
             }),
      define({"modulate", silicon, kMeasured}, "a b", "c",
             [](Byte a, Byte b) { return outputs(modulate(a, b)); }),
      define({"blend", silicon, "Measured on a G450 for alpha blending; other factors are assumed"},
             "src dst alpha", "c",
             [](Byte source, Byte destination, Byte alpha) {
               Evaluation graph;
               return outputs(
                   graph(blend(graph, BlendFactor::source_alpha, BlendFactor::inverse_source_alpha,
                               graph.constant_colour(alpha.word() << 24 | source.word()),
                               graph.constant_colour(destination.word()))[kBlue]));
             }),
      define({.name = "alpha_test",
              .evidence = documented,
              .source = "The register's fields, as the open driver names them",
              .make_valid = avoid_missing_mode},
             "atmode alpha atref", "pass",
             [](Integer<0, 7> mode, Byte alpha, Byte reference) {
               return outputs(passes("atmode", mode, alpha, reference));
             }),
      define({.name = "depth_test",
              .evidence = emulator,
              .source = kOlderChips,
              .make_valid = avoid_missing_mode},
             "zmode z z_stored", "pass",
             [](Integer<0, 7> mode, Half depth, Half stored) {
               return outputs(passes("zmode", mode, depth, stored));
             }),
      define({"dither", emulator, kOlderChips}, "mode r g b x y", "pixel",
             [](Integer<0, 3> mode, Byte r, Byte g, Byte b, PixelNumber x, PixelNumber y) {
               Evaluation graph;
               const Channels colour =
                   graph.constant_colour(r.word() << 16 | g.word() << 8 | b.word());
               return outputs(
                   graph(pack_for(graph, mode.as<Target>(), colour, graph.uniform(Pixel{x, y}))));
             })};
}

}  // namespace

std::vector<Stage> stage_table() {
  return joined({bump_stages(), triangle_stages(), pixel_stages()});
}

}  // namespace retrobump::g400
