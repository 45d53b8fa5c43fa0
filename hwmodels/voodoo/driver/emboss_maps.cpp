#include "hwmodels/voodoo/driver/emboss_maps.hpp"

#include <algorithm>

#include "hwmodels/voodoo/driver/emboss_heights.hpp"
#include "scene/maps/palette.hpp"

namespace retrobump::voodoo {
namespace {

/// In quarters of a level. The chip rounds the level down, so this makes it take the nearest.
constexpr int kLodBias = 2;

/// Each kind of map has its own place in memory, 256 KiB after the last, in units of 8 bytes.
enum class Slot : std::uint32_t { plain = 0, shifted = 0x8000, base = 0x10000, mask = 0x18000 };

Texture upload(Slot slot, TexelFormat format, std::vector<Image<std::uint16_t>> levels,
               const std::optional<Palette>& palette = {}) {
  const int first_level = kLastLevel - TextureShape::of(levels.front().size).last_level();
  const TextureRegisters registers{
      {{TextureMode::holding(format) | TextureMode::kSequentialUpload}},
      TextureLod::of_square(first_level, kLodBias),
      {},
      static_cast<std::uint32_t>(slot)};
  TextureUnit unit;
  if (palette) unit.set_palette(*palette);
  for (int level = first_level; level <= kLastLevel; ++level) {
    unit.upload_level(registers, level, levels[level - first_level]);
  }
  return {registers, std::move(levels), palette, unit.texture(registers)};
}

std::size_t bytes_of(const Texture& texture) {
  return host::bytes_of(texture.levels, bytes_per_texel(texture.registers.mode.format()));
}

/// The heights' two textures, and their shift at strength 1.
struct HeightPair {
  Texture plain, shifted;
  float shift;
};

/// Only the one-pass recipe reads `colours`. A `chosen_shift` of 0 is none.
host::Converted<HeightPair> height_pair(const Relief& relief, Size size, EmbossRecipe recipe,
                                        float chosen_shift, const ColourMap& colours) {
  const EmbossHeights made(relief, size,
                           chosen_shift > 0 ? std::optional(chosen_shift) : std::nullopt);
  const auto bytes = map_levels(mip_levels(made.heights), [](float height) {
    return static_cast<std::uint16_t>(to_byte(height));
  });
  const auto texels = [&](auto convert) {
    return map_levels(bytes, [&](int h) { return static_cast<std::uint16_t>(convert(h)); });
  };

  // The frame buffer cannot subtract, so most recipes add halves of the map and of its negative.
  const auto inverted_half = [](int h) { return (255 - h) >> 1; };
  HeightPair pair{.shift = made.shift};
  if (recipe == EmbossRecipe::one_pass) {
    const auto colour = colour_levels(*colours, size, relief.is_clamped());
    const PaletteMatcher matcher(colour.front());
    auto levels = texels([](int h) { return h >> 1 << 8; });
    for (std::size_t level = 0; level < levels.size(); ++level) {
      std::ranges::transform(
          levels[level].pixels, colour[level].pixels, levels[level].pixels.begin(),
          [&](int alpha, Argb texel) { return alpha | matcher.index_of(texel); });
    }
    pair.plain =
        upload(Slot::plain, TexelFormat::alpha_palette88, std::move(levels), matcher.colours());
    pair.shifted = upload(Slot::shifted, TexelFormat::alpha8, texels(inverted_half));
  } else if (recipe == EmbossRecipe::true_subtract) {
    pair.plain = upload(Slot::plain, TexelFormat::intensity8, bytes);
    pair.shifted = upload(Slot::shifted, TexelFormat::alpha_intensity88,
                          texels([](int h) { return 128 << 8 | h; }));
  } else {
    pair.plain = upload(Slot::plain, TexelFormat::intensity8, texels([](int h) { return h >> 1; }));
    pair.shifted = upload(Slot::shifted, TexelFormat::intensity8, texels(inverted_half));
  }
  const std::size_t total = bytes_of(pair.plain) + bytes_of(pair.shifted);
  return {std::move(pair), total};
}

host::Converted<Texture> colours_in(Slot slot, TexelFormat format, const ColourMap& map,
                                    glm::bvec2 is_clamped, const auto& convert) {
  const auto levels = colour_levels(*map, fit(map->size, kTextureLimits), is_clamped);
  Texture texture = upload(slot, format, map_levels(levels, convert));
  const std::size_t bytes = bytes_of(texture);
  return {std::move(texture), bytes};
}

host::Converted<Texture> base_in_565(const ColourMap& map, glm::bvec2 is_clamped) {
  return colours_in(Slot::base, TexelFormat::rgb565, map, is_clamped, round_to_565);
}

host::Converted<Texture> mask_in_alpha8(const ColourMap& map, glm::bvec2 is_clamped) {
  return colours_in(Slot::mask, TexelFormat::alpha8, map, is_clamped,
                    [](Argb colour) { return static_cast<std::uint16_t>(colour >> 24); });
}

}  // namespace

EmbossMaps::EmbossMaps(const Material& material, EmbossRecipe recipe,
                       std::optional<float> chosen_shift, host::HeldMaps& held)
    : least_alpha(material.least_alpha), is_clamped(material.is_clamped), tint(material.tint) {
  const bool is_one_pass = recipe == EmbossRecipe::one_pass;
  Size size = fit(material.relief.size(), kTextureLimits);
  const Size base_size = fit(material.base->size, kTextureLimits);
  if (is_one_pass && base_size.width > size.width) size = base_size;
  // Strength only lengthens the shift, so every strength has the same textures.
  const HeightPair& pair =
      held.get<height_pair>(material.relief.at_strength(1), size, recipe, chosen_shift.value_or(0),
                            is_one_pass ? material.base : ColourMap());
  plain = &pair.plain;
  shifted = &pair.shifted;
  if (!is_one_pass) base = &held.get<base_in_565>(material.base, is_clamped);
  if (least_alpha > 0) mask = &held.get<mask_in_alpha8>(material.base, is_clamped);
  shift = pair.shift * material.relief.strength;
}

}  // namespace retrobump::voodoo
