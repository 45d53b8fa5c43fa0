#include "demos/viewer/window/platform.hpp"

#include <fmt/core.h>

#include "demos/viewer/window/canvas.hpp"
#include "demos/viewer/window/desktop.hpp"
#include "demos/viewer/window/theme.hpp"
#include "raster/error.hpp"

#if IMGUI_VERSION_NUM >= 18930
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace retrobump::viewer {

Display::Display() {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  choose_video_driver();
  if (SDL_Init(SDL_INIT_VIDEO) == 0) return;
  SDL_Quit();
  throw Error(
      "there is no display to open a window on; to draw without one, use 'retrobump render "
      "sphere --model pvr2-flat -o sphere.png'");
}

Display::~Display() { SDL_Quit(); }

Gui::Gui(SDL_Window& window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  ImGui_ImplSDL2_InitForMetal(&window);  // the one that asks for nothing but the window
}

Gui::~Gui() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::take(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

void Gui::begin_frame(Size size, glm::vec2 mouse) {
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = bottom_right(Rect::of(size));
  io.DisplayFramebufferScale = {1, 1};
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(mouse.x, mouse.y);
#else
  io.MousePos = {mouse.x, mouse.y};
#endif
  ImGui::NewFrame();
}

SDL_Window* make_window(float scale) {
  constexpr Size kUsualPoints{1280, 720};
  constexpr Size kLeastPoints{720, 500};
  SDL_Rect desktop{0, 0, INT_MAX, INT_MAX};
  SDL_GetDisplayUsableBounds(0, &desktop);
  const auto fit = [&](int length, int most) {
    return std::min(static_cast<int>(static_cast<float>(length) * scale), most);
  };
  SDL_Window* window =
      SDL_CreateWindow("retrobump", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                       fit(kUsualPoints.width, desktop.w), fit(kUsualPoints.height, desktop.h),
                       SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  check_made(window, "a window");
  SDL_SetWindowMinimumSize(window, fit(kLeastPoints.width, desktop.w),
                           fit(kLeastPoints.height, desktop.h));
  return window;
}

// The digits go by their place, as some keyboards need Shift for them.
std::string name_of(const SDL_Keysym& key) {
  const bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_4;
  if (is_digit) return SDL_GetScancodeName(key.scancode);
  const bool is_latin = key.sym < 128 || (key.sym & SDLK_SCANCODE_MASK) != 0;
  return fmt::format("{}{}{}{}", (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? "Ctrl+" : "",
                     (key.mod & KMOD_LALT) != 0 ? "Alt+" : "",
                     (key.mod & KMOD_SHIFT) != 0 ? "Shift+" : "",
                     is_latin ? SDL_GetKeyName(key.sym) : SDL_GetScancodeName(key.scancode));
}

}  // namespace retrobump::viewer
