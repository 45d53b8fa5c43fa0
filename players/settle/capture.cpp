#include "players/settle/capture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/names.hpp"
#include "formats/files.hpp"
#include "formats/image_file.hpp"
#include "lab/compare/difference.hpp"
#include "players/kit.hpp"
#include "raster/error.hpp"

namespace retrobump::players {

namespace fs = std::filesystem;

Capture::Capture(const Registry& registry, const fs::path& folder) : registry_(&registry) {
  if (!fs::is_directory(folder))
    throw Error(folder.string() + ": not a folder; give the one that holds the card's pictures");
  for (const char* model : {"g400", "geforce2"}) {
    for (Pattern& pattern : registry.find(model).patterns()) {
      if (pattern.name.starts_with('u')) traces_[pattern.name] = std::move(pattern.trace);
    }
  }
  std::map<std::string_view, fs::path> logs;
  const auto keep = [](auto& kept, std::string_view key, const fs::path& path) {
    if (const auto [other, is_new] = kept.try_emplace(key, path); !is_new) {
      throw Error(fmt::format("{} and {} are both {}; give the folder of one run on one card",
                              other->second.string(), path.string(), key));
    }
  };
  for (auto at = fs::recursive_directory_iterator(folder); at != end(at); ++at) {
    const std::string name = lower_case(at->path().filename().string());
    if (name == kExpectedFolder) at.disable_recursion_pending();
    if (name.starts_with('.')) continue;  // macOS leaves such a file beside each one that it copies
    if (name == "play.log") keep(logs, "the log", at->path());
    const std::string_view pattern = pattern_named(at->path().stem().string());
    if (!pattern.empty() && is_image_file(at->path())) keep(files_, pattern, at->path());
  }
  for (const auto& [key, path] : logs) read_log(path);
  if (files_.empty()) {
    throw Error(fmt::format(
        "{}: there is no picture of a u pattern, such as u2-divisor.bmp; {}", folder.string(),
        logs.empty() ? "run the Direct3D player first" : "play.log says why none was saved"));
  }
}

// `player` puts the names of a trace's folders before its own.
std::string_view Capture::pattern_named(const std::string& name) const {
  for (const auto& [pattern, text] : traces_) {
    if (('-' + lower_case(name)).ends_with('-' + pattern)) return pattern;
  }
  return {};
}

void Capture::read_log(const fs::path& path) {
  if (fs::is_empty(path)) return;
  std::istringstream lines(read_file(path));
  std::string_view pattern;
  for (std::string line; std::getline(lines, line);) {
    std::erase_if(line, [](unsigned char c) { return c < ' ' || c > '~'; });
    const auto is_about = [&](std::string_view topic) { return line.starts_with(topic); };
    if (is_about("Playing ")) pattern = pattern_named(line.substr(8));
    if (is_about("  ")) remarks_[pattern].push_back(line.substr(2));
    if (std::ranges::any_of(
            std::array{"Card:", "Driver:", "Windows:", "Screen:", "Limits:", "Bump format:"},
            is_about))
      card_.push_back(line);
  }
}

Image<Argb> Capture::picture(std::string_view pattern) const {
  if (!has(pattern)) throw Error(fmt::format("it needs the picture of {} too", pattern));
  const ImageFile file = ImageFile::read(files_.at(pattern));
  if (Rect::of(file.size()) != pattern::kWhole) {
    throw Error(fmt::format("{} is {}x{}, and not 256x256; save the frame unscaled", pattern,
                            file.size().width, file.size().height));
  }
  return lab::at_precision(file.colours(), kXrgb8888);
}

bool Capture::has_own_pictures() const {
  return std::ranges::any_of(files(), [](const fs::path& path) {
    try {
      return ImageFile::read(path).text("Software").starts_with("retrobump");
    } catch (const Error&) {
      return false;  // its own question reports that
    }
  });
}

std::vector<fs::path> Capture::files() const {
  std::vector<fs::path> paths;
  paths.reserve(files_.size());
  for (const auto& [pattern, path] : files_) paths.push_back(path);
  return paths;
}

const std::string& Capture::trace(std::string_view pattern) const {
  return traces_.at(std::string(pattern));
}

Image<Argb> Capture::modelled(const std::string& text) const {
  Rasterizer rasterizer({.threads = 1});
  Frame frame;
  registry_->read_trace(text, "a pattern").draw(rasterizer, frame);
  return frame.to_image();
}

std::vector<std::string> Capture::remarks(std::string_view pattern) const {
  const auto found = remarks_.find(pattern);
  return found == remarks_.end() ? std::vector<std::string>() : found->second;
}

}  // namespace retrobump::players
