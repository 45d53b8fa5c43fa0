// std::from_chars for real numbers, which Emscripten's standard library lacks.
#pragma once

#include <charconv>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>
#endif

namespace retrobump {

template <class Real>
std::from_chars_result read_real(const char* begin, const char* end, Real& number) {
#ifdef __EMSCRIPTEN__
  const auto [stop, error] = fast_float::from_chars(begin, end, number);
  // It takes a number that is out of range for an infinity or a zero.
  const std::string_view text(begin, stop);
  const bool has_digits = text.find_first_of("123456789") < text.find_first_of("eE");
  const bool is_lost = has_digits && (std::isinf(number) || number == 0);
  return {stop, is_lost ? std::errc::result_out_of_range : error};
#else
  return std::from_chars(begin, end, number);
#endif
}

}  // namespace retrobump
