#include "hwmodels/pvr2/driver/textures.hpp"

#include "hwmodels/pvr2/conventions.hpp"
#include "hwmodels/pvr2/driver/bump_map.hpp"
#include "scene/resample.hpp"

namespace retrobump::pvr2 {
namespace {

/// In quarters. The chip rounds the level down, so this makes it take about the nearest.
constexpr int kMipBias = 6;

// Of the TSP word.
constexpr std::uint32_t kClampU = 1 << 16;
constexpr std::uint32_t kClampV = 1 << 15;

TextureLimits limits_up_to(int largest) { return {kMipmapLimits.smallest, largest, true}; }

/// A whole frame's textures must be in memory together, so many materials get smaller ones.
TextureLimits limits_for(const Scene& scene) {
  std::map<std::pair<const void*, float>, Size> distinct;
  for (const Material& material : scene.materials) {
    const Relief& relief = material.relief;
    distinct[{relief.source().get(), relief.strength}] = relief.size();
    distinct[{material.base.get(), 0}] = material.base->size;
    if (material.least_alpha > 0)
      distinct[{material.base.get(), material.least_alpha}] = material.base->size;
  }
  for (int largest = kMipmapLimits.largest; largest > 8; largest /= 2) {
    std::size_t bytes = 0;
    for (const auto& [map, size] : distinct)
      bytes += std::size_t{2} * start_of_level(2 * fit(size, limits_up_to(largest)).width);
    if (bytes <= VideoMemory::kBytes) return limits_up_to(largest);
  }
  return limits_up_to(8);
}

template <class Texel>
host::Converted<TwiddledMap> twiddled(const std::vector<Image<Texel>>& levels, TexelFormat format,
                                      glm::bvec2 is_clamped) {
  TwiddledMap map{twiddle_levels(levels), levels.front().size, levels.size() > 1, format};
  map.sampling = TspWord::sampling(FilterMode::bilinear, kMipBias, TextureShape::of(map.size)) |
                 (is_clamped.x ? kClampU : 0) | (is_clamped.y ? kClampV : 0);
  VideoMemory memory;
  memory.write(0, map.words);
  map.decoded =
      memory.texture({{map.sampling}}, TextureWord::twiddled(format, 0, map.is_mipmapped));
  return {std::move(map), memory.words().size_bytes()};
}

host::Converted<TwiddledMap> twiddled_bumps(const Relief& relief, int largest,
                                            glm::bvec2 is_clamped) {
  if (const BumpTexels* own = own_texels(relief, largest).texels)
    return twiddled(own->levels, TexelFormat::bump, is_clamped);
  return twiddled(bump_levels(relief, fit(relief.size(), limits_up_to(largest)), true),
                  TexelFormat::bump, is_clamped);
}

host::Converted<TwiddledMap> twiddled_colours(const ColourMap& map, Size size,
                                              glm::bvec2 is_clamped) {
  return twiddled(map_levels(colour_levels(*map, size, is_clamped), round_to_565),
                  TexelFormat::rgb565, is_clamped);
}

/// ARGB4444, whose colour is its alpha too, so that the pass can be looked at.
host::Converted<TwiddledMap> twiddled_mask(const ColourMap& map, Size size, glm::bvec2 is_clamped,
                                           int least_alpha) {
  const auto texel_of = [&](Argb colour) {
    const int alpha = std::clamp(channel_of(colour, kAlpha) - least_alpha + kMaskReference, 0, 255);
    return static_cast<std::uint16_t>(0x1111 * (alpha >> 4));
  };
  return twiddled(map_levels(colour_levels(*map, size, is_clamped), texel_of),
                  TexelFormat::argb4444, is_clamped);
}

}  // namespace

Texture Textures::upload(const TwiddledMap& map) {
  const auto [place, is_new] = addresses_.try_emplace(&map, bytes);
  if (is_new) {
    memory.write(place->second, map.words);
    bytes += 2 * map.words.size();
  }
  return {TextureWord::twiddled(map.format, place->second, map.is_mipmapped), &map};
}

Textures::Textures(const Scene& scene) : held_(scene) {
  const TextureLimits limits = limits_for(scene);
  for (const Material& material : scene.materials) {
    const auto [own, obstacle] = own_texels(material.relief, limits.largest);
    if (!obstacle.empty()) obstacles.push_back(obstacle);
    const Size base_size = fit(material.base->size, limits);
    maps.push_back(
        {upload(held_.get<twiddled_bumps>(held_.shared_among_strengths(material.relief, limits),
                                          limits.largest, material.is_clamped)),
         upload(held_.get<twiddled_colours>(material.base, base_size, material.is_clamped)),
         own != nullptr ? own->axes : glm::vec2(1), material.is_clamped, material.tint});
    if (material.least_alpha == 0) continue;
    maps.back().mask = upload(held_.get<twiddled_mask>(material.base, base_size,
                                                       material.is_clamped, material.least_alpha));
  }
}

}  // namespace retrobump::pvr2
