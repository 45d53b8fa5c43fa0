#include "hwmodels/embm/maps.hpp"

#include "hwmodels/embm/bump_map.hpp"

namespace retrobump::embm {
namespace {

/// The Earth demo's luminances, which its scale of 4 makes 0.99 and 1.99.
constexpr int kLand = 63;
constexpr int kSea = 127;
constexpr float kSeaLevel = 1.5F / 255 * kStandardDepth;

/// `luminance` takes a pixel of `source`, or a mean of them.
template <class Luminance>
void add_luminance(TexelLevels& levels, BumpFormat format, Image<float> source,
                   const Luminance& luminance) {
  const std::vector<Image<float>> sources = mip_levels(std::move(source));
  for (std::size_t level = 0; level < levels.size(); ++level) {
    std::vector<std::uint32_t>& texels = levels[level].pixels;
    std::ranges::transform(texels, sources[level].pixels, texels.begin(),
                           [&](std::uint32_t texel, float value) {
                             return texel | pack_bump_texel(format, 0, 0, luminance(value));
                           });
  }
}

}  // namespace

std::optional<BumpFormat> own_format(const Relief& relief) {
  const BumpTexels* texels = relief.texels();
  if (texels == nullptr || !holds_offsets(texels->kind)) return std::nullopt;
  return format_of(texels->kind);
}

std::uint32_t bump_texel(BumpFormat format, glm::vec3 normal) {
  // Five bits are the top ones of a byte, so half of their step rounds them.
  const float rounding = format == BumpFormat::l6v5u5 ? 4.0F : 0.5F;
  const auto shift = [&](float part) {  // truncating a positive number is a quick floor
    return static_cast<int>(std::min(128 * part + rounding, 127.0F) + 256) - 256;
  };
  return pack_bump_texel(format, shift(normal.x), shift(normal.y), 0);
}

TexelLevels bump_levels(const Relief& relief, BumpFormat format, Size size, bool is_mipmapped) {
  const bool has_luminance = own_format(relief).value_or(BumpFormat::v8u8) != BumpFormat::v8u8;
  const std::uint32_t land =
      has_luminance || relief.has_heights() ? 0 : pack_bump_texel(format, 0, 0, kLand);
  TexelLevels levels = relief.normal_levels(
      size, [=](glm::vec3 normal) { return bump_texel(format, normal) | land; },
      level_count(size, is_mipmapped));
  if (format == BumpFormat::v8u8) return levels;

  if (has_luminance) {
    const auto read = [kind = relief.texels()->kind](std::uint32_t texel) {
      return static_cast<float>(luminance_of(kind, texel)) / 255;
    };
    add_luminance(levels, format,
                  resample(relief.texels()->levels.front(), size, read, relief.is_clamped()),
                  to_byte);
  } else if (relief.has_heights()) {
    add_luminance(levels, format, relief.at_strength(1).heights(size),
                  [](float height) { return height < kSeaLevel ? kSea : kLand; });
  }
  return levels;
}

}  // namespace retrobump::embm
