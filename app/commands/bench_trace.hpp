// `bench` on a recording.
#pragma once

#include <string>

#include "app/commands/common.hpp"

namespace retrobump::commands {

/// Whether --scene names a recording: a file that is neither a mesh nor a scene.
bool is_recording(const std::string& source);

/// One row of results.
struct Timed {
  std::string name;
  Size size;
  Settings settings;
  std::uint64_t pixels;
  double best_ms, median_ms;
  const Scene* scene = nullptr;  ///< Null for a recording.
};

Timed time_trace(const Registry& registry, const BenchOptions& options, const std::string& path,
                 Rasterizer& rasterizer);

}  // namespace retrobump::commands
