// The help overlay and the dialogs for files.
#include "demos/viewer/window/panels.hpp"
#include "demos/viewer/window/theme.hpp"

namespace retrobump::viewer {
namespace {

/// A card in the middle, over a veil that takes all clicks. ImGui::End() closes it.
void begin_card(const char* name, float width) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(0, 0, 0, 170));
  begin_panel("veil", {0, 0, static_cast<int>(screen.x), static_cast<int>(screen.y)}, {});
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::End();
  ImGui::PopStyleColor();

  ImGui::SetNextWindowPos(screen / 2, ImGuiCond_Always, {0.5F, 0.5F});
  const float wide = std::min(points(width), screen.x);
  ImGui::SetNextWindowSizeConstraints({wide, 0}, {wide, screen.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(24), points(20)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::PopStyleVar(2);
}

/// Closes a card with two buttons, and gives whether each was pressed.
std::pair<bool, bool> end_card(const char* no, const char* yes, bool suggests_yes) {
  ImGui::Spacing();
  ImGui::Dummy({0, 0});
  const float width = points(104);
  align_right(2 * width + ImGui::GetStyle().ItemSpacing.x);
  const bool is_refused = choice_button(no, !suggests_yes, width);
  ImGui::SameLine();
  const bool is_agreed = choice_button(yes, suggests_yes, width);
  ImGui::End();
  return {is_refused, is_agreed};
}

void help_card(State& state) {
  begin_card("help", 700);
  text("Drag the light and watch the seams", Type::large);
  paragraph("The line at the foot of the window says what each model is exact against.");
  ImGui::Columns(2, nullptr, false);
  const std::span lines = help_lines();
  std::string_view group;
  for (const HelpLine& line : lines) {
    if (std::exchange(group, line.group) != line.group) {
      if (ImGui::GetColumnIndex() == 0 && &line - lines.data() >= std::ssize(lines) / 2)
        ImGui::NextColumn();
      ImGui::Spacing();
      text(group, Type::strong);
    }
    text(line.keys, Type::small, kAccentColour);
    ImGui::SameLine(0, points(100) - ImGui::GetItemRectSize().x);
    text(line.meaning, Type::small);
  }
  ImGui::Columns();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) state.shows_help = false;
  ImGui::End();
}

/// It has the keyboard whenever the mouse is not busy.
void name_field(std::string& name) {
  ImGui::Spacing();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
    ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputText("##name", &name, ImGuiInputTextFlags_AutoSelectAll);
}

/// A scrolling list. Gives the name that is clicked.
std::optional<std::string> file_list(const std::vector<std::string>& names) {
  std::optional<std::string> clicked;
  ImGui::BeginChild("files", {0, points(280)}, true);
  ImGuiListClipper in_sight;
  in_sight.Begin(static_cast<int>(names.size()));
  while (in_sight.Step()) {
    for (int row = in_sight.DisplayStart; row < in_sight.DisplayEnd; ++row) {
      // The name is drawn apart, since a label's ## would hide the rest of it.
      ImGui::PushID(row);
      if (ImGui::Selectable("")) clicked = names[row];
      ImGui::PopID();
      ImGui::SameLine();
      text(names[row], Type::body, names[row].ends_with('/') ? kAccentColour : kTextColour);
    }
  }
  ImGui::EndChild();
  return clicked;
}

void open_card(Session& session, OpenDialog& dialog) {
  begin_card("open", 520);
  text("Open a mesh, map, scene file or trace", Type::large);
  paragraph("In " + dialog.folder().string());
  // Each folder gets a new field and list, so that the last one's text and scrolling do not stay.
  ImGui::PushID(dialog.folder().string().c_str());
  name_field(dialog.name);
  std::optional<std::string> choice = file_list(dialog.listed());
  ImGui::PopID();
  if (!dialog.complaint.empty()) paragraph(dialog.complaint, Type::small, kErrorColour);
  const auto [is_refused, is_agreed] = end_card("Cancel", "Open", true);
  if (is_agreed) choice = dialog.name;
  if (choice) session.confirm_open(*choice);
  if (is_refused) session.act(Action::dismiss);
}

void save_card(Session& session, SaveDialog& dialog) {
  begin_card("save", 520);
  text(dialog.title, Type::large);
  const auto& existing = dialog.existing();
  if (existing) {
    paragraph(existing->string() + " already exists. Replace it?", Type::body, kTextColour);
  } else {
    paragraph(dialog.detail);
    name_field(dialog.name);
    std::error_code unknown;
    if (!dialog.name.starts_with('/') && !dialog.name.starts_with('~'))
      paragraph("In " + std::filesystem::current_path(unknown).string());
    if (!dialog.complaint.empty()) paragraph(dialog.complaint, Type::small, kErrorColour);
  }
  const auto [is_refused, is_agreed] =
      existing ? end_card("Keep it (N)", "Replace (Y)", false) : end_card("Cancel", "Save", true);
  if (is_refused) session.act(Action::dismiss);
  if (is_agreed) session.confirm_save();
}

}  // namespace

void draw_dialogs(Session& session) {
  if (session.opening) {
    open_card(session, *session.opening);
  } else if (session.saving) {
    save_card(session, *session.saving);
  } else if (session.state.shows_help) {
    help_card(session.state);
  }
}

}  // namespace retrobump::viewer
