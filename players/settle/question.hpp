// An open question about a chip, and how the picture of a pattern answers it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "players/settle/capture.hpp"

namespace retrobump::players {

struct Answer {
  std::string key;      ///< A word, for programs.
  std::string meaning;  ///< A sentence.
};

/// The known answers that fit. Two may, if the pattern cannot tell them apart.
using Answers = std::vector<Answer>;

struct Question {
  std::string_view pattern;
  std::string_view asks;
  std::string_view assumed;  ///< The key of the model's answer.
  /// Each reader tests one thing, so it must allow for the card's answers to the other questions.
  Answers (*read)(const Image<Argb>& picture, const Capture& capture);
};

/// Section 10 of the G400's fact sheet.
std::vector<Question> g400_questions();
/// Section 11 of the GeForce 2's.
std::vector<Question> geforce_questions();

/// A channel's level at a pixel under some answer. Nothing where the answer does not say.
using Prediction = FunctionRef<std::optional<double>(int x, int y, Channel channel)>;

/// Whether every level that is predicted is right, to within `tolerance`.
bool fits(const Image<Argb>& picture, Prediction predict, double tolerance = 0);
bool fits(const Image<Argb>& picture, const Image<Argb>& predicted, double tolerance = 0);

/// How `picture`, of 16 bits, was made from `source`, whose levels may be out by `slack`.
Answers read_dither(const Image<Argb>& picture, const Image<Argb>& source, double slack);

}  // namespace retrobump::players
