// An export is compiled as C, run against a stand-in for KallistiOS, and held to the driver.
#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "formats/files.hpp"
#include "hwmodels/pvr2/conventions.hpp"
#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/driver/explain.hpp"
#include "lab/compare/picture_error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

bool shell_succeeds(const std::string& command) {
  return std::system(command.c_str()) == 0;  // NOLINT(*-env33-c, *-command-processor, *-mt-unsafe)
}

bool has_c_compiler() {
  if (shell_succeeds("cc --version >/dev/null")) return true;
  WARN("SKIPPED: there is no C compiler");
  return false;
}

/// Leaves the first frame of the program in `folder` as its file `sent.trace`.
bool build_and_run(const std::string& folder) {
  return shell_succeeds(
      fmt::format("cd '{}' && cc -std=c99 -pedantic -Wall -Wextra -Werror -ffp-contract=off -I'{}' "
                  "./*.c -lm && "
                  "./a.out >sent.trace",
                  folder, (kSourceFolder / "tests/lab/kallistios").string()));
}

/// For each triangle, its list, its ISP and TSP words, its three colours and its light word.
std::multiset<std::string> triangle_words(const std::string& trace) {
  std::multiset<std::string> triangles;
  std::istringstream text(read_file(trace));
  for (std::string word; text >> word;) {
    if (word != "strip") continue;
    std::array<std::string, 5 + 3 * 7> fields;
    for (std::string& field : fields) text >> field;
    std::string kept;
    for (const int index : {0, 1, 2, 10, 17, 24, 25}) kept += fields[index] + ' ';
    triangles.insert(kept);
  }
  return triangles;
}

struct ExportedRun {
  /// `words` are a scene and its options.
  explicit ExportedRun(const std::vector<std::string>& words) {
    const auto command = [&](std::vector<std::string> all) {
      all.insert(all.begin() + 1, words.begin(), words.end());
      must_run(all);
    };
    command({"export", "--for", "dreamcast", "-o", folder / "out"});
    command({"render", "--model", "pvr2-flat", "--trace", folder / "ours.trace", "-o",
             folder / "ours.png"});
    REQUIRE(build_and_run(folder / "out"));
    REQUIRE(run({"replay", folder / "out/sent.trace", "-o", folder / "sent.png"}).status == 0);
    ours = read_picture(folder / "ours.png");
    sent = read_picture(folder / "sent.png");
  }

  Folder folder;
  Image<Argb> ours, sent;
};

/// Two materials, an inside, and lights of every kind.
constexpr std::string_view kStillLife = R"(version = 1
size = "640x480"
ambient = 0.25
camera = {eye = [0, 3, 8], target = [0, 0, 0]}
light = [{direction = [-1, 2, 2], colour = [0.9, 0.8, 0.5]},
         {position = [2, 1, 2], range = 3, colour = [0.2, 0.4, 0.7]}]
material.hill = {height-map = "hill.png", base-map = "hill.png", colour = [1, 0.6, 0.8]}
material.clamped = {height-map = "hill.png", strength = 3, wrap-u = "clamp"}
object = [{shape = "sphere", faces = 100, material = "hill", position = [-1.2, 0, 0]},
          {shape = "cylinder", faces = 24, material = "clamped", position = [1.2, 0, 0], two-sided = true}]
)";

std::string explanation_of(Argb word) {
  HistoryStep step{.name = pvr2::kLightWordProbe};
  for (const Channel channel : {kAlpha, kRed, kGreen, kBlue})
    step.numbers.push_back(channel_of(word, channel));
  return pvr2::explain(step);
}

}  // namespace

TEST_CASE("export: the C program sends the driver's words and draws its picture, in every recipe") {
  if (!has_c_compiler()) return;
  const Folder inputs;
  fs::copy(kSourceFolder / "tests/cases/hill.png", inputs / "hill.png");
  const std::string scene = inputs.write("still.toml", kStillLife);
  for (bool fades = false; const Recipe& recipe : registry().find("pvr2-flat").recipes) {
    INFO(recipe.name);
    fades = !fades;
    const ExportedRun exported({scene, "--recipe", std::string(recipe.name), "--set",
                                fades ? "night-side=faded" : "night-side=lit"});
    const auto ours = triangle_words(exported.folder / "ours.trace");
    CHECK(ours.size() > 100);
    // The driver's trace leaves out the triangles that cannot show.
    CHECK(std::ranges::includes(triangle_words(exported.folder / "out/sent.trace"), ours));
    CHECK(distinct_colours(exported.ours) > 100);
    CHECK(difference(exported.sent, exported.ours) == kNothing);
  }
}

TEST_CASE("export: the C program clips a floor that runs behind the eye") {
  if (!has_c_compiler()) return;
  const ExportedRun exported(
      {"quad", "--eye", "0,-0.5,0.4", "--target", "0,0.2,0", "--strength", "0"});
  CHECK(brightness(exported.sent, 320, 470) > 20);
  CHECK(lab::error_between(exported.sent, exported.ours).mean < 8);  // the mip levels differ
}

TEST_CASE("export: a scene's name stays text, and a user's own program is kept") {
  const Folder folder;
  const std::string mesh = folder / "9 \"a\\$(b)*\n\xc3\xa9.obj";
  fs::copy(kSourceFolder / "demos/pyramid.obj", mesh);
  const std::vector<std::string> words{"export", mesh,           "--for", "dreamcast",
                                       "-o",     folder / "out", "--json"};
  CHECK(nlohmann::json::parse(run(words).out)["symbol"] == "rb_scene_9__a___b_____");

  const std::string own = folder.write("out/main.c", "int main(void) { return 0; }\n");
  const Outcome again = run(words);
  CHECK((again.status == 0 && contains(again.log, "main.c is left as it is")));
  CHECK(read_file(own) == "int main(void) { return 0; }\n");
}

TEST_CASE("export: what a console cannot follow is refused with the reason") {
  const Folder folder;
  const auto refusal = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "sphere", "-o", folder / "out"});
    const Outcome outcome = run(words);
    return outcome.status == 2 ? outcome.log : "";
  };
  CHECK(contains(refusal({"--for", "saturn"}), "dreamcast"));
  CHECK(
      contains(refusal({"--for", "dreamcast", "--set", "light=gouraud"}), "light=gouraud cannot"));
  CHECK(contains(refusal({"--for", "dreamcast", "--faces", "140000"}), "may have 65536"));
  CHECK(!fs::exists(folder / "out/main.c"));
}

TEST_CASE("inspect finds arguments for every word that pvr_pack_bump makes, and names the others") {
  Random random(1);
  for (int i = 0; i < 40; ++i) {
    const Argb word =
        pvr2::kallistios::pack_bump(i < 2 ? static_cast<float>(i) : random.between(0, 1),
                                    random.between(0, 1.5707F), random.between(0, 6.283F));
    std::string text = explanation_of(word);
    INFO(text);
    REQUIRE(text.starts_with(fmt::format("0x{:08x} = pvr_pack_bump(", word)));
    std::ranges::replace(text, ',', ' ');
    std::istringstream arguments(text.substr(text.find('(') + 1));
    std::array<float, 3> read{};
    arguments >> read[0] >> read[1] >> read[2];
    CHECK(pvr2::kallistios::pack_bump(read[0], read[1], read[2]) == word);
  }
  CHECK(
      contains(explanation_of(0x00ffb440), "pvr_pack_bump cannot make"));  // the standard recipe's
}

}  // namespace retrobump::test
