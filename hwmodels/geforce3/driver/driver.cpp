#include "hwmodels/geforce3/driver/driver.hpp"

#include "hwmodels/embm/effect.hpp"
#include "hwmodels/geforce2/driver/choices.hpp"
#include "hwmodels/geforce2/driver/driver.hpp"
#include "hwmodels/geforce3/device.hpp"
#include "hwmodels/geforce3/driver/dot_reflect.hpp"
#include "hwmodels/geforce3/driver/patterns.hpp"
#include "hwmodels/geforce3/stage_table.hpp"
#include "hwmodels/geforce3/trace.hpp"

namespace retrobump::geforce3 {
namespace {

using geforce2::Combiners, geforce2::Input, geforce2::InputWord, geforce2::kOne,
    geforce2::OutputWord, geforce2::TextureUnit;

constexpr Recipe kDotReflect{
    "dot-reflect",
    "True reflective bump mapping: Dot3 light, plus a cube map where each pixel mirrors the eye"};

constexpr SwitchOf<bool> kLuminanceClampSwitch{
    "luminance-clamp",
    {{"off", false}, {"on", true, "the luminance factor is stopped at 1"}},
    "Whether the luminance factor stops at 1",
    Evidence::silicon,
    kDevice};

void configure(const Settings& settings, FrameState& state) {
  geforce2::configure(settings, state);
  state.variant = {.transposes_matrix = settings[embm::kTransposedSwitch],
                   .swaps_channels = settings[embm::kSwappedChannelsSwitch],
                   .offsets = settings[embm::kOffsetsSwitch],
                   .clamps_luminance = settings[kLuminanceClampSwitch]};
}

/// Direct3D's two colour stages as register combiners, with the diffuse colour in COL0.
Combiners combiners_for(const embm::Draw& draw) {
  using enum geforce2::Register;
  using embm::Operation;
  const Input base = draw.base.texture != nullptr ? Input(texture0) : kOne;
  const Input lit_by = draw.base.colour_operation == Operation::modulate ? Input(colour0) : kOne;
  const InputWord mix = draw.environment.colour_operation == Operation::add
                            ? InputWord::of(kOne, spare0, {}, texture1)
                            : InputWord::of(spare0, texture1);
  return {1, {{{{InputWord::of(base, lit_by), OutputWord::product_to(spare0)}}}}, {mix}};
}

class EmbmDriver final : public Renderer {
 public:
  EmbmDriver(const Scene& scene, const Settings& settings, const FrameState& state)
      : effect_(scene, settings, {.white = 1, .widening = embm::Widening::as_unsigned}, *this),
        state_(state) {}

  [[nodiscard]] std::string trace() const override { return Trace::write(state_, draws_); }

 private:
  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    const auto unit_of = [](const embm::TextureStage& stage) {
      return TextureUnit{stage.texture, stage.sampler, {stage.u, stage.v}};
    };
    draws_.clear();
    for (const embm::Draw& source : effect_.draws(shot, rasterizer, cost)) {
      Draw draw{{.triangles = source.triangles,
                 .cull = source.cull,
                 .units = {unit_of(source.base), unit_of(source.environment)},
                 .combiners = combiners_for(source)},
                {source.bump}};
      draw.colours[0] = source.diffuse;
      if (source.least_alpha > 0) {
        draw.combiners.final.efg =
            InputWord::of({}, {}, Input(geforce2::Register::texture0).alpha());
        draw.alpha_test = Comparison::greater_equal;
        draw.alpha_reference = source.least_alpha;
      }
      draws_.push_back(draw);
    }
    state_.size = shot.size;
    device_.draw(state_, draws_, rasterizer, frame);
  }

  embm::Effect effect_;
  FrameState state_;
  std::vector<Draw> draws_;
  Device device_;
};

std::unique_ptr<Renderer> make_driver(const Scene& scene, const Settings& settings) {
  FrameState state{geforce2::frame_state_of(settings)};
  configure(settings, state);
  if (settings.recipe_name() == kDotReflect.name) return make_dot_reflect(scene, settings, state);
  return std::make_unique<EmbmDriver>(scene, settings, state);
}

/// The captures settle what is only documented for other chips.
Switch measured(const Switch& shared) {
  return shared.with_default(shared.values[0], Evidence::silicon);
}

}  // namespace

Model model() {
  std::vector<Recipe> recipes = recipes_of(embm::kRecipes);
  recipes.push_back(kDotReflect);
  return {.name = "geforce3",
          .summary = "NVIDIA GeForce 3: EMBM through texbem and texbeml, and true reflective bumps",
          .title =
              [](const Settings& settings) {
                return settings.recipe_name() == kDotReflect.name ? "NVIDIA GeForce 3"
                                                                  : "NVIDIA GeForce 3, EMBM";
              },
          .exact_against =
              "Whole frames of the Xbox's NV2A, but for a weight's last bit. The combiners' dot "
              "product's last bit and the mip choice are assumed",
          .recipes = recipes,
          .switches = {geforce2::kTargetSwitch, embm::kMatricesSwitch, geforce2::kRoundingSwitch,
                       measured(embm::kTransposedSwitch), measured(embm::kSwappedChannelsSwitch),
                       measured(embm::kOffsetsSwitch), kLuminanceClampSwitch},
          .stages = stage_table,
          .chip = "geforce3",
          .make_renderer = make_driver,
          .trace_format = kTraceFormat,
          .read_trace = record<Trace, Device, configure>,
          .patterns = patterns,
          .last_stage = "pack16"};
}

}  // namespace retrobump::geforce3
