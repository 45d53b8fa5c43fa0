// The references that ignore the mesh, and draw the first material's maps over the whole frame.
#include <cmath>

#include "hwmodels/host/geometry.hpp"
#include "hwmodels/host/held_maps.hpp"
#include "hwmodels/ideal/choices.hpp"
#include "hwmodels/ideal/drivers.hpp"

namespace retrobump::ideal {
namespace {

/// In pixels: x right, y down, z toward the viewer. The light stands `distance` from the frame's
/// centre.
glm::vec3 light_over_frame(const Light& light, const Shot& shot, float distance) {
  const Camera& camera = shot.view.camera;
  const glm::vec3 seen =
      glm::mat3(camera.view_matrix()) * light.direction_from(camera.target) * distance;
  return {static_cast<float>(shot.size.width) / 2 + seen.x,
          static_cast<float>(shot.size.height) / 2 - seen.y, std::max(seen.z, 1.0F)};
}

float shorter_side(Size size) { return static_cast<float>(std::min(size.width, size.height)); }

/// The frame as four rectangles that meet at one point.
struct Pieces {
  void cut(Size size, glm::vec2 at) {
    const glm::vec2 whole(size.width, size.height);
    const std::array<glm::vec2, 3> lines{glm::vec2(0), glm::clamp(at, glm::vec2(0), whole), whole};
    for (std::uint32_t i = 0; i < 16; ++i) {
      const glm::vec2 corner(lines[i / 4 % 2 + i % 2].x, lines[i / 8 + i / 2 % 2].y);
      positions[i] = {corner.x, corner.y, 0, 1};
      coordinates[i] = {corner.x / whole.x, corner.y / whole.y};
      if (i % 4 >= 2) list[i / 4 * 2 + i % 2] = {{i - 2, i - 1, i}};
    }
  }

  [[nodiscard]] Triangles triangles() const { return {positions.data(), list}; }
  [[nodiscard]] Attribute u() const { return Attribute::of(coordinates.data(), 0); }
  [[nodiscard]] Attribute v() const { return Attribute::of(coordinates.data(), 1); }

  std::array<Quad, 16> positions, coordinates, reaches;
  std::array<Triangle, 8> list;
};

class ScreenDriver : public Renderer {
 protected:
  ScreenDriver(const Scene& scene, const Settings& settings, bool has_every_light)
      : material_(with_tint_in_map(scene.materials.at(0))),
        held_(scene),
        base_(&held_.colours(material_.base, kLimits)) {
    cost.texture_bytes = held_.bytes();
    omissions = host::omissions_of(scene, settings, {.bumps_from_every_light = has_every_light});
  }

  /// Multiplies by the colour map, and draws everything.
  void finish(const Shot& shot, const Pieces& pieces, float ambient, Rasterizer& rasterizer,
              Frame& frame) {
    const int last = cost.passes;
    list_.add({pieces.triangles(), Cull::none, SpriteColour{base_, pieces.u(), pieces.v()}}, 1);
    const float start = !shot.only_pass ? ambient : shot.only_pass == last ? 1 : 0;
    device_.draw({shot.size, to_argb(glm::vec3(start))}, list_.draws(), rasterizer, frame);
  }

  Material material_;
  host::HeldMaps held_;
  host::DrawList<Draw> list_;

 private:
  const MipChain* base_;
  Device device_;
};

/// The components that have this sign, in three bytes a texel.
host::Converted<MipChain> one_side_of_normals(const Relief& relief, float sign) {
  const auto levels = relief.normal_levels(fit(relief.size(), kLimits),
                                           [=](glm::vec3 n) { return to_argb(sign * n); });
  return {MipChain(levels), host::bytes_of(levels, 3)};
}

class SpriteDriver final : public ScreenDriver {
 public:
  SpriteDriver(const Scene& scene, const Settings& settings)
      : ScreenDriver(scene, settings, true),
        normalises_(settings.recipe(kSpriteRecipes)),
        positive_(&held_.get<one_side_of_normals>(material_.relief, 1.0F)),
        negative_(&held_.get<one_side_of_normals>(material_.relief, -1.0F)) {
    cost.texture_bytes = held_.bytes();
  }

