// What the built-in maps are made with.
#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "scene/resample.hpp"
#include "scene/scene.hpp"

namespace retrobump::procedural {

inline constexpr int kSide = 256;
inline constexpr float kTurn = 2 * std::numbers::pi_v<float>;

struct Surface {
  float height;  ///< 0..1
  glm::vec3 colour;
};

/// `surface_at` takes texture coordinates. Inlining makes the lattices' periods constants.
template <class Function>
[[gnu::flatten]] Material make_material(const Function& surface_at, Size size = {kSide, kSide}) {
  Image<Argb> base(size);
  Image<std::uint16_t> heights = generate_image(base.size, [&](int x, int y) {
    const Surface surface =
        surface_at((glm::vec2(x, y) + 0.5F) / glm::vec2(size.width, size.height));
    base.at(x, y) = to_argb(surface.colour);
    return static_cast<std::uint16_t>(glm::clamp(surface.height, 0.0F, 1.0F) * 65535);
  });
  return {.base = make_colour_map(std::move(base)), .relief = Relief(std::move(heights))};
}

/// A fixed number from 0 to 1 for each cell of a lattice that repeats every `period` cells.
inline float random_at(glm::ivec2 cell, int period, int salt = 0) {
  const glm::uvec2 wrapped = (cell + period) % period;
  std::uint32_t bits =
      wrapped.x * 0x9e3779b1U + wrapped.y * 0x85ebca77U + (salt + period) * 0xc2b2ae3dU;
  for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
  return static_cast<float>(bits >> 8) * 0x1p-24F;
}

/// Smooth noise from -1 to 1, with `period` features along each side.
inline float noise(glm::vec2 uv, int period) {
  const glm::vec2 place = uv * static_cast<float>(period);
  const glm::ivec2 cell = glm::floor(place);
  const glm::vec2 blend = glm::smoothstep(0.0F, 1.0F, glm::fract(place));
  const auto row = [&](int y) {
    return glm::mix(random_at(cell + glm::ivec2(0, y), period),
                    random_at(cell + glm::ivec2(1, y), period), blend.x);
  };
  return 2 * glm::mix(row(0), row(1), blend.y) - 1;
}

/// The distances, in cells, to the two nearest of some scattered points, and a number for the
/// nearest.
struct Cells {
  float nearest = 9, second = 9, identity = 0;
};

inline Cells cells(glm::vec2 uv, int period) {
  const glm::vec2 place = uv * static_cast<float>(period);
  Cells found;
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    const glm::ivec2 cell = glm::ivec2(place) + glm::ivec2(neighbour % 3 - 1, neighbour / 3 - 1);
    const glm::vec2 jitter(random_at(cell, period, 1), random_at(cell, period, 2));
    const float distance = glm::distance(place, glm::vec2(cell) + 0.15F + 0.7F * jitter);
    found.second = std::min(found.second, std::max(distance, found.nearest));
    if (distance < found.nearest) found = {distance, found.second, jitter.x};
  }
  return found;
}

}  // namespace retrobump::procedural
