// No emulator here has the bump unit, so a command list is decoded back into the trace that a chip
// would see. The decoder has its own copies of the addresses and fields.
#include <fmt/core.h>

#include <bit>
#include <map>

#include "formats/files.hpp"
#include "hwmodels/trace/trace_text.hpp"
#include "players/dreamcast/list.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using players::CommandList;

class ConsoleListener {
 public:
  explicit ConsoleListener(const CommandList& list) {
    using enum players::dreamcast::Operation;
    for (std::span rest = list.words(); !rest.empty() && text.empty();) {
      const auto [code, a, b, c, payload] = CommandList::take(rest);
      const auto operation = static_cast<players::dreamcast::Operation>(code);
      for (std::uint32_t i = 0; operation == write && i < payload.size(); ++i)
        words_[a + 4 * i] = payload[i];
      for (std::span blocks = payload; operation == send && !blocks.empty();)
        blocks = blocks.subspan(take_blocks(blocks));
      if (words_.contains(kChip + 0x14)) render();
    }
  }

  std::string text;  ///< The frame as it stood when the render was started.

 private:
  static constexpr std::uint32_t kChip = 0xa05f8000;

  void add_vertex(std::span<const std::uint32_t> place, std::uint32_t u, std::uint32_t v,
                  std::span<const std::uint32_t> colours) {
    for (const std::uint32_t word :
         {place[0], place[1], place[2], has_short_uv_ ? u & 0xffff0000 : u,
          has_short_uv_ ? u << 16 : v})
      append_number(vertices_, std::bit_cast<float>(word));
    vertices_ += fmt::format(" {:x} {:x}\n", colours[0], colours[1]);
  }

  /// Gives the number of words that it took.
  std::size_t take_blocks(std::span<const std::uint32_t> words) {
    const RegisterWord control{words[0]};
    const int kind = control.bits(31, 29);
    if (kind == 4 || kind == 5) {
      has_short_uv_ = control.bit(0);
      const std::uint32_t isp = (words[1] & ~(15U << 22)) | control.bits(3, 0) << 22;
      const std::array<const char*, 5> lists{"op", "?", "tr", "?", "pt"};
      header_ =
          fmt::format("{} {:x} {:x} {:x}", lists.at(control.bits(26, 24)), isp, words[2], words[3]);
    }
    if (kind == 5) {
      for (int i = 0; i < 3; ++i)
        add_vertex(words.subspan(9 + 3 * i), words[21 + i], 0, words.subspan(4));
      strips_ += fmt::format("sprite {}\n{}{} {}\n", header_, std::exchange(vertices_, ""),
                             std::bit_cast<float>(words[18]), std::bit_cast<float>(words[19]));
      return 24;
    }
    if (kind == 7) add_vertex(words.subspan(1), words[4], words[5], words.subspan(6));
    if (kind == 7 && control.bit(28)) {
      strips_ += fmt::format("strip {} {}\n", header_, std::ranges::count(vertices_, '\n'));
      strips_ += std::exchange(vertices_, "");
    }
    return 8;
  }

  void render() {
    const auto chip = [&](std::uint32_t offset) { return words_.at(kChip + offset); };
    const std::map<std::uint32_t, const char*> outputs{
        {1, "rgb565"}, {6, "argb8888"}, {9, "rgb565-dither"}};
    const std::uint32_t background = 0xa5000000 + chip(0x20) + (chip(0x8c) >> 3 & 0x1fffff) * 4;
    text = fmt::format("pvr2-frame 1\nsize {} {}\noutput {}\nbackground {} {:x}\n",
                       (chip(0x68) >> 16) + 1, (chip(0x6c) >> 16) + 1, outputs.at(chip(0x48)),
                       std::bit_cast<float>(chip(0x88)), words_.at(background + 24));
    const RegisterWord first_tile{words_.at(0xa5000000 + chip(0x2c) + 24)};
    text += fmt::format(
        "sort {}\nalpha-reference {:x}\nfog-colours {:x} {:x}\nfog-density {:x}\n"
        "colour-clamp {:x} {:x}\ntexture-control {:x}\nfog-table 0 128",
        first_tile.bit(29) ? "none" : "auto", chip(0x11c), chip(0xb0), chip(0xb4), chip(0xb8),
        chip(0xc0), chip(0xbc), chip(0xe4));
    for (int entry = 0; entry < 128; ++entry) append_hex(text, chip(0x200 + 4 * entry));
    text += fmt::format("\npalette {} 0 1024",
                        std::array{"argb1555", "rgb565", "argb4444", "argb8888"}.at(chip(0x108)));
    for (int entry = 0; entry < 1024; ++entry) append_hex(text, chip(0x1000 + 4 * entry));
    std::vector<std::uint16_t> texels;
    for (std::uint32_t at = 0xa4000000; words_.contains(at); at += 4) {
      texels.push_back(words_[at]);
      texels.push_back(words_[at] >> 16);
    }
    text += fmt::format("\ntexture 0 {}", texels.size());
    append_words(text, texels, 4);
    text += strips_;
  }

  std::map<std::uint32_t, std::uint32_t> words_;
  std::string header_, vertices_, strips_;
  bool has_short_uv_ = false;
};

CommandList dreamcast_list(const std::string& text) {
  TraceReader reader(text, "test");
  return players::dreamcast::list_for(pvr2::Trace(reader), "picture.bmp");
}

