#include "demos/viewer/open_dialog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.hpp"
#include "demos/viewer/save_dialog.hpp"

namespace retrobump::viewer {

namespace fs = std::filesystem;

std::optional<fs::path> OpenDialog::choose(const std::string& choice) {
  std::error_code absent;
  fs::path path = folder_ / as_meant(choice);
  // A part of a name will do, once it leaves only one in the list.
  if (const std::vector<std::string> left = listed(); !exists(path, absent) && left.size() == 1)
    path = folder_ / left[0];
  if (is_directory(path, absent)) {
    go_to(path);
  } else if (exists(path, absent)) {
    return path;
  } else {
    complaint = fmt::format("There is no file called {}.", path.string());
  }
  return std::nullopt;
}

std::vector<std::string> OpenDialog::listed() const {
  std::vector<std::string> matches;
  std::ranges::copy_if(names_, std::back_inserter(matches),
                       [part = lower_case(name)](const std::string& each) {
                         return lower_case(each).find(part) != std::string::npos;
                       });
  return matches;
}

void OpenDialog::go_to(const fs::path& folder) try {
  std::vector<std::string> names{"../"};
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string each = entry.path().filename().string();
    std::error_code unknown;
    if (!each.starts_with('.')) names.push_back(entry.is_directory(unknown) ? each + "/" : each);
  }
  std::ranges::sort(names.begin() + 1, names.end(), {}, [](const std::string& each) {
    return std::pair(!each.ends_with('/'), lower_case(each));
  });
  folder_ = canonical(folder);
  names_ = std::move(names);
  name.clear();
  complaint.clear();
} catch (const fs::filesystem_error& error) {
  complaint = fmt::format("{}: cannot read it: {}.", folder.string(), error.code().message());
}

}  // namespace retrobump::viewer
