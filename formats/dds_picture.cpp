#include "formats/dds_picture.hpp"

#include <fmt/core.h>
#include <squish.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>
#include <vector>

#include "formats/containers.hpp"
#include "formats/dds_header.hpp"

namespace retrobump {
namespace dds {
namespace {

using Format = DdsPicture::Format;
using Masks = std::array<std::uint64_t, 4>;
using enum DdsPicture::Storage;
using enum DdsPicture::Trait;

constexpr int kBlockSide = 4;
constexpr std::size_t kPaletteBytes = 1024;

constexpr Masks kR8{0xff};
constexpr Masks kR16{0xffff};
constexpr Masks kRg8{0xff, 0xff00};
constexpr Masks kRg16{0xffff, 0xffff0000};
constexpr Masks kRgb8{0xff, 0xff00, 0xff0000};
constexpr Masks kRgba8{0xff, 0xff00, 0xff0000, 0xff000000};
constexpr Masks kBgr8{0xff0000, 0xff00, 0xff};
constexpr Masks kBgra8{0xff0000, 0xff00, 0xff, 0xff000000};
constexpr Masks kRgba16{0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000};

/// A format by its codes, of which 0 is none. A small `four_cc` is a D3DFORMAT.
struct CodedFormat {
  std::array<std::uint32_t, 2> four_ccs;
  std::array<std::uint32_t, 3> dxgi_codes;
  Format format;
};

constexpr auto kCodedFormats = std::to_array<CodedFormat>({
    {{code_of("DXT1")}, {70, 71, 72}, {dxt1, 4, kRgba8}},
    {{code_of("DXT2")}, {}, {dxt3, 8, kRgba8, kPremultiplied}},
    {{code_of("DXT3")}, {73, 74, 75}, {dxt3, 8, kRgba8}},
    {{code_of("DXT4")}, {}, {dxt5, 8, kRgba8, kPremultiplied}},
    {{code_of("DXT5")}, {76, 77, 78}, {dxt5, 8, kRgba8}},
    {{code_of("RXGB")}, {}, {dxt5, 8, {0xff000000, 0xff00, 0xff0000}}},  // Doom 3's
    {{code_of("ATI1"), code_of("BC4U")}, {79, 80}, {one_channel_blocks, 4, kR8, kGrey}},
    {{code_of("BC4S")}, {81}, {one_channel_blocks, 4, kR8, kGrey | kSigned}},
    {{code_of("ATI2"), code_of("BC5U")}, {82, 83}, {two_channel_blocks, 8, kRg8}},
    {{code_of("BC5S")}, {84}, {two_channel_blocks, 8, kRg8, kSigned}},
    {{20}, {}, {words, 24, kBgr8}},
    {{21}, {87, 90, 91}, {words, 32, kBgra8}},
    {{22}, {88, 92, 93}, {words, 32, kBgr8}},
    {{23}, {85}, {words, 16, {0xf800, 0x7e0, 0x1f}}},
    {{25}, {86}, {words, 16, {0x7c00, 0x3e0, 0x1f, 0x8000}}},
    {{26}, {115}, {words, 16, {0xf00, 0xf0, 0xf, 0xf000}}},
    {{31}, {24}, {words, 32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}}},
    {{32}, {27, 28, 29}, {words, 32, kRgba8}},
    {{34}, {35}, {words, 32, kRg16}},
    {{36}, {11}, {words, 64, kRgba16}},
    {{50}, {61, 65}, {words, 8, kR8, kGrey}},
    {{63}, {31}, {words, 32, kRgb8, kSigned}},  // Q8W8V8U8
    {{64}, {37}, {words, 32, kRg16, kSigned}},  // V16U16
    {{81}, {56}, {words, 16, kR16, kGrey}},
    {{110}, {13}, {words, 64, {kRgba16[0], kRgba16[1], kRgba16[2]}, kSigned}},
    {{117}, {}, {words, 16, kRg8, kSigned}},  // CxV8U8
    {{}, {49}, {words, 16, kRg8}},
});

Format coded_format(std::string_view file, const Header& header) {
  const std::uint32_t code = header.is_dx10() ? dxgi_code_of(file) : header.format.four_cc;
  for (const auto& [four_ccs, dxgi_codes, format] : kCodedFormats) {
    const auto matches = header.is_dx10() ? std::ranges::count(dxgi_codes, code)
                                          : std::ranges::count(four_ccs, code);
    if (code != 0 && matches > 0) return format;
  }
  throw Error(
      fmt::format("its format ({} {:#x}) is not read, nor are BC6, BC7 and floating point; export "
                  "it as DXT1 to DXT5, BC5, uncompressed or PNG",
                  header.is_dx10() ? "DXGI" : "FourCC", code));
}

Format masked_format(const PixelFormat& stated) {
  if (stated.has(PixelFormat::kPalette) && stated.bits == 8) return {palette, 8, kRgb8};
  const auto [red, green, blue, alpha] = stated.masks;
  Format format{words, stated.bits, {red, green, blue}};
  if (stated.has(PixelFormat::kAlphaOnly) && red == 0) format.masks = {alpha};
  if (stated.has(PixelFormat::kAlphaPixels)) format.masks[3] = alpha;
  if (stated.has(PixelFormat::kBumpDuDv)) format.traits |= kSigned;
  if (stated.has(PixelFormat::kLuminance) || format.masks[1] == 0) format.traits |= kGrey;
  if (stated.bits % 8 != 0 || stated.bits < 8 || stated.bits > 32 || format.masks[0] == 0 ||
      stated.has(PixelFormat::kBumpLuminance)) {
    throw Error("its masks name no format that is read; export it as A8R8G8B8 or PNG");
  }
  return format;
}

/// 0..1, with a signed 0 at the middle.
float share_of(std::uint64_t word, std::uint64_t mask, bool is_signed) {
  const auto most = static_cast<std::int64_t>(mask >> std::countr_zero(mask));
  const auto value = static_cast<std::int64_t>((word & mask) >> std::countr_zero(mask));
  if (!is_signed || most < 3) return static_cast<float>(value) / static_cast<float>(most);
  const std::int64_t half = most / 2;
  const std::int64_t steps = std::max(value > half ? value - most - 1 : value, -half);
  return 0.5F + 0.5F * static_cast<float>(steps) / static_cast<float>(half);
}

std::array<std::uint32_t, 16> decompressed(std::span<const char> block, int kind) {
  std::array<std::uint32_t, 16> texels{};
  squish::Decompress(reinterpret_cast<squish::u8*>(texels.data()), block.data(), kind);
  return texels;
}

}  // namespace
}  // namespace dds

