// The Voodoo's register maps, and what our own traces write to them.
#include <fmt/core.h>

#include <sstream>

#include "scene/builtin_scenes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

Image<Argb> replay(const std::string& writes) {
  return frame_of_trace("voodoo-trace 1\nchip sst1\nsize 64 64\nw 110 200\n" + writes).to_image();
}

/// The words written to fbzMode, which follows alphaMode on its line.
std::vector<std::uint32_t> fbz_modes(const std::string& trace) {
  std::vector<std::uint32_t> modes;
  std::istringstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("w 00010c ")) modes.push_back(std::stoul(line.substr(18), nullptr, 16));
  }
  return modes;
}

}  // namespace

TEST_CASE("the Voodoo's alternate map orders the same registers by parameter") {
  // Red falls to the right, green rises to the right and blue rises downward.
  const std::string vertices = "w 8 40 40 3c0 40 40 3c0\n";
  const std::string usual =
      "w {0}20 ff000 0 0\nw {0}40 ffffc000 4000 0\nw {0}60 0 0 4000\nw {0}80 0";
  const Image<Argb> expected = replay(vertices + fmt::format(fmt::runtime(usual), ""));
  REQUIRE(distinct_colours(expected) > 300);
  for (const std::string& writes :
       {"w 21c 1\n" + vertices + "w 200020 ff000 ffffc000 0  0 4000 0  0 0 4000\nw 200080 0",
        std::string("w 20021c 1\nw 200088 40800000 40800000 42700000 40800000 40800000 42700000\n"
                    "w 2000a0 437f0000 c0800000 0  0 40800000 0  0 0 40800000\nw 200100 3f800000"),
        // It takes both fbiInit3's bit and the address's.
        "w 21c 1\n" + vertices + fmt::format(fmt::runtime(usual), ""),
        "w 21c 1\nw 21c 0\n" + vertices + fmt::format(fmt::runtime(usual), "2000")}) {
    INFO(writes);
    CHECK(difference(replay(writes), expected) == kNothing);
  }
}

TEST_CASE("every version 1 Voodoo trace that we write clips to its frame") {
  const Scene scene = make_builtin_scene("plane");
  std::vector<std::string> traces;
  for (const Pattern& pattern : registry().find("voodoo").patterns()) {
    if (pattern.trace.starts_with("voodoo-trace 1")) traces.push_back(pattern.trace);
  }
  for (const char* recipe : {"a", "b", "c", "d"}) {
    const Settings settings = settings_of({"voodoo", recipe});
    const auto renderer = settings.prepare(scene);
    Rasterizer rasterizer;
    Frame frame;
    renderer->draw({scene.view, {64, 64}}, rasterizer, frame);
    traces.push_back(settings.trace_of(*renderer));
  }
  for (const std::string& trace : traces) {
    const std::vector<std::uint32_t> modes = fbz_modes(trace);
    CHECK(!modes.empty());
    CHECK(std::ranges::all_of(modes, [](std::uint32_t mode) { return (mode & 1) == 1; }));
    CHECK(contains(trace, "w 000118 00000040 00000040"));
    CHECK(!contains(trace, "w 000118 00000000"));
  }
}

}  // namespace retrobump::test
