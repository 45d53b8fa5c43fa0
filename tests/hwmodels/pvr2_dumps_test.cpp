// Whole Dreamcast frames, against the pictures and checksums of tests/vectors/pvr2-dumps.
#include <zlib.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "capi/retrobump_pvr2.h"
#include "formats/files.hpp"
#include "formats/gzip.hpp"
#include "hwmodels/pvr2/chip.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"
#include "tests/hwmodels/random_frames.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

const fs::path kDumps = kVectors / "pvr2-dumps";

std::string dump_path(const std::string& name) { return (kDumps / (name + ".pvrdmp")).string(); }
Image<Argb> dump_picture(const std::string& name) { return read_picture(kDumps / (name + ".png")); }

pvr2::Dump dump_named(const std::string& name) {
  return pvr2::read_dump(TraceFile::of(read_file(dump_path(name)), name)).value().dump;
}

std::uint32_t checksum_of(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint32_t>(crc32(0, bytes.data(), static_cast<uInt>(bytes.size())));
}

void put_word(pvr2::Dump& dump, std::uint32_t address, std::uint32_t word) {
  std::memcpy(&dump.memory[address], &word, sizeof word);
}

/// What `replay` says about a dump.
std::string complaint_about(std::string_view bytes) {
  const Folder folder;
  const Outcome outcome = run({"replay", folder.write("a.pvrdmp", bytes), "-o", folder / "a.png"});
  CHECK(outcome.status == 2);
  CHECK(folder.file_count() == 1);
  return outcome.log;
}

}  // namespace

// Each chip draws all of the dumps in turn, so what it keeps from one frame must not show in the
// next.
TEST_CASE("dumps: each gives its picture and its memory, in every way") {
  const std::vector<RasterOptions> ways = every_way_to_draw();
  std::vector<std::unique_ptr<Rasterizer>> rasterizers;
  rasterizers.reserve(ways.size());
  for (const RasterOptions& way : ways) rasterizers.push_back(std::make_unique<Rasterizer>(way));
  std::vector<pvr2::Chip> chips(ways.size());
  std::istringstream table(read_file(kDumps / "expected.csv"));
  std::string row;
  std::getline(table, row);
  int count = 0;
  for (; std::getline(table, row); ++count) {
    const std::string name = row.substr(0, row.find(','));
    const pvr2::Dump dump = dump_named(name);
    const Image<Argb> expected = dump_picture(name);
    for (std::size_t way = 0; way < ways.size(); ++way) {
      // The literal rules take seconds on a full-size frame.
      if (ways[way].walker == WalkerKind::scanline && name.starts_with("game")) continue;
      INFO(name << ", " << describe(ways[way]));
      Frame frame;
      chips[way].write(0, dump.bytes());
      chips[way].render(dump.registers, {}, *rasterizers[way], frame);
      CHECK(difference(frame.to_image(), expected) == kNothing);
      CHECK(frame.skipped_triangles == 0);
      if (way + 1 < ways.size()) continue;
      CHECK(checksum_of(chips[way].memory()) ==
            std::stoul(row.substr(row.rfind(',') + 1), nullptr, 16));
    }
    for (const pvr2::Chip& chip : std::span(chips).subspan(name.starts_with("game") ? 1 : 0))
      CHECK(std::memcmp(chip.memory().data(), chips.back().memory().data(), pvr2::kMemoryBytes) ==
            0);
  }
  CHECK(count == 70);
}

TEST_CASE("dumps: the tile script gives the picture of the rasterizer's passes") {
  Rasterizer rasterizer({.threads = 2});
  for_many_seeds([&](int seed) {
    auto random = random_pvr2_frame(seed);
    random.state.background_depth = 0.5F;  // the two rank negative depths differently
    Frame by_passes{.wants_depth = true};
    Frame by_lists{.wants_depth = true};
    REQUIRE(!pvr2::needs_lists(random.state, random.draws));
    pvr2::Device().draw(random.state, random.draws, rasterizer, by_passes);
    random.draws.push_back({.are_sprites = true});
    pvr2::Device().draw(random.state, random.draws, rasterizer, by_lists);
    CHECK(difference(by_lists.to_image(), by_passes.to_image()) == kNothing);
    CHECK(by_lists.covered_pixels == by_passes.covered_pixels);
    return by_lists.to_image();
  });
}

