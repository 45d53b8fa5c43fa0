// The whole Voodoo against tests/vectors/voodoo-streams, and the commands on its recordings.
#include <fmt/core.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "formats/gzip.hpp"
#include "formats/png.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"
#include "hwmodels/voodoo/player.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

const fs::path kStreams = kVectors / "voodoo-streams";

/// With `splits`, the card is saved at about that many places, and a new one goes on from there.
void check_stream(const std::string& name, const RasterOptions& options, int splits = 0) {
  INFO(name << " " << describe(options));
  const auto reader = voodoo::open_trace_stream(
      TraceFile::of(read_unzipped(kStreams / (name + ".trace.gz")), name));
  const std::vector<voodoo::Access> accesses = reader->read_all();
  Rasterizer rasterizer(options);
  Random random(static_cast<std::uint32_t>(accesses.size()));
  int pictures = 0;
  const auto next_picture = [&] { return kStreams / fmt::format("{}.{}.png", name, pictures); };
  std::string saved;
  for (std::span rest(accesses); !rest.empty();) {
    voodoo::Player player(*reader, rasterizer);
    if (!saved.empty()) player.bus.restore(saved);
    player.bus.on_swap = [&] {
      Frame frame;
      player.bus.show(frame, player.size);
      CHECK(difference(frame.to_image(), read_picture(next_picture())) == kNothing);
      ++pictures;
    };
    const std::size_t count =
        splits == 0 ? rest.size() : 1 + random.word() % (2 * accesses.size() / splits);
    player.play(rest.first(std::min(count, rest.size())));
    rest = rest.subspan(std::min(count, rest.size()));
    for (const std::string& wrong : player.first_wrong_reads) FAIL_CHECK(wrong);
    if (!rest.empty()) saved = player.bus.save();
  }
  CHECK((pictures > 0 && !fs::exists(next_picture())));
}

std::vector<std::string> stream_names(bool are_of_glide) {
  std::vector<std::string> names;
  for (const fs::path& path : fs::directory_iterator(kStreams)) {
    const std::string name = path.stem().stem();
    if (path.extension() == ".gz" && name.starts_with("glide") == are_of_glide)
      names.push_back(name);
  }
  REQUIRE(names.size() == (are_of_glide ? 5 : 44));
  return names;
}

std::string stream_error(const std::string& lines) {
  return error_of([&] {
    frame_of_trace("voodoo-trace 2\nchip voodoo2\nsize 8 8\nmemory 1 1\ninit-enable 3\n" + lines);
  });
}

}  // namespace

TEST_CASE("voodoo streams: each feature and mix is exact, in every way") {
  for (const std::string& name : stream_names(false)) {
    for (const RasterOptions& options : every_way_to_draw()) check_stream(name, options);
  }
}

TEST_CASE("voodoo streams: Glide's are exact from power-on") {
  for (const std::string& name : stream_names(true)) check_stream(name, {.threads = 3});
  check_stream("glide-states", every_way_to_draw().front());
}

TEST_CASE("voodoo streams: saving and restoring anywhere changes nothing") {
  for (const std::string& name : stream_names(false)) check_stream(name, {.threads = 1}, 2);
  for (const char* name : {"v2-fifo", "v2-setup", "glide2-torus"})
    check_stream(name, {.threads = 1}, 12);
}

// The vector's picture was made by sending the start picture through the dither, which loading
// memory does not do. So the test does that to the state first.
TEST_CASE("voodoo streams: a binary capture starts from its state") {
  constexpr std::size_t kBackBuffer = 64 + 8 * 13 + 16384;
  std::string state = read_unzipped(kStreams / "capture/state.bin.gz");
  for (int pixel = 0; pixel < 128 * 64; ++pixel) {
    std::uint16_t word = 0;
    char* stored = &state.at(kBackBuffer + std::size_t{2} * pixel);
    std::memcpy(&word, stored, 2);
    const Argb colour = to_argb(word, kRgb565);
    word = voodoo::dither_to_565(channel_of(colour, kBlue), channel_of(colour, kGreen),
                                 channel_of(colour, kRed),
                                 dither_at(voodoo::kDither4x4, {pixel % 128, pixel / 128}))
               .raw;
    std::memcpy(stored, &word, 2);
  }
  const Folder folder;
  write_file(folder / "state.bin", state);
  const std::string entries = read_file(kStreams / "capture/trace.bin");
  CHECK(run({"replay", folder.write("trace.bin", entries), "-o", folder / "a.png"}).status == 0);
  CHECK(difference(read_picture(folder / "a.png"),
                   read_picture(kStreams / "capture/capture.0.png")) == kNothing);
  const std::string cut = folder.write("trace.bin", entries.substr(0, 100));
  CHECK(contains(run({"replay", cut, "-o", folder / "a.png"}).log, "entry 2: the file ends"));
}

