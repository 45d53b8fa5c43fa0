// Files that may be gzip-compressed. One that is not is read as it stands.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace retrobump {

/// The function fills a buffer with the file's next bytes and returns their number, which is less
/// only at the end. Both throw an Error that names the file if it is absent or damaged.
std::function<std::size_t(std::span<char>)> open_unzipped(const std::filesystem::path& path);

/// As read_file(), whose limit holds for the uncompressed bytes.
std::string read_unzipped(const std::filesystem::path& path);

/// Inflates the gzip member that `bytes` start with, and takes it off them. Throws an Error if it
/// is damaged, or holds more than `most` bytes.
std::string take_gzip_member(std::string_view& bytes, std::size_t most);
/// One member.
std::string gzipped(std::string_view bytes);

}  // namespace retrobump
