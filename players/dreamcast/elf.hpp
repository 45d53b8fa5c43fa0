#pragma once

#include <string>
#include <string_view>

namespace retrobump::players::dreamcast {

/// An SH-4 executable that loads a raw program at kLoadAddress, and starts it there.
std::string elf_of(std::string_view program);

}  // namespace retrobump::players::dreamcast
