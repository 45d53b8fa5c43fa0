// What nearly every command needs, and how it reports as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/commands/commands.hpp"
#include "app/outputs.hpp"
#include "app/scene_options.hpp"
#include "base/numbers.hpp"
#include "hwmodels/provenance.hpp"
#include "scene/frame_size.hpp"

namespace retrobump::commands {

using Json = nlohmann::ordered_json;

/// An object of those that are off their default.
Json switches_of(const Settings& settings);
/// The model, its recipe, its switches and its caveat, with which results start. Then `more`.
Json described(const Settings& settings, const Json& more);
/// For --raw and --precision. An empty name gives nothing.
std::optional<PixelLayout> layout_named(const std::string& name);
void print_json(const Context& context, const Json& json);

}  // namespace retrobump::commands
