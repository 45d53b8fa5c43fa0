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

void check_trace_has_room(const std::string& path, std::size_t texture_bytes) {
  constexpr std::size_t kLettersInWord = 9;  // eight digits and a space
  if (path.empty() || texture_bytes / 4 <= kMaxFileBytes / kLettersInWord) return;
  throw Error(
      fmt::format("{}: with {} MiB of textures, the trace would pass the limit of 1 GiB; use fewer "
                  "or smaller maps",
                  path, texture_bytes >> 20));
}

std::string trace_output(const std::string& path, const Settings& settings,
                         const Renderer& renderer, Notes& notes) {
  if (!names_dump(path)) return settings.trace_of(renderer);
  for (const Switch& option : settings.model().switches) {
    const std::string_view value = settings.value_of(option.name);
    if (option.owner == kDevice && value != option.values[0]) {
      notes.push_back(
          fmt::format("a dump holds no switches; replay it with --set {}={}", option.name, value));
    }
  }
  return naming(path, [&] { return renderer.dump(); });
}

}  // namespace retrobump::commands
