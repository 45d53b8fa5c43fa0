#include <cmath>
#include <numbers>
#include <sstream>

#include "base/twiddle.hpp"
#include "formats/files.hpp"
#include "formats/png.hpp"
#include "formats/texture_file.hpp"
#include "hwmodels/g400/stages.hpp"
#include "scene/resample.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

const std::string kDomes = kVectors / "pvr2/files/domes_height.png";

/// A folder with hills.png: 64x64 heights that repeat, and that no mirror leaves alike.
struct Workshop : Folder {
  /// Returns the output's path.
  [[nodiscard]] std::string convert(const std::string& input, const std::string& name,
                                    Words options = {}) const {
    options.insert(options.begin(), {"convert", input, *this / name});
    must_run(options);
    return *this / name;
  }

  /// Also writes the trace, for a chip.
  [[nodiscard]] Image<Argb> draw(const std::string& map, const std::string& model,
                                 Words options = {}) const {
    options.insert(options.begin(), {"render", "quad", "--model", model, "--size", "96x96", "-o",
                                     *this / "drawn.png", "--base-map", grey,
                                     map == hills ? "--height-map" : "--normal-map", map});
    must_run(options);
    return read_picture(*this / "drawn.png");
  }

  [[nodiscard]] std::string trace(const std::string& map, const std::string& model) const {
    (void)draw(map, model, {"--trace", *this / "trace"});
    return read_file(*this / "trace");
  }

  std::string hills = write(
      "hills.png", encode_png(generate_image({64, 64}, [](int x, int y) {
        const glm::vec2 at = glm::vec2(x, y) * (std::numbers::pi_v<float> / 32);
        return static_cast<std::uint16_t>(32767 +
                                          18000 * std::sin(3 * at.x + 1) * std::sin(2 * at.y) +
                                          12000 * std::sin(at.x + 4 * at.y));
      })));
  std::string grey = write("grey.png", encode_png(Image<Argb>({1, 1}, 0xffc0c0c0)));
};

template <class Pixel, class Level>
double correlation(const Image<Pixel>& a, const Image<Pixel>& b, const Level& level) {
  REQUIRE(a.size == b.size);
  glm::dvec2 sum(0);
  glm::dvec3 products(0);
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const glm::dvec2 pair(level(a.pixels[i]), level(b.pixels[i]));
    sum += pair;
    products += glm::dvec3(pair * pair, pair.x * pair.y);
  }
  products -= glm::dvec3(sum * sum, sum.x * sum.y) / static_cast<double>(a.pixels.size());
  return products.z / std::sqrt(products.x * products.y);
}

int largest_error(const Image<Argb>& a, const Image<Argb>& b, Argb channels = 0xffffff) {
  const auto masked = [&](Argb colour) { return colour & channels; };
  return largest_error_between(map_pixels(a, masked), map_pixels(b, masked));
}

TexelLevels levels_in(const std::string& path) { return read_texture(read_file(path)).levels; }

/// Whether the trace has these hexadecimal words, one after another.
template <class Word>
bool has_run(const std::string& trace, const std::vector<Word>& wanted) {
  std::vector<std::uint64_t> words;
  std::istringstream text(trace);
  for (std::string word; text >> word;) words.push_back(std::strtoull(word.c_str(), nullptr, 16));
  return !std::ranges::search(words, wanted).empty();
}

}  // namespace

TEST_CASE("convert makes normals of heights, and the same heights of those") {
  const Workshop shop;
  const std::string normals = shop.convert(shop.hills, "n.png");
  const auto heights = ImageFile::read(shop.hills).greys();
  const Image<Argb> picture = read_picture(normals);
  REQUIRE(heights.at(9, 8) < heights.at(7, 8));  // so it faces right
  REQUIRE(heights.at(8, 9) < heights.at(8, 7));  // and down
  CHECK((channel_of(picture.at(8, 8), kRed) > 135 && channel_of(picture.at(8, 8), kGreen) < 120));

  const std::string down = shop.convert(shop.hills, "down.png", {"--green", "down"});
  CHECK(channel_of(read_picture(down).at(8, 8), kGreen) > 135);
  for (const std::string& source : {normals, down}) {
    const auto back = ImageFile::read(shop.convert(source, "h.png")).greys();
    CHECK(correlation(back, heights, std::identity()) > 0.999);
    const auto [low, high] = std::ranges::minmax(heights.pixels);
    CHECK(std::abs(std::ranges::max(back.pixels) - (high - low)) < 4000);
  }
}

