// The viewer is a program of its own, so that no other command needs SDL or waits for it to load.
#include <fmt/core.h>

#include <algorithm>

#include "app/commands/commands.hpp"
#include "app/window.hpp"
#include "base/names.hpp"
#include "base/system.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

/// The viewer takes this process over, and with it the terminal, the signals and the exit status.
[[noreturn]] void start_viewer(const Context& context) {
  const std::string viewer = "retrobump-viewer";
  const std::string program(context.program);
  std::vector<const char*> words{program.c_str()};
  const auto command = std::ranges::find(context.words, std::string_view("view"));
  words.insert(words.end(), std::next(command), context.words.end());
  const std::string cause = become_neighbour(viewer, words).message();
  throw Error(fmt::format("cannot start {} ({}); build it with './run view', or draw with 'render'",
                          viewer, cause));
}

}  // namespace

int view(const Context& context, const ViewOptions& options) {
  if (app::linked_viewer != nullptr) return app::linked_viewer(context, options);
  if (names_of(context.registry.models) != names_of(Registry::builtin().models)) {
    throw Error(
        "this program has models of its own, so it needs a viewer of its own; add "
        "retrobump_add_viewer(TARGET) to its CMakeLists.txt");
  }
  start_viewer(context);
}

}  // namespace retrobump::commands
