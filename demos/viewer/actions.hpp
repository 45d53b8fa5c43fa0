// What the keys and buttons do. The help overlay is made from this list.
#pragma once

#include <span>
#include <string_view>

#include "demos/viewer/state.hpp"

namespace retrobump::viewer {

enum class Action {
  show_single,
  show_wipe,
  show_grid,
  show_difference,
  next_model,
  previous_model,
  other_side,
  animate,
  left,
  right,
  up,
  down,
  previous_picture,
  next_picture,
  fewer_faces,
  more_faces,
  edges,
  seams,
  next_pass,
  mip_levels,
  loupe,
  magnify_less,
  magnify_more,
  panels,
  full_screen,
  help,
  // These need more than the state, so the session does them.
  reset,
  open_file,
  save_picture,
  save_view,
  save_trace,
  save_scene,
  copy_command,
  dismiss,
  quit,
};

struct Binding {
  std::string_view key;  ///< As in "Ctrl+Shift+S".
  Action action;
};

/// One line of the help: keys that belong together, or a use of the mouse.
struct HelpLine {
  std::string_view group, keys, meaning;
  std::vector<Binding> bindings;
};

std::span<const HelpLine> help_lines();
std::optional<Action> action_of(std::string_view key);
/// The first key that does it.
std::string_view key_of(Action action);

/// Whether a key that is held down does it again and again.
bool repeats(Action action);

/// Does any action before `reset`. `passes` is the most that a picture in the picture area takes.
void perform(Action action, State& state, const Registry& registry, int passes);

}  // namespace retrobump::viewer
