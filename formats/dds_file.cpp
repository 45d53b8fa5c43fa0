// Direct3D's signed bump formats in DirectDraw Surface files.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "formats/containers.hpp"
#include "formats/dds_header.hpp"

namespace retrobump {
namespace {

using dds::Header, dds::PixelFormat;

/// A file names its format in one of three ways: by masks, or by either code.
struct SignedFormat {
  TexelKind kind;
  std::uint32_t d3d_code;
  std::optional<std::uint32_t> dxgi_code;
  std::uint32_t bits;
  std::array<std::uint32_t, 4> masks;
};

constexpr std::array<SignedFormat, 3> kSignedFormats{{
    {TexelKind::v8u8, 60, 51, 16, {0xff, 0xff00}},
    {TexelKind::l6v5u5, 61, {}, 16, {0x1f, 0x3e0, 0xfc00}},
    {TexelKind::x8l8v8u8, 62, {}, 32, {0xff, 0xff00, 0xff0000}},
}};

std::optional<SignedFormat> signed_format_of(std::string_view file) {
  const Header header = dds::header_of(file);
  const PixelFormat& stated = header.format;
  const auto is_stated = [&](const SignedFormat& format) {
    if (header.is_dx10()) return format.dxgi_code == dds::dxgi_code_of(file);
    if (stated.has(PixelFormat::kFourCc)) return format.d3d_code == stated.four_cc;
    return stated.has(PixelFormat::kBumpDuDv | PixelFormat::kBumpLuminance) &&
           stated.bits == format.bits && stated.masks == format.masks;
  };
  for (const SignedFormat& format : kSignedFormats) {
    if (is_stated(format)) return format;
  }
  return std::nullopt;
}

template <class Word>
Image<std::uint32_t> level_from(std::string_view data, Size size) {
  return generate_image(size, [&](int x, int y) -> std::uint32_t {
    return word_at<Word>(data, sizeof(Word) * (y * size.width + x));
  });
}

}  // namespace

bool holds_dds_offsets(std::string_view bytes) { return signed_format_of(bytes).has_value(); }

TextureFile read_dds(std::string_view bytes) {
  const Header header = dds::header_of(bytes);
  const std::optional<SignedFormat> found = signed_format_of(bytes);
  if (!found) throw Error("it holds colours or normals, not du and dv; read it as a picture");
  const SignedFormat& format = *found;
  const Size top = checked_texture_size(header.width, header.height);
  const std::uint32_t most_levels = std::bit_width(std::max(header.width, header.height));
  if (header.levels > most_levels) {
    throw Error(fmt::format("a {}x{} texture cannot have {} mip levels; export it again", top.width,
                            top.height, header.levels));
  }

  std::size_t offset = header.data_offset();
  TextureFile texture{Container::dds, format.kind};
  for (std::uint32_t level = 0; level < std::max(header.levels, 1U); ++level) {
    const Size size{std::max(top.width >> level, 1), std::max(top.height >> level, 1)};
    const std::string_view data = part_of(bytes, offset, size.area() * format.bits / 8);
    texture.levels.push_back(format.bits == 16 ? level_from<std::uint16_t>(data, size)
                                               : level_from<std::uint32_t>(data, size));
    offset += data.size();
  }
  return texture;
}

std::string write_dds(const TextureFile& texture) {
  const SignedFormat& format = *std::ranges::find_if(
      kSignedFormats, [&](const SignedFormat& each) { return each.kind == texture.kind; });
  const Size top = texture.levels.front().size;
  const bool is_mipmapped = texture.levels.size() > 1;
  const Header header{
      .flags = Header::kCapsSidesPitchAndFormat | (is_mipmapped ? Header::kMipCount : 0),
      .height = static_cast<std::uint32_t>(top.height),
      .width = static_cast<std::uint32_t>(top.width),
      .pitch = top.width * format.bits / 8,
      .levels = static_cast<std::uint32_t>(texture.levels.size()),
      .format = {.flags = texture.kind == TexelKind::v8u8 ? PixelFormat::kBumpDuDv
                                                          : PixelFormat::kBumpLuminance,
                 .bits = format.bits,
                 .masks = format.masks},
      .caps = {Header::kTexture | (is_mipmapped ? Header::kComplexAndMipmapped : 0)}};

  std::string file;
  file.reserve(sizeof header + 2 * top.area() * format.bits / 8);
  append_words(file, {header});
  for (const auto& [size, texels] : texture.levels) {
    if (format.bits == 16) {
      append_words<std::uint16_t>(file, std::vector<std::uint16_t>(texels.begin(), texels.end()));
    } else {
      append_words<std::uint32_t>(file, texels);
    }
  }
  return file;
}

}  // namespace retrobump
