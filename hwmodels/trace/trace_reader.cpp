#include "hwmodels/trace/trace_reader.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "raster/error.hpp"
#include "raster/frame.hpp"

namespace retrobump {
namespace {

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

TraceReader::TraceReader(std::string_view text, std::string name) : name_(std::move(name)) {
  go_on_with(text);
}

void TraceReader::go_on_with(std::string_view text) {
  rest_ = text;
  if (line_ > 1) return;
  if (rest_.starts_with("\xef\xbb\xbf")) rest_.remove_prefix(3);
  if (rest_.starts_with("\xff\xfe") || rest_.starts_with("\xfe\xff")) {
    fail("the file is UTF-16; save it as UTF-8 or ASCII");
  }
}

void TraceReader::skip_blanks(bool across_lines) {
  for (bool in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
    const char next = rest_.front();
    if (next == '\n' || (next == '\r' && !rest_.starts_with("\r\n"))) {
      if (!across_lines) return;
      in_comment = false;
      ++line_;
    } else if (next == '#') {
      in_comment = true;
    } else if (!in_comment && !is_blank(next)) {
      return;
    }
  }
}

bool TraceReader::at_end() {
  skip_blanks(true);
  return rest_.empty();
}

bool TraceReader::line_continues() {
  skip_blanks(false);
  return !rest_.empty() && !is_blank(rest_.front());
}

std::string_view TraceReader::word(std::string_view what) {
  if (at_end())
    fail("the file ends where " + std::string(what) + " should follow; is it cut short?");
  line_of_word_ = line_;
  const std::string_view found(
      rest_.begin(), std::ranges::find_if(rest_, [](char c) { return is_blank(c) || c == '#'; }));
  rest_.remove_prefix(found.size());
  return found;
}

int TraceReader::keyword(std::string_view what, std::span<const std::string_view> choices) {
  const std::string_view found = word(what);
  for (int index = 0; const std::string_view choice : choices) {
    if (equal_ignoring_case(found, choice)) return index;
    ++index;
  }
  std::string expected;
  for (const std::string_view choice : choices) {
    expected += (expected.empty() ? "" : ", ") + std::string(choice);
  }
  reject(found, std::string(what) + " (" + expected + ")");
}

bool TraceReader::accept(std::string_view keyword) {
  if (at_end() || !equal_ignoring_case(TraceReader(*this).word({}), keyword)) return false;
  word({});
  return true;
}

std::uint32_t TraceReader::hex(std::string_view what, std::uint32_t most) {
  const std::string_view found = word(what);
  std::string_view digits = found;
  take_hex_prefix(digits);
  const auto value = parse_number<std::uint32_t>(without_plus(digits), 16);
  if (!value || *value > most) {
    std::string limit(8, ' ');
    limit.resize(std::to_chars(limit.data(), limit.data() + 8, most, 16).ptr - limit.data());
    reject(found, std::string(what) + " (hexadecimal, up to " + limit + ")");
  }
  return *value;
}

int TraceReader::decimal(std::string_view what, int least, int most) {
  const std::string_view found = word(what);
  const auto value = parse_number<int>(without_plus(found));
  if (!value || *value < least || *value > most) {
    reject(found,
           std::string(what) + " (" + std::to_string(least) + " to " + std::to_string(most) + ")");
  }
  return *value;
}

float TraceReader::real(std::string_view what) {
  const std::string_view found = word(what);
  if (const auto value = parse_number<float>(without_plus(found))) return *value;
  // Too large or too small for a float: it becomes infinite or zero, as in C.
  if (const auto wide = parse_number<double>(without_plus(found))) return static_cast<float>(*wide);
  reject(found, std::string(what) + " (a number, with a decimal point)");
}

void TraceReader::header(std::string_view format) {
  keyword("the format's name", {format});
  const std::string_view version = word("the format's version");
  if (version != "1") reject(version, "version 1, the one that this release reads");
  while (accept("set")) {
    if (switches.size() == 64) fail("there are more set lines than any model has switches");
    switches.emplace_back(word("NAME=VALUE"));
  }
}

Size TraceReader::frame_size() {
  const int width = decimal("a width", 1, kMaxFrameSide);
  return {width, decimal("a height", 1, kMaxFrameSide)};
}

void TraceReader::fail(const std::string& cause) const {
  throw Error(name_ + ":" + std::to_string(line_of_word_) + ": " + cause);
}

void TraceReader::reject(std::string_view found, std::string_view what) const {
  std::string shown(found.substr(0, 24));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  fail("found '" + shown + "', expected " + std::string(what));
}

}  // namespace retrobump
