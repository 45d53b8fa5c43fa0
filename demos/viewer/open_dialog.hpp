// Choosing a file to open, from a list or by its name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace retrobump::viewer {

class OpenDialog {
 public:
  explicit OpenDialog(const std::filesystem::path& folder) { go_to(folder); }

  /// Takes a name as it is listed or typed. A folder is entered, and a file is returned.
  std::optional<std::filesystem::path> choose(const std::string& choice);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Those of the folder's names that hold `name`. Folders come first, and end with a slash.
  [[nodiscard]] std::vector<std::string> listed() const;

  std::string name;  ///< As typed.
  std::string complaint;

 private:
  void go_to(const std::filesystem::path& folder);

  std::filesystem::path folder_;
  std::vector<std::string> names_;
};

}  // namespace retrobump::viewer
