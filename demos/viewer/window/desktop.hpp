// What the viewer asks of the desktop, which desktop_linux.cpp and desktop_windows.cpp answer.
#pragma once

#include "demos/viewer/window/imgui.hpp"

namespace retrobump::viewer {

/// Tells SDL where it may open a window.
void choose_video_driver();

/// Units of SDL's events for each point. Elsewhere than on X11 that is 1, and the window's own
/// pixels tell how dense the screen is.
float desktop_scale();

enum class Weight { regular, medium };

/// Adds Roboto, or the system's nearest, to Dear ImGui's fonts. `ranges` must outlive them.
void add_font(Weight weight, float pixels, const ImWchar* ranges);

}  // namespace retrobump::viewer
