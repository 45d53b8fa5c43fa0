// Putting text and bytes into a page or a command so that they stay data.
#pragma once

#include <string>
#include <string_view>

namespace retrobump {

/// For HTML and SVG, in elements and in quoted attributes.
std::string escape_markup(std::string_view text);

/// One word for a POSIX shell.
std::string shell_word(std::string_view text);

std::string base64(std::string_view bytes);

}  // namespace retrobump
