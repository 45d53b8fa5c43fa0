#include "demos/viewer/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/common.hpp>

#include "app/outputs.hpp"
#include "app/scene_options.hpp"
#include "demos/viewer/motion.hpp"
#include "formats/files.hpp"
#include "formats/markup.hpp"
#include "raster/error.hpp"

namespace retrobump::viewer {

Session::Session(const app::Context& context, const app::ViewOptions& options)
    : context_(context),
      document_(context.registry, options, state),
      pictures_(app::raster_options_of(options.draw)) {
  watch_.watch(document_.files());
  app::print_notes(context_, document_.notes());
}

void Session::tell(std::string text, bool is_error) {
  notice = {std::move(text), is_error};
  if (is_error) context_.log << "retrobump: " << app::one_line(notice.text) << '\n';
}

// All of the change happens, or none of it.
template <class Change>
bool Session::attempt(const Change& change) {
  Document document = document_;
  State next = state;
  try {
    change(document, next);
  } catch (const std::bad_alloc&) {
    tell("out of memory; use a smaller mesh or map", true);
    return false;
  } catch (const std::exception& error) {
    tell(app::one_line(error.what()), true);
    return false;
  }
  if (document.files() != document_.files()) watch_.watch(document.files());
  if (notice.is_error) notice = {};
  document_ = std::move(document);
  state = std::move(next);
  return true;
}

void Session::open(const std::vector<std::string>& sources) {
  const bool is_open =
      attempt([&](Document& document, State& next) { document.open(sources, next); });
  refused_ = is_open ? std::vector<std::string>() : sources;
  refused_watch_.watch({refused_.begin(), refused_.end()});
  if (!is_open) return;
  Notes lines;
  for (const MapRole role : kMapRoles) {
    const std::filesystem::path file = document_.map(role);
    if (std::ranges::count(sources, file.string()) > 0)
      lines.push_back(fmt::format("{}: {}", name_of(role), file.filename().string()));
  }
  for (const std::string& note : document_.notes()) lines.push_back(app::one_line(note));
  tell(fmt::to_string(fmt::join(lines, "\n")));
}

void Session::move_map(MapRole from, std::optional<MapRole> to) {
  attempt([&](Document& document, State& next) { document.move_map(from, to, next); });
}

bool Session::check_files() {
  if (refused_watch_.has_changed()) {
    open(std::vector(refused_));
    return true;
  }
  if (!watch_.has_changed()) return false;
  if (attempt([](Document& document, State& next) { document.reload(next); })) {
    tell("Reloaded " + document_.name());
    app::print_notes(context_, {"reloaded " + document_.name()});
  }
  return true;
}

void Session::draw() {
  const Size size = layout().panes.front().size;
  if (state.pixel) state.pixel = glm::min(*state.pixel, glm::ivec2(size.width, size.height) - 1);
  const bool is_hurried = pointer.grip() == Pointer::Grip::orbit && state.overlays.mip_levels;
  pictures_.update(
      state, {document_.subject(), state.view, size, state.overlays, is_hurried, state.picture});
}

void Session::update(float seconds) {
  constexpr float kLongestStep = 0.1F;  // so that a stall does not make the light jump
  if (state.is_animating) animate(state.view, std::min(seconds, kLongestStep));
  if (!document_.is_built_for(state) &&
      !attempt([](Document& document, State& next) { document.build(next); }))
    document_.impose_on(state);
  document_.follow_strength(state);

  draw();
  // A recording may change its resolution, and only playing a frame tells.
  const Size drawn = pictures_.picture(state.chosen).drawn.size;
  if (state.is_trace && std::exchange(state.size, drawn) != drawn) draw();
  passes_ = 0;
  for (const std::size_t model : state.shown())
    passes_ = std::max(passes_, pictures_.picture(model).passes);
}

void Session::press_key(std::string_view key) {
  if (has_dialog()) return answer_dialog(key);
  if (const std::optional<Action> action = action_of(key)) act(*action);
}

void Session::hold_key(std::string_view key) {
  if (const auto action = action_of(key); action && repeats(*action) && !has_dialog()) act(*action);
}

// Enter never replaces a file, since a second press of it comes so easily.
void Session::answer_dialog(std::string_view key) {
  const bool is_enter = key == "Return" || key == "Keypad Enter";
  const bool is_asked_to_replace = saving && saving->existing();
  if (is_asked_to_replace ? key == "Y" : is_enter) {
    opening ? confirm_open(opening->name) : confirm_save();
  } else if (key == "Escape" || (is_asked_to_replace && key == "N")) {
    dismiss();
  }
}

std::string_view Session::obstacle_to(Action action) const {
  using enum Action;
  constexpr std::array kNeedScene{show_grid,  next_model, previous_model, animate,
                                  edges,      seams,      next_pass,      fewer_faces,
                                  more_faces, reset,      save_trace,     save_scene};
  if (state.is_trace && std::ranges::count(kNeedScene, action) > 0)
    return "That needs a scene, and a trace holds only one chip's commands";
  if (action == save_trace && state.settings().model().trace_format.empty())
    return "This model has no native commands to trace; choose a chip";
  if ((action == fewer_faces || action == more_faces) && state.faces == 0)
    return "Only a curved shape can be cut anew";
  return {};
}

void Session::act(Action action) {
  if (const std::string_view obstacle = obstacle_to(action); !obstacle.empty())
    return tell(std::string(obstacle));
  if (action == Action::dismiss) return dismiss();
  if (!notice.is_error) notice = {};
  switch (action) {
    using enum Action;
    case reset: document_.reset(state); break;
    case open_file:
      state.shows_help = false;
      opening.emplace(last_folder_);
      break;
    case save_picture:
    case save_view:
    case save_trace:
    case save_scene: begin_save(action); break;
    case copy_command: this->copy_command(); break;
    case quit: is_over = true; break;
    case next_pass: update(); [[fallthrough]];  // to count the passes
    default: perform(action, state, context_.registry, passes_);
  }
}

void Session::dismiss() {
  if (opening) {
    opening.reset();
  } else if (saving) {
    saving->existing() ? saving->keep_existing() : saving.reset();
  } else if (state.shows_help) {
    state.shows_help = false;
  } else if (!notice.text.empty()) {
    notice = {};
  } else if (state.pixel || state.shows_loupe) {
    state.pixel.reset();
    state.shows_loupe = false;
  } else {
    state.is_full_screen = false;
    state.shows_panels = true;
  }
}

std::string Session::file_stem() const {
  std::filesystem::path name = document_.name();
  if (extension_of(name) == ".gz") name = name.stem();
  return fmt::format("{}-{}{}", name.stem().string(), state.settings().model().name,
                     state.pictures > 1 ? fmt::format("-frame{}", state.picture) : "");
}

void Session::begin_save(Action action) {
  state.is_animating = false;
  state.shows_help = false;
  const std::string label = state.settings().label();
  const auto ask = [&](const char* title, const std::string& detail, const char* suffix,
                       const char* extension, auto contents) {
    saving.emplace(title, detail, file_stem() + suffix, extension,
                   [=, this](const std::filesystem::path& path) {
                     update();
                     if (action != Action::save_scene)
                       app::check_not_an_input(path.string(), document_.files());
                     // A trace may have been dropped since the dialog opened.
                     if (!obstacle_to(action).empty())
                       throw Error(std::string(obstacle_to(action)));
                     return contents(path);
                   });
  };
  using Path = const std::filesystem::path&;
  if (action == Action::save_picture) {
    ask("Save the picture",
        fmt::format("{} at {} × {}, exactly as the command draws it: whole, with no overlay.",
                    label, state.size.width, state.size.height),
        "", ".png", [this](Path) {
          return encode_png(pictures_.draw_chosen(state), document_.record({&state.settings(), 1}));
        });
  } else if (action == Action::save_view) {
    ask("Save the view", "The pictures as they are laid out now, with their labels and overlays.",
        "-view", ".png", [this](Path) {
          std::vector<Settings> models;
          for (const std::size_t model : state.shown()) models.push_back(state.models[model]);
          return encode_png(pictures_.compose(state), document_.record(models));
        });
  } else if (action == Action::save_trace) {
    ask("Save the trace",
        fmt::format("The native commands that {} is given for this picture.", label), "", ".trace",
        [this](Path) { return pictures_.trace_chosen(state); });
  } else {
    ask("Save the scene file", fmt::format("The scene with this light and camera, and {}.", label),
        "", ".toml", [this](Path path) { return document_.scene_file(state, path.parent_path()); });
  }
}

void Session::confirm_open(const std::string& choice) {
  const std::optional<std::filesystem::path> file = opening->choose(choice);
  if (!file) return;
  last_folder_ = file->parent_path();
  opening.reset();
  open({file->string()});
}

void Session::confirm_save() {
  const auto saved = saving->existing() ? saving->replace() : saving->save();
  if (!saved) return;
  saving.reset();
  tell("Saved " + saved->string());
  app::print_notes(context_, {"saved " + saved->string()});
}

// It is printed too, because on X11 a clipboard ends with its program.
void Session::copy_command() {
  state.is_animating = false;
  update();
  std::vector<std::string> words = document_.command(state);
  words.insert(words.end(),
               {"-o", (std::filesystem::current_path() / free_name(file_stem(), ".png")).string()});
  const std::filesystem::path program = context_.program;
  std::string line = shell_word((program.has_parent_path() ? absolute(program) : program).string());
  for (const std::string& word : words) line += ' ' + shell_word(word);
  for_clipboard = line;
  context_.out << app::one_line(line) << '\n' << std::flush;
  tell("Copied: " + line);
}

}  // namespace retrobump::viewer
