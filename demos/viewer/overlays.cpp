#include "demos/viewer/overlays.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "demos/viewer/mip_survey.hpp"
#include "lab/compare/heat.hpp"

namespace retrobump::viewer {
namespace {

constexpr Argb kOpaque = 0xff000000;

/// `share` of 256 comes from `over`.
Argb mixed(Argb under, Argb over, std::uint32_t share) {
  const auto part = [&](Argb mask) {
    return ((under & mask) * (256 - share) + (over & mask) * share) >> 8 & mask;
  };
  return kOpaque | part(0xff00ff) | part(0x00ff00);
}

/// Each point that is seen stands for an equal piece of the edge. A piece is walked along its
/// longer axis, so that pieces meet without painting a pixel twice.
void paint_line(Image<Argb>& picture, const lab::SeenEdge& edge, Argb colour, float width,
                float opacity) {
  const int along = std::abs(edge.direction.x) >= std::abs(edge.direction.y) ? 0 : 1;
  const int across = 1 - along;
  const float run = std::abs(edge.direction[along]);
  const float slope = edge.direction[across] / edge.direction[along];
  const float half_piece = run * edge.length / static_cast<float>(2 * edge.points.size());
  const float reach = width / run / 2 + 0.5F;
  const glm::ivec2 sides(picture.size.width, picture.size.height);
  const auto pixels_between = [&](float from, float to, int axis) {
    const auto first_after = [&](float place) {
      return std::clamp(static_cast<int>(std::ceil(place - 0.5F)), 0, sides[axis]);
    };
    return std::pair{first_after(from), first_after(to)};
  };
  for (const auto& [point, fraction] : edge.points) {
    glm::ivec2 pixel;
    const auto [first, end] =
        pixels_between(point[along] - half_piece, point[along] + half_piece, along);
    for (pixel[along] = first; pixel[along] < end; ++pixel[along]) {
      const float middle =
          point[across] + slope * (static_cast<float>(pixel[along]) + 0.5F - point[along]);
      const auto [near, far] = pixels_between(middle - reach, middle + reach, across);
      for (pixel[across] = near; pixel[across] < far; ++pixel[across]) {
        const float cover = reach - std::abs(static_cast<float>(pixel[across]) + 0.5F - middle);
        Argb& painted = picture.at(pixel.x, pixel.y);
        painted = mixed(painted, colour,
                        static_cast<std::uint32_t>(256 * opacity * std::clamp(cover, 0.0F, 1.0F)));
      }
    }
  }
}

}  // namespace

Argb seam_colour(float step) { return lab::heat_colour(0.2F + 0.8F * step / kHottestStep); }

// Okabe and Ito's colours, which most colour-blind people can tell apart.
Argb mip_colour(int level) {
  constexpr std::array<Argb, kMipColours> kColours{0x0072b2, 0x56b4e9, 0x009e73, 0xf0e442,
                                                   0xe69f00, 0xd55e00, 0xcc79a7, 0xffffff};
  return kOpaque | kColours[std::min(level, kMipColours - 1)];
}

void dim(Image<Argb>& picture) {
  for (Argb& pixel : picture.pixels) pixel = mixed(pixel, 0, 150);
}

void paint_edges(Image<Argb>& picture, const std::vector<std::vector<lab::SeenEdge>>& objects) {
  for (const std::vector<lab::SeenEdge>& edges : objects) {
    for (const lab::SeenEdge& edge : edges) paint_line(picture, edge, 0x40e0ff, 1, 0.7F);
  }
}

void paint_seam(Image<Argb>& picture, const lab::SeenEdge& edge, float step) {
  const float heat = std::min(step / kHottestStep, 1.0F);
  paint_line(picture, edge, seam_colour(step), 1 + 2 * std::sqrt(heat),
             std::min(0.5F + 4 * heat, 1.0F));
}

void tint_mip_levels(Image<Argb>& picture, const Image<std::int8_t>& levels) {
  std::ranges::transform(
      picture.pixels, levels.pixels, picture.pixels.begin(), [](Argb pixel, std::int8_t level) {
        return level == kNoMipLevel ? pixel : mixed(pixel, mip_colour(level), 150);
      });
}

}  // namespace retrobump::viewer
