// Exact comparison of two pictures.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/image.hpp"
#include "formats/image_file.hpp"
#include "raster/colour.hpp"

namespace retrobump::lab {

using Rgba = std::array<int, 4>;

struct Comparing {
  int tolerance = 0;                           ///< An error up to this does not count.
  const Image<std::uint16_t>* mask = nullptr;  ///< Pixels that are 0 here are left out.
};

/// Errors are in the pictures' own levels.
struct Difference {
  struct Pixel {
    int x, y;
    Rgba a, b;
  };

  [[nodiscard]] int max_error() const { return std::ranges::max(max_errors); }

  int white = 255;
  std::size_t differing_pixels = 0;
  Rgba max_errors{};
  std::optional<Pixel> first, worst;   ///< In reading order.
  std::vector<std::size_t> histogram;  ///< Of each compared pixel's largest error.
  Image<std::uint16_t> errors;         ///< 0 for a pixel that does not count.
};

/// The pictures and any mask must have one size. `Colour` is Argb or DeepColour.
template <class Colour>
Difference difference_between(const Image<Colour>& a, const Image<Colour>& b,
                              const Comparing& rules = {});

/// For an error of 1 to `max_error`.
Argb colour_of_error(int error, int max_error);

/// Black where the pictures agree. The smallest error is already easy to see.
Image<Argb> heat_map(const Difference& difference);

/// What a frame buffer of this layout would keep. Shifting, repeating bits and scaling all leave a
/// field's own bits on top, so it does not matter how a screenshot was widened.
Image<Argb> at_precision(Image<Argb> picture, const PixelLayout& layout);

}  // namespace retrobump::lab