TEST_CASE("heights too deep for a picture are squeezed, and the note restores them") {
  const Workshop shop;
  const Outcome outcome =
      run({"convert", shop.hills, shop / "deep.png", "--to", "height", "--strength", "3"});
  CHECK(contains(outcome.log, "strength of 2.8"));
  CHECK(correlation(ImageFile::read(shop / "deep.png").greys(), ImageFile::read(shop.hills).greys(),
                    std::identity()) > 0.9999);
}

TEST_CASE("each texture comes back as the normals that it was made of") {
  const Workshop shop;
  const Image<Argb> expected = read_picture(shop.convert(shop.hills, "n.png"));
  for (const auto& [name, kind, most] : {std::tuple{"a.pvr", "pvr", 2},
                                         {"a.dt", "dt", 2},
                                         {"a.tex", "tex", 2},
                                         {"a.raw", "raw", 2},
                                         {"a.dds", "v8u8", 2},
                                         {"a.dds", "l6v5u5", 5},
                                         {"a.dds", "x8l8v8u8", 2},
                                         {"a.png", "emboss", 3}}) {
    INFO(kind);
    const std::string texture = shop.convert(shop.hills, name, {"--to", kind});
    CHECK(largest_error(read_picture(shop.convert(texture, "b.png", {"--to", "normal"})),
                        expected) <= most);
    CHECK(distinct_colours(read_picture(shop.convert(texture, "usual.png"))) > 30);
  }
}

TEST_CASE("a converted texture draws on its own chip exactly as its source does") {
  const Workshop shop;
  for (const auto& [name, model] : {std::pair{"a.pvr", "pvr2-flat"},
                                    {"a.dt", "pvr2-gouraud"},
                                    {"a.dds", "g400"},
                                    {"a.dds", "geforce3"}}) {
    const Image<Argb> expected = shop.draw(shop.hills, model);
    CHECK(distinct_colours(expected) > 5);
    CHECK(difference(shop.draw(shop.convert(shop.hills, name), model), expected) == kNothing);
  }
}

TEST_CASE("every model shows the same bumps from a normal map or any texture") {
  const Workshop shop;
  const Words maps{shop.convert(shop.hills, "n.png"),
                   shop.convert(shop.hills, "a.dt", {"--convention", "pvrtex-bumpmap"}),
                   shop.convert(shop.hills, "a.raw", {"--no-twiddle"}),
                   shop.convert(shop.hills, "a.dds", {"--to", "l6v5u5"}),
                   shop.convert(shop.hills, "e.png", {"--to", "emboss"})};
  for (const std::string& model : kBumpModels) {
    const Image<Argb> level = shop.draw(shop.hills, model, {"--strength", "0"});
    const auto bumps = [&](const std::string& map) {
      const Image<Argb> drawn = shop.draw(map, model);
      return generate_image({32, 32}, [&](int x, int y) {
        return brightness(drawn, 32 + x, 32 + y, 1) - brightness(level, 32 + x, 32 + y, 1);
      });
    };
    const auto expected = bumps(shop.hills);
    for (const std::string& map : maps) {
      INFO(model << " " << map);
      CHECK(correlation(bumps(map), expected, std::identity()) > 0.9);
    }
  }
}

