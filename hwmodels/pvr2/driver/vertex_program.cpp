#include "hwmodels/pvr2/driver/vertex_program.hpp"

#include "hwmodels/pvr2/driver/light_inputs.hpp"

namespace retrobump::pvr2 {

template <Backend B>
void light_vertices(const host::Lighting& lighting, BumpRecipe recipe, NightSide night_side,
                    const Float3& axes, host::VertexJob& job) {
  const rb_recipe which = recipe_for_formulas(recipe);
  const rb_lighting lights = lighting_for_formulas(lighting, night_side);
  const rb_material material{{axes[0], axes[1]},
                             {lighting.tint[kRed], lighting.tint[kGreen], lighting.tint[kBlue]}};
  host::for_each_vertex(job, [&](const host::SurfacePoint& point, const host::VertexOutput& out) {
    const rb_frame frame =
        frame_for_formulas(point.position, point.normal, point.tangent, point.bitangent);
    const F32 word = float_from_bits(rb_light_word(which, &lights, &material, &frame));
    if (rb_bumps_carry_all_light(which) != 0) return out.write(0, point.u, point.v, word);
    out.write(0, point.u, point.v, word,
              float_from_bits(rb_base_colour(which, &lights, &material, &frame)));
    if (recipe == BumpRecipe::highlight)
      out.write(1, float_from_bits(rb_bump_colour(which, &lights, &frame)), 0.0F);
  });
}
template void light_vertices<kBackend>(const host::Lighting&, BumpRecipe, NightSide, const Float3&,
                                       host::VertexJob&);

}  // namespace retrobump::pvr2
