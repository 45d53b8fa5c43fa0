#include "formats/texture_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <vector>

#include "formats/containers.hpp"
#include "formats/image_file.hpp"
#include "formats/little_endian.hpp"

namespace retrobump {
namespace {

/// By PowerVR's codes, for texels and for a palette's entries alike.
constexpr std::array kSixteenBitLayouts{kArgb1555, kRgb565, kArgb4444};

/// pvrtex's .pal, or Sega's .pvp, whose wider formats are all ARGB8888.
std::vector<Argb> palette_in(std::string_view file) {
  const bool is_segas = file.starts_with("PVPL");
  if (!is_segas && !file.starts_with("DPAL")) {
    throw Error(
        "its palette is missing; put it beside the file, with .pal added to the name or with .pvp "
        "for its extension");
  }
  const std::size_t count =
      is_segas ? word_at<std::uint16_t>(file, 14) : word_at<std::uint32_t>(file, 4);
  const std::size_t format = is_segas ? word_at<std::uint8_t>(file, 8) : kSixteenBitLayouts.size();
  const std::size_t start = is_segas ? 16 : 8;
  std::vector<Argb> colours(256);
  for (std::size_t i = 0; i < std::min(count, colours.size()); ++i) {
    colours[i] =
        format < kSixteenBitLayouts.size()
            ? to_argb(word_at<std::uint16_t>(file, start + 2 * i), kSixteenBitLayouts[format])
            : word_at<Argb>(file, start + 4 * i);
  }
  return colours;
}

}  // namespace

std::string_view name_of(TexelKind kind) {
  constexpr std::array<std::string_view, 11> kNames{
      "ARGB1555",      "RGB565", "ARGB4444", "YUV422",   "(S, R)", "4-bit palette",
      "8-bit palette", "V8U8",   "L6V5U5",   "X8L8V8U8", "emboss"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Container container) {
  constexpr std::array<std::string_view, 6> kNames{"pvr", "dt", "tex", "raw", "dds", "png"};
  return kNames.at(static_cast<std::size_t>(container));
}

std::optional<Container> container_of(std::string_view bytes) {
  if (bytes.starts_with("GBIX") || bytes.starts_with("PVRT")) return Container::pvr;
  if (bytes.starts_with("DcTx")) return Container::dt;
  if (bytes.starts_with("DTEX")) return Container::tex;
  if (bytes.starts_with("DDS ")) return Container::dds;
  return std::nullopt;
}

std::optional<Container> container_for_extension(std::string_view extension) {
  if (extension == ".pvr") return Container::pvr;
  if (extension == ".dt") return Container::dt;
  if (extension == ".tex" || extension == ".dtex") return Container::tex;
  if (extension == ".raw" || extension == ".bin" || extension == ".data") return Container::raw;
  if (extension == ".dds") return Container::dds;
  return std::nullopt;
}

TextureFile read_texture(std::string_view bytes) {
  const auto container = container_of(bytes);
  if (container == Container::pvr) return read_pvr(bytes);
  if (container == Container::dt) return read_dt(bytes);
  if (container == Container::tex) return read_tex(bytes);
  if (container == Container::dds) return read_dds(bytes);
  throw Error(
      "it does not start as a Dreamcast .pvr, .dt or .tex file or a DDS file does; if it is "
      "another kind of picture, save it as PNG");
}

std::string write_texture(const TextureFile& texture) {
  return texture.container == Container::dds ? write_dds(texture) : write_powervr_file(texture);
}

Size checked_texture_size(std::uint32_t width, std::uint32_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxTextureFileSide) {
    throw Error(fmt::format("the texture is {}x{}, and each side must be 1 to {}; export it again",
                            width, height, kMaxTextureFileSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Image<std::uint16_t> read_raw_heights(std::string_view bytes, std::optional<Size> size) {
  for (const std::size_t width : {2, 1}) {
    const std::size_t count = bytes.size() / width;
    const auto side = static_cast<int>(std::lround(std::sqrt(count)));
    const Size tried = size.value_or(Size{side, side});
    if (std::min(tried.width, tried.height) < 1 || tried.area() * width != bytes.size()) continue;
    return generate_image(checked_image_size(tried.width, tried.height),
                          [&](int x, int y) -> std::uint16_t {
                            const std::size_t at = (std::size_t{1} * y * tried.width + x) * width;
                            return width == 2 ? word_at<std::uint16_t>(bytes, at)
                                              : word_at<std::uint8_t>(bytes, at) * 257;
                          });
  }
  throw Error(
      fmt::format("{} bytes are not {} of 16-bit or 8-bit heights; give its raw-size, or give "
                  "PowerVR texels as the normal map",
                  bytes.size(), size ? "that many" : "a square"));
}

Image<Argb> colours_of(const TextureFile& texture, std::string_view palette_file) {
  const Image<std::uint32_t>& texels = texture.levels.front();
  if (texture.kind <= TexelKind::argb4444) {
    const PixelLayout layout = kSixteenBitLayouts.at(static_cast<std::size_t>(texture.kind));
    return map_pixels(texels, [&](std::uint32_t texel) { return to_argb(texel, layout); });
  }
  if (holds_bumps(texture.kind)) {
    throw Error(fmt::format("it holds {} bump texels, not colours; give it as the normal map",
                            name_of(texture.kind)));
  }
  if (texture.kind == TexelKind::yuv422)
    throw Error("YUV422 colours are not read; export the texture as RGB565 or PNG");
  const std::vector<Argb> palette = palette_in(palette_file);
  return map_pixels(texels, [&](std::uint32_t index) { return palette.at(index); });
}

}  // namespace retrobump
