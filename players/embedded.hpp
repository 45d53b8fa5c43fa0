// The guests and their READMEs, which the build puts into the program (players/CMakeLists.txt).
#pragma once

#include <string_view>

namespace retrobump::players {

/// Takes a name such as "voodoo/PLAY.COM". A guest is empty in a build without RETROBUMP_PLAYERS.
std::string_view embedded_file(std::string_view name);

inline bool has_guests() { return !embedded_file("voodoo/PLAY.COM").empty(); }

}  // namespace retrobump::players
