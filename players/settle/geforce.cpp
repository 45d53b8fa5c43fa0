// What each answer predicts for the patterns of hwmodels/geforce2/driver/patterns.cpp.
#include <algorithm>
#include <cmath>

#include "players/settle/question.hpp"

namespace retrobump::players {
namespace {

/// Another interpolator or filter may round otherwise, but by no more than this.
constexpr double kOtherRounding = 4;

/// The three products of a dot product, in levels.
using Products = std::array<double, 3>;

double sum_of(const Products& products) { return products[0] + products[1] + products[2]; }

/// A byte as a signed number, in which 1 is the brightest level.
struct Expansion {
  const char *key, *meaning;
  double (*value_of)(int byte);
};

constexpr std::array kExpansions{
    Expansion{"", "", [](int byte) { return (2 * byte - 255) / 255.0; }},
    Expansion{"-less-128", " A byte b means (2b - 256)/255, so 128 is zero.",
              [](int byte) { return std::max(2 * byte - 256, -255) / 255.0; }},
    Expansion{"-in-128ths", " A byte b means (b - 128)/128.",
              [](int byte) { return (byte - 128) / 128.0; }}};

template <int Scale>
Answers read_dot_product(const Image<Argb>& picture, const Capture& /*capture*/) {
  Answers answers;
  const auto consider = [&](const std::string& key, const std::string& meaning, auto level_of) {
    for (const Expansion& expansion : kExpansions) {
      const auto predict = [&](int x, int y, Channel) -> std::optional<double> {
        const auto product = [&](int a, int b) {
          return 255 * expansion.value_of(a) * expansion.value_of(b);
        };
        const Products products{product(x, y), product(127 + x % 2, 0xe0), product(0xa0, 0x90)};
        // A tie may go either way.
        const auto nudged = [&](double by) {
          return std::clamp(
              level_of(Products{products[0] + by, products[1] + by, products[2] + by}), 0.0, 255.0);
        };
        return nudged(-1e-6) == nudged(1e-6) ? std::optional(nudged(0)) : std::nullopt;
      };
      if (fits(picture, predict))
        answers.push_back({key + expansion.key, meaning + expansion.meaning});
    }
  };
  consider("once",
           Scale == 1 ? "The sum is rounded, once." : "The sum is scaled, and then rounded.",
           [](const Products& products) { return std::round(Scale * sum_of(products)); });
  consider("truncated", "The sum is cut, once.",
           [](const Products& products) { return std::floor(Scale * sum_of(products)); });
  consider("per-product", "Each product is rounded first (rounding=per-product).",
           [](const Products& products) {
             return Scale *
                    (std::round(products[0]) + std::round(products[1]) + std::round(products[2]));
           });
  if (Scale > 1) {
    consider("before-scale", "The sum is rounded, and then scaled.",
             [](const Products& products) { return Scale * std::round(sum_of(products)); });
  }
  return answers;
}

Answers read_interpolator(const Image<Argb>& picture, const Capture& capture) {
  std::string trace = capture.trace("u3-colour-interpolator");
  const Image<Argb> ours = capture.modelled(trace);
  if (fits(picture, ours)) return {{"nv2a", "It is the Xbox's, exactly."}};
  if (fits(picture, ours, kOtherRounding))
    return {{"perspective", "It corrects for perspective, but rounds otherwise than the Xbox's."}};
  // The far corners have an rhw of 0.5, and no other number of the trace is a fraction.
  for (auto at = trace.find("0.5"); at != std::string::npos; at = trace.find("0.5"))
    std::string_view("1.0").copy(&trace[at], 3);
  if (fits(picture, capture.modelled(trace), kOtherRounding))
    return {{"linear", "It is linear on the screen, with no correction for perspective."}};
  return {};
}

/// The card's own picture of the same ramps in 32 bits says what was dithered.
Answers read_geforce_dither(const Image<Argb>& picture, const Capture& capture) {
  return read_dither(picture, capture.picture("u3-colour-interpolator"), 0.6);
}

Answers read_filter(const Image<Argb>& picture, const Capture& capture) {
  const Image<Argb> ours = capture.modelled(capture.trace("u5-bilinear"));
  if (fits(picture, ours)) return {{"nv2a", "It is the Xbox's, exactly."}};
  if (fits(picture, ours, kOtherRounding))
    return {{"other-rounding", "It is bilinear, but rounds otherwise than the Xbox's."}};
  if (fits(picture, ours, 8 * kOtherRounding))
    return {{"coarse", "It is bilinear, with coarser weights than the Xbox's."}};
  return {};
}

}  // namespace

std::vector<Question> geforce_questions() {
  return {{"u1-dot-rounding", "How is a dot product rounded?", "once", read_dot_product<1>},
          {"u2-scale", "Is it scaled before it is rounded?", "once", read_dot_product<4>},
          {"u3-colour-interpolator", "What is the colour interpolator?", "nv2a", read_interpolator},
          {"u4-dither", "What is the dither?", "truncated", read_geforce_dither},
          {"u5-bilinear", "What is the bilinear filter?", "nv2a", read_filter}};
}

}  // namespace retrobump::players
