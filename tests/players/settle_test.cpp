// `settle` on planted answers. tests/players/emulators.py gives it Wine's pictures.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "formats/png.hpp"
#include "lab/compare/difference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// For each pattern that has a picture, the keys of the answers, or else the outcome.
using Verdicts = std::map<std::string, std::string>;

const std::map<std::string, std::string>& experiments() {
  static const auto all = [] {
    std::map<std::string, std::string> traces;
    for (const char* model : {"g400", "geforce2"}) {
      for (const Pattern& pattern : registry().find(model).patterns()) {
        if (pattern.name[0] == 'u') traces[pattern.name] = pattern.trace;
      }
    }
    return traces;
  }();
  return all;
}

Image<Argb> card_picture(const std::string& trace, const std::vector<std::string>& switches = {}) {
  return frame_of_trace(trace, switches).to_image();
}

/// A pattern's trace, with the number after each `state` changed.
std::string with_numbers(const std::string& pattern, const std::string& state,
                         FunctionRef<double(double)> change) {
  const std::string& trace = experiments().at(pattern);
  std::string changed;
  std::size_t done = 0;
  for (auto at = trace.find(state); at != std::string::npos; at = trace.find(state, done)) {
    at += state.size();
    changed.append(trace, done, at - done);
    done = trace.find('\n', at);
    changed += fmt::format(" {}", change(nlohmann::json::parse(trace.substr(at, done - at))));
  }
  return changed + trace.substr(done);
}

std::string with_words(const std::string& pattern, const std::string& from, const std::string& to) {
  std::string trace = experiments().at(pattern);
  return trace.replace(trace.find(from), from.size(), to);
}

Verdicts verdicts_on(const std::map<std::string, Image<Argb>>& pictures) {
  const Folder folder;
  for (const auto& [name, picture] : pictures)
    write_file(folder / (name + ".png"), encode_png(picture));
  const Outcome outcome = run({"settle", folder / "", "--json"});
  INFO(outcome.log);
  const auto report = nlohmann::json::parse(outcome.out);
  Verdicts verdicts;
  bool is_explained = true;
  for (const auto& question : report["questions"]) {
    if (question["outcome"] == "no-picture") continue;
    std::string& verdict = verdicts[question["pattern"]];
    for (const auto& answer : question["answers"]) verdict += answer["key"].get<std::string>();
    is_explained &= !verdict.empty();
    if (verdict.empty()) verdict = question["outcome"];
  }
  CHECK(outcome.status == (is_explained ? 0 : 1));
  return verdicts;
}

std::string verdict_on(const std::string& pattern, const Image<Argb>& picture) {
  return verdicts_on({{pattern, picture}}).at(pattern);
}

std::map<std::string, Image<Argb>> pictures_under(const std::vector<std::string>& patterns,
                                                  const std::vector<std::string>& switches) {
  std::map<std::string, Image<Argb>> pictures;
  for (const std::string& name : patterns)
    pictures[name] = card_picture(experiments().at(name), switches);
  return pictures;
}

}  // namespace

TEST_CASE("settle: the models' own pictures give just the assumed answers") {
  const Folder folder;
  for (const auto& [name, trace] : experiments())
    write_file(folder / (name + ".png"), encode_png(card_picture(trace)));
  const auto report = nlohmann::json::parse(run({"settle", folder / "", "--json"}).out);
  CHECK(report["questions"].size() == experiments().size());
  for (const auto& question : report["questions"]) {
    INFO(question);
    CHECK(question["as_assumed"] == true);
    CHECK(question["answers"].size() == 1);
  }
  CHECK(contains(read_file(folder / "report.txt"), "17 as assumed, 0 new, 0 that no answer fits"));
}

TEST_CASE("settle: no answer fits a black picture, or noise") {
  Random random(1);
  for (const Argb bits : {0U, 0xffffffU}) {
    std::map<std::string, Image<Argb>> pictures;
    for (const auto& [name, trace] : experiments()) {
      pictures[name] = generate_image(
          {256, 256}, [&](int, int) -> Argb { return (random.word() & bits) | 0xff000000; });
    }
    const auto verdicts = verdicts_on(pictures);
    CHECK(verdicts.size() == experiments().size());
    for (const auto& [name, verdict] : verdicts) {
      INFO(name);
      CHECK(verdict == "none-fits");
    }
  }
}

TEST_CASE("settle: a switch changes its own answers, and no others") {
  CHECK(verdicts_on(pictures_under({"u2-divisor", "u2-divisor-fine", "u2-five-bits",
                                    "u3-offset-precision", "u4-luminance", "u5-divide"},
                                   {"divisor=127", "luminance-clamp=off"})) ==
        Verdicts{{"u2-divisor", "127"},
                 {"u2-divisor-fine", "127"},
                 {"u2-five-bits", "full-range"},
                 {"u3-offset-precision", "8-bit-down"},
                 {"u4-luminance", "unclamped"},
                 {"u5-divide", "after"}});
  CHECK(verdicts_on(pictures_under({"u1-dot-rounding", "u2-scale"}, {"rounding=per-product"})) ==
        Verdicts{{"u1-dot-rounding", "per-product"}, {"u2-scale", "per-product"}});
  CHECK(verdicts_on(pictures_under({"u2-divisor"}, {"channels=vu"})).at("u2-divisor") ==
        "none-fits");
}

