// The work that a 1998 program did on the CPU for each vertex, over lanes. A driver adds its own
// part as a function of the SurfacePoint.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "raster/simd/vector3.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump::host {

/// Pixels beyond the frame that a triangle may reach unclipped. At 1920 pixels this still ends
/// within the Voodoo's 12.4 vertex registers.
inline constexpr float kGuardBand = 120;

inline constexpr std::size_t kMaxStreams = 26;

/// In vertices.
inline constexpr std::size_t kPrefetchDistance = 64;

struct Projection {
  /// Rows that take a world position to pixels times w, and to w.
  std::array<float, 4> to_x, to_y, to_w;
  float near;
  float depth_scale;  ///< far / (far - near)
  float width, height;
};

struct LightSource {
  Float3 vector;  ///< A unit direction, or a position.
  Float3 colour;  ///< Indexed by Channel.
  bool is_point;
  float inverse_range_squared;
};

struct Lighting {
  std::array<LightSource, 8> lights;
  int count;
  float ambient;
  Float3 eye;
  bool is_grey;          ///< Then one channel serves for all three.
  Float3 tint{1, 1, 1};  ///< The material's, indexed by Channel.
};

/// Some vertices of a mesh, and where their results go.
struct VertexJob {
  const Quad* vertices;  ///< Three for each, as in Vertex.
  std::size_t first, end;
  float facing;  ///< -1 for the inside of a two-sided mesh.
  const Projection* projection;
  Quad* positions;
  std::array<Quad*, kMaxStreams> streams;
  bool needs_clipping;  ///< Set if some vertex is outside. Its 1/w is then 0.
};

inline namespace RETROBUMP_BACKEND {

struct SurfacePoint {
  [[nodiscard]] Vec3 in_tangent_space(const Vec3& world) const {
    return {dot(world, tangent), dot(world, bitangent), dot(world, normal)};
  }

  Vec3 position, normal, tangent, bitangent;
  F32 u, v;
};

/// From a point to the light, in world space. For a point light it is as long as the distance.
inline Vec3 toward(const LightSource& light, const Vec3& position) {
  return light.is_point ? Vec3::of(light.vector) - position : Vec3::of(light.vector);
}

inline Vec3 unit_toward(const LightSource& light, const Vec3& position) {
  return light.is_point ? normalised(toward(light, position)) : Vec3::of(light.vector);
}

/// `to_light` is what toward() gives.
inline F32 attenuation(const LightSource& light, const Vec3& to_light) {
  if (light.inverse_range_squared == 0) return 1.0F;
  return 1.0F / (1.0F + dot(to_light, to_light) * light.inverse_range_squared);
}

/// Ambient plus diffuse light without bumps, times the tint, 0..1, indexed by Channel.
inline std::array<F32, 3> vertex_light(const Lighting& lighting, const SurfacePoint& point) {
  std::array<F32, 3> total{lighting.ambient, lighting.ambient, lighting.ambient};
  for (int i = 0; i < lighting.count; ++i) {
    const LightSource& light = lighting.lights[i];
    const F32 share = max(dot(unit_toward(light, point.position), point.normal), 0.0F) *
                      attenuation(light, toward(light, point.position));
    for (int channel = 0; channel < 3; ++channel) {
      total[channel] = min(total[channel] + share * light.colour[channel], 1.0F);
    }
  }
  return {total[0] * lighting.tint[0], total[1] * lighting.tint[1], total[2] * lighting.tint[2]};
}

/// Where one vector of vertices is written.
class VertexOutput {
 public:
  VertexOutput(const VertexJob& job, std::size_t first) : job_(&job), first_(first) {}

  void write(std::size_t stream, F32 a, F32 b, F32 c = 0.0F, F32 d = 0.0F) const {
    prefetch(job_->streams[stream] + first_, kPrefetchDistance);
    store_quads(job_->streams[stream] + first_, {bits_of(a), bits_of(b), bits_of(c), bits_of(d)});
  }

 private:
  const VertexJob* job_;
  std::size_t first_;
};

/// Returns which lanes lie outside. The test errs a little on the strict side, so that the clipper
/// agrees about every vertex that passes it.
inline Mask project(const Projection& projection, const Vec3& position, Quad* target) {
  const auto apply = [&](const std::array<float, 4>& row) {
    return dot(position, {row[0], row[1], row[2]}) + row[3];
  };
  const F32 inverse = 1.0F / apply(projection.to_w);
  const F32 x = apply(projection.to_x) * inverse;
  const F32 y = apply(projection.to_y) * inverse;
  const F32 inverse_w = inverse * projection.near;  // any scale will do, and this one is at most 1
  const auto is_within = [](F32 pixels, float side) {
    return abs(pixels - side / 2) < side / 2 + kGuardBand - 1;
  };
  const Mask is_inside = (inverse_w > 0.0F) & (inverse_w < 0.999F) &
                         is_within(x, projection.width) & is_within(y, projection.height);
  store_quads(target, {bits_of(x), bits_of(y), bits_of((1.0F - inverse_w) * projection.depth_scale),
                       bits_of(select(is_inside, inverse_w, 0.0F))});
  return ~is_inside;
}

/// Projects the job's vertices and calls `program(point, output)` for each vector of them.
template <class Program>
[[gnu::flatten]] void for_each_vertex(VertexJob& job, const Program& program) {
  const Projection projection = *job.projection;
  Mask is_outside = everywhere(false);
  for (std::size_t first = job.first; first < job.end; first += kLanes) {
    prefetch(reinterpret_cast<const std::array<Quad, 3>*>(job.vertices) + first, kPrefetchDistance);
    prefetch(job.positions + first, kPrefetchDistance);
    const I32 number = min(lane_numbers() + first, job.end - 1);
    const auto quad = [&](int index) -> std::pair<Vec3, F32> {
      const auto [x, y, z, w] = load_quads<3 * sizeof(Quad)>(job.vertices + index, number);
      return {{float_from_bits(x), float_from_bits(y), float_from_bits(z)}, float_from_bits(w)};
    };
    const auto [position, u] = quad(0);
    const auto [normal, v] = quad(1);
    const auto [tangent, handedness] = quad(2);
    is_outside = is_outside | project(projection, position, job.positions + first);
    program(SurfacePoint{position, normal * job.facing, tangent,
                         cross(normal, tangent) * handedness, u, v},
            VertexOutput(job, first));
  }
  job.needs_clipping = any(is_outside);
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::host
