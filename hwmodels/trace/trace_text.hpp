// Numbers as traces spell them.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>

namespace retrobump {

/// A space, then at least `digits` hexadecimal digits, which is 1 to 8.
inline void append_hex(std::string& text, std::uint32_t word, int digits = 8) {
  std::array<char, 9> buffer{};
  std::size_t first = buffer.size();
  for (; digits > 0 || word != 0; --digits, word >>= 4)
    buffer[--first] = "0123456789abcdef"[word & 15];
  buffer[--first] = ' ';
  text.append(&buffer[first], buffer.size() - first);
}

/// A space, then the fewest digits that read back as the same number.
template <class Number>
void append_number(std::string& text, Number value) {
  std::array<char, 32> buffer{};
  text.append(1, ' ').append(
      buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
}

/// Sixteen to a line.
template <class Words>
void append_words(std::string& text, const Words& words, int digits) {
  for (std::size_t count = 0; const std::uint32_t word : words) {
    if (count++ % 16 == 0) text += '\n';
    append_hex(text, word, digits);
  }
  text += '\n';
}

}  // namespace retrobump
