#include "demos/web/engine/subject.hpp"

#include <algorithm>

#include "app/scene_options.hpp"
#include "demos/viewer/motion.hpp"
#include "lab/compare/diagnosis.hpp"
#include "lab/debate/commands.hpp"
#include "raster/error.hpp"

namespace retrobump::web {
namespace {

// A scene's own view is left exactly as it is, so that its picture is that of `render`.
View posed(View view, const Pose& pose) {
  if (pose.orbit != glm::vec2(0)) viewer::orbit(view, pose.orbit);
  if (pose.zoom != 0) viewer::zoom(view.camera, pose.zoom);
  for (std::size_t index = 0; index < std::min(pose.lights.size(), view.lights.size()); ++index)
    viewer::put_at(pose.lights[index], view.lights[index], view.camera);
  if (pose.seconds != 0) viewer::animate(view, pose.seconds);
  return view;
}

lab::Difference difference_at(const PixelLayout& layout, const Image<Argb>& a,
                              const Image<Argb>& b) {
  if (a.size != b.size) throw Error("the two pictures differ in size, so they cannot be compared");
  return lab::difference_between(lab::at_precision(a, layout), lab::at_precision(b, layout));
}

}  // namespace

OpenSubject::OpenSubject(const Registry& registry, const app::ViewOptions& options,
                         Rasterizer& rasterizer)
    : registry_(&registry),
      rasterizer_(&rasterizer),
      options_(options.scene),
      document_(registry, options, state_),
      as_opened_(state_) {
  frame({});
}

void OpenSubject::frame(const Framing& framing) {
  if (!state_.is_trace) {
    state_.view = posed(as_opened_.view, framing.pose);
    state_.size = framing.size.value_or(as_opened_.size);
    check_frame_size(state_.size);
    state_.strength = framing.strength.value_or(as_opened_.strength);
    document_.follow_strength(state_);
  }
  state_.picture = std::min(framing.picture.value_or(as_opened_.picture), state_.pictures - 1);
  const viewer::Conditions next{.subject = document_.subject(),
                                .view = state_.view,
                                .size = state_.size,
                                .overlays = framing.overlays,
                                .picture = state_.picture};
  if (next.subject != conditions_.subject) models_.clear();
  if (!next.has_framing_of(conditions_)) gauge_.reset();
  conditions_ = next;
}

OpenSubject::KeptModel& OpenSubject::model(const std::string& label) {
  constexpr std::size_t kMostModels = 8;  // each holds the maps in its own formats
  if (!models_.contains(label)) {
    Settings settings = as_opened_.settings();
    if (state_.is_trace) {
      settings.follow(label);
      settings.check_for_replay();
    } else {
      settings =
          app::settings_of(*registry_, app::describe_scene(*registry_, options_, {label}).model);
    }
    if (models_.size() == kMostModels) models_.clear();
    models_.emplace(label, KeptModel{settings});
  }
  KeptModel& kept = models_.at(label);
  state_.settings() = kept.settings;
  return kept;
}

const lab::SeamGauge& OpenSubject::gauge() {
  if (!gauge_) gauge_.emplace(*conditions_.subject.scene, state_.view, state_.size, *rasterizer_);
  return *gauge_;
}

viewer::ModelPicture& OpenSubject::draw(const std::string& label) {
  const viewer::Overlays& overlays = conditions_.overlays;
  const bool needs_gauge = !state_.is_trace && (overlays.edges || overlays.seams);
  KeptModel& kept = model(label);
  kept.picture.update(kept.settings, conditions_, needs_gauge ? &gauge() : nullptr, *rasterizer_);
  return kept.picture;
}

std::optional<double> OpenSubject::mean_step(const std::string& label) {
  KeptModel& kept = model(label);
  if (state_.is_trace || !kept.settings.model().draws_scene_triangles ||
      !gauge().sees_smooth_edges())
    return std::nullopt;
  const Scene& scene = *conditions_.subject.scene;
  if (!kept.probe)
    kept.probe = std::make_unique<lab::SeamProbe>(scene, kept.settings, scene.materials);
  return gauge().mean_smooth_step(*kept.probe, state_.view);
}

lab::Difference OpenSubject::difference(const std::string& label, const std::string& other_label) {
  const Image<Argb> other = draw(other_label).picture.drawn;  // a copy, since the next may evict it
  return difference_at(kXrgb8888, draw(label).picture.drawn, other);
}

lab::Difference OpenSubject::difference(const std::string& label, const Image<Argb>& screenshot) {
  if (!state_.is_trace) throw Error("a screenshot needs its trace; open that first");
  Frame frame;
  conditions_.subject.trace->play(settings(label), {.picture = state_.picture}, *rasterizer_,
                                  frame);
  return difference_at(lab::layout_to_compare(frame, screenshot), frame.to_image(), screenshot);
}

std::string OpenSubject::command(const std::string& label) {
  model(label);
  const lab::Words words = document_.command(state_);
  return lab::command_line(words.front().c_str(), {{words.begin() + 1, words.end()}}, "out.png");
}

std::string OpenSubject::png(const std::string& label) {
  const Image<Argb> picture = draw(label).draw_whole(state_.size, *rasterizer_);
  return encode_png(picture, document_.record({&settings(label), 1}));
}

std::string OpenSubject::trace(const std::string& label) {
  if (state_.is_trace) throw Error("this is a trace already");
  return draw(label).trace(state_.size, *rasterizer_);
}

std::string OpenSubject::scene_file(const std::string& label, const std::filesystem::path& folder) {
  if (state_.is_trace) throw Error("a trace has no scene to save");
  model(label);
  return document_.scene_file(state_, folder);
}

}  // namespace retrobump::web
