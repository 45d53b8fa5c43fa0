// The choice of arrangement, and the buttons for animating, opening, saving and help.
#include <fmt/core.h>

#include <array>

#include "demos/viewer/window/panels.hpp"
#include "demos/viewer/window/theme.hpp"

namespace retrobump::viewer {
namespace {

struct Command {
  const char* label;
  Action action;
};

/// In the order of Arrangement.
constexpr std::array<Command, 4> kArrangements{{{"One model", Action::show_single},
                                                {"Wipe", Action::show_wipe},
                                                {"All chips", Action::show_grid},
                                                {"Difference", Action::show_difference}}};

void action_button(Session& session, Command command, bool is_on, float width) {
  const std::string_view obstacle = session.obstacle_to(command.action);
  ImGui::BeginDisabled(!obstacle.empty());
  if (choice_button(command.label, is_on, width)) session.act(command.action);
  ImGui::EndDisabled();
  tip(obstacle.empty() ? fmt::format("Key: {}", key_of(command.action)) : obstacle);
}

void save_menu(Session& session, float width) {
  if (ImGui::Button("Save", {width, 0})) ImGui::OpenPopup("files");
  ImGui::SetNextWindowPos(
      {ImGui::GetIO().DisplaySize.x - points(16), ImGui::GetItemRectMax().y + points(6)},
      ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup("files")) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {points(16), points(10)});
  for (const auto [label, action] : {Command{"Save the picture…", Action::save_picture},
                                     {"Save the view as shown…", Action::save_view},
                                     {"Save the trace…", Action::save_trace},
                                     {"Save the scene file…", Action::save_scene},
                                     {"Copy the command", Action::copy_command}}) {
    const std::string_view obstacle = session.obstacle_to(action);
    if (ImGui::MenuItem(label, std::string(key_of(action)).c_str(), false, obstacle.empty()))
      session.act(action);
    tip(obstacle);
  }
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

}  // namespace

void draw_top_bar(Session& session, const WindowLayout& layout) {
  begin_panel("top", layout.top_bar, {16, 11},
              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const ImVec2 end = bottom_right(layout.top_bar);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRectFullScreen();
  list.AddRectFilled({0, end.y - points(1)}, end, kRuleColour);
  list.PopClipRect();
  draw_text(list, {points(16), points(12)}, "retrobump", Type::large, kTextColour);

  const float segment = points(86);
  const float all_segments = 4 * segment + 3 * points(2);
  const float all_buttons = points(76) + 3 * points(54) + 3 * ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetCursorPosX(std::min(std::floor((end.x - all_segments) / 2),
                                end.x - all_buttons - all_segments - points(32)));
  for (int index = 0; const Command command : kArrangements) {
    action_button(session, command, session.state.arrangement == static_cast<Arrangement>(index++),
                  segment);
    ImGui::SameLine(0, points(2));
  }
  align_right(all_buttons);
  action_button(session, {"Animate", Action::animate}, session.state.is_animating, points(76));
  ImGui::SameLine();
  action_button(session, {"Open", Action::open_file}, false, points(54));
  ImGui::SameLine();
  save_menu(session, points(54));
  ImGui::SameLine();
  action_button(session, {"Help", Action::help}, session.state.shows_help, points(54));
  ImGui::End();
}

}  // namespace retrobump::viewer
