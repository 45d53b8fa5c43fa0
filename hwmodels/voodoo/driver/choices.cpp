#include "hwmodels/voodoo/driver/choices.hpp"

namespace retrobump::voodoo {

Variant variant_of(const Settings& settings) {
  return {.replicates_destination = settings[kReplicatedDestinationSwitch],
          .divides_blend_products = settings[kDividedProductSwitch],
          .has_mame_2x2 = settings[kMameDitherSwitch],
          .saturates_iterators = settings[kSaturationSwitch],
          .walks_edges = settings[kCoverageSwitch],
          .rounds_origin = settings[kOriginSwitch],
          .divide = settings[kDivideSwitch],
          .halves_lod_slope = settings[kLodSlopeSwitch],
          .lowers_lod_logarithm = settings[kLodLogSwitch],
          .has_coarse_weights = settings[kWeightsSwitch],
          .undither = settings[kUnditherSwitch],
          .fills_plainly = settings[kFillSwitch],
          .drops_alpha_carry = settings[kAddAlphaSwitch],
          .loses_last_column = settings[kLastColumnSwitch],
          .truncates_filter_rows = settings[kFilterRowsSwitch]};
}

std::vector<Preset> presets() {
  const auto of_86box = [](std::vector<std::string_view> switches) {
    switches.insert(
        switches.begin(),
        {"coverage=walked", "origin=centre", "overflow=saturate", "lod-slope=half", "lod-log=low",
         "weights=4-bit", "blend-destination=replicated", "blend-product=divide", "fill=plain"});
    return switches;
  };
  return {
      {"86box", "86Box's interpreter", of_86box({"divide=rounded", "dither-subtraction=centred"})},
      {"86box-recompiler", "86Box's recompiler",
       of_86box({"divide=truncated", "dither-subtraction=none", "tmu-add-alpha=no-carry"})},
      {"dosbox", "DOSBox Staging", {"last-column=lost"}},
      {"dosbox-x", "DOSBox-X or Bochs", {"filter-rows=8-bit", "last-column=lost"}}};
}

}  // namespace retrobump::voodoo
