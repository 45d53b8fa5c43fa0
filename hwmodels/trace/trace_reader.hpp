#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/image.hpp"

namespace retrobump {

/// Splits a trace into words. `#` starts a comment. A byte-order mark, either line ending and
/// either letter case are accepted. Every failure is an Error that names the file and the line.
class TraceReader {
 public:
  TraceReader(std::string_view text, std::string name);

  /// Once at the end of one text, goes on with the next part of the same file.
  void go_on_with(std::string_view text);

  [[nodiscard]] bool at_end();
  /// Whether the current line has another word.
  [[nodiscard]] bool line_continues();

  /// `what` names the expected thing in messages.
  std::string_view word(std::string_view what);
  /// Returns the index of the next word among `choices`.
  int keyword(std::string_view what, std::span<const std::string_view> choices);
  int keyword(std::string_view what, std::initializer_list<std::string_view> choices) {
    return keyword(what, std::span(choices));
  }
  /// Takes the next word if it is this one.
  bool accept(std::string_view keyword);
  std::uint32_t hex(std::string_view what, std::uint32_t most = 0xffffffff);
  int decimal(std::string_view what, int least, int most);
  float real(std::string_view what);

  /// Reads `format 1`, and any `set NAME=VALUE` lines after it.
  void header(std::string_view format);
  /// Reads a width and a height.
  Size frame_size();

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void reject(std::string_view found, std::string_view what) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t line() const { return line_of_word_; }

  std::vector<std::string> switches;  ///< From the `set` lines. Applying them is up to the caller.

 private:
  void skip_blanks(bool across_lines);

  std::string_view rest_;
  std::string name_;
  std::size_t line_ = 1;
  std::size_t line_of_word_ = 1;
};

}  // namespace retrobump
