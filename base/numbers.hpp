// Numbers from text, the same in every locale. All of the project's parsers come here for them.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/image.hpp"
#include "base/read_real.hpp"

namespace retrobump {

/// Takes the digits of a number off the front of `text`. Gives nothing if there are none, or if
/// the type cannot hold them. The only sign is a minus, and only integers have another `base`.
template <class Number>
std::optional<Number> take_number(std::string_view& text, int base = 10) {
  Number number{};
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  std::from_chars_result result{};
  if constexpr (std::is_integral_v<Number>) {
    result = std::from_chars(begin, end, number, base);
  } else {
    result = read_real(begin, end, number);
  }
  text = {result.ptr, end};
  return result.ec == std::errc() ? std::optional(number) : std::nullopt;
}

/// The same for a number that is the whole of `text`.
template <class Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
  const std::optional<Number> number = take_number<Number>(text, base);
  return text.empty() ? number : std::nullopt;
}

/// For formats that allow a plus sign.
inline std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') ? 1 : 0);
}

/// Takes 0x or 0X off the front of `text`, and returns whether it was there.
inline bool take_hex_prefix(std::string_view& text) {
  const bool has_prefix = text.starts_with("0x") || text.starts_with("0X");
  text.remove_prefix(has_prefix ? 2 : 0);
  return has_prefix;
}

/// Exactly `Count` numbers as people type them, with `separator` between them, or nothing.
template <class Number, std::size_t Count>
std::optional<std::array<Number, Count>> parse_numbers(std::string_view text, char separator) {
  std::array<Number, Count> numbers{};
  for (Number& number : numbers) {
    const bool is_last = &number == &numbers.back();
    std::string_view part = text.substr(0, is_last ? text.size() : text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    part.remove_prefix(std::min(part.find_first_not_of(" +"), part.size()));
    const auto parsed = parse_number<Number>(part.substr(0, part.find_last_not_of(' ') + 1));
    if (!parsed) return std::nullopt;
    number = *parsed;
  }
  return numbers;
}

/// Decimal or 0x hexadecimal. A spreadsheet may add ".0" or ",00", but ".000" could be thousands.
/// An exponent, as NumPy writes one, is taken where no digit can have been lost.
std::optional<std::int64_t> parse_spreadsheet_integer(std::string_view text);
/// With a decimal point or comma, or any such integer.
std::optional<float> parse_spreadsheet_real(std::string_view text);

/// As in 640x480.
std::string spell(Size size);

}  // namespace retrobump
