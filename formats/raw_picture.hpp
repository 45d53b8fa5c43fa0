// A frame buffer saved as it lay in memory, with no header.
#pragma once

#include <string>
#include <string_view>

#include "base/image.hpp"
#include "raster/colour.hpp"

namespace retrobump {

/// Little-endian words, in rows from the top. Throws an Error unless the length fits the size.
Image<Argb> decode_raw_picture(const std::string& name, std::string_view bytes,
                               const PixelLayout& layout, Size size);

}  // namespace retrobump
