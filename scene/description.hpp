// A scene as a plain value: what a scene file or a command line says, before any mesh or map is
// read. docs/scenes.md explains the members, under the same names.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scene/maps/map_files.hpp"
#include "scene/scene.hpp"

namespace retrobump {

/// How to read a bump map: some of MapOptions::names() with their values.
using MapWords = std::map<std::string, std::string>;

/// Throws an Error that suggests the nearest valid value. An empty one is passed over.
MapOptions map_options_of(const MapWords& words);

/// Each is a path, "builtin:NAME", or empty for none.
struct MapSources {
  bool operator==(const MapSources&) const = default;

  /// Takes whatever `other` gives. New bumps drop the old ones, and the way to read those.
  void replace_with(const MapSources& other);

  std::string height_map, normal_map;  ///< One at most, with the next.
  std::string bump_map;                ///< From an MTL file, which does not say which it is.
  std::string base_map, env_map;
  MapWords reading;

  // Only an MTL file says the rest.
  std::optional<Channel> height_channel;   ///< In place of the luminance.
  float base_offset = 0, base_gain = 1;    ///< Of the base map's colours.
  std::string opacity_map;                 ///< Takes the place of the base map's alpha.
  std::optional<Channel> opacity_channel;  ///< In place of its alpha, or else its luminance.
};

inline constexpr std::string_view kBuiltinMapPrefix = "builtin:";

/// What a map shows past its edges.
enum class Wrapping { repeat, clamp, mirror };

struct MaterialDescription {
  bool operator==(const MaterialDescription&) const = default;

  std::string name;
  MapSources maps;
  std::optional<glm::vec3> colour;  ///< Tints the base map, or stands in for it.
  float strength = 1;
  float specular = 0;
  float shininess = 32;
  bool is_lit_by_environment = true;
  Wrapping wrap_u = Wrapping::repeat, wrap_v = Wrapping::repeat;
  float cut_out = 0;  ///< The alpha below which the surface is not drawn.
  /// If not, `colour` only stands in for a base map that cannot be read.
  bool colour_is_tint = true;
  float mirror = 0;
};

enum class Shape { rectangle, crease, cylinder, sphere, torus, disc };

struct ObjectDescription {
  std::optional<Shape> shape;
  std::string mesh;      ///< The path of a mesh file, if there is no shape.
  std::string material;  ///< A name. If empty, a shape is plain and a mesh keeps its own.

  glm::vec2 size{2};    ///< Of a rectangle.
  float angle = 30;     ///< Of a crease.
  float height = 1.6F;  ///< Of a cylinder.
  float tube = 0.45F;   ///< Of a torus.
  bool fit = true;      ///< Whether a mesh is centred, and scaled so that its longest side is 2.

  std::optional<bool> is_two_sided;  ///< If absent, only an open mesh is.

  std::optional<int> faces;        ///< About this many triangles...
  std::optional<glm::ivec2> grid;  ///< ...or exactly this many columns and rows of quads.

  /// Texture coordinates are multiplied by `repeat`, and then `offset` is added.
  glm::vec2 repeat{1};
  std::optional<glm::vec2> offset;

  /// The object is scaled and rotated about `pivot`, which is then put at `position`.
  std::optional<glm::vec3> pivot;
  glm::vec3 scale{1};
  glm::vec3 rotate{0};  ///< Degrees about x, then y, then z.
  glm::vec3 position{0};
};

struct Grid;
/// The quads that a shape is made of.
Grid grid_of(const ObjectDescription& object);

struct LightDescription {
  /// In the world's space.
  [[nodiscard]] Light placed_for(const Camera& camera) const;

  Light light;
  bool follows_camera = false;  ///< Its direction is in the camera's space, not the world's.
};

inline constexpr float kUsualFieldOfView = 30;

/// What is absent is chosen so that the objects fill the frame and show their shape.
struct CameraDescription {
  bool operator==(const CameraDescription&) const = default;

  std::optional<glm::vec3> eye, target;
  std::optional<float> near;
  std::optional<glm::vec3> up;
  std::optional<float> field_of_view;
};

/// By a model's name, the recipe that suits a scene.
using SuitedRecipes = std::map<std::string, std::string>;

/// As text, since scenes know nothing of models.
struct ModelChoice {
  bool operator==(const ModelChoice&) const = default;

  std::string name;
  std::string recipe;                 ///< Empty for the one that suits, or else the default.
  std::vector<std::string> switches;  ///< NAME=VALUE
  SuitedRecipes suited;
};

struct SceneDescription {
  /// Fixes the camera, lights and time at exactly these values.
  void set_view(const View& view);

  /// A built-in scene's near plane suits only its own eye, so it is then chosen anew.
  void move_eye(glm::vec3 eye);

  /// The triangle count asked of the first object that has one to change.
  [[nodiscard]] std::optional<int> faces() const;
  /// Changes it in all such objects. Throws an Error if there are none.
  void set_faces(int faces);

  std::string name;
  std::filesystem::path file;  ///< The scene file that it was read from, if any.

  ModelChoice model;
  Size size{640, 480};
  float strength = 1;  ///< Multiplies that of every material.
  MapSources maps;     ///< Replace those of every material.
  /// Degrees about x, then y, then z. All objects turn together, about their middle.
  std::optional<glm::vec3> rotate;
  std::optional<glm::vec2> repeat;  ///< Multiplies the texture coordinates of every object.

  CameraDescription camera;
  std::vector<LightDescription> lights{{.follows_camera = true}};
  float ambient = 0.2F;
  float time = 0.1F;

  std::vector<MaterialDescription> materials;
  std::vector<ObjectDescription> objects;
};

/// The values that a number may have, in a file and on the command line alike.
struct Range {
  /// Throws an Error that starts with `what` if `value` is outside it, or is not a number.
  void check(std::string_view what, double value) const;

  float low, high;
};

inline constexpr Range kCoordinateRange{-1e6F, 1e6F};
inline constexpr Range kLengthRange{1e-6F, 1e6F};
inline constexpr Range kFractionRange{0, 1};
inline constexpr Range kStrengthRange{-100, 100};
inline constexpr Range kRepeatRange{0.001F, 1000};
inline constexpr Range kShininessRange{1, 1000};
inline constexpr Range kFieldOfViewRange{0.1F, 170};
inline constexpr Range kFacesRange{1, kMaxTriangles};

/// One mesh file, framed to fit.
SceneDescription describe_mesh(const std::filesystem::path& path);

struct LoadedScene {
  SceneDescription description;
  Scene scene;
  /// Every file that was read for it: the scene file, meshes, their libraries and buffers, maps.
  std::vector<std::filesystem::path> files;
  Notes notes;
};

/// Reads the meshes and maps, and makes the shapes.
LoadedScene build_scene(SceneDescription description);

}  // namespace retrobump
