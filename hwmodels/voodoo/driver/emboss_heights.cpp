#include "hwmodels/voodoo/driver/emboss_heights.hpp"

#include <algorithm>
#include <cmath>

#include "hwmodels/voodoo/driver/emboss_maps.hpp"
#include "scene/maps/bump_texels.hpp"
#include "scene/resample.hpp"

namespace retrobump::voodoo {
namespace {

/// For a smooth map of the standard depth, in 256ths of the texture.
constexpr float kSmoothShift = 6;
/// A deeper map, such as a normal map of one large dome, may have up to this many times as much.
constexpr float kMostDeepening = 4;
/// In texels, as in the period's OpenGL recipe (section 12).
constexpr int kFineShift = 2;

/// The rise over `texels` along u, and along v.
glm::vec2 rise(const Image<float>& heights, int x, int y, int texels) {
  const int last = heights.size.width - 1;  // the side is a power of two
  return glm::vec2(heights.at((x + texels) & last, y), heights.at(x, (y + texels) & last)) -
         heights.at(x, y);
}

/// Whether the rise over `texels` still correlates well with the slope where it starts.
bool follows_slope(const Image<float>& heights, int texels) {
  constexpr double kLeastCorrelation = 0.85;
  double product = 0;
  double near_squares = 0;
  double far_squares = 0;
  for (int y = 0; y < heights.size.height; ++y) {
    for (int x = 0; x < heights.size.width; ++x) {
      const glm::vec2 near = rise(heights, x, y, 1);
      const glm::vec2 far = rise(heights, x, y, texels);
      product += glm::dot(near, far);
      near_squares += glm::dot(near, near);
      far_squares += glm::dot(far, far);
    }
  }
  return product >= kLeastCorrelation * std::sqrt(near_squares * far_squares);
}

/// The longest shift, up to `longest`, that does not double the map's detail.
float shift_for_detail(const Image<float>& heights, float longest) {
  const float texel = 256.0F / static_cast<float>(heights.size.width);
  for (int texels = kFineShift; static_cast<float>(texels) * texel < longest; ++texels) {
    if (!follows_slope(heights, texels + 1)) return static_cast<float>(texels) * texel;
  }
  return longest;
}

/// The heights from 0 to 1 whose rise over `shift` is nearest to the surface's angle. What
/// does not fit is given up in the broad shapes, which shade least. This is Poisson's equation with
/// bounds, relaxed from the smallest mip level to the largest.
Image<float> steepened(const Image<float>& heights, float shift) {
  constexpr int kSweeps = 16;
  const auto side = static_cast<float>(heights.size.width);
  const Image<glm::vec2> wanted = generate_image(heights.size, [&](int x, int y) {
    const glm::vec2 step = rise(heights, x, y, 1);
    const float slope = std::max(glm::length(step) * side, 1e-6F);
    return step * (256 / shift * std::atan(slope) / slope);
  });
  const auto divergences = mip_levels(generate_image(heights.size, [&](int x, int y) {
    return wanted.at(x, y).x - wanted.wrapped(x - 1, y).x + wanted.at(x, y).y -
           wanted.wrapped(x, y - 1).y;
  }));

  Image<float> result({1, 1}, 0.5F);
  for (int level = static_cast<int>(divergences.size()) - 2; level >= 0; --level) {
    const Image<float>& divergence = divergences[level];
    const auto area = static_cast<float>(1 << 2 * level);
    result = resample(result, divergence.size, std::identity());
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (int y = 0; y < result.size.height; ++y) {
        const float* above = &result.wrapped(0, y - 1);
        const float* below = &result.wrapped(0, y + 1);
        float* row = &result.at(0, y);
        for_each_with_neighbours(result.size.width, [&](int left, int x, int right) {
          const float around = above[x] + below[x] + row[right] - area * divergence.at(x, y);
          row[x] = std::clamp((around + row[left]) / 4, 0.0F, 1.0F);
        });
      }
    }
  }
  return result;
}

}  // namespace

EmbossHeights::EmbossHeights(const Relief& relief, Size size, std::optional<float> chosen_shift) {
  const Image<float> depths = relief.at_strength(1).heights(size);
  // An emboss pair from a file keeps its texels.
  const bool is_pair = fit_texels(relief, TexelKind::emboss, kTextureLimits).texels != nullptr;
  const ValueRange ends = is_pair ? ValueRange{0, kStandardDepth} : range_of(depths);
  const float range = std::max(ends.highest - ends.lowest, kStandardDepth / 256);

  // Once the heights are stretched over the whole byte, a shift of their range is the true depth.
  const float longest = std::min(
      256 * range, kSmoothShift * std::clamp(range / kStandardDepth, 1.0F, kMostDeepening));
  shift = chosen_shift ? *chosen_shift : shift_for_detail(depths, longest);
  heights = chosen_shift || is_pair || shift == longest
                ? map_pixels(depths, [&](float depth) { return (depth - ends.lowest) / range; })
                : steepened(depths, shift);
}

}  // namespace retrobump::voodoo
