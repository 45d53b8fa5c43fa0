#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "app/commands/common.hpp"
#include "formats/files.hpp"

namespace retrobump::commands {

int conformance(const Context& context, const ConformanceOptions& options) {
  constexpr const char* kManifest = "manifest.json";
  constexpr const char* kFormat = "retrobump-conformance";
  Rasterizer rasterizer(raster_options_of(options.draw));
  OutputFolder folder(options.output, kManifest, kFormat);
  Json cases = Json::array();
  std::set<std::string_view> chips;
  for (const Model& model : context.registry.models) {
    if (model.patterns == nullptr || !chips.insert(model.chip).second) continue;
    for (const Pattern& pattern : model.patterns()) {
      const std::string name = fmt::format("{}/{}", model.chip, pattern.name);
      const Replay trace = context.registry.read_trace(pattern.trace, name);
      Frame frame;
      trace.draw(rasterizer, frame);
      folder.add(name + ".trace", pattern.trace);
      folder.add(name + ".png",
                 encode_png(frame.to_image(), provenance({&trace.settings, 1}, name)));
      cases.push_back({{"chip", model.chip},
                       {"trace", name + ".trace"},
                       {"picture", name + ".png"},
                       {"shows", pattern.shows},
                       {"precision", frame.layout == kRgb565 ? "565" : "8888"},
                       {"exact_against", model.exact_against}});
      if (model.dump_of == nullptr) continue;
      folder.add(name + ".pvrdmp", model.dump_of(pattern.trace, trace.settings));
      cases.back()["dump"] = name + ".pvrdmp";
    }
  }
  const Json manifest{{"format", kFormat}, {"version", 1}, {"cases", cases}};
  folder.add(kManifest, manifest.dump(2) + '\n');
  folder.commit();
  if (options.json) {
    print_json(context, manifest);
  } else {
    context.out << fmt::format("{} traces with their pictures; {}/{} lists them\n", cases.size(),
                               one_line(options.output), kManifest);
  }
  return 0;
}

}  // namespace retrobump::commands
