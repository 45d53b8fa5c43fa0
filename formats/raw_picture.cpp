#include "formats/raw_picture.hpp"

#include <fmt/core.h>

#include <cstring>

#include "raster/error.hpp"

namespace retrobump {

Image<Argb> decode_raw_picture(const std::string& name, std::string_view bytes,
                               const PixelLayout& layout, Size size) {
  const std::size_t word_bytes = bytes_per_pixel(layout);
  if (bytes.size() != size.area() * word_bytes) {
    throw Error(
        fmt::format("{}: it has {} bytes, and such a dump of {}x{} has {}; check the format "
                    "and the size",
                    name, bytes.size(), size.width, size.height, size.area() * word_bytes));
  }
  Image<Argb> picture(size);
  for (Argb& pixel : picture.pixels) {
    std::memcpy(&pixel, bytes.data(), word_bytes);
    bytes.remove_prefix(word_bytes);
    pixel = to_argb(pixel, layout);
  }
  return picture;
}

}  // namespace retrobump
