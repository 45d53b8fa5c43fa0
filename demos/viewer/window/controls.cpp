// The model, the scene and the overlays. All that is said of a model comes from its declaration.
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "demos/viewer/window/panels.hpp"
#include "demos/viewer/window/theme.hpp"
#include "scene/builtin_scenes.hpp"

namespace retrobump::viewer {
namespace {

/// Puts a label on the left, and leaves the rest of the line for the next item.
void field(std::string_view label, bool is_changed = false) {
  constexpr float kLabelPoints = 124;
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(shortened(std::string(label), Type::body, points(kLabelPoints - 4)), Type::body,
       is_changed ? kAccentColour : kQuietColour);
  ImGui::SameLine(left + points(kLabelPoints));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

/// `items` fills the open list, with option().
template <class Items>
void drop_down(std::string_view name, std::string_view now, std::string_view summary,
               const Items& items) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end = ImGui::GetCursorScreenPos() +
                     ImVec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() / 2);
  const std::string shown =
      shortened(std::string(now), Type::body, ImGui::GetContentRegionAvail().x - points(30));
  if (ImGui::BeginCombo(fmt::format("##{}", name).c_str(), shown.c_str(),
                        ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest)) {
    items();
    ImGui::EndCombo();
  } else {
    tip(summary);
  }
  const ImVec2 tip_of_arrow = end + ImVec2(-points(13), points(3));
  list.AddTriangleFilled(tip_of_arrow, tip_of_arrow - ImVec2(points(4), points(5)),
                         tip_of_arrow + ImVec2(points(4), -points(5)), kQuietColour);
}

bool option(std::string_view name, std::string_view now, std::string_view summary = {}) {
  const bool is_picked = ImGui::Selectable(std::string(name).c_str(), name == now);
  tip(summary);
  return is_picked;
}

/// A bar that fills from the left, with the value written on it. Returns the new share, if any.
std::optional<float> slider(const char* name, float share, const std::string& value) {
  share = std::clamp(share, 0.0F, 1.0F);
  const bool is_moved =
      ImGui::SliderFloat(name, &share, 0, 1, value.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect({low.x, high.y - points(3)}, {std::lerp(low.x, high.x, share), high.y}, true);
  list.AddRectFilled(low, high, kAccentColour, ImGui::GetStyle().FrameRounding);
  list.PopClipRect();
  list.PushClipRect(low, {std::lerp(low.x, high.x, share), high.y}, true);
  list.AddRectFilled(low, high, IM_COL32(255, 255, 255, 22), ImGui::GetStyle().FrameRounding);
  list.PopClipRect();
  return is_moved ? std::optional(share) : std::nullopt;
}

void sides(State& state) {
  const float width = points(66);
  align_right(2 * width + points(2));
  for (const std::size_t side : {0, 1}) {
    const bool is_wipe = state.arrangement == Arrangement::wipe;
    const char* label = side == 0 ? (is_wipe ? "Left" : "First") : (is_wipe ? "Right" : "Second");
    if (side != 0) ImGui::SameLine(0, points(2));
    if (choice_button(label, state.chosen == side, width)) state.chosen = side;
    tip("The model that is edited, inspected and saved (X)");
  }
}

void switches(State& state) {
  Settings& settings = state.settings();
  for (const Switch& each : settings.model().switches) {
    if (state.is_trace && each.owner != Switch::Owner::device) continue;
    const std::string_view now = settings.value_of(each.name);
    const std::string_view usual = each.values[each.default_value];
    field(each.name, now != usual);
    drop_down(fmt::format("switch {}", each.name), now,
              fmt::format("{}.\nThe default is {}; evidence: {}.", each.summary, usual,
                          name_of(each.evidence)),
              [&] {
                for (const std::string_view value : each.values) {
                  if (option(value, now)) settings.set(fmt::format("{}={}", each.name, value));
                }
              });
  }
}

void model_section(Session& session) {
  State& state = session.state;
  ImGui::AlignTextToFramePadding();
  text("Model", Type::strong);
  if (state.arrangement == Arrangement::wipe || state.arrangement == Arrangement::difference)
    sides(state);

  ImGui::BeginDisabled(state.is_trace);
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::string_view name = state.settings().model().name;
  drop_down("model", name, {}, [&] {
    for (const Model& model : session.registry().models) {
      if (state.arrangement == Arrangement::grid && model.chip.empty()) continue;
      if (option(model.name, name, model.summary)) state.set_model(model);
    }
  });
  ImGui::EndDisabled();

  Settings& settings = state.settings();
  const Model& model = settings.model();
  paragraph(model.summary);
  if (model.recipes.size() > 1 && !state.is_trace) {
    field("Recipe", settings.recipe_index() != 0);
    drop_down("recipe", settings.recipe_name(), model.recipes[settings.recipe_index()].summary,
              [&] {
                for (const Recipe& recipe : model.recipes) {
                  if (option(recipe.name, settings.recipe_name(), recipe.summary))
                    settings.choose_recipe(recipe.name);
                }
              });
  }
  if (model.switches.empty()) return;
  const std::size_t changed = settings.changes().size();
  ImGui::PushStyleColor(ImGuiCol_Text, changed == 0 ? kQuietColour : kAccentColour);
  ImGui::PushStyleColor(ImGuiCol_HeaderHovered, kFieldColour);
  ImGui::PushStyleColor(ImGuiCol_HeaderActive, kFieldColour);
  const bool is_open = ImGui::TreeNodeEx(
      (changed == 0 ? "Switches###s" : fmt::format("Switches ({} changed)###s", changed)).c_str(),
      ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
  ImGui::PopStyleColor(3);
  if (is_open) switches(state);
}

void resolution(State& state, Rect room) {
  constexpr std::array<Size, 7> kSizes{
      {{160, 120}, {320, 240}, {512, 384}, {640, 480}, {800, 600}, {1024, 768}, {1920, 1080}}};
  const auto spell = [](Size size) { return fmt::format("{} × {}", size.width, size.height); };
  field("Resolution");
  drop_down("resolution", spell(state.size), {}, [&] {
    for (const Size size : kSizes) {
      if (option(spell(size), spell(state.size))) state.size = size;
    }
    if (option("Fill the window", {}))
      state.size = size_of(room.within({0, 0, kMaxFrameSide, kMaxFrameSide}));
  });
}

/// A map's role is guessed when it is dropped, so it can be put right here.
void maps(Session& session) {
  for (const MapRole role : kMapRoles) {
    const std::filesystem::path file = session.document().map(role);
    if (file.empty()) continue;
    field(file.filename().string());
    drop_down(name_of(role), name_of(role), file.string(), [&] {
      for (const MapRole other : kMapRoles) {
        if (option(name_of(other), name_of(role))) session.move_map(role, other);
      }
      if (option("Remove", {})) session.move_map(role, std::nullopt);
    });
  }
}

void scene_section(Session& session, const WindowLayout& layout) {
  State& state = session.state;
  heading(state.is_trace ? "Trace" : "Scene");
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::string name = session.document().name();
  drop_down("scene", name, "Or drop a mesh, map, scene file or trace on the window", [&] {
    for (const SceneDescription& scene : builtin_scenes()) {
      if (option(scene.name, name)) session.open({scene.name});
    }
  });
  if (state.is_trace) return;
  maps(session);

  constexpr float kStrongest = 4;
  field("Bump strength");
  if (const auto share =
          slider("##strength", state.strength / kStrongest, fmt::format("{:.2f}", state.strength)))
    state.strength = std::round(*share * kStrongest * 20) / 20;

  const float doublings = std::log2(static_cast<float>(State::kMostFaces) / State::kFewestFaces);
  field("Triangles");
  ImGui::BeginDisabled(state.faces == 0);
  if (const auto share = slider(
          "##faces", std::log2(static_cast<float>(state.faces) / State::kFewestFaces) / doublings,
          std::to_string(session.document().triangle_count())))
    state.faces =
        static_cast<int>(State::kFewestFaces * std::exp2(std::round(4 * *share * doublings) / 4));
  tip(session.obstacle_to(Action::more_faces));
  ImGui::EndDisabled();
  resolution(state, layout.room);
}

void overlay_box(const char* label, bool& is_on, Action action) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {points(2), points(2)});
  ImGui::Checkbox(label, &is_on);
  align_right(points(14));
  text(key_of(action), Type::body, kQuietColour);
  ImGui::PopStyleVar();
}

void overlay_section(Session& session) {
  Overlays& overlays = session.state.overlays;
  heading("Overlays");
  ImGui::BeginDisabled(session.state.is_trace);
  overlay_box("Polygon edges", overlays.edges, Action::edges);
  overlay_box("Seam heat map", overlays.seams, Action::seams);
  ImGui::EndDisabled();
  overlay_box("Mip levels", overlays.mip_levels, Action::mip_levels);
  if (session.state.is_trace) return;

  const auto spell = [](std::optional<int> pass) {
    return pass ? fmt::format("Pass {} alone", *pass) : "All";
  };
  field("Passes", overlays.pass.has_value());
  drop_down("pass", spell(overlays.pass), "Show one pass on its own, unblended (P)", [&] {
    if (option(spell({}), spell(overlays.pass))) overlays.pass.reset();
    for (int pass = 0; pass < session.passes(); ++pass) {
      if (option(spell(pass), spell(overlays.pass))) overlays.pass = pass;
    }
  });
}

}  // namespace

void draw_controls(Session& session, const WindowLayout& layout) {
  const Notes notes = session.pictures().picture(session.state.chosen).notes;
  begin_panel("controls", layout.controls, {16, 12});
  model_section(session);
  scene_section(session, layout);
  overlay_section(session);
  if (!notes.empty()) heading("Notes");
  for (const std::string& note : notes) paragraph(note);
  ImGui::End();
}

}  // namespace retrobump::viewer
