// The window and its loop: SDL's events go to the session or to Dear ImGui, and a frame is drawn
// only when something may have changed.
#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <thread>

#include "app/window.hpp"
#include "demos/viewer/window/desktop.hpp"
#include "demos/viewer/window/panels.hpp"
#include "demos/viewer/window/platform.hpp"
#include "demos/viewer/window/theme.hpp"

namespace retrobump::viewer {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<float>;

/// Dear ImGui takes this many frames to size a new window and give it the keyboard.
constexpr int kFramesToSettle = 3;
constexpr std::chrono::milliseconds kFileCheckPeriod(200);

class Window {
 public:
  Window(const app::Context& context, const app::ViewOptions& options)
      : session_(context, options),
        scale_(options.scale != 0 ? options.scale : desktop_scale()),
        window_(make_window(scale_), SDL_DestroyWindow),
        gui_(*window_),
        canvas_(*window_, options.frames == 0) {
    SDL_ShowWindow(window_.get());
  }

  void run() {
    while (!session_.is_over) {
      if (frames_owed_ == 0 && !is_moving()) wait();
      take_events();
      if (frames_owed_ == 0 && !is_moving()) continue;
      draw();
      // Not every renderer waits for the screen.
      SDL_DisplayMode mode{};
      SDL_GetWindowDisplayMode(window_.get(), &mode);
      const Seconds period(0.97F / static_cast<float>(std::max(mode.refresh_rate, 60)));
      std::this_thread::sleep_for(period - (Clock::now() - frame_start_));
    }
  }

  /// Animates without pause, and returns the frames a second.
  float race(int frames) {
    draw();
    session_.state.is_animating = true;
    const Clock::time_point start = Clock::now();
    int drawn = 0;
    for (; drawn < frames && !session_.is_over; ++drawn) {
      take_events();
      draw();
    }
    return static_cast<float>(drawn) / Seconds(Clock::now() - start).count();
  }

 private:
  [[nodiscard]] bool is_moving() const {
    return session_.state.is_animating &&
           (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) == 0;
  }

  void wait() {
    SDL_WaitEventTimeout(
        nullptr, session_.is_watching_files() ? static_cast<int>(kFileCheckPeriod.count()) : -1);
  }

  // Dear ImGui sees only how the keys and buttons stand at each frame. So each press gets a frame
  // of its own, and a dialog is ready before it is typed into.
  void take_events() {
    if (Clock::now() >= next_file_check_) {
      next_file_check_ = Clock::now() + kFileCheckPeriod;
      if (session_.check_files()) frames_owed_ = kFramesToSettle;
    }
    SDL_Event event;
    while (frames_held_ == 0 && SDL_PollEvent(&event) != 0) {
      frames_owed_ = kFramesToSettle;
      Gui::take(event);
      take(event);
    }
  }

  void take_key(const SDL_KeyboardEvent& key) {
    const bool was_typing = session_.opening || (session_.saving && !session_.saving->existing());
    if (has_menu_) {
      closes_menu_ = key.keysym.sym == SDLK_ESCAPE;
    } else if (key.repeat != 0) {
      session_.hold_key(name_of(key.keysym));
    } else {
      session_.press_key(name_of(key.keysym));
    }
    if (session_.has_dialog())
      frames_held_ = was_typing && key.keysym.sym != SDLK_RETURN ? 1 : kFramesToSettle;
  }

  void take(const SDL_Event& event) {
    Pointer& pointer = session_.pointer;
    State& state = session_.state;
    const bool is_covered = session_.has_dialog() || state.shows_help || has_menu_;
    const Button button = event.button.button == SDL_BUTTON_LEFT ? Button::primary : Button::other;
    switch (event.type) {
      case SDL_QUIT: session_.is_over = true; break;
      case SDL_KEYDOWN: take_key(event.key); break;
      case SDL_TEXTINPUT: frames_held_ = session_.has_dialog() ? 1 : 0; break;
      case SDL_MOUSEMOTION:
        mouse_ = in_pixels(event.motion.x, event.motion.y);
        pointer.move(is_covered && pointer.grip() == Pointer::Grip::none ? kNowhere : mouse_, state,
                     session_.layout());
        break;
      case SDL_MOUSEBUTTONDOWN:
        frames_held_ = 1;
        mouse_ = in_pixels(event.button.x, event.button.y);
        if (!is_covered) pointer.press(button, mouse_, state, session_.layout());
        if (!session_.notice.is_error) session_.notice = {};
        break;
      case SDL_MOUSEBUTTONUP:
        frames_held_ = 1;
        pointer.release(button, state);
        break;
      case SDL_MOUSEWHEEL:
        if (!is_covered) pointer.turn_wheel(event.wheel.preciseY, state, session_.layout());
        break;
      case SDL_DROPFILE:
        dropped_.emplace_back(event.drop.file);
        SDL_free(event.drop.file);
        break;
      case SDL_DROPCOMPLETE:
        if (!dropped_.empty()) session_.open(std::exchange(dropped_, {}));
        break;
      case SDL_DROPTEXT: SDL_free(event.drop.file); break;
      case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) measure_screen();
        if (event.window.event == SDL_WINDOWEVENT_LEAVE && pointer.grip() == Pointer::Grip::none)
          pointer.move(mouse_ = kNowhere, state, session_.layout());
        break;
      case SDL_RENDER_DEVICE_RESET:
        canvas_.forget_pictures();
        canvas_.upload_fonts();
        break;
      default: break;
    }
  }

