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
      for (std::size_t i = 0; operation == send && i < payload.size(); i += 8)
        take_block(payload.subspan(i, 8));
      if (words_.contains(kChip + 0x14)) render();
    }
  }

  std::string text;  ///< The frame as it stood when the render was started.

 private:
  static constexpr std::uint32_t kChip = 0xa05f8000;

  void take_block(std::span<const std::uint32_t> block) {
    const RegisterWord control{block[0]};
    if (control.bits(31, 29) == 4) {
      has_short_uv_ = control.bit(0);
      const std::uint32_t isp = (block[1] & ~(15U << 22)) | control.bits(3, 0) << 22;
      const std::array<const char*, 5> lists{"op", "?", "tr", "?", "pt"};
      header_ = fmt::format("strip {} {:x} {:x} {:x}", lists.at(control.bits(26, 24)), isp,
                            block[2], block[3]);
    }
    if (control.bits(31, 29) != 7) return;
    for (const std::uint32_t word :
         {block[1], block[2], block[3], has_short_uv_ ? block[4] & 0xffff0000 : block[4],
          has_short_uv_ ? block[4] << 16 : block[5]})
      append_number(vertices_, std::bit_cast<float>(word));
    vertices_ += fmt::format(" {:x} {:x}\n", block[6], block[7]);
    if (!control.bit(28)) return;
    strips_ += fmt::format("{} {}\n{}", header_, std::ranges::count(vertices_, '\n'), vertices_);
    vertices_.clear();
  }

  void render() {
    const auto chip = [&](std::uint32_t offset) { return words_.at(kChip + offset); };
    const std::map<std::uint32_t, const char*> outputs{
        {1, "rgb565"}, {6, "argb8888"}, {9, "rgb565-dither"}};
    const std::uint32_t background = 0xa5000000 + chip(0x20) + (chip(0x8c) >> 3 & 0x1fffff) * 4;
    text = fmt::format("pvr2-frame 1\nsize {} {}\noutput {}\nbackground {} {:x}\n",
                       (chip(0x68) >> 16) + 1, (chip(0x6c) >> 16) + 1, outputs.at(chip(0x48)),
                       std::bit_cast<float>(chip(0x88)), words_.at(background + 24));
    std::vector<std::uint16_t> texels;
    for (std::uint32_t at = 0xa4000000; words_.contains(at); at += 4) {
      texels.push_back(words_[at]);
      texels.push_back(words_[at] >> 16);
    }
    text += fmt::format("texture 0 {}", texels.size());
    append_words(text, texels, 4);
    text += strips_;
  }

  std::map<std::uint32_t, std::uint32_t> words_;
  std::string header_, vertices_, strips_;
  bool has_short_uv_ = false;
};

CommandList dreamcast_list(const std::string& text) {
  TraceReader reader(text, "test");
  return players::dreamcast::list_for(pvr2::Trace(reader), 0, "picture.bmp");
}

void check_decodes_back(const std::string& text) {
  Rasterizer rasterizer({.threads = 1});
  Frame original;
  Frame decoded;
  registry().read_trace(text, "original").draw(rasterizer, original);
  registry()
      .read_trace(ConsoleListener(dreamcast_list(text)).text, "decoded")
      .draw(rasterizer, decoded);
  original.low_bits.reset();  // a matter for the video output
  CHECK(distinct_colours(original.to_image()) > 1);
  CHECK(difference(decoded.to_image(), original.to_image()) == kNothing);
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

TEST_CASE("players: what a Dreamcast cannot hold is refused") {
  const auto refusal = [](const std::string& text) {
    return error_of([&] { dreamcast_list(text); });
  };
  const std::string screen = "pvr2-frame 1\nsize 640 480\noutput rgb565\nbackground 0 0\n";
  CHECK(refusal(screen) == "no error");
  CHECK(contains(refusal(screen + "size 641 480\n"), "at most 640x480"));
  CHECK(contains(refusal(screen + "texture 400000 1 ffff\n"), "its textures reach byte 400004"));
  std::string crowd = screen + "strip op c0800000 20800000 0 1000\n";
  for (int i = 0; i < 1000; ++i)
    crowd += fmt::format("{} {} 1 0 0 0 0\n", i % 2 * 640, i % 3 * 240);
  CHECK(contains(refusal(crowd), "do not fit in video memory"));
}

}  // namespace retrobump::test
