// Reads the tables of tiny traces. README.md describes them.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace retrobump::test {

/// One word of the frame buffer.
struct Answer {
  bool is_depth = false;
  int x = 0;
  int y = 0;
  std::uint32_t word = 0;
};

struct StateRow {
  std::string place;   ///< FILE:LINE and the row as written.
  std::string format;  ///< The trace's first word.
  std::string trace;
  std::vector<Answer> answers;
  std::string refusal;  ///< Part of the message, if the trace must be refused.

  /// What the row itself sets: each word, each pair of neighbouring words, and REGISTER[BIT].
  std::set<std::string> sets;
  /// The names of the control words that the table composes from fields.
  std::vector<std::string> registers;
};

/// Every row of every table, once for each format that it is for.
std::vector<StateRow> read_state_rows();

}  // namespace retrobump::test
