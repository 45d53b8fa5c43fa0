#include "scene/resample.hpp"

#include <algorithm>
#include <cmath>

namespace retrobump {

Size fit(Size size, TextureLimits limits) {
  const auto nearest = [&](int side) {
    return std::clamp(1 << std::lround(std::log2(side)), limits.smallest, limits.largest);
  };
  const int longer = nearest(std::max(size.width, size.height));
  return limits.is_square ? Size{longer, longer} : Size{nearest(size.width), nearest(size.height)};
}

// Both cases are a box over the source pixels; when growing it stays one source pixel wide.
std::vector<std::vector<Tap>> resampling_taps(int from, int to) {
  const double step = static_cast<double>(from) / to;
  const double width = std::max(step, 1.0);
  std::vector<std::vector<Tap>> taps(to);
  for (int i = 0; i < to; ++i) {
    const double left = (i + 0.5) * step - width / 2;
    for (int source = static_cast<int>(std::floor(left)); source < left + width; ++source) {
      const double covered = std::min(source + 1.0, left + width) - std::max<double>(source, left);
      taps[i].push_back({(source + from) % from, static_cast<float>(covered / width)});
    }
  }
  return taps;
}

float interpolate(const Image<float>& image, glm::vec2 place) {
  const glm::ivec2 first = glm::floor(place);
  const glm::vec2 weight = place - glm::vec2(first);
  const auto row = [&](int y) {
    return glm::mix(image.wrapped(first.x, y), image.wrapped(first.x + 1, y), weight.x);
  };
  return glm::mix(row(first.y), row(first.y + 1), weight.y);
}

Image<Argb> resample_colours(const Image<Argb>& image, Size size) {
  if (size == image.size) return image;
  return map_pixels(resample(image, size, to_vector),
                    [](glm::vec4 colour) { return to_argb(colour); });
}

std::vector<Image<Argb>> colour_levels(const Image<Argb>& image, Size size) {
  return mip_levels(resample_colours(image, size), [](Argb a, Argb b, Argb c, Argb d) {
    constexpr Argb kEveryOtherByte = 0x00ff00ff;
    const auto mean = [&](int shift) {
      const auto part = [&](Argb colour) { return colour >> shift & kEveryOtherByte; };
      return ((part(a) + part(b) + part(c) + part(d) + 0x00020002) >> 2 & kEveryOtherByte) << shift;
    };
    return mean(0) | mean(8);
  });
}

std::uint16_t round_to_565(Argb colour) {
  const auto level = [&](Channel channel, int most) {
    return (channel_of(colour, channel) * most + 127) / 255;
  };
  return static_cast<std::uint16_t>(level(kRed, 31) << 11 | level(kGreen, 63) << 5 |
                                    level(kBlue, 31));
}

}  // namespace retrobump