TEST_CASE("voodoo streams: replay picks a picture, applies gamma and reports wrong reads") {
  const Folder folder;
  const std::string out = folder / "a.png";
  const auto check = [&](const char* trace, std::vector<std::string> words, const char* picture) {
    words.insert(words.begin(), {"replay", kStreams / trace, "-o", out});
    CHECK(run(words).status == 0);
    CHECK(difference(read_picture(out), read_picture(kStreams / picture)) == kNothing);
  };
  check("buffers.trace.gz", {}, "buffers.3.png");
  check("buffers.trace.gz", {"--frame", "1"}, "buffers.1.png");
  check("gamma.trace.gz", {"--gamma"}, "gamma.0.gamma.png");
  CHECK(contains(run({"replay", kStreams / "buffers.trace.gz", "-o", out, "--frame", "4"}).log,
                 "0 to 3"));
  const Outcome wrong =
      run({"replay", "-o", out,
           folder.write(
               "t.trace",
               "\xef\xbb\xbfVOODOO-TRACE 2\r\nchip sst1\r\nsize 8 8\r\nmemory 1 1\r\nr 210 411")});
  CHECK(wrong.status == 1);
  CHECK(contains(wrong.log, "t.trace:5: the read of 000210 gave 00000410"));

  const Outcome history = run({"inspect", kStreams / "fog-table.trace.gz", "--pixel", "64,32"});
  CHECK(contains(history.out, "fogged"));
  const Outcome timed =
      run({"bench", "--scene", kStreams / "buffers.trace.gz", "--frames", "1", "--json"});
  CHECK(nlohmann::json::parse(timed.out)["results"][0]["size"] == "128x64");
}

TEST_CASE("voodoo streams: what the sheet leaves out is refused by name") {
  const std::string fifo = "w 1e0 80\nw 1e8 80000\nw 24c 100\nw 200000 ";
  for (const auto& [lines, words] : std::vector<std::pair<std::string, std::string>>{
           {"w 214 800010\nw 80 0", "t:7: the model does not cover SLI"},
           {"w 13c 1", "interrupts"},
           {"w 2f8 80000002", "the blitter's copies"},
           {"w 304 8000000\nw 800000 0", "direct texture writes"},
           {"w 104 8000000\nw 308 200000\nw 80 0", "separate filters"},
           {"w 938 10000000", "keying inside a TMU"},
           {fifo + "8", "FIFO subroutines"},
           {fifo + "7", "type 6 or 7"},
           {fifo + "0\nw 1e4 1", "software bumping"},
           {"w 2 0", "a multiple of 4"},
           {"r 0", "t:6: the line ends"}}) {
    const std::string message = stream_error(lines);
    INFO(message);
    CHECK(contains(message, words));
  }
}

TEST_CASE("voodoo streams: diagnose explains 86Box's pictures to the last pixel") {
  for (const std::string name : {"orange", "perspective-mip", "emboss-a-three-pass"}) {
    for (const auto& [ending, preset] :
         {std::pair{".png", "86box"}, {".recompiler.png", "86box-recompiler"}}) {
      const Outcome found = run({"diagnose", kStreams / "86box" / (name + ".trace.gz"),
                                 kStreams / "86box" / (name + ending), "--json"});
      CHECK(found.status == 0);
      CHECK(nlohmann::json::parse(found.out)["like"] == preset);
      CHECK(!nlohmann::json::parse(found.out)["switches"].contains("overflow"));
    }
  }
}

TEST_CASE("voodoo streams: diagnose counts edges apart, and points inside") {
  const Folder folder;
  const std::string trace = folder.write(
      "t.trace",
      "voodoo-trace 1\nchip sst1\nsize 32 32\nw 110 200\nw 8 40 40 1c0 40 40 1c0 ff000\nw 80 0");
  run({"replay", trace, "-o", folder / "a.png"});
  Image<Argb> picture = read_picture(folder / "a.png");
  picture.at(4, 10) ^= 0xffffff;
  picture.at(9, 9) ^= 0x080000;
  const auto found = nlohmann::json::parse(
      run({"diagnose", trace, folder.write("b.png", encode_png(picture)), "--json"}).out);
  CHECK((found["edge_pixels"] == 1 && found["interior_pixels"] == 1));
  CHECK(found["inspect"] == nlohmann::json{9, 9});
}

TEST_CASE("voodoo streams: diagnose's inspect command undoes a set line that the picture ignores") {
  const Folder folder;
  const std::string head = "voodoo-trace 2\n";
  const std::string writes =
      "chip sst1\nsize 32 32\nmemory 1 1\ninit-enable 3\nw 214 10\nw 218 800\n"
      "w 118 10\nw 11c 20\nw 110 201\nw 8 40 40 1c0 40 40 1c0 ff000\nw 80 0";
  Image<Argb> picture = frame_of_trace(head + writes).to_image();
  picture.at(9, 9) ^= 0x080000;
  const Outcome outcome =
      run({"diagnose", folder.write("t.trace", head + "set last-column=lost\n" + writes),
           folder.write("a.png", encode_png(picture))});
  INFO(outcome.out << outcome.log);
  CHECK(contains(outcome.out, "--pixel 9,9 --set last-column=drawn"));
}

}  // namespace retrobump::test
