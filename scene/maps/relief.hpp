// The bumps of a surface, from a height map or a normal map, in whichever form a model wants them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/image.hpp"

namespace retrobump {

/// At strength 1, white lies this many texture spans above black.
inline constexpr float kStandardDepth = 0.03F;

/// Texels in a chip's own format: scene/maps/bump_texels.hpp.
struct BumpTexels;

/// Lengths are in texture spans, so a map gives the same slopes at any resolution. x runs along u
/// and y along v, down the image. Copies share their pixels.
class Relief {
 public:
  /// A level surface.
  Relief() : Relief(Image<std::uint16_t>({1, 1})) {}
  /// 65535 is white.
  explicit Relief(Image<std::uint16_t> heights);
  /// The rise along u and along v.
  explicit Relief(Image<glm::vec2> slopes);
  /// Their own chip gets the texels as they are, and other models get the surface that they show.
  explicit Relief(BumpTexels texels);

  /// The source's.
  [[nodiscard]] Size size() const;
  [[nodiscard]] bool has_heights() const { return heights_ != nullptr; }
  /// Null unless the source is a period texture.
  [[nodiscard]] const BumpTexels* texels() const { return texels_.get(); }

  /// The same for all copies, and for no other relief.
  [[nodiscard]] std::shared_ptr<const void> source() const;
  [[nodiscard]] Relief at_strength(float factor) const;
  /// The same map, not repeating along u or v, so that neither edge takes anything from the other.
  [[nodiscard]] Relief clamped(glm::bvec2 axes) const;
  [[nodiscard]] glm::bvec2 is_clamped() const {
    return clamped_axes_ ? *clamped_axes_ : glm::bvec2(false);
  }

  /// Slopes are integrated if the source has no heights; the lowest point is then 0.
  [[nodiscard]] Image<float> heights(Size size) const;
  [[nodiscard]] Image<glm::vec2> slopes(Size size) const;
  /// The same from the top down, so that a large map need never be held as floats.
  void for_each_slope_row(Size size,
                          FunctionRef<void(int y, std::span<const glm::vec2>)> take) const;

  /// Unit normals, then mip levels that hold their means, which are shorter where bumps average
  /// out. Each is stored as `encode(normal)`.
  template <class Encode = std::identity>
  [[nodiscard]] auto normal_levels(Size size, const Encode& encode = {},
                                   int most_levels = kAllLevels) const {
    std::vector<Image<std::decay_t<std::invoke_result_t<Encode, glm::vec3>>>> levels;
    for_each_normal_row(size, most_levels, [&](const NormalRow& row) {
      if (row.y == 0) levels.emplace_back(row.level_size);
      std::ranges::transform(row.normals, &levels[row.level].at(0, row.y), encode);
    });
    return levels;
  }

  /// Multiplies the depth.
  float strength = 1;
  /// How many different strengths the scene's materials give this source. See held_maps.hpp.
  int strength_count = 1;

 private:
  static constexpr int kAllLevels = 32;

  struct NormalRow {
    int level;
    Size level_size;
    int y;
    std::span<const glm::vec3> normals;
  };

  void for_each_normal_row(Size size, int most_levels,
                           FunctionRef<void(const NormalRow&)> take) const;

  std::shared_ptr<const Image<std::uint16_t>> heights_;
  std::shared_ptr<const Image<glm::vec2>> slopes_;
  std::shared_ptr<const BumpTexels> texels_;
  /// Null if it repeats. Clamping changes the slopes, so this is then the source.
  std::shared_ptr<const glm::bvec2> clamped_axes_;
};

}  // namespace retrobump
