#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "cli/stopwatch.hpp"
#include "formats/files.hpp"

namespace retrobump::cli {

int render(const Context& context, const RenderOptions& options) {
  const Settings settings = settings_of(context.registry, options.model);
  const Size size = parse_size(options.scene.size);
  check_png_output(options.output, options.scene);
  Rasterizer rasterizer(raster_options_of(options.draw));

  Notes notes;
  const Scene scene = load_scene(options.scene, notes);
  const auto renderer = settings.model().prepare(scene, settings);
  Frame frame;
  const double render_ms = milliseconds_of([&] {
    renderer->draw({scene.view, size}, rasterizer, frame);
  });
  write_file(options.output, encode_png(frame.to_image(), provenance(settings, scene.name)));

  notes.insert(notes.end(), renderer->omissions.begin(), renderer->omissions.end());
  note_skipped_triangles(frame, notes);
  print_notes(context, notes);
  if (options.json) {
    print_json(context, {{"model", settings.model().name},
                         {"recipe", settings.recipe_name()},
                         {"switches", settings.changes()},
                         {"scene", scene.name},
                         {"width", size.width},
                         {"height", size.height},
                         {"simd", name_of(rasterizer.backend())},
                         {"threads", rasterizer.pool().size()},
                         {"passes", renderer->cost.passes},
                         {"fetches", renderer->cost.fetches},
                         {"texture_bytes", renderer->cost.texture_bytes},
                         {"triangles", scene.triangle_count()},
                         {"skipped_triangles", frame.skipped_triangles},
                         {"pixels", frame.covered_pixels},
                         {"render_ms", render_ms},
                         {"notes", notes}});
  }
  return 0;
}

}  // namespace retrobump::cli
