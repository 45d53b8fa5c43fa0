// The host's lights and surfaces in the terms of retrobump_light.h.
#pragma once

#include "hwmodels/pvr2/driver/vertex_program.hpp"
#include "hwmodels/pvr2/light_formulas.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

constexpr rb_recipe recipe_for_formulas(BumpRecipe recipe) {
  static_assert(static_cast<int>(BumpRecipe::one_word) == RB_ONE_WORD);
  return static_cast<rb_recipe>(recipe);
}

inline rb_lighting lighting_for_formulas(const host::Lighting& lighting, NightSide night_side) {
  rb_lighting result{{}, lighting.count, lighting.ambient, night_side == NightSide::faded ? 1 : 0};
  for (int i = 0; i < lighting.count; ++i) {
    const auto& [vector, colour, is_point, inverse_range_squared] = lighting.lights[i];
    result.lights[i] = {{vector[0], vector[1], vector[2]},
                        {colour[kRed], colour[kGreen], colour[kBlue]},
                        is_point ? 1 : 0,
                        inverse_range_squared};
  }
  return result;
}

/// Each vector has members x, y and z.
rb_frame frame_for_formulas(const auto& position, const auto& normal, const auto& tangent,
                            const auto& bitangent) {
  const auto of = [](const auto& vector) { return rb_vector{vector.x, vector.y, vector.z}; };
  return {of(position), of(normal), of(tangent), of(bitangent)};
}

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
