// The step in brightness across shared polygon edges. docs/debate.md gives the method.
#pragma once

#include <vector>

#include "hwmodels/model.hpp"
#include "lab/edges.hpp"

namespace retrobump::lab {

/// In levels of 255 of Rec. 601 luma.
struct Steps {
  void add(const SeenEdge& edge, double step);

  double mean = 0;     ///< Along all edges, by their length on the screen.
  double largest = 0;  ///< The mean along the worst edge.
  std::size_t edges = 0;
  double length = 0;
};

struct Seams {
  void add(const SeenEdge& edge, double step);

  Steps smooth;
  Steps creased;  ///< The smooth edges whose faces do not lie in one plane.
  Steps uv_seams, hard_edges;
};

struct SeamEstimate {
  Seams seams;
  /// What the same estimate reads along lines through the faces, where there is no edge.
  double noise_floor = 0;
};

/// Measures a scene's edges as its camera sees them. The scene must outlive the gauge.
class SeamGauge {
 public:
  SeamGauge(const Scene& scene, Size size, Rasterizer& rasterizer);

  /// Has the model shade points on each edge from both of its faces, before any dither. `view` has
  /// the scene's camera, and `materials` stand in for the scene's.
  [[nodiscard]] Seams measure(const Settings& settings, const View& view,
                              const std::vector<Material>& materials) const;
  [[nodiscard]] Seams measure(const Settings& settings) const {
    return measure(settings, scene_->view, scene_->materials);
  }

  /// From a picture alone. `smooth` is a seamless picture of the same scene, which takes out most
  /// of the texture.
  [[nodiscard]] SeamEstimate estimate(const Image<Argb>& picture, const Image<Argb>& smooth) const;

 private:
  const Scene* scene_;
  Size size_;
  Backend backend_;
  std::vector<std::vector<SeenEdge>> edges_;
};

}  // namespace retrobump::lab
