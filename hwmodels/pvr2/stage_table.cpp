#include "hwmodels/pvr2/stage_table.hpp"

#include <bit>

#include "hwmodels/pvr2/conventions.hpp"
#include "hwmodels/pvr2/pipeline.hpp"
#include "hwmodels/pvr2/units.hpp"
#include "hwmodels/pvr2/video_memory.hpp"
#include "hwmodels/stage_table.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

using namespace columns;
using enum Evidence;

constexpr std::string_view kConsoleTests = "refsw3, which its author checked on a Dreamcast";
constexpr std::string_view kTool =
    "KallistiOS's code: what homebrew sends, and no fact about the chip";

using X = Real<0, 64>;
using Z = Real<1, 2>;
using Uv = Real<-2, 2>;
using Side = PowerOfTwo<8, 1024>;
using Weight = Integer<0, 31>;

Pixel tile_of(I32 x, I32 y) { return {x & -kTileSide, y & -kTileSide}; }

SetUp set_up_of(Evaluation& graph, const auto& vertices, const Pixel& tile) {
  return {graph, graph.uniform<Rate::triangle>(corners_of<0>(vertices)),
          graph.uniform<Rate::triangle>(corners_of<1>(vertices)),
          graph.uniform<Rate::triangle>(corners_of<2>(vertices)),
          graph.uniform<Rate::triangle>(tile)};
}

Interpolator interpolator_at(Evaluation& graph, const auto& vertices, I32 x, I32 y, I32 run_x) {
  const Pixel tile = tile_of(x, y);
  if (any((run_x > x) | (run_x < tile.x)))
    throw Error("run_x must lie in px's tile, at or left of px");
  return {graph, set_up_of(graph, vertices, tile),
          graph.uniform(run_position(tile, {x - tile.x, y - tile.y}, x - run_x))};
}

/// Puts px and py, from `Px` on, near the triangle whose vertices have `Stride` columns each, and
/// run_x, if there is one, in the same tile.
template <std::size_t Stride, std::size_t Px>
void move_near_triangle(std::span<Cell> row) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const float centre =
        (row[axis].real + row[Stride + axis].real + row[2 * Stride + axis].real) / 3;
    row[Px + axis].integer =
        std::max<std::int64_t>(static_cast<int>(centre) + row[Px + axis].integer % 17 - 8, 0);
  }
  if (row.size() > Px + 2)
    row[Px + 2].integer = row[Px].integer - row[Px + 2].integer % (row[Px].integer % kTileSide + 1);
}

void move_into_texture(std::span<Cell> row) {
  row[2].integer %= row[0].integer;
  row[3].integer %= row[1].integer;
}

/// Alpha, red, green and blue.
Channels colour_of(Evaluation& graph, const Repeated<Byte, 4>& bytes) {
  return for_each_channel(
      [&](Channel channel) { return graph.constant(bytes[kAlpha - channel].raw); });
}

auto argb_outputs(const Evaluation& graph, const Channels& colour) {
  return outputs(graph(colour[kAlpha]), graph(colour[kRed]), graph(colour[kGreen]),
                 graph(colour[kBlue]));
}

Taps taps_of(const Repeated<Byte, 4>& t) { return Taps::of(t[0], t[1], t[2], t[3]); }

auto angles_of(std::uint16_t texel) { return outputs(I32(texel >> 8), I32(texel & 255)); }

