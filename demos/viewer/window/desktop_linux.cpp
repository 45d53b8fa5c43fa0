#include <SDL.h>
#include <fontconfig/fontconfig.h>
#include <imgui_freetype.h>

#include <algorithm>
#include <memory>

#include "base/numbers.hpp"
#include "demos/viewer/window/desktop.hpp"
#include "raster/error.hpp"

// Last, since its macros take common words.
#include <X11/Xlib.h>

namespace retrobump::viewer {
namespace {

std::string font_file(const std::string& weight) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const std::string name = "Roboto,sans-serif:scalable=true:" + weight;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())),
                       FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch)
    throw Error("no font is installed; add one, such as Debian's fonts-roboto-unhinted");
  return reinterpret_cast<const char*>(file);
}

}  // namespace

void choose_video_driver() {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // Left to itself, SDL would go on to take over the console, or a driver that shows nothing.
  SDL_SetHint(SDL_HINT_VIDEODRIVER,
              SDL_getenv("WAYLAND_DISPLAY") != nullptr ? "wayland,x11" : "x11");
}

float desktop_scale() {
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  constexpr float kUsualDotsAnInch = 96;
  const std::unique_ptr<Display, decltype(&XCloseDisplay)> display(XOpenDisplay(nullptr),
                                                                   XCloseDisplay);
  const char* dots = display ? XGetDefault(display.get(), "Xft", "dpi") : nullptr;
  if (dots == nullptr) return 1;
  std::string_view text = dots;
  const auto whole_dots = static_cast<float>(take_number<int>(text).value_or(0));
  return std::clamp(whole_dots / kUsualDotsAnInch, 1.0F, 4.0F);
}

void add_font(Weight weight, float pixels, const ImWchar* ranges) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM < 19200  // later ones settle this when they are built
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
#endif
  const std::string file = font_file(weight == Weight::medium ? "medium" : "regular");
  atlas.AddFontFromFileTTF(file.c_str(), pixels, nullptr, ranges);
}

}  // namespace retrobump::viewer
