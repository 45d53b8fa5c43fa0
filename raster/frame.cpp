#include "raster/frame.hpp"

#include <algorithm>
#include <string>

#include "raster/error.hpp"

namespace retrobump {

void check_frame_size(Size size) {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxFrameSide) {
    throw Error("cannot draw a frame of " + std::to_string(size.width) + "x" +
                std::to_string(size.height) + "; each side must be 1 to " +
                std::to_string(kMaxFrameSide));
  }
}

void Frame::reset(Size new_size, PixelLayout new_layout, int new_depth_bits) {
  check_frame_size(new_size);
  size = new_size;
  layout = new_layout;
  low_bits.reset();
  depth_bits = new_depth_bits;
  colour.resize(size.area());
  depth.resize(wants_depth ? size.area() : 0);
  covered_pixels = skipped_triangles = 0;
}

Argb Frame::shown(std::uint32_t word) const {
  const Argb repeated = to_argb(word, layout);
  if (!low_bits) return repeated;
  Argb spare = 0;
  for (const Channel channel : kColourChannels) spare |= 255U >> layout[channel] << 8 * channel;
  return (repeated & ~spare) | (0x010101 * *low_bits & spare);
}

Image<Argb> Frame::to_image() const {
  Image<Argb> image(size);
  if (layout[kBlue] == 8) {
    const Argb opaque = layout[kAlpha] == 0 ? 0xff000000 : 0;
    std::ranges::transform(colour, image.pixels.begin(), [&](Argb word) { return word | opaque; });
  } else {
    std::ranges::transform(colour, image.pixels.begin(), ShownWords(*this));
  }
  return image;
}

Image<std::uint16_t> Frame::depth_image() const {
  Image<std::uint16_t> image(size);
  std::ranges::transform(depth, image.pixels.begin(), [&](std::uint32_t word) {
    return static_cast<std::uint16_t>(word >> (depth_bits - 16));
  });
  return image;
}

}  // namespace retrobump
