#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "base/names.hpp"
#include "formats/files.hpp"
#include "lab/export/dreamcast.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {

int export_scene(const Context& context, const ExportOptions& options) {
  (void)index_of_name("target", options.target, {"dreamcast"});
  SceneOptions source = options.scene;
  if (!source.size.empty() && source.size != spell(lab::kDreamcastScreen))
    throw Error("the Dreamcast's screen is 640x480; leave out --size");
  source.size = spell(lab::kDreamcastScreen);
  SceneDescription description =
      describe_scene(context.registry, source, {"pvr2-flat", options.recipe, options.switches});
  const Settings settings = settings_of(context.registry, description.model);
  OutputFolder folder(options.output, "retrobump_scene.h", "RETROBUMP_SCENE_H");

  LoadedScene loaded = build_scene(std::move(description));
  const lab::DreamcastExport made = lab::export_for_dreamcast(loaded.scene, settings);
  Notes& notes = loaded.notes;
  notes.insert(notes.end(), made.notes.begin(), made.notes.end());
  std::vector<std::string> written;
  for (const auto& [name, bytes, is_for_editing] : made.files) {
    const std::filesystem::path path = std::filesystem::path(options.output) / name;
    if (std::error_code absent; is_for_editing && std::filesystem::exists(path, absent)) {
      notes.push_back(
          fmt::format("{} is left as it is; remove it to get a new one", path.string()));
      continue;
    }
    check_not_an_input(path.string(), loaded.files);
    folder.add(name, bytes);
    written.push_back(name);
  }
  folder.commit();

  print_notes(context, notes);
  if (options.json) {
    print_json(context, {{"scene", loaded.scene.name},
                         {"recipe", settings.recipe_name()},
                         {"symbol", made.symbol},
                         {"triangles", loaded.scene.triangle_count()},
                         {"texture_bytes", made.texture_bytes},
                         {"vertex_buffer_bytes", made.vertex_buffer_bytes},
                         {"files", written},
                         {"notes", notes}});
  } else {
    context.out << fmt::format(
        "{}: {} has {} triangles and {} KiB of textures, for the recipe {}\n",
        one_line(options.output), made.symbol, loaded.scene.triangle_count(),
        (made.texture_bytes + 1023) / 1024, settings.recipe_name());
  }
  return 0;
}

}  // namespace retrobump::commands
