// The driver and device of a model that draws each object in one pass, with 8 bits a channel and 24
// of depth. examples/horizon is a whole model built on it.
#pragma once

#include <vector>

#include "hwmodels/host/geometry.hpp"
#include "hwmodels/host/surface.hpp"
#include "hwmodels/state_device.hpp"

namespace retrobump::host {

template <class Shader>
struct ShadedSurface : Surface {
  const Shader* shader;
};

struct OnePassFrame {
  Size size;
};

inline FrameBuffer frame_buffer_of(const OnePassFrame& state) { return {state.size}; }

template <Backend B, class Shader>
void describe(Part part, const OnePassFrame& /*state*/, const ShadedSurface<Shader>& draw,
              ProgramBuilder& builder) {
  draw.shader->template describe<B>(part, draw, builder);
}

/// There is one Shader for each material. It has:
/// - a constructor from a `const Material&` and a `const Settings&`. The tint is already in the
///   base map;
/// - `kAbilities`, `kFetches` and `texture_bytes()`, for the notes and the Cost;
/// - `static std::size_t streams(const Lighting&)`, the number that it writes for each vertex;
/// - `vertices<B>(const Lighting&, VertexJob&)`, which calls for_each_vertex();
/// - `describe<B>(Part, const Surface&, ProgramBuilder&)`, which calls describe_surface().
/// The last two belong in a file that is compiled for each back end.
template <class Shader>
class OnePassRenderer final : public Renderer {
 public:
  OnePassRenderer(const Scene& scene, const Settings& settings) : geometry_(scene) {
    for (const Material& material : scene.materials)
      materials_.push_back(with_tint_in_map(material));
    for (const Material& material : materials_)
      cost.texture_bytes += shaders_.emplace_back(material, settings).texture_bytes();
    omissions = omissions_of(scene, settings, Shader::kAbilities);
  }

 private:
  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    const Lighting lighting = lighting_of(shot.view);
    const std::size_t streams = Shader::streams(lighting);
    list_.begin_frame(shot, cost);
    geometry_.for_each_side(
        shot, streams, rasterizer,
        [&](const Object& object, Backend backend, VertexJob& job) {
          const Shader& shader = shaders_[object.material];
          for_backend(backend, [&]<Backend B>() { shader.template vertices<B>(lighting, job); });
        },
        [&](const Object& object, ProjectedMesh& mesh) {
          Surface surface{mesh.triangles(), mesh.cull(), &lighting};
          for (std::size_t i = 0; i < streams; ++i) surface.streams[i] = mesh.stream(i).data();
          list_.begin_object();
          list_.add({surface, &shaders_[object.material]}, Shader::kFetches);
        });
    device_.draw({shot.size}, list_.draws(), rasterizer, frame);
  }

  Geometry geometry_;
  std::vector<Material> materials_;
  std::vector<Shader> shaders_;
  DrawList<ShadedSurface<Shader>> list_;
  StateDevice<OnePassFrame, ShadedSurface<Shader>> device_;
};

}  // namespace retrobump::host
