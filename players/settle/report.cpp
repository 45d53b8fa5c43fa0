#include "players/settle/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lab/compare/difference.hpp"
#include "raster/error.hpp"

namespace retrobump::players {
namespace {

struct QuestionedChip {
  std::string_view model, title;
  std::vector<std::string_view> pci_ids;  ///< How they start.
  std::vector<Question> questions;
};

Finding finding_for(std::string_view chip, const Question& question, const Capture& capture) {
  Finding finding{.chip = chip, .question = question, .remarks = capture.remarks(question.pattern)};
  if (!capture.has(question.pattern)) {
    if (question.pattern == "u2-scale")
      finding.remarks.emplace_back("Direct3D 7 cannot state this pattern; it needs OpenGL");
    return finding;
  }
  try {
    const Image<Argb> picture = capture.picture(question.pattern);
    const lab::Difference difference =
        lab::difference_between(picture, capture.modelled(capture.trace(question.pattern)));
    finding.differing_pixels = difference.differing_pixels;
    finding.max_error = difference.max_error();
    finding.answers = question.read(picture, capture);
    finding.outcome =
        finding.answers.empty() ? Finding::Outcome::none_fits : Finding::Outcome::answered;
  } catch (const Error& error) {
    finding.outcome = Finding::Outcome::unreadable;
    finding.remarks.emplace_back(error.what());
  }
  return finding;
}

std::string paragraph_for(const Finding& finding) {
  using enum Finding::Outcome;
  std::string text =
      fmt::format("{}/{}: {}\n", finding.chip, finding.question.pattern, finding.question.asks);
  const auto add_line = [&](std::string_view line) { text += fmt::format("  {}\n", line); };
  if (finding.outcome == no_picture) add_line("There is no picture.");
  if (finding.outcome == unreadable) add_line("It cannot be read.");
  if (finding.outcome == none_fits) add_line("NONE of the known answers fits.");
  if (finding.answers.size() > 1) add_line("The picture cannot tell these apart:");
  for (const Answer& answer : finding.answers) {
    add_line(fmt::format(
        "{} {}", answer.key == finding.question.assumed ? "As assumed:" : "NEW:", answer.meaning));
  }
  if (finding.differing_pixels > 0) {
    add_line(fmt::format("({} pixels differ from the model's, by up to {})",
                         finding.differing_pixels, finding.max_error));
  }
  for (const std::string& remark : finding.remarks) add_line(fmt::format("({})", remark));
  return text;
}

}  // namespace

std::string_view Finding::outcome_name() const {
  return std::array{"answered", "none-fits", "no-picture", "unreadable"}[static_cast<int>(outcome)];
}

bool Finding::is_as_assumed() const {
  return std::ranges::count(answers, question.assumed, &Answer::key) > 0;
}

Report::Report(const Capture& capture) : card(capture.card()) {
  const auto log_has = [&](std::string_view words) {
    return std::ranges::any_of(
        card, [&](const std::string& line) { return line.find(words) != std::string::npos; });
  };
  const bool is_wine = log_has("under Wine");
  if (is_wine) warnings.emplace_back("Wine drew these pictures, so they say nothing of any card");
  if (capture.has_own_pictures())
    warnings.emplace_back("retrobump drew some of these pictures, so they say nothing of any card");
  if (card.empty()) warnings.emplace_back("there is no play.log, so the card is not known");

  const std::array chips{
      QuestionedChip{"g400", "G400 or G450", {"102b:0525"}, g400_questions()},
      QuestionedChip{"geforce2", "GeForce 2", {"10de:011", "10de:015"}, geforce_questions()}};
  for (const auto& [model, title, pci_ids, questions] : chips) {
    if (std::ranges::none_of(questions, [&](const Question& q) { return capture.has(q.pattern); }))
      continue;
    if (!card.empty() && !is_wine && std::ranges::none_of(pci_ids, log_has)) {
      warnings.push_back(fmt::format(
          "the log names no {}, so the answers under {} are another card's", title, model));
    }
    for (const Question& question : questions)
      findings.push_back(finding_for(model, question, capture));
  }
}

std::string Report::text() const {
  std::string text =
      fmt::format("{}, as retrobump " RETROBUMP_VERSION " reads it\n", kReportMarker);
  const auto add_part = [&](const auto& items, auto spell) {
    if (!items.empty()) text += '\n';
    for (const auto& item : items) text += spell(item);
  };
  add_part(card, [](const std::string& line) { return line + '\n'; });
  add_part(warnings, [](const std::string& line) { return "Warning: " + line + ".\n"; });
  add_part(findings, paragraph_for);
  const auto count = [&](Finding::Outcome outcome) {
    return std::ranges::count(findings, outcome, &Finding::outcome);
  };
  const auto as_assumed = std::ranges::count_if(findings, &Finding::is_as_assumed);
  using enum Finding::Outcome;
  return text +
         fmt::format(
             "\n{} as assumed, {} new, {} that no answer fits, {} without a usable picture\n",
             as_assumed, count(answered) - as_assumed, count(none_fits),
             count(no_picture) + count(unreadable));
}

}  // namespace retrobump::players