TEST_CASE("any PowerVR texels reach video memory as they are") {
  const Workshop shop;
  for (const char* name : {"domes.pvr", "domes.dt", "domes_mip.pvr", "domes_mip.dt"}) {
    const std::string path = kVectors / "pvr2/files" / name;
    CHECK(has_run(shop.trace(path, "pvr2-flat"), twiddle_levels(levels_in(path))));
  }
  Random random(1);
  const TexelLevels noise{
      generate_image({32, 8}, [&](int /*x*/, int /*y*/) { return random.word() >> 16; })};
  const std::string rows =
      shop.write("rows.tex", write_texture({Container::tex, TexelKind::angles, noise}));
  CHECK(has_run(shop.trace(rows, "pvr2-gouraud"), twiddle_levels(noise)));
  CHECK(levels_in(shop.convert(rows, "twiddled.pvr")) == noise);

  std::string compressed("PVRT\0\0\0\0\4\3\0\0\x10\0\x10\0", 16);
  while (compressed.size() < 16 + 2048 + 64) compressed += static_cast<char>(random.word());
  const std::string vq = shop.write("vq.pvr", compressed);
  CHECK(has_run(shop.trace(vq, "pvr2-flat"), twiddle_levels(levels_in(vq))));
}

TEST_CASE("any DDS texels reach the bump unit as they are, at any strength") {
  const Workshop shop;
  Random random(2);
  for (const auto& [kind, format] : {std::pair{TexelKind::v8u8, g400::BumpFormat::v8u8},
                                     {TexelKind::l6v5u5, g400::BumpFormat::l6v5u5},
                                     {TexelKind::x8l8v8u8, g400::BumpFormat::x8l8v8u8}}) {
    TextureFile texture{Container::dds, kind};
    for (const Size size : {Size{16, 4}, {8, 2}}) {
      texture.levels.push_back(generate_image(size, [&, format = format](int /*x*/, int /*y*/) {
        return random.word() >> (format == g400::BumpFormat::x8l8v8u8 ? 8 : 16);
      }));
    }
    // A trace is written in the widest format.
    const auto widened = [&, format = format](embm::Widening widening) {
      std::vector<std::uint32_t> words;
      for (const Image<std::uint32_t>& level : texture.levels) {
        for (const std::uint32_t texel : level.pixels) {
          const auto [du, dv, l] = embm::decode_bump_texel(format, texel, widening);
          words.push_back(first_lane((du & 255) | (dv & 255) << 8 | l << 16));
        }
      }
      return words;
    };
    const std::string path = shop.write("noise.dds", write_texture(texture));
    CHECK(has_run(shop.trace(path, "g400"), widened(embm::Widening::to_full_range)));
    (void)shop.draw(path, "geforce3", {"--strength", "2", "--trace", shop / "trace"});
    CHECK(has_run(read_file(shop / "trace"), widened(embm::Widening::as_unsigned)));
  }
}

TEST_CASE("the emboss pair holds halves of the heights, and both reach the Voodoo as they are") {
  const Workshop shop;
  const std::string path = shop.convert(kDomes, "pair.png", {"--to", "emboss"});
  const Image<Argb> pair = read_picture(path);
  const Image<Argb> heights = read_picture(kDomes);
  const std::string trace = shop.trace(path, "voodoo");
  for (const int side : {0, 1}) {
    for (int y = 0; y < 32; ++y) {
      std::vector<std::uint32_t> row(8);
      for (int x = 0; x < 32; ++x) {
        const int height = channel_of(heights.at(x, y), kBlue);
        const int half = channel_of(pair.at(32 * side + x, y), kBlue);
        REQUIRE(half == (side == 0 ? height : 255 - height) >> 1);
        row[x / 4] |= half << 8 * (x % 4);
      }
      REQUIRE(has_run(trace, row));
    }
  }
}

TEST_CASE("mirrored texels are lit by a mirrored light") {
  const Workshop shop;
  TextureFile angles = read_texture(read_file(shop.convert(shop.hills, "a.pvr", {"--no-mipmaps"})));
  for (std::uint32_t& texel : angles.levels[0].pixels)
    texel = (texel & 0xff00) | ((128 - texel) & 255);
  TextureFile offsets =
      read_texture(read_file(shop.convert(shop.hills, "a.dds", {"--no-mipmaps"})));
  for (std::uint32_t& texel : offsets.levels[0].pixels) texel = (texel & 0xff00) | (-texel & 255);
  for (const auto& [texture, name, model, recipe] :
       {std::tuple{angles, "a.pvr", "pvr2-flat", "true-light"},
        {angles, "a.pvr", "pvr2-flat", "one-word"},
        {offsets, "a.dds", "g400", "light-map"}}) {
    const std::string mirrored = shop.write("mirrored", write_texture(texture));
    const Image<Argb> expected = shop.draw(shop / name, model, {"--recipe", recipe});
    CHECK(largest_error(shop.draw(mirrored, model, {"--recipe", recipe, "--red", "left"}),
                        expected) <= 9);
    CHECK(largest_error(shop.draw(mirrored, model, {"--recipe", recipe, "--green", "down"}),
                        expected) > 20);
  }
}

