#include "hwmodels/g400/driver.hpp"

#include "hwmodels/g400/embm_effect.hpp"
#include "hwmodels/g400/stage_table.hpp"

namespace retrobump::g400 {
namespace {

BumpFormat bump_format_of(const Settings& settings) {
  const int choice = settings.choice<int>("bump-format");
  return choice > 0 ? static_cast<BumpFormat>(choice - 1) : usual_format(settings);
}

class Driver final : public Renderer {
 public:
  Driver(const Scene& scene, const Settings& settings)
      : effect_(scene, settings, bump_format_of(settings), *this),
        target_(settings.value_of("target") == "32" ? Target::argb8888 : Target::rgb565_dithered) {}

  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    device_.draw({shot.size, target_}, effect_.draws(shot, rasterizer, cost), rasterizer, frame);
  }

 private:
  EmbmEffect effect_;
  Target target_;
  Device device_;
};

}  // namespace

Model model() {
  using enum Evidence;
  return {.name = "g400",
          .summary = "Matrox G400: environment-mapped bump mapping",
          .exact_against =
              "The pixel path as measured on a G450. The bump unit follows Direct3D, with its "
              "rounding assumed, as is the coverage rule",
          .recipes = embm_recipes(),
          .switches = {{"target", {"32", "16"}, "A8R8G8B8, or dithered RGB565", documented},
                       {"bump-format",
                        {"auto", "v8u8", "l6v5u5", "x8l8v8u8"},
                        "The bump map's texels; auto is v8u8 unless the recipe needs luminance",
                        documented}},
          .stages = stage_table,
          .chip = "g400",
          .make_renderer = make<Driver>};
}

}  // namespace retrobump::g400
