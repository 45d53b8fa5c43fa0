// Where things are in the window, in the screen's own pixels.
#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "demos/viewer/state.hpp"

namespace retrobump::viewer {

inline bool contains(Rect area, glm::ivec2 point) {
  return point.x >= area.left && point.x < area.right && point.y >= area.top &&
         point.y < area.bottom;
}

struct Screen {
  Size size{1280, 720};
  float scale = 1;  ///< Pixels for each point: 2 on a screen of double density.

  [[nodiscard]] int pixels(float points) const { return static_cast<int>(points * scale); }
};

/// One model's picture in the picture area.
struct Pane {
  /// To and from the places of motion.hpp.
  [[nodiscard]] glm::vec2 place_at(glm::vec2 point) const;
  [[nodiscard]] glm::vec2 point_at(glm::vec2 place) const;
  [[nodiscard]] glm::ivec2 pixel_at(glm::ivec2 point) const;
  [[nodiscard]] bool is_shrunk() const { return size_of(picture).area() < size.area(); }

  std::size_t model;
  Size size;     ///< Of the picture.
  Rect picture;  ///< A whole multiple of that size, unless even one would not fit.
  Rect seen;     ///< The part that the wipe leaves.
};

/// A part that is not shown is empty.
struct WindowLayout {
  static constexpr float kCaptionPoints = 30;

  WindowLayout(const State& state, Screen window);

  /// Null outside the pictures.
  [[nodiscard]] const Pane* pane_at(glm::ivec2 point) const;
  /// That pane, or else the chosen model's.
  [[nodiscard]] const Pane& pane_for(glm::ivec2 point, const State& state) const;

  Screen screen;
  Rect top_bar, status_bar, controls, inspector, picture_area;
  Rect room;  ///< The most of the picture area that pictures may take.
  std::vector<Pane> panes;
};

}  // namespace retrobump::viewer
