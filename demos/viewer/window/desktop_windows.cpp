#include <SDL.h>

#include "demos/viewer/window/desktop.hpp"
#include "formats/typeface.hpp"

namespace retrobump::viewer {

/// There is one driver. With this hint, its windows are measured in points, as Wayland's are.
void choose_video_driver() { SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1"); }

float desktop_scale() { return 1; }

/// The built-in typeface has one weight.
void add_font(Weight /*weight*/, float pixels, const ImWchar* ranges) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(kTypefaceFile),
                                             kTypefaceFileSize, pixels, &config, ranges);
}

}  // namespace retrobump::viewer
