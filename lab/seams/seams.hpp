// The step in brightness across shared polygon edges. docs/debate.md gives the method.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "hwmodels/model.hpp"
#include "lab/seams/edge_patches.hpp"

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
  /// The mean step that the same method reads inside one face, where no seam can be.
  double noise_floor = 0;
};

/// A model made ready to shade a scene's edges. It converts each object's maps once, however often
/// the lights or the camera then move. The scene must outlive it.
class SeamProbe {
 public:
  /// `materials` stand in for the scene's. Throws an Error if the model draws other triangles.
  SeamProbe(const Scene& scene, Settings settings, std::vector<Material> materials);

  /// One sample for each patch of one object.
  std::vector<PixelSample> shade(std::size_t object, const View& view, Backend backend,
                                 std::span<const host::FacePatch> patches);

 private:
  struct Part {
    Scene alone;
    std::unique_ptr<Renderer> renderer;  ///< Null until it is needed.
  };

  const Scene* scene_;
  Settings settings_;
  std::vector<Material> materials_;
  std::vector<Part> parts_;
  Frame untouched_;
};

using EdgeVisitor = FunctionRef<void(const SeenEdge&, double step)>;
inline constexpr auto kNoVisit = [](const SeenEdge& /*edge*/, double /*step*/) {};

/// Measures a scene's edges as its camera sees them. The scene must outlive the gauge.
class SeamGauge {
 public:
  SeamGauge(const Scene& scene, Size size, Rasterizer& rasterizer)
      : SeamGauge(scene, scene.view, size, rasterizer) {}
  /// With the camera of `view` in place of the scene's.
  SeamGauge(const Scene& scene, const View& view, Size size, Rasterizer& rasterizer);

  /// Has the model shade points on each edge from both of its faces, before any dither.
  [[nodiscard]] Seams measure(const Settings& settings) const;
  /// The same, which also tells `visit` of each edge. `view` has the gauge's camera.
  Seams measure_each(SeamProbe& probe, const View& view, EdgeVisitor visit = kNoVisit) const;
  /// Only `smooth.mean`, which takes less shading.
  double mean_smooth_step(SeamProbe& probe, const View& view) const;

  [[nodiscard]] bool sees_smooth_edges() const;
  /// For each object.
  [[nodiscard]] const std::vector<std::vector<SeenEdge>>& edges() const { return edges_; }

 private:
  const Scene* scene_;
  Backend backend_;
  std::vector<std::vector<SeenEdge>> edges_;
  std::vector<EdgePatches> patches_;
};

}  // namespace retrobump::lab