std::vector<Stage> setup_stages() {
  return {
      define(
          {.name = "isp",
           .evidence = silicon,
           .source = kConsoleTests,
           .make_valid = move_near_triangle<3, 9>},
          "x1 y1 z1 x2 y2 z2 x3 y3 z3 px py", "inside depth_bits",
          [](Repeated<Group<X, X, Z>, 3> vertices, PixelNumber x, PixelNumber y) {
            const Pixel tile = tile_of(x, y);
            const Pixel pixel{x - tile.x, y - tile.y};
            const auto xs = corners_of<0>(vertices);
            const auto ys = corners_of<1>(vertices);
            const Determinant det = determinant(xs, ys);
            const Span tiles = tiles_spanned(xs);
            const Span span =
                isp_outline(isp_triangle(xs, ys, det, tile))
                    .span_in_row(pixel.y, {tiles.left - tile.x, tiles.right - tile.x});
            const Mask inside = (span.left <= pixel.x) & (pixel.x < span.right);
            const PlaneTerms terms = plane_terms(xs, ys, corners_of<2>(vertices), det);
            return outputs(
                inside,
                F32(select(inside, depth_at(depth_plane(terms, inverse_w_sums(terms), tile), pixel),
                           0.0F)));
          },
          FloatMode::truncating),
      define(
          {.name = "interpolate",
           .evidence = silicon,
           .source = kConsoleTests,
           .make_valid = move_near_triangle<3, 15>},
          "x1 y1 z1 x2 y2 z2 x3 y3 z3 u1 u2 u3 c1 c2 c3 px py run_x", "u18 c",
          [](Repeated<Group<X, X, Z>, 3> vertices, Repeated<Uv, 3> u, Repeated<Byte, 3> c,
             PixelNumber x, PixelNumber y, PixelNumber run_x) {
            Evaluation graph;
            const Interpolator at = interpolator_at(graph, vertices, x, y, run_x);
            const auto corners = [&](F32 a, F32 b, F32 d) {
              return graph.uniform<Rate::triangle>(Corners<F32>{a, b, d});
            };
            const Scaled q = graph(at.attribute(corners(u[0], u[1], u[2])));
            const auto words =
                corners(float_from_bits(c[0]), float_from_bits(c[1]), float_from_bits(c[2]));
            const auto unlimited = static_cast<std::int64_t>(std::clamp(
                std::floor(std::ldexp(q.mantissa.raw, q.exponent.raw + 18)), -0x1p62, 0x1p62));
            return outputs(unlimited, graph(at.colour({words, true})[kBlue]));
          },
          FloatMode::truncating),
      define(
          {.name = "mip_level",
           .evidence = silicon,
           .source = kConsoleTests,
           .make_valid = move_near_triangle<5, 18>},
          "x1 y1 z1 u1 v1 x2 y2 z2 u2 v2 x3 y3 z3 u3 v3 size bias ref_vertex px py run_x",
          "level share",
          [](Repeated<Group<X, X, Z, Uv, Uv>, 3> vertices, Side side, Integer<0, 15> bias,
             Flag from_vertex, PixelNumber x, PixelNumber y, PixelNumber run_x) {
            Evaluation graph;
            const Interpolator at = interpolator_at(graph, vertices, x, y, run_x);
            const TextureShape shape = TextureShape::of({side.raw, side.raw});
            const MipScale scale =
                graph(at.mip_scale_of(graph.uniform<Rate::triangle>(corners_of<3>(vertices)),
                                      graph.uniform<Rate::triangle>(corners_of<4>(vertices)),
                                      {{from_vertex.word() * IspWord::kMipFromVertex}},
                                      {{TspWord::sampling(FilterMode::point, bias.raw, shape)}}));
            const Divisor by = graph(at.divisor());
            return outputs(mip_level(scale, by, shape.log2_width), mip_share(scale, by));
          },
          FloatMode::truncating)};
}

std::vector<Stage> texture_stages() {
  return {
      define(
          {"tex_address", silicon, kConsoleTests}, "u size bilinear clamp flip", "i0 i1 w",
          [](Uv u, Side side, Flag is_bilinear, Flag clamps, Flag flips) {
            // The divider's quotients have up to 17 bits; any other number is floored to that.
            const I32 exponent = top(u) - 17;
            const Units units = in_units(u, exponent);
            const Scaled q{
                select(units.is_inexact & (u < 0.0F), units.toward_zero - 1, units.toward_zero),
                exponent};
            const int log2_side = std::countr_zero(side.word());
            const Addressing mode = TspWord::addressing(clamps.as<bool>(), flips.as<bool>());
            const auto [index, weight] =
                axis_address(texel_coordinate(q, log2_side), 0, 1 << log2_period(log2_side, mode),
                             mode, is_bilinear.as<FilterMode>());
            return outputs(I32(addressed_texel(index.raw, side.raw, mode)),
                           I32(addressed_texel(index.raw + is_bilinear.raw, side.raw, mode)),
                           weight);
          },
          FloatMode::truncating),
      define({.name = "twiddle",
              .evidence = silicon,
              .source = kConsoleTests,
              .make_valid = move_into_texture},
             "width height x y", "index",
             [](Side width, Side height, Integer<0, 1023> x, Integer<0, 1023> y) {
               if (any((x >= width) | (y >= height)))
                 throw Error("x and y must lie inside the texture");
               return outputs(I32(twiddled_index({width.raw, height.raw}, x.raw, y.raw)));
             }),
      define({"texel_decode", silicon, kConsoleTests}, "format word", "a r g b",
             [](Integer<0, 2> format, Half word) {
               const Argb colour = decode_texel(format.as<TexelFormat>(), word.as<std::uint16_t>());
               const auto part = [&](Channel channel) { return I32(channel_of(colour, channel)); };
               return outputs(part(kAlpha), part(kRed), part(kGreen), part(kBlue));
             }),
      define({"bilinear", silicon, kConsoleTests}, "t00 t10 t01 t11 wu wv", "t",
             [](Repeated<Byte, 4> texels, Weight wu, Weight wv) {
               return outputs(bilinear(taps_of(texels), wu, wv));
             }),
      define({"bump_filter", silicon, kConsoleTests}, "s00 s10 s01 s11 r00 r10 r01 r11 wu wv",
             "s r", [](Repeated<Byte, 4> s, Repeated<Byte, 4> r, Weight wu, Weight wv) {
               const BumpTexel texel =
                   bump_filter(taps_of(s), taps_of(r), {0, wu, wv}, FilterMode::bilinear);
               return outputs(texel.s, texel.r);
             })};
}

