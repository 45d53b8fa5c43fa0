// What a model declares about itself, once. The commands, their help and the viewer all read this.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hwmodels/choices.hpp"
#include "hwmodels/host/face_patch.hpp"
#include "hwmodels/patterns.hpp"
#include "hwmodels/stage.hpp"
#include "hwmodels/stream.hpp"
#include "hwmodels/trace/trace_file.hpp"
#include "hwmodels/trace/trace_reader.hpp"
#include "raster/rasterizer.hpp"
#include "scene/maps/map_files.hpp"
#include "scene/scene.hpp"

namespace retrobump {

struct MapFormats;
struct Model;
class Renderer;

/// A model's recipe and switches. Names are matched in either letter case, and a wrong one throws
/// an Error that suggests the nearest.
class Settings {
 public:
  explicit Settings(const Model& model);

  void choose_recipe(std::string_view name);
  /// Takes what follows the model's name in a label: any of :RECIPE and :NAME=VALUE.
  void follow(std::string_view label);
  /// Takes NAME=VALUE, or like=PRESET.
  void set(std::string_view assignment);
  /// Throws an Error if a driver's switch is off its default, since a replay would ignore it.
  void check_for_replay() const;

  /// Converts the scene's maps to the model's formats.
  [[nodiscard]] std::unique_ptr<Renderer> prepare(const Scene& scene) const;

  /// The renderer's trace, with a `set` line for each switch that a replay needs.
  [[nodiscard]] std::string trace_of(const Renderer& renderer) const;

  /// The model's name, then the recipe and the switches that are not the usual ones.
  [[nodiscard]] std::string label() const;
  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] std::string_view recipe_name() const;
  /// Its place in the model's list, where the default is 0.
  [[nodiscard]] std::size_t recipe_index() const { return recipe_; }
  [[nodiscard]] std::string_view value_of(std::string_view name) const;
  /// NAME=VALUE for each switch that is off its default.
  [[nodiscard]] std::vector<std::string> changes() const { return changes_from(Settings(*model_)); }
  /// The same for each that `other`, which is of the same model, has otherwise.
  [[nodiscard]] std::vector<std::string> changes_from(const Settings& other) const;

  /// Why these settings show no real chip, in a few words. Empty for most.
  [[nodiscard]] std::string_view caveat() const;
  /// The label, and the caveat in brackets: what to write beside a picture.
  [[nodiscard]] std::string caption() const;
  /// The same for a reader who does not know our names, as in "3Dfx Voodoo2, emboss, 2 passes".
  /// Only a chip's `passes` are given, and only if they are not 0.
  [[nodiscard]] std::string readable_caption(int passes = 0) const;
  /// Any other words for the picture, and the caveat.
  [[nodiscard]] std::string with_caveat(const std::string& words) const;
  /// The caveat as a note, if there is one.
  [[nodiscard]] Notes caveat_notes() const;

  /// What the chosen recipe stands for, among those that the model was declared with.
  template <class Value>
  [[nodiscard]] Value recipe(Choices<Value> recipes) const {
    return value_named(recipes, recipe_name());
  }
  /// The same for a switch.
  template <class Value>
  [[nodiscard]] Value operator[](const SwitchOf<Value>& option) const {
    return value_named(option.choices, value_of(option.name));
  }

 private:
  [[nodiscard]] std::size_t index_of_switch(std::string_view name) const;

  const Model* model_;
  std::size_t recipe_ = 0;
  std::vector<std::size_t> values_;
};

/// One picture of a scene.
struct Shot {
  View view;
  Size size;
  /// Draws this one pass, counted from 0, unblended.
  std::optional<int> only_pass;
  /// If there are any, they are sent in place of the mesh's triangles.
  std::span<const host::FacePatch> patches;
};

/// What the last picture took.
struct Cost {
  int passes = 0;
  int fetches = 0;  ///< Filtered texture reads for each pixel, over all passes.
  std::size_t texture_bytes = 0;
};

/// A model with one scene's maps converted to its own formats. The scene must outlive it.
class Renderer {
 public:
  virtual ~Renderer() = default;

  void draw(const Shot& shot, Rasterizer& rasterizer, Frame& frame) {
    with_float_mode(FloatMode::ieee, [&] { draw_frame(shot, rasterizer, frame); });
  }

  /// The native commands of the last frame. Throws an Error if the model has none.
  [[nodiscard]] virtual std::string trace() const;
  /// The same as a frame dump, for a model that has a `dump_of`. Others throw an Error.
  [[nodiscard]] virtual std::string dump() const;

  Cost cost;
  Notes omissions;  ///< What the scene asks for and this recipe cannot do, then any caveat.

 private:
  virtual void draw_frame(const Shot& shot, Rasterizer& rasterizer, Frame& frame) = 0;
};

/// A trace that has been read. It draws under the switches of the given settings.
using Recording = std::function<void(const Settings&, Rasterizer&, Frame&)>;

struct Model {
  std::string_view name;
  std::string_view summary;
  /// What a reader would call it, as in "Matrox G400, EMBM". Without one, its name serves.
  std::function<std::string_view(const Settings&)> title;
  std::string_view exact_against;
  std::vector<Recipe> recipes;  ///< The default comes first.
  std::vector<Switch> switches;
  std::vector<Stage> (*stages)() = [] { return std::vector<Stage>(); };
  std::string_view chip;  ///< What stage names start with.
  std::unique_ptr<Renderer> (*make_renderer)(const Scene& scene,
                                             const Settings& settings) = nullptr;

  bool draws_scene_triangles = true;

  /// The first word of the traces that it replays, if there are any.
  std::string_view trace_format;
  Recording (*read_trace)(TraceReader& reader) = nullptr;

  /// For `conformance`. May be null.
  std::vector<Pattern> (*patterns)() = nullptr;

  /// The stage that makes the frame buffer's word.
  std::string_view last_stage = "shader";
  /// A remark on one step of a pixel's history, or nothing. May be null.
  std::string (*explain)(const HistoryStep& step) = nullptr;

  /// For `convert`; see hwmodels/map_formats.hpp. May be null.
  MapFormats (*map_formats)() = nullptr;

  /// What must be said wherever a picture or figure of these settings is shown, or nothing. It may
  /// be null, so ask Settings::caveat().
  std::string_view (*caveat)(const Settings& settings) = nullptr;

  std::vector<Preset> presets;
  /// For a model whose recordings may hold several pictures. It gives null for a file of any other
  /// kind, and may itself be null.
  std::shared_ptr<const Stream> (*open_stream)(const TraceFile& file) = nullptr;
  /// Turns one of its traces into a frame dump, which other renderers read. May be null.
  std::string (*dump_of)(std::string_view trace, const Settings& settings) = nullptr;
};

/// A `read_trace` for a trace with a `state` and `draws`. `Configure` puts the switches into the
/// state.
template <class Trace, class Device, auto Configure>
Recording record(TraceReader& reader) {
  return [trace = std::make_shared<const Trace>(reader)](const Settings& settings,
                                                         Rasterizer& rasterizer, Frame& frame) {
    auto state = trace->state;
    Configure(settings, state);
    Device().draw(state, trace->draws, rasterizer, frame);
  };
}

/// A `make_renderer` for a Renderer with the matching constructor.
template <class Driver>
std::unique_ptr<Renderer> make(const Scene& scene, const Settings& settings) {
  return std::make_unique<Driver>(scene, settings);
}

}  // namespace retrobump
