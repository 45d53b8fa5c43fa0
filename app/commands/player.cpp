#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "app/commands/progress.hpp"
#include "base/ascii.hpp"
#include "base/names.hpp"
#include "formats/files.hpp"
#include "formats/gzip.hpp"
#include "players/embedded.hpp"
#include "players/kit.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

namespace fs = std::filesystem;

/// Going by its name, or else by its first word.
bool looks_like_trace(const Registry& registry, const fs::path& path) {
  if (is_image_file(path)) return false;
  if (lower_case(path.filename().string()).find("trace") != std::string::npos) return true;
  try {
    if (players::is_dump(path.string())) return true;
    std::string start(1 << 16, '\0');
    start.resize(open_unzipped(path)(start));
    const std::string_view word = TraceReader(start, {}).word({});
    return std::ranges::any_of(registry.models, [&](const Model& model) {
      return equal_ignoring_case(word, model.trace_format);
    });
  } catch (const Error&) {
    return false;
  }
}

std::string title_of_trace(fs::path path) {
  if (extension_of(path) == ".gz") path.replace_extension();
  return path.replace_extension().generic_string();
}

/// Paths, and their titles.
std::map<std::string, std::string> traces_in(const Context& context, const PlayerOptions& options) {
  if (!fs::is_directory(options.source))
    return {{options.source, title_of_trace(fs::path(options.source).filename())}};
  std::map<std::string, std::string> traces;
  for (auto at = fs::recursive_directory_iterator(options.source); at != end(at); ++at) {
    // An earlier run has left copies of the traces there.
    if (std::error_code absent; fs::equivalent(at->path(), options.output, absent)) {
      at.disable_recursion_pending();
    } else if (at->is_regular_file() && looks_like_trace(context.registry, at->path())) {
      traces[at->path().string()] = title_of_trace(at->path().lexically_relative(options.source));
    }
  }
  if (traces.empty())
    throw Error(options.source + ": the folder holds no trace; 'conformance' writes some");
  return traces;
}

players::KitOptions kit_options_of(const PlayerOptions& options) {
  if (options.chip.empty()) return {options.switches};
  return {options.switches,
          static_cast<voodoo::Chip>(index_of_name("chip", options.chip, {"sst1", "voodoo2"}))};
}

}  // namespace

int player(const Context& context, const PlayerOptions& options) {
  if (!players::has_guests()) {
    throw Error(
        "this build has no players; run this command through './run', or configure with "
        "-DRETROBUMP_PLAYERS=ON");
  }
  if (std::error_code absent; fs::equivalent(options.source, options.output, absent))
    throw Error(options.output + ": that is the input; choose another folder");
  OutputFolder folder(options.output, players::kKitMarkerFile, players::kKitMarker);
  Rasterizer rasterizer(raster_options_of(options.draw));
  players::Kit kit(context.registry, rasterizer, kit_options_of(options));
  Progress progress(context);
  const auto traces = traces_in(context, options);
  for (const auto& [path, title] : traces) {
    progress.show(kit.entries().size(), traces.size());
    kit.add(path, title);
  }

  Json written = Json::array();
  Json refused = Json::array();
  Notes refusals;
  std::map<std::string_view, int> counts;
  for (const auto& [source, player, name, refusal] : kit.entries()) {
    if (player.empty()) {
      refused.push_back({{"trace", source}, {"reason", refusal}});
      refusals.push_back("refused " + refusal);
    } else {
      written.push_back({{"trace", source}, {"player", player}, {"name", name}});
      ++counts[player];
    }
  }
  if (traces.size() == 1 && written.empty()) throw Error(kit.entries().front().refusal);
  print_notes(context, refusals);
  if (written.empty()) throw Error(options.source + ": none of its traces can be played");
  for (const auto& [path, bytes] : std::move(kit).files()) folder.add(path, bytes);
  folder.commit();

  if (options.json) {
    print_json(context, {{"written", written}, {"refused", refused}});
    return 0;
  }
  for (const auto& [player, count] : counts) {
    context.out << fmt::format("{} {}; see {}/{}/README.txt\n", count,
                               count == 1 ? "trace" : "traces", one_line(options.output), player);
  }
  if (!refused.empty()) context.out << fmt::format("{} refused\n", refused.size());
  return 0;
}

}  // namespace retrobump::commands
