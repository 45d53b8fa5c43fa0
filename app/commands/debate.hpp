// The measurements of `debate`, for a caller that writes no folder.
#pragma once

#include "app/commands/commands.hpp"
#include "lab/debate/findings.hpp"

namespace retrobump::commands {

/// `loaded` is the scene that the options describe.
lab::Findings run_experiment(const Context& context, const DebateOptions& options,
                             LoadedScene& loaded);

}  // namespace retrobump::commands
