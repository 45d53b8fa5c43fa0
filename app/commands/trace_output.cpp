#include "app/commands/trace_output.hpp"

#include <fmt/core.h>

#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

bool names_dump(const std::string& path) { return extension_of(path) == ".pvrdmp"; }

}  // namespace

void check_trace_kind(const std::string& path, const Settings& settings) {
  if (names_dump(path) && settings.model().dump_of == nullptr) {
    throw Error(path +
                ": only the PowerVR has frame dumps; choose --model pvr2-flat, or end the name "
                "with .trace");
  }
}

std::string trace_output(const std::string& path, const Settings& settings,
                         const Renderer& renderer, Notes& notes) {
  std::string trace = settings.trace_of(renderer);
  if (!names_dump(path)) return trace;
  for (const Switch& option : settings.model().switches) {
    const std::string_view value = settings.value_of(option.name);
    if (option.owner == kDevice && value != option.values[0]) {
      notes.push_back(
          fmt::format("a dump holds no switches; replay it with --set {}={}", option.name, value));
    }
  }
  return naming(path, [&] { return settings.model().dump_of(trace, settings); });
}

}  // namespace retrobump::commands
