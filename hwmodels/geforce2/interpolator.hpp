// The stages of section 2, wired for the triangles of one draw.
#pragma once

#include "hwmodels/geforce2/texture_stages.hpp"
#include "raster/graph.hpp"
#include "raster/simd/vector3.hpp"
#include "raster/units/compare.hpp"

namespace retrobump::geforce2::inline RETROBUMP_BACKEND {

inline ByteRamp colour_ramp(const Corners<F32>& values) {
  return byte_ramp({vertex_color(values[0]), vertex_color(values[1]), vertex_color(values[2])});
}

inline Vec3 interpolate_vector(const Ramp& x, const Ramp& y, const Ramp& z, const Weights& b) {
  return {interpolate(x, b), interpolate(y, b), interpolate(z, b)};
}

inline CubeCoordinates into_cube(const Vec3& direction) {
  return cube_select(direction.x, direction.y, direction.z);
}

/// From the tile's corners, with room for the roundings of interpolate_depth() there and elsewhere.
inline DepthRange depth_range_in_tile(const IntegerRamp& ramp, const Corners<EdgeFunction>& edges,
                                      int most) {
  constexpr int kLast = kMaxTileSide - 1;
  DepthRange range{most, 0, everywhere(true)};
  F32 largest_terms = 0.0F;
  for (int corner = 0; corner < 4; ++corner) {
    const Corners<F32> at = edge_values(edges, {corner % 2 * kLast, corner / 2 * kLast});
    const I32 depth = interpolate_depth(ramp, at, most);
    const F32 terms =
        abs(at[0] * ramp.rest.to_first) + abs(at[2] * ramp.rest.to_third) + abs(ramp.rest.base);
    largest_terms = max(largest_terms, terms);
    range = {min(range.least, depth), max(range.most, depth), range.is_known & (terms < 0x1p29F)};
  }
  const I32 slack = truncate(largest_terms * 0x1p-20F) + 2;
  return {range.least - slack, min(range.most, most - slack) + slack, range.is_known};
}

class Interpolator {
 public:
  Interpolator(Graph& graph, const CornerSource& corners, PerTriangle<SnappedTriangle> triangle)
      : graph_(&graph),
        corners_(corners),
        triangle_(triangle),
        edges_(edges_at_pixel()),
        weights_(graph.run<weights>(edges_, corners[kInverseW])) {}

  [[nodiscard]] Number depth(int bits) const {
    const int most = (1 << bits) - 1;
    return graph_->run<interpolate_depth>(ramp_of_depth(most), edges_, most);
  }
  [[nodiscard]] PerTriangle<DepthRange> depth_range(int bits) const {
    const int most = (1 << bits) - 1;
    return graph_->run<depth_range_in_tile>(
        ramp_of_depth(most), graph_->run<edge_functions>(triangle_, graph_->tile_origin()), most);
  }

  void probe_weights() const {
    graph_->probe("interpolate", {{"weight of vertex 0", weights_[&Weights::first]},
                                  {"weight of vertex 2", weights_[&Weights::third]}});
  }

  [[nodiscard]] Number colour(const Attribute& attribute) const {
    return graph_->run<interpolate_color>(graph_->run<colour_ramp>(corners_[attribute]),
                                          graph_->run<colour_weights>(weights_));
  }

  [[nodiscard]] PerFragment<SpanCoordinate> coordinate(const Attribute& attribute) const {
    return graph_->run<interpolate_coordinate>(graph_->run<coordinate_ramp>(corners_[attribute]),
                                               weights_);
  }

  [[nodiscard]] PerFragment<Vec3> vector(const std::array<Attribute, 3>& components) const {
    const auto of = [&](int axis) { return graph_->run<ramp>(corners_[components[axis]]); };
    return graph_->run<interpolate_vector>(of(0), of(1), of(2), weights_);
  }
  [[nodiscard]] PerFragment<CubeCoordinates> place_in_cube(
      const std::array<Attribute, 3>& direction) const {
    return graph_->run<into_cube>(vector(direction));
  }

  /// In widths of the texture, so that all textures of one aspect share it.
  [[nodiscard]] PerFragment<F32> squared_stride_of(const Attribute& s, const Attribute& t,
                                                   TextureShape shape) const {
    return graph_->run<squared_stride>(
        graph_->run<stride_terms>(graph_->run<corner_gradients>(triangle_), corners_[kInverseW],
                                  corners_[s], corners_[t], aspect_of(shape)),
        graph_->run<offset_of_tile>(triangle_, graph_->tile_origin()), graph_->pixel());
  }

 private:
  [[nodiscard]] PerTriangle<IntegerRamp> ramp_of_depth(int most) const {
    return graph_->run<depth_ramp>(triangle_, corners_[kDepth], static_cast<float>(most));
  }

  [[nodiscard]] PerFragment<Corners<F32>> edges_at_pixel() const {
    const auto edges = graph_->run<edge_functions>(triangle_, graph_->tile_origin());
    return graph_->either([&] { return graph_->run<edge_values>(edges, graph_->pixel()); },
                          [&] {
                            return graph_->run<narrow_edge_values>(graph_->run<narrow_edges>(edges),
                                                                   edges, graph_->pixel());
                          });
  }

  Graph* graph_;
  CornerSource corners_;
  PerTriangle<SnappedTriangle> triangle_;
  PerFragment<Corners<F32>> edges_;
  PerFragment<Weights> weights_;
};

}  // namespace retrobump::geforce2::inline RETROBUMP_BACKEND