 private:
  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    constexpr float kRange = 255;  // pixels at which an unnormalised vertex colour is full
    const host::Lighting lighting = host::lighting_of(shot.view);
    list_.begin_frame(shot, cost);
    list_.begin_object();
    for (int i = 0; i < lighting.count; ++i) {
      // Within a piece no component of the light vector changes sign.
      const glm::vec3 light =
          light_over_frame(shot.view.lights[i], shot, shorter_side(shot.size) / 2);
      Pieces& pieces = pieces_[i];
      pieces.cut(shot.size, light);
      std::ranges::transform(pieces.positions, pieces.reaches.begin(), [&](const Quad& corner) {
        const glm::vec3 d = light - glm::vec3(corner[kScreenX], corner[kScreenY], 0);
        const glm::vec3 reach =
            normalises_ ? glm::normalize(d) : glm::clamp(d / kRange, -1.0F, 1.0F);
        return Quad{reach.z, reach.y, reach.x};
      });
      for (const Channel axis : {kRed, kGreen, kBlue}) {
        list_.add(
            {pieces.triangles(), Cull::none,
             SpriteAxis{axis, positive_, negative_, pieces.u(), pieces.v(),
                        Attribute::of(pieces.reaches.data(), axis), lighting.lights[i].colour}},
            1);
      }
    }
    finish(shot, pieces_[lighting.count - 1], lighting.ambient, rasterizer, frame);
  }

  bool normalises_;
  const MipChain *positive_, *negative_;
  std::array<Pieces, kMaxLights> pieces_{};
};

class Fake2dDriver final : public ScreenDriver {
 public:
  Fake2dDriver(const Scene& scene, const Settings& settings)
      : ScreenDriver(scene, settings, false) {}

 private:
  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    if (size_ != shot.size) make_gradients(shot.size);
    const glm::ivec2 light =
        glm::floor(light_over_frame(shot.view.lights.at(0), shot, shorter_side(size_) / 4));
    pieces_.cut(size_, {0, 0});
    list_.begin_frame(shot, cost);
    list_.begin_object();
    list_.add({pieces_.triangles(), Cull::none, Fake2d{gradients_.data(), size_, light.x, light.y}},
              2);
    finish(shot, pieces_, 0, rasterizer, frame);
  }

  void make_gradients(Size size) {
    size_ = size;
    const Relief unit_relief = material_.relief.at_strength(1 / kStandardDepth);
    const Image<int> heights = map_pixels(
        unit_relief.heights(size), [](float h) { return static_cast<int>(std::lround(255 * h)); });
    const auto at = [&](int x, int y) {
      return heights.at(std::clamp(x, 0, size.width - 1), std::clamp(y, 0, size.height - 1));
    };
    const auto scaled = [&](int difference) {
      return std::lround(material_.relief.strength * static_cast<float>(difference)) & 0xffff;
    };
    gradients_ = generate_image(size, [&](int x, int y) {
                   return static_cast<std::uint32_t>(scaled(at(x - 1, y) - at(x + 1, y)) |
                                                     scaled(at(x, y - 1) - at(x, y + 1)) << 16);
                 }).pixels;
    gradients_.resize(size.area() + 3);
  }

  Size size_;
  std::vector<std::uint32_t> gradients_;
  Pieces pieces_{};
};

}  // namespace

std::unique_ptr<Renderer> make_sprite_driver(const Scene& scene, const Settings& settings) {
  return std::make_unique<SpriteDriver>(scene, settings);
}

std::unique_ptr<Renderer> make_fake_2d_driver(const Scene& scene, const Settings& settings) {
  return std::make_unique<Fake2dDriver>(scene, settings);
}

}  // namespace retrobump::ideal