TEST_CASE("settle: answers that the models do not have are recognised") {
  const auto verdict = [](const std::string& pattern, const std::string& trace) {
    return verdict_on(pattern, card_picture(trace));
  };
  // The fact sheet's guess at one byte for each element.
  CHECK(verdict("u1-matrix-format", with_numbers("u1-matrix-format", "bump.m00", [](double m) {
                  return std::clamp(std::round(128 * m), -128.0, 127.0) / 128;
                })) == "7-bit-nearest-to-1");
  CHECK(verdict("u4-luminance", with_numbers("u4-luminance", "bump.lscale", [](double scale) {
                  return std::min(scale, 1.0);
                })) == "scale-clamped");
  CHECK(verdict("u8-texel-centres",
                with_words("u8-texel-centres", "0 0 0 0\n 256 0 1 0\n 0 256 0 1\n 256 256 1 1",
                           "0 0 .25 .25\n 256 0 1.25 .25\n 0 256 .25 1.25\n 256 256 1.25 1.25")) ==
        "top-left");
  CHECK(verdict("u10-dither", with_words("u10-dither", "rgb565-dither", "rgb565")) == "truncated");

  Image<Argb> checks = card_picture(experiments().at("u9-environment-size"));
  std::fill(&checks.at(0, 64), &checks.at(255, 255) + 1, 0xff808080);
  CHECK(verdict_on("u9-environment-size", checks) == "32");

  // Before the divide, the shift of 64 and 32 texels is multiplied by w.
  CHECK(verdict_on("u5-divide", generate_image({256, 256}, [](int x, int) -> Argb {
                     const double w = 256 / (256 - 0.875 * (x + 0.5));
                     return 0xff000000 | (static_cast<int>(128.5 + 64 * w) & 255) << 16 |
                            (static_cast<int>(128.5 + 32 * w) & 255) << 8;
                   })) == "before");

  auto dots = pictures_under({"u1-dot-rounding"}, {});
  dots["u2-scale"] = map_pixels(dots["u1-dot-rounding"], [](Argb grey) -> Argb {
    return 0xff000000 | std::min(4 * channel_of(grey, kRed), 255) * 0x010101;
  });
  CHECK(verdicts_on(dots).at("u2-scale") == "before-scale");
}

TEST_CASE("settle: a hidden pass and a dither are read against the card's other pictures") {
  auto pictures = pictures_under({"u2-divisor", "u8-texel-centres", "u3-colour-interpolator"}, {});
  const auto sum = [](Argb a, Argb b) {
    Argb total = 0xff000000;
    for (const Channel channel : kColourChannels)
      total |= std::min(channel_of(a, channel) + channel_of(b, channel), 255) << 8 * channel;
    return total;
  };
  const auto in_16_bits = [](auto pixel_at) {
    return lab::at_precision(generate_image({256, 256}, pixel_at), kRgb565);
  };
  const Image<Argb> stored = lab::at_precision(pictures["u8-texel-centres"], kRgb565);
  pictures["u6-one-pass"] = in_16_bits(
      [&](int x, int y) { return sum(stored.at(x, y), pictures["u2-divisor"].at(x, y)); });
  pictures["u4-dither"] = in_16_bits([&](int x, int y) {
    constexpr std::array kBayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    const int d = kBayer[y % 4 * 4 + x % 4];
    return sum(pictures["u3-colour-interpolator"].at(x, y), d / 2 * 0x010001 + d / 4 * 0x100);
  });
  const Verdicts verdicts = verdicts_on(pictures);
  CHECK(verdicts.at("u6-one-pass") == "two");
  CHECK(verdicts.at("u4-dither") == "ordered-4x4");
  CHECK(verdict_on("u6-one-pass", pictures["u6-one-pass"]) == "unreadable");
}

TEST_CASE("settle: a kit as it comes back, with its log, and without its expected pictures") {
  const Folder folder;
  fs::create_directories(folder / "expected");
  fs::create_directories(folder / "PICTURES");
  const std::string& trace = experiments().at("u2-divisor");
  write_file(folder / "expected/g400-u2-divisor.png", encode_png(card_picture(trace)));
  CHECK(contains(run({"settle", folder / ""}).log, "there is no picture of a u pattern"));

  write_file(folder / "PICTURES/G400-U2-DIVISOR.PNG",
             encode_png(card_picture(trace, {"divisor=127"})));
  write_file(folder / "PICTURES/g400-u5-divide.png", encode_png(Image<Argb>({8, 8})));
  write_file(folder / "PICTURES/PLAY.LOG",
             "Card: Rage\x1b, PCI 1002:5246\r\nPlaying g400-u4-luminance\r\n  failed: Lock\r\n");
  const Outcome outcome = run({"settle", folder / ""});
  CHECK(outcome.status == 1);
  CHECK(outcome.out == read_file(folder / "report.txt"));
  for (const char* words : {"Card: Rage, PCI", "names no G400", "NEW: A byte d means d/127",
                            "There is no picture.\n  (failed: Lock)", "save the frame unscaled"})
    CHECK(contains(outcome.out, words));
  CHECK(!contains(outcome.out, "geforce2"));

  write_file(folder / "report.txt", "my own notes");
  CHECK(run({"settle", folder / ""}).status == 2);
  CHECK(read_file(folder / "report.txt") == "my own notes");
}

}  // namespace retrobump::test
