#include "app/words.hpp"

#include "app/shared_syntax.hpp"
#include "raster/error.hpp"

namespace retrobump::app {
namespace {

void parse_words(CLI::App& command, const char* const* words) {
  const std::vector<const char*> arguments = command_line_of(words);
  command.set_help_flag();
  try {
    parse_command(command, static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    const std::string misspelt = misspelt_option(command, command.remaining());
    throw Error(misspelt.empty() ? error.what() : misspelt);
  }
}

}  // namespace

std::vector<const char*> pointers_to(std::span<const std::string> words) {
  std::vector<const char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return word.c_str(); });
  return pointers;
}

std::vector<const char*> command_line_of(const char* const* words) {
  std::vector<const char*> arguments{"retrobump"};
  for (; words != nullptr && *words != nullptr; ++words) arguments.push_back(*words);
  return arguments;
}

SceneWords parse_scene_words(const Registry& registry, const char* const* words) {
  SceneWords options;
  CLI::App command;
  add_scene_options(command, options.scene)->required();
  add_model_options(command, registry, options.model);
  add_draw_options(command, options.draw);
  parse_words(command, words);
  return options;
}

TraceWords parse_trace_words(const char* const* words) {
  TraceWords options;
  CLI::App command;
  add_switches(command, options.switches);
  add_draw_options(command, options.draw);
  parse_words(command, words);
  return options;
}

ViewOptions parse_view_words(const char* const* words) {
  ViewOptions options;
  CLI::App command;
  add_view_options(command, options);
  add_json_flag(command, options.json);
  parse_words(command, words);
  return options;
}

}  // namespace retrobump::app
