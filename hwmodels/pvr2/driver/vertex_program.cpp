#include "hwmodels/pvr2/driver/vertex_program.hpp"

#include <algorithm>

#include "hwmodels/pvr2/light_word.hpp"

namespace retrobump::pvr2 {
inline namespace RETROBUMP_BACKEND {
namespace {

I32 to_level(F32 share) { return truncate(clamp(share, 0.0F, 1.0F) * 255.0F + 0.5F); }

/// The chip takes one light, so several are summed as vectors, as Doom 64 for Dreamcast does.
Vec3 summed_light(const host::Lighting& lighting, const Vec3& position) {
  Vec3 total{0.0F, 0.0F, 0.0F};
  for (int i = 0; i < lighting.count; ++i) {
    const host::LightSource& light = lighting.lights[i];
    const F32 strength = std::max({light.colour[0], light.colour[1], light.colour[2]}) *
                         host::attenuation(light, host::toward(light, position));
    total = total + host::unit_toward(light, position) * strength;
  }
  return total;
}

/// Section 7, and the vendor's variations that hold K1 and K2 still (section 1.2).
LightWord light_word_for(BumpRecipe recipe, NightSide night_side, float ambient,
                         const Vec3& light) {
  const F32 strength = max(sqrt(dot(light, light)), 0x1p-20F);
  F32 across = select(light.z > 0.0F, sqrt(light.x * light.x + light.y * light.y), strength);
  if (night_side == NightSide::faded) across = clamp(across + 4.0F * light.z, 0.0F, across);
  const I32 q = azimuth_of<F32>(light.x, light.y);
  if (recipe == BumpRecipe::true_light || recipe == BumpRecipe::multiply) {
    return {to_level(ambient), to_level(light.z), to_level(across), q};
  }
  const I32 cosine = to_level(across / strength);
  if (recipe == BumpRecipe::translucent) return {128, 0, cosine, (q + 128) & 255};
  if (recipe == BumpRecipe::highlight) return {0, 0, 255 - cosine, q};
  return {0, 255, cosine, q};
}

F32 opaque_word(I32 blue, I32 green, I32 red) {
  return float_from_bits(pack_colour(kArgb8888, blue, green, red, 255));
}

}  // namespace
}  // namespace RETROBUMP_BACKEND

template <Backend B>
void light_vertices(const host::Lighting& lighting, BumpRecipe recipe, NightSide night_side,
                    const Float3& axes, host::VertexJob& job) {
  host::for_each_vertex(job, [&](const host::SurfacePoint& point, const host::VertexOutput& out) {
    const Vec3 toward = point.in_tangent_space(summed_light(lighting, point.position));
    const Vec3 light{toward.x * axes[0], toward.y * axes[1], toward.z};
    const F32 word =
        float_from_bits(light_word_for(recipe, night_side, lighting.ambient, light).packed());
    if (recipe == BumpRecipe::true_light || recipe == BumpRecipe::multiply) {
      return out.write(0, point.u, point.v, word);
    }
    const auto [blue, green, red] = host::vertex_light(lighting, point);
    out.write(0, point.u, point.v, word,
              opaque_word(to_level(blue), to_level(green), to_level(red)));
    if (recipe == BumpRecipe::highlight) {
      const I32 grey = max(6 * (to_level(green) - 230), 0);
      out.write(1, opaque_word(grey, grey, grey), 0.0F);
    }
  });
}
template void light_vertices<kBackend>(const host::Lighting&, BumpRecipe, NightSide, const Float3&,
                                       host::VertexJob&);

}  // namespace retrobump::pvr2