bool is_dds_picture(std::string_view file) { return is_dds(file) && !holds_dds_offsets(file); }

DdsPicture::DdsPicture(std::string_view file) {
  const dds::Header header = dds::header_of(file);
  size_ = checked_image_size(header.width, header.height);
  format_ = header.format.has(dds::PixelFormat::kFourCc) ? dds::coded_format(file, header)
                                                         : dds::masked_format(header.format);
  palette_ = part_of(file, header.data_offset(),
                     format_.storage == Storage::palette ? dds::kPaletteBytes : 0);
  const auto stored = [&](std::size_t side) { return has_blocks() ? (side + 3) / 4 * 4 : side; };
  data_ = part_of(file, header.data_offset() + palette_.size(),
                  stored(header.width) * stored(header.height) * format_.bits / 8);
}

int DdsPicture::channels() const {
  return ((format_.traits & kGrey) != 0 ? 1 : 3) + (format_.masks[3] != 0 ? 1 : 0);
}

bool DdsPicture::has_16_bits() const {
  return (format_.traits & kSigned) != 0 || std::popcount(format_.masks[0]) > 8;
}

// A channel of BC4 or BC5 is coded as DXT5 codes alpha, so libsquish reads it as that. With their
// top bits turned over, signed bytes lie in the order of unsigned ones.
std::array<std::uint32_t, 16> DdsPicture::words_of_block(std::string_view block) const {
  if (format_.storage == Storage::dxt1) return dds::decompressed(block, squish::kDxt1);
  if (format_.storage == Storage::dxt3) return dds::decompressed(block, squish::kDxt3);
  if (format_.storage == Storage::dxt5) return dds::decompressed(block, squish::kDxt5);
  const std::uint32_t top_bit = (format_.traits & kSigned) != 0 ? 0x80 : 0;
  std::array<std::uint32_t, 16> texels{};
  for (std::size_t channel = 0; 8 * channel < block.size(); ++channel) {
    const std::array<std::uint64_t, 2> as_dxt5{word_at<std::uint64_t>(block, 8 * channel) ^
                                               (top_bit << 8 | top_bit)};
    const auto alphas =
        dds::decompressed(std::bit_cast<std::array<char, 16>>(as_dxt5), squish::kDxt5);
    for (std::size_t i = 0; i < texels.size(); ++i)
      texels[i] |= (alphas[i] >> 24 ^ top_bit) << 8 * channel;
  }
  return texels;
}

DeepColour DdsPicture::colour_of(std::uint64_t word) const {
  const auto& masks = format_.masks;
  const bool is_signed = (format_.traits & kSigned) != 0;
  std::array<float, 4> shares{0, 0, 0, 1};
  for (int i = 0; i < 4; ++i) {
    if (masks[i] != 0) shares[i] = dds::share_of(word, masks[i], is_signed && i < 3);
  }
  auto& [red, green, blue, alpha] = shares;
  if ((format_.traits & kGrey) != 0) {
    green = blue = red;
  } else if (masks[2] == 0 || (is_signed && (word & masks[2]) == 0)) {
    const float x = 2 * red - 1;
    const float y = 2 * green - 1;
    blue = 0.5F + 0.5F * std::sqrt(std::max(1 - x * x - y * y, 0.0F));
  }
  const float scale = (format_.traits & kPremultiplied) != 0 && alpha > 0 ? 1 / alpha : 1;
  const auto level = [](float share) {
    return static_cast<std::uint16_t>(std::min(share * 65535 + 0.5F, 65535.0F));
  };
  return {level(red * scale), level(green * scale), level(blue * scale), level(alpha)};
}

void DdsPicture::for_each_row(FunctionRef<void(const SampleRow&)> take) const {
  const int side = has_blocks() ? dds::kBlockSide : 1;
  const std::size_t unit_bytes = format_.bits * side * side / 8;
  Image<DeepColour> band({(size_.width + side - 1) / side * side, side});
  std::size_t at = 0;
  for (int top = 0; top < size_.height; top += side) {
    for (int left = 0; left < size_.width; left += side, at += unit_bytes) {
      const std::string_view unit = data_.substr(at, unit_bytes);
      if (has_blocks()) {
        for (int i = 0; const std::uint32_t word : words_of_block(unit)) {
          band.at(left + i % side, i / side) = colour_of(word);
          ++i;
        }
        continue;
      }
      std::uint64_t word = 0;
      std::memcpy(&word, unit.data(), unit.size());
      band.at(left, 0) =
          colour_of(palette_.empty() ? word : word_at<std::uint32_t>(palette_, 4 * word));
    }
    for (int y = top; y < std::min(top + side, size_.height); ++y)
      take({y, 4, true, &band.at(0, y - top)});
  }
}

}  // namespace retrobump
