#pragma once

#include <span>
#include <string>

namespace retrobump {

/// One line of CSV. A cell is quoted if it must be, and one that a spreadsheet would take for a
/// formula gets an apostrophe in front.
std::string csv_row(std::span<const std::string> cells);

}  // namespace retrobump
