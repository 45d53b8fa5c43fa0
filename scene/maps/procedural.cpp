#include "scene/maps/procedural.hpp"

#include "base/names.hpp"
#include "scene/maps/gallery_maps.hpp"
#include "scene/maps/pattern_tools.hpp"

namespace retrobump {
namespace procedural {
namespace {

constexpr glm::vec3 kPlaster{0.93F, 0.86F, 0.74F};

/// `colour_at` takes x and y of a unit normal in the camera's space.
template <class Function>
ColourMap make_sphere_map(const Function& colour_at) {
  return make_colour_map(generate_image({kSide / 2, kSide / 2}, [&](int x, int y) {
    const glm::vec2 across = (glm::vec2(x, y) + 0.5F) * (4.0F / kSide) - 1.0F;
    return to_argb(colour_at(glm::vec2(across.x, -across.y)));
  }));
}

float glow(glm::vec2 offset, float sharpness) {
  return std::exp(-sharpness * glm::dot(offset, offset));
}

/// Plateaus and pits on a chequered base: the benchmark's maps.
Material chequer() {
  return make_material([](glm::vec2 uv) {
    const glm::vec2 angle = kTurn * uv;
    const glm::ivec2 square = uv * 4.0F;
    return Surface{0.5F + 0.4F * std::tanh(2.5F * std::sin(3 * angle.x) * std::sin(3 * angle.y)) +
                       0.03F * std::sin(17 * angle.x + 11 * angle.y),
                   (square.x + square.y) % 2 != 0 ? glm::vec3(0.9F, 0.6F, 0.35F)
                                                  : glm::vec3(0.55F, 0.7F, 0.9F)};
  });
}

/// Low round bosses on a plain base, gentle enough to leave seams visible.
Material studs() {
  return make_material([](glm::vec2 uv) {
    const float from_centre = glm::length(glm::fract(uv * 4.0F) - 0.5F);
    return Surface{0.6F * glm::smoothstep(0.42F, 0.0F, from_centre), kPlaster};
  });
}

Material bricks() {
  return make_material([](glm::vec2 uv) {
    const float course = std::floor(uv.y * 8);
    const glm::vec2 place(uv.x * 4 + course / 2, uv.y * 8);
    const glm::vec2 to_joint = (0.5F - glm::abs(glm::fract(place) - 0.5F)) * glm::vec2(2, 1);
    const float raised = glm::smoothstep(0.03F, 0.22F, std::min(to_joint.x, to_joint.y));
    const float shade = random_at({static_cast<int>(place.x) % 4, course}, 8);
    const glm::vec3 brick =
        glm::mix(glm::vec3(0.72F, 0.36F, 0.26F), glm::vec3(0.88F, 0.56F, 0.4F), shade);
    return Surface{0.1F + 0.55F * raised + 0.06F * noise(uv, 32) + 0.02F * noise(uv, 64),
                   glm::mix(glm::vec3(0.72F, 0.7F, 0.66F), brick, std::min(3 * raised, 1.0F))};
  });
}

Material flagstones() {
  return make_material([](glm::vec2 uv) {
    const Cells stone = cells(uv, 5);
    const float raised = glm::smoothstep(0.0F, 0.3F, stone.second - stone.nearest);
    const glm::vec3 colour =
        glm::mix(glm::vec3(0.66F, 0.7F, 0.74F), glm::vec3(0.86F, 0.82F, 0.74F), stone.identity);
    return Surface{0.1F + 0.65F * raised + 0.07F * noise(uv, 24), colour * (0.8F + 0.2F * raised)};
  });
}

/// 0 in the middle of a pore, and 1 between them.
float pores(glm::vec2 uv) { return glm::smoothstep(0.0F, 0.6F, cells(uv, 20).nearest); }

glm::vec3 peel_colour(glm::vec2 uv) { return {1, 0.54F + 0.03F * noise(uv, 4), 0.08F}; }

Material orange_peel() {
  return make_material([](glm::vec2 uv) {
    return Surface{0.3F + 0.2F * pores(uv) + 0.1F * noise(uv, 12), peel_colour(uv)};
  });
}

/// Pores lie below an outline and never show in it. These lumps do.
Material lumpy_peel() {
  return make_material([](glm::vec2 uv) {
    return Surface{0.4F + 0.2F * pores(uv) + 0.4F * noise(uv, 9), peel_colour(uv)};
  });
}

/// Lines one texel wide, which show what a model does to the finest detail.
Material scratches() {
  return make_material([](glm::vec2 uv) {
    const glm::ivec2 texel = uv * float{kSide};
    const bool is_cut = texel.x % 24 == 4 || (texel.x + texel.y) % 40 == 0;
    return Surface{is_cut ? 0.3F : 0.5F, kPlaster};
  });
}

/// Rings of six texels from crest to crest, on a map four times as fine as the others.
Material engraving() {
  constexpr int kFineSide = 4 * kSide;
  constexpr int kTile = 128;
  const Image<std::uint16_t> tile = generate_image({kTile, kTile}, [](int x, int y) {
    const float radius = glm::length(glm::min(glm::vec2(x, y), float{kTile} - glm::vec2(x, y)));
    return static_cast<std::uint16_t>(1500 * (1 + std::cos(kTurn * radius / 6)));
  });
  return {.base = make_colour_map(Image<Argb>({1, 1}, to_argb(kPlaster))),
          .relief = Relief(generate_image({kFineSide, kFineSide}, [&](int x, int y) {
            return tile.at(x % kTile, y % kTile);
          }))};
}

/// Metal with marble veins cut into it, reflecting a studio.
Material marbled_metal() {
  Material material = make_material([](glm::vec2 uv) {
    const float swirl = noise(uv, 3) + 0.5F * noise(uv, 7) + 0.2F * noise(uv, 17);
    const float from_vein = std::abs(std::sin(kTurn * (3 * uv.x + 2 * uv.y) + 3.2F * swirl));
    return Surface{0.3F + 0.3F * glm::smoothstep(0.0F, 0.9F, from_vein), {0.74F, 0.66F, 0.5F}};
  });
  material.environment = make_sphere_map([](glm::vec2 n) {
    return glm::vec3(0.03F, 0.04F, 0.07F) * (1.1F + n.y) +
           glm::vec3(1, 0.96F, 0.88F) * glow(n - glm::vec2(-0.35F, 0.4F), 14) +
           glm::vec3(0.3F, 0.4F, 0.6F) * glow(n - glm::vec2(0.6F, -0.2F), 12);
  });
  return material;
}

/// Ripples that reflect a cloudy sky and its sun.
Material water() {
  Material material = make_material([](glm::vec2 uv) {
    const auto wave = [&](float across, float down) {
      return std::sin(kTurn * (across * uv.x + down * uv.y) + 1.5F * noise(uv, 4));
    };
    return Surface{0.5F + 0.2F * wave(2, 5) + 0.12F * wave(-5, 4) + 0.05F * wave(9, 7),
                   {0.45F, 0.72F, 0.9F}};
  });
  material.environment = make_sphere_map([](glm::vec2 n) {
    const glm::vec3 sky = glm::mix(glm::vec3(0.02F, 0.12F, 0.34F), glm::vec3(0.2F, 0.42F, 0.6F),
                                   glm::smoothstep(-0.9F, 1.0F, n.y));
    const glm::vec2 uv = n * 0.5F + 0.5F;
    const float cloud =
        glm::smoothstep(0.0F, 0.9F, noise({uv.x, glm::fract(3 * uv.y)}, 5) + 0.4F * noise(uv, 23));
    return sky + 0.22F * cloud + glm::vec3(1, 0.85F, 0.6F) * glow(n - glm::vec2(-0.2F, 0.55F), 45);
  });
  return material;
}

std::vector<BuiltinMaps> all_maps() {
  std::vector<BuiltinMaps> all{{"bricks", bricks},
                               {"chequer", chequer},
                               {"engraving", engraving},
                               {"flagstones", flagstones},
                               {"lumpy-peel", lumpy_peel},
                               {"marbled-metal", marbled_metal, true},
                               {"orange-peel", orange_peel},
                               {"scratches", scratches},
                               {"studs", studs},
                               {"water", water, true}};
  std::ranges::copy(gallery_maps(), std::back_inserter(all));
  return all;
}

}  // namespace
}  // namespace procedural

BuiltinMaps builtin_maps(std::string_view source, bool needs_environment) {
  std::vector<BuiltinMaps> all = procedural::all_maps();
  std::erase_if(all, [&](BuiltinMaps maps) { return needs_environment && !maps.has_environment; });
  return all[index_of_name(needs_environment ? "built-in sphere map" : "built-in map",
                           source.substr(source.find(':') + 1), names_of(all))];
}

}  // namespace retrobump
