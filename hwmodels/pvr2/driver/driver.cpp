#include "hwmodels/pvr2/driver/driver.hpp"

#include <map>

#include "hwmodels/host/geometry.hpp"
#include "hwmodels/pvr2/driver/choices.hpp"
#include "hwmodels/pvr2/driver/conversion.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"
#include "hwmodels/pvr2/driver/dump_stream.hpp"
#include "hwmodels/pvr2/driver/explain.hpp"
#include "hwmodels/pvr2/driver/patterns.hpp"
#include "hwmodels/pvr2/driver/recipes.hpp"
#include "hwmodels/pvr2/stage_table.hpp"
#include "hwmodels/pvr2/trace.hpp"

namespace retrobump::pvr2 {
namespace {

/// What KallistiOS leaves in fb_concat. The dither is unbiased only with this.
constexpr int kConcat = 0;

void configure(const Settings& settings, FrameState& state) {
  state.variant = variant_of(settings);
}

std::string_view caveat(const Settings& settings) {
  return settings[kLightSwitch] == LightMode::flat ? "" : "no such chip is known";
}

/// A scene whose light words can differ from triangle to triangle, if that is needed.
std::optional<Scene> scene_for(const Scene& scene, NormalChoice choice) {
  if (choice == NormalChoice::vertex) return std::nullopt;
  Scene separate;
  for (const Object& object : scene.objects) {
    separate.objects.push_back({with_separate_faces(object.mesh), object.material});
  }
  return separate;
}

class Driver final : public Renderer {
 public:
  Driver(const Scene& scene, const Settings& settings)
      : recipe_(settings.recipe(kRecipes)),
        normal_(settings[kNormalSwitch]),
        night_side_(settings[kNightSideSwitch]),
        separate_(scene_for(scene, normal_)),
        geometry_(separate_ ? *separate_ : scene),
        textures_(scene),
        state_{.output = settings[kOutputSwitch]} {
    if (state_.output.mode != PackMode::argb8888) state_.concat = kConcat;
    state_.registers.alpha_reference = kMaskReference;
    configure(settings, state_);
    geometry_.slice_deep_triangles();
    if (normal_ == NormalChoice::face) {
      for (const Object& object : separate_->objects)
        face_frames_[&object] = face_frames(object.mesh);
    }
    cost.texture_bytes = textures_.bytes;
    omissions = host::omissions_of(
        scene, settings,
        {.highlights = recipe_ == BumpRecipe::highlight, .clamping = true, .cut_outs = true});
    omissions.insert(omissions.end(), textures_.obstacles.begin(), textures_.obstacles.end());
  }

  void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) override {
    const host::Lighting lighting = host::lighting_of(shot.view);
    list_.begin_frame(shot, cost);
    const std::size_t streams = stream_count(recipe_);
    const bool has_face_words = normal_ == NormalChoice::face;
    geometry_.for_each_side(
        shot, has_face_words ? 2 * streams : streams, rasterizer,
        [&](const Object& object, Backend backend, host::VertexJob& job) {
          const glm::vec2 axes = textures_.maps[object.material].axes;
          const host::Lighting tinted =
              host::with_tint(lighting, textures_.maps[object.material].tint);
          const auto light = [&](host::VertexJob& vertices) {
            for_backend(backend, [&]<Backend B>() {
              light_vertices<B>(tinted, recipe_, night_side_, {axes.x, axes.y, 1}, vertices);
            });
          };
          has_face_words ? run_with_words_from(face_frames_.at(&object), streams, job, light)
                         : light(job);
        },
        [&](const Object& object, host::ProjectedMesh& mesh) {
          if (normal_ == NormalChoice::average) average_light_words(mesh);
          repack_clip_vertices(recipe_, state_.variant.light,
                               textures_.maps[object.material].is_clamped, mesh);
          list_.begin_object();
          const Maps& maps = textures_.maps[object.material];
          auto passes = passes_of(recipe_, maps, object.mesh, mesh, shot.view.camera, lighting);
          if (maps.mask) list_.add(cut_out(*maps.mask, passes[0]), 1, isolate);
          for (const Draw& pass : passes) list_.add(pass, 1, isolate);
        });
    state_.size = shot.size;
    device_.draw(state_, list_.draws(), rasterizer, frame);
  }

  [[nodiscard]] std::string trace() const override {
    return Trace::write(state_, textures_.memory, list_.draws());
  }

  [[nodiscard]] std::string dump() const override {
    return encode_dump(Dump::of_frame(state_, textures_.memory, list_.draws()));
  }

 private:
  BumpRecipe recipe_;
  NormalChoice normal_;
  NightSide night_side_;
  std::optional<Scene> separate_;
  std::map<const Object*, std::vector<Vertex>> face_frames_;
  host::Geometry geometry_;
  Textures textures_;
  FrameState state_;
  host::DrawList<Draw> list_;
  Device device_;
};

}  // namespace

Model flat_model() {
  return {
      .name = "pvr2-flat",
      .summary = "PowerVR Series 2 as shipped: perturbed normals, one light word for each triangle",
      .title = [](const Settings&) { return "PowerVR Series 2, perturbed normals"; },
      .exact_against = "The arithmetic of refsw3, which its author checked on a Dreamcast",
      .recipes = recipes_of(kRecipes),
      .switches = {kLightSwitch, kNormalSwitch, kOutputSwitch, kNightSideSwitch,
                   kCullThresholdSwitch, kTrueSinesSwitch, kLinearAzimuthSwitch},
      .stages = stage_table,
      .chip = "pvr2",
      .make_renderer = make<Driver>,
      .trace_format = kTraceFormat,
      .read_trace = record<Trace, Device, configure>,
      .patterns = patterns,
      .last_stage = "writeout",
      .explain = explain,
      .map_formats = map_formats,
      .caveat = caveat,
      .open_stream = open_dump,
      .dump_of = dump_of_trace};
}

Model gouraud_model() {
  Model model = flat_model();
  model.name = "pvr2-gouraud";
  model.summary = "PowerVR Series 2 as proposed in 1998: the light word interpolated";
  model.title = [](const Settings&) { return "PowerVR with interpolated light"; };
  model.exact_against =
      "Nothing: it is pvr2-flat with our construction of the proposed "
      "interpolation. No such chip is known";
  Switch& light = *std::ranges::find(model.switches, kLightSwitch.name, &Switch::name);
  light = light.with_default("gouraud", Evidence::assumed);
  return model;
}

}  // namespace retrobump::pvr2
