// From options to the library's own types, and the ways in which every command reports.
#pragma once

#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "cli/commands.hpp"
#include "formats/png.hpp"

namespace retrobump::cli {

using Json = nlohmann::ordered_json;

Size parse_size(std::string_view text);
RasterOptions raster_options_of(const DrawOptions& options);
Settings settings_of(const Registry& registry, const ModelOptions& options);

/// A built-in scene or a file, with the options' maps and light in place of its own.
Scene load_scene(const SceneOptions& options, Notes& notes);

/// Refuses, before any work is done, a name that is not a PNG's or that is one of the inputs.
void check_png_output(const std::string& output, std::initializer_list<std::string_view> inputs);
void check_png_output(const std::string& output, const SceneOptions& inputs);

/// What a picture records about how it was made. `source` is a scene's or a trace's name.
PngText provenance(const Settings& settings, std::string_view source);

/// A message may hold a user's text, which must neither break its line nor steer the terminal.
std::string one_line(std::string_view message);
void print_notes(const Context& context, const Notes& notes);
void note_skipped_triangles(const Frame& frame, Notes& notes);
void print_json(const Context& context, const Json& json);

}  // namespace retrobump::cli
