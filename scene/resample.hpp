// Changing the size of maps, which repeat.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "raster/colour.hpp"
#include "raster/image.hpp"

namespace retrobump {

/// What a chip can hold. Sides are powers of two.
struct TextureLimits {
  int smallest = 1;
  int largest = 2048;
  bool is_square = false;
};

/// The allowed size nearest to `size`.
Size fit(Size size, TextureLimits limits);

/// One source pixel's share in a new one.
struct Tap {
  int index;
  float weight;
};

/// For each new pixel along an axis: the mean over its area when shrinking, and a linear blend
/// when growing.
std::vector<std::vector<Tap>> resampling_taps(int from, int to);

/// `read` turns a pixel into something that can be weighed and summed.
template <class Pixel, class Read>
auto resample(const Image<Pixel>& image, Size size, const Read& read) {
  if (size == image.size) return map_pixels(image, read);
  using Value = std::decay_t<std::invoke_result_t<Read, Pixel>>;
  const auto columns = resampling_taps(image.size.width, size.width);
  const auto rows = resampling_taps(image.size.height, size.height);
  Image<Value> result(size);
  std::vector<Value> blended(image.size.width);
  for (int y = 0; y < size.height; ++y) {
    std::ranges::fill(blended, Value(0));
    for (const Tap row : rows[y]) {
      for (int x = 0; x < image.size.width; ++x)
        blended[x] += read(image.at(x, row.index)) * row.weight;
    }
    for (int x = 0; x < size.width; ++x) {
      Value sum(0);
      for (const Tap column : columns[x]) sum += blended[column.index] * column.weight;
      result.at(x, y) = sum;
    }
  }
  return result;
}

/// Each level is the last one halved, by `mean` of four pixels, down to 1x1.
template <class Pixel, class Mean>
std::vector<Image<Pixel>> mip_levels(Image<Pixel> top, const Mean& mean) {
  std::vector<Image<Pixel>> levels;
  levels.push_back(std::move(top));
  while (levels.back().size.area() > 1) {
    const Image<Pixel>& last = levels.back();
    const int right = last.size.width > 1 ? 1 : 0;
    const int down = last.size.height > 1 ? 1 : 0;
    levels.push_back(
        generate_image({last.size.width >> right, last.size.height >> down}, [&](int x, int y) {
          x <<= right;
          y <<= down;
          return mean(last.at(x, y), last.at(x + right, y), last.at(x, y + down),
                      last.at(x + right, y + down));
        }));
  }
  return levels;
}

template <class Pixel>
std::vector<Image<Pixel>> mip_levels(Image<Pixel> top) {
  return mip_levels(std::move(top),
                    [](Pixel a, Pixel b, Pixel c, Pixel d) { return (a + b + c + d) * 0.25F; });
}

template <class Pixel, class Convert>
auto map_levels(const std::vector<Image<Pixel>>& levels, const Convert& convert) {
  std::vector<decltype(map_pixels(levels.front(), convert))> converted;
  converted.reserve(levels.size());
  for (const Image<Pixel>& level : levels) converted.push_back(map_pixels(level, convert));
  return converted;
}

/// Rounds a value from 0 to 1.
inline int to_byte(float value) {
  // NOLINTNEXTLINE(*-incorrect-roundings): never negative
  return static_cast<int>(std::clamp(value, 0.0F, 1.0F) * 255 + 0.5F);
}

/// Red, green, blue and alpha, from 0 to 1.
inline Argb to_argb(glm::vec4 colour) {
  return to_byte(colour.b) | to_byte(colour.g) << 8 | to_byte(colour.r) << 16 |
         static_cast<Argb>(to_byte(colour.a)) << 24;
}
inline Argb to_argb(glm::vec3 colour) { return to_argb(glm::vec4(colour, 1)); }

inline glm::vec4 to_vector(Argb colour) {
  return glm::vec4(channel_of(colour, kRed), channel_of(colour, kGreen), channel_of(colour, kBlue),
                   channel_of(colour, kAlpha)) *
         (1 / 255.0F);
}

/// Bilinear, and repeating. Pixel (0, 0) is centred on `place` (0, 0).
float interpolate(const Image<float>& image, glm::vec2 place);

Image<Argb> resample_colours(const Image<Argb>& image, Size size);

/// A colour map at the given size, with its mip levels.
std::vector<Image<Argb>> colour_levels(const Image<Argb>& image, Size size);

/// The nearest 565 colour, as opposed to the truncated one.
std::uint16_t round_to_565(Argb colour);

}  // namespace retrobump
