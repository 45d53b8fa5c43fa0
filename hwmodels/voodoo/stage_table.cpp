#include "hwmodels/voodoo/stage_table.hpp"

#include <map>

#include "hwmodels/stage_table.hpp"
#include "hwmodels/voodoo/parameters.hpp"
#include "hwmodels/voodoo/texture_unit.hpp"
#include "hwmodels/voodoo/units.hpp"

namespace retrobump::voodoo {
namespace {

using namespace columns;
using enum Evidence;

constexpr std::string_view kDosbox = "DOSBox Staging";

template <class Format, int FractionBits = Format::kFractionBits>
std::int64_t converted(Flag is_float, Word data) {
  return to_output(write_register<Format, FractionBits>(data.word(), is_float.as<bool>()).raw);
}

template <class Format>
I32 iterated(Flag corrects, Flag clamps, const SnappedTriangle& vertices,
             const Repeated<SignedWord, 3>& plane, const Pixel& pixel) {
  const Pixel tile{pixel.x & -kMaxTileSide, pixel.y & -kMaxTileSide};
  const auto at_tile = iterator_at_tile<Format>({{plane[0]}, {plane[1]}, {plane[2]}},
                                                corrects.as<bool>(), vertices, tile);
  return reduce(iterate(at_tile, {pixel.x - tile.x, pixel.y - tile.y}), clamps.as<bool>());
}

std::vector<Stage> setup_stages() {
  using Position = Integer<0, 256>;
  using VertexWord = Integer<INT16_MIN, INT16_MAX>;
  return {
      define({"register_convert", emulator,
              "DOSBox Staging; the formats are in the SST-1 specification"},
             "kind is_float data", "value",
             [](Integer<0, 4> kind, Flag is_float, Word data) {
               const std::array kinds{converted<VertexRegister>, converted<ColourIterator>,
                                      converted<ZIterator>, converted<TextureIterator, 18>,
                                      converted<TextureIterator, 30>};
               return outputs(kinds[kind.raw](is_float, data));
             }),
      define({"triangle_setup", documented, "Glide's C reference"}, "x0 y0 p0 x1 y1 p1 x2 y2 p2",
             "drawn ax ay bx by cx cy start_bits dpdx_bits dpdy_bits area_bits",
             [](Repeated<Group<Real<0, 640>, Real<0, 480>, Real<0, 255>>, 3> vertices) {
               const auto unsorted_y = glide::snap(corners_of<1>(vertices));
               const auto x = in_order_of_y(unsorted_y, glide::snap(corners_of<0>(vertices)));
               const auto y = in_order_of_y(unsorted_y, unsorted_y);
               const GlideSetUp setup = triangle_setup(x, y);
               const auto [start, dx, dy] =
                   parameter_setup(setup, in_order_of_y(unsorted_y, corners_of<2>(vertices)));
               const auto [xs, ys] = vertex_registers(x, y);
               const auto row = outputs(std::int64_t{1}, xs[0].raw, ys[0].raw, xs[1].raw, ys[1].raw,
                                        xs[2].raw, ys[2].raw, start, dx, dy, setup.area);
               return any(setup.area == 0.0F) ? decltype(row)() : row;
             }),
      define(
          {"coverage", emulator, "DOSBox Staging; 86Box differs"}, "ax ay bx by cx cy",
          "row0 row1 row2 row3 row4 row5 row6 row7 row8 row9 row10 row11 row12 row13 row14 row15",
          [](Repeated<Group<Position, Position>, 3> vertices) {
            const auto [ax, bx, cx] = corners_of<0>(vertices);
            const auto [ay, by, cy] = corners_of<1>(vertices);
            const SnappedTriangle triangle{{{{ax}, {bx}, {cx}}}, {{{ay}, {by}, {cy}}}};
            const Outline<> outline = snapped_outline(triangle, {0, 0});
            std::array<std::int64_t, 16> rows{};
            for (int y = 0; y < 16 && any(snapped_bounds(triangle, Cull::none).drawn); ++y) {
              const Span span = outline.span_in_row(y, {0, 16});
              if (any(span.left < span.right))
                rows[y] = (1 << span.right.raw) - (1 << span.left.raw);
            }
            return rows;
          }),
      define({"iterate", emulator, "DOSBox Staging and MAME"},
             "is_z subpixel clamp ax ay start dpdx dpdy x y", "value",
             [](Flag is_z, Flag corrects, Flag clamps, VertexWord ax, VertexWord ay,
                Repeated<SignedWord, 3> plane, PixelNumber x, PixelNumber y) {
               const auto stage = is_z.as<bool>() ? iterated<ZIterator> : iterated<ColourIterator>;
               return outputs(stage(corrects, clamps, {{{{ax}}}, {{{ay}}}}, plane, {x, y}));
             })};
}

/// The texture of tests/vectors/voodoo/README.md, whose every texel follows from its place.
const Footprints& formula_texture(TextureRegisters registers) {
  thread_local std::map<std::uint32_t, TextureUnit> units;
  const TextureShape shape = registers.lod.shape();
  const auto [unit, is_new] = units.try_emplace(shape.log2_width * 16 + shape.log2_height);
  for (int level = 0; is_new && level <= kLastLevel; ++level) {
    unit->second.upload_level(
        registers, level, generate_image(shape.size_at(level), [&](std::int64_t s, std::int64_t t) {
          return static_cast<std::uint16_t>(
              (73 * s + 151 * t + 199L * level + 7 * s * t + 1) * 40503 >> 3);
        }));
  }
  return *unit->second.texture(registers);
}

std::vector<Stage> texture_stages() {
  return {
      define({"texel_decode", documented, "SST-1 specification"},
             "format texel palette_rgb ncc_y ncc_i ncc_q", "argb",
             [](Integer<0, 15> format, Half texel, Word colour, Byte y, Word i, Word q) {
               Palette palette;  // only the entry that the texel names is read
               palette[texel.raw & 255] = colour.word();
               NccTable ncc{};
               std::fill_n(ncc.begin(), 4, y.word() * 0x01010101);
               std::fill_n(ncc.begin() + 4, 4, i.word());
               std::fill_n(ncc.begin() + 8, 4, q.word());
               return outputs(std::int64_t{
                   decode_texel(format.as<TexelFormat>(), texel.word(), palette, ncc)});
             }),
      define({"reciprocal", emulator, kDosbox}, "w", "recip log",
             [](Wide w) {
               const Reciprocal inverse = reciprocal({w});
               return outputs(inverse.r.raw, inverse.g.raw);
             }),
      define({"lod_base", emulator, kDosbox}, "dsdx dtdx dsdy dtdy", "lod_base",
             [](Wide dsdx, Wide dtdx, Wide dsdy, Wide dtdy) {
               return outputs(lod_base({{}, {dsdx}, {dsdy}}, {{}, {dtdx}, {dtdy}}).raw);
             }),
      define({"bilinear", emulator, kDosbox}, "c00 c10 c01 c11 fs ft", "argb",
             [](Repeated<Word, 4> texels, Byte fs, Byte ft) {
               std::int64_t colour = 0;
               for (const Channel channel : kAllChannels) {
                 const auto tap = [&](int i) { return field(texels[i], 8 * channel, 8); };
                 colour |= to_output(bilinear(Taps::of(tap(0), tap(1), tap(2), tap(3)), fs, ft))
                           << 8 * channel;
               }
               return outputs(colour);
             }),
      define(
          {"texture_sample", emulator, "DOSBox Staging; the texture is that of the test vectors"},
          "voodoo2 texture_mode tlod s t w lod_base x y", "lod argb",
          [](Flag is_voodoo2, Word mode, Word lod, Wide s, Wide t, Wide w,
             Integer<-65536, 65535> base, PixelNumber x, PixelNumber y) {
            constexpr std::uint32_t kUnsplitOneBase = 0x73ffff;
            constexpr std::uint32_t kFilterBits = 0xff;
            const State state{.chip = is_voodoo2.as<Chip>(),
                              .fbz_mode = {{FbzMode::kDither}},
                              .tmu = {{{{{(mode.word() & kFilterBits) |
                                          TextureMode::holding(TexelFormat::alpha_intensity88)}},
                                        {{lod.word() & kUnsplitOneBase}}}}}};
            Evaluation graph;
            const auto iterator = [&](I64 value) { return graph.uniform(TextureIterator{value}); };
            const Texel texel = texture_sample(
                graph, state, 0, formula_texture(state.tmu[0]),
                {iterator(s), iterator(t), iterator(w), graph.uniform<Rate::triangle>(Log2{base}),
                 graph.uniform(Pixel{x, y})});
            return outputs(graph(texel.lod).raw, graph.packed(texel.colour));
          }),
      define(
          {"tmu_combine", documented, "SST-1 specification; the detail factor is DOSBox Staging's"},
          "texture_mode tdetail lod local_argb other_argb", "argb",
          [](Word mode, Word detail, Integer<0, 4032> lod, Word local, Word other) {
            Evaluation graph;
            return outputs(graph.packed(
                tmu_combine(graph, {.tmu = {{{{{mode.word()}}, {}, {{detail.word()}}}}}}, 0,
                            {graph.uniform(Log2{lod}), graph.constant_colour(local.word())},
                            graph.constant_colour(other.word()))));
          })};
}

std::vector<Stage> pixel_stages() {
  return {
      define({"color_combine", documented, "SST-1 specification; factor 5 is the emulators'"},
             "fbz_color_path iterated_argb texture_argb color0 color1", "argb",
             [](Word path, Word iterated_colour, Word texture, Word color0, Word color1) {
               Evaluation graph;
               const State state{.colour_path = {{path.word()}},
                                 .color0 = color0.word(),
                                 .color1 = color1.word()};
               const Argb texel = state.colour_path.textures() ? texture.word() : 0;
               return outputs(
                   graph.packed(color_combine(graph, state,
                                              {graph.constant_colour(iterated_colour.word()),
                                               graph.constant(0), graph.uniform(TextureIterator{})},
                                              graph.constant_colour(texel))));
             }),
      define({"depth", emulator, "DOSBox Staging; the formats are in the SST-1 specification"},
             "fbz_mode clamp z w za_color old_depth", "pass depth",
             [](Word mode, Flag clamps, SignedWord z, Wide w, Word za_color, Half stored) {
               Evaluation graph;
               const State state{.fbz_mode = {{mode.word()}}, .za_color = za_color.word()};
               const DepthResult result =
                   depth_test(graph, state, graph.uniform(reduce(ZIterator{z}, clamps.as<bool>())),
                              graph.uniform(TextureIterator{w}), graph.constant(stored.raw));
               const Mask stores = graph(result.passed) & everywhere(state.fbz_mode.writes_aux());
               return outputs(graph(result.passed), select(stores, graph(result.depth), stored));
             }),
      define({"stipple", emulator,
              "The pattern is in the SST-1 specification; the rotation is DOSBox Staging's"},
             "is_pattern stipple x y index", "pass",
             [](Flag is_pattern, Word word, PixelNumber x, PixelNumber y, PixelNumber index) {
               return outputs(is_pattern.as<bool>() ? stipple_pattern(word, {x, y})
                                                    : stipple_rotated(word, index));
             }),
      define({"chroma_key", emulator,
              "The key is in the SST-1 specification; the range is DOSBox Staging's"},
             "chroma_key chroma_range r g b", "pass",
             [](Word key, Word range, Byte r, Byte g, Byte b) {
               const ChromaRange top{{range.word()}};
               return outputs(top.is_on() ? misses_range(b, g, r, key, top)
                                          : misses_key(b, g, r, key));
             }),
      define({"fog", emulator, "DOSBox Staging; the structure is in the SST-1 specification"},
             "voodoo2 fog_mode fog_color entry w z x y argb", "argb",
             [](Flag is_voodoo2, Byte mode, Word fog_color, Half entry, Wide w, Half z,
                PixelNumber x, PixelNumber y, Word argb) {
               FogTable table;
               table.entries.fill(entry.raw);
               Evaluation graph;
               const State state{.chip = is_voodoo2.as<Chip>(),
                                 .fbz_mode = {{FbzMode::kDither}},
                                 .fog_mode = {{mode.word()}},
                                 .fog_color = fog_color.word()};
               const Channels colour = graph.constant_colour(argb.word());
               return outputs(graph.packed(
                   fog(graph, state, &table, colour,
                       {colour, graph.constant(z.raw), graph.uniform(TextureIterator{w})},
                       graph.uniform(Pixel{x, y}))));
             }),
      define({"alpha_blend", emulator, "DOSBox Staging; MAME and 86Box differ"},
             "fbz_mode alpha_mode x y src_argb dst_565 dst_alpha", "argb",
             [](Word fbz, Word mode, PixelNumber x, PixelNumber y, Word source, Half stored,
                Byte stored_alpha) {
               Evaluation graph;
               const Channels colour = graph.constant_colour(source.word());
               return outputs(graph.packed(
                   alpha_blend(graph, {.fbz_mode = {{fbz.word()}}, .alpha_mode = {{mode.word()}}},
                               colour, colour, graph.constant(stored.raw),
                               graph.constant(stored_alpha.raw), graph.uniform(Pixel{x, y}))));
             }),
      define({"dither", emulator, "DOSBox Staging and 86Box, which agree"}, "fbz_mode x y r g b",
             "565", [](Word mode, PixelNumber x, PixelNumber y, Byte r, Byte g, Byte b) {
               Evaluation graph;
               const Channels colour =
                   graph.constant_colour(r.word() << 16 | g.word() << 8 | b.word());
               return outputs(graph(dither(graph, {.fbz_mode = {{mode.word()}}}, colour,
                                           graph.uniform(Pixel{x, y}))));
             })};
}

}  // namespace

std::vector<Stage> stage_table() {
  return joined({setup_stages(), texture_stages(), pixel_stages()});
}

}  // namespace retrobump::voodoo
