#include "formats/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

const std::string kVoodoo = "voodoo-trace 1\nchip sst1\nsize 16 16\n";
const std::string kPvr2 = "pvr2-frame 1\nsize 96 64\noutput argb8888\nbackground 0 ff000000\n";

std::string white_strip(const std::string& words, const std::vector<std::string>& vertices) {
  std::string text = "strip op " + words + " " + std::to_string(vertices.size()) + "\n";
  for (const std::string& vertex : vertices) text += vertex + " ffffffff 0\n";
  return text;
}

}  // namespace

TEST_CASE("a trace reads the same however it was saved") {
  for (const char* name : {"voodoo/frames/depth_z.trace", "pvr2/frames/r_wrap.txt"}) {
    const std::string clean = read_file(kVectors / name);
    for (const char* ending : {"\r\n", "\r", " \t\n\n"}) {
      std::string saved = "\xef\xbb\xbf";
      for (const char c : clean)
        saved += c == '\n' ? ending : std::string(1, static_cast<char>(std::toupper(c)));
      CHECK(difference(frame_of_trace(saved).to_image(), frame_of_trace(clean).to_image()) ==
            kNothing);
    }
  }
}

TEST_CASE("a bad trace is refused by line and cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"hello", "t:1: not a trace"},
      {"voodoo-trace 3", "t:1: found '3', expected version 1"},
      {"voodoo-trace 1\nchip banshee", "t:2: found 'banshee', expected a chip (sst1, voodoo2)"},
      {"voodoo-trace 1\nchip sst1\nsize 99999 1",
       "t:3: found '99999', expected a width (1 to 8192)"},
      {kVoodoo + "w 110 xyz", "t:4: found 'xyz'"},
      {kVoodoo + "w 110\nw 110 0", "t:4: a write needs"},
      {kVoodoo + "w 400000 0", "t:4: the model does not cover linear frame buffer access"},
      {"g400-trace 1\nsize 8 8\nvertices 1 x y x\n0 0 0", "t:3: a column is named twice"},
      {"pvr2-frame 1\nsize 8 8", "needs a size, an output and a background"},
      {kPvr2 + "texture 0 3 1 2", "t:5: the file ends where a 16-bit word should follow"},
      {kPvr2 + "texture 7ffffe 2 1 2", "t:5: found '2', expected a number of words (0 to 1)"},
      {kPvr2 + "strip op c2000000 20800000 38000000 3", "t:5: the chip has no texture format 7"},
      {kPvr2 + "fog-table 127 2 0 0", "t:5: found '2', expected a number of entries (0 to 1)"},
      {kPvr2 + "strip op c2000000 20800000 20000000 3",
       "t:5: a bump polygon without an offset colour"},
      {kPvr2 + "strip op c3000000 20802000 24000000 3", "t:5: a bilinear bump map in row order"},
      {kPvr2 + "strip op c0000000 20800000 0 3\n0,5 0 1",
       "t:6: found '0,5', expected x (a number, with a decimal point)"}};
  for (const auto& each : cases) {
    const std::string message = error_of([&] { frame_of_trace(each.first); });
    INFO(message);
    CHECK(contains(message, each.second));
  }
}

TEST_CASE("the Voodoo corrects its start values in place") {
  // Red starts at 64 and rises by 32 a pixel. Vertex A lies half a pixel left of a centre.
  const std::string triangle =
      kVoodoo + "w 110 200\nw 104 4000000\nw 8 0 0 100 0 0 100 40000\nw 40 20000\nw 80 0\n";
  CHECK(frame_of_trace(triangle).colour[0] >> 11 == 80 / 8);
  CHECK(frame_of_trace(triangle + "w 80 0\n").colour[0] >> 11 == 96 / 8);
}

TEST_CASE("a Voodoo draw keeps the texture that it was sent with") {
  const std::string frame = kVoodoo +
                            "w 110 200\nw 104 8000001\nw 300 08241a00 820\n"
                            "w 900000 f800\nw 8 0 0 80 0 0 80\nw 80 0\n"
                            "w 900000 001f\nw 8 80 0 100 0 80 80\nw 80 0\n";
  CHECK(frame_of_trace(frame).colour[0] == 0xf800);
  CHECK(frame_of_trace(frame).colour[8] == 0x001f);
}

TEST_CASE("the PowerVR's awkward triangles follow section 3.1") {
  const std::string point = "40.25 10.75 1 0 0";
  const auto rows = generate_image({96, 64}, [](int x, int y) {
    return x >= 32 && x < 64 && y >= 10 && y < 12 ? 0xffffffff : 0xff000000;
  });
  CHECK(difference(frame_of_trace(kPvr2 + white_strip("c0000000 20800000 0", {point, point, point}))
                       .to_image(),
                   rows) == kNothing);
  CHECK(frame_of_trace(kPvr2 + white_strip("c8000000 20800000 0", {point, point, point}))
            .covered_pixels == 0);

  const auto with_third = [&](const std::string& vertex) {
    return frame_of_trace(kPvr2 +
                          white_strip("c0000000 20800000 0", {"0 0 1 0 0", "0 64 1 0 0", vertex}));
  };
  CHECK(with_third("1e9 0 1 0 0").covered_pixels == 96 * 64);
  CHECK(with_third("nan 0 1 0 0").covered_pixels + with_third("nan 0 1 0 0").skipped_triangles ==
        0);
  for (const char* vertex : {"50 0 -1 0 0", "50 0 nan 0 0", "1e38 0 1 0 0"})
    CHECK(with_third(vertex).skipped_triangles == 1);
}

TEST_CASE("compressed and row-order PowerVR textures are addressed as section 5.3 says") {
  const auto picture = [](const std::string& memory, const std::string& control) {
    return frame_of_trace(kPvr2 + memory +
                          white_strip("c2000000 20800000 " + control,
                                      {"0 0 1 0 0", "0 8 1 0 1", "8 0 1 1 0", "8 8 1 1 1"}))
        .to_image();
  };
  // Entry 1 is a block of red, green, blue and white, and the third index names it: x = 2, y = 0.
  const Image<Argb> compressed =
      picture("texture 8 4 f800 07e0 001f ffff\ntexture 802 1 0001\n", "48000000");
  CHECK(std::array{compressed.at(2, 0), compressed.at(2, 1), compressed.at(3, 0),
                   compressed.at(3, 1), compressed.at(0, 0)} ==
        std::array{0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff, 0xff000000});
  CHECK(picture("texture 26 1 f800\n", "0c000000").at(3, 2) == 0xffff0000);
}

}  // namespace retrobump::test
