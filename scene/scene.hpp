// What to draw. Everything is in one right-handed world space.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "raster/colour.hpp"
#include "scene/maps/conversions.hpp"
#include "scene/maps/relief.hpp"
#include "scene/mesh/mesh.hpp"

namespace retrobump {

inline ColourMap make_colour_map(Image<Argb> image) {
  return std::make_shared<const Image<Argb>>(std::move(image));
}

struct Material {
  ColourMap base = make_colour_map(Image<Argb>({1, 1}, 0xffe6e6e6));
  Relief relief;
  ColourMap environment;  ///< A sphere map, for the models that can show one. May be null.
  /// Whether it also stands in for the lights, where a model lights through a map.
  bool is_lit_by_environment = true;
  float specular = 0;    ///< The strength of the white highlight, 0..1.
  float shininess = 32;  ///< Its Blinn-Phong exponent.
  /// Along u and v: whether the edges of the base map and the relief go on, in place of repeats.
  glm::bvec2 is_clamped{false};
  /// The surface is cut out where the base map's alpha is less than this. 0 leaves it whole.
  int least_alpha = 0;
  /// Multiplies the base map's red, green and blue, by 0 to 1. It is kept apart from the map, so
  /// that materials of many tints can share one texture.
  glm::vec3 tint{1};
  /// The share of a flat surface's light that is the scene's own reflection, for the models that
  /// can show one.
  float mirror = 0;
};

/// The same look with no tint left, for a model that has only the map to show it with.
Material with_tint_in_map(Material material);

struct Object {
  Mesh mesh;
  std::size_t material = 0;
};

struct Light {
  enum class Kind { directional, point };

  /// The unit vector from `point` toward the light.
  [[nodiscard]] glm::vec3 direction_from(glm::vec3 point) const {
    return unit_or(kind == Kind::point ? vector - point : vector, {0, 0, 1});
  }

  Kind kind = Kind::directional;
  glm::vec3 vector{-0.5F, 0.6F, 0.65F};  ///< The direction toward it, or its position.
  glm::vec3 colour{0.8F};
  /// A point light falls to half at this distance, as 1 / (1 + (d / range)^2). 0 means never.
  float range = 0;
  /// A point on the vertical about which a point light turns, if that is not the camera's target.
  std::optional<glm::vec3> pivot;
};

inline constexpr std::size_t kMaxLights = 8;

struct Camera {
  /// Takes world space to the camera's: x right, y up, z toward the viewer.
  [[nodiscard]] glm::mat4 view_matrix() const;

  glm::vec3 eye{0, 0, 0};
  glm::vec3 target{0, 0, -1};
  glm::vec3 up{0, 1, 0};
  float field_of_view = 45;  ///< Vertical, in degrees.
  float near = 0.05F;        ///< Nothing nearer is drawn.
};

/// The part of a scene that may change from frame to frame at no cost.
struct View {
  Camera camera;
  std::vector<Light> lights = std::vector<Light>(1);  ///< 1 to kMaxLights.
  float ambient = 0.2F;
  float time = 0.1F;  ///< In seconds. At 0, the water's matrix would not be turned.
};

struct Scene {
  [[nodiscard]] std::size_t triangle_count() const;
  [[nodiscard]] Box bounds() const;

  std::string name;
  std::vector<Object> objects;
  std::vector<Material> materials;
  View view;
  /// Where models find its maps in their own forms. Copies of the scene share it.
  std::shared_ptr<Conversions> conversions = std::make_shared<Conversions>();
};

/// One white light from a direction in the camera's space.
Light light_from(glm::vec3 direction, const Camera& camera);

/// The view with each light carried a fraction of the way round: a directional one about the line
/// of sight, a point light about the vertical through its pivot or the camera's target.
View with_lights_turned(View view, float turns);
/// The same for the eye, about the vertical through its target.
View with_eye_turned(View view, float turns);
/// What would be seen if the objects turned about that vertical: the eye and the lights go the
/// other way together.
View with_objects_turned(View view, float turns);

}  // namespace retrobump