std::vector<Stage> pixel_stages() {
  using Colour = Repeated<Byte, 4>;
  using Factor = Integer<0, 7>;
  return {
      define(
          {.name = "light_interpolation",
           .evidence = assumed,
           .source = "Our construction; used only with light=gouraud or light=bytes",
           .make_valid = move_near_triangle<3, 12>},
          "x1 y1 z1 x2 y2 z2 x3 y3 z3 word1 word2 word3 px py run_x", "k1 k2 k3 q",
          [](Repeated<Group<X, X, Z>, 3> vertices, Repeated<Word, 3> words, PixelNumber x,
             PixelNumber y, PixelNumber run_x) {
            Evaluation graph;
            const Corners<F32> corners{float_from_bits(words[0]), float_from_bits(words[1]),
                                       float_from_bits(words[2])};
            const LightWord light =
                graph(interpolator_at(graph, vertices, x, y, run_x)
                          .light_as_vector(graph.uniform<Rate::triangle>(corners)));
            return outputs(light.k1, light.k2, light.k3, light.q);
          },
          FloatMode::truncating),
      define({"bump", silicon, "refsw3; seven levels from a second console agree"},
             "s r k1 k2 k3 q", "i",
             [](Byte s, Byte r, Byte k1, Byte k2, Byte k3, Byte q) {
               return outputs(bump_intensity({s, r}, {k1, k2, k3, q}, &kMeasuredTables));
             }),
      define(
          {"shade", silicon, kConsoleTests},
          "instr offset_on base_a base_r base_g base_b tex_a tex_r tex_g tex_b ofs_r ofs_g ofs_b",
          "a r g b",
          [](Integer<0, 3> instruction, Flag has_offset, Colour base, Colour texel, Byte r, Byte g,
             Byte b) {
            Evaluation graph;
            const Channels shaded = shade(graph, instruction.as<Instruction>(),
                                          colour_of(graph, texel), colour_of(graph, base));
            return argb_outputs(
                graph, has_offset.as<bool>()
                           ? add_offset(graph, shaded, colour_of(graph, {{{{0}, r, g, b}}}))
                           : shaded);
          }),
      define(
          {"blend", silicon, kConsoleTests},
          "src_instr dst_instr src_a src_r src_g src_b dst_a dst_r dst_g dst_b", "a r g b",
          [](Factor source_factor, Factor destination_factor, Colour source, Colour destination) {
            Evaluation graph;
            return argb_outputs(
                graph,
                blend(graph, source_factor.as<BlendFactor>(), destination_factor.as<BlendFactor>(),
                      colour_of(graph, source), colour_of(graph, destination)));
          }),
      define({"writeout", silicon, kConsoleTests},
             "packmode dither kval alpha_threshold x y a r g b", "word",
             [](Integer<0, 3> mode, Flag dithers, Byte kval, Byte threshold, PixelNumber x,
                PixelNumber y, Colour colour) {
               std::array<std::uint32_t, 16> block{};  // the 4x4 pixels of the dither pattern
               block.fill(
                   as_unsigned(pack_colour(kArgb8888, colour[3], colour[2], colour[1], colour[0])));
               write_tile<kBackend>(
                   {mode.as<PackMode>(), dithers.as<bool>(), kval.raw, threshold.raw},
                   {block.data(), 4, block.data(), 4, {4, 4}});
               return outputs(I32(block[y.raw % 4 * 4 + x.raw % 4]));
             })};
}

