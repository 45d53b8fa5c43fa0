// What a capture says about each open question.
#pragma once

#include <string>
#include <vector>

#include "players/settle/question.hpp"

namespace retrobump::players {

/// The first words of a report.
inline constexpr std::string_view kReportMarker = "What a card answered";

struct Finding {
  enum class Outcome { answered, none_fits, no_picture, unreadable };

  [[nodiscard]] std::string_view outcome_name() const;
  [[nodiscard]] bool is_as_assumed() const;

  std::string_view chip;  ///< The model's name.
  Question question;
  Outcome outcome = Outcome::no_picture;
  Answers answers;
  std::size_t differing_pixels = 0;  ///< From the model's own picture.
  int max_error = 0;
  std::vector<std::string> remarks;  ///< From the log, or why the picture could not be read.
};

struct Report {
  explicit Report(const Capture& capture);

  [[nodiscard]] std::string text() const;

  std::vector<std::string> card;
  Notes warnings;                 ///< Why the answers may be no evidence about the chips.
  std::vector<Finding> findings;  ///< For each chip of which the capture has a picture.
};

}  // namespace retrobump::players
