#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "app/commands/commands.hpp"
#include "base/names.hpp"
#include "formats/csv.hpp"
#include "lab/stage_rows.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

/// Prints rows as they come, so that a table of any length takes constant memory.
class RowPrinter {
 public:
  RowPrinter(std::ostream& out, const Stage& stage, const StageOptions& options)
      : out_(&out), stage_(&stage), is_json_(options.json), is_check_(options.check) {
    if (is_check_) names_.emplace_back("line");
    for (const Column& column : stage.inputs) names_.push_back(column.name);
    for (const std::string& name : stage.outputs) {
      names_.push_back(name);
      if (is_check_) names_.push_back("their_" + name.substr(name.find('_') + 1));
    }
    text_ = is_json_ ? fmt::format(R"({{"stage": "{}", "evidence": "{}", "rows": [)",
                                   lower_case(options.name), name_of(stage.evidence))
                     : csv_row(names_);
  }

  void print(const lab::StageRow& row) {
    ++rows_;
    differing_ += row.differs ? 1 : 0;
    if (is_check_ && !row.differs) return;
    if (is_json_) text_ += printed_++ == 0 ? "\n  {" : ",\n  {";
    column_ = 0;
    if (is_check_) add_number(row.line);
    for (std::size_t i = 0; i < row.inputs.size(); ++i) {
      const auto [integer, real] = row.inputs[i];
      if (!stage_->inputs[i].is_real) {
        add_number(integer);
      } else if (is_json_ && !std::isfinite(real)) {
        add(fmt::format(R"("{}")", real));
      } else {
        add_number(real);
      }
    }
    for (std::size_t i = 0; i < row.outputs.size(); ++i) {
      add_number(row.outputs[i]);
      if (is_check_) add(row.theirs[i] ? fmt::to_string(*row.theirs[i]) : is_json_ ? "null" : "");
    }
    text_ += is_json_ ? '}' : '\n';
    if (text_.size() > 1 << 16) flush();
  }

  /// Returns the exit status.
  int finish(std::ostream& log) {
    if (is_json_) {
      text_ += fmt::format("\n], \"row_count\": {}{}}}\n", rows_,
                           is_check_ ? fmt::format(", \"differing_rows\": {}", differing_) : "");
    }
    if (is_check_ && rows_ == 0) throw Error("the table has no rows to check; is it cut short?");
    flush();
    log << fmt::format("note: this stage is graded {} ({})\n", name_of(stage_->evidence),
                       stage_->source);
    if (is_check_) log << fmt::format("{} of {} rows differ\n", differing_, rows_);
    return differing_ > 0 ? 1 : 0;
  }

 private:
  void add(std::string_view value) {
    if (column_ > 0) text_ += ',';
    if (is_json_) text_.append(column_ > 0 ? " \"" : "\"").append(names_[column_]).append("\": ");
    text_ += value;
    ++column_;
  }

  void add_number(auto number) {
    std::array<char, 32> digits{};
    add({digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number)});
  }

  void flush() {
    if (!(*out_ << text_)) throw Error("cannot write to standard output; is the disk full?");
    text_.clear();
  }

  std::ostream* out_;
  const Stage* stage_;
  bool is_json_, is_check_;
  std::vector<std::string> names_;
  std::string text_;
  std::size_t column_ = 0, rows_ = 0, printed_ = 0, differing_ = 0;
};

/// NAME=VALUE words as a table of one row.
std::string table_of(const Stage& stage, const std::vector<std::string>& assignments) {
  std::vector<std::string_view> known = names_of(stage.inputs);
  known.insert(known.end(), stage.outputs.begin(), stage.outputs.end());
  known.emplace_back("tolerance");
  std::string names;
  std::string values;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos)
      throw Error(fmt::format("'{}' has no value; give one file, or NAME=VALUE words", assignment));
    names.append(known[index_of_name("column", assignment.substr(0, equals), known)]) += '\t';
    values.append(assignment, equals + 1) += '\t';
  }
  return names + '\n' + values;
}

}  // namespace

int stage(const Context& context, const StageOptions& options) {
  const Stage stage = context.registry.find_stage(options.name);
  RowPrinter printer(context.out, stage, options);
  const auto print = [&](const lab::StageRow& row) { printer.print(row); };
  const auto evaluate = [&](std::istream& table, const std::string& name) {
    lab::evaluate_table(stage, table, name,
                        options.check ? lab::Answers::compare : lab::Answers::ignore, print);
  };

  const std::vector<std::string>& words = options.arguments;
  if (options.samples > 0) {
    lab::evaluate_samples(stage, options.samples, options.seed, print);
  } else if (words.empty() || words[0] == "-") {
    evaluate(context.in, "standard input");
  } else if (words.size() == 1 &&
             (words[0].find('=') == std::string::npos || std::filesystem::exists(words[0]))) {
    std::ifstream file(std::filesystem::path{words[0]}, std::ios::binary);
    if (!file) throw Error(fmt::format("{}: cannot read it; check the path", words[0]));
    evaluate(file, words[0]);
  } else {
    std::istringstream row(table_of(stage, words));
    evaluate(row, "the arguments");
  }
  return printer.finish(context.log);
}

}  // namespace retrobump::commands
