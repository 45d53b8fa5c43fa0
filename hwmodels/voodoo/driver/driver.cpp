#include "hwmodels/voodoo/driver/driver.hpp"

#include "hwmodels/host/geometry.hpp"
#include "hwmodels/voodoo/driver/choices.hpp"
#include "hwmodels/voodoo/driver/conversion.hpp"
#include "hwmodels/voodoo/driver/patterns.hpp"
#include "hwmodels/voodoo/driver/recipes.hpp"
#include "hwmodels/voodoo/driver/streams.hpp"
#include "hwmodels/voodoo/driver/vertex_program.hpp"
#include "hwmodels/voodoo/stage_table.hpp"
#include "hwmodels/voodoo/trace.hpp"

namespace retrobump::voodoo {
namespace {

constexpr std::uint32_t kFarthest = 0xffff;

Recording read_trace(TraceReader& reader) {
  return [trace = std::make_shared<const Trace>(reader)](const Settings& settings,
                                                         Rasterizer& rasterizer, Frame& frame) {
    trace->replay(rasterizer, frame, variant_of(settings));
  };
}

class Driver final : public Renderer {
 public:
  Driver(const Scene& scene, const Settings& settings)
      : geometry_(scene),
        plan_(plan_of(settings.recipe(kRecipes))),
        cut_plan_(with_cut_out(plan_)),
        // Triangles reach past the frame, where an unclipped card would write over other memory.
        state_{.chip = settings[kChipSwitch],
               .fbz_mode = {{FbzMode::kClip | FbzMode::kWriteColour | settings[kDitherSwitch]}},
               .variant = variant_of(settings)},
        held_(scene) {
    geometry_.slice_deep_triangles();
    for (const Material& material : scene.materials)
      maps_.emplace_back(material, settings.recipe(kRecipes), settings[kShiftSwitch], held_);
    cost.texture_bytes = held_.bytes();
    omissions = host::omissions_of(scene, settings, {.clamping = true, .cut_outs = true});
  }

  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    const host::Lighting lighting = host::lighting_of(shot.view);
    list_.begin_frame(shot, cost);
    state_.clip = Rect::of(shot.size);
    Draw clear{state_, {}, FastFill()};
    clear.state.fbz_mode.word |= FbzMode::kWriteAux;
    clear.state.za_color = kFarthest;
    list_.draws().push_back(clear);
    geometry_.for_each_side(
        shot, kStreamCount, rasterizer,
        [&](const Object& object, Backend backend, host::VertexJob& job) {
          for_backend(backend, [&]<Backend B>() {
            const EmbossMaps& maps = maps_[object.material];
            emboss_vertices<B>(host::with_tint(lighting, maps.tint), maps.shift, job);
          });
        },
        [&](const Object& object, const host::ProjectedMesh& mesh) {
          list_.begin_object();
          for (const PassPlan& pass : maps_[object.material].mask != nullptr ? cut_plan_ : plan_) {
            list_.add(draw_of(pass, state_, maps_[object.material], mesh, lighting),
                      pass.upstream != nullptr ? 2 : 1, isolate);
          }
        });
    device_.begin_frame(rasterizer, frame, shot.size);
    device_.draw(list_.draws());
  }

  [[nodiscard]] std::string trace() const override {
    TraceWriter writer(state_.chip, {state_.clip.right, state_.clip.bottom});
    writer.make_room_for(list_.draws());
    std::map<const Footprints*, const Texture*> sources;
    for (const EmbossMaps& maps : maps_) {
      for (const Texture* texture : {maps.plain, maps.shifted, maps.base, maps.mask}) {
        if (texture != nullptr) sources[texture->uploaded.get()] = texture;
      }
    }
    for (const Draw& draw : list_.draws()) {
      for (int tmu = 0; tmu < kTextureUnits; ++tmu) {
        if (draw.textures[tmu]) writer.upload(tmu, *sources.at(draw.textures[tmu].get()));
      }
      writer.draw(draw);
    }
    return std::move(writer.text);
  }

 private:
  host::Geometry geometry_;
  std::vector<PassPlan> plan_, cut_plan_;
  State state_;  ///< What every draw starts from.
  host::HeldMaps held_;
  std::vector<EmbossMaps> maps_;
  host::DrawList<Draw> list_;
  Device device_;
};

}  // namespace

Model model() {
  return {
      .name = "voodoo",
      .summary = "3Dfx Voodoo Graphics and Voodoo2: emboss by a shifted second read of the heights",
      .title =
          [](const Settings& settings) {
            return settings[kChipSwitch] == Chip::voodoo2 ? "3Dfx Voodoo2, emboss"
                                                          : "3Dfx Voodoo Graphics, emboss";
          },
      .exact_against =
          "DOSBox Staging's Voodoo core, except its listed defects. No capture from a "
          "card is known",
      .recipes = recipes_of(kRecipes),
      .switches = {kChipSwitch, kDitherSwitch, kShiftSwitch, kReplicatedDestinationSwitch,
                   kDividedProductSwitch, kMameDitherSwitch, kSaturationSwitch, kCoverageSwitch,
                   kOriginSwitch, kDivideSwitch, kLodSlopeSwitch, kLodLogSwitch, kWeightsSwitch,
                   kFilterRowsSwitch, kUnditherSwitch, kFillSwitch, kAddAlphaSwitch,
                   kLastColumnSwitch},
      .stages = stage_table,
      .chip = "voodoo",
      .make_renderer = make<Driver>,
      .trace_format = kTraceFormat,
      .read_trace = read_trace,
      .patterns = patterns,
      .last_stage = "dither",
      .map_formats = map_formats,
      .presets = presets(),
      .open_stream = open_stream};
}

}  // namespace retrobump::voodoo
