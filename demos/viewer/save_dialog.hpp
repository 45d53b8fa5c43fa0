// Asking for a file's name, and before replacing a file.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace retrobump::viewer {

/// No shell stands between the visitor and a name that is typed, so ~/ is read here.
std::filesystem::path as_meant(std::string typed);

/// `stem` with the extension, and numbered if that name is taken.
std::string free_name(const std::string& stem, const std::string& extension);

class SaveDialog {
 public:
  /// Makes the file's bytes, or throws an Error.
  using Contents = std::function<std::string(const std::filesystem::path&)>;

  /// Suggests a free name.
  SaveDialog(std::string heading, std::string description, const std::string& stem,
             std::string extension, Contents contents);

  /// These return the file once it is written. Otherwise the dialog has a question or a complaint.
  std::optional<std::filesystem::path> save();
  std::optional<std::filesystem::path> replace();
  void keep_existing() { existing_.reset(); }

  /// The file that only replace() will write.
  [[nodiscard]] const std::optional<std::filesystem::path>& existing() const { return existing_; }

  std::string title, detail;
  std::string name;  ///< As typed.
  std::string complaint;

 private:
  std::optional<std::filesystem::path> write(const std::filesystem::path& path);

  std::string extension_;
  Contents contents_;
  std::optional<std::filesystem::path> existing_;
};

}  // namespace retrobump::viewer
