// The host's side of the players. tests/players/emulators.py runs the guests.
#include "players/kit.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "formats/files.hpp"
#include "players/direct3d/list.hpp"
#include "players/embedded.hpp"
#include "players/voodoo/list.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using players::CommandList, players::Kit;

const std::string kOneTriangle = "vertices 3 x y\n0 0\n8 0\n0 8\ntriangles 1 0 1 2\n";
const std::string kG400Start = "g400-trace 1\nsize 8 8\n";
const std::string kVoodooFill = "w 118 8 8\nw 110 4300\nw 148 335577\nw 124 0\n";

struct MadeKit {
  explicit MadeKit(const std::vector<std::pair<std::string, std::string>>& traces,
                   players::KitOptions options = {}) {
    const Folder folder;
    Rasterizer rasterizer({.threads = 1});
    Kit kit(registry(), rasterizer, std::move(options));
    for (const auto& [title, text] : traces) kit.add(folder.write("trace", text), title);
    entries = kit.entries();
    for (auto& [path, bytes] : std::move(kit).files()) files[path] = std::move(bytes);
  }

  std::vector<Kit::Entry> entries;
  std::map<std::string, std::string> files;
};

std::string refusal_of(const std::string& trace) {
  return MadeKit({{"a", trace}}).entries[0].refusal;
}

/// The bits and the first mask of each texture that a trace's list offers to Direct3D.
std::vector<std::array<std::uint32_t, 2>> formats_offered(const std::string& trace) {
  players::Words words =
      players::words_of(MadeKit({{"a", trace}}).files.at("direct3d/lists/a.lst"));
  words.pop_back();
  std::vector<std::array<std::uint32_t, 2>> formats;
  for (std::span<const std::uint32_t> rest = words; !rest.empty();) {
    const CommandList::Command command = CommandList::take(rest);
    if (command.operation == at_bit(0, players::direct3d::Operation::texture))
      formats.push_back({command.payload[3], command.payload[4]});
  }
  return formats;
}

/// Each address of a take's writes, with the last word that goes to it.
std::map<std::uint32_t, std::uint32_t> last_writes(const std::string& trace) {
  using players::dos::Operation;
  Rasterizer rasterizer({.threads = 1});
  const players::dos::Take take = players::dos::take_of(trace, "test", rasterizer);
  std::map<std::uint32_t, std::uint32_t> writes;
  for (std::span rest = take.commands.words(); !rest.empty();) {
    const auto [code, a, b, c, payload] = CommandList::take(rest);
    const auto operation = static_cast<Operation>(code);
    for (std::uint32_t i = 0; operation == Operation::write && i < payload.size(); ++i)
      writes[a + 4 * i] = payload[i];
    for (std::uint32_t i = 0; operation == Operation::fill && a < 0x400000 && i < b; ++i)
      writes[a + 4 * i] = c;
    if (operation == Operation::configure) CHECK((a == 4 || a == 0x40));
  }
  return writes;
}

}  // namespace

TEST_CASE("players: no Voodoo list sets a clock or a timing, even if its trace does") {
  const std::string ending =
      "w 22c 400\nw 22c 57d\nw 20062c 567\nw 208 1 1\nw 220 2c00060 20b0002\nw 210 411\n" +
      kVoodooFill;
  for (const std::string start :
       {"voodoo-trace 1\nchip sst1\nsize 8 8\n",
        "voodoo-trace 2\nchip sst1\nsize 8 8\nmemory 1 1\ninit-enable 3\n",
        "voodoo-trace 2\nchip voodoo2\nsize 8 8\nmemory 1 1\ninit-enable 3\n"}) {
    INFO(start);
    const auto writes = last_writes(start + ending);
    CHECK(writes.at(0x148) == 0x335577);
    CHECK(writes.at(0x210) % 2 == 0);
    for (const auto& [address, word] : writes) {
      if (address < 0x400000)
        CHECK(
            !std::set<std::uint32_t>{0x208, 0x20c, 0x220, 0x224, 0x22c}.contains(address & 0x3fc));
    }
  }
}

TEST_CASE("players: a Voodoo stream stops at its last swap, which waits for no retrace") {
  const std::string start =
      "voodoo-trace 2\nchip voodoo2\nsize 8 8\nmemory 1 1\ninit-enable 3\nw 214 10 1000\n" +
      kVoodooFill;
  const std::string direct = start + "w 528 3\nw 148 ff\nw 110 300\nw 124 0\n";
  CHECK(last_writes(direct).at(0x528) == 0);
  CHECK(last_writes(direct).at(0x148) == 0x335577);
  CHECK(refusal_of(direct) == kNothing);
  // In the FIFO, the place of the DAC's register is like any other.
  const std::string queued = start + "w 1e0 800080\nw 1e8 80228\nw 24c 100\nw 200228 17a51 1\n";
  CHECK(last_writes(queued).at(0x20022c) == 0);
  CHECK(refusal_of(queued) == kNothing);
}

