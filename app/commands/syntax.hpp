// Each command's options: their names, their help, and the members that they fill.
#pragma once

#include "app/commands/options.hpp"
#include "app/shared_syntax.hpp"

namespace retrobump::commands {

void declare(CLI::App& command, const Registry& registry, CompareOptions& options);
void declare(CLI::App& command, const Registry& registry, RenderOptions& options);
void declare(CLI::App& command, const Registry& registry, ReplayOptions& options);
void declare(CLI::App& command, const Registry& registry, DiffOptions& options);
void declare(CLI::App& command, const Registry& registry, InspectOptions& options);
void declare(CLI::App& command, const Registry& registry, DiagnoseOptions& options);
void declare(CLI::App& command, const Registry& registry, ConformanceOptions& options);
void declare(CLI::App& command, const Registry& registry, PlayerOptions& options);
void declare(CLI::App& command, const Registry& registry, SettleOptions& options);
void declare(CLI::App& command, const Registry& registry, ModelsOptions& options);
void declare(CLI::App& command, const Registry& registry, BenchOptions& options);
void declare(CLI::App& command, const Registry& registry, StageOptions& options);
void declare(CLI::App& command, const Registry& registry, SeamsOptions& options);
void declare(CLI::App& command, const Registry& registry, DebateOptions& options);
void declare(CLI::App& command, const Registry& registry, WriteSceneOptions& options);
void declare(CLI::App& command, const Registry& registry, ConvertOptions& options);
void declare(CLI::App& command, const Registry& registry, ExportOptions& options);
void declare(CLI::App& command, const Registry& registry, ViewOptions& options);

}  // namespace retrobump::commands
