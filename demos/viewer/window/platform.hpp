// Starting SDL and Dear ImGui, and what differs between their versions and between desktops.
#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <string>

#include "base/image.hpp"

namespace retrobump::viewer {

/// SDL's video, while it lives. Throws an Error if there is no display.
struct Display {
  Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();
};

/// Dear ImGui, while it lives.
struct Gui {
  explicit Gui(SDL_Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  static void take(const SDL_Event& event);
  /// It is made to count in the screen's pixels, as the picture area does.
  static void begin_frame(Size size, glm::vec2 mouse);
};

/// Hidden, and no larger than the desktop.
SDL_Window* make_window(float scale);

/// As a Binding spells it.
std::string name_of(const SDL_Keysym& key);

}  // namespace retrobump::viewer
