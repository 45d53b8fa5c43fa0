#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "formats/files.hpp"
#include "formats/image_file.hpp"
#include "formats/raw_picture.hpp"
#include "lab/compare/diagnosis.hpp"

namespace retrobump::commands {
namespace {

void print_verdict(std::ostream& out, const lab::Diagnosis& found, const Settings& expected,
                   const DiagnoseOptions& options) {
  if (found.differing_at_first == 0) {
    out << "The picture is exactly what the trace draws.\n";
    return;
  }
  const std::vector<std::string> faults = lab::describe_faults(found.settings, expected);
  out << fmt::format("{} pixels differ. {}\n", found.differing_at_first,
                     faults.empty()         ? "No known fault brings the pictures nearer."
                     : !found.remains.worst ? "All of them are explained if:"
                                            : "No known faults explain them all. The nearest is:");
  for (const std::string& fault : faults) out << "  " << fault << '\n';
  if (found.preset != nullptr) {
    out << fmt::format("That is how {} draws (like={}).\n", found.preset->program,
                       found.preset->name);
  }
  for (const Settings& rival : found.rivals) {
    out << fmt::format("Equally good on this trace: {}\n",
                       fmt::join(lab::describe_faults(rival, expected), ", and "));
  }
  if (const auto& pixel = found.pixel_to_inspect()) {
    out << fmt::format(
        "{} pixels remain, by up to {}: {} on the edges of triangles and {} inside them.\n"
        "The worst{} is ({}) here and ({}) in the "
        "picture; see its history with:\n  retrobump inspect TRACE --pixel {},{}",
        found.remains.differing_pixels, found.remains.max_error(),
        found.remains.differing_pixels - found.interior.differing_pixels,
        found.interior.differing_pixels, found.interior.worst ? " inside" : "",
        fmt::join(pixel->a, ", "), fmt::join(pixel->b, ", "), pixel->x, pixel->y);
    if (options.frame) out << " --frame " << *options.frame;
    for (const auto& changes : {options.switches, found.settings.changes_from(expected)}) {
      for (const std::string& change : changes) out << " --set " << one_line(change);
    }
    out << '\n';
  }
}

}  // namespace

int diagnose(const Context& context, const DiagnoseOptions& options) {
  Rasterizer rasterizer(raster_options_of(options.draw));
  const Replay trace = context.registry.open_trace(options.trace, options.switches);
  const std::optional<PixelLayout> raw = layout_named(options.raw);
  const auto read_picture = [&](Size size) {
    return raw ? decode_raw_picture(options.picture, read_file(options.picture), *raw, size)
               : ImageFile::read(options.picture).colours();
  };
  const lab::Diagnosis found =
      lab::diagnose(trace, options.frame, read_picture, options.picture, rasterizer);
  const auto& worst = found.pixel_to_inspect();
  print_notes(context, found.settings.caveat_notes());
  if (options.json) {
    Json rivals = Json::array();
    for (const Settings& rival : found.rivals) rivals.push_back(switches_of(rival));
    print_json(context,
               {{"switches", switches_of(found.settings)},
                {"caveat", found.settings.caveat()},
                {"faults", lab::describe_faults(found.settings, trace.settings)},
                {"equally_good", rivals},
                {"differing_pixels", found.remains.differing_pixels},
                {"differing_at_first", found.differing_at_first},
                {"edge_pixels", found.remains.differing_pixels - found.interior.differing_pixels},
                {"interior_pixels", found.interior.differing_pixels},
                {"like", found.preset != nullptr ? Json(found.preset->name) : Json()},
                {"max_error", found.remains.max_error()},
                {"inspect", worst ? Json{worst->x, worst->y} : Json()}});
  } else {
    print_verdict(context.out, found, trace.settings, options);
  }
  return worst ? 1 : 0;
}

}  // namespace retrobump::commands
