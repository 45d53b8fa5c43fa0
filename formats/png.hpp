#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "raster/colour.hpp"
#include "raster/image.hpp"

namespace retrobump {

/// Keywords and their UTF-8 texts.
using PngText = std::vector<std::pair<std::string, std::string>>;

/// 8-bit RGB, or RGBA if any pixel is not opaque. Equal inputs give equal bytes.
std::string encode_png(const Image<Argb>& image, const PngText& text = {});

/// 16-bit grey.
std::string encode_png(const Image<std::uint16_t>& image, const PngText& text = {});

}  // namespace retrobump
