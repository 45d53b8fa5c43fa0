#include "demos/viewer/window/theme.hpp"

#include <array>
#include <cmath>

#include "demos/viewer/window/desktop.hpp"

namespace retrobump::viewer {
namespace {

constexpr float kBodyPoints = 16;

void load_fonts(float scale) {
  // Latin, Greek and Cyrillic for the names of files, then dashes, quotes and the ellipsis.
  static constexpr std::array<ImWchar, 7> kRanges{0x20, 0x17f, 0x386, 0x45f, 0x2010, 0x2026, 0};
  using enum Weight;
  ImGui::GetIO().Fonts->Clear();
  // In the order of Type.
  for (const auto& [weight, size] :
       {std::pair{regular, kBodyPoints}, {regular, 15}, {medium, kBodyPoints}, {medium, 22}})
    add_font(weight, std::round(size * scale), kRanges.data());
}

float height_of(Type type) {
#if IMGUI_VERSION_NUM < 19200
  return font_of(type)->FontSize;
#else
  return font_of(type)->LegacySize;
#endif
}

ImGuiStyle unscaled_style() {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {8, 4};
  style.CellPadding = {3, 1};
  style.FrameRounding = style.GrabRounding = 4;
  style.PopupRounding = style.WindowRounding = 6;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 1;
  style.AntiAliasedLinesUseTex = false;
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(colour);
  };
  paint(kTextColour, {ImGuiCol_Text});
  paint(kQuietColour, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(kPanelColour, {ImGuiCol_WindowBg});
  paint(IM_COL32(32, 35, 41, 255), {ImGuiCol_PopupBg});
  paint(kFieldColour, {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(kRuleColour, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_Header,
                      ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
  paint(IM_COL32(68, 73, 86, 255),
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered,
         ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered});
  paint(kAccentColour, {ImGuiCol_CheckMark});
  paint(IM_COL32(255, 190, 84, 70), {ImGuiCol_TextSelectedBg});
  paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  return style;
}

}  // namespace

void set_theme(float scale) {
  load_fonts(scale);
  ImGui::GetStyle() = unscaled_style();
  ImGui::GetStyle().ScaleAllSizes(scale);
}

float points(float count) { return std::round(count * height_of(Type::body) / kBodyPoints); }

ImFont* font_of(Type type) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(type)]; }

ImU32 to_imgui(Argb colour) { return swap_red_and_blue(colour) | IM_COL32_A_MASK; }

ImU32 colour_of(Evidence evidence) {
  constexpr std::array<ImU32, 4> kColours{
      IM_COL32(110, 208, 150, 255), IM_COL32(116, 184, 255, 255), IM_COL32(196, 160, 255, 255),
      IM_COL32(255, 150, 110, 255)};
  return kColours[static_cast<int>(evidence)];
}

ImVec2 measure(std::string_view words, Type type, float wrap_width) {
  if (words.empty()) return {};
  return font_of(type)->CalcTextSizeA(height_of(type), FLT_MAX, wrap_width, words.data(),
                                      words.data() + words.size());
}

void text(std::string_view words, Type type, ImU32 colour) {
  ImGui::PushFont(font_of(type));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(std::string(words).c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void paragraph(std::string_view words, Type type, ImU32 colour) {
  ImGui::PushTextWrapPos();
  text(words, type, colour);
  ImGui::PopTextWrapPos();
}

void draw_text(ImDrawList& list, ImVec2 at, std::string_view words, Type type, ImU32 colour,
               float wrap_width) {
  list.AddText(font_of(type), height_of(type), at, colour, std::string(words).c_str(), nullptr,
               wrap_width);
}

void draw_frame_around(ImDrawList& list, Rect area, ImU32 colour, float thickness) {
  const ImVec2 low = top_left(area);
  const ImVec2 high = bottom_right(area);
  const float wide = points(thickness);
  list.AddRectFilled({low.x - wide, low.y - wide}, {high.x + wide, low.y}, colour);
  list.AddRectFilled({low.x - wide, high.y}, {high.x + wide, high.y + wide}, colour);
  list.AddRectFilled({low.x - wide, low.y}, {low.x, high.y}, colour);
  list.AddRectFilled({high.x, low.y}, {high.x + wide, high.y}, colour);
}

std::string shortened(std::string words, Type type, float width) {
  if (measure(words, type).x <= width) return words;
  const char* rest = nullptr;
  font_of(type)->CalcTextSizeA(height_of(type), width - measure("…", type).x, 0, words.c_str(),
                               nullptr, &rest);
  return words.erase(rest - words.c_str()) + "…";
}

void tip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      ImGui::IsAnyItemActive())
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(10), points(8)});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(points(340));
  text(words, Type::small);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void heading(std::string_view words) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) {
    ImGui::Spacing();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, points(1)});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              kRuleColour);
    ImGui::Spacing();
  }
  text(words, Type::strong);
}

bool choice_button(const std::string& label, bool is_on, float width) {
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
    ImGui::PushStyleColor(part,
                          is_on ? kAccentColour : ImU32{ImColor(ImGui::GetStyleColorVec4(part))});
  ImGui::PushStyleColor(ImGuiCol_Text, is_on ? kBackdropColour : kTextColour);
  const bool is_pressed = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleColor(4);
  return is_pressed;
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

void begin_panel(const char* name, Rect area, ImVec2 padding, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(top_left(area));
  ImGui::SetNextWindowSize(bottom_right(area) - top_left(area));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(padding.x), points(padding.y)});
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
}

}  // namespace retrobump::viewer
