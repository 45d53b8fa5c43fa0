// The converted maps that one renderer uses.
#pragma once

#include <set>

#include "hwmodels/host/geometry.hpp"
#include "raster/units/sampler.hpp"
#include "scene/resample.hpp"
#include "scene/scene.hpp"

namespace retrobump::host {

template <class Map>
struct Converted {
  Map map;
  std::size_t bytes;  ///< That it takes in the chip's memory.
};

template <class Pixel>
std::size_t bytes_of(const std::vector<Image<Pixel>>& levels,
                     std::size_t texel_bytes = sizeof(Pixel)) {
  return texels_in(levels) * texel_bytes;
}

/// For mip levels of A8R8G8B8.
inline Converted<MipChain> texture_of(const std::vector<Image<Argb>>& levels) {
  return {MipChain(levels), bytes_of(levels)};
}

/// For a material's base map and bumps.
inline Sampler sampler_of(const Material& material) {
  const auto wrap = [](bool is_clamped) { return is_clamped ? Wrap::clamp : Wrap::repeat; };
  return {Filter::bilinear, wrap(material.is_clamped.x), wrap(material.is_clamped.y)};
}

/// The copies of one bump map that differ only in strength have this many texels at most.
inline constexpr std::size_t kTexelsForAllStrengths = std::size_t{2} * 2048 * 2048;

inline bool has_room_for_each_strength(const Relief& relief, Size size) {
  return relief.strength_count == 1 ||
         std::uint64_t{size.area()} * relief.strength_count <= kTexelsForAllStrengths;
}

/// What to convert, and what its slopes are then to be multiplied by.
struct ScaledRelief {
  Relief relief;
  float scale = 1;
};

/// For a model that can scale bumps as it draws. It has to only if there are too many strengths.
inline ScaledRelief scalable(const Relief& relief, TextureLimits limits) {
  if (has_room_for_each_strength(relief, fit(relief.size(), limits))) return {relief};
  return {relief.at_strength(1), relief.strength};
}

/// Materials that share a map get the same converted one, as do other renderers of the scene. What
/// this hands out lasts as long as it does.
class HeldMaps {
 public:
  explicit HeldMaps(const Scene& scene) : conversions_(scene.conversions) {}

  /// `Convert` returns a Converted. See Conversions::of().
  template <auto Convert, class... Arguments>
  const auto& get(const Arguments&... arguments) {
    const auto converted = conversions_->of<Convert>(arguments...);
    if (held_.insert(converted).second) bytes_ += converted->bytes;
    return converted->map;
  }

  /// In A8R8G8B8, with mip levels.
  const MipChain& colours(const ColourMap& map, TextureLimits limits,
                          glm::bvec2 is_clamped = glm::bvec2(false)) {
    return get<colour_texture>(map, fit(map->size, limits), is_clamped);
  }

  /// What to convert for a chip that needs a texture for each strength. The map is shrunk once for
  /// all of them, and further than `limits` ask if there is no room otherwise.
  Relief shared_among_strengths(const Relief& relief, TextureLimits limits) {
    const Size wanted = fit(relief.size(), limits);
    Size size = wanted;
    while (!has_room_for_each_strength(relief, size) && size.area() > 1) size = halved(size);
    if (relief.strength_count == 1 || size.area() >= relief.size().area()) return relief;
    has_shrunk_maps_ |= size != wanted;
    return get<shrunk_relief>(relief.at_strength(1), size).at_strength(relief.strength);
  }

  /// Says so if any map was made smaller than the chip could hold.
  void note_shrunk_maps(Notes& notes) const {
    if (has_shrunk_maps_)
      notes.emplace_back(
          "a bump map was made smaller, since this chip needs a copy of it for each of its many "
          "strengths");
  }

  /// Each map counts once.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  static Converted<MipChain> colour_texture(const ColourMap& map, Size size,
                                            glm::bvec2 is_clamped) {
    return texture_of(colour_levels(*map, size, is_clamped));
  }
  static Converted<Relief> shrunk_relief(const Relief& relief, Size size) {
    return {Relief(relief.slopes(size)).clamped(relief.is_clamped()), 0};
  }

  std::shared_ptr<Conversions> conversions_;
  std::set<std::shared_ptr<const void>> held_;
  std::size_t bytes_ = 0;
  bool has_shrunk_maps_ = false;
};

}  // namespace retrobump::host
