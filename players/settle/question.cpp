#include "players/settle/question.hpp"

#include <fmt/core.h>

#include <cmath>

namespace retrobump::players {
namespace {

/// What may have been added to a level, in steps of the narrow channel, before it was cut.
struct Threshold {
  double least = -0.5, limit = 1;
};
using Thresholds = Image<std::array<Threshold, 3>>;

/// An ordered dither adds the same at each place of a repeating square. A chip either drops the low
/// bits of a level, or scales it to the narrow channel's range.
std::optional<Thresholds> thresholds_of(const Image<Argb>& picture, const Image<Argb>& source,
                                        double slack, int period, bool scales) {
  Thresholds square({period, period});
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      for (const Channel channel : kColourChannels) {
        const int dropped = 8 - kRgb565[channel];
        const int top = 255 >> dropped;
        const double step = scales ? top / 255.0 : 1.0 / (1 << dropped);
        const int found = channel_of(picture.at(x, y), channel) >> dropped;
        const int level = channel_of(source.at(x, y), channel);
        auto& [least, limit] = square.at(x % period, y % period)[channel];
        if (found > 0) least = std::max(least, found - (level + slack) * step);
        if (found < top) limit = std::min(limit, found + 1 - (level - slack) * step);
        if (least >= limit) return std::nullopt;
      }
    }
  }
  return square;
}

Answer answer_for(const Thresholds& square) {
  const auto sixteenths = [&](int x, int y) {
    const auto [least, limit] = square.at(x, y)[kRed];
    return static_cast<int>(std::floor(8 * (least + limit)));
  };
  const int period = square.size.width;
  if (period == 1) {
    return sixteenths(0, 0) < 4 ? Answer{"truncated", "There is no dither: levels are cut."}
                                : Answer{"rounded", "There is no dither: levels are rounded."};
  }
  std::string rows;
  for (int i = 0; period <= 4 && i < period * period; ++i) {
    rows += i == 0 ? " Red is raised by about" : i % period == 0 ? " /" : "";
    rows += fmt::format(" {}", sixteenths(i % period, i / period));
  }
  return {fmt::format("ordered-{0}x{0}", period),
          fmt::format("An ordered dither of {0}x{0}.{1}{2}", period, rows,
                      rows.empty() ? "" : " sixteenths of a step.")};
}

}  // namespace

bool fits(const Image<Argb>& picture, Prediction predict, double tolerance) {
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      for (const Channel channel : kColourChannels) {
        const std::optional<double> level = predict(x, y, channel);
        if (level && std::abs(*level - channel_of(picture.at(x, y), channel)) > tolerance)
          return false;
      }
    }
  }
  return true;
}

bool fits(const Image<Argb>& picture, const Image<Argb>& predicted, double tolerance) {
  const auto level_at = [&](int x, int y, Channel channel) -> std::optional<double> {
    return channel_of(predicted.at(x, y), channel);
  };
  return fits(picture, level_at, tolerance);
}

Answers read_dither(const Image<Argb>& picture, const Image<Argb>& source, double slack) {
  // Any picture of one colour would fit itself.
  if (std::ranges::count(source.pixels, source.pixels[0]) == std::ssize(source.pixels)) return {};
  // With slack, a fine pattern can pass for a coarser one.
  for (const double allowed : {0.0, slack}) {
    for (const int period : {1, 2, 4, 8, 16}) {
      for (const bool scales : {false, true}) {
        const auto square = thresholds_of(picture, source, allowed, period, scales);
        if (!square) continue;
        Answer answer = answer_for(*square);
        if (allowed > 0) answer.meaning += " That holds to within a level.";
        return {answer};
      }
    }
  }
  return {};
}

}  // namespace retrobump::players