Image<Argb> picture_of_frame(const std::string& text) {
  Frame frame = frame_of_trace(text);
  frame.low_bits.reset();  // a matter for the video output
  return frame.to_image();
}

void check_decodes_back(const std::string& text) {
  const Image<Argb> original = picture_of_frame(text);
  CHECK(distinct_colours(original) > 1);
  CHECK(difference(picture_of_frame(ConsoleListener(dreamcast_list(text)).text), original) ==
        kNothing);
}

const std::string kDreamcastFrame =
    "pvr2-frame 1\nsize 40 24\noutput rgb565\nbackground 0.25 ff203040\n";

}  // namespace

TEST_CASE("players: a Dreamcast list decodes back into each conformance trace") {
  for (const Pattern& pattern : registry().find("pvr2-flat").patterns()) {
    INFO(pattern.name);
    check_decodes_back(pattern.trace);
  }
}

TEST_CASE("players: a Dreamcast list keeps a mesh's lists, and 16-bit coordinates") {
  const Folder folder;
  REQUIRE(run({"render", "torus", "--size", "70x50", "--faces", "100", "--model", "pvr2-flat",
               "--trace", folder / "t.trace", "-o", folder / "t.png"})
              .status == 0);
  check_decodes_back(read_file(folder / "t.trace"));
  check_decodes_back(kDreamcastFrame +
                     "texture 0 5 f800 07e0 001f ffff 8410\nstrip op c2c00000 20800000 8000000 3\n"
                     "0 0 1 0 0 0 0\n40 0 1 0.5 0 0 0\n0 24 1 0 0.25 0 0\n");
}

TEST_CASE("players: a Dreamcast list keeps each line of the format, and each line shows") {
  const auto triangle = [](const char* words, int left, const char* z, const char* colours) {
    return fmt::format("strip {0} 3\n{1} 0 {3} 0 0 {4}\n{2} 0 {3} 1 0 {4}\n{1} 24 {3} 0 1 {4}\n",
                       words, left, left + 5, z, colours);
  };
  const std::string polygons =
      kDreamcastFrame + "texture 0 8 0101 0001 f800 07e0 8410 c0ff 1234 fedc\n" +
      triangle("op c0000000 20000000 0", 0, "0.5", "ff808080 0") +
      triangle("op c3000000 20400000 8000000", 5, "1", "ff808080 80000000") +
      triangle("op c0000000 20a00000 0", 10, "1", "ffff0000 0") +
      triangle("op c2000000 20800000 30000000", 15, "1", "0 0") +
      triangle("op c2000000 20800000 e000000", 20, "1", "0 0") +
      triangle("pt c2000000 94800000 10000000", 25, "1", "0 0") +
      triangle("tr e0000000 94900000 0", 30, "2", "80ff0000 0") +
      triangle("tr e0000000 94900000 0", 30, "1", "8000ff00 0");
  const std::string sprite =
      "sprite op c3400000 20800000 8000000\n35 2 1 0 0 0 0\n39 1 1 0.5 0 0 0\n"
      "40 20 1 0.5 0.25 0 402000\n36 22\n";
  const std::vector<std::string> lines{"fog-colours ff8000 0080ff\n",
                                       "fog-density 8002\n",
                                       "fog-table 15 3 8080 8080 8080\n",
                                       "colour-clamp 00202020 ffa0a0a0\n",
                                       "palette argb8888 0 2 ff00ff00 ffff00ff\n",
                                       "texture-control 1\n",
                                       "alpha-reference 40\n",
                                       "sort auto\n",
                                       sprite};
  const auto picture_without = [&](const std::string* left_out) {
    std::string text = polygons;
    for (const std::string& line : lines) text += &line == left_out ? "" : line;
    check_decodes_back(text);
    return picture_of_frame(text);
  };
  const Image<Argb> whole = picture_without(nullptr);
  for (const std::string& line : lines) {
    INFO(line);
    CHECK(difference(picture_without(&line), whole) != kNothing);
  }
}

TEST_CASE("players: what a Dreamcast cannot hold is refused") {
  const auto refusal = [](const std::string& text) {
    return error_of([&] { dreamcast_list(text); });
  };
  const std::string screen = "pvr2-frame 1\nsize 640 480\noutput rgb565\nbackground 0 0\n";
  CHECK(refusal(screen) == "no error");
  CHECK(contains(refusal(screen + "size 641 480\n"), "at most 640x480"));
  CHECK(contains(refusal(screen + "texture 400000 1 ffff\n"), "its textures reach byte 400004"));
  const std::string corners = " 0 0 1 0 0 0 0  8 0 1 0 0 0 0  8 8 1 0 0 0 0  0 8\n";
  CHECK(contains(refusal(screen + "sprite op c0800000 20800000 0" + corners), "only flat sprites"));
  CHECK(contains(refusal(screen + "sprite op c2000000 20800000 0" + corners), "UV in 16 bits"));
  std::string crowd = screen + "strip op c0800000 20800000 0 1000\n";
  for (int i = 0; i < 1000; ++i)
    crowd += fmt::format("{} {} 1 0 0 0 0\n", i % 2 * 640, i % 3 * 240);
  CHECK(contains(refusal(crowd), "do not fit in video memory"));
}

}  // namespace retrobump::test
