#include "lab/seams/seams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lab/compare/luma.hpp"
#include "raster/error.hpp"
#include "scene/resample.hpp"

namespace retrobump::lab {
namespace {

/// The base map's pattern cannot jump at a smooth edge, but its contrast would magnify any error.
Image<Argb> mean_colour_of(const ColourMap& map) { return resample_colours(*map, {1, 1}); }

/// Of the samples from `first` on, against those from `second` on.
double mean_step(std::span<const PixelSample> samples, std::size_t first, std::size_t second,
                 std::size_t count) {
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i)
    sum += std::abs(luma_of(samples[first + i].colour) - luma_of(samples[second + i].colour));
  return sum / static_cast<double>(count);
}

}  // namespace

void Steps::add(const SeenEdge& edge, double step) {
  length += edge.length;
  mean += (step - mean) * edge.length / length;
  largest = std::max(largest, step);
  ++edges;
}

void Seams::add(const SeenEdge& edge, double step) {
  (edge.kind == EdgeKind::smooth ? smooth
   : edge.kind == EdgeKind::hard ? hard_edges
                                 : uv_seams)
      .add(edge, step);
  if (edge.kind == EdgeKind::smooth && edge.is_creased) creased.add(edge, step);
}

SeamProbe::SeamProbe(const Scene& scene, Settings settings, std::vector<Material> materials)
    : scene_(&scene),
      settings_(std::move(settings)),
      materials_(std::move(materials)),
      parts_(scene.objects.size()) {
  if (!settings_.model().draws_scene_triangles) {
    throw Error(
        fmt::format("{} does not draw the mesh's own triangles, so it has no seams to measure; "
                    "choose another model",
                    settings_.model().name));
  }
}

std::vector<PixelSample> SeamProbe::shade(std::size_t object, const View& view, Backend backend,
                                          std::span<const host::FacePatch> patches) {
  Part& part = parts_[object];
  if (!part.renderer) {
    const Object& source = scene_->objects[object];
    Material material = materials_[source.material];
    material.base = scene_->conversions->of<mean_colour_of>(material.base);
    material.least_alpha = 0;  // or a mean alpha below it would discard every sample
    part.alone = {.objects = {{{source.mesh.vertices, source.mesh.triangles}}},
                  .materials = {material},
                  .view = view,
                  .conversions = scene_->conversions};
    part.renderer = settings_.prepare(part.alone);
  }
  constexpr int kMiddle = host::FacePatch::kSide;
  std::vector<PixelSample> shaded(patches.size());
  for (std::uint32_t number = 0; PixelSample & sample : shaded)
    sample = {number++, kMiddle, kMiddle};
  Rasterizer rasterizer(backend, make_sample_walker(backend, shaded));
  part.renderer->draw({.view = view, .size = {2 * kMiddle, 2 * kMiddle}, .patches = patches},
                      rasterizer, untouched_);
  return shaded;
}

SeamGauge::SeamGauge(const Scene& scene, const View& view, Size size, Rasterizer& rasterizer)
    : scene_(&scene),
      backend_(rasterizer.backend()),
      edges_(find_seen_edges(scene, view, size, rasterizer)) {
  for (std::size_t index = 0; const Object& object : scene.objects) {
    patches_.emplace_back(object.mesh, scene.materials[object.material].relief.size(),
                          edges_[index++]);
  }
}

bool SeamGauge::sees_smooth_edges() const {
  return std::ranges::any_of(edges_, [](const std::vector<SeenEdge>& edges) {
    return std::ranges::find(edges, EdgeKind::smooth, &SeenEdge::kind) != edges.end();
  });
}

Seams SeamGauge::measure(const Settings& settings) const {
  SeamProbe probe(*scene_, settings, scene_->materials);
  return measure_each(probe, scene_->view);
}

Seams SeamGauge::measure_each(SeamProbe& probe, const View& view, EdgeVisitor visit) const {
  Seams seams;
  Steps control;
  for (std::size_t object = 0; object < edges_.size(); ++object) {
    if (edges_[object].empty()) continue;
    const std::vector<PixelSample> shaded =
        probe.shade(object, view, backend_, patches_[object].patches);
    for (std::size_t index = 0; const SeenEdge& edge : edges_[object]) {
      const auto [first, first_control] = patches_[object].runs[index++];
      const std::size_t count = edge.points.size();
      const double step = mean_step(shaded, first, first + count, count);
      seams.add(edge, step);
      visit(edge, step);
      if (first_control) control.add(edge, mean_step(shaded, first, *first_control, count));
    }
  }
  seams.noise_floor = control.mean;
  return seams;
}

double SeamGauge::mean_smooth_step(SeamProbe& probe, const View& view) const {
  Steps steps;
  for (std::size_t object = 0; object < edges_.size(); ++object) {
    const auto& [patches, of_smooth_edges, runs] = patches_[object];
    if (of_smooth_edges == 0) continue;
    const std::vector<PixelSample> shaded =
        probe.shade(object, view, backend_, std::span(patches).first(of_smooth_edges));
    for (std::size_t index = 0; const SeenEdge& edge : edges_[object]) {
      const std::size_t first = runs[index++].first;
      const std::size_t count = edge.points.size();
      if (edge.kind == EdgeKind::smooth)
        steps.add(edge, mean_step(shaded, first, first + count, count));
    }
  }
  return steps.mean;
}

}  // namespace retrobump::lab
