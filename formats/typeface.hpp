// Lines of UTF-8 text, set in the typeface that is built into the program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/image.hpp"
#include "raster/colour.hpp"

namespace retrobump {

/// A TrueType file, which cmake/Typeface.cmake embeds.
extern const unsigned char kTypefaceFile[];  // NOLINT(modernize-avoid-c-arrays)
extern const int kTypefaceFileSize;

class Typeface {
 public:
  /// `size` is the em, in pixels.
  explicit Typeface(int size) : size_(size) {}

  /// Whether it is UTF-8, and the typeface has all of its characters.
  static bool can_set(std::string_view text);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int line_height() const { return (13 * size_ + 5) / 10; }
  [[nodiscard]] int width_of(std::string_view line) const;

  /// Lines no wider than `width`. They end after a comma if that takes no more of them, or else at
  /// a space, and inside a word only if it is wider than a line.
  [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int width) const;

  void draw(Image<Argb>& image, std::string_view line, int left, int top, Argb ink) const;

 private:
  int size_;
};

}  // namespace retrobump
