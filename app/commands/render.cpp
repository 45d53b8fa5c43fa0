#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "app/commands/sweep.hpp"
#include "app/commands/trace_output.hpp"
#include "base/stopwatch.hpp"
#include "lab/compare/sheet.hpp"
#include "raster/error.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/mesh/mesh_file.hpp"

namespace retrobump::commands {

int render(const Context& context, const RenderOptions& options) {
  SceneDescription description = describe_scene(context.registry, options.scene, options.model);
  const Settings settings = settings_of(context.registry, description.model);
  const Size size = description.size;
  if (is_mesh_file(options.trace) || is_scene_file(options.trace) || is_image_file(options.trace)) {
    throw Error(options.trace +
                ": that name is a scene's or a picture's; end the trace's with .trace");
  }
  check_distinct(options.trace, options.picture.output);
  if (options.json)
    std::ranges::for_each(std::array{options.picture.output, options.trace},
                          check_apart_from_results);
  const std::optional<Argb> background = background_of(options.picture);
  Rasterizer rasterizer(raster_options_of(options.draw));

  LoadedScene loaded = build_scene(std::move(description));
  const Scene& scene = loaded.scene;
  Notes& notes = loaded.notes;
  const std::vector<std::string> names = picture_names(options.picture, loaded.files);
  check_trace_kind(options.trace, settings);
  check_output(options.trace, loaded.files);
  const auto renderer = settings.prepare(scene);
  if (!settings.model().trace_format.empty())
    check_trace_has_room(options.trace, renderer->cost.texture_bytes);
  Frame frame{.wants_depth = background.has_value()};
  double render_ms = 0;
  FileBatch files;
  const auto draw = [&](const View& view) {
    render_ms += milliseconds_of([&] { renderer->draw({view, size}, rasterizer, frame); });
    return lab::picture_on(background, frame);
  };
  write_pictures(context, options.picture, names, loaded, provenance({&settings, 1}, scene.name),
                 draw, files);
  if (!options.trace.empty())
    files.add(options.trace, trace_output(options.trace, settings, *renderer, notes));
  files.commit();

  notes.insert(notes.end(), renderer->omissions.begin(), renderer->omissions.end());
  note_skipped_triangles(frame, notes);
  if (frame.covered_pixels == 0) notes.emplace_back("nothing is in view; check the camera");
  print_notes(context, notes);
  if (options.json) {
    print_json(context, described(settings, {{"scene", scene.name},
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
                                             {"files", names},
                                             {"notes", notes}}));
  }
  return 0;
}

}  // namespace retrobump::commands
