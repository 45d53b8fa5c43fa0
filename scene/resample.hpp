// Changing the size of maps. They repeat, except along an axis that `is_clamped`.
#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/image.hpp"
#include "raster/colour.hpp"
#include "scene/colour_rounding.hpp"

namespace retrobump {

/// What a chip can hold. Sides are powers of two.
struct TextureLimits {
  int smallest = 1;
  int largest = 2048;
  bool is_square = false;
};

/// The allowed size nearest to `size`.
Size fit(Size size, TextureLimits limits);

/// As in "the sides must be ...".
std::string describe(TextureLimits limits);

int level_count(Size size, bool is_mipmapped);

/// The size of the next mip level.
inline Size halved(Size size) {
  return {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
}

/// The centre of a texel, from -1 to 1 across the texture.
inline glm::vec2 centred(int x, int y, Size size) {
  return (glm::vec2(x, y) + 0.5F) * 2.0F / glm::vec2(size.width, size.height) - 1.0F;
}

/// Calls `visit(left, x, right)` along a row that repeats. The ends are taken apart, so that the
/// loop between them vectorises.
template <class Visit>
void for_each_with_neighbours(int width, const Visit& visit) {
  visit(width - 1, 0, 1 % width);
  for (int x = 1; x < width - 1; ++x) visit(x - 1, x, x + 1);
  if (width > 1) visit(width - 2, width - 1, 0);
}

/// Along one axis, each new pixel is the mean over its area when shrinking, and a linear blend when
/// growing.
class Resampling {
 public:
  /// One source pixel's share in a new one.
  struct Tap {
    int index;
    float weight;
  };

  Resampling(int from, int to, bool is_clamped = false);

  /// Every pixel has as many, so the last may have no weight.
  [[nodiscard]] std::span<const Tap> taps(std::size_t pixel) const {
    return {&taps_[pixel * taps_each_], taps_each_};
  }

  template <class Value>
  void apply(std::span<const Value> source, std::span<Value> result) const {
    for (std::size_t x = 0; x < result.size(); ++x) {
      const std::span<const Tap> all = taps(x);
      const auto part = [&](std::size_t i) { return source[all[i].index] * all[i].weight; };
      Value sum = part(0) + part(1);
      for (std::size_t i = 2; i < all.size(); ++i) sum += part(i);
      result[x] = sum;
    }
  }

 private:
  std::size_t taps_each_ = 2;
  std::vector<Tap> taps_;
};

/// Resamples an image that is never held whole: `read(y, row)` fills a row of the source, and
/// `take(y, row)` gets each row of the result, from the top down.
template <class Value, class Read, class Take>
void resample_rows(Size from, Size to, const Read& read, const Take& take,
                   glm::bvec2 is_clamped = glm::bvec2(false)) {
  std::vector<Value> result(to.width);
  if (from == to) {
    for (int y = 0; y < to.height; ++y) {
      read(y, std::span(result));
      take(y, std::span<const Value>(result));
    }
    return;
  }
  const Resampling columns(from.width, to.width, is_clamped.x);
  const Resampling rows(from.height, to.height, is_clamped.y);
  std::vector<Value> blended(from.width);
  std::array<std::vector<Value>, 2> recent{blended, blended};  // neighbours share source rows
  std::array recent_y{-1, -1};
  for (int y = 0; y < to.height; ++y) {
    std::ranges::fill(blended, Value(0));
    for (const auto [index, weight] : rows.taps(y)) {
      if (weight == 0) continue;
      std::vector<Value>& source = recent.at(index % 2);
      if (std::exchange(recent_y.at(index % 2), index) != index) read(index, std::span(source));
      std::ranges::transform(blended, source, blended.begin(),
                             [k = weight](Value sum, Value value) { return sum + value * k; });
    }
    columns.apply<Value>(blended, result);
    take(y, std::span<const Value>(result));
  }
}

/// A `read` for resample_rows(). `convert` makes of a pixel something to weigh and sum.
template <class Pixel, class Convert>
auto row_reader(const Image<Pixel>& image, const Convert& convert) {
  return [&image, convert](int y, auto row) {
    std::ranges::transform(std::span(&image.at(0, y), row.size()), row.begin(), convert);
  };
}

/// A `take` for resample_rows().
template <class Pixel>
auto row_writer(Image<Pixel>& image) {
  return [&image](int y, std::span<const Pixel> row) { std::ranges::copy(row, &image.at(0, y)); };
}

template <class Pixel, class Convert>
auto resample(const Image<Pixel>& image, Size size, const Convert& convert,
              glm::bvec2 is_clamped = glm::bvec2(false)) {
  using Value = std::decay_t<std::invoke_result_t<Convert, Pixel>>;
  Image<Value> result(size);
  resample_rows<Value>(image.size, size, row_reader(image, convert), row_writer(result),
                       is_clamped);
  return result;
}

struct ValueRange {
  float lowest, highest;
};
ValueRange range_of(const Image<float>& image);

/// Each level is the last one halved, by `mean` of four pixels, down to 1x1.
template <class Pixel, class Mean>
std::vector<Image<Pixel>> mip_levels(Image<Pixel> top, const Mean& mean) {
  std::vector<Image<Pixel>> levels;
  levels.push_back(std::move(top));
  while (levels.back().size.area() > 1) {
    const Image<Pixel>& last = levels.back();
    const int right = last.size.width > 1 ? 1 : 0;
    const int down = last.size.height > 1 ? 1 : 0;
    levels.push_back(generate_image(halved(last.size), [&](int x, int y) {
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

/// Bilinear, and repeating. Pixel (0, 0) is centred on `place` (0, 0).
float interpolate(const Image<float>& image, glm::vec2 place);

Image<Argb> resample_colours(const Image<Argb>& image, Size size,
                             glm::bvec2 is_clamped = glm::bvec2(false));

/// A colour map at the given size, with its mip levels.
std::vector<Image<Argb>> colour_levels(const Image<Argb>& image, Size size,
                                       glm::bvec2 is_clamped = glm::bvec2(false));

}  // namespace retrobump
