// A scene's meshes on their way to a chip, for any driver.
#pragma once

#include <glm/mat3x3.hpp>
#include <string_view>
#include <vector>

#include "hwmodels/host/projected_mesh.hpp"
#include "hwmodels/model.hpp"
#include "scene/scene.hpp"

namespace retrobump::host {

Lighting lighting_of(const View& view);
inline bool stays_grey(const Lighting& lighting, glm::vec3 tint) {
  return lighting.is_grey && tint == glm::vec3(tint.r);
}
/// For one material's vertices.
Lighting with_tint(Lighting lighting, glm::vec3 tint);

/// Depth runs from the nearest to the farthest corner of `bounds`, to make the most of 16 bits.
Projection projection_of(const Camera& camera, Size size, const Box& bounds);

/// The mean tangent, bitangent and normal of the part of a mesh that faces the eye, from a sample
/// of its triangles. A column is short where the directions disagree.
glm::mat3 mean_frame(const Mesh& mesh, glm::vec3 eye);

/// What a recipe can do beyond one diffuse light.
struct Abilities {
  bool highlights = false;
  bool bumps_from_every_light = false;
  bool environment_maps = false;
  bool clamping = false;
  bool cut_outs = false;
  bool mirrors = false;
};

/// The one line, if any, that says what a recipe leaves out of a scene.
Notes omissions_of(const Scene& scene, const Settings& settings, Abilities abilities);

class Geometry {
 public:
  explicit Geometry(const Scene& scene);

  /// See ProjectedMesh::slice_deep_triangles().
  void slice_deep_triangles() {
    for (Part& part : parts_) part.projected.slice_deep_triangles();
  }

  [[nodiscard]] std::size_t side_count() const { return parts_.size(); }

  /// Fills the vertex streams of one job by calling for_each_vertex(), on any thread.
  using VertexProgram = FunctionRef<void(const Object&, Backend, VertexJob&)>;

  /// Runs `program` on all vertices. `emit(object, projected)` then sends each side of each object.
  /// What it is given lasts until the next call.
  template <class Emit>
  void for_each_side(const Shot& shot, std::size_t streams, Rasterizer& rasterizer,
                     VertexProgram program, const Emit& emit) {
    project(shot, streams, rasterizer, program);
    for (Part& part : parts_) emit(*part.object, part.projected);
  }

 private:
  struct Part {
    const Object* object;
    ProjectedMesh projected;
  };

  /// Some of one part's vertices.
  struct Slice {
    std::size_t part, first, end;
    bool needs_clipping = false;
  };

  void add_part(const Object& object, Side side);
  void project(const Shot& shot, std::size_t streams, Rasterizer& rasterizer,
               VertexProgram program);

  Box bounds_;
  std::unique_ptr<VertexArrays> arrays_ = std::make_unique<VertexArrays>();
  std::size_t vertex_count_ = 0;
  bool renumbers_corners_ = false;   ///< A lone part uses its mesh's own triangles.
  std::vector<Triangle> triangles_;  ///< Otherwise, those of all parts in turn.
  std::vector<Part> parts_;
  std::vector<Slice> slices_;
  std::vector<std::size_t> task_starts_;  ///< A thread takes the slices from one to the next.
};

/// The draws of one frame. It counts each object's passes, and keeps only one of them if the shot
/// asks for that.
template <class Draw>
class DrawList {
 public:
  void begin_frame(const Shot& shot, Cost& cost) {
    draws_.clear();
    only_pass_ = shot.only_pass;
    cost_ = &cost;
    cost.passes = 0;
    cost.fetches = 0;
  }

  void begin_object() { object_ = {}; }

  /// `isolate(draw)` must turn a later pass into one that can be seen alone.
  void add(const Draw& draw, int fetches, void (*isolate)(Draw&) = nullptr) {
    if (!only_pass_ || *only_pass_ == object_.passes) draws_.push_back(draw);
    if (only_pass_ == object_.passes && isolate != nullptr) isolate(draws_.back());
    cost_->passes = std::max(cost_->passes, ++object_.passes);
    cost_->fetches = std::max(cost_->fetches, object_.fetches += fetches);
  }

  std::vector<Draw>& draws() { return draws_; }
  [[nodiscard]] const std::vector<Draw>& draws() const { return draws_; }

 private:
  std::vector<Draw> draws_;
  std::optional<int> only_pass_;
  Cost object_;
  Cost* cost_ = nullptr;
};

template <class Pixel>
std::size_t texels_in(const std::vector<Image<Pixel>>& images) {
  std::size_t texels = 0;
  for (const Image<Pixel>& image : images) texels += image.pixels.size();
  return texels;
}

}  // namespace retrobump::host
