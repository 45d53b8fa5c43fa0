#include "hwmodels/host/projected_mesh.hpp"

namespace retrobump::host {

VertexJob ProjectedMesh::job_for(const Projection& projection, std::size_t first,
                                 std::size_t end) const {
  static_assert(sizeof(Vertex) == 3 * sizeof(Quad));
  VertexJob job{.vertices = reinterpret_cast<const Quad*>(mesh_->vertices.data()),
                .first = first,
                .end = end,
                .facing = side_ == Side::outside ? 1.0F : -1.0F,
                .projection = &projection,
                .positions = &arrays_->positions[first_vertex_]};
  for (std::size_t index = 0; AlignedVector<Quad> & stream : arrays_->streams)
    job.streams.at(index++) = &stream[first_vertex_];
  return job;
}

void ProjectedMesh::list_triangles(const Projection& projection, bool needs_clipping,
                                   std::span<const FacePatch> patches) {
  list_ = own_;
  first_clip_vertex_ = static_cast<std::uint32_t>(arrays_->positions.size());
  clip_vertices_.clear();
  patches_ = patches;
  if (!patches.empty()) {
    lay_out_patches();
  } else if (!own_.empty() && (needs_clipping || may_slice(projection))) {
    clip(projection);
  }
}

std::array<Attribute, 4> ProjectedMesh::colour(std::size_t stream, bool is_grey,
                                               float alpha) const {
  const auto channel = [&](Channel which) { return attribute(stream, is_grey ? kBlue : which); };
  return {channel(kBlue), channel(kGreen), channel(kRed), Attribute::all(alpha)};
}

}  // namespace retrobump::host