  [[nodiscard]] glm::ivec2 in_pixels(int x, int y) const { return glm::vec2(x, y) * density_; }

  void measure_screen() {
    int width = 0;
    SDL_GetWindowSize(window_.get(), &width, nullptr);
    const Size size = canvas_.size();
    density_ = static_cast<float>(size.width) / static_cast<float>(std::max(width, 1));
    session_.screen = {size, std::max(std::round(4 * density_ * scale_) / 4, 0.5F)};
  }

  void begin_gui_frame() {
    if (std::exchange(themed_scale_, session_.screen.scale) != session_.screen.scale) {
      set_theme(themed_scale_);
      canvas_.upload_fonts();
    }
    Gui::begin_frame(session_.screen.size, mouse_);
    if (std::exchange(closes_menu_, false) && has_menu_) ImGui::ClosePopupToLevel(0, true);
  }

  void draw() {
    const Clock::time_point now = Clock::now();
    const float seconds = Seconds(now - std::exchange(frame_start_, now)).count();
    const bool was_moving = std::exchange(was_moving_, is_moving());
    const float weight = frame_seconds_ == 0 ? 1 : 0.05F;
    frame_seconds_ = was_moving && was_moving_ ? std::lerp(frame_seconds_, seconds, weight) : 0;
    measure_screen();
    session_.update(was_moving ? seconds : 0);

    begin_gui_frame();
    const WindowLayout layout = session_.layout();
    draw_picture_area(session_, layout, canvas_);
    if (session_.state.shows_panels) {
      draw_status_bar(session_, layout, frame_seconds_ > 0 ? 1 / frame_seconds_ : 0);
      if (!layout.inspector.empty()) draw_inspector(session_, layout, canvas_);
      if (!layout.controls.empty()) draw_controls(session_, layout);
      draw_top_bar(session_, layout);
    }
    draw_dialogs(session_);
    has_menu_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    canvas_.present(*ImGui::GetDrawData());

    frames_owed_ = std::max(frames_owed_ - 1, 0);
    frames_held_ = std::max(frames_held_ - 1, 0);
    meet_requests();
  }

  void meet_requests() {
    if (const auto copied = std::exchange(session_.for_clipboard, std::nullopt))
      SDL_SetClipboardText(copied->c_str());
    const bool wants_full_screen = session_.state.is_full_screen;
    if (std::exchange(is_full_screen_, wants_full_screen) != wants_full_screen)
      SDL_SetWindowFullscreen(window_.get(), wants_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    const std::string title = session_.document().name() + " - retrobump";
    if (title != SDL_GetWindowTitle(window_.get()))
      SDL_SetWindowTitle(window_.get(), title.c_str());
  }

  static constexpr glm::ivec2 kNowhere{-1, -1};

  Session session_;
  Display display_;
  float scale_;  ///< Units of SDL's events for each point.
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_;
  Gui gui_;
  Canvas canvas_;

  float density_ = 1;  ///< The screen's pixels for each unit of SDL's events.
  float themed_scale_ = 0;
  glm::ivec2 mouse_ = kNowhere;
  std::vector<std::string> dropped_;
  bool has_menu_ = false, closes_menu_ = false, is_full_screen_ = false, was_moving_ = false;
  int frames_owed_ = kFramesToSettle;
  int frames_held_ = 0;      ///< To be drawn before the next event is taken.
  float frame_seconds_ = 0;  ///< A running mean while animating, and otherwise 0.
  Clock::time_point frame_start_, next_file_check_;
};

[[gnu::constructor]] void offer_to_view() { app::linked_viewer = retrobump_open_window; }

}  // namespace
}  // namespace retrobump::viewer

int retrobump_open_window(const retrobump::app::Context& context,
                          const retrobump::app::ViewOptions& options) {
  retrobump::viewer::Window window(context, options);
  if (options.frames == 0) {
    window.run();
  } else if (const float rate = window.race(options.frames); options.json) {
    context.out << fmt::format("{{\"frames_per_second\": {:.1f}}}\n", rate);
  } else {
    context.out << fmt::format("{:.1f} frames a second\n", rate);
  }
  return 0;
}
