// What each answer predicts for the patterns of hwmodels/g400/driver/patterns.cpp. The formulas are
// written apart from the model, since most are answers that it does not have.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lab/compare/difference.hpp"
#include "players/settle/question.hpp"
#include "raster/error.hpp"

namespace retrobump::players {
namespace {

using Level = std::optional<double>;

/// A bilinear filter with weights of only 4 bits is out by up to this.
constexpr double kCoarseFilter = 18;

/// What the address map shows after a shift, in texels, from its middle. Nothing on a texel's edge.
Level texel_after(double shift) {
  const double place = 128.5 + shift;
  if (std::abs(place - std::round(place)) < 1.0 / 64) return std::nullopt;
  return static_cast<int>(std::floor(place)) & 255;
}

struct Divisor {
  const char *key, *meaning;
  double (*value_of)(double byte);
};

constexpr std::array kDivisors{
    Divisor{"128", "A byte d means d/128.", [](double d) { return d / 128; }},
    Divisor{"127", "A byte d means d/127, but no less than -1 (divisor=127).",
            [](double d) { return std::max(d / 127, -1.0); }},
    Divisor{"127-unclamped", "A byte d means d/127, even for -128.",
            [](double d) { return d / 127; }},
    Divisor{"255", "A byte d means (2d + 1)/255.", [](double d) { return (2 * d + 1) / 255; }}};

/// For a picture whose red follows du along x, and whose green follows dv along y.
bool fits_offsets(const Image<Argb>& picture, FunctionRef<double(int)> value_at) {
  return fits(picture, [&](int x, int y, Channel channel) -> Level {
    return channel == kBlue ? 0 : texel_after(128 * value_at(channel == kRed ? x : y));
  });
}

std::vector<Divisor> divisors_in(const Image<Argb>& picture) {
  std::vector<Divisor> found;
  std::ranges::copy_if(kDivisors, std::back_inserter(found), [&](const Divisor& divisor) {
    return fits_offsets(picture, [&](int i) { return divisor.value_of(i - 128); });
  });
  return found;
}

/// Whether `test` holds for the card's divisor, or for any if that is not known.
bool under_its_divisor(const Capture& capture, FunctionRef<bool(const Divisor&)> test) {
  std::vector<Divisor> found;
  try {
    found = divisors_in(capture.picture("u2-divisor"));
  } catch (const Error&) {
    found = {};
  }
  if (found.empty()) found.assign(kDivisors.begin(), kDivisors.end());
  return std::ranges::any_of(found, test);
}

struct MatrixFormat {
  enum class Rounding { nearest, down, toward_zero };

  /// Nothing for a tie.
  [[nodiscard]] Level held(double element) const {
    if (bits == 0) return std::clamp(element, -range, range);
    const double steps = std::ldexp(element, bits);
    if (rounding == Rounding::nearest && steps - std::floor(steps) == 0.5) return std::nullopt;
    const double whole = rounding == Rounding::nearest ? std::round(steps)
                         : rounding == Rounding::down  ? std::floor(steps)
                                                       : std::trunc(steps);
    return std::clamp(std::ldexp(whole, -bits), -range, range - std::ldexp(1.0, -bits));
  }

  [[nodiscard]] Answer answer() const {
    const char* how = std::array{"nearest", "down", "toward-zero"}[static_cast<int>(rounding)];
    Answer answer =
        bits == 0
            ? Answer{"fine", "An element keeps 8 fraction bits or more"}
            : Answer{fmt::format("{}-bit-{}", bits, how),
                     fmt::format("An element keeps {} fraction bits (rounded: {})", bits, how)};
    // The environment repeats, so an element that wraps looks like one with no limit.
    if (std::isinf(range)) return {answer.key, answer.meaning + ", and no limit shows up to 4."};
    return {fmt::format("{}-to-{}", answer.key, range),
            fmt::format("{0}, and stops at -{1} and {1}.", answer.meaning, range)};
  }

