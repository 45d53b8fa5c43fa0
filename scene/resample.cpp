#include "scene/resample.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace retrobump {

Size fit(Size size, TextureLimits limits) {
  const auto nearest = [&](int side) {
    return std::clamp(1 << std::lround(std::log2(side)), limits.smallest, limits.largest);
  };
  const int longer = nearest(std::max(size.width, size.height));
  return limits.is_square ? Size{longer, longer} : Size{nearest(size.width), nearest(size.height)};
}

std::string describe(TextureLimits limits) {
  return fmt::format("{}powers of two from {} to {}", limits.is_square ? "equal " : "",
                     limits.smallest, limits.largest);
}

int level_count(Size size, bool is_mipmapped) {
  return is_mipmapped
             ? static_cast<int>(std::bit_width<unsigned>(std::max(size.width, size.height)))
             : 1;
}

// Both cases are a box over the source pixels; when growing it stays one source pixel wide.
Resampling::Resampling(int from, int to, bool is_clamped) {
  // Places are in units that make every edge a whole number. They start one repeat early.
  const std::int64_t pixel = std::int64_t{2} * to;
  const std::int64_t width = std::int64_t{2} * std::max(from, to);
  const auto left_of = [&](std::int64_t i) {
    return pixel * from + (2 * i + 1) * from - width / 2;
  };
  for (int i = 0; i < to; ++i) {
    const std::int64_t touched = (left_of(i) + width - 1) / pixel - left_of(i) / pixel + 1;
    taps_each_ = std::max<std::size_t>(taps_each_, touched);
  }
  for (int i = 0; i < to; ++i) {
    const std::int64_t left = left_of(i);
    for (std::int64_t source = left / pixel; taps_.size() < (i + 1) * taps_each_; ++source) {
      const std::int64_t covered =
          std::min((source + 1) * pixel, left + width) - std::max(source * pixel, left);
      const auto place = static_cast<int>(source) - from;
      taps_.push_back(
          {is_clamped ? std::clamp(place, 0, from - 1) : (place + from) % from,
           static_cast<float>(std::max<std::int64_t>(covered, 0)) / static_cast<float>(width)});
    }
  }
}

// Column by column first, which vectorises.
ValueRange range_of(const Image<float>& image) {
  std::vector<float> lowest(image.size.width, image.pixels.front());
  std::vector<float> highest = lowest;
  for (int y = 0; y < image.size.height; ++y) {
    const float* row = &image.at(0, y);
    for (int x = 0; x < image.size.width; ++x) {
      lowest[x] = std::min(lowest[x], row[x]);
      highest[x] = std::max(highest[x], row[x]);
    }
  }
  return {std::ranges::min(lowest), std::ranges::max(highest)};
}

float interpolate(const Image<float>& image, glm::vec2 place) {
  const glm::ivec2 first = glm::floor(place);
  const glm::vec2 weight = place - glm::vec2(first);
  const auto row = [&](int y) {
    return glm::mix(image.wrapped(first.x, y), image.wrapped(first.x + 1, y), weight.x);
  };
  return glm::mix(row(first.y), row(first.y + 1), weight.y);
}

Image<Argb> resample_colours(const Image<Argb>& image, Size size, glm::bvec2 is_clamped) {
  if (size == image.size) return image;
  Image<Argb> result(size);
  resample_rows<glm::vec4>(
      image.size, size, row_reader(image, [](Argb colour) { return to_vector(colour); }),
      [&](int y, std::span<const glm::vec4> row) {
        std::ranges::transform(row, &result.at(0, y),
                               [](glm::vec4 colour) { return to_argb(colour); });
      },
      is_clamped);
  return result;
}

std::vector<Image<Argb>> colour_levels(const Image<Argb>& image, Size size, glm::bvec2 is_clamped) {
  return mip_levels(resample_colours(image, size, is_clamped), [](Argb a, Argb b, Argb c, Argb d) {
    constexpr Argb kEveryOtherByte = 0x00ff00ff;
    const auto mean = [&](int shift) {
      const auto part = [&](Argb colour) { return colour >> shift & kEveryOtherByte; };
      return ((part(a) + part(b) + part(c) + part(d) + 0x00020002) >> 2 & kEveryOtherByte) << shift;
    };
    return mean(0) | mean(8);
  });
}

}  // namespace retrobump
