// The pictures, with their captions and handles.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "demos/viewer/window/panels.hpp"
#include "demos/viewer/window/theme.hpp"

namespace retrobump::viewer {
namespace {

constexpr ImU32 kShadow = IM_COL32(0, 0, 0, 150);

class PictureAreaPainter {
 public:
  PictureAreaPainter(const Session& session, const WindowLayout& layout, Canvas& canvas)
      : session_(session),
        state_(session.state),
        layout_(layout),
        canvas_(canvas),
        list_(*ImGui::GetBackgroundDrawList()) {}

  void paint() {
    for (const Pane& pane : layout_.panes) picture(pane);
    captions();
    const Pane& chosen = layout_.pane_for({-1, -1}, state_);
    if (state_.arrangement == Arrangement::wipe) wipe();
    if (!state_.is_trace) lights(chosen);
    if (state_.pixel) cross_hairs(chosen, *state_.pixel);
    draw_footer(list_, session_, layout_);
    if (!session_.notice.text.empty()) notice(session_.notice);
    if (state_.shows_loupe) loupe();
  }

 private:
  void picture(const Pane& pane) {
    const Picture& picture = session_.pictures().in_pane(pane.model);
    const ImVec2 origin = top_left(pane.picture);
    const ImVec2 whole = bottom_right(pane.picture) - origin;
    const auto use = pane.is_shrunk() ? Canvas::Use::shrunk : Canvas::Use::whole;
    const bool is_marked = state_.arrangement == Arrangement::grid && pane.model == state_.chosen;
    draw_frame_around(list_, pane.picture, is_marked ? kAccentColour : kFieldColour, 1);
    if (pane.seen.empty()) return;
    list_.AddImage(canvas_.texture_for(pane.model, picture, use), top_left(pane.seen),
                   bottom_right(pane.seen), (top_left(pane.seen) - origin) / whole,
                   (bottom_right(pane.seen) - origin) / whole);
    const ImVec2 inset(points(12), points(12));
    draw_text(list_, top_left(pane.seen) + inset, session_.pictures().picture(pane.model).failure,
              Type::body, kErrorColour,
              std::max(static_cast<float>(size_of(pane.seen).width) - 2 * inset.x, points(80)));
  }

  /// The figures that the overlays give for one model, without their names if `is_brief`.
  [[nodiscard]] std::string figures_of(std::size_t model, bool is_brief) const {
    const Picture& picture = session_.pictures().picture(model);
    std::vector<std::string> parts;
    if (picture.pass && !(is_brief && picture.seams))
      parts.push_back(fmt::format("pass {}{}", *picture.pass, is_brief ? "" : " alone"));
    if (picture.seams && picture.seams->edges == 0) {
      parts.emplace_back("no smooth edges");
    } else if (picture.seams) {
      parts.push_back(fmt::format("{}{:.2f}", is_brief ? "" : "mean step ", picture.seams->mean));
    }
    return fmt::to_string(fmt::join(parts, ", "));
  }

  /// Above `area`, at its left or right end and within `width`.
  void caption(Rect area, float width, bool is_right, const std::string& name, ImU32 colour,
               const std::string& figures) {
    const float gap = figures.empty() ? 0 : points(8);
    const std::string title =
        shortened(name, Type::strong,
                  std::max(width - gap - measure(figures).x, std::min(width, points(60))));
    const float title_width = measure(title, Type::strong).x;
    const std::string rest = shortened(figures, Type::body, width - title_width - gap + 1);
    const float rest_width = measure(rest).x;
    const ImVec2 at(is_right ? bottom_right(area).x - title_width : top_left(area).x,
                    top_left(area).y - points(24));
    draw_text(list_, at, title, Type::strong, colour);
    draw_text(list_, at + ImVec2(is_right ? -gap - rest_width : title_width + gap, 0), rest,
              Type::body, kTextColour);
  }

  void captions() {
    const Rect first = layout_.panes[0].picture;
    const auto width = static_cast<float>(size_of(first).width);
    if (state_.arrangement == Arrangement::difference) {
      caption(first, width, false,
              state_.models[0].caption() + " against " + state_.models[1].caption(), kAccentColour,
              "");
      return;
    }
    const bool is_wipe = state_.arrangement == Arrangement::wipe;
    for (const Pane& pane : layout_.panes) {
      const float room = is_wipe ? width / 2 - points(6) : width;
      caption(pane.picture, room, is_wipe && pane.model == 1, state_.models[pane.model].caption(),
              pane.model == state_.chosen ? kAccentColour : kQuietColour,
              figures_of(pane.model, room < points(220)));
    }
  }

