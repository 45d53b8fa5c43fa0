// Reads the tables of a TOML file into typed values, and blames each fault on its line.
#pragma once

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "base/names.hpp"
#include "raster/error.hpp"
#include "scene/file/scene_keys.hpp"
#include "scene/frame_size.hpp"

namespace retrobump::scene_keys {

[[noreturn]] void fail_at(const std::filesystem::path& file, std::size_t line,
                          std::string_view cause);

toml::table read_toml(const std::filesystem::path& path);

/// Keys may be typed in any letter case, with underscores, and with "color".
std::string usual_spelling(std::string_view typed);

/// One key of a table with its value.
struct Entry {
  [[noreturn]] void fail(std::string_view cause) const { fail_at(*file, line, cause); }
  [[noreturn]] void must_be(std::string_view what) const {
    fail(fmt::format("'{}' must be {}", key, what));
  }

  /// Gives the Errors of `action` this line.
  auto blame(const auto& action) const {
    try {
      return action();
    } catch (const Error& error) {
      fail(error.what());
    }
  }

  [[nodiscard]] const std::string& text() const {
    if (!value->is_string() || *value->as_string() == "") must_be("some text in quotes");
    return value->as_string()->get();
  }

  template <class Number>
  [[nodiscard]] Number number(const toml::node& node, Range range) const {
    if (!node.is_number()) must_be("written in numbers, without quotes");
    const double read = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                          : node.as_floating_point()->get();
    blame([&] { range.check(key, read); });
    if (std::is_integral_v<Number> && read != std::floor(read)) must_be("whole");
    return static_cast<Number>(read);
  }

  void read(bool& truth) const {
    if (!value->is_boolean()) must_be("true or false");
    truth = value->as_boolean()->get();
  }
  void read(std::string& name) const { name = text(); }
  void read(MapWords& words) const {
    const std::string& word = words[usual_spelling(key)] = text();
    blame([&] { MapOptions().set(usual_spelling(key), word); });
  }
  void read(Size& size) const {
    if (!value->is_string()) must_be(R"(written as in "640x480")");
    size = blame([&, &written = text()] { return parse_size(written); });
  }

  template <class Number>
  requires std::is_arithmetic_v<Number>
  void read(Number& result, Range range) const { result = number<Number>(*value, range); }
  template <int Count, class Number, std::derived_from<Range> Rule>
  void read(glm::vec<Count, Number>& result, Rule range) const {
    const toml::array* list = value->as_array();
    const bool is_one = std::is_same_v<Rule, OneOrEach> && value->is_number();
    if (!is_one && (list == nullptr || list->size() != Count)) {
      must_be(Count == 2 ? "two numbers, as in [1, 2]" : "three numbers, as in [1, 0, 0.5]");
    }
    for (int i = 0; i < Count; ++i) result[i] = number<Number>(is_one ? *value : (*list)[i], range);
  }
  template <class Enum>
  requires std::is_enum_v<Enum>
  void read(Enum& choice, const Names& names) const {
    choice =
        static_cast<Enum>(blame([&, &name = text()] { return index_of_name(key, name, names); }));
  }
  template <class Value>
  void read(std::optional<Value>& result, const auto&... rule) const {
    read(result.emplace(), rule...);
  }

  void read(std::string& path, PathOf kind) const;

  const std::filesystem::path* file;
  std::size_t line;
  std::string key;
  const toml::node* value;
};

/// In the order in which they were written.
std::vector<Entry> entries_of(const Entry& parent);

/// The tables of [[KEY]], or the one of [KEY].
std::vector<Entry> items_of(const Entry* parent);

/// Hands out a table's entries, and refuses those that nothing asked for.
class TableReader {
 public:
  static constexpr std::string_view kUnstatedRawOrder = "detect";

  explicit TableReader(const Entry& table) : table_(table), entries_(entries_of(table)) {}

  /// Null if the table lacks it.
  const Entry* find(std::string_view key) {
    if (std::ranges::find(known_, key) == known_.end()) known_.push_back(key);
    const Entry* found = nullptr;
    for (const Entry& entry : entries_) {
      if (usual_spelling(entry.key) != key) continue;
      if (found != nullptr) entry.fail(fmt::format("'{}' is given twice; keep one", key));
      found = &entry;
    }
    return found;
  }

  void operator()(std::string_view key, auto& value, const auto&... rule) {
    if (const Entry* entry = find(key)) entry->read(value, rule...);
  }

  static bool is_relevant(bool /*is_used*/) { return true; }
  bool has(std::string_view key) { return find(key) != nullptr; }

  void exclusive(std::string_view key, std::string_view other) {
    if (has(key) && has(other)) {
      find(other)->fail(fmt::format("'{}' and '{}' exclude each other; keep one", key, other));
    }
  }
  void one_of(std::string_view key, std::string_view other) {
    exclusive(key, other);
    if (!has(key) && !has(other)) lack_ = fmt::format("'{}' or '{}'", key, other);
  }

  /// A misspelt key is the usual cause of a missing one, so it comes first.
  void finish() const {
    for (const Entry& entry : entries_) {
      if (std::ranges::count(known_, usual_spelling(entry.key)) > 0) continue;
      const std::string remedy = suggest(entry.key, known_);
      if (!lack_.empty() && !remedy.ends_with('?')) continue;  // it may belong to what is missing
      entry.fail(fmt::format("unknown key '{}'{}{}; {}", entry.key,
                             table_.key.empty() ? "" : " in this ", table_.key, remedy));
    }
    if (!lack_.empty()) table_.fail(fmt::format("this {} needs {}", table_.key, lack_));
  }

 private:
  Entry table_;
  std::vector<Entry> entries_;
  Names known_;
  std::string lack_;
};

}  // namespace retrobump::scene_keys
