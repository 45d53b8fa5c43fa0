#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace retrobump {

/// Fills a buffer with the next bytes and returns their number, which is less only at the end.
using ReadBytes = std::function<std::size_t(std::span<char>)>;

/// A recording that is read from its start each time it is played, so that it need not fit in
/// memory.
struct TraceFile {
  /// Keeps a copy of the bytes.
  static TraceFile of(std::string_view bytes, std::string name);

  std::string name;
  std::function<ReadBytes()> open;
  /// The state from which a binary capture starts, if there is one.
  std::function<std::optional<std::string>()> read_state = [] { return std::nullopt; };
  bool is_on_disk = false;  ///< Its name is then a path, and other files may lie beside it.
};

}  // namespace retrobump
