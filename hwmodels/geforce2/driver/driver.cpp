#include "hwmodels/geforce2/driver/driver.hpp"

#include <fmt/core.h>

#include "hwmodels/geforce2/driver/choices.hpp"
#include "hwmodels/geforce2/driver/conversion.hpp"
#include "hwmodels/geforce2/driver/patterns.hpp"
#include "hwmodels/geforce2/driver/recipes.hpp"
#include "hwmodels/geforce2/stage_table.hpp"
#include "hwmodels/geforce2/trace.hpp"
#include "raster/error.hpp"

namespace retrobump::geforce2 {
namespace {

class Driver final : public Renderer {
 public:
  Driver(const Scene& scene, const Settings& settings)
      : recipe_(settings.recipe(kRecipes)),
        geometry_(scene),
        state_(frame_state_of(settings)),
        held_(scene) {
    if (state_.layout != kArgb8888 && recipe_ >= Dot3Recipe::specular) {
      throw Error(
          fmt::format("the recipe {} keeps a term in the frame buffer's alpha; use target=32",
                      settings.recipe_name()));
    }
    for (const Material& material : scene.materials) maps_.emplace_back(material, held_);
    cost.texture_bytes = held_.bytes();
    omissions = host::omissions_of(scene, settings,
                                   {.highlights = has_highlight(recipe_),
                                    .bumps_from_every_light = recipe_ != Dot3Recipe::one_pass,
                                    .clamping = true,
                                    .cut_outs = true});
    held_.note_shrunk_maps(omissions);
  }

  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    const host::Lighting lighting = host::lighting_of(shot.view);
    list_.begin_frame(shot, cost);
    geometry_.for_each_side(
        shot, stream_of(recipe_, lighting.count, kLightVector), rasterizer,
        [&](const Object& /*object*/, Backend backend, host::VertexJob& job) {
          for_backend(backend, [&]<Backend B>() { dot3_vertices<B>(lighting, recipe_, job); });
        },
        [&](const Object& object, const host::ProjectedMesh& mesh) {
          send_passes(recipe_, shot.view, maps_[object.material], shared_, mesh, list_);
        });
    state_.size = shot.size;
    device_.draw(state_, list_.draws(), rasterizer, frame);
  }

  [[nodiscard]] std::string trace() const override { return Trace::write(state_, list_.draws()); }

 private:
  Dot3Recipe recipe_;
  host::Geometry geometry_;
  FrameState state_;
  host::HeldMaps held_;
  SharedMaps shared_;
  std::vector<Dot3Maps> maps_;
  host::DrawList<Draw> list_;
  Device device_;
};

}  // namespace

void configure(const Settings& settings, FrameState& state) {
  state.rounding = settings[kRoundingSwitch];
}

FrameState frame_state_of(const Settings& settings) {
  FrameState state = settings[kTargetSwitch];
  configure(settings, state);
  return state;
}

Model model() {
  return {.name = "geforce2",
          .summary = "NVIDIA GeForce 2: Dot3 in the register combiners",
          .title = [](const Settings&) { return "NVIDIA GeForce 2, Dot3"; },
          .exact_against =
              "Whole frames of its descendant, the Xbox's NV2A, but for a weight's last bit. "
              "The dot product's last bit and the mip choice are assumed",
          .recipes = recipes_of(kRecipes),
          .switches = {kTargetSwitch, kRoundingSwitch},
          .stages = stage_table,
          .chip = "geforce2",
          .make_renderer = make<Driver>,
          .trace_format = kTraceFormat,
          .read_trace = record<Trace, Device, configure>,
          .patterns = patterns,
          .last_stage = "pack16",
          .map_formats = map_formats};
}

}  // namespace retrobump::geforce2
