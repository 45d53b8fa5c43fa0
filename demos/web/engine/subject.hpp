// A scene or a trace that the page has open, with what each model has made of it so far.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "demos/viewer/document.hpp"
#include "lab/compare/difference.hpp"

namespace retrobump::web {

/// What the reader has done to a scene's own view, in the terms of viewer/motion.hpp. It is short
/// enough for an address, and gives the same view however it was reached.
struct Pose {
  glm::vec2 orbit{0};
  float zoom = 0;
  std::vector<glm::vec2> lights;  ///< The places of the first so many.
  float seconds = 0;              ///< Of animation.
};

struct Framing {
  Pose pose;
  std::optional<Size> size;            ///< In place of the scene's.
  std::optional<std::size_t> picture;  ///< Of a recording. Without it, the last.
  std::optional<float> strength;       ///< In place of the scene's. A new one reads no file.
  viewer::Overlays overlays;
};

/// A label is MODEL[:RECIPE][:SWITCH=VALUE]..., and what it leaves out is as the subject has it.
class OpenSubject {
 public:
  OpenSubject(const Registry& registry, const app::ViewOptions& options, Rasterizer& rasterizer);

  /// It holds for all that follows.
  void frame(const Framing& framing);

  const Settings& settings(const std::string& label) { return model(label).settings; }
  /// Brought up to date. A model that cannot draw the subject says why in its picture.
  viewer::ModelPicture& draw(const std::string& label);
  /// Nothing if no smooth edge is in view, or if the model draws other triangles than the mesh's.
  std::optional<double> mean_step(const std::string& label);
  lab::Difference difference(const std::string& label, const std::string& other_label);
  /// Between a trace's picture and another program's, as `diagnose` counts it.
  lab::Difference difference(const std::string& label, const Image<Argb>& screenshot);

  /// The shell command that draws the same picture.
  std::string command(const std::string& label);
  std::string png(const std::string& label);
  std::string trace(const std::string& label);
  std::string scene_file(const std::string& label, const std::filesystem::path& folder);

  [[nodiscard]] const viewer::Document& document() const { return document_; }
  [[nodiscard]] const viewer::State& state() const { return state_; }

 private:
  struct KeptModel {
    Settings settings;
    viewer::ModelPicture picture;
    std::unique_ptr<lab::SeamProbe> probe;
  };

  /// Also makes it the state's chosen one.
  KeptModel& model(const std::string& label);
  const lab::SeamGauge& gauge();

  const Registry* registry_;
  Rasterizer* rasterizer_;
  app::SceneOptions options_;
  viewer::State state_;
  viewer::Document document_;
  viewer::State as_opened_;
  viewer::Conditions conditions_;
  std::optional<lab::SeamGauge> gauge_;
  std::map<std::string, KeptModel> models_;
};

}  // namespace retrobump::web
