#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/aligned_vector.hpp"
#include "hwmodels/host/face_patch.hpp"
#include "hwmodels/host/vertex_program.hpp"
#include "scene/mesh/mesh.hpp"

namespace retrobump::host {

enum class Side { outside, inside };

/// The vertices of all meshes in screen space. Sharing them lets a walker set up the triangles of
/// neighbouring draws together.
struct VertexArrays {
  AlignedVector<Quad> positions;
  std::vector<AlignedVector<Quad>> streams;
};

/// A vertex that clipping made, as a blend of its triangle's corners.
struct ClipVertex {
  Triangle source;
  std::array<float, 3> weights;
};

/// One side of a mesh in screen space, clipped to the near plane and the guard band. Triangles keep
/// their numbers: the largest piece of a cut one takes its place, and the rest come last.
class ProjectedMesh {
 public:
  /// The mesh's vertices lie in `arrays` from `first_vertex` on, and `triangles` are its own with
  /// that number added.
  ProjectedMesh(const Mesh& mesh, Side side, VertexArrays& arrays, std::uint32_t first_vertex,
                std::span<const Triangle> triangles)
      : mesh_(&mesh), side_(side), arrays_(&arrays), first_vertex_(first_vertex), own_(triangles) {}

  /// For the vertex program, which must see vertices `first` to `end` of the mesh.
  [[nodiscard]] VertexJob job_for(const Projection& projection, std::size_t first,
                                  std::size_t end) const;
  /// Follows the vertex program, and may add to the arrays. Any `patches` take the place of the
  /// mesh's triangles.
  void list_triangles(const Projection& projection, bool needs_clipping,
                      std::span<const FacePatch> patches);

  /// From now on, also cuts each of the mesh's triangles that reaches far into the distance into
  /// slices. A chip that takes its mip level from one place in a triangle blurs the rest of it.
  void slice_deep_triangles();

  [[nodiscard]] Triangles triangles() const { return {arrays_->positions.data(), list_}; }
  /// Drops the faces that look away.
  [[nodiscard]] Cull cull() const {
    return side_ == Side::outside ? Cull::clockwise : Cull::counterclockwise;
  }
  [[nodiscard]] Attribute attribute(std::size_t stream, int component) const {
    return Attribute::of(arrays_->streams[stream].data(), component);
  }
  /// A stream that holds blue, green and red, as attributes that are equal where the light is grey.
  [[nodiscard]] std::array<Attribute, 4> colour(std::size_t stream, bool is_grey,
                                                float alpha) const;

  /// The mesh's triangles before clipping.
  [[nodiscard]] std::span<const Triangle> own_triangles() const { return own_; }
  [[nodiscard]] std::uint32_t first_vertex() const { return first_vertex_; }

  /// These come after all meshes' own vertices. Their streams are blended as numbers, so a driver
  /// that packs words into one must redo those.
  [[nodiscard]] std::uint32_t first_clip_vertex() const { return first_clip_vertex_; }
  [[nodiscard]] std::span<const ClipVertex> clip_vertices() const { return clip_vertices_; }
  [[nodiscard]] std::span<Quad> stream(std::size_t index) { return arrays_->streams[index]; }

  /// Null unless patches are drawn. Those must keep their numbers in every draw, so a draw that
  /// leaves one out sends this in its place. It lies behind them all.
  [[nodiscard]] const Triangle* hidden_patch() const {
    return patches_.empty() ? nullptr : &clipped_list_.back();
  }

  /// For a chip that rounds each triangle's texture planes so coarsely that two faces would read
  /// different places: gives all corners of each patch its point's value of this texture
  /// coordinate.
  void pin_coordinate_of_patches(std::size_t stream, int component, bool is_clamped);

 private:
  [[nodiscard]] bool may_slice(const Projection& projection) const;
  void clip(const Projection& projection);
  void clip_triangle(const Projection& projection, std::size_t number);
  void lay_out_patches();
  void blend_streams();

  const Mesh* mesh_;
  Side side_;
  VertexArrays* arrays_;
  std::uint32_t first_vertex_;
  std::uint32_t first_clip_vertex_ = 0;
  float longest_edge_ = 0;  ///< 0 if nothing is to be sliced.
  std::span<const Triangle> own_, list_;
  std::span<const FacePatch> patches_;
  std::vector<Triangle> clipped_list_;
  std::vector<ClipVertex> clip_vertices_;
};

}  // namespace retrobump::host
