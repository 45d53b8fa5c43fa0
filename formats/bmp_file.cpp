#include "formats/bmp_file.hpp"

#include <algorithm>

#include "formats/image_file.hpp"
#include "formats/little_endian.hpp"

namespace retrobump {
namespace {

/// Where the headers keep their fields.
constexpr std::size_t kDataOffsetAt = 10;
constexpr std::size_t kHeaderSizeAt = 14;
constexpr std::size_t kWidthAt = 18;
constexpr std::size_t kHeightAt = 22;
constexpr std::size_t kBitsAt = 28;
constexpr std::size_t kCompressionAt = 30;
constexpr std::size_t kHeadersEnd = 54;

/// The sizes of the second header. Masks lie at the end of the usual one, within it or after it.
constexpr std::uint32_t kUsualHeader = 40;
constexpr std::uint32_t kHeaderWithAlpha = 56;
constexpr std::uint32_t kVersion4Header = 108;

enum class Compression : std::uint32_t {
  none,
  runs_of_bytes,
  runs_of_nibbles,
  masks,
  jpeg,
  png,
  masks_with_alpha
};

/// What the byte after a count of 0 means. A larger one counts pixels that are spelt out.
enum Escape : std::uint8_t { kEndOfRow, kEndOfPicture, kMove };

void set_bmp_field(std::string& file, std::size_t offset, std::size_t value) {
  std::string field;
  append_words(field, {static_cast<std::uint32_t>(value)});
  file.replace(offset, field.size(), field);
}

/// With the usual header, or that of version 4 if it has masks, and with no gap after the palette.
std::string with_plain_headers(std::string_view file) {
  const std::size_t start = word_at<std::uint32_t>(file, kDataOffsetAt);
  const std::size_t header_size = word_at<std::uint32_t>(file, kHeaderSizeAt);
  const int bits = word_at<std::uint16_t>(file, kBitsAt);
  const auto compression = word_at<Compression>(file, kCompressionAt);
  if (compression == Compression::jpeg || compression == Compression::png)
    throw Error("a BMP that wraps a JPEG or PNG is not read; save it as PNG");
  if (start < kHeaderSizeAt + header_size) throw Error("its BMP header is damaged; save it again");
  const std::string_view headers = part_of(file, 0, start);

  std::string plain(headers.substr(0, kHeadersEnd));
  set_bmp_field(plain, kHeaderSizeAt, kUsualHeader);
  if (compression == Compression::masks || compression == Compression::masks_with_alpha) {
    const bool has_alpha = header_size >= kHeaderWithAlpha || compression != Compression::masks;
    plain += part_of(file, kHeadersEnd, has_alpha ? 16 : 12);
    plain.resize(kHeaderSizeAt + kVersion4Header);
    set_bmp_field(plain, kHeaderSizeAt, kVersion4Header);
    set_bmp_field(plain, kCompressionAt, static_cast<std::size_t>(Compression::masks));
  } else if (bits <= 8) {
    const std::size_t palette_bytes = std::size_t{4} << bits;
    plain += headers.substr(kHeaderSizeAt + header_size, palette_bytes);
    plain.resize(kHeadersEnd + palette_bytes);
  }
  set_bmp_field(plain, kDataOffsetAt, plain.size());
  plain.append(file.substr(start));
  return plain;
}

/// With one byte for each pixel.
std::string expand_bmp_runs(std::string_view file) {
  const std::size_t start = word_at<std::uint32_t>(file, kDataOffsetAt);
  const std::size_t width = word_at<std::uint32_t>(file, kWidthAt);
  const std::size_t height = word_at<std::uint32_t>(file, kHeightAt);
  if (std::max(width, height) > kMaxImageSide)
    throw Error("its BMP header is damaged, or a side is past the limit; save it again");
  part_of(file, start, width * height / 128);  // two bytes make at most 255 pixels
  const bool has_nibbles =
      word_at<Compression>(file, kCompressionAt) == Compression::runs_of_nibbles;
  const std::size_t pitch = (width + 3) / 4 * 4;

  std::string plain(part_of(file, 0, start));
  plain[kBitsAt] = 8;
  plain[kCompressionAt] = 0;
  std::size_t x = 0;
  std::size_t y = 0;
  const auto put = [&](int byte, int place) {
    const int index = has_nibbles ? byte >> (place % 2 == 0 ? 4 : 0) & 15 : byte;
    if (x < width && y < height) {
      plain.resize(start + (y + 1) * pitch);
      plain[start + y * pitch + x] = static_cast<char>(index);
    }
    ++x;
  };
  std::size_t at = start;
  const auto next = [&]() -> int { return word_at<std::uint8_t>(file, at++); };
  while (y < height) {
    const int count = next();
    const int value = next();
    if (count > 0) {
      for (int i = 0; i < count; ++i) put(value, i);
    } else if (value == kEndOfPicture) {
      break;
    } else if (value == kEndOfRow) {
      x = 0;
      ++y;
    } else if (value == kMove) {
      x += next();
      y += next();
    } else {
      for (int i = 0, byte = 0; i < value; ++i) {
        if (!has_nibbles || i % 2 == 0) byte = next();
        put(byte, i);
      }
      at += (at - start) % 2;  // they are padded to a pair of bytes
    }
  }
  plain.resize(start + height * pitch);
  return plain;
}

}  // namespace

std::string plain_bmp(std::string_view file) {
  if (word_at<std::uint32_t>(file, kHeaderSizeAt) < kUsualHeader) return std::string(file);
  std::string plain = with_plain_headers(file);
  const auto compression = word_at<Compression>(plain, kCompressionAt);
  const bool has_runs =
      compression == Compression::runs_of_bytes || compression == Compression::runs_of_nibbles;
  return has_runs ? with_plain_headers(expand_bmp_runs(plain)) : plain;
}

}  // namespace retrobump