TEST_CASE("players: every conformance trace is played, or refused with its reason") {
  std::vector<std::pair<std::string, std::string>> traces;
  for (const char* model : {"voodoo", "geforce2"}) {
    for (const Pattern& pattern : registry().find(model).patterns())
      traces.emplace_back(pattern.name, pattern.trace);
  }
  const MadeKit kit(traces);
  std::map<std::string, std::string> refusals;
  for (std::size_t i = 0; i < traces.size(); ++i) {
    if (kit.entries[i].player.empty()) refusals[traces[i].first] = kit.entries[i].refusal;
    if (kit.entries[i].player == "voodoo") CHECK(kit.entries[i].name.size() <= 8);
  }
  CHECK(refusals.size() == 2);
  CHECK(contains(refusals["cube-map"], "a cube map"));
  CHECK(contains(refusals["u2-scale"], "these combiner words"));
  CHECK(contains(kit.files.at("README.txt"), refusals["u2-scale"]));
  CHECK(contains(kit.files.at("voodoo/README.txt"), "NOT for a real card"));
  CHECK(!kit.files.contains("dreamcast/README.txt"));
}

TEST_CASE("players: what a chip or a player cannot take is refused with the reason") {
  const std::string geforce = "geforce2-trace 1\nsize 8 8\nfinal0 4\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"geforce3-trace 1\nsize 8 8\n", "no player for a geforce3-trace"},
      {"g400-trace 1\nsize 2049 8\n", "at most 2048x2048"},
      {kG400Start + "fog on\n", "trace:3"},
      {geforce + "alpha-test less\n" + kOneTriangle, "an alpha test"},
      {geforce + "blend.equation max\n" + kOneTriangle, "a blend equation"},
      {geforce + "blend.source constant-alpha\n" + kOneTriangle, "a blend by a constant"},
      {geforce + "write-rgb off\n" + kOneTriangle, "write-rgb"},
      {geforce + "final0 8\n" + kOneTriangle, "an empty texture slot"},
      {"pvr2-frame 1\nset light=gouraud\nsize 8 8\noutput rgb565\nbackground 0 0\n",
       "no such chip"},
      {registry()
           .find("pvr2-flat")
           .dump_of("pvr2-frame 1\nsize 8 8\noutput rgb565\nbackground 0 0\n",
                    settings_of({"pvr2-flat"})),
       "a dump holds lists"},
      {"voodoo-trace 1\nchip sst1\nsize 800 600\n", "at most 640x480"},
      // On a card, the fill runs on into the next row.
      {"voodoo-trace 1\nchip sst1\nsize 8 8\nw 118 2800288 8\nw 110 300\nw 148 ff\nw 124 0\n",
       "a card would draw"}};
  for (const auto& [trace, reason] : cases) {
    const std::string refusal = refusal_of(trace);
    INFO(reason << " is not in: " << refusal);
    CHECK(contains(refusal, reason));
  }
}

TEST_CASE(
    "players: Direct3D gets a texture in the trace's format, or in one that a card may have") {
  const auto offered = [](const std::string& bumps) {
    return formats_offered(kG400Start + "texture e rgb565 1 1 1 f800\nenv e\ntexture b " + bumps +
                           "\nbump b\n" + kOneTriangle);
  };
  using Formats = std::vector<std::array<std::uint32_t, 2>>;
  CHECK(offered("l6v5u5 1 1 1 3") == Formats{{16, 0x1f}, {16, 0xf800}});
  CHECK(offered("x8l8v8u8 1 1 1 3") == Formats{{16, 0xff}, {16, 0xf800}});
  CHECK(offered("x8l8v8u8 1 1 1 3\nbump.luminance on") == Formats{{32, 0xff}, {16, 0xf800}});
  CHECK(offered("x8l8v8u8 1 1 1 8\nbump.luminance on") ==
        Formats{{32, 0xff}, {16, 0x1f}, {16, 0xf800}});
}

TEST_CASE("players: a kit's names are distinct, and safe on Windows 98") {
  const MadeKit kit(
      {{"a/B", kG400Start}, {"a b", kG400Start}, {"NUL", kG400Start}, {"-x\"", kG400Start}});
  std::vector<std::string> names;
  names.reserve(kit.entries.size());
  for (const Kit::Entry& entry : kit.entries) names.push_back(entry.name);
  CHECK(names == std::vector<std::string>{"a-b", "a-b-2", "xnul", "x-x-"});
}

TEST_CASE("players: a Voodoo trace can be restated for the other chip") {
  const MadeKit kit({{"fill", "voodoo-trace 1\n# chip voodoo2\nCHIP Voodoo2\nsize 8 8\n"}},
                    {.chip = voodoo::Chip::sst1});
  CHECK(contains(kit.files.at("voodoo/traces/01FILL.trace"), "# chip voodoo2\nCHIP sst1\n"));
  CHECK(contains(kit.files.at("voodoo/PLAY.LST"), "needs a Voodoo Graphics"));
}

TEST_CASE("players: the command fills a folder, and can do so again inside its input") {
  const Folder folder;
  const std::string refused = folder.write("b.trace", "geforce3-trace 1\nsize 8 8\n");
  const std::vector<std::string> command{"player", folder / "", "-o", folder / "kit", "--json"};
  if (!players::has_guests()) {
    WARN("SKIPPED: this build has no guests");
    return;
  }
  CHECK(run(command).status == 2);
  CHECK(!fs::exists(folder / "kit"));
  CHECK(contains(run({"player", refused, "-o", folder / "kit"}).log, "no player for"));

  const std::string played = folder.write("a.txt", kG400Start);
  for (int time = 0; time < 2; ++time) {
    const auto result = nlohmann::json::parse(run(command).out);
    REQUIRE(result["written"].size() == 1);
    CHECK(fs::equivalent(result["written"][0]["trace"].get<std::string>(), played));
    CHECK(result["refused"].size() == 1);
  }
  CHECK(read_file(folder / "kit/direct3d/PLAY.EXE").starts_with("MZ"));
}

}  // namespace retrobump::test
