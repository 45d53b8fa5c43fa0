// The bumps of a surface, from a height map or a normal map, in whichever form a model wants them.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <vector>

#include "raster/image.hpp"

namespace retrobump {

/// At strength 1, white lies this many texture spans above black.
inline constexpr float kStandardDepth = 0.03F;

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

  /// The source's.
  [[nodiscard]] Size size() const { return heights_ ? heights_->size : slopes_->size; }

  /// Slopes are integrated if the source has no heights; the lowest point is then 0.
  [[nodiscard]] Image<float> heights(Size size) const;
  [[nodiscard]] Image<glm::vec2> slopes(Size size) const;

  /// Unit normals, then mip levels that hold their means, which are shorter where bumps average
  /// out.
  [[nodiscard]] std::vector<Image<glm::vec3>> normal_levels(Size size) const;

  /// Multiplies the depth.
  float strength = 1;

 private:
  std::shared_ptr<const Image<std::uint16_t>> heights_;
  std::shared_ptr<const Image<glm::vec2>> slopes_;
};

/// Central differences of repeating heights, in height per texture span.
Image<glm::vec2> slopes_of(const Image<float>& heights);

/// The repeating heights whose slopes are nearest to these in the least-squares sense. The sides
/// are powers of two.
Image<float> integrate(const Image<glm::vec2>& slopes);

}  // namespace retrobump
