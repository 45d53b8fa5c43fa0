#pragma once

#include "app/context.hpp"
#include "app/options.hpp"

/// Runs the viewer until its window is closed, and returns the exit status. Only retrobump-viewer
/// has it, and programs that were given retrobump_add_viewer().
extern "C" int retrobump_open_window(const retrobump::app::Context& context,
                                     const retrobump::app::ViewOptions& options);

namespace retrobump::app {

/// That function in the programs that have it, and otherwise null. Windows has no weak symbols.
inline decltype(&retrobump_open_window) linked_viewer = nullptr;

}  // namespace retrobump::app