TEST_CASE("dumps: replay takes each form, and writes the memory and the features") {
  const Folder folder;
  const std::string memory = (kDumps / "vram_object_lists_1.bin.gz").string();
  const std::string registers = (kDumps / "pvr_regs_object_lists_1.bin.gz").string();
  fs::create_directory(folder / "parts");
  (void)folder.write("parts/VRAM.BIN", read_unzipped(memory));
  const std::string short_registers =
      folder.write("parts/pvr_regs.bin", read_unzipped(registers).substr(0, 4096));
  const std::string zipped =
      folder.write("a.pvrdmp.gz", gzipped(read_file(dump_path("object_lists_1"))));
  for (const std::string& source : {memory, registers, folder / "parts", zipped}) {
    INFO(source);
    REQUIRE(run({"replay", source, "-o", folder / "a.png", "--memory", folder / "after"}).status ==
            0);
    CHECK(difference(read_picture(folder / "a.png"), dump_picture("object_lists_1")) == kNothing);
    CHECK(checksum_of(pvr2::Dump{read_file(folder / "after")}.bytes()) == 0x36d4afc5);
  }
  CHECK(contains(
      run({"replay", folder / "parts", "-o", folder / "a.png", "--memory", short_registers}).log,
      "also an input"));
  fs::remove(short_registers);
  CHECK(contains(run({"replay", folder / "parts", "-o", folder / "a.png"}).log,
                 "needs pvr_regs.bin"));

  // The script that made it sends three sprites of three passes each, in two triangles.
  const auto features = nlohmann::json::parse(
      run({"replay", dump_path("secondary_buffer_1"), "-o", folder / "a.png", "--json"})
          .out)["features"];
  CHECK(features["bump_mapped"] == 6);
  CHECK(features["secondary_buffer"] == 3 * 3 * 2 + 2);
  CHECK(features["tiles"] == 12);
  CHECK(features["auto_sorted"] == 0);
}

TEST_CASE("dumps: inspect shows layers, volumes and rounds, and diagnose finds a switch") {
  const auto history = [](const std::string& name, const char* pixel) {
    return run({"inspect", dump_path(name), "--pixel", pixel}).out;
  };
  const std::string layers = history("shadow_autosort_1", "80,30");
  CHECK(contains(layers, "auto-sorted layer 1"));
  CHECK(contains(layers, "inside, once closed"));
  const std::string rounds = history("punch_layers_1", "80,30");
  CHECK(contains(rounds, "punch-through chunk 1, round 2"));
  CHECK(contains(rounds, "alpha after the test"));

  const Folder folder;
  const std::string dump = dump_path("shadow_cheap_1");
  REQUIRE(run({"replay", dump, "--set", "light=gouraud", "-o", folder / "a.png"}).status == 0);
  CHECK(contains(run({"diagnose", dump, folder / "a.png"}).out, "(light=gouraud)"));
}

TEST_CASE("dumps: one of our own scenes draws its own picture") {
  const Folder folder;
  REQUIRE(run({"render", "torus", "--model", "pvr2-flat", "--set", "output=argb8888", "--size",
               "96x80", "-o", folder / "a.png", "--trace", folder / "a.pvrdmp"})
              .status == 0);
  REQUIRE(run({"replay", folder / "a.pvrdmp", "-o", folder / "b.png"}).status == 0);
  CHECK(distinct_colours(read_picture(folder / "a.png")) > 100);
  CHECK(difference(read_picture(folder / "b.png"), read_picture(folder / "a.png")) == kNothing);
  CHECK(contains(run({"render", "torus", "--model", "g400", "-o", folder / "c.png", "--trace",
                      folder / "c.pvrdmp"})
                     .log,
                 "PowerVR"));

  const Settings settings = settings_of({"pvr2-flat"});
  Rasterizer rasterizer({.threads = 1});
  for (const Pattern& pattern : settings.model().patterns()) {
    INFO(pattern.name);
    Frame typed;
    Frame dumped;
    registry().read_trace(pattern.trace, "t").draw(rasterizer, typed);
    registry()
        .read_trace(settings.model().dump_of(pattern.trace, settings), "d")
        .draw(rasterizer, dumped);
    CHECK(dumped.colour == typed.colour);
  }
}

