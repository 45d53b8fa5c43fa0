// Bump maps and colour maps from files: pictures, and the textures of the period.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/image_file.hpp"
#include "scene/maps/relief.hpp"

namespace retrobump {

/// Things that a user should hear about, one line each. The library never prints.
using Notes = std::vector<std::string>;

/// No model uses more, so larger maps are shrunk as they are read.
inline constexpr int kLargestMapSide = 4096;

/// What a picture is said to hold. A period texture says for itself, and fits any slot.
enum class MapSlot {
  height,
  normal,
  bump,  ///< Either, as in an MTL file; its colours tell which.
};

/// Which way a normal map's green points in the picture. In a period texture, this is the way of
/// dv or of the azimuth 64.
enum class Green {
  detect,  ///< Up in a picture and down in a period texture, unless the slopes clearly disagree.
  up,
  down,
};

/// The same for red, du or the azimuth 0.
enum class Red { right, left };

/// The converters whose bump texels can be matched.
enum class Convention {
  retrobump,
  vendor,
  dcbumpgen,
  pvrtex_bumpmap,
  pvrtex_normal,
  texconv,
  bump_earth,
  valley,
};

/// What a file with no header holds.
enum class TexelOrder {
  detect,  ///< PowerVR texels, in whichever order is smoother.
  twiddled,
  rows,
  heights,
};

struct MapOptions {
  /// What set() takes: green, red, convention, raw-size and raw-order.
  static const std::vector<std::string_view>& names();

  /// Sets an option as a user writes it. Throws an Error that suggests the nearest valid value.
  void set(std::string_view name, std::string_view value);

  Green green = Green::detect;
  Red red = Red::right;
  /// The converter that made a period texture. Most of them settle `green`.
  std::optional<Convention> convention;
  /// Of a file with no header. Left out, it is a square.
  std::optional<Size> raw_size;
  /// Left out, a height map holds heights, and any other map texels.
  std::optional<TexelOrder> raw_order;
  /// Where a picture has its heights, in place of its luminance. set() has no name for it.
  std::optional<Channel> height_channel;
};

/// From a picture, a .pvr, .dt, .tex or .dds file, or raw heights or texels. Every failure is an
/// Error that names the file.
Relief read_relief(const std::filesystem::path& path, MapSlot slot, const MapOptions& options,
                   Notes& notes);
/// From a picture that is already in memory.
Relief read_relief(const ImageFile& file, MapSlot slot, const MapOptions& options, Notes& notes);

/// From a picture, or a .pvr, .dt or .tex file of colours.
Image<Argb> read_colour_map(const std::filesystem::path& path);
Image<Argb> read_colour_map(const ImageFile& file);

/// Where a texture's palette may be. pvrtex adds .pal to the name, and Sega's tools change its
/// extension.
std::vector<std::filesystem::path> palette_names_for(const std::filesystem::path& texture);

}  // namespace retrobump
