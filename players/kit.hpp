// A kit is what `player` writes: for each player a folder with its guest, the traces as command
// lists, our own pictures of them, and a README.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hwmodels/registry.hpp"
#include "hwmodels/voodoo/registers.hpp"
#include "players/command_list.hpp"

namespace retrobump::players {

/// In the order of their folders' names.
enum class PlayerKind { direct3d, dreamcast, voodoo };

/// Where a player's folder keeps the pictures that retrobump drew.
inline constexpr std::string_view kExpectedFolder = "expected";

/// The file by which a kit is known, and the text in it.
inline constexpr const char* kKitMarkerFile = "README.txt";
inline constexpr std::string_view kKitMarker = "Written by 'retrobump player'";

/// Whether it is a Dreamcast dump, or a part of one. A kit refuses those.
bool is_dump(const std::string& path);

struct KitOptions {
  std::vector<std::string> switches;  ///< For our own pictures.
  std::optional<voodoo::Chip> chip;   ///< Replaces the chip of version 1 Voodoo traces.
};

class Kit {
 public:
  struct File {
    std::string path, bytes;
  };
  struct Entry {
    std::string source;
    std::string_view player;  ///< Its folder. Empty if the trace was refused.
    std::string name;         ///< Of its files, without their endings.
    std::string refusal;
  };

  /// The registry and the rasterizer must outlive it.
  Kit(const Registry& registry, Rasterizer& rasterizer, KitOptions options);

  /// Its files are named after `title`. A trace that cannot be played gets an entry with the
  /// reason.
  void add(const std::string& path, const std::string& title);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] std::vector<File> files() &&;

 private:
  void play(Entry& entry, const std::string& title);
  [[nodiscard]] std::string free_name(PlayerKind kind, const std::string& title) const;
  [[nodiscard]] std::size_t count_of(PlayerKind kind) const;
  [[nodiscard]] std::string contents() const;

  const Registry* registry_;
  Rasterizer* rasterizer_;
  KitOptions options_;
  std::vector<Entry> entries_;
  std::vector<File> files_;
  CommandList voodoo_list_;
};

}  // namespace retrobump::players
