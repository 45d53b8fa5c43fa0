#include "demos/viewer/actions.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "demos/viewer/motion.hpp"

namespace retrobump::viewer {
namespace {

/// Moves the inspected pixel if there is one, and otherwise the light. y counts down.
void nudge(State& state, glm::ivec2 way) {
  constexpr glm::vec2 kLightStep(0.05F, -0.05F);
  if (state.pixel) {
    state.pixel = glm::clamp(*state.pixel + way, glm::ivec2(0),
                             glm::ivec2(state.size.width, state.size.height) - 1);
  } else if (!state.is_trace) {
    Light& light = state.view.lights[state.light];
    put_at(place_of(light, state.view.camera) + kLightStep * glm::vec2(way), light,
           state.view.camera);
  }
}

void step_model(State& state, const Registry& registry, int step) {
  if (state.is_trace) return;
  const auto after = [&](std::size_t index, std::size_t count) {
    return (index + count + step) % count;
  };
  if (state.arrangement == Arrangement::grid) {
    state.chosen =
        State::kPair + after(state.chosen - State::kPair, state.models.size() - State::kPair);
  } else {
    const std::vector<Model>& all = registry.models;
    state.set_model(all[after(&state.settings().model() - all.data(), all.size())]);
  }
}

void scale_faces(State& state, int faces) {
  if (state.faces != 0) state.faces = std::clamp(faces, State::kFewestFaces, State::kMostFaces);
}

void toggle(bool& flag) { flag = !flag; }

}  // namespace

std::span<const HelpLine> help_lines() {
  using enum Action;
  const auto one = [](std::string_view group, std::string_view key, std::string_view meaning,
                      Action action) {
    return HelpLine{group, key, meaning, {{key, action}}};
  };
  static const std::vector<HelpLine> kLines{
      {"Move", "Drag", "Move the light"},
      {"Move", "Right drag", "Orbit"},
      {"Move", "Wheel", "Zoom"},
      {"Move",
       "Arrows",
       "Move the light, or the pixel",
       {{"Left", left}, {"Right", right}, {"Up", up}, {"Down", down}}},
      one("Move", "Space", "Animate", animate),
      {"Move", "[  ]", "Fewer or more triangles", {{"[", fewer_faces}, {"]", more_faces}}},
      {"Move",
       ",  .",
       "A recording's previous or next frame",
       {{",", previous_picture}, {".", next_picture}}},
      one("Move", "R", "Reset the scene", reset),
      {"Look closer", "Click", "That pixel's history"},
      one("Look closer", "M", "Magnifier at the pointer", loupe),
      {"Look closer",
       "-  +",
       "Magnify less or more",
       {{"-", magnify_less},
        {"Keypad -", magnify_less},
        {"+", magnify_more},
        {"=", magnify_more},
        {"Shift+=", magnify_more},
        {"Keypad +", magnify_more}}},
      one("Look closer", "E", "Polygon edges", edges),
      one("Look closer", "S", "Seam heat map", seams),
      one("Look closer", "P", "Each pass on its own", next_pass),
      one("Look closer", "L", "Mip levels", mip_levels),
      {"Compare",
       "1  2  3  4",
       "One, wipe, all chips, difference",
       {{"1", show_single}, {"2", show_wipe}, {"3", show_grid}, {"4", show_difference}}},
      {"Compare", "Drag the knob", "Move the wipe"},
      {"Compare",
       "N  Shift+N",
       "Next or previous model",
       {{"N", next_model}, {"Shift+N", previous_model}}},
      one("Compare", "X", "Choose the other side", other_side),
      one("Files", "Ctrl+O", "Open a mesh, map, scene or trace", open_file),
      {"Files", "Drop", "Open one, or several"},
      one("Files", "Ctrl+S", "Save the picture", save_picture),
      one("Files", "Ctrl+Shift+S", "Save the view as shown", save_view),
      one("Files", "Ctrl+T", "Save the trace", save_trace),
      one("Files", "Ctrl+E", "Save the scene file", save_scene),
      one("Files", "Ctrl+C", "Copy the render command", copy_command),
      {"Window", "H  F1", "This help", {{"H", help}, {"F1", help}, {"Shift+/", help}}},
      one("Window", "Tab", "Hide the panels", panels),
      {"Window", "F  F11", "Full screen", {{"F", full_screen}, {"F11", full_screen}}},
      one("Window", "Escape", "Close what is open", dismiss),
      one("Window", "Ctrl+Q", "Quit", quit),
  };
  return kLines;
}

std::optional<Action> action_of(std::string_view key) {
  for (const HelpLine& line : help_lines()) {
    const auto found = std::ranges::find(line.bindings, key, &Binding::key);
    if (found != line.bindings.end()) return found->action;
  }
  return std::nullopt;
}

std::string_view key_of(Action action) {
  for (const HelpLine& line : help_lines()) {
    const auto found = std::ranges::find(line.bindings, action, &Binding::action);
    if (found != line.bindings.end()) return found->key;
  }
  return {};
}

bool repeats(Action action) { return action >= Action::left && action <= Action::next_picture; }

void perform(Action action, State& state, const Registry& registry, int passes) {
  Overlays& overlays = state.overlays;
  switch (action) {
    using enum Action;
    case show_single: state.arrange(Arrangement::single); break;
    case show_wipe: state.arrange(Arrangement::wipe); break;
    case show_grid: state.arrange(Arrangement::grid); break;
    case show_difference: state.arrange(Arrangement::difference); break;
    case next_model: step_model(state, registry, 1); break;
    case previous_model: step_model(state, registry, -1); break;
    case other_side: state.chosen ^= state.arrangement == Arrangement::grid ? 0 : 1; break;
    case animate: state.is_animating = !state.is_animating && !state.is_trace; break;
    case left: nudge(state, {-1, 0}); break;
    case right: nudge(state, {1, 0}); break;
    case up: nudge(state, {0, -1}); break;
    case down: nudge(state, {0, 1}); break;
    case previous_picture: state.picture -= state.picture > 0 ? 1 : 0; break;
    case next_picture: state.picture = std::min(state.picture + 1, state.pictures - 1); break;
    case fewer_faces: scale_faces(state, state.faces / 2); break;
    case more_faces: scale_faces(state, state.faces * 2); break;
    case edges: toggle(overlays.edges); break;
    case seams: toggle(overlays.seams); break;
    case mip_levels: toggle(overlays.mip_levels); break;
    case next_pass:
      overlays.pass = overlays.pass.value_or(-1) + 1;
      if (overlays.pass >= passes) overlays.pass.reset();
      break;
    case loupe: toggle(state.shows_loupe); break;
    case magnify_less: state.magnify(-1); break;
    case magnify_more: state.magnify(1); break;
    case panels: toggle(state.shows_panels); break;
    case full_screen: toggle(state.is_full_screen); break;
    case help: toggle(state.shows_help); break;
    default: break;
  }
}

}  // namespace retrobump::viewer
