// What the scanline walker can record about one pixel.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace retrobump {

enum class NumberKind { integer, word, real, truth, wide };

/// One value of one stage. A colour has four numbers: red, green, blue and alpha.
struct HistoryStep {
  std::string_view stage, name;
  NumberKind kind;
  std::vector<std::int64_t> numbers;  ///< A real is given as its bits.
};

/// One triangle of one pass that covered the pixel. Its steps end early at a test that it failed.
struct HistoryEntry {
  std::size_t pass;
  std::uint32_t triangle;
  std::vector<HistoryStep> steps;
  std::string heading;  ///< From a chip that has better names than those two numbers.
};

struct PixelHistory {
  int x = 0, y = 0;
  std::vector<HistoryEntry> entries;
};

}  // namespace retrobump
