// Writes what `render` and `compare` draw: one picture, numbered ones, or an animation.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/commands/common.hpp"
#include "formats/files.hpp"

namespace retrobump::commands {

/// Of --background.
std::optional<Argb> background_of(const PictureOptions& options);

/// The output's own name, or for a series of PNGs that name with a number for each frame. They are
/// checked.
std::vector<std::string> picture_names(const PictureOptions& options,
                                       const std::vector<std::filesystem::path>& inputs);

/// Writes the pictures under those names, while the lights or the objects go once round and the
/// water ripples once. If they all come out the same, a note says why. Each of several files is
/// committed as soon as it is drawn, so that a sweep which is stopped keeps what it has made.
/// An animation is committed at its end, and only a single picture is left in `files`.
void write_pictures(const Context& context, const PictureOptions& options,
                    const std::vector<std::string>& names, LoadedScene& loaded, const PngText& text,
                    FunctionRef<Image<Argb>(const View&)> draw, FileBatch& files);

}  // namespace retrobump::commands
