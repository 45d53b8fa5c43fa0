// What a user can choose about the Voodoo.
#pragma once

#include "hwmodels/choices.hpp"
#include "hwmodels/model.hpp"
#include "hwmodels/voodoo/driver/emboss_maps.hpp"

namespace retrobump::voodoo {

inline constexpr Choices<EmbossRecipe> kRecipes{
    {"b", EmbossRecipe::two_units, "Two texture units, two passes"},
    {"a", EmbossRecipe::three_passes, "One texture unit, three passes"},
    {"c", EmbossRecipe::true_subtract,
     "A true subtraction in the texture unit, two passes; twice the contrast"},
    {"d", EmbossRecipe::one_pass, "One pass with a palette; half the brightness"}};

inline constexpr SwitchOf<Chip> kChipSwitch{
    "chip",
    {{"voodoo2", Chip::voodoo2}, {"sst1", Chip::sst1}},
    "The Voodoo Graphics (sst1) has 4-bit filter weights and cannot clamp its iterators",
    Evidence::emulator};

/// Gives bits of fbzMode.
inline constexpr SwitchOf<std::uint32_t> kDitherSwitch{
    "dither",
    {{"4x4", FbzMode::kDither | FbzMode::kDitherSubtraction},
     {"2x2", FbzMode::kDither | FbzMode::kDitherSubtraction | FbzMode::kDither2x2},
     {"off", 0}},
    "The ordered dither to RGB565",
    Evidence::emulator};

inline constexpr SwitchOf<std::optional<float>> kShiftSwitch{
    "shift",
    {{"auto", std::nullopt}, {"1", 1}, {"2", 2}, {"3", 3}, {"4", 4}, {"6", 6}, {"8", 8}},
    "How far the second read is shifted, in 256ths of the map; auto suits the map's detail, and "
    "gives a fine one 2 texels",
    Evidence::assumed};

inline constexpr SwitchOf<bool> kReplicatedDestinationSwitch{
    "blend-destination",
    {{"shifted", false},
     {"replicated", true, "the blend's destination is widened by repeating its top bits"}},
    "How a stored 565 pixel is widened for blending",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kDividedProductSwitch{
    "blend-product",
    {{"shift", false}, {"divide", true, "the blend's products are divided by 255"}},
    "A blend's product: c (f + 1) >> 8, or c f / 255",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kMameDitherSwitch{
    "dither-2x2",
    {{"dosbox", false}, {"mame", true, "the 2x2 dither matrix is MAME's"}},
    "The 2x2 matrix: 2 10 / 14 6, or 8 10 / 11 9",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kSaturationSwitch{
    "overflow",
    {{"wrap", false}, {"saturate", true, "the iterators saturate where they should wrap"}},
    "What an unclamped colour or Z iterator does past its range",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kCoverageSwitch{
    "coverage",
    {{"centres", false},
     {"walked", true, "edges are walked by rounded slopes, about 1/16 pixel to the right"}},
    "Which pixels a triangle covers",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kOriginSwitch{
    "origin",
    {{"vertex", false},
     {"centre", true, "iterators count from the first pixel centre after vertex A"}},
    "The pixel from which the iterators count",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<Variant::Divide> kDivideSwitch{
    "divide",
    {{"table", Variant::Divide::table},
     {"rounded", Variant::Divide::rounded,
      "s and t come from a true division, rounded to 1/16 texel"},
     {"truncated", Variant::Divide::truncated,
      "s and t come from a true division, cut to 1/16 texel"}},
    "The perspective divide",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kLodSlopeSwitch{
    "lod-slope",
    {{"full", false}, {"half", true, "the gradients count half in the level of detail"}},
    "The gradients' share of the level of detail",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kLodLogSwitch{
    "lod-log",
    {{"table", false}, {"low", true, "W's share of the level of detail is three levels low"}},
    "W's share of the level of detail",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kWeightsSwitch{
    "weights",
    {{"chip", false}, {"4-bit", true, "the filter's weights have 4 bits on the Voodoo2 too"}},
    "The bits in a filter weight",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kFilterRowsSwitch{
    "filter-rows",
    {{"15-bit", false},
     {"8-bit", true, "the filter cuts each row to 8 bits before it blends the two"}},
    "What the bilinear filter keeps of each row's blend",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<Variant::Undither> kUnditherSwitch{
    "dither-subtraction",
    {{"offset", Variant::Undither::offset},
     {"centred", Variant::Undither::centred,
      "dither subtraction is centred on the stored colour, and spares black"},
     {"none", Variant::Undither::none, "there is no dither subtraction"}},
    "What fbzMode bit 19 does to the blend's destination",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kFillSwitch{
    "fill",
    {{"dithered", false},
     {"plain", true, "a fast fill is not dithered, and always stores a depth"}},
    "The fast fill",
    Evidence::emulator,
    kDevice};

inline constexpr SwitchOf<bool> kAddAlphaSwitch{
    "tmu-add-alpha",
    {{"clamped", false},
     {"no-carry", true,
      "TMU0 adds the local alpha with no sign and no carry, which breaks emboss recipe C"}},
    "How TMU0 adds its local alpha to a colour",
    Evidence::documented,
    kDevice};

inline constexpr SwitchOf<bool> kLastColumnSwitch{
    "last-column",
    {{"drawn", false}, {"lost", true, "triangles lose the clip rectangle's last column"}},
    "The last column of the clip rectangle",
    Evidence::documented,
    kDevice};

Variant variant_of(const Settings& settings);
std::vector<Preset> presets();

}  // namespace retrobump::voodoo
