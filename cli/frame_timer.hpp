#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "cli/stopwatch.hpp"
#include "hwmodels/model.hpp"

namespace retrobump::cli {

struct Timings {
  [[nodiscard]] double best() const { return std::ranges::min(milliseconds); }
  [[nodiscard]] double median() const {
    std::vector<double> sorted = milliseconds;
    std::ranges::sort(sorted);
    return sorted[sorted.size() / 2];
  }

  std::vector<double> milliseconds;
};

/// Times whole frames, from mesh vertices to a finished frame buffer, with the light moved for
/// each. Only the meshes and the converted textures are kept between them.
class FrameTimer {
 public:
  FrameTimer(const Scene& scene, const Settings& settings, Size size, Rasterizer& rasterizer)
      : view_(&scene.view),
        size_(size),
        rasterizer_(&rasterizer),
        renderer_(settings.model().prepare(scene, settings)) {}

  /// Draws two frames to warm up, then times `frames` more.
  void run(int frames) {
    for (int index = -2; index < frames; ++index) {
      const Shot shot{with_lights_turned(*view_, static_cast<float>(index) / 64), size_};
      const double time = milliseconds_of([&] { renderer_->draw(shot, *rasterizer_, frame); });
      if (index >= 0) timings.milliseconds.push_back(time);
    }
  }

  Frame frame;
  Timings timings;

 private:
  const View* view_;
  Size size_;
  Rasterizer* rasterizer_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace retrobump::cli
