#include "lab/compare/difference.hpp"

#include <cmath>
#include <utility>

#include "lab/compare/heat.hpp"

namespace retrobump::lab {
namespace {

Rgba rgba_of(Argb colour) {
  return {channel_of(colour, kRed), channel_of(colour, kGreen), channel_of(colour, kBlue),
          channel_of(colour, kAlpha)};
}

Rgba rgba_of(const DeepColour& colour) { return {colour[0], colour[1], colour[2], colour[3]}; }

}  // namespace

template <class Colour>
Difference difference_between(const Image<Colour>& a, const Image<Colour>& b,
                              const Comparing& rules) {
  Difference result{.white = std::is_same_v<Colour, Argb> ? 255 : 65535,
                    .errors = Image<std::uint16_t>(a.size)};
  result.histogram.resize(result.white + 1);
  std::size_t agreeing = 0;
  for (int y = 0; y < a.size.height; ++y) {
    for (int x = 0; x < a.size.width; ++x) {
      if (rules.mask != nullptr && rules.mask->at(x, y) == 0) continue;
      if (a.at(x, y) == b.at(x, y)) {
        ++agreeing;
        continue;
      }
      const Difference::Pixel pixel{x, y, rgba_of(a.at(x, y)), rgba_of(b.at(x, y))};
      int error = 0;
      for (int channel = 0; channel < 4; ++channel) {
        const int gap = std::abs(pixel.a[channel] - pixel.b[channel]);
        result.max_errors[channel] = std::max(result.max_errors[channel], gap);
        error = std::max(error, gap);
      }
      ++result.histogram[error];
      if (error <= rules.tolerance) continue;
      ++result.differing_pixels;
      result.errors.at(x, y) = error;
      if (!result.first) result.first = pixel;
      if (!result.worst || error > result.errors.at(result.worst->x, result.worst->y)) {
        result.worst = pixel;
      }
    }
  }
  result.histogram[0] = agreeing;
  return result;
}

template Difference difference_between(const Image<Argb>&, const Image<Argb>&, const Comparing&);
template Difference difference_between(const Image<DeepColour>&, const Image<DeepColour>&,
                                       const Comparing&);

Argb colour_of_error(int error, int max_error) {
  constexpr float kFaintest = 0.4F;
  return heat_colour(
      std::lerp(kFaintest, 1.0F, static_cast<float>(error) / static_cast<float>(max_error)));
}

Image<Argb> heat_map(const Difference& difference) {
  std::vector<Argb> colours{heat_colour(0)};
  for (int error = 1; error <= difference.max_error(); ++error)
    colours.push_back(colour_of_error(error, difference.max_error()));
  return map_pixels(difference.errors, [&](std::uint16_t error) { return colours[error]; });
}

Image<Argb> at_precision(Image<Argb> picture, const PixelLayout& layout) {
  std::array<std::array<Argb, 256>, 4> kept{};
  for (const Channel channel : kAllChannels) {
    for (Argb byte = 0; byte < 256; ++byte) {
      kept[channel][byte] =
          to_argb(from_argb(byte << 8 * channel, layout), layout) & 255U << 8 * channel;
    }
  }
  for (Argb& pixel : picture.pixels) {
    const Argb colour = std::exchange(pixel, 0);
    for (const Channel channel : kAllChannels) pixel |= kept[channel][channel_of(colour, channel)];
  }
  return picture;
}

}  // namespace retrobump::lab
