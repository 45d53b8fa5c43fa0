#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <map>
#include <set>

#include "raster/error.hpp"
#include "scene/camera/framing.hpp"
#include "scene/description.hpp"
#include "scene/lamp_paths.hpp"
#include "scene/maps/material_maker.hpp"
#include "scene/mesh/mesh_file.hpp"
#include "scene/mesh/mirroring.hpp"
#include "scene/mesh/shapes.hpp"

namespace retrobump {
namespace {

Mesh make_shape(Shape shape, const ObjectDescription& object, Grid grid) {
  switch (shape) {
    case Shape::rectangle: return make_rectangle(object.size, grid);
    case Shape::crease: return make_crease(object.angle);
    case Shape::cylinder: return make_cylinder(object.height, grid);
    case Shape::sphere: return make_sphere(grid);
    case Shape::disc: return make_disc(grid);
    case Shape::torus: break;
  }
  return make_torus(object.tube, grid);
}

/// Quarter turns are exact, so that walls which meet leave no crack.
glm::mat4 rotation_about(int axis, float degrees) {
  glm::mat4 matrix(1);
  matrix = glm::rotate(matrix, glm::radians(degrees), glm::vec3(matrix[axis]));
  if (std::fmod(degrees, 90.0F) == 0) {
    for (int column = 0; column < 3; ++column) matrix[column] = glm::round(matrix[column]);
  }
  return matrix;
}

glm::mat4 rotated(glm::mat4 matrix, glm::vec3 degrees) {
  for (const int axis : {2, 1, 0}) matrix *= rotation_about(axis, degrees[axis]);
  return matrix;
}

void place(Mesh& mesh, const ObjectDescription& object, glm::vec2 repeat) {
  mesh.is_two_sided = object.is_two_sided.value_or(mesh.is_two_sided);
  const glm::vec2 offset = object.offset.value_or(glm::vec2(0));
  const glm::vec3 pivot = object.pivot.value_or(glm::vec3(0));
  for (Vertex& vertex : mesh.vertices) {
    vertex.u = (vertex.u * object.repeat.x + offset.x) * repeat.x;
    vertex.v = (vertex.v * object.repeat.y + offset.y) * repeat.y;
    vertex.position -= pivot;
  }
  const glm::mat4 matrix = glm::scale(
      rotated(glm::translate(glm::mat4(1), object.position), object.rotate), object.scale);
  if (matrix != glm::mat4(1)) transform(mesh, matrix);
}

class SceneBuilder {
 public:
  explicit SceneBuilder(LoadedScene& loaded)
      : loaded_(&loaded), description_(&loaded.description), materials_(loaded) {}

  void build() {
    if (description_->objects.empty()) fail("it has nothing to draw; add an [[object]]");
    add_named_materials();
    for (const ObjectDescription& object : description_->objects) {
      if (!object.shape) ++meshes_[object.mesh].uses_left;
    }
    for (const ObjectDescription& object : description_->objects) {
      object.shape ? add_shape(*object.shape, object) : add_mesh(object);
    }
    materials_.count_strengths();
    if (description_->rotate) rotate_all(*description_->rotate);
    View& view = loaded_->scene.view;
    view = {camera(), {}, description_->ambient, description_->time};
    for (const LightDescription& light : description_->lights)
      view.lights.push_back(light.placed_for(view.camera));
    keep_lamps_within_walls(loaded_->scene);
  }

 private:
  struct SharedMesh {
    std::optional<MeshModel> model;
    int uses_left = 0;
  };

  [[nodiscard]] std::string source() const {
    return description_->file.empty() ? description_->name : description_->file.string();
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{}: {}", source(), cause));
  }

  /// Those in use, in the order of their declaration.
  void add_named_materials() {
    std::set<std::string_view> used;
    for (const ObjectDescription& object : description_->objects) used.insert(object.material);
    for (const MaterialDescription& material : description_->materials) {
      if (used.contains(material.name)) named_[material.name] = materials_.add(material);
    }
  }

  [[nodiscard]] std::size_t named(const std::string& name) const {
    if (!named_.contains(name)) fail(fmt::format("there is no material '{}'; declare it", name));
    return named_.at(name);
  }

  void make_room_for(std::size_t triangles) {
    triangles_ += triangles;
    if (triangles_ > kMaxTriangles) {
      fail("the scene has more than the limit of 5,000,000 triangles; use fewer");
    }
  }

