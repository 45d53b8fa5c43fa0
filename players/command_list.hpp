// What the host tells a guest to do. Each guest is a small interpreter of such a list.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/image.hpp"
#include "raster/colour.hpp"

namespace retrobump::players {

using Words = std::vector<std::uint32_t>;

/// Padded with zeros, of which there is at least one, so a text is also a C string.
Words words_of(std::string_view bytes);

struct Arguments {
  std::uint32_t a = 0, b = 0, c = 0;
};

/// A command is five words, and then a payload: its operation, three arguments, and the number of
/// words in the payload. Each guest has its own operations.
class CommandList {
 public:
  struct Command {
    std::uint32_t operation, a, b, c;
    std::span<const std::uint32_t> payload;
  };

  template <class Operation>
  void add(Operation operation, Arguments arguments = {},
           std::span<const std::uint32_t> payload = {}) {
    append(static_cast<std::uint32_t>(operation), arguments, payload);
  }

  /// All of another list's commands.
  void add(const CommandList& other);

  /// One word of an operation whose payload goes to consecutive words from the address `a`. It
  /// joins the last command if it can.
  template <class Operation>
  void add_to_run(Operation operation, std::uint32_t address, std::uint32_t word) {
    append_to_run(static_cast<std::uint32_t>(operation), address, word);
  }

  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
  [[nodiscard]] std::string bytes() const;

  /// Takes the first command off words that a CommandList has made.
  static Command take(std::span<const std::uint32_t>& words);

 private:
  void append(std::uint32_t operation, Arguments arguments, std::span<const std::uint32_t> payload);
  void append_to_run(std::uint32_t operation, std::uint32_t address, std::uint32_t word);

  Words words_;
  std::size_t last_ = 0;  ///< Where the last command starts.
};

/// A BMP file in a frame buffer's own format, so that a guest has only to copy its rows, from the
/// bottom up.
struct Bitmap {
  [[nodiscard]] std::uint32_t pixel_bytes() const { return bytes_per_pixel(layout); }
  /// With the padding.
  [[nodiscard]] std::uint32_t row_bytes() const { return (size.width * pixel_bytes() + 3) & ~3U; }
  /// A whole number of words.
  [[nodiscard]] std::string header() const;

  Size size;
  PixelLayout layout;
};

/// A channel's bits in a pixel's word.
constexpr std::uint32_t mask_of(const PixelLayout& layout, Channel channel) {
  const auto [lowest, bits] = field_of(layout, channel);
  return ((1U << bits) - 1) << lowest;
}

}  // namespace retrobump::players
