#include "lab/compare/pixel_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace retrobump::lab {
namespace {

GradedStep graded(const HistoryStep& step, const Model& model, const std::vector<Stage>& stages) {
  GradedStep result{step};
  const auto stage = std::ranges::find(stages, step.stage, &Stage::name);
  if (stage != stages.end()) result.evidence = stage->evidence;
  if (model.explain != nullptr) result.remark = model.explain(step);
  result.is_explained = !result.remark.empty();
  if (!result.is_explained && (step.kind == NumberKind::word || step.kind == NumberKind::real))
    result.remark = fmt::format("{:#x}", fmt::join(step.numbers, " "));
  return result;
}

std::string line_of(const GradedStep& step) {
  return fmt::format("  {:<20} {:<11} {}: {}{}\n", step.stage, name_of(step.evidence), step.name,
                     step.values(), step.remark.empty() ? "" : "  (" + step.remark + ")");
}

}  // namespace

std::string GradedStep::values() const {
  std::string text;
  for (const std::int64_t number : numbers) {
    if (!text.empty()) text += ' ';
    text += kind == NumberKind::truth ? fmt::to_string(number != 0)
            : kind == NumberKind::real
                ? fmt::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(number)))
                : fmt::to_string(number);
  }
  return text;
}

std::string PixelReport::Triangle::heading() const {
  return own_heading.empty() ? fmt::format("Pass {}, triangle {}", pass, number) : own_heading;
}

PixelReport::PixelReport(const PixelHistory& history, const Frame& frame, const Model& model) {
  const std::vector<Stage> stages = model.stages();
  for (const HistoryEntry& entry : history.entries) {
    Triangle& triangle =
        triangles.emplace_back(Triangle{entry.pass, entry.triangle, {}, entry.heading});
    for (const HistoryStep& step : entry.steps)
      triangle.steps.push_back(graded(step, model, stages));
  }
  const std::uint32_t word = frame.colour[history.y * frame.size.width + history.x];
  stored = graded({model.last_stage, "word", NumberKind::word, {word}}, model, stages);
  colour = frame.shown(word);
}

std::string PixelReport::text() const {
  std::string lines = triangles.empty() ? fmt::format("{}\n", kUncovered) : "";
  for (const Triangle& triangle : triangles) {
    lines += triangle.heading() + '\n';
    for (const GradedStep& step : triangle.steps) lines += line_of(step);
  }
  return fmt::format("{}{}\n{}Final red, green, blue: {} {} {}\n", lines, kStoredHeading,
                     line_of(stored), channel_of(colour, kRed), channel_of(colour, kGreen),
                     channel_of(colour, kBlue));
}

}  // namespace retrobump::lab
