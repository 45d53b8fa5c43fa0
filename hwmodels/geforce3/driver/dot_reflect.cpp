#include "hwmodels/geforce3/driver/dot_reflect.hpp"

#include "hwmodels/embm/effect.hpp"
#include "hwmodels/geforce2/driver/recipes.hpp"
#include "hwmodels/geforce3/driver/surroundings.hpp"
#include "hwmodels/geforce3/driver/vertex_program.hpp"
#include "hwmodels/geforce3/trace.hpp"

namespace retrobump::geforce3 {
namespace {

constexpr auto kUnderneath = geforce2::Dot3Recipe::diffuse;

/// Half of the cube map, over the share of the lit base that EMBM's reflection leaves.
geforce2::Draw reflection_pass(const host::ProjectedMesh& mesh, const geforce2::Dot3Maps& maps,
                               const MipChain& cube) {
  using geforce2::BlendFactor, geforce2::Register;
  return {.triangles = mesh.triangles(),
          .cull = mesh.cull(),
          .units = {{{&maps.normals, maps.sampler, {mesh.attribute(0, 0), mesh.attribute(0, 1)}},
                     {&cube}}},
          .combiners = {.final = {geforce2::InputWord::of(Register::constant0, Register::texture1)},
                        .constants = {to_argb(glm::vec3(0.5F))}},
          .depth_test = Comparison::equal,
          .writes_depth = false,
          .blend = {.destination = BlendFactor::constant_colour,
                    .constant = to_argb(glm::vec3(embm::kUnderReflection))}};
}

DotStage mirror_of(const host::ProjectedMesh& mesh, std::size_t first_stream) {
  DotStage stage{DotMode::reflect, DotMapping::expand};
  for (std::size_t row = 0; row < 3; ++row) {
    for (int axis = 0; axis < 3; ++axis)
      stage.rows[row][axis] = mesh.attribute(first_stream + row, axis);
    stage.eye[row] = mesh.attribute(first_stream + row, 3);
  }
  return stage;
}

class DotReflectDriver final : public Renderer {
 public:
  DotReflectDriver(const Scene& scene, const Settings& settings, const FrameState& state)
      : geometry_(scene), state_(state), held_(scene) {
    for (const Material& material : scene.materials) {
      maps_.push_back({{material, held_},
                       material.environment ? held_.get<cube_of_sphere_map>(material.environment)
                                            : lights_.texture()});
    }
    cost.texture_bytes = 6 * sizeof(Argb) * LightCube::kFace.area() + held_.bytes();
    omissions = host::omissions_of(scene, settings,
                                   {.highlights = true,
                                    .bumps_from_every_light = true,
                                    .environment_maps = true,
                                    .clamping = true,
                                    .cut_outs = true});
    held_.note_shrunk_maps(omissions);
  }

  [[nodiscard]] std::string trace() const override { return Trace::write(state_, draws_); }

 private:
  struct Maps {
    geforce2::Dot3Maps surface;
    const MipChain& surroundings;
  };

  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    const host::Lighting lighting = host::lighting_of(shot.view);
    const embm::CameraAxes axes = embm::axes_of(shot.view.camera);
    const std::size_t first_row = stream_of(kUnderneath, lighting.count, geforce2::kLightVector);
    lights_.make(shot.view);
    list_.begin_frame(shot, cost);
    draws_.clear();
    geometry_.for_each_side(
        shot, first_row + 3, rasterizer,
        [&](const Object& /*object*/, Backend backend, host::VertexJob& job) {
          for_backend(backend, [&]<Backend B>() {
            geforce2::dot3_vertices<B>(lighting, kUnderneath, job);
            reflection_vertices<B>(lighting.eye, axes, first_row, job);
          });
        },
        [&](const Object& object, const host::ProjectedMesh& mesh) {
          send(shot.view, maps_[object.material], mesh, first_row);
        });
    state_.size = shot.size;
    device_.draw(state_, draws_, rasterizer, frame);
  }

  void send(const View& view, const Maps& maps, const host::ProjectedMesh& mesh,
            std::size_t first_row) {
    const auto take_new_draws = [&](const DotStage& dot) {
      while (draws_.size() < list_.draws().size())
        draws_.push_back({list_.draws()[draws_.size()], {}, dot});
    };
    send_passes(kUnderneath, view, maps.surface, shared_, mesh, list_);
    take_new_draws({});
    list_.add(reflection_pass(mesh, maps.surface, maps.surroundings), 2, geforce2::isolate);
    take_new_draws(mirror_of(mesh, first_row));
  }

  host::Geometry geometry_;
  FrameState state_;
  host::HeldMaps held_;
  geforce2::SharedMaps shared_;
  LightCube lights_;
  std::vector<Maps> maps_;
  host::DrawList<geforce2::Draw> list_;
  std::vector<Draw> draws_;  ///< Those of the list, each with its texture shader.
  Device device_;
};

}  // namespace

std::unique_ptr<Renderer> make_dot_reflect(const Scene& scene, const Settings& settings,
                                           const FrameState& state) {
  return std::make_unique<DotReflectDriver>(scene, settings, state);
}

}  // namespace retrobump::geforce3
