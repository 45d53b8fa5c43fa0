// Maps as other tools save them. The files in tests/cases were made for these tests.
#include <fmt/core.h>
#include <fmt/ranges.h>
#include <squish.h>

#include <cmath>
#include <glm/trigonometric.hpp>

#include "formats/dds_header.hpp"
#include "formats/files.hpp"
#include "formats/png.hpp"
#include "scene/colour_rounding.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/maps/map_reading.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

std::string map_case(const std::string& name) { return kSourceFolder / "tests/cases" / name; }

MapReading reading_of(const std::string& path, MapSlot slot, Notes& notes) {
  return read_map(MapFile(path, {}, notes, slot), slot, {}, kLargestMapSide, notes);
}

MapReading reading_of(const std::string& path, MapSlot slot = MapSlot::bump) {
  Notes ignored;
  return reading_of(path, slot, ignored);
}

/// The mean angle between a map's normals and those of dome.png.
float degrees_from_dome(const MapReading& reading) {
  const Size size = reading.relief.value().size();
  const auto normals = [&](const MapReading& of) {
    return of.relief.value().normal_levels(size).front().pixels;
  };
  const auto expected = normals(reading_of(map_case("dome.png")));
  float sum = 0;
  for (std::size_t i = 0; const glm::vec3 normal : normals(reading))
    sum += glm::degrees(glm::distance(normal, expected[i++]));
  return sum / static_cast<float>(size.area());
}

std::string dds_of(dds::PixelFormat format, Size size, std::string_view data) {
  std::string file;
  append_words(file, {dds::Header{.height = static_cast<std::uint32_t>(size.height),
                                  .width = static_cast<std::uint32_t>(size.width),
                                  .format = format}});
  return file.append(data);
}

std::string dds_of(std::string_view code, Size size, std::string_view data) {
  return dds_of({.flags = dds::PixelFormat::kFourCc, .four_cc = dds::code_of(code)}, size, data);
}

/// `texel` gives the red, green, blue and alpha bytes, from the lowest, for those of dome.png.
std::string dome_in_blocks(int kind, const std::function<std::uint32_t(Argb, Argb, Argb)>& texel) {
  const auto words = map_pixels(read_picture(map_case("dome.png")), [&](Argb colour) {
    return texel(colour >> 16 & 255, colour >> 8 & 255, colour & 255);
  });
  std::string blocks(squish::GetStorageRequirements(32, 32, kind), '\0');
  squish::CompressImage(reinterpret_cast<const squish::u8*>(words.pixels.data()), 32, 32,
                        blocks.data(), kind);
  return blocks;
}

}  // namespace

TEST_CASE("normals are found however a picture stores them") {
  for (const auto& [name, most_degrees] : {std::pair{"dome-srgb.png", 0.3F},
                                           {"dome-srgb-pale.png", 1.0F},
                                           {"dome-alpha-red.png", 0.2F},
                                           {"dome-alpha-grey.png", 0.2F},
                                           {"dome-argb.dds", 2.0F},  // these have half the size
                                           {"dome-qwvu.dds", 2.0F}}) {
    for (const MapSlot slot : {MapSlot::normal, MapSlot::bump}) {
      INFO(name);
      Notes notes;
      CHECK(degrees_from_dome(reading_of(map_case(name), slot, notes)) < most_degrees);
      CHECK(contains(fmt::format("{}", fmt::join(notes, "")), "sRGB") == contains(name, "srgb"));
    }
  }
}

TEST_CASE("a tint, an alpha channel or an island's rim does not pass for something else") {
  const Folder folder;
  const Image<Argb> hill = read_picture(map_case("hill.png"));
  const auto content = [&](const auto& picture, MapSlot slot = MapSlot::bump) {
    return reading_of(folder.write("m.png", encode_png(picture)), slot).content;
  };
  CHECK(reading_of(map_case("leather.png")).content == MapContent::colours);
  CHECK(content(Image<Argb>({4, 4}, 0xff64321e)) == MapContent::colours);
  for (const glm::vec3 tint : {glm::vec3(0.55F, 0.6F, 1), {0.8F, 0.8F, 1}, {0.4F, 0.2F, 0.1F}}) {
    CHECK(content(map_pixels(hill, [&](Argb grey) {
            return to_argb(tint * (0.8F + 0.2F * to_vector(grey).r));
          })) == MapContent::colours);
  }
  CHECK(reading_of(map_case("height_in_alpha.png")).content == MapContent::greys);
  Image<Argb> with_heights = read_picture(map_case("dome.png"));
  for (std::size_t i = 0; Argb & texel : with_heights.pixels)
    texel = (texel & 0xffffff) | hill.pixels[i++] << 24;
  CHECK(content(with_heights, MapSlot::normal) == MapContent::normals);
  for (const char* name : {"green-down.png", "green-down-island.png"})
    CHECK(reading_of(map_case(name)).green == Green::down);
}

