#include "tests/states/table.hpp"

#include <fmt/core.h>

#include <fstream>
#include <map>
#include <stdexcept>

#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using Pieces = std::map<std::string, std::string>;

constexpr const char* kNameLetters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

std::uint32_t hex(const std::string& digits) { return std::stoul(digits, nullptr, 16); }

std::string expand(std::string text, const Pieces& pieces) {
  for (std::size_t at = 0; (at = text.find('$', at)) != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(kNameLetters, at + 1), text.size());
    const std::string name = text.substr(at + 1, end - at - 1);
    if (!pieces.contains(name)) throw std::runtime_error("no piece is named " + name);
    text.replace(at, end - at, pieces.at(name));
  }
  std::ranges::replace(text, ';', '\n');
  return text;
}

/// Takes NAME[HIGH:LOW]=VALUE or NAME[BIT]=VALUE.
void set_field(const std::string& change, Pieces& pieces, StateRow& row) {
  const std::vector<std::string> parts = split(change, "[:]=");
  const int high = std::stoi(parts.at(1));
  const int low = std::stoi(parts[parts.size() - 2]);
  const std::uint32_t most = ~0U >> (31 - high + low);
  const std::uint32_t value = hex(parts.back());
  if (value > most) throw std::runtime_error("the value does not fit in " + change);
  std::string& word = pieces.at(parts[0]);
  word = fmt::format("{:08x}", (hex(word) & ~(most << low)) | value << low);
  for (int bit = low; bit <= high; ++bit) row.sets.insert(fmt::format("{}[{}]", parts[0], bit));
}

void apply_changes(const std::string& changes, Pieces pieces, StateRow& row) {
  std::string switches;
  for (const std::string& change : split(changes, ";")) {
    const std::size_t name_end = change.find_first_not_of(kNameLetters);
    const char mark = name_end == std::string::npos ? ' ' : change[name_end];
    if (mark == '[') {
      set_field(change, pieces, row);
    } else if (mark == '=') {
      pieces[change.substr(0, name_end)] = change.substr(name_end + 1);
    } else {
      (change.starts_with("set ") ? switches : pieces["row"]) += change + '\n';
    }
    std::string before;
    for (const std::string& word : split(change, " =")) {
      row.sets.insert({word, fmt::format("{} {}", before, word)});
      before = word;
    }
  }
  row.trace = expand("$trace", pieces);
  row.trace.insert(row.trace.find('\n') + 1, switches);
}

void read_answers(const std::string& answers, StateRow& row) {
  if (answers.starts_with("refused:")) {
    row.refusal = split(answers, ":").at(1);
    return;
  }
  for (const std::string& answer : split(answers, " ")) {
    const bool is_depth = answer.starts_with("depth:");
    const std::vector<std::string> parts = split(answer.substr(answer.find(':') + 1), "@,");
    const auto coordinate = [&](int i) { return parts.size() > 1 ? std::stoi(parts.at(i)) : 0; };
    row.answers.push_back({is_depth, coordinate(1), coordinate(2), hex(parts[0])});
  }
}

void read_table(const fs::path& path, std::vector<StateRow>& rows) {
  Pieces pieces{{"row", ""}, {"registers", ""}};
  std::string last_name;
  std::ifstream file(path);
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    if (line.empty() || line[0] == '#') continue;
    const std::size_t bar = line.find('|');
    if (bar == std::string::npos && line[0] == ' ') {
      pieces[last_name] += ';' + line;
    } else if (bar == std::string::npos) {
      last_name = split(line, "=")[0];
      pieces[last_name] = line.substr(line.find('=') + 1);
    } else {
      for (const std::string& format : split(pieces.at("formats"), " ")) {
        StateRow& row = rows.emplace_back();
        row.place = fmt::format("{}:{}: {}", path.filename().string(), number, line);
        row.format = pieces["format"] = format;
        row.registers = split(pieces["registers"], " ");
        apply_changes(line.substr(0, bar), pieces, row);
        const std::vector<std::string> rest = split(line.substr(bar), "|");
        if (rest.size() != 2) throw std::runtime_error(row.place + " needs answers and working");
        read_answers(rest[0], row);
      }
    }
  }
}

}  // namespace

std::vector<StateRow> read_state_rows() {
  std::vector<StateRow> rows;
  for (const auto& entry : fs::directory_iterator(kSourceFolder / "tests/states")) {
    if (entry.path().extension() == ".txt") read_table(entry.path(), rows);
  }
  return rows;
}

}  // namespace retrobump::test
