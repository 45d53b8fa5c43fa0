// The folder that comes back from a card: its pictures of the u patterns, and the player's log.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "hwmodels/registry.hpp"

namespace retrobump::players {

class Capture {
 public:
  /// Looks through the folders inside too, but not at a kit's own expected pictures. Throws an
  /// Error if it holds no picture of a pattern, or two of one.
  Capture(const Registry& registry, const std::filesystem::path& folder);

  [[nodiscard]] bool has(std::string_view pattern) const { return files_.contains(pattern); }
  /// Opaque. Throws an Error if it is missing, damaged or of the wrong size.
  [[nodiscard]] Image<Argb> picture(std::string_view pattern) const;
  /// Whether any picture says that retrobump drew it.
  [[nodiscard]] bool has_own_pictures() const;
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  [[nodiscard]] const std::string& trace(std::string_view pattern) const;
  /// The model's picture of any trace.
  [[nodiscard]] Image<Argb> modelled(const std::string& text) const;

  /// The log's lines about the card and the driver. None if there is no log.
  [[nodiscard]] const std::vector<std::string>& card() const { return card_; }
  /// What the log says of one pattern.
  [[nodiscard]] std::vector<std::string> remarks(std::string_view pattern) const;

 private:
  [[nodiscard]] std::string_view pattern_named(const std::string& name) const;
  void read_log(const std::filesystem::path& path);

  const Registry* registry_;
  std::map<std::string, std::string, std::less<>> traces_;
  std::map<std::string_view, std::filesystem::path> files_;
  std::vector<std::string> card_;
  std::map<std::string_view, std::vector<std::string>> remarks_;
};

}  // namespace retrobump::players
