// The combiner states of section 8, numbered as there.
#pragma once

#include "hwmodels/geforce2/registers.hpp"

namespace retrobump::geforce2::states {

using enum Register;

constexpr Input expanded(Register source) { return {source, Mapping::expand_normal}; }
constexpr Input alpha_of(Register source) { return Input(source).alpha(); }

/// The dot product of two textures into a register's RGB.
constexpr Portion dot_of(Register a, Register b, Register target) {
  return {InputWord::of(expanded(a), expanded(b)), OutputWord::dot_to(target)};
}

constexpr FinalCombiner showing(Input colour) { return {InputWord::of({}, {}, {}, colour)}; }
constexpr FinalCombiner alpha_only(Input alpha) { return {{}, InputWord::of({}, {}, alpha)}; }

/// 1. The normal in TEX0, the light vector in COL0, the decal in TEX1.
inline constexpr Combiners kOnePassDot3{
    2,
    {{{dot_of(texture0, colour0, spare0)},
      {{InputWord::of(spare0, texture1), OutputWord::product_to(spare0)}}}},
    showing(spare0)};

/// 2. C0 + shadow length N.L, with the normal in TEX0 and the normalised light in TEX1. The shadow,
/// 8 Lz, also goes to alpha.
inline constexpr Combiners kSelfShadowedDiffuse{
    1,
    {{{dot_of(texture0, texture1, spare0),
       {InputWord::of(kOne.alpha(), expanded(texture1), kOne.alpha(), expanded(texture1)),
        OutputWord::sum_to(spare0, Scale::four)}}}},
    {InputWord::of(alpha_of(spare0), Register::product, {}, constant0),
     InputWord::of(alpha_of(texture0), spare0, alpha_of(spare0))}};

/// 3.
inline constexpr Combiners kDecal{1, {}, showing(texture0)};

/// 4. (N.H)^8, or 0 where the half vector is below the surface.
inline constexpr Combiners kSpecular{
    2,
    {{{dot_of(texture0, texture1, spare0),
       {InputWord::of(kOne.alpha(), texture1), OutputWord::product_to(spare0)}},
      {{InputWord::of({}, {}, spare0, {spare0, Mapping::signed_identity}),
        OutputWord::mux_to(spare0)},
       {InputWord::of(kOne.alpha(), expanded(texture1)), OutputWord::product_to(spare0)}}}},
    {InputWord::of(Register::product, Register::product),
     InputWord::of(spare0, spare0, alpha_of(spare0))}};

/// 5. 1 - (x^2 + y^2) - z^2 into alpha.
inline constexpr Combiners kAttenuation{
    1,
    {{{{},
       {InputWord::of(Input(texture0, Mapping::unsigned_invert).alpha(), kOne.alpha(),
                      Input(texture1, Mapping::signed_negate).alpha(), kOne.alpha()),
        OutputWord::sum_to(spare0)}}}},
    alpha_only(alpha_of(spare0))};

/// 6. N.L into alpha.
inline constexpr Combiners kDiffuseIntoAlpha{
    1, {{{dot_of(texture1, texture0, spare0)}}}, alpha_only(spare0)};

/// 7. 2 (2 (N.H - 1/2))^2 - 1 into alpha.
inline constexpr Combiners kSteepSpecularIntoAlpha{
    2,
    {{{{dot_of(texture1, texture0, colour0).inputs,
        OutputWord::dot_to(colour0).biased_and_doubled()}},
      {{},
       {InputWord::of(colour0, colour0), OutputWord::product_to(colour0).biased_and_doubled()}}}},
    alpha_only(alpha_of(colour0))};

/// 9. A surface map times COL0, times a light image times C1.
inline constexpr Combiners kColour{1,
                                   {{{{InputWord::of(texture0, colour0, texture1, constant1),
                                       OutputWord::products_to(spare0, spare1)}}}},
                                   {InputWord::of(spare1, spare0)}};

/// One minus TEX0's alpha into alpha: the falloff that starts Doom 3's sequence.
inline constexpr Combiners kFalloff{
    1, {}, alpha_only(Input(texture0, Mapping::unsigned_invert).alpha())};

}  // namespace retrobump::geforce2::states
