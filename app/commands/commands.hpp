// One function for each command. Each returns the exit status, or throws an Error.
#pragma once

#include "app/commands/options.hpp"
#include "app/context.hpp"

namespace retrobump::commands {

int render(const Context& context, const RenderOptions& options);
int compare(const Context& context, const CompareOptions& options);
int write_scene(const Context& context, const WriteSceneOptions& options);
int view(const Context& context, const ViewOptions& options);
int seams(const Context& context, const SeamsOptions& options);
int debate(const Context& context, const DebateOptions& options);
int replay(const Context& context, const ReplayOptions& options);
int diff(const Context& context, const DiffOptions& options);
int inspect(const Context& context, const InspectOptions& options);
int diagnose(const Context& context, const DiagnoseOptions& options);
int conformance(const Context& context, const ConformanceOptions& options);
int player(const Context& context, const PlayerOptions& options);
int settle(const Context& context, const SettleOptions& options);
int convert(const Context& context, const ConvertOptions& options);
int export_scene(const Context& context, const ExportOptions& options);
int models(const Context& context, const ModelsOptions& options);
int stage(const Context& context, const StageOptions& options);
int bench(const Context& context, const BenchOptions& options);

}  // namespace retrobump::commands
