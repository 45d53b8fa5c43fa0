// What a user can choose about the PowerVR.
#pragma once

#include "hwmodels/choices.hpp"
#include "hwmodels/model.hpp"
#include "hwmodels/pvr2/driver/vertex_words.hpp"

namespace retrobump::pvr2 {

inline constexpr Choices<BumpRecipe> kRecipes{
    {"true-light", BumpRecipe::true_light,
     "A bump pass with the light's own K1 and K2, then the base texture"},
    {"standard", BumpRecipe::standard,
     "The vendor's: K1 and K2 held still, and the base Gouraud-lit"},
    {"translucent", BumpRecipe::translucent,
     "The vendor's: a Gouraud-lit base under a black bump veil"},
    {"highlight", BumpRecipe::highlight,
     "The vendor's: a bump highlight added to a Gouraud-lit base"},
    {"multiply", BumpRecipe::multiply, "The base texture, then times the bump intensity"},
    {"one-word", BumpRecipe::one_word,
     "The vendor's cheapest: standard, with one light word for each object"}};

inline constexpr SwitchOf<LightMode> kLightSwitch{
    "light",
    {{"flat", LightMode::flat},
     {"gouraud", LightMode::gouraud, "the light is interpolated as a vector across each triangle"},
     {"bytes", LightMode::bytes, "the light word's four bytes are interpolated like a colour"}},
    "The third vertex's light word; the light interpolated as a vector; or its four bytes "
    "interpolated, as several emulators do",
    Evidence::silicon,
    kDevice};

inline constexpr SwitchOf<NormalChoice> kNormalSwitch{
    "normal",
    {{"vertex", NormalChoice::vertex},
     {"face", NormalChoice::face},
     {"average", NormalChoice::average}},
    "What the driver makes light words from: each vertex's normal, the face's, or the mean of the "
    "three lights",
    Evidence::documented};

inline constexpr SwitchOf<WriteOut> kOutputSwitch{
    "output",
    {{"rgb565-dither", {.mode = PackMode::rgb565, .dithers = true}},
     {"rgb565", {.mode = PackMode::rgb565, .dithers = false}},
     {"argb8888", {.mode = PackMode::argb8888, .dithers = false}}},
    "The frame buffer's format; argb8888 shows the tile buffer",
    Evidence::silicon};

inline constexpr SwitchOf<NightSide> kNightSideSwitch{
    "night-side",
    {{"lit", NightSide::lit}, {"faded", NightSide::faded}},
    "Whether slopes stay lit once the light is below the horizon",
    Evidence::documented};

inline constexpr SwitchOf<float> kCullThresholdSwitch{
    "cull-threshold",
    {{"0", 0}, {"1", 1, "culling also drops triangles of half a pixel or less"}},
    "Culling also drops triangles whose determinant is at most this",
    Evidence::assumed,
    kDevice};

inline constexpr SwitchOf<bool> kTrueSinesSwitch{
    "tables",
    {{"silicon", false},
     {"sine", true, "the bump unit uses true sines, and not the chip's tables"}},
    "The bump unit's tables: as measured, or rounded sines",
    Evidence::silicon,
    kDevice};

inline constexpr SwitchOf<bool> kLinearAzimuthSwitch{
    "azimuth-filter",
    {{"circular", false},
     {"linear", true, "the azimuth R is filtered like a colour, and not round the circle"}},
    "Whether R is filtered along the shorter arc, or like a colour",
    Evidence::silicon,
    kDevice};

inline Variant variant_of(const Settings& settings) {
  return {.cull_threshold = settings[kCullThresholdSwitch],
          .light = settings[kLightSwitch],
          .has_true_sines = settings[kTrueSinesSwitch],
          .filters_azimuth_linearly = settings[kLinearAzimuthSwitch]};
}

}  // namespace retrobump::pvr2