  void wipe() {
    const Rect left = layout_.panes[0].seen;
    const auto x = static_cast<float>(left.right);
    const bool is_hot = session_.pointer.grip() == Pointer::Grip::wipe ||
                        (session_.pointer.grip() == Pointer::Grip::none &&
                         session_.pointer.is_on_wipe(state_, layout_));
    if (is_hot) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    const ImU32 colour = is_hot ? kAccentColour : kTextColour;
    list_.AddRectFilled({x - points(1), top_left(left).y}, {x, bottom_right(left).y}, kShadow);
    list_.AddRectFilled({x, top_left(left).y}, {x + points(1), bottom_right(left).y}, colour);
    const ImVec2 centre(x + points(1) / 2, bottom_right(left).y - points(22));
    list_.AddCircleFilled(centre, points(14), kShadow);
    list_.AddCircleFilled(centre, points(12), colour);
    for (const float way : {-1.0F, 1.0F}) {
      list_.AddTriangleFilled(centre + ImVec2(way * points(8), 0),
                              centre + ImVec2(way * points(2), way * points(5)),
                              centre + ImVec2(way * points(2), -way * points(5)), kBackdropColour);
    }
  }

  void lights(const Pane& pane) {
    constexpr int kRays = 8;
    for (std::size_t index = 0; const Light& light : state_.view.lights) {
      const glm::vec2 place = marker_of(light, state_.view.camera, pane);
      const ImVec2 centre(place.x, place.y);
      const ImU32 colour = index++ == state_.light ? kAccentColour : kTextColour;
      list_.AddCircleFilled(centre, points(13), kShadow);
      list_.AddCircleFilled(centre, points(4), colour);
      for (int ray = 0; ray < kRays; ++ray) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(ray) / kRays;
        const ImVec2 way(std::cos(angle), std::sin(angle));
        const ImVec2 middle = centre - ImVec2(0.5F, 0.5F);  // ImGui moves lines by half a pixel
        list_.AddLine(middle + way * points(6), middle + way * points(10), colour,
                      1.5F * layout_.screen.scale);
      }
    }
  }

  void cross_hairs(const Pane& pane, glm::ivec2 pixel) {
    const ImVec2 scale =
        (bottom_right(pane.picture) - top_left(pane.picture)) / bottom_right(Rect::of(pane.size));
    const glm::vec2 middle = glm::vec2(pixel) + 0.5F;
    const ImVec2 centre = top_left(pane.picture) + ImVec2(middle.x, middle.y) * scale;
    list_.AddCircle(centre, points(8), kShadow, 0, points(4));
    list_.AddCircle(centre, points(8), kTextColour, 0, 1.5F * layout_.screen.scale);
  }

  void notice(const Notice& notice) {
    const ImVec2 padding(points(14), points(10));
    const ImVec2 low = top_left(layout_.room);
    const ImVec2 high = bottom_right(layout_.room);
    const float wrap = std::min(high.x - low.x, points(620)) - 2 * padding.x;
    const ImVec2 size = measure(notice.text, Type::body, wrap) + padding * 2;
    const ImVec2 at(std::floor((low.x + high.x - size.x) / 2), low.y + points(8));
    list_.AddRectFilled(at, at + size, kFieldColour, points(6));
    list_.AddRect(at, at + size, notice.is_error ? kErrorColour : kRuleColour, points(6), 0,
                  points(1));
    draw_text(list_, at + padding, notice.text, Type::body,
              notice.is_error ? kErrorColour : kTextColour, wrap);
  }

  void loupe() {
    const glm::ivec2 point = session_.pointer.position();
    const Pane* pane = layout_.pane_at(point);
    if (pane == nullptr) return;
    const int side = layout_.screen.pixels(208);
    const int gap = layout_.screen.pixels(20);
    const auto beside = [&](int place, int end) {
      return place + gap + side < end ? place + gap : place - gap - side;
    };
    const int left =
        std::max(beside(point.x, layout_.picture_area.right), layout_.picture_area.left);
    const int top =
        std::max(beside(point.y, layout_.picture_area.bottom), layout_.picture_area.top);
    const Rect area{left, top, left + side, top + side};
    draw_frame_around(list_, area, kBackdropColour, 3);
    draw_magnified(list_, area, session_, pane->model, pane->pixel_at(point), canvas_);
    const std::string power = fmt::format("{}×", state_.magnification);
    const ImVec2 padding(points(5), points(2));
    list_.AddRectFilled(top_left(area), top_left(area) + measure(power) + padding * 2, kShadow);
    draw_text(list_, top_left(area) + padding, power, Type::body, kTextColour);
  }

  const Session& session_;
  const State& state_;
  const WindowLayout& layout_;
  Canvas& canvas_;
  ImDrawList& list_;
};

}  // namespace

void draw_picture_area(const Session& session, const WindowLayout& layout, Canvas& canvas) {
  PictureAreaPainter(session, layout, canvas).paint();
}

}  // namespace retrobump::viewer
