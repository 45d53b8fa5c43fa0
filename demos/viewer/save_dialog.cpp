#include "demos/viewer/save_dialog.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "formats/files.hpp"

namespace retrobump::viewer {
namespace {

/// A link that leads nowhere counts too.
bool is_taken(const std::filesystem::path& path) {
  std::error_code absent;
  return exists(symlink_status(path, absent));
}

}  // namespace

std::filesystem::path as_meant(std::string typed) {
  typed.erase(0, typed.find_first_not_of(' '));
  typed.erase(typed.find_last_not_of(' ') + 1);
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return typed.starts_with("~/") && home != nullptr ? home + typed.substr(1) : typed;
}

std::string free_name(const std::string& stem, const std::string& extension) {
  std::string name = stem + extension;
  for (int number = 2; is_taken(name); ++number)
    name = fmt::format("{}-{}{}", stem, number, extension);
  return name;
}

SaveDialog::SaveDialog(std::string heading, std::string description, const std::string& stem,
                       std::string extension, Contents contents)
    : title(std::move(heading)),
      detail(std::move(description)),
      name(free_name(stem, extension)),
      extension_(std::move(extension)),
      contents_(std::move(contents)) {}

std::optional<std::filesystem::path> SaveDialog::save() {
  std::filesystem::path path = as_meant(name);
  complaint = path.has_filename() ? "" : "Give the file a name.";
  if (!complaint.empty()) return std::nullopt;
  // The extension is always ours, so no slip can replace a mesh with a trace.
  if (extension_of(path) != extension_) path += extension_;
  if (!is_taken(path)) return write(path);
  existing_ = path;
  return std::nullopt;
}

std::optional<std::filesystem::path> SaveDialog::replace() {
  const auto path = std::exchange(existing_, std::nullopt);
  return path ? write(*path) : std::nullopt;
}

std::optional<std::filesystem::path> SaveDialog::write(const std::filesystem::path& path) {
  try {
    write_file(path, contents_(path));
    return path;
  } catch (const std::exception& error) {
    complaint = error.what();
    return std::nullopt;
  }
}

}  // namespace retrobump::viewer
