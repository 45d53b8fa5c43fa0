// Facts of algebra about the Voodoo's stages, by which the graph spares calls.
#pragma once

#include "hwmodels/voodoo/alternatives.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"
#include "raster/program/identity.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

template <>
inline auto identities_of<voodoo::combine>() {
  using namespace algebra;
  return std::tuple{when(0, 0, kAny, kX).gives(kX), when(kX, 0, 255, 0).gives(kX),
                    when(kX, 0, kY, 0).gives(result_of<voodoo::weighed>(kX, kY))};
}

/// A byte times the least weight is 0, so such a pass need not read the frame buffer.
template <>
inline auto identities_of<voodoo::blend>() {
  using namespace algebra;
  return std::tuple{when(kX, kY, kAny, 0).gives(result_of<voodoo::weighed>(kX, kY))};
}

template <>
inline auto identities_of<voodoo::blend_by_division>() {
  using namespace algebra;
  return std::tuple{
      when(kX, kY, kAny, 0).gives(result_of<voodoo::blend_by_division>(kX, kY, 0, 0))};
}

/// What a fused pass has just dithered need not be packed, and a grey is then dithered twice only.
template <>
inline auto identities_of<voodoo::bits_in>() {
  using namespace algebra;
  using voodoo::dither_to, voodoo::dither_to_565;
  return std::tuple{when(result_of<dither_to_565>(kX, kAny, kAny, kY), field_of(kRgb565, kBlue))
                        .gives(result_of<dither_to<5>>(kX, kY)),
                    when(result_of<dither_to_565>(kAny, kX, kAny, kY), field_of(kRgb565, kGreen))
                        .gives(result_of<dither_to<6>>(kX, kY)),
                    when(result_of<dither_to_565>(kAny, kAny, kX, kY), field_of(kRgb565, kRed))
                        .gives(result_of<dither_to<5>>(kX, kY))};
}

}  // namespace retrobump::inline RETROBUMP_BACKEND