TEST_CASE("a named converter's texels are matched") {
  const Workshop shop;
  const auto top = [&](const std::string& input, const char* name, const char* convention) {
    return levels_in(shop.convert(input, name, {"--convention", convention})).front();
  };
  CHECK(top(kDomes, "a.dt", "pvrtex-bumpmap") == levels_in(kVectors / "pvr2/files/domes.dt")[0]);

  // The sheets' formulas, worked by hand at (3, 3) and for the one colour.
  const std::string ramp =
      shop.write("ramp.png", encode_png(generate_image({8, 8}, [](int x, int y) {
                   return static_cast<std::uint8_t>(x == 3 && y == 5 ? 0 : 250 - 16 * x - 12 * y);
                 })));
  CHECK(top(ramp, "a.pvr", "vendor").at(3, 3) == (164 << 8 | 26));
  CHECK(top(ramp, "a.pvr", "dcbumpgen").at(2, 2) >> 8 == 227);
  CHECK(top(ramp, "a.pvr", "dcbumpgen").at(0, 3) == 0xff00);
  CHECK(top(ramp, "a.dds", "bumpearth").at(3, 3) == (24 << 8 | 32));
  CHECK(top(ramp, "a.dds", "valley").at(3, 5) == (24 << 8 | 158));
  const std::string tilted = shop.write("tilted.png", encode_png(Image<Argb>({8, 8}, 0xff80c0e0)));
  CHECK(top(tilted, "a.pvr", "pvrtex-normal").at(0, 0) == (160 << 8 | 64));
  CHECK(top(tilted, "a.pvr", "texconv").at(0, 0) == (170 << 8 | 63));
}

TEST_CASE("a texture that its chip cannot hold as it is draws a note") {
  const Workshop shop;
  const std::string odd = shop.write(
      "odd.dds", write_texture({Container::dds, TexelKind::v8u8, {Image<std::uint32_t>({9, 5})}}));
  CHECK(contains(run({"render", "quad", "--model", "g400", "--normal-map", odd, "--size", "8x8",
                      "-o", shop / "a.png"})
                     .log,
                 "9x5 texture of V8U8 texels was resampled"));
  CHECK(contains(run({"convert", odd, shop / "a.pvr"}).log, "resampled to 8x8"));
}

TEST_CASE("convert describes a file, and what each chip makes of it") {
  const Workshop shop;
  const std::string texture = shop.convert(shop.hills, "a.dt");
  const std::string text = run({"convert", "--describe", texture}).out;
  for (const char* part :
       {"64x64, dt texture, (S, R), twiddled, 7 levels", "green down (as the slopes show)",
        "64x64, 7 levels; texel for texel", "voodoo", "geforce2", "L6V5U5"})
    CHECK(contains(text, part));
  CHECK(
      contains(run({"convert", "--describe", shop.hills, "--json"}).out, R"("holds": "heights")"));
  CHECK(contains(run({"convert", texture, shop / "a.dds", "--json"}).out, R"("kind": "v8u8")"));
  CHECK(contains(run({"convert", "--describe", shop.hills, "--strength", "0.02"}).out,
                 "levels 100%"));
}