TEST_CASE("a DDS file of normals is read in each format of its day") {
  const auto rgb = [](Argb x, Argb y, Argb z) { return x | y << 8 | z << 16 | 0xff000000; };
  const auto swizzled = [](Argb x, Argb y, Argb z) { return y << 8 | z << 16 | x << 24; };
  const auto nm = [](Argb x, Argb y, Argb /*z*/) { return 255 | y << 8 | x << 24; };
  std::string v16u16;
  for (const Argb colour : read_picture(map_case("dome.png")).pixels) {
    for (const Channel channel : {kRed, kGreen})
      append_words(v16u16, {static_cast<std::int16_t>(channel_of(colour, channel) * 257 - 32768)});
  }
  const Size size{32, 32};
  const Folder folder;
  int number = 0;
  for (const auto& [file, most_degrees] :
       {std::pair{dds_of("DXT1", size, dome_in_blocks(squish::kDxt1, rgb)), 4.0F},
        {dds_of("DXT3", size, dome_in_blocks(squish::kDxt3, rgb)), 4.0F},
        {dds_of("DXT5", size, dome_in_blocks(squish::kDxt5, rgb)), 4.0F},
        {dds_of("DXT5", size, dome_in_blocks(squish::kDxt5, nm)), 1.5F},
        {dds_of("RXGB", size, dome_in_blocks(squish::kDxt5, swizzled)), 1.5F},
        {dds_of("ATI2", size, dome_in_blocks(squish::kBc5, rgb)), 1.0F},
        {dds_of({.flags = dds::PixelFormat::kBumpDuDv, .bits = 32, .masks = {0xffff, 0xffff0000}},
                size, v16u16),
         0.3F}}) {
    INFO("format " << number++);
    CHECK(degrees_from_dome(reading_of(folder.write("n.dds", file))) < most_degrees);
    CHECK(contains(error_of([&, &file = file] { ImageFile("n", file.substr(0, file.size() - 1)); }),
                   "n: the file is cut short"));
  }
}

TEST_CASE("DDS colours are those that the blocks and masks spell") {
  using namespace std::string_literals;
  const auto colours = [](const std::string& file) {
    return ImageFile("c", file).colours().pixels;
  };
  using Pixels = std::vector<Argb>;
  const std::string red_to_blue = "\0\xf8\x1f\0\xe4\xe4\xe4\xe4"s;
  CHECK(colours(dds_of("DXT1", {3, 1}, red_to_blue)) == Pixels{0xffff0000, 0xff0000ff, 0xffaa0055});
  CHECK(colours(dds_of("DXT1", {1, 1}, "\0\0\0\0\3\0\0\0"s)) == Pixels{0});
  CHECK(colours(dds_of("DXT2", {1, 1}, "\x0a\0\0\0\0\0\0\0\0\xf8\0\0\2\0\0\0"s)) ==
        Pixels{0xaaff0000});
  CHECK(colours(dds_of("BC4S", {2, 1}, "\x7f\x81\x08\0\0\0\0\0"s)) ==
        Pixels{0xffffffff, 0xff000000});
  CHECK(colours(dds_of({.flags = 0x40, .bits = 24, .masks = {0xff0000, 0xff00, 0xff}}, {1, 2},
                       "\1\2\3\4\5\6")) == Pixels{0xff030201, 0xff060504});
  CHECK(colours(dds_of({.flags = 0x41, .bits = 16, .masks = {0xf00, 0xf0, 0xf, 0xf000}}, {1, 1},
                       "\x21\x43")) == Pixels{0x44332211});
  CHECK(
      ImageFile("c", dds_of({.flags = 0x20000, .bits = 16, .masks = {0xffff}}, {1, 1}, "\x21\x43"))
          .greys()
          .at(0, 0) == 0x4321);
  CHECK(contains(error_of([&] { colours(dds_of("DX10", {1, 1}, "\x62\0\0\0"s)); }), "BC7"));
}

TEST_CASE("a file with no header holds what its user says") {
  const Folder folder;
  const auto heights = [](const Relief& relief) { return relief.heights({32, 32}); };
  const Image<float> hill = heights(reading_of(map_case("hill.png")).relief.value());
  const std::string raw = read_file(map_case("hill.raw"));
  CHECK(heights(reading_of(map_case("hill.raw"), MapSlot::height).relief.value()) == hill);
  CHECK(heights(reading_of(folder.write("h.R16", raw)).relief.value()) == hill);
  CHECK(reading_of(map_case("hill.raw"), MapSlot::normal).content == MapContent::bump_texels);
  CHECK(reading_of(folder.write("b.raw", std::string(81, 'x')), MapSlot::height)
            .relief.value()
            .size() == Size{9, 9});
  CHECK(contains(error_of([&] { reading_of(folder.write("c.raw", raw + 'x'), MapSlot::height); }),
                 "c.raw: 2049 bytes are not a square"));

  const auto relief_in = [](const std::string& file) {
    return build_scene(read_scene_file(file, {})).scene.materials[0].relief;
  };
  must_run({"scene", "quad", "--height-map", map_case("hill.raw"), "-o", folder / "new.toml"});
  CHECK(heights(relief_in(folder / "new.toml")) == hill);
  (void)folder.write("sr.raw", raw);
  const std::string old = folder.write(
      "old.toml", "version = 1\nmaps.height-map = 'sr.raw'\n[[object]]\nshape = 'rectangle'\n");
  must_run({"scene", old, "-o", folder / "again.toml"});
  for (const std::string& file : {old, folder / "again.toml"})
    CHECK(relief_in(file).texels() != nullptr);
}