/// What only whole frames use.
std::vector<Stage> frame_stages() {
  return {
      define({"volume", silicon, "refsw3; what an exclusion does is its author's guess"},
             "closing_code inside odd touched", "inside",
             [](Integer<1, 2> code, Flag inside, Flag odd, Flag touched) {
               return outputs(close_volume(code.as<VolumeEnd>(), inside, odd & touched, touched));
             }),
      define({"yuv", silicon, kConsoleTests}, "y u v", "r g b",
             [](Byte y, Byte u, Byte v) {
               const I32 argb = yuv_to_argb(y, u, v);
               return outputs(field(argb, 16, 8), field(argb, 8, 8), argb & 255);
             }),
      define({"colour_clamp", silicon, kConsoleTests}, "c least most", "c",
             [](Byte c, Byte least, Byte most) {
               return outputs(clamp_colour(c, least.raw, most.raw));
             }),
      define(
          {"fog_table", silicon, kConsoleTests}, "inverse_w density entry", "index amount",
          [](Real<0, 2> inverse_w, Half density, Half entry) {
            // The interpolator's values have 16 bits.
            const I32 exponent = top(inverse_w) - 16;
            const Scaled value{in_units(inverse_w, exponent).toward_zero, exponent};
            FogTable table;
            table.entries.fill(entry.as<std::uint16_t>());
            return outputs(fog_place(value, density.raw) >> 8,
                           fog_amount(value, density.raw, &table));
          },
          FloatMode::truncating),
      define({"fog", silicon, kConsoleTests}, "c amount fog", "c",
             [](Byte c, Byte amount, Byte fog) { return outputs(fogged(c, amount, fog.raw)); }),
      define({"supersample", silicon, kConsoleTests}, "c00 c10 c01 c11", "c",
             [](Repeated<Byte, 4> c) { return outputs(average_of_four(c[0], c[1], c[2], c[3])); }),
      define(
          {"alpha_test", silicon, kConsoleTests}, "a reference", "a",
          [](Byte alpha, Byte reference) { return outputs(tested_alpha(alpha, reference.raw)); }),
      define({"scaler", silicon, kConsoleTests}, "y_coeff l0 l1 l2 l3 t", "c",
             [](Half coefficients, Repeated<Byte, 4> l, Integer<0, 15> t) {
               return outputs(between_lines(filter_lines(l[0], l[1], l[2], coefficients.raw),
                                            filter_lines(l[1], l[2], l[3], coefficients.raw),
                                            t.raw));
             })};
}

std::vector<Stage> tool_stages() {
  return {define({"pack_kos", documented, kTool}, "h t q", "k1 k2 k3 q",
                 [](Real<0, 1> strength, Real<0, 1> elevation, Real<0, 6> azimuth) {
                   if (!all((strength >= 0.0F) & (strength <= 1.0F) &
                            (abs(elevation) + abs(azimuth) < 1000.0F))) {
                     throw Error("h must be 0 to 1, and t and q are in radians");
                   }
                   const auto light = LightWord::unpack(
                       kallistios::pack_bump(strength.raw, elevation.raw, azimuth.raw));
                   return outputs(light.k1, light.k2, light.k3, light.q);
                 }),
          define({"normal_to_sr", documented, kTool}, "style red green blue", "s r",
                 [](Flag is_texconv, Byte red, Byte green, Byte blue) {
                   const auto convert = is_texconv.as<bool>() ? kallistios::texconv_normal_texel
                                                              : kallistios::pvrtex_normal_texel;
                   return angles_of(convert(red.raw, green.raw, blue.raw));
                 }),
          define({"height_to_sr_dcbumpgen", documented, kTool}, "h h_left h_up", "s r",
                 [](Byte height, Byte left, Byte up) {
                   return angles_of(kallistios::dcbumpgen_texel(height.raw, left.raw, up.raw));
                 }),
          define({"height_to_sr_pvrtex", documented, kTool}, "h_left h_right h_up h_down", "s r",
                 [](Byte left, Byte right, Byte up, Byte down) {
                   return angles_of(
                       kallistios::pvrtex_height_texel(left.raw, right.raw, up.raw, down.raw));
                 })};
}

}  // namespace

std::vector<Stage> stage_table() {
  return joined({setup_stages(), texture_stages(), pixel_stages(), frame_stages(), tool_stages()});
}

}  // namespace retrobump::pvr2
