// From words to options, for callers other than the command line. The words end with a null
// pointer, or are null. Bad usage throws an Error.
#pragma once

#include "app/options.hpp"
#include "hwmodels/registry.hpp"

namespace retrobump::app {

/// The options of `render` that say what to draw.
struct SceneWords {
  SceneOptions scene;
  ModelOptions model;
  DrawOptions draw;
};

/// Those of `replay`.
struct TraceWords {
  std::vector<std::string> switches;
  DrawOptions draw;
};

/// They last as long as `words`, and end with a null pointer.
std::vector<const char*> pointers_to(std::span<const std::string> words);
/// With the program's name before them, and no null pointer after.
std::vector<const char*> command_line_of(const char* const* words);

SceneWords parse_scene_words(const Registry& registry, const char* const* words);
TraceWords parse_trace_words(const char* const* words);
ViewOptions parse_view_words(const char* const* words);

}  // namespace retrobump::app
