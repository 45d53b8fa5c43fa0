// Pictures side by side, with labels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "raster/frame.hpp"

namespace retrobump::lab {

inline constexpr Argb kUsualPaper = 0xff1c1d21;

struct Panel {
  std::string label;  ///< In UTF-8. It goes under the picture, on as many lines as it needs.
  Image<Argb> picture;
};

/// Each group starts a new row, and a row holds at most `columns` panels.
Image<Argb> lay_out(const std::vector<std::vector<Panel>>& groups, int columns,
                    Argb paper = kUsualPaper);

/// The first picture left of `column` and the second right of it, with a line between them and a
/// label under each side. They have one size.
Image<Argb> lay_out_wipe(const Panel& left, const Panel& right, int column);

/// Each pixel of `area` becomes a square, so that dither stays as it is.
Image<Argb> magnify(const Image<Argb>& picture, Rect area, int zoom);

/// How many times an inset magnifies `area`. It is less than 2 if there is no room for that.
int inset_zoom(Size picture, Rect area);
/// Outlines `area`, and shows it magnified in the farthest corner.
void add_inset(Image<Argb>& picture, Rect area);

/// The frame's picture, with any `background` where nothing was drawn. For that it must have been
/// drawn with `wants_depth`.
Image<Argb> picture_on(std::optional<Argb> background, const Frame& frame);

}  // namespace retrobump::lab
