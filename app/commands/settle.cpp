#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "formats/files.hpp"
#include "players/settle/report.hpp"

namespace retrobump::commands {
namespace {

Json json_of_finding(const players::Finding& finding) {
  Json answers = Json::array();
  for (const auto& [key, meaning] : finding.answers)
    answers.push_back({{"key", key}, {"meaning", meaning}});
  return {{"chip", finding.chip},
          {"pattern", finding.question.pattern},
          {"asks", finding.question.asks},
          {"outcome", finding.outcome_name()},
          {"answers", answers},
          {"as_assumed", finding.is_as_assumed()},
          {"differing_pixels", finding.differing_pixels},
          {"max_error", finding.max_error},
          {"remarks", finding.remarks}};
}

}  // namespace

int settle(const Context& context, const SettleOptions& options) {
  constexpr const char* kUsualName = "report.txt";
  const players::Capture capture(context.registry, options.folder);
  check_output(options.output, capture.files());
  if (options.json) check_apart_from_results(options.output);
  const players::Report report(capture);

  const std::string text = report.text();
  std::filesystem::path written = options.output;
  if (written.empty()) {
    OutputFolder folder(options.folder, kUsualName, players::kReportMarker);
    folder.add(kUsualName, text);
    folder.commit();
    written = std::filesystem::path(options.folder) / kUsualName;
  } else {
    write_file(written, text);
  }

  if (options.json) {
    Json questions = Json::array();
    for (const players::Finding& finding : report.findings)
      questions.push_back(json_of_finding(finding));
    print_json(context, {{"card", report.card},
                         {"warnings", report.warnings},
                         {"questions", questions},
                         {"report", written.string()}});
  } else if (!is_standard_output(written)) {
    context.out << text;
    print_notes(context, {"this report is in " + written.string()});
  }
  const auto is_unexplained = [](const players::Finding& finding) {
    return finding.outcome == players::Finding::Outcome::none_fits ||
           finding.outcome == players::Finding::Outcome::unreadable;
  };
  return std::ranges::any_of(report.findings, is_unexplained) ? 1 : 0;
}

}  // namespace retrobump::commands
