#include "formats/image_file.hpp"

#include "formats/files.hpp"
#include "formats/little_endian.hpp"
#include "formats/png.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

void check_refused_when_cut(const std::string& whole) {
  for (const std::size_t kept : {whole.size() / 2, whole.size() - 20}) {
    CHECK(contains(error_of([&] { (void)ImageFile("cut", whole.substr(0, kept)).greys(); }),
                   "cut: cannot decode"));
  }
}

}  // namespace

TEST_CASE("a gamma chunk does not bend heights") {
  const std::string gamma("\0\0\0\4gAMA\0\0\xb1\x8f\x0b\xfc\x61\x05", 16);
  const auto ramp =
      generate_image({16, 1}, [](int x, int /*y*/) -> std::uint16_t { return 4000 * x; });
  CHECK(ImageFile("g", encode_png(ramp).insert(33, gamma)).greys() == ramp);
}

TEST_CASE("a PNG keeps every pixel and its alpha") {
  Random random(1);
  for (const Argb opaque : {0U, 0xff000000U}) {
    const auto image =
        generate_image({37, 11}, [&](int /*x*/, int /*y*/) { return random.word() | opaque; });
    CHECK(ImageFile("p", encode_png(image)).colours() == image);
  }
}

TEST_CASE("a TGA or PNG image that is cut short is refused") {
  const std::string header("\0\0\2\0\0\0\0\0\0\0\0\0\x10\0\x10\0\x18\0", 18);
  const std::string tga = header + std::string(std::size_t{16} * 16 * 3, '\x40');
  CHECK(ImageFile("t", tga).colours() == Image<Argb>({16, 16}, 0xff404040));
  check_refused_when_cut(tga);
  check_refused_when_cut(encode_png(render(square_scene(dome(), {1, 0, 1}), {"g400"})));
}

TEST_CASE("a BMP or JPEG image that is cut short is refused") {
  for (const char* name : {"height/rockwall_height.bmp", "height/MRAMOR-bump.jpg"}) {
    if (const auto path = sample(name)) check_refused_when_cut(read_file(*path));
  }
}

TEST_CASE("a tiny image is read when whole, and refused when cut or when it claims too much") {
  std::string tga =
      std::string("\0\0\3\0\0\0\0\0\0\0\0\0\4\0\4\0\x08\0", 18) + std::string(16, '\0');
  CHECK(ImageFile("t", tga).colours() == Image<Argb>({4, 4}, 0xff000000));
  CHECK(contains(error_of([&] { (void)ImageFile("t", tga.substr(0, 33)).greys(); }), "cut short"));
  tga[13] = tga[15] = 0x3f;
  CHECK(contains(error_of([&] { ImageFile("t", tga + std::string(100'000, 'x')); }), "too short"));
}

TEST_CASE("a BMP in runs is read") {
  const auto bmp = [](std::uint32_t bits, std::initializer_list<std::uint8_t> runs) {
    std::string file = "BM";
    append_words<std::uint32_t>(file, {0, 0, 70, 40, 5, 2, bits << 16 | 1, bits == 8 ? 1U : 2U, 0,
                                       0, 0, 4, 0, 0, 0x010101, 0x020202, 0x030303});
    append_words(file, runs);
    return file;
  };
  const std::vector<int> expected{0, 0, 3, 3, 0, 1, 2, 3, 2, 2};
  for (const std::string& file :
       {bmp(8, {0, 3, 1, 2, 3, 0, 2, 2, 0, 0, 0, 2, 2, 0, 2, 3, 0, 1}),
        bmp(4, {0, 3, 0x12, 0x30, 2, 0x22, 0, 0, 0, 2, 2, 0, 2, 0x33, 0, 1})}) {
    CHECK(map_pixels(ImageFile("b", file).colours(), [](Argb c) {
            return channel_of(c, kRed);
          }).pixels == expected);
    CHECK(contains(error_of([&] { ImageFile("b", file.substr(0, file.size() - 3)); }),
                   "b: the file is cut short"));
  }
}

TEST_CASE("other people's images all decode") {
  const auto folder = sample("");
  if (!folder) return;
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(*folder)) {
    const std::string extension = extension_of(entry.path());
    if (extension != ".png" && extension != ".jpg" && extension != ".tga" && extension != ".bmp")
      continue;
    const ImageFile file = ImageFile::read(entry.path());
    if (file.size().width > 1024) continue;
    Notes notes;
    CHECK(read_relief(file, MapSlot::height, {}, notes).size() == file.size());
    ++count;
  }
  CHECK(count > 120);
}

}  // namespace retrobump::test
