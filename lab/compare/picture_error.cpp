#include "lab/compare/picture_error.hpp"

#include <cmath>

#include "lab/compare/heat.hpp"

namespace retrobump::lab {
namespace {

std::array<int, 3> gaps_between(Argb a, Argb b) {
  const auto gap = [&](Channel channel) {
    return std::abs(channel_of(a, channel) - channel_of(b, channel));
  };
  return {gap(kBlue), gap(kGreen), gap(kRed)};
}

}  // namespace

PictureError error_between(const Image<Argb>& picture, const Image<Argb>& reference) {
  std::int64_t count = 0;
  std::int64_t sum = 0;
  std::int64_t squares = 0;
  int largest = 0;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    count += ((picture.pixels[i] | reference.pixels[i]) & 0xffffff) != 0 ? 3 : 0;
    for (const int gap : gaps_between(picture.pixels[i], reference.pixels[i])) {
      sum += gap;
      squares += gap * gap;
      largest = std::max(largest, gap);
    }
  }
  const auto samples = static_cast<double>(std::max<std::int64_t>(count, 1));
  return {static_cast<double>(sum) / samples, std::sqrt(static_cast<double>(squares) / samples),
          largest};
}

Image<Argb> error_map(const Image<Argb>& picture, const Image<Argb>& reference) {
  std::array<Argb, 256> colours{};
  for (int gap = 0; gap < 256; ++gap)
    colours[gap] = heat_colour(static_cast<float>(gap) / kBrightestError);
  return generate_image(picture.size, [&](int x, int y) {
    return colours[std::ranges::max(gaps_between(picture.at(x, y), reference.at(x, y)))];
  });
}

}  // namespace retrobump::lab
