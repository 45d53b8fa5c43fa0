#include "formats/csv.hpp"

#include <csv.h>

#include <charconv>
#include <string_view>

namespace retrobump {
namespace {

bool looks_like_formula(std::string_view cell) {
  double number = 0;
  return !cell.empty() &&
         std::string_view("=+-@\t\r").find(cell.front()) != std::string_view::npos &&
         std::from_chars(cell.begin(), cell.end(), number).ptr != cell.end();
}

}  // namespace

std::string csv_row(std::span<const std::string> cells) {
  std::string row;
  for (const std::string& cell : cells) {
    const std::string text = looks_like_formula(cell) ? "'" + cell : cell;
    if (&cell != cells.data()) row += ',';
    if (text.find_first_of(",\"\r\n") == std::string::npos) {
      row += text;
      continue;
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    row += quoted;
  }
  return row + '\n';
}

}  // namespace retrobump