TEST_CASE("dumps: a bad one is refused with its cause") {
  using enum pvr2::Register;
  const pvr2::Dump good = dump_named("cull_1");
  const std::string file = read_file(dump_path("cull_1"));
  CHECK(contains(complaint_about(file.substr(0, file.size() - 9)), "cut short"));
  CHECK(contains(complaint_about(pvr2::encode_dump({good.memory + good.memory})), "NAOMI"));
  CHECK(contains(complaint_about(pvr2::encode_dump({"short"})), "has 5 bytes"));

  Rasterizer rasterizer({.threads = 2});
  pvr2::Chip chip;
  chip.most_work = 1 << 20;
  const auto complaint_after = [&](const auto& change) {
    pvr2::Dump dump = good;
    change(dump);
    chip.write(0, dump.bytes());
    Frame frame;
    std::string message = error_of([&] { chip.render(dump.registers, {}, rasterizer, frame); });
    CHECK(std::memcmp(chip.memory().data(), dump.memory.data(), pvr2::kMemoryBytes) == 0);
    return message;
  };
  const auto with_register = [&](pvr2::Register name, std::uint32_t word) {
    return complaint_after([&](pvr2::Dump& dump) { dump.registers.set(name, word); });
  };
  CHECK(contains(with_register(fb_w_ctrl, 7), "pack mode 7"));
  CHECK(contains(with_register(scaler_ctl, 0), "factor of 0"));
  CHECK(contains(with_register(fb_w_linestride, 0), "no width"));
  constexpr std::uint32_t kUnused = 0x300000;
  CHECK(contains(with_register(region_base, kUnused), "no last entry"));
  const auto with_list = [&](std::uint32_t entry, int count, std::uint32_t last) {
    return complaint_after([&](pvr2::Dump& dump) {
      put_word(dump, dump.registers.at(region_base).word + 4, kUnused);
      for (int i = 0; i <= count; ++i) put_word(dump, kUnused + 4 * i, i < count ? entry : last);
    });
  };
  CHECK(contains(with_list(0, 0, pvr2::ListWord::kLink | kUnused), "no end"));
  CHECK(contains(with_list(0x7e200000, 30000, pvr2::ListWord::kEnd), "far more"));

  Frame frame;
  chip.write(0, good.bytes());
  chip.render(good.registers, {}, rasterizer, frame);
  CHECK(difference(frame.to_image(), dump_picture("cull_1")) == kNothing);
}

TEST_CASE("dumps: the C interface draws frame after frame, given the ranges that changed") {
  retrobump_pvr2* chip = nullptr;
  REQUIRE(retrobump_pvr2_create(2, &chip, nullptr) == RETROBUMP_OK);
  Image<Argb> picture({128, 96});
  const auto get_picture = [&](std::size_t size) {
    return retrobump_pvr2_get_picture(chip, picture.pixels.data(), 512, size, nullptr);
  };
  CHECK(get_picture(picture.size.area() * 4) == RETROBUMP_BAD_INPUT);
  std::string held(pvr2::kMemoryBytes, '\0');
  for (const char* name : {"palette_565_1", "palette_8888_1", "vq_1"}) {
    const pvr2::Dump dump = dump_named(name);
    constexpr std::uint32_t kStep = 1 << 16;
    for (std::uint32_t at = 0; at < held.size(); at += kStep) {
      if (held.compare(at, kStep, dump.memory, at, kStep) == 0) continue;
      CHECK(retrobump_pvr2_write_memory(chip, at, &dump.memory[at], kStep, nullptr) ==
            RETROBUMP_OK);
    }
    retrobump_pvr2_frame frame{};
    CHECK(retrobump_pvr2_render(chip, dump.registers.words.data(), 8192, &frame, nullptr) ==
          RETROBUMP_OK);
    CHECK(Size{frame.width, frame.height} == picture.size);
    CHECK(get_picture(picture.size.area() * 4) == RETROBUMP_OK);
    CHECK(difference(picture, dump_picture(name)) == kNothing);
    CHECK(retrobump_pvr2_read_memory(chip, 0, held.data(), held.size(), nullptr) == RETROBUMP_OK);
  }
  CHECK(get_picture(picture.size.area() * 4 - 1) == RETROBUMP_BAD_INPUT);
  CHECK(retrobump_pvr2_write_memory(chip, 1, held.data(), held.size(), nullptr) ==
        RETROBUMP_BAD_INPUT);
  CHECK(retrobump_pvr2_read_memory(chip, ~0U, held.data(), 1, nullptr) == RETROBUMP_BAD_INPUT);
  retrobump_pvr2_destroy(chip);
}

}  // namespace retrobump::test
