// The rules for any file that is read into memory, zipped or not.
#pragma once

#include <array>
#include <cerrno>
#include <span>
#include <string>
#include <system_error>

#include "base/function_ref.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump {

/// Gives errno as the cause.
inline Error unreadable(const std::string& name) {
  const std::string cause = std::generic_category().message(errno);
  return Error{name + ": cannot read it: " + cause + "; check the path"};
}

/// Calls `read`, which fills a buffer and returns how much, until that is 0. `size` is 0 if it is
/// not known. Throws an Error that names the file if it is empty or too large.
inline std::string read_whole_file(const std::string& name, std::uintmax_t size,
                                   FunctionRef<std::size_t(std::span<char>)> read) {
  const auto check = [&](std::uintmax_t bytes) {
    if (bytes > kMaxFileBytes) throw Error(name + ": the file is larger than the limit of 1 GiB");
  };
  check(size);
  std::string bytes;
  bytes.reserve(size);
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = read(block)) {
    check(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (bytes.empty()) throw Error(name + ": the file is empty; save or copy it again");
  return bytes;
}

}  // namespace retrobump
