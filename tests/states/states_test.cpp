// Each state of each chip, against an answer worked out from its fact sheet.
#include <fmt/core.h>

#include <map>

#include "formats/files.hpp"
#include "tests/states/table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using Names = std::set<std::string>;

void check_row(const StateRow& row) {
  INFO(row.place << "\n" << row.trace);
  if (!row.refusal.empty()) {
    const std::string message = error_of([&] { frame_of_trace(row.trace); });
    INFO(message);
    CHECK(contains(message, row.refusal));
    return;
  }
  const Replay replay = registry().read_trace(row.trace, "row");
  const Frame frame =
      check_every_way([&](Rasterizer& rasterizer, Frame& to) { replay.draw(rasterizer, to); });
  for (const auto& [is_depth, x, y, word] : row.answers) {
    const auto& words = is_depth ? frame.depth : frame.colour;
    const std::string where = fmt::format("{} at ({}, {})", is_depth ? "depth" : "colour", x, y);
    CHECK(fmt::format("{}: {:08x}", where, words.at(y * frame.size.width + x)) ==
          fmt::format("{}: {:08x}", where, word));
  }
}

/// What the reader offers in place of a wrong word after `start`, if it offers a list.
std::vector<std::string> choices_after(const std::string& start) {
  const std::string message = error_of([&] { (void)registry().read_trace(start + " ?", "t"); });
  const std::size_t list = message.rfind('(');
  if (list == std::string::npos || !message.ends_with(')')) return {};
  const std::vector<std::string> choices = split(message.substr(list), "(,)");
  const auto is_prose = [](const std::string& choice) { return contains(choice, " "); };
  return std::ranges::any_of(choices, is_prose) ? std::vector<std::string>() : choices;
}

/// The states that the first cell of one row of the manual names, with its shorthand written out.
Names states_in(const std::string& cell, const std::vector<std::string>& slots) {
  Names states;
  std::string name;
  const std::vector<std::string> parts = split("cell " + cell, "`");
  for (const std::string& part : parts) {
    if (!contains(cell, fmt::format("`{}`", part))) continue;
    name.replace(part[0] == '.' ? name.find('.') : 0, std::string::npos, part);
    if (name.starts_with("S.")) {
      for (const std::string& slot : slots)
        states.insert(fmt::format("{}{}", slot, name.substr(1)));
      continue;
    }
    if (contains(cell, "likewise") && !name.ends_with('1')) {
      std::string second = name;
      std::ranges::replace(second, '0', '1');
      states.insert(second);
    }
    if (!contains(cell, name + "` likewise")) states.insert(name);
  }
  return states;
}

/// The states in the tables of docs/trace-formats.md, under every heading that is for `chip`.
Names listed_states(const std::string& chip, const std::vector<std::string>& slots) {
  Names states;
  bool is_for_chip = false;
  for (const std::string& line : split(read_file(kSourceFolder / "docs/trace-formats.md"), "\n")) {
    if (line.starts_with("##"))
      is_for_chip = line.starts_with("###") && (contains(line, chip) || contains(line, "Shared"));
    if (is_for_chip && line.starts_with('|')) states.merge(states_in(split(line, "|")[0], slots));
  }
  return states;
}

/// For each format, everything that its rows set.
std::map<std::string, Names> set_by_rows() {
  std::map<std::string, Names> set;
  for (StateRow& row : read_state_rows()) set[row.format].merge(row.sets);
  return set;
}

std::string without_a_row(const Names& wanted, const Names& set) {
  std::string missing;
  for (const std::string& name : wanted) missing += set.contains(name) ? "" : name + "; ";
  return missing;
}

}  // namespace

TEST_CASE("states: every row gives the answer worked out from its sheet") {
  const std::vector<StateRow> rows = read_state_rows();
  REQUIRE(!rows.empty());
  for (const StateRow& row : rows) check_row(row);
}

TEST_CASE("states: every named state and value has a row") {
  struct Format {
    std::string name, chip;
    std::vector<std::string> slots;
  };
  std::map<std::string, Names> set = set_by_rows();
  for (const Format& format : {Format{"g400-trace", "G400", {"base", "env", "bump"}},
                               Format{"geforce2-trace", "GeForce 2", {"tex0", "tex1"}},
                               Format{"geforce3-trace", "GeForce 3", {"tex0", "tex1", "bump"}}}) {
    INFO(format.name);
    const std::string start = format.name + " 1\nsize 1 1\n";
    Names wanted;
    for (const std::string& state : listed_states(format.chip, format.slots)) {
      // A slot does not have every state that the manual lists for slots in general.
      const auto read = [&] { (void)registry().read_trace(start + state, "t"); };
      if (!contains(error_of(read), "the file ends")) continue;
      wanted.insert(state);
      for (const std::string& value : choices_after(start + state))
        wanted.insert(fmt::format("{} {}", state, value));
    }
    for (const char* command : {"vertices 1", "texture t"}) {
      for (const std::string& choice : choices_after(start + command)) wanted.insert(choice);
    }
    if (format.name == "geforce2-trace") {
      for (const char* bump_format : {"v8u8", "l6v5u5", "x8l8v8u8"}) wanted.erase(bump_format);
    }
    CHECK(wanted.size() > 100);
    CHECK(without_a_row(wanted, set[format.name]) == kNothing);
  }
}

TEST_CASE("states: every bit of every control word has a row") {
  std::map<std::string, Names> wanted;
  for (const StateRow& row : read_state_rows()) {
    for (const std::string& name : row.registers) {
      for (int bit = 0; bit < 32; ++bit)
        wanted[row.format].insert(fmt::format("{}[{}]", name, bit));
    }
  }
  std::map<std::string, Names> set = set_by_rows();
  for (const char* format : {"voodoo-trace", "pvr2-frame"}) {
    CHECK(!wanted[format].empty());
    CHECK(without_a_row(wanted[format], set[format]) == kNothing);
  }
}

TEST_CASE("states: every trace format and every switch of a chip has a row") {
  std::map<std::string, Names> set = set_by_rows();
  for (const Model& model : registry().models) {
    if (model.trace_format.empty()) continue;
    INFO(model.name);
    Names wanted;
    for (const Switch& each : model.switches) {
      for (const std::string_view value : std::span(each.values).subspan(1)) {
        if (each.owner == Switch::Owner::device)
          wanted.insert(fmt::format("{} {}", each.name, value));
      }
    }
    const Names& names = set[std::string(model.trace_format)];
    CHECK(!names.empty());
    CHECK(without_a_row(wanted, names) == kNothing);
  }
}

}  // namespace retrobump::test
