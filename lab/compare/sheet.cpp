#include "lab/compare/sheet.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "formats/typeface.hpp"
#include "scene/colour_rounding.hpp"

namespace retrobump::lab {
namespace {

constexpr Argb kLightInk = 0xffeeeeec;
constexpr Argb kDarkInk = 0xff18181a;
constexpr int kNarrowestCell = 180;

/// An inset takes no more than this share of the picture's width and height.
constexpr float kInsetShare = 0.45F;

Typeface typeface_for(int cell_width) { return Typeface(10 + cell_width / 56); }

Argb ink_for(Argb paper) {
  return glm::dot(glm::vec3(to_vector(paper)), {0.3F, 0.6F, 0.1F}) > 0.5F ? kDarkInk : kLightInk;
}

void paste(Image<Argb>& sheet, const Image<Argb>& picture, int left, int top) {
  for (int y = 0; y < picture.size.height; ++y)
    std::copy_n(&picture.at(0, y), picture.size.width, &sheet.at(left, top + y));
}

void fill_rect(Image<Argb>& sheet, Rect area, Argb colour) {
  area = area.within(Rect::of(sheet.size));
  for (int y = area.top; y < area.bottom && !area.empty(); ++y)
    std::fill_n(&sheet.at(area.left, y), area.right - area.left, colour);
}

/// A light line with a dark one outside it, so that it shows on any picture.
void outline(Image<Argb>& picture, Rect area) {
  const int thickness = 1 + picture.size.width / 800;
  for (int step = 1; step <= 2 * thickness; ++step) {
    const Argb ink = step <= thickness ? kLightInk : kDarkInk;
    const Rect ring{area.left - step, area.top - step, area.right + step, area.bottom + step};
    fill_rect(picture, {ring.left, ring.top, ring.right, ring.top + 1}, ink);
    fill_rect(picture, {ring.left, ring.bottom - 1, ring.right, ring.bottom}, ink);
    fill_rect(picture, {ring.left, ring.top, ring.left + 1, ring.bottom}, ink);
    fill_rect(picture, {ring.right - 1, ring.top, ring.right, ring.bottom}, ink);
  }
}

/// A label, broken into lines for a column of the sheet.
class Caption {
 public:
  enum class Side { left, middle, right };

  Caption(const Typeface& typeface, std::string_view text, int width)
      : typeface_(typeface), width_(width), lines_(typeface.wrap(text, width)) {}

  /// With the space that parts it from its picture.
  [[nodiscard]] int height() const {
    return lines_.empty() ? 0 : space() + static_cast<int>(lines_.size()) * typeface_.line_height();
  }

  void draw(Image<Argb>& sheet, int left, int top, Side side, Argb ink) const {
    for (top += space(); const std::string& line : lines_) {
      const int indent = (width_ - typeface_.width_of(line)) * static_cast<int>(side) / 2;
      typeface_.draw(sheet, line, left + indent, top, ink);
      top += typeface_.line_height();
    }
  }

 private:
  [[nodiscard]] int space() const { return typeface_.size() / 3; }

  Typeface typeface_;
  int width_;
  std::vector<std::string> lines_;
};

}  // namespace

Image<Argb> lay_out(const std::vector<std::vector<Panel>>& groups, int columns, Argb paper) {
  Size cell{kNarrowestCell, 0};
  for (const std::vector<Panel>& group : groups) {
    for (const auto& [label, picture] : group)
      cell = {std::max(cell.width, picture.size.width), std::max(cell.height, picture.size.height)};
  }
  const Typeface typeface = typeface_for(cell.width);
  const int gap = 3 * typeface.size() / 4;

  struct Placed {
    const Image<Argb>* picture;
    Caption caption;
    int left, top;
  };
  std::vector<Placed> all;
  Size size{0, gap};
  for (const std::vector<Panel>& group : groups) {
    for (int index = 0, top = 0; const auto& [label, picture] : group) {
      const int column = index++ % columns;
      if (column == 0) top = size.height;
      all.push_back(
          {&picture, {typeface, label, cell.width}, gap + column * (cell.width + gap), top});
      size = {std::max(size.width, all.back().left + cell.width + gap),
              std::max(size.height, top + cell.height + all.back().caption.height() + gap)};
    }
  }
  Image<Argb> sheet(size, paper);
  for (const auto& [picture, caption, left, top] : all) {
    paste(sheet, *picture, left + (cell.width - picture->size.width) / 2, top);
    caption.draw(sheet, left, top + cell.height, Caption::Side::middle, ink_for(paper));
  }
  return sheet;
}

Image<Argb> lay_out_wipe(const Panel& left, const Panel& right, int column) {
  const Size size = left.picture.size;
  Image<Argb> wipe = generate_image(
      size, [&](int x, int y) { return (x < column ? left : right).picture.at(x, y); });
  if (column > 0 && column < size.width)
    outline(wipe, {column, -size.height, column, 2 * size.height});

  const int width = std::max(size.width, 2 * kNarrowestCell);
  const Typeface typeface = typeface_for(width / 2);
  const int gap = 3 * typeface.size() / 4;
  const int half = width / 2 - gap;
  const Caption first(typeface, left.label, half);
  const Caption second(typeface, right.label, half);
  Image<Argb> sheet(
      {width + 2 * gap, size.height + std::max(first.height(), second.height()) + 2 * gap},
      kUsualPaper);
  paste(sheet, wipe, gap + (width - size.width) / 2, gap);
  first.draw(sheet, gap, gap + size.height, Caption::Side::left, kLightInk);
  second.draw(sheet, gap + width - half, gap + size.height, Caption::Side::right, kLightInk);
  return sheet;
}

int inset_zoom(Size picture, Rect area) {
  const auto fitting = [](int side, int part) {
    return static_cast<int>(kInsetShare * static_cast<float>(side)) / part;
  };
  return std::min(fitting(picture.width, area.right - area.left),
                  fitting(picture.height, area.bottom - area.top));
}

void add_inset(Image<Argb>& picture, Rect area) {
  const auto [width, height] = picture.size;
  const Image<Argb> detail = magnify(picture, area, inset_zoom(picture.size, area));
  const int margin = std::min(width, height) / 40;
  const int left = area.left + area.right > width ? margin : width - margin - detail.size.width;
  const int top = area.top + area.bottom > height ? margin : height - margin - detail.size.height;
  outline(picture, area);
  paste(picture, detail, left, top);
  outline(picture, {left, top, left + detail.size.width, top + detail.size.height});
}

Image<Argb> picture_on(std::optional<Argb> background, const Frame& frame) {
  Image<Argb> picture = frame.to_image();
  if (!background) return picture;
  // A depth that is a float is 1/w. Some models draw with no depth, so the colour counts too.
  const std::uint32_t farthest = frame.depth_bits == 32 ? 0 : (1U << frame.depth_bits) - 1;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    if (frame.depth[i] == farthest && (picture.pixels[i] & 0xffffff) == 0)
      picture.pixels[i] = *background;
  }
  return picture;
}

Image<Argb> magnify(const Image<Argb>& picture, Rect area, int zoom) {
  return generate_image(
      {zoom * (area.right - area.left), zoom * (area.bottom - area.top)},
      [&](int x, int y) { return picture.at(area.left + x / zoom, area.top + y / zoom); });
}

}  // namespace retrobump::lab
