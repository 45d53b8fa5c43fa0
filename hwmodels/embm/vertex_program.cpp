#include "hwmodels/embm/vertex_program.hpp"

namespace retrobump::embm {

template <Backend B>
void environment_vertices(const host::Lighting& lighting, const CameraAxes& axes, VertexWork work,
                          host::VertexJob& job) {
  const auto as_seen = [&](const Vec3& world) -> Vec3 {
    return {dot(world, Vec3::of(axes[0])), dot(world, Vec3::of(axes[1])),
            dot(world, Vec3::of(axes[2]))};
  };
  const host::LightSource& first_light = lighting.lights[0];
  host::for_each_vertex(job, [&](const host::SurfacePoint& point, const host::VertexOutput& out) {
    const auto write = [&](F32 u, F32 v) { out.write(kCoordinates, point.u, point.v, u, v); };
    const auto write_on_sphere = [&](const Vec3& n) {
      write(0.5F + 0.5F * n.x, 0.5F - 0.5F * n.y);
    };
    if (work.mapping == Mapping::normal) {
      write_on_sphere(as_seen(point.normal));
    } else if (work.mapping == Mapping::reflection) {
      // Half of the slant of the eye's ray turns the normal to the one that mirrors the same way.
      // Unlike the exact formula, this has no pole at the outline.
      const Vec3 to_eye = as_seen(normalised(Vec3::of(lighting.eye) - point.position));
      const Vec3 normal = as_seen(point.normal);
      write_on_sphere(normal - Vec3{to_eye.x, to_eye.y, 0.0F} * 0.5F);
    } else if (work.mapping == Mapping::spot) {
      const Vec3 light = point.in_tangent_space(host::unit_toward(first_light, point.position));
      const F32 scale = kSpotRadius / sqrt(max(1.0F + light.z, 0x1p-10F));
      write(0.5F - light.x * scale, 0.5F - light.y * scale);
    } else {
      const Vec3 place = as_seen(point.position - Vec3::of(lighting.eye));
      const F32 scale = kProjectedScale / max(-place.z, 0x1p-10F);
      write(place.x * scale + 0.5F, place.y * scale - 0.5F);
    }

    if (work.colour == VertexColour::attenuation) {
      const F32 grey =
          work.white * host::attenuation(first_light, host::toward(first_light, point.position));
      out.write(kDiffuse, grey * lighting.tint[0], grey * lighting.tint[1],
                grey * lighting.tint[2]);
    } else if (work.colour == VertexColour::light) {
      const auto [blue, green, red] = host::vertex_light(lighting, point);
      out.write(kDiffuse, work.white * blue, work.white * green, work.white * red);
    }
  });
}
template void environment_vertices<kBackend>(const host::Lighting&, const CameraAxes&, VertexWork,
                                             host::VertexJob&);

}  // namespace retrobump::embm
