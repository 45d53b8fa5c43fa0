#include "demos/viewer/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/scene_options.hpp"
#include "base/numbers.hpp"
#include "formats/files.hpp"
#include "hwmodels/provenance.hpp"
#include "raster/error.hpp"
#include "scene/file/scene_file.hpp"

namespace retrobump::viewer {
namespace {

namespace fs = std::filesystem;

/// So that a copied command works from any folder.
std::string from_root(const std::string& path) {
  return path.empty() || path.starts_with(kBuiltinMapPrefix) ? path : fs::absolute(path).string();
}

/// A bare word that names no file is taken for a built-in scene, to get that error if it is wrong.
bool is_built_in(const fs::path& source) {
  return !source.has_extension() && !source.has_parent_path() && !fs::is_regular_file(source);
}

Settings usual_settings(const Registry& registry, std::string_view name, std::size_t otherwise) {
  const auto found = std::ranges::find(registry.models, name, &Model::name);
  return Settings(found != registry.models.end()
                      ? *found
                      : registry.models.at(otherwise % registry.models.size()));
}

/// A scene's own model takes the left side.
void adopt_model(const Registry& registry, const ModelChoice& model, State& state) {
  state.suit(model.suited);
  if (model.name.empty()) return;
  state.models[0] = app::settings_of(registry, model);
  if (state.arrangement != Arrangement::grid) state.chosen = 0;
}

}  // namespace

Document::Document(const Registry& registry, const app::ViewOptions& options, State& state)
    : registry_(&registry), options_(options.scene) {
  if (options.models.size() > State::kPair)
    throw Error("--model takes one model or two; the viewer's grid shows all of the chips");
  state.models = with_chips(usual_settings(registry, "pvr2-flat", 0),
                            usual_settings(registry, "pvr2-gouraud", 1), registry);
  for (const MapRole role : kMapRoles) options_.*option_for(role) = from_root(map(role));
  const std::string& source = options.scene.source;
  const bool is_scene = is_built_in(source) || app::is_scene_name(source);
  options_.source = !is_scene ? "sphere" : is_built_in(source) ? source : from_root(source);
  load_anew(state);
  state.size = described_.size;
  if (!is_scene) open({source}, state);
  if (state.is_trace && (!options.models.empty() || !options.recipe.empty() ||
                         app::words_for(options.scene).size() > 1))
    throw Error(source + ": a trace names its own chip and has no scene; give only --set with it");

  if (options.picture >= state.pictures)
    throw Error(fmt::format("{}: its last picture is number {}; choose a lower --frame", source,
                            state.pictures - 1));
  state.picture = options.picture.value_or(state.picture);

  for (std::size_t side = 0; side < options.models.size(); ++side) {
    const std::string& label = options.models[side];
    state.models[side] =
        app::settings_of(registry, app::describe_scene(registry, options_, {label}).model);
  }
  if (!options.recipe.empty()) state.models[0].choose_recipe(options.recipe);
  for (const std::string& assignment : options.switches) state.models[0].set(assignment);
  if (state.is_trace) state.models[0].check_for_replay();
  if (options.models.size() == 1 || (options.models.empty() && !described_.model.name.empty()))
    state.arrangement = Arrangement::single;
}

void Document::open(const std::vector<std::string>& sources, State& state) {
  std::vector<std::string> others;
  for (const std::string& source : sources) {
    if (is_built_in(source) || app::is_scene_name(source)) {
      open_scene(source, state);
    } else {
      others.push_back(from_root(source));
    }
  }
  const std::vector<fs::path> own_files =
      others.size() < sources.size() ? files() : std::vector<fs::path>();
  bool has_new_maps = false;
  for (const std::string& path : others) {
    if (std::error_code absent; std::ranges::any_of(
            own_files, [&](const fs::path& own) { return equivalent(own, path, absent); }))
      continue;
    if (const std::optional<MapRole> role = guess_role(path, options_.map)) {
      assign_map(options_, *role, path);
      has_new_maps = true;
    } else {
      open_trace(path, state);
    }
  }
  if (!has_new_maps) return;
  leave_trace(state);
  reload(state);
}

// Maps stay on for a built-in shape, to be tried on each. A file brings its own.
void Document::open_scene(const std::string& source, State& state) {
  leave_trace(state);
  app::SceneOptions next{.source = is_built_in(source) ? source : from_root(source),
                         .map = options_.map,
                         .size = options_.size};
  if (is_built_in(source)) {
    for (const MapRole role : kMapRoles) next.*option_for(role) = map(role);
  }
  options_ = next;
  if (!is_scene_file(source)) options_.size = spell(state.size);
  load_anew(state);
  state.size = described_.size;
  state.pixel.reset();
}

void Document::load_anew(State& state) {
  described_ = app::describe_scene(*registry_, options_);
  read(described_);
  reset(state);
  adopt_model(*registry_, described_.model, state);
}

void Document::open_trace(const std::string& path, State& state) {
  const auto trace = std::make_shared<const Replay>(registry_->open_trace(path));
  Rasterizer rasterizer;
  Frame frame;
  // Only playing it tells its size and its length.
  const std::size_t pictures = trace->play(trace->settings, {}, rasterizer, frame).pictures;

  if (!before_trace_) before_trace_ = state;
  if (!trace_ || path != trace_path_ || trace->settings.label() != trace_->settings.label()) {
    state.models = {trace->settings, trace->settings};
    state.chosen = 0;
    state.arrangement = Arrangement::single;
    state.pixel.reset();
  }
  if (path != trace_path_ || !trace_ || state.picture >= pictures) state.picture = pictures - 1;
  state.pictures = pictures;
  state.is_trace = true;
  state.is_animating = false;
  state.overlays = {.mip_levels = state.overlays.mip_levels};
  state.size = frame.size;
  trace_path_ = path;
  trace_ = trace;
}

void Document::leave_trace(State& state) {
  trace_.reset();
  const std::optional<State> before = std::exchange(before_trace_, std::nullopt);
  if (!before) return;
  state.is_trace = false;
  state.picture = 0;
  state.pictures = 1;
  state.models = before->models;
  state.chosen = before->chosen;
  state.arrangement = before->arrangement;
  state.size = before->size;
  state.pixel.reset();
}

void Document::move_map(MapRole from, std::optional<MapRole> to, State& state) {
  const std::string path = std::exchange(options_.*option_for(from), {});
  if (to) assign_map(options_, *to, path);
  reload(state);
}

void Document::reload(State& state) {
  if (trace_) return open_trace(trace_path_, state);
  const View first_view = loaded_->scene.view;
  const SceneDescription before =
      std::exchange(described_, app::describe_scene(*registry_, options_));
  if (described_.strength != before.strength) state.strength = described_.strength;
  if (described_.faces() != before.faces()) state.faces = described_.faces().value_or(0);
  if (described_.size != before.size) state.size = described_.size;
  if (described_.model != before.model) adopt_model(*registry_, described_.model, state);
  build(state);

  const View moved = std::exchange(state.view, loaded_->scene.view);
  if (described_.time == before.time) state.view.time = moved.time;
  if (described_.camera == before.camera && moved.camera.eye != first_view.camera.eye)
    state.view.camera = moved.camera;
  const auto place = [](const LightDescription& each) {
    return std::tie(each.light.kind, each.light.vector, each.follows_camera);
  };
  if (std::ranges::equal(described_.lights, before.lights, {}, place, place)) {
    for (std::size_t index = 0; index < moved.lights.size(); ++index)
      state.view.lights[index].vector = moved.lights[index].vector;
  } else {
    state.light = 0;
  }
}

void Document::reset(State& state) const {
  state.view = loaded_->scene.view;
  state.light = 0;
  state.strength = described_.strength;
  state.faces = described_.faces().value_or(0);
}

bool Document::is_built_for(const State& state) const {
  return trace_ || state.faces == loaded_->description.faces().value_or(0);
}

void Document::build(const State& state) {
  SceneDescription wanted = described_;
  wanted.strength = state.strength;
  if (state.faces != described_.faces().value_or(0)) wanted.set_faces(state.faces);
  read(std::move(wanted));
}

void Document::read(SceneDescription wanted) {
  const float strength = std::exchange(wanted.strength, 1);
  LoadedScene loaded = build_scene(std::move(wanted));
  own_strengths_.clear();
  for (const Material& material : loaded.scene.materials)
    own_strengths_.push_back(material.relief.strength);
  take(std::move(loaded), strength);
}

void Document::take(LoadedScene loaded, float strength) {
  loaded.description.strength = strength;
  for (std::size_t index = 0; Material & material : loaded.scene.materials)
    material.relief.strength = own_strengths_[index++] * strength;
  loaded_ = std::make_shared<const LoadedScene>(std::move(loaded));
}

void Document::follow_strength(const State& state) {
  if (!trace_ && state.strength != loaded_->description.strength) take(*loaded_, state.strength);
}

void Document::impose_on(State& state) const {
  state.faces = loaded_->description.faces().value_or(0);
}

Subject Document::subject() const {
  if (trace_) return {.trace = trace_};
  return {.scene = {loaded_, &loaded_->scene}};
}

std::string Document::name() const {
  return trace_ ? fs::path(trace_path_).filename().string() : loaded_->scene.name;
}

std::size_t Document::triangle_count() const { return loaded_->scene.triangle_count(); }

std::vector<fs::path> Document::files() const {
  return trace_ ? std::vector<fs::path>{trace_path_} : loaded_->files;
}

app::SceneOptions Document::options_for(const State& state) const {
  app::SceneOptions options = app::with_view(options_, *loaded_, state.view);
  if (state.strength != described_.strength) options.strength = state.strength;
  if (state.faces != described_.faces().value_or(0)) options.faces = state.faces;
  options.size = spell(state.size);
  return options;
}

std::vector<std::string> Document::command(const State& state) const {
  const Settings& settings = state.settings();
  if (trace_) {
    std::vector<std::string> words{"replay", trace_path_};
    if (state.pictures > 1) words.insert(words.end(), {"--frame", std::to_string(state.picture)});
    for (const std::string& change : settings.changes_from(trace_->settings))
      words.insert(words.end(), {"--set", change});
    return words;
  }
  std::vector<std::string> words{"render"};
  std::ranges::copy(app::words_for(options_for(state)), std::back_inserter(words));
  std::ranges::copy(app::words_for(*registry_, settings, described_.model),
                    std::back_inserter(words));
  return words;
}

PngText Document::record(std::span<const Settings> models) const {
  PngText text = provenance(models, name());
  if (trace_) std::erase_if(text, [](const auto& entry) { return entry.first == "Recipe"; });
  return text;
}

std::string Document::scene_file(const State& state, const fs::path& folder) const {
  SceneDescription scene = loaded_->description;
  scene.set_view(state.view);
  scene.size = state.size;
  scene.model = app::choice_of(state.settings(), described_.model.suited);
  return scene_file_text(std::move(scene), folder);
}

}  // namespace retrobump::viewer