TEST_CASE("convert reads back the texels that it shows") {
  const Folder folder;
  Random random(1);
  for (const auto& [kind, mask, name] : {std::tuple{TexelKind::v8u8, 0xffffU, "a.dds"},
                                         {TexelKind::l6v5u5, 0xffffU, "a.dds"},
                                         {TexelKind::x8l8v8u8, 0xffffffU, "a.dds"},
                                         {TexelKind::angles, 0xffffU, "a.pvr"}}) {
    const auto texels = generate_image(
        {64, 64}, [&, mask = mask](int /*x*/, int /*y*/) { return random.word() & mask; });
    const Container container = kind == TexelKind::angles ? Container::pvr : Container::dds;
    must_run({"convert", folder.write("in", write_texture({container, kind, {texels}})),
              folder / "shown.png", "--to", "texels"});
    must_run({"convert", folder / "shown.png", folder / name});
    const TextureFile back = read_texture(read_file(folder / name));
    CHECK((back.kind == kind && back.levels.front() == texels));
  }
  must_run({"convert", map_case("hill.png"), folder / "steep.raw", "--to", "normal", "--strength",
            "100"});
  CHECK(reading_of(folder / "steep.raw").content == MapContent::normals);
}

TEST_CASE("convert asks what a colour picture is for") {
  const Folder folder;
  const Outcome asked = run({"convert", map_case("rb.png"), folder / "a.dt"});
  CHECK((asked.status == 2 && contains(asked.log, "--from height") && folder.file_count() == 0));
  must_run({"convert", map_case("rb.png"), folder / "a.dt", "--from", "height"});
  CHECK(read_texture(read_file(folder / "a.dt")).kind == TexelKind::angles);
  for (const char* name : {"rb.png", "cutout.png"}) {
    must_run({"convert", map_case(name), folder / "a.dt", "--to", "colour"});
    CHECK(read_colour_map(folder / "a.dt") == read_picture(map_case(name)));
  }
}

TEST_CASE("the converters that read only red are matched on a picture that is not grey") {
  const Folder folder;
  const Image<Argb> grey = read_picture(map_case("hill.png"));
  const auto texels = [&](const Image<Argb>& picture, const char* converter) {
    must_run({"convert", folder.write("h.png", encode_png(picture)), folder / "b.raw",
              "--convention", converter});
    return read_file(folder / "b.raw");
  };
  for (const char* converter : {"dcbumpgen", "pvrtex-bumpmap"}) {
    CHECK(texels(map_pixels(grey, [](Argb colour) { return colour & 0xffffc0f0; }), converter) ==
          texels(grey, converter));
  }
}

TEST_CASE("Sega's palette textures are read with the .pvp beside them") {
  const Image<Argb> picture = read_colour_map(map_case("palette8.pvr"));
  // The first four texels are entries 0 to 3, which are 07e0 to 07e3 in RGB565.
  CHECK(std::vector{picture.at(0, 0), picture.at(0, 1), picture.at(1, 0), picture.at(1, 1)} ==
        std::vector<Argb>{0xff00ff00, 0xff00ff08, 0xff00ff10, 0xff00ff18});
  const Folder folder;
  std::string palette = "PVPL";
  append_words<std::uint32_t>(palette, {16, 6, 2 << 16, 0xff112233, 0x80445566});
  (void)folder.write("p.PVP", palette);
  for (const auto& [type, before_top] : {std::pair{0x500U, 0}, {0x506U, 0}, {0x601U, 12}}) {
    std::string file = "PVRT";
    append_words<std::uint32_t>(file, {0, type, 8 << 16 | 8});
    file += std::string(before_top, '\0') + '\x01' + std::string(31, '\0');
    const Image<Argb> found = read_colour_map(folder.write("p.pvr", file));
    CHECK((found.at(0, 0) == 0x80445566 && found.at(0, 1) == 0xff112233));
  }
}

TEST_CASE("a BMP is read whatever its header, and with a gap before its pixels") {
  for (const char* name : {"header56.bmp", "gap.bmp"})
    CHECK(difference(read_picture(map_case(name)), read_picture(map_case("upright.png"))) ==
          kNothing);
}

}  // namespace retrobump::test
