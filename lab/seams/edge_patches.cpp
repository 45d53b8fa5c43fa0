#include "lab/seams/edge_patches.hpp"

#include <algorithm>
#include <cmath>

namespace retrobump::lab {
namespace {

using host::FacePatch;

/// Enough for a steady noise floor.
constexpr std::size_t kMostControls = 8192;

/// A patch has at most one texel a pixel, so that both faces read the finest mip level.
float scale_for(const Mesh& mesh, Size map, const SeenEdge& edge) {
  float longest = 0;
  for (const EdgeFace& face : edge.faces) {
    const auto& corners = mesh.triangles[face.triangle].corners;
    for (int i = 0; i < 3; ++i) {
      const Vertex& a = mesh.vertices[corners[i]];
      const Vertex& b = mesh.vertices[corners[(i + 1) % 3]];
      longest = std::max(longest, glm::distance(glm::vec2(a.u, a.v), glm::vec2(b.u, b.v)));
    }
  }
  // A driver may round the map's sides up to a square power of two.
  const float texels = longest * 2 * static_cast<float>(std::max(map.width, map.height));
  return FacePatch::kSide / std::max<float>(texels, FacePatch::kSide);
}

}  // namespace

EdgePatches::EdgePatches(const Mesh& mesh, Size map, std::span<const SeenEdge> edges)
    : runs(edges.size()) {
  const auto add_runs = [&](const SeenEdge& edge, std::span<const EdgeFace> faces, int turn) {
    const std::size_t first = patches.size();
    const float scale = scale_for(mesh, map, edge);
    for (const EdgeFace& face : faces) {
      for (const EdgePoint& point : edge.points) {
        FacePatch& patch = patches.emplace_back(FacePatch{face.triangle, {}, scale, turn});
        patch.point[face.end] =
            std::round(point.along / FacePatch::kWeightStep) * FacePatch::kWeightStep;
        patch.point[face.start] = 1 - patch.point[face.end];
      }
    }
    return first;
  };
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].kind == EdgeKind::smooth) runs[i].first = add_runs(edges[i], edges[i].faces, 0);
  }
  of_smooth_edges = patches.size();

  const std::size_t control_stride = edges.size() / kMostControls + 1;
  for (std::size_t i = 0, smooth = 0; i < edges.size(); ++i) {
    if (edges[i].kind != EdgeKind::smooth) {
      runs[i].first = add_runs(edges[i], edges[i].faces, 0);
    } else if (smooth++ % control_stride == 0) {
      runs[i].control = add_runs(edges[i], std::span(edges[i].faces).first(1), 1);
    }
  }
}

}  // namespace retrobump::lab