  void add_shape(Shape shape, const ObjectDescription& object) {
    // A mirror's picture is placed at the vertices, so it needs many.
    constexpr Grid kMirrorGrid{48, 48};
    const std::size_t material =
        object.material.empty() ? materials_.add({}) : named(object.material);
    const bool is_bare_mirror = shape == Shape::rectangle && !object.faces && !object.grid &&
                                materials_.description_of(material).mirror > 0;
    const Grid grid = is_bare_mirror ? kMirrorGrid : grid_of(object);
    make_room_for(std::size_t{2} * grid.columns * grid.rows);
    add({make_shape(shape, object, grid), material}, object);
  }

  void add_mesh(const ObjectDescription& object) {
    auto& [shared, uses_left] = meshes_[object.mesh];
    if (!shared) shared = read_mesh_file(object.mesh, loaded_->notes, loaded_->files);
    MeshModel& model = *shared;
    const bool is_last_use = --uses_left == 0;
    for (Object& part : model.objects) {
      make_room_for(part.mesh.triangles.size());
      Object copy{is_last_use ? std::move(part.mesh) : part.mesh,
                  object.material.empty()
                      ? materials_.add(model.materials[part.material], &model.images)
                      : named(object.material)};
      if (!object.fit) transform(copy.mesh, model.to_saved_place);
      add(std::move(copy), object);
    }
    if (is_last_use) shared.reset();
  }

  /// Neighbours that are drawn alike become one object, which costs a model less.
  void add(Object part, const ObjectDescription& object) {
    place(part.mesh, object, description_->repeat.value_or(glm::vec2(1)));
    const MaterialDescription& material = materials_.description_of(part.material);
    for (const auto& [axis, wrap] : {std::pair(0, material.wrap_u), {1, material.wrap_v}}) {
      if (wrap != Wrapping::mirror) continue;
      triangles_ -= part.mesh.triangles.size();
      naming(source(), [&, axis = axis] { fold_coordinates(part.mesh, axis); });
      make_room_for(part.mesh.triangles.size());
    }
    std::vector<Object>& objects = loaded_->scene.objects;
    if (!objects.empty() && objects.back().material == part.material &&
        objects.back().mesh.is_two_sided == part.mesh.is_two_sided) {
      append(objects.back().mesh, part.mesh);
    } else {
      objects.push_back(std::move(part));
    }
  }

  void rotate_all(glm::vec3 degrees) {
    const glm::vec3 middle = loaded_->scene.bounds().centre();
    const glm::mat4 matrix =
        glm::translate(rotated(glm::translate(glm::mat4(1), middle), degrees), -middle);
    for (Object& object : loaded_->scene.objects) transform(object.mesh, matrix);
  }

  [[nodiscard]] Camera camera() const {
    return naming(source(), [&] {
      return choose_camera(loaded_->scene, description_->camera, description_->size,
                           loaded_->notes);
    });
  }

  LoadedScene* loaded_;
  const SceneDescription* description_;
  MaterialMaker materials_;
  std::map<std::string, std::size_t> named_;
  std::map<std::string, SharedMesh> meshes_;
  std::size_t triangles_ = 0;
};

}  // namespace

Grid grid_of(const ObjectDescription& object) {
  if (object.grid) return {object.grid->x, object.grid->y};
  const int faces = object.faces.value_or(0);
  const auto side = [](double quads) { return static_cast<int>(std::lround(std::sqrt(quads))); };
  if (object.shape == Shape::cylinder) return {std::max(faces / 2, 3), 1};
  if (object.shape == Shape::sphere || object.shape == Shape::torus) {
    const int rows = std::max(side(faces / 4.0), 3);
    return {2 * rows, rows};
  }
  if (object.shape == Shape::disc) {
    const int rings = std::max(side(faces / 16.0), 1);
    return {8 * rings, rings};
  }
  const int rows = std::max(side(faces / 2.0), 1);
  return {rows, rows};
}

LoadedScene build_scene(SceneDescription description) {
  LoadedScene loaded{.description = std::move(description)};
  loaded.scene.name = loaded.description.name;
  if (!loaded.description.file.empty()) loaded.files.push_back(loaded.description.file);
  SceneBuilder(loaded).build();
  std::set<std::string> heard;
  std::erase_if(loaded.notes, [&](const std::string& note) { return !heard.insert(note).second; });
  return loaded;
}

}  // namespace retrobump