  int bits;  ///< Of fraction. 0 is more than the pattern can show.
  Rounding rounding;
  double range;
};

Answers read_matrix_format(const Image<Argb>& picture, const Capture& capture) {
  using enum MatrixFormat::Rounding;
  std::vector<MatrixFormat> formats;
  for (const double range : {std::numeric_limits<double>::infinity(), 2.0, 1.0}) {
    formats.push_back({0, nearest, range});
    for (int bits = 3; bits <= 8; ++bits) {
      for (const auto rounding : {nearest, down, toward_zero}) {
        if (bits < 8 || rounding != nearest) formats.push_back({bits, rounding, range});
      }
    }
  }
  Answers answers;
  under_its_divisor(capture, [&](const Divisor& divisor) {
    for (const MatrixFormat& format : formats) {
      const auto predict = [&](int x, int y, Channel channel) -> Level {
        if (channel != kRed) return channel == kGreen ? 128 : 0;
        const int cell = y / 2 * 64 + x / 4;
        const Level element = format.held((cell - 4096) / 1024.0);
        return element ? texel_after(256 * *element * divisor.value_of(-128)) : std::nullopt;
      };
      if (fits(picture, predict)) answers.push_back(format.answer());
    }
    return !answers.empty();
  });
  return answers;
}

Answers read_divisor(const Image<Argb>& picture, const Capture& /*capture*/) {
  Answers answers;
  for (const Divisor& divisor : divisors_in(picture))
    answers.push_back({divisor.key, divisor.meaning});
  return answers;
}

/// The stripes are black in even texels and white in odd ones.
double stripe_after(double shift) { return 255 * std::abs(std::remainder(shift, 2)); }

Answers read_fine_divisor(const Image<Argb>& picture, const Capture& /*capture*/) {
  Answers answers;
  for (const Divisor& divisor : kDivisors) {
    const auto predict = [&](int x, int, Channel) -> Level {
      return stripe_after(128 * divisor.value_of(x - 128));
    };
    if (fits(picture, predict, kCoarseFilter)) answers.push_back({divisor.key, divisor.meaning});
  }
  return answers;
}

Answers read_five_bits(const Image<Argb>& picture, const Capture& capture) {
  Answers answers;
  const auto consider = [&](const Answer& answer, auto value_of) {
    const auto fits_under = [&](const Divisor& divisor) {
      return fits_offsets(picture, [&](int i) {
        const int five_bits = (i / 8 ^ 16) - 16;
        return value_of(five_bits, divisor);
      });
    };
    if (under_its_divisor(capture, fits_under)) answers.push_back(answer);
  };
  consider({"full-range", "They are widened to a byte so that 15 gives 127, and -16 gives -128."},
           [](int n, const Divisor& d) { return d.value_of(8 * n + (std::max(n, 0) >> 1)); });
  consider({"repeated", "Their top bits are repeated, so 15 gives 123, and -16 gives -124."},
           [](int n, const Divisor& d) { return d.value_of(8 * n + (n >> 2 & 7)); });
  consider({"shifted", "They are filled with zeros, so 15 gives 120, and -16 gives -128."},
           [](int n, const Divisor& d) { return d.value_of(8 * n); });
  consider({"15", "A five-bit n means n/15, but no less than -1."},
           [](int n, const Divisor&) { return std::max(n / 15.0, -1.0); });
  return answers;
}

Answers read_offset_precision(const Image<Argb>& picture, const Capture& capture) {
  Answers answers;
  const auto consider = [&](const Answer& answer, auto kept) {
    const auto du_at = [&](int x, int y) {
      const double du = std::clamp((x + 0.5) / 128 - 0.5, 0.0, 1.0);
      return kept(y < 128 ? du : -1 + du);
    };
    const auto fits_under = [&](const Divisor& divisor) {
      const auto predict = [&](int x, int y, Channel) -> Level {
        // Just where a step falls depends on the filter's weights.
        if (std::abs(du_at(x - 8, y) - du_at(x + 8, y)) > 0.5) return std::nullopt;
        return stripe_after(128 * divisor.value_of(du_at(x, y)));
      };
      return fits(picture, predict, 2 * kCoarseFilter);
    };
    if (under_its_divisor(capture, fits_under)) answers.push_back(answer);
  };
  consider({"8-bit-down", "A filtered du keeps 8 bits, rounded down."},
           [](double du) { return std::floor(du); });
  consider({"8-bit-nearest", "A filtered du keeps 8 bits, rounded to the nearest."},
           [](double du) { return std::round(du); });
  consider({"8-bit-toward-zero", "A filtered du keeps 8 bits, rounded toward zero."},
           [](double du) { return std::trunc(du); });
  for (const int bits : {1, 2}) {
    consider({fmt::format("{}-bit-down", 8 + bits),
              fmt::format("A filtered du keeps {} bits, rounded down.", 8 + bits)},
             [=](double du) { return std::ldexp(std::floor(std::ldexp(du, bits)), -bits); });
  }
  consider({"finer", "A filtered du keeps 11 bits or more."}, [](double du) { return du; });
  return answers;
}

Answers read_luminance(const Image<Argb>& picture, const Capture& /*capture*/) {
  constexpr double kSixBitLuminance = 4;  // in levels, if the driver lacks the format with eight
  Answers answers;
  const auto consider = [&](const Answer& answer, double most_scale, double most_factor) {
    const auto predict = [&](int x, int y, Channel) -> Level {
      const int band = (12 * (y + 1) - 1) / 256;
      const double scale = std::min((1 << band / 3) / 2.0, most_scale);
      return std::min(64 * std::clamp(x * scale / 255 + (band % 3 - 1) / 4.0, 0.0, most_factor),
                      255.0);
    };
    if (fits(picture, predict, kSixBitLuminance)) answers.push_back(answer);
  };
  consider({"clamped", "The factor stops at 1."}, 4, 1);
  consider({"unclamped", "The factor may pass 1 (luminance-clamp=off)."}, 4, 8);
  consider({"clamped-at-2", "The factor stops at 2."}, 4, 2);
  consider({"scale-clamped", "The factor stops at 1, and so does the scale."}, 1, 1);
  return answers;
}

Answers read_divide(const Image<Argb>& picture, const Capture& /*capture*/) {
  Answers answers;
  const auto consider = [&](const Answer& answer, double power_of_w) {
    const auto predict = [&](int x, int, Channel channel) -> Level {
      const double w = 1 / (1 - 0.875 * (x + 0.5) / 256);
      const double place =
          std::fmod(128 + (channel == kRed ? 64 : 32) * std::pow(w, power_of_w), 256);
      // The map's own edge is a step from 255 to 0.
      return channel == kBlue ? 0 : place < 10 || place > 245 ? Level() : place;
    };
    if (fits(picture, predict, 8)) answers.push_back(answer);
  };
  consider({"after", "The offset is added after the perspective divide."}, 0);
  consider({"before", "The offset is added before the divide, so it grows with w."}, 1);
  consider({"divided", "The offset is divided by w."}, -1);
  return answers;
}

/// The card's own pictures of the base and of the environment give the two terms of the sum.
Answers read_passes(const Image<Argb>& picture, const Capture& capture) {
  const std::array terms{capture.picture("u8-texel-centres"), capture.picture("u2-divisor")};
  if (std::ranges::count(picture.pixels, picture.pixels[0]) == std::ssize(picture.pixels))
    return {};
  enum class Stored { never, and_repeated, and_zero_filled };
  const auto explains = [&](int first, Stored stored, bool rounds) {
    return fits(picture, [&](int x, int y, Channel channel) -> Level {
      const int dropped = 8 - kRgb565[channel];
      const auto narrowed = [&](int level) {
        level = std::clamp(level, 0, 255);
        return rounds ? (level * (255 >> dropped) + 127) / 255 : level >> dropped;
      };
      const auto result = [&](int error) {
        int level = channel_of(terms[first].at(x, y), channel) + error;
        if (stored != Stored::never) level = narrowed(level) << dropped;
        if (stored == Stored::and_repeated) level |= level >> (8 - dropped);
        return narrowed(level + channel_of(terms[1 - first].at(x, y), channel) + error);
      };
      const int found = channel_of(picture.at(x, y), channel) >> dropped;
      return found >= result(-1) && found <= result(1) ? Level() : -1;
    });
  };
  Answers answers;
  if (explains(0, Stored::never, false) || explains(0, Stored::never, true))
    answers.push_back({"one", "The three stages are added before anything is stored."});
  for (int way = 0; way < 8; ++way) {
    const Stored stored = (way & 2) != 0 ? Stored::and_repeated : Stored::and_zero_filled;
    if (!explains(way & 1, stored, way >= 4)) continue;
    answers.push_back({"two", "One term is stored in 16 bits first, so there is a hidden pass."});
    break;
  }
  return answers;
}

Answers read_environment_level(const Image<Argb>& picture, const Capture& /*capture*/) {
  const auto is_red = [](Argb pixel) { return pixel == 0xffff0000; };
  // In every level's tint, and so in any blend of them, red and green add up to 255.
  const auto is_tint = [](Argb pixel) {
    return channel_of(pixel, kBlue) == 0 &&
           std::abs(channel_of(pixel, kRed) + channel_of(pixel, kGreen) - 255) <= 2;
  };
  if (std::ranges::all_of(picture.pixels, is_red))
    return {{"unshifted", "The coordinates before the shift, unless mip levels are off."}};
  if (std::ranges::all_of(picture.pixels, is_tint))
    return {{"shifted", "The coordinates after the shift."}};
  return {};
}

Answers read_texel_centres(const Image<Argb>& picture, const Capture& capture) {
  const Image<Argb> ours = capture.modelled(capture.trace("u8-texel-centres"));
  constexpr int kHalfTexel = 64;  // in pixels
  Answers answers;
  const auto consider = [&](const Answer& answer, int shift) {
    const auto predict = [&](int x, int y, Channel channel) -> Level {
      return channel_of(ours.wrapped(x + shift, y + shift), channel);
    };
    if (fits(picture, predict, kCoarseFilter)) answers.push_back(answer);
  };
  consider({"centres", "A texel's colour is pure at its centre."}, 0);
  consider({"top-left", "A texel's colour is pure at its top left corner."}, kHalfTexel);
  consider({"bottom-right", "A texel's colour is pure at its bottom right corner."}, -kHalfTexel);
  return answers;
}

Answers read_environment_size(const Image<Argb>& picture, const Capture& /*capture*/) {
  constexpr int kBands = 8;
  std::array<bool, kBands> is_sharp{};
  for (int band = 0; band < kBands; ++band) {
    const auto predict = [&](int x, int y, Channel) -> Level {
      return y / 32 == band ? (x + y) % 2 * 255 : Level();
    };
    is_sharp[band] = fits(picture, predict, 8);
  }
  const auto sharp = std::ranges::count(is_sharp, true);
  if (sharp == 0 || !std::ranges::is_sorted(is_sharp, std::greater())) return {};
  if (sharp == kBands) return {{"2048", "No limit shows, up to a width of 2048."}};
  return {{std::to_string(8 << sharp),
           fmt::format("A map is whole only up to a width of {}.", 8 << sharp)}};
}

Answers read_g400_dither(const Image<Argb>& picture, const Capture& capture) {
  if (fits(lab::at_precision(picture, kRgb565), capture.modelled(capture.trace("u10-dither"))))
    return {{"older-matrox", "The 2x2 dither of older Matrox chips, exactly."}};
  const auto grey_at = [](int x, int y) -> Argb { return (y / 16 * 16 + x / 16) * 0x010101; };
  return read_dither(picture, generate_image(picture.size, grey_at), 0);
}

}  // namespace

std::vector<Question> g400_questions() {
  return {
      {"u1-matrix-format", "How is the bump matrix stored?", "fine", read_matrix_format},
      {"u2-divisor", "What are du and dv divided by?", "128", read_divisor},
      {"u2-divisor-fine", "The same, seen between texels?", "128", read_fine_divisor},
      {"u2-five-bits", "How are five-bit du and dv read?", "full-range", read_five_bits},
      {"u3-offset-precision", "How fine is a filtered offset?", "8-bit-down",
       read_offset_precision},
      {"u4-luminance", "Is the luminance factor clamped?", "clamped", read_luminance},
      {"u5-divide", "When is the offset added?", "after", read_divide},
      {"u6-one-pass", "Do three textures take one pass?", "one", read_passes},
      {"u7-environment-level", "What chooses the environment's mip level?", "unshifted",
       read_environment_level},
      {"u8-texel-centres", "Where does a texel lie?", "centres", read_texel_centres},
      {"u9-environment-size", "How large may the environment be?", "2048", read_environment_size},
      {"u10-dither", "What is the dither?", "older-matrox", read_g400_dither}};
}

}  // namespace retrobump::players
