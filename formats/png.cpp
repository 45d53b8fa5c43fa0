#include "formats/png.hpp"

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <csetjmp>

#include "raster/error.hpp"

namespace retrobump {
namespace {

struct RowFormat {
  int bit_depth, colour_type, transforms;
};

template <class Pixel>
std::string encode(const Image<Pixel>& image, RowFormat format, const PngText& text) {
  std::vector<png_bytep> rows(image.size.height);
  for (int y = 0; y < image.size.height; ++y) {
    rows[y] = reinterpret_cast<png_bytep>(const_cast<Pixel*>(&image.at(0, y)));
  }
  std::vector<png_text> chunks;
  for (const auto& [keyword, value] : text) {
    const bool is_ascii = std::ranges::all_of(value, [](unsigned char c) { return c < 128; });
    chunks.push_back(
        {.compression = is_ascii ? PNG_TEXT_COMPRESSION_NONE : PNG_ITXT_COMPRESSION_NONE,
         .key = const_cast<char*>(keyword.c_str()),
         .text = const_cast<char*>(value.c_str())});
  }
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  if (setjmp(png_jmpbuf(png)) != 0) {
    png_destroy_write_struct(&png, &info);
    throw Error("cannot encode the PNG; free some memory and try again");
  }
  const auto append = [](png_structp writer, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<char*>(data), size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp /*writer*/) {});
  // The fastest setting that still shrinks a picture: twice the speed of zlib's level 1.
  png_set_filter(png, 0, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  png_set_IHDR(png, info, image.size.width, image.size.height, format.bit_depth, format.colour_type,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_text(png, info, chunks.data(), static_cast<int>(chunks.size()));
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, format.transforms, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

}  // namespace

std::string encode_png(const Image<Argb>& image, const PngText& text) {
  const bool is_opaque =
      std::ranges::all_of(image.pixels, [](Argb pixel) { return pixel >= 0xff000000; });
  return encode(image,
                is_opaque ? RowFormat{8, PNG_COLOR_TYPE_RGB,
                                      PNG_TRANSFORM_BGR | PNG_TRANSFORM_STRIP_FILLER_AFTER}
                          : RowFormat{8, PNG_COLOR_TYPE_RGB_ALPHA, PNG_TRANSFORM_BGR},
                text);
}

std::string encode_png(const Image<std::uint16_t>& image, const PngText& text) {
  return encode(image, {16, PNG_COLOR_TYPE_GRAY, PNG_TRANSFORM_SWAP_ENDIAN}, text);
}

}  // namespace retrobump
