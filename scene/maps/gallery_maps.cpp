#include "scene/maps/gallery_maps.hpp"

#include <array>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "formats/typeface.hpp"
#include "scene/maps/bump_texels.hpp"
#include "scene/maps/pattern_tools.hpp"

namespace retrobump::procedural {
namespace {

using glm::mix, glm::smoothstep, glm::vec2, glm::vec3;

/// The height of a half circle of radius 1, `distance` from its middle.
float rounded(float distance) { return std::sqrt(std::max(1 - distance * distance, 0.0F)); }

/// 1 at a `distance` of 0, falling smoothly to 0 at `reach`.
float mound(float distance, float reach) { return 1 - smoothstep(0.0F, reach, std::abs(distance)); }

/// From the nearest whole number, with its sign.
template <class Value>
Value off_whole(Value value) {
  return value - glm::floor(value + 0.5F);
}

/// How far a point is inside a box about the origin. It is negative outside.
float inside_box(vec2 point, vec2 half_sides) {
  const vec2 room = half_sides - glm::abs(point);
  return std::min(room.x, room.y);
}

/// Three octaves of noise(), for stains and wear.
float mottle(vec2 uv, int period) {
  return 0.55F * noise(uv, period) + 0.3F * noise(uv, 3 * period) + 0.15F * noise(uv, 8 * period);
}

/// Interlaced strands between two beaded rims, which lie along its top and bottom edges.
Material plait() {
  return make_material([](vec2 uv) {
    // A torus that is stretched into a band crowds its texels at the rims.
    const float across = -std::cos(kTurn / 2 * uv.y);
    const vec2 diagonal = vec2(2 * uv.x + 1.25F * across, 2 * uv.x - 1.25F * across);
    const auto strand = [](float beside, float along) {
      const float over = std::cos(kTurn / 2 * (along + std::floor(beside + 0.5F)));
      const float off = off_whole(beside) / 0.38F;
      return std::sqrt(mound(off, 1.1F)) * (0.72F + 0.28F * over) - 0.12F * mound(off, 0.3F);
    };
    const float strands =
        std::max(strand(diagonal.x, diagonal.y), strand(diagonal.y, diagonal.x + 1));
    const float bead =
        mound(glm::length(vec2(off_whole(6 * uv.x) / 6, off_whole(uv.y) * 0.45F)), 0.095F);
    const float in_rim = smoothstep(0.7F, 0.8F, std::abs(across));
    const float height = mix(strands * (1 - smoothstep(0.66F, 0.76F, std::abs(across))),
                             0.55F + 0.4F * bead, in_rim);
    return Surface{height, vec3(mix(0.6F, 1.0F, smoothstep(0.0F, 0.35F, height)))};
  });
}

/// Raised letters with sloping sides, on a strip that is `kHeight` texels high.
class Legend {
 public:
  explicit Legend(std::string_view text) {
    const Typeface typeface(kEm);
    Image<Argb> strip({typeface.width_of(text) + 2 * kEm, 2 * kEm});
    typeface.draw(strip, text, kEm, kEm / 3, 0xffffffff);
    ink_ = map_pixels(strip, [](Argb pixel) { return to_vector(pixel).g; });
  }

  /// `place` is in ems from the middle of the text, with y up.
  [[nodiscard]] float height_at(vec2 place) const {
    const vec2 middle = vec2(ink_.size.width, ink_.size.height) / 2.0F;
    const vec2 texel = middle + vec2(place.x, -place.y) * float{kEm};
    if (inside_box(texel - middle, middle) < 4) return 0;
    float sum = 0;
    for (int tap = 0; tap < 9; ++tap)
      sum += interpolate(ink_, texel + 1.6F * vec2(tap % 3 - 1, tap / 3 - 1));
    return smoothstep(-0.05F, 0.8F, sum / 9);
  }

 private:
  static constexpr int kEm = 56;

