// What `render --trace` writes: a trace, or a frame dump if the name ends in .pvrdmp.
#pragma once

#include <string>

#include "hwmodels/model.hpp"

namespace retrobump::commands {

/// Throws an Error if the name asks for a dump, and the model has none.
void check_trace_kind(const std::string& path, const Settings& settings);

/// Refuses a trace whose textures alone would make it too large to be read back.
void check_trace_has_room(const std::string& path, std::size_t texture_bytes);

/// The file's bytes, for the renderer's last frame. Notes the switches that they cannot hold.
std::string trace_output(const std::string& path, const Settings& settings,
                         const Renderer& renderer, Notes& notes);

}  // namespace retrobump::commands
