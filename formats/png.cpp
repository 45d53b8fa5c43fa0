#include "formats/png.hpp"

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <csetjmp>
#include <memory>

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
  bytes.reserve(image.size.area() * sizeof(Pixel));  // growing would copy it again and again
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  if (setjmp(png_jmpbuf(png)) != 0) {  // NOLINT(modernize-avoid-setjmp-longjmp): libpng's way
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

/// libpng leaves by longjmp, so all that needs destroying lives here, outside its way.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  std::string run(FunctionRef<void(const SampleRow&)> take) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libpng's way
    if (setjmp(png_jmpbuf(png_)) != 0) return fault_;
    png_set_read_fn(png_, this, read);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_swap(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);

    const auto height = static_cast<int>(png_get_image_height(png_, info_));
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    const std::size_t pitch = passes > 1 ? row_bytes : 0;  // interlacing revisits every row
    // NOLINTNEXTLINE(*-avoid-c-arrays)
    rows_ = std::make_unique_for_overwrite<png_byte[]>(row_bytes + pitch * (height - 1));
    for (int pass = 1; pass <= passes; ++pass) {
      for (int y = 0; y < height; ++y) {
        png_read_row(png_, &rows_[pitch * y], nullptr);
        if (pass < passes) continue;
        take({y, png_get_channels(png_, info_), png_get_bit_depth(png_, info_) == 16,
              &rows_[pitch * y]});
      }
    }
    png_read_end(png_, nullptr);
    return {};
  }

 private:
  static void read(png_structp png, png_bytep target, std::size_t count) {
    std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it is cut short");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(target), count));
  }
  static void fail(png_structp png, const char* message) {
    static_cast<Decoder*>(png_get_error_ptr(png))->fault_ = message;
    png_longjmp(png, 1);
  }
  static void ignore(png_structp /*png*/, const char* /*warning*/) {}

  std::string_view rest_;
  std::string fault_;
  std::unique_ptr<png_byte[]> rows_;  // NOLINT(*-avoid-c-arrays): left untouched until filled
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::string_view text_of_png(std::string_view bytes, std::string_view keyword) {
  constexpr std::size_t kSignatureBytes = 8;
  constexpr std::size_t kFrameBytes = 12;  // a length and a type before a chunk, and a CRC after it
  const std::string opening = std::string(keyword) + '\0';
  for (std::size_t at = kSignatureBytes; at + kFrameBytes <= bytes.size();) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at]));
    const std::string_view type = bytes.substr(at + 4, 4);
    const std::string_view data = bytes.substr(at + 8, length);
    if (type == "IDAT" || data.size() < length) break;
    if (type == "tEXt" && data.starts_with(opening)) return data.substr(opening.size());
    at += kFrameBytes + length;
  }
  return {};
}

std::string decode_png(std::string_view bytes, FunctionRef<void(const SampleRow&)> take) {
  return Decoder(bytes).run(take);
}

std::string encode_png(const Image<std::uint8_t>& image, const PngText& text) {
  return encode(image, {8, PNG_COLOR_TYPE_GRAY, PNG_TRANSFORM_IDENTITY}, text);
}

std::string encode_png(const Image<Argb>& image, const PngText& text) {
  return encode(
      image,
      std::ranges::all_of(image.pixels, is_opaque)
          ? RowFormat{8, PNG_COLOR_TYPE_RGB, PNG_TRANSFORM_BGR | PNG_TRANSFORM_STRIP_FILLER_AFTER}
          : RowFormat{8, PNG_COLOR_TYPE_RGB_ALPHA, PNG_TRANSFORM_BGR},
      text);
}

std::string encode_png(const Image<std::uint16_t>& image, const PngText& text) {
  return encode(image, {16, PNG_COLOR_TYPE_GRAY, PNG_TRANSFORM_SWAP_ENDIAN}, text);
}

}  // namespace retrobump
