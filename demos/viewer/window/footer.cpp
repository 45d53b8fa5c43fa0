// The line below the pictures: the overlays' legends, or else how to begin.
#include <fmt/core.h>

#include "demos/viewer/overlays.hpp"
#include "demos/viewer/window/panels.hpp"
#include "demos/viewer/window/theme.hpp"

namespace retrobump::viewer {
namespace {

/// Steps of colour between two labels. Returns where it ends.
float legend(ImDrawList& list, ImVec2 at, const std::string& before, int steps, float width,
             FunctionRef<Argb(int)> colour_at, const std::string& after) {
  draw_text(list, at, before, Type::small, kQuietColour);
  at.x += measure(before, Type::small).x + points(6);
  for (int step = 0; step < steps; ++step, at.x += points(width)) {
    list.AddRectFilled(at + ImVec2(0, points(3)), at + ImVec2(points(width), points(13)),
                       to_imgui(colour_at(step)));
  }
  draw_text(list, at + ImVec2(points(6), 0), after, Type::small, kQuietColour);
  return at.x + measure(after, Type::small).x + points(30);
}

void hint(ImDrawList& list, ImVec2 at, const State& state, const WindowLayout& layout) {
  const float width = bottom_right(layout.room).x - at.x;
  std::string words = state.is_trace ? "Click a pixel for its history"
                                     : "Drag to move the light  ·  Click a pixel  ·  H for help";
  const Pane& pane = layout.panes.front();
  if (pane.is_shrunk()) {
    words = fmt::format("Shrunk to {}%  ·  {}", 100 * size_of(pane.picture).width / pane.size.width,
                        words);
  }
  if (pane.size != state.size)
    words = fmt::format("Drawn at {} × {} to fit  ·  {}", pane.size.width, pane.size.height, words);
  draw_text(list, at, shortened(words, Type::small, width), Type::small, kQuietColour);
}

}  // namespace

void draw_footer(ImDrawList& list, const Session& session, const WindowLayout& layout) {
  const State& state = session.state;
  const Pane& first = layout.panes.front();
  ImVec2 at(top_left(first.picture).x, bottom_right(layout.panes.back().picture).y + points(10));
  if (state.pictures > 1) {
    const std::string frame = fmt::format("Frame {} of 0 to {}; step with , and .  ·  ",
                                          state.picture, state.pictures - 1);
    draw_text(list, at, frame, Type::small, kQuietColour);
    at.x += measure(frame, Type::small).x;
  }
  const float start = at.x;
  if (const auto& comparison = session.pictures().comparison()) {
    const int most = comparison->max_error;
    const std::string count = fmt::format("{} pixels differ", comparison->differing_pixels);
    if (most == 0) return draw_text(list, at, "No pixel differs", Type::small, kQuietColour);
    legend(
        list, at, count + ", by 1", 32, 4,
        [&](int step) { return lab::colour_of_error(1 + step * (most - 1) / 31, most); },
        fmt::format("{} levels", most));
    return;
  }
  if (state.overlays.seams && !state.is_trace) {
    at.x = legend(
        list, at, "Step 0", static_cast<int>(kHottestStep), 2.0F,
        [](int step) { return seam_colour(static_cast<float>(step)); },
        fmt::format("{}+ levels of 255", kHottestStep));
  }
  if (state.overlays.mip_levels) {
    at.x = legend(
        list, at, "Mip level 0", kMipColours, 14, [](int level) { return mip_colour(level); },
        fmt::format("{}+", kMipColours - 1));
  }
  if (at.x == start) hint(list, at, state, layout);
}

}  // namespace retrobump::viewer
