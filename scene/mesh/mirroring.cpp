#include "scene/mesh/mirroring.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <map>
#include <tuple>

#include "raster/error.hpp"

namespace retrobump {
namespace {

/// A span is the stretch from one whole coordinate to the next.
class CoordinateFolder {
 public:
  CoordinateFolder(const Mesh& mesh, int axis)
      : source_(&mesh), coordinate_(axis == 0 ? &Vertex::u : &Vertex::v) {}

  Mesh fold() {
    double pieces = 0;
    for (const Triangle& triangle : source_->triangles) {
      const auto [first, last] = spans_of(triangle);
      pieces += 2 * (last - first) + 1;
    }
    if (pieces > kMaxTriangles) {
      throw Error(
          "cutting the faces where a map is mirrored passes the limit of 5,000,000 triangles; "
          "repeat the map less often");
    }
    for (const Triangle& triangle : source_->triangles) {
      const auto [first, last] = spans_of(triangle);
      for (int i = 0; i <= static_cast<int>(last - first); ++i) add_piece(triangle, first + i);
    }
    folded_.is_two_sided = source_->is_two_sided;
    return std::move(folded_);
  }

 private:
  [[nodiscard]] double at(std::uint32_t corner) const {
    return source_->vertices[corner].*coordinate_;
  }

  [[nodiscard]] std::pair<double, double> spans_of(const Triangle& triangle) const {
    const auto& [a, b, c] = triangle.corners;
    const auto [low, high] = std::minmax({at(a), at(b), at(c)});
    return {std::floor(low), std::max(std::ceil(high) - 1, std::floor(low))};
  }

  void add_piece(const Triangle& triangle, double span) {
    std::vector<std::uint32_t> outline;
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t from = triangle.corners[i];
      const std::uint32_t to = triangle.corners[(i + 1) % 3];
      if (at(from) >= span && at(from) <= span + 1)
        outline.push_back(vertex_at(from, from, at(from), span));
      const auto [low, high] = at(from) < at(to) ? std::pair(from, to) : std::pair(to, from);
      for (const double line : {low == from ? span : span + 1, low == from ? span + 1 : span}) {
        if (at(low) < line && line < at(high)) outline.push_back(vertex_at(low, high, line, span));
      }
    }
    for (std::size_t i = 2; i < outline.size(); ++i)
      folded_.triangles.push_back({{outline[0], outline[i - 1], outline[i]}});
  }

  /// Both faces of an edge work from its low end, and so meet exactly.
  std::uint32_t vertex_at(std::uint32_t low, std::uint32_t high, double coordinate, double span) {
    const auto [entry, is_new] =
        made_.try_emplace({low, high, coordinate, span}, folded_.vertices.size());
    if (!is_new) return entry->second;
    Vertex vertex = source_->vertices[low];
    if (low != high) {
      const auto share = static_cast<float>((coordinate - at(low)) / (at(high) - at(low)));
      vertex = vertex_between(vertex, source_->vertices[high], share);
    }
    const bool is_mirrored = std::fmod(span, 2) != 0;
    vertex.*coordinate_ =
        static_cast<float>(is_mirrored ? span + 1 - coordinate : coordinate - span);
    if (is_mirrored) vertex.handedness = -vertex.handedness;
    if (is_mirrored && coordinate_ == &Vertex::u) vertex.tangent = -vertex.tangent;
    folded_.vertices.push_back(vertex);
    return entry->second;
  }

  const Mesh* source_;
  float Vertex::*coordinate_;
  Mesh folded_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, double, double>, std::uint32_t> made_;
};

}  // namespace

void fold_coordinates(Mesh& mesh, int axis) { mesh = CoordinateFolder(mesh, axis).fold(); }

}  // namespace retrobump