TEST_CASE("convert refuses what it cannot do, and leaves earlier output whole") {
  const Workshop shop;
  const std::string out = shop.write("out.pvr", "earlier");
  const std::string whole = read_file(shop.convert(shop.hills, "a.dt"));
  const std::string colours = shop.write(
      "colours.pvr",
      write_texture({Container::pvr, TexelKind::rgb565, {Image<std::uint32_t>({8, 8}, 0xf800)}}));
  std::string absurd = read_file(shop.hills);
  absurd[17] = 1;
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{shop.write("cut.dt", whole.substr(0, 999)), out}, "cut.dt: the file is cut short"},
           {{shop.write("empty.dds", ""), out}, "empty.dds: the file is empty"},
           {{shop.write("modern.pvr", "PVR\3...."), out}, "modern.pvr: it does not start as"},
           {{shop.write("absurd.png", absurd), out}, "1 to 16384"},
           {{shop.write("globe.png", encode_png(Image<Argb>({8, 8}, 0xff80ff80))), out},
            "object-space"},
           {{colours, out}, "a colour texture"},
           {{shop.hills, out, "--to", "v8u8"}, "makes a .dds file"},
           {{shop.hills, out, "--to", "pvt"}, "'pvr'"},
           {{shop.hills, out, "--convention", "valley"}, "does not make (S, R)"},
           {{shop.hills, out, "--size", "100x100"}, "powers of two"},
           {{shop.hills, out, "--mipmaps", "--no-twiddle"}, "cannot have mip levels"},
           {{shop.hills, out, "--strength", "nan"}, "--strength"},
           {{shop.hills, shop / "a.jpg"}, "written as PNG"},
           {{shop.hills, shop / "a"}, "--to"},
           {{shop.hills}, "--describe"},
           {{out, out}, "also an input"}}) {
    Words command = words;
    command.insert(command.begin(), "convert");
    const Outcome outcome = run(command);
    INFO(outcome.log);
    CHECK((outcome.status == 2 && contains(outcome.log, cause)));
    CHECK(std::ranges::count(outcome.log, '\n') == 1);
  }
  CHECK(read_file(out) == "earlier");
  CHECK(contains(run({"render", "quad", "--model", "pvr2-flat", "--normal-map", colours, "--size",
                      "8x8", "-o", shop / "a.png"})
                     .log,
                 "a colour texture, not a bump texture"));
  CHECK(read_picture(shop.convert(colours, "a.png")) == Image<Argb>({8, 8}, 0xffff0000));
}

TEST_CASE("convert does not write over a palette that its input may have") {
  const Workshop shop;
  const std::string texture = shop.convert(shop.hills, "a.pvr");
  for (const char* name : {"a.pvr.pal", "a.pvp", "a.PVP"}) {
    const std::string palette = shop.write(name, "colours");
    CHECK(run({"convert", texture, palette, "--to", "height"}).status == 2);
    CHECK(read_file(palette) == "colours");
  }
}

TEST_CASE("other people's textures convert as their notes say") {
  const auto folder = sample("");
  if (!folder) return;
  const Workshop shop;
  CHECK(largest_error(read_picture(shop.convert(*folder / "dds/v8u8.dds", "a.png")),
                      read_picture(*folder / "dds/v8u8-decoded.png"), 0xffff00) == 0);
  CHECK(levels_in(shop.convert(*folder / "dreamcast/crate.png", "a.dt",
                               {"--convention", "pvrtex-normal"}))[0] ==
        levels_in(*folder / "dreamcast/crate-normal-mips.dt")[0]);
  const std::string raw = *folder / "dreamcast/bump.data";
  CHECK(has_run(shop.trace(raw, "pvr2-flat"),
                twiddle_levels(read_raw_texels(read_file(raw), {}, false).levels)));

  const Image<Argb> ours = read_picture(shop.convert(*folder / "meshes/cube/bump.png", "a.png"));
  for (const Channel channel : {kRed, kGreen}) {
    CHECK(correlation(ours, read_picture(*folder / "meshes/cube/normal.png"),
                      [&](Argb colour) { return channel_of(colour, channel); }) > 0.93);
  }
  const auto heights =
      ImageFile::read(shop.convert(*folder / "matched/parallax-n.png", "a.png", {"--red", "left"}))
          .greys();
  CHECK(correlation(heights, ImageFile::read(*folder / "matched/parallax-h.png").greys(),
                    std::identity()) > 0.8);
}

}  // namespace retrobump::test
