// Height maps and normal maps from image files.
#pragma once

#include <string>
#include <vector>

#include "formats/image_file.hpp"
#include "scene/relief.hpp"

namespace retrobump {

/// Things that a user should hear about, one line each. The library never prints.
using Notes = std::vector<std::string>;

/// Which way a normal map's green points. Red points right.
enum class Green {
  detect,  ///< Up, unless the picture clearly says otherwise.
  up,
  down,
};

Relief read_height_map(const ImageFile& file);
Relief read_normal_map(const ImageFile& file, Green green, Notes& notes);

/// For MTL's bump slot, which holds either kind.
Relief read_bump_map(const ImageFile& file, Notes& notes);

}  // namespace retrobump