  Image<float> ink_;
};

/// Sixteen rays, by turns straight and flaming, each with a ridge down its middle.
float sun_rays(float radius, float turns) {
  const auto rays = [&](float offset, float length, float width) {
    const float beside = std::abs(off_whole(8 * turns + offset)) * kTurn / 8 * radius;
    return std::max(width * (1 - radius / length) - beside, 0.0F);
  };
  const float flame = 0.07F * std::sin(38 * radius);
  return 7 * std::max(rays(0, 0.59F, 0.135F), rays(0.5F + flame, 0.57F, 0.1F));
}

/// For a disc: a sun, within a legend, beads and a rim.
Material coin() {
  const Legend upper("L V X  ·  E T  ·  V M B R A");
  const Legend lower("M C M X C V I I I");
  return make_material(
      [&](vec2 uv) {
        constexpr float kLegendRadius = 0.745F;
        constexpr float kEm = 0.2F;
        const vec2 at(2 * uv.x - 1, 1 - 2 * uv.y);
        const float radius = glm::length(at);
        const float turns = std::atan2(at.x, at.y) / kTurn;  // clockwise from the top
        const auto on_arc = [&](float from_middle) {
          return vec2(from_middle * kTurn * kLegendRadius, radius - kLegendRadius) / kEm;
        };
        const auto bead = [&](int count, float ring, float size) {
          const auto many = static_cast<float>(count);
          return mound(
              glm::length(vec2(off_whole(many * turns) * kTurn * ring / many, radius - ring)),
              size);
        };
        const float star = mound(glm::distance(vec2(std::abs(at.x), at.y), {0.7F, -0.25F}), 0.05F);
        const float relief =
            std::max({0.5F * smoothstep(0.925F, 0.96F, radius), 0.3F * bead(80, 0.885F, 0.033F),
                      0.22F * upper.height_at(on_arc(turns)),
                      0.22F * lower.height_at(-on_arc(off_whole(turns + 0.5F))), 0.45F * star,
                      0.2F * mound(radius - 0.625F, 0.022F),
                      sun_rays(radius, turns) * smoothstep(0.17F, 0.22F, radius),
                      0.5F * mound(radius - 0.205F, 0.055F),
                      0.2F * mound(radius, 0.3F) + 0.8F * mound(radius * radius, 0.031F)});
        const float polish = smoothstep(0.0F, 0.14F, relief);
        return Surface{0.02F + 0.95F * relief + 0.012F * noise(uv, 40),
                       vec3(mix(0.82F + 0.08F * mottle(uv, 6), 1.0F, polish))};
      },
      {2 * kSide, 2 * kSide});
}

/// Eight round grooves that run down the map: a column's flutes, or a coin's milled edge.
Material flutes() {
  return make_material(
      [](vec2 uv) {
        const float groove = mound(off_whole(8 * uv.x), 0.5F);
        return Surface{1 - groove, vec3(1 - 0.12F * groove)};
      },
      {kSide / 2, kSide / 16});
}

/// A steel wall: riveted plates, a louvre, a conduit and a band of warning stripes.
Material bulkhead() {
  return make_material(
      [](vec2 uv) {
        const vec2 in_plate(off_whole(2 * uv.x + 0.5F) / 2, uv.y - 0.39F);
        const bool is_left = uv.x < 0.5F;
        const float plate = smoothstep(0.0F, 0.02F, inside_box(in_plate, {0.245F, 0.385F}));
        const float recess = smoothstep(0.0F, 0.025F, inside_box(in_plate, {0.17F, 0.29F}));
        const float rivet = rounded(
            glm::length(vec2(std::abs(in_plate.x) - 0.2F, off_whole(6 * in_plate.y) / 6)) / 0.014F);
        const float louvre = smoothstep(0.0F, 0.8F, glm::fract(14 * uv.y)) *
                             smoothstep(1.0F, 0.85F, glm::fract(14 * uv.y));
        const float conduit = rounded(off_whole(10 * in_plate.x) / 0.42F) *
                              (0.8F + 0.2F * mound(off_whole(5 * uv.y), 0.14F));
        const float band = smoothstep(0.0F, 0.02F, 0.1F - std::abs(uv.y - 0.89F));
        const float wear = mottle(uv, 5);

        const vec3 steel =
            mix(vec3(0.62F, 0.66F, 0.68F), vec3(0.6F, 0.5F, 0.4F), smoothstep(0.0F, 0.7F, wear));
        const vec3 inner = is_left ? steel * 0.75F : vec3(0.8F, 0.52F, 0.34F) * (0.3F + conduit);
        const vec3 stripes = mix(vec3(0.16F), vec3(0.95F, 0.72F, 0.12F),
                                 smoothstep(0.23F, 0.27F, std::abs(off_whole(6 * (uv.x + uv.y)))));
        return Surface{
            0.05F +
                plate * mix(0.6F + 0.3F * rivet, is_left ? 0.4F * louvre : 0.7F * conduit, recess) +
                0.6F * band + 0.015F * noise(uv, 48),
            mix(mix(steel, inner, recess) * (0.45F + 0.55F * plate),
                mix(stripes, steel, 0.2F + 0.2F * wear), band)};
      },
      {2 * kSide, 2 * kSide});
}

/// Steel floor plate, with raised lozenges that lie two ways by turns.
Material tread() {
  return make_material([](vec2 uv) {
    const glm::ivec2 cell = uv * 8.0F;
    vec2 at = glm::fract(uv * 8.0F) - 0.5F;
    if ((cell.x + cell.y) % 2 != 0) at.x = -at.x;
    const float lozenge = mound(glm::length(vec2(at.x + at.y, 3.2F * (at.x - at.y))), 0.95F);
    const float plate = smoothstep(0.0F, 0.015F, inside_box(uv - 0.5F, vec2(0.5F)));
    return Surface{plate * (0.3F + 0.3F * std::min(2 * lozenge, 1.0F)),
                   vec3(0.56F, 0.57F, 0.58F) * (0.4F + 0.6F * plate) *
                       (1 + 0.25F * lozenge + 0.2F * mottle(uv, 4))};
  });
}

/// Dressed blocks of sandstone.
Material ashlar() {
  return make_material([](vec2 uv) {
    const float course = std::floor(uv.y * 4);
    const vec2 place(uv.x * 2 + course / 2, uv.y * 4);
    const float face =
        smoothstep(0.0F, 0.12F, inside_box((glm::fract(place) - 0.5F) * vec2(2, 1), {1, 0.5F}));
    const float shade = random_at({static_cast<int>(place.x) % 2, course}, 4);
    return Surface{
        0.15F + 0.5F * face + 0.14F * mottle(uv, 8),
        mix(vec3(0.92F, 0.74F, 0.54F), vec3(1, 0.88F, 0.7F), shade) * (0.7F + 0.3F * face)};
  });
}

/// Glazed tiles: blue stars of eight points, and the green crosses between them.
Material star_tiles() {
  return make_material([](vec2 uv) {
    const vec2 at = off_whole(2.0F * uv);
    const vec2 half_sides(0.3536F);
    const float star = std::max(inside_box(at, half_sides),
                                inside_box(0.7071F * vec2(at.x + at.y, at.x - at.y), half_sides));
    const float tile = smoothstep(0.008F, 0.04F, std::min(std::abs(star), std::abs(star - 0.2F)));
    const vec3 glaze = star > 0.2F ? vec3(1, 0.72F, 0.2F)
                       : star > 0  ? vec3(0.1F, 0.26F, 0.75F)
                                   : vec3(0.1F, 0.68F, 0.66F);
    return Surface{0.2F + 0.3F * tile, mix(vec3(0.96F, 0.93F, 0.85F), glaze, tile)};
  });
}

/// Rings that spread from a few drops, over a gentle swell.
Material ripples() {
  return make_material(
      [](vec2 uv) {
        float height = 0.5F + 0.14F * std::sin(kTurn * (2 * uv.x + 9 * uv.y) + 3 * noise(uv, 4)) +
                       0.1F * std::sin(kTurn * (13 * uv.y - 5 * uv.x) + 3 * noise(uv, 5));
        for (const vec2 drop : {vec2(0.33F, 0.6F), vec2(0.7F, 0.82F), vec2(0.62F, 0.2F)}) {
          const float distance = glm::length(off_whole(uv - drop));
          height += 0.13F * std::cos(150 * distance) * mound(distance, 0.36F);
        }
        return Surface{height, mix(vec3(0, 0.6F, 0.95F), vec3(0.05F, 0.85F, 1), height)};
      },
      {2 * kSide, 2 * kSide});
}

/// Noise from about -1 to 1 that fills space, so that a globe has no seam and no pinch at its
/// poles.
float space_noise(vec3 place, int octaves) {
  constexpr int kPeriod = 1024;
  float sum = 0;
  for (float weight = 0.6F; octaves > 0; --octaves, weight *= 0.53F) {
    const glm::ivec3 cell = glm::floor(place);
    const vec3 blend = smoothstep(0.0F, 1.0F, glm::fract(place));
    const auto row = [&](int y, int z) {
      const auto at = [&](int x) {
        return random_at({cell.x + x, cell.y + y}, kPeriod, cell.z + z);
      };
      return mix(at(0), at(1), blend.x);
    };
    sum += weight * (2 * mix(mix(row(0, 0), row(1, 0), blend.y), mix(row(0, 1), row(1, 1), blend.y),
                             blend.z) -
                     1);
    // Each octave is turned, to hide the lattice.
    place = glm::mat3(0, 1.6F, 1.2F, -1.6F, 0.72F, -0.96F, -1.2F, -0.96F, 1.28F) * place;
  }
  return sum;
}

/// EMBM texels whose luminance is `shine`. The `reflection` recipe takes 63 for a factor of 1.
Relief with_luminance(const Relief& relief, Image<float> shine) {
  BumpTexels texels{TexelKind::x8l8v8u8, relief.normal_levels(relief.size(), [](vec3 normal) {
                      const glm::ivec2 offsets = glm::floor(127.0F * vec2(normal) + 0.5F);
                      return static_cast<std::uint32_t>((offsets.y & 255) << 8 | (offsets.x & 255));
                    })};
  for (auto level = texels.levels.begin();
       const Image<float>& factors : mip_levels(std::move(shine))) {
    std::ranges::transform(
        level->pixels, factors.pixels, level->pixels.begin(),
        [](std::uint32_t texel, float factor) { return texel | to_byte(factor * 63 / 255) << 16; });
    ++level;
  }
  return Relief(std::move(texels));
}

/// For a sphere: continents, ice and cloud, which are dull, and seas, which shine.
Material planet() {
  constexpr Size kSize{4 * kSide, 2 * kSide};
  Image<float> shine(kSize);
  Material material = make_material(
      [&](vec2 uv) {
        const float from_axis = std::sin(kTurn / 2 * uv.y);
        const vec3 at(from_axis * std::sin(kTurn * uv.x), std::cos(kTurn / 2 * uv.y),
                      from_axis * std::cos(kTurn * uv.x));
        const float altitude = space_noise(1.7F * at + 11.0F, 7) - 0.03F;
        const float climate = space_noise(4.0F * at + 23.0F, 3);
        const float land = smoothstep(-0.004F, 0.004F, altitude);
        const float snow = smoothstep(
            0.93F, 0.98F, std::max(std::abs(at.y) + 0.3F * altitude + 0.04F, 0.35F + altitude));
        const float cloud =
            0.9F *
            smoothstep(0.16F, 0.6F, space_noise(vec3(3, 7, 3) * at + 0.9F * climate + 5.0F, 5));

        const vec3 sea =
            mix(vec3(0.03F, 0.2F, 0.62F), vec3(0.1F, 0.62F, 0.82F), mound(altitude, 0.13F));
        const vec3 ground =
            mix(mix(vec3(0.2F, 0.58F, 0.2F), vec3(1, 0.84F, 0.5F),
                    smoothstep(0.0F, 0.5F, climate + 0.25F - 0.5F * std::abs(at.y))),
                vec3(0.62F, 0.46F, 0.32F), smoothstep(0.15F, 0.4F, altitude));
        const float white = std::max(snow, cloud);
        shine.at(static_cast<int>(uv.x * kSize.width), static_cast<int>(uv.y * kSize.height)) =
            mix(1.0F, 0.15F, std::max(land, white));
        const float waves = 0.014F * space_noise(70.0F * at, 1);
        return Surface{0.03F + mix(waves, 1.2F * altitude, land),
                       mix(mix(sea, ground, land), vec3(1), white)};
      },
      kSize);
  material.relief = with_luminance(material.relief, std::move(shine));
  return material;
}

}  // namespace

std::span<const BuiltinMaps> gallery_maps() {
  static constexpr std::array<BuiltinMaps, 9> kMaps{{{"ashlar", ashlar},
                                                     {"bulkhead", bulkhead},
                                                     {"coin", coin},
                                                     {"flutes", flutes},
                                                     {"plait", plait},
                                                     {"planet", planet},
                                                     {"ripples", ripples},
                                                     {"star-tiles", star_tiles},
                                                     {"tread", tread}}};
  return kMaps;
}

}  // namespace retrobump::procedural
