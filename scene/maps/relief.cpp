#include "scene/maps/relief.hpp"

#include <glm/geometric.hpp>
#include <utility>

#include "scene/maps/bump_texels.hpp"
#include "scene/maps/integration.hpp"
#include "scene/resample.hpp"

namespace retrobump {
namespace {

constexpr float kDepthPerLevel = kStandardDepth / 65535;

/// Central differences, times `scale`.
void differentiate(const Image<std::uint16_t>& heights, int y, glm::vec2 scale,
                   std::span<glm::vec2> slopes) {
  const std::uint16_t* above = &heights.wrapped(0, y - 1);
  const std::uint16_t* row = &heights.at(0, y);
  const std::uint16_t* below = &heights.wrapped(0, y + 1);
  for_each_with_neighbours(heights.size.width, [&](int left, int x, int right) {
    slopes[x] = scale * glm::vec2(row[right] - row[left], below[x] - above[x]);
  });
}

}  // namespace

Relief::Relief(Image<std::uint16_t> heights)
    : heights_(std::make_shared<Image<std::uint16_t>>(std::move(heights))) {}

Relief::Relief(Image<glm::vec2> slopes)
    : slopes_(std::make_shared<Image<glm::vec2>>(std::move(slopes))) {}

Relief::Relief(BumpTexels texels) : texels_(std::make_shared<BumpTexels>(std::move(texels))) {
  if (texels_->kind != TexelKind::emboss) return;
  heights_ = std::make_shared<Image<std::uint16_t>>(map_pixels(
      texels_->levels.front(),
      [](std::uint32_t half) { return static_cast<std::uint16_t>(half * 65535 / 127); }));
}

Size Relief::size() const {
  if (texels_) return texels_->size();
  return heights_ ? heights_->size : slopes_->size;
}

std::shared_ptr<const void> Relief::source() const {
  if (clamped_axes_) return clamped_axes_;
  if (texels_) return texels_;
  if (heights_) return heights_;
  return slopes_;
}

Relief Relief::at_strength(float factor) const {
  Relief copy = *this;
  copy.strength = factor;
  return copy;
}

Relief Relief::clamped(glm::bvec2 axes) const {
  Relief copy = *this;
  if (axes != is_clamped()) copy.clamped_axes_ = std::make_shared<glm::bvec2>(axes);
  return copy;
}

Image<float> Relief::heights(Size size) const {
  if (heights_) {
    return resample(
        *heights_, size,
        [scale = strength * kDepthPerLevel](std::uint16_t height) {
          return static_cast<float>(height) * scale;
        },
        is_clamped());
  }
  Integration integration(size);
  for_each_slope_row(size,
                     [&](int y, std::span<const glm::vec2> row) { integration.add_row(y, row); });
  return integration.heights();
}

Image<glm::vec2> Relief::slopes(Size size) const {
  Image<glm::vec2> slopes(size);
  for_each_slope_row(size, row_writer(slopes));
  return slopes;
}

// Heights are differentiated before they are shrunk, which keeps grooves as thin as a texel.
void Relief::for_each_slope_row(Size size,
                                FunctionRef<void(int y, std::span<const glm::vec2>)> take) const {
  const Size source = this->size();
  const glm::bvec2 has_edges = is_clamped();
  const auto read = [&](int y, std::span<glm::vec2> row) {
    if (heights_) {
      const glm::vec2 per_span = glm::vec2(source.width, source.height) * 0.5F;
      // An edge goes on for ever, so it is level in that direction.
      const bool is_edge = has_edges.y && (y == 0 || y == source.height - 1);
      differentiate(*heights_, y,
                    per_span * glm::vec2(1, is_edge ? 0 : 1) * (strength * kDepthPerLevel), row);
      if (has_edges.x) row.front().x = row.back().x = 0;
      return;
    }
    if (texels_) texels_->read_slopes(y, row);
    const glm::vec2* unscaled = texels_ ? row.data() : &slopes_->at(0, y);
    std::transform(unscaled, unscaled + row.size(), row.begin(),
                   [factor = strength](glm::vec2 slope) { return slope * factor; });
  };
  resample_rows<glm::vec2>(source, size, read, take, has_edges);
}

void Relief::for_each_normal_row(Size size, int most_levels,
                                 FunctionRef<void(const NormalRow&)> take) const {
  struct Level {
    Size size;
    std::array<std::vector<glm::vec3>, 2> rows;  ///< The last even one and the last odd one.
  };
  std::vector<Level> levels;
  for (Size next = size; std::ssize(levels) < most_levels; next = halved(next)) {
    const std::vector<glm::vec3> row(next.width);
    levels.push_back({next, {row, row}});
    if (next.area() == 1) break;
  }

  for_each_slope_row(size, [&](int y, std::span<const glm::vec2> slopes) {
    std::ranges::transform(slopes, levels[0].rows.at(y % 2).begin(),
                           [](glm::vec2 slope) { return glm::normalize(glm::vec3(-slope, 1)); });
    // A finished pair of rows makes a row of the next level.
    for (int index = 0;; ++index, y /= 2) {
      const Level& level = levels[index];
      const std::vector<glm::vec3>& upper = level.rows[0];
      const std::vector<glm::vec3>& lower = level.rows.at(y % 2);
      take({index, level.size, y, lower});
      if (index + 1 == std::ssize(levels) || (y % 2 == 0 && level.size.height > 1)) return;
      const std::size_t right = level.size.width > 1 ? 1 : 0;
      for (std::size_t x = 0; glm::vec3 & mean : levels[index + 1].rows.at(y / 2 % 2)) {
        mean = (upper[x] + upper[x + right] + lower[x] + lower[x + right]) * 0.25F;
        x += 2;
      }
    }
  });
}

}  // namespace retrobump
