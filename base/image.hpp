#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace retrobump {

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  bool operator==(const Size&) const = default;
};

/// Pixels; left and top are inside, right and bottom outside.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  static Rect of(Size size) { return {0, 0, size.width, size.height}; }
  [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
  [[nodiscard]] Rect within(Rect other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  bool operator==(const Rect&) const = default;
};

inline Size size_of(Rect area) { return {area.right - area.left, area.bottom - area.top}; }

/// Rows of pixels, the top one first.
template <class Pixel>
struct Image {
  Image() = default;
  explicit Image(Size image_size, Pixel fill = {}) : size(image_size), pixels(size.area(), fill) {}

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
  [[nodiscard]] const Pixel& at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * size.width + x];
  }
  /// As at(), but repeating: x and y may lie up to one side outside.
  [[nodiscard]] const Pixel& wrapped(int x, int y) const {
    const auto wrap = [](int i, int side) { return i < 0 ? i + side : i >= side ? i - side : i; };
    return at(wrap(x, size.width), wrap(y, size.height));
  }
  [[nodiscard]] bool empty() const { return pixels.empty(); }
  bool operator==(const Image&) const = default;

  Size size;
  std::vector<Pixel> pixels;
};

/// The image whose pixels are `pixel_at(x, y)`.
template <class Function>
auto generate_image(Size size, const Function& pixel_at) {
  Image<std::decay_t<std::invoke_result_t<Function, int, int>>> image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.at(x, y) = pixel_at(x, y);
  }
  return image;
}

template <class Pixel, class Function>
auto map_pixels(const Image<Pixel>& image, const Function& convert) {
  return generate_image(image.size, [&](int x, int y) { return convert(image.at(x, y)); });
}

}  // namespace retrobump
