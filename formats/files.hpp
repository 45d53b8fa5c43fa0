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

/// A batch of files in one folder, which is made if need be. They replace only our own earlier
/// output, which is known by the file `marker_file` holding the text `marker`.
class OutputFolder {
 public:
  OutputFolder(std::filesystem::path folder, const std::string& marker_file,
               std::string_view marker);

  /// `name` may start with folders.
  void add(const std::string& name, std::string_view bytes);
  void commit() { batch_.commit(); }

 private:
  std::filesystem::path folder_;
  bool is_ours_ = false;
  FileBatch batch_;
};

/// A batch of one.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace retrobump
