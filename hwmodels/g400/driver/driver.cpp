#include "hwmodels/g400/driver/driver.hpp"

#include "hwmodels/embm/effect.hpp"
#include "hwmodels/g400/driver/choices.hpp"
#include "hwmodels/g400/driver/conversion.hpp"
#include "hwmodels/g400/driver/patterns.hpp"
#include "hwmodels/g400/stage_table.hpp"
#include "hwmodels/g400/trace.hpp"

namespace retrobump::g400 {
namespace {

void configure(const Settings& settings, FrameState& state) {
  state.variant = {.transposes_matrix = settings[embm::kTransposedSwitch],
                   .swaps_channels = settings[embm::kSwappedChannelsSwitch],
                   .offsets = settings[embm::kOffsetsSwitch],
                   .divides_by_127 = settings[kDivisor127Switch],
                   .luminance_passes_one = settings[kUnclampedLuminanceSwitch]};
}

class Driver final : public Renderer {
 public:
  Driver(const Scene& scene, const Settings& settings)
      : effect_(scene, settings, {.format = settings[kBumpFormatSwitch]}, *this),
        state_{.target = settings[kTargetSwitch]} {
    configure(settings, state_);
  }

  [[nodiscard]] std::string trace() const override { return Trace::write(state_, draws_); }

 private:
  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    state_.size = shot.size;
    draws_.clear();
    for (const embm::Draw& draw : effect_.draws(shot, rasterizer, cost)) {
      draws_.push_back(
          {.triangles = draw.triangles,
           .cull = draw.cull,
           .diffuse = draw.diffuse,
           .base = draw.base,
           .bump = draw.bump,
           .environment = draw.environment,
           .alpha_mode = draw.least_alpha > 0 ? AlphaMode::greater_equal : AlphaMode::always,
           .alpha_reference = draw.least_alpha});
    }
    device_.draw(state_, draws_, rasterizer, frame);
  }

  embm::Effect effect_;
  FrameState state_;
  std::vector<Draw> draws_;
  Device device_;
};

}  // namespace

Model model() {
  return {.name = "g400",
          .summary = "Matrox G400: environment-mapped bump mapping",
          .title = [](const Settings&) { return "Matrox G400, EMBM"; },
          .exact_against =
              "The filter, the multiply and alpha blending as measured on a G450. The bump unit "
              "follows Direct3D. Its rounding, coverage, the interpolator and the mip choice are "
              "assumed",
          .recipes = recipes_of(embm::kRecipes),
          .switches = {kTargetSwitch, kBumpFormatSwitch, embm::kMatricesSwitch,
                       embm::kTransposedSwitch, embm::kSwappedChannelsSwitch, embm::kOffsetsSwitch,
                       kDivisor127Switch, kUnclampedLuminanceSwitch},
          .stages = stage_table,
          .chip = "g400",
          .make_renderer = make<Driver>,
          .trace_format = kTraceFormat,
          .read_trace = record<Trace, Device, configure>,
          .patterns = patterns,
          .last_stage = "dither",
          .map_formats = map_formats};
}

}  // namespace retrobump::g400
