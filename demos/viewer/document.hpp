// The scene or trace that is open, and how to say in a command or a file what is made of it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/options.hpp"
#include "demos/viewer/map_roles.hpp"
#include "demos/viewer/model_picture.hpp"
#include "formats/png.hpp"
#include "scene/description.hpp"

namespace retrobump::viewer {

/// What changes it also brings the state into line. If that throws an Error, both may be half
/// changed, so callers work on copies, which are cheap.
class Document {
 public:
  Document(const Registry& registry, const app::ViewOptions& options, State& state);

  /// Scenes and traces come first, so that maps are put on a mesh that is dropped with them.
  void open(const std::vector<std::string>& sources, State& state);
  void move_map(MapRole from, std::optional<MapRole> to, State& state);
  /// Reads the files again. What the visitor has changed stays, unless a file changes it too.
  void reload(State& state);
  /// Goes back to the scene's own view, strength and faces.
  void reset(State& state) const;

  /// Whether the scene was built with the state's faces.
  [[nodiscard]] bool is_built_for(const State& state) const;
  void build(const State& state);
  /// The reverse, for when that fails.
  void impose_on(State& state) const;
  /// Gives the scene the state's strength, and reads no file for it.
  void follow_strength(const State& state);

  [[nodiscard]] Subject subject() const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::size_t triangle_count() const;
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] Notes notes() const { return trace_ ? Notes() : loaded_->notes; }
  /// The file that replaces the scene's own maps of that kind, or nothing.
  [[nodiscard]] const std::string& map(MapRole role) const { return options_.*option_for(role); }

  /// The words of a `render` or `replay` command for the chosen model's picture, without -o.
  [[nodiscard]] std::vector<std::string> command(const State& state) const;
  /// What that command records in its PNG.
  [[nodiscard]] PngText record(std::span<const Settings> models) const;
  [[nodiscard]] std::string scene_file(const State& state,
                                       const std::filesystem::path& folder) const;

 private:
  void open_scene(const std::string& source, State& state);
  void open_trace(const std::string& path, State& state);
  void load_anew(State& state);
  void read(SceneDescription wanted);
  void take(LoadedScene loaded, float strength);
  void leave_trace(State& state);
  [[nodiscard]] app::SceneOptions options_for(const State& state) const;

  const Registry* registry_;
  app::SceneOptions options_;
  SceneDescription described_;  ///< By those options, before the visitor's changes.
  std::shared_ptr<const LoadedScene> loaded_;
  std::vector<float> own_strengths_;  ///< Of each material, at a scene strength of 1.

  std::string trace_path_;
  std::shared_ptr<const Replay> trace_;
  std::optional<State> before_trace_;
};

}  // namespace retrobump::viewer
