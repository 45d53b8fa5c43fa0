#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace retrobump {

inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

/// The whole of a file. Throws an Error that names it if it is absent, empty or too large.
std::string read_file(const std::filesystem::path& path);

/// Files that appear whole and together, or not at all: each is written under another name first,
/// so a failure leaves earlier ones as they were.
class FileBatch {
 public:
  FileBatch() = default;
  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;
  ~FileBatch();

  void add(const std::filesystem::path& path, std::string_view bytes);
  void commit();

 private:
  struct Draft {
    std::filesystem::path written, target;
  };

  std::vector<Draft> drafts_;
};

/// A batch of one.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace retrobump
