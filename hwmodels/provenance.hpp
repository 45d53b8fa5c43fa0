#pragma once

#include <span>
#include <string_view>

#include "formats/png.hpp"
#include "hwmodels/model.hpp"

namespace retrobump {

/// What a picture records about how it was made. `source` is a scene's or a trace's name, without
/// its folder.
PngText provenance(std::span<const Settings> all_settings, std::string_view source);

}  // namespace retrobump
