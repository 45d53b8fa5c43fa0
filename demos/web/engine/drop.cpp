#include "demos/web/engine/drop.hpp"

#include <algorithm>
#include <filesystem>

#include "app/scene_options.hpp"
#include "demos/viewer/map_roles.hpp"
#include "formats/image_file.hpp"
#include "raster/error.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/mesh/mesh_file.hpp"

namespace retrobump::web {
namespace {

using Files = std::vector<std::string>;

/// Takes the first that passes out of the list. Empty if none does.
std::string take_first(Files& files, FunctionRef<bool(const std::string&)> passes) {
  const auto found = std::ranges::find_if(files, passes);
  if (found == files.end()) return {};
  std::string file = *found;
  files.erase(found);
  return file;
}

/// Those that the scene reads for itself, such as a mesh's MTL file and its maps.
void pass_over_own_files(const Registry& registry, const app::SceneOptions& scene, Files& files) {
  if (files.empty()) return;
  const LoadedScene loaded = app::load_scene(registry, scene);
  std::erase_if(files, [&](const std::string& file) {
    return std::ranges::any_of(loaded.files, [&](const std::filesystem::path& own) {
      std::error_code absent;
      return equivalent(own, file, absent);
    });
  });
}

void put_maps_on(app::SceneOptions& scene, Files& files) {
  std::erase_if(files, [&](const std::string& file) {
    const std::optional<viewer::MapRole> role = viewer::guess_role(file, scene.map);
    if (role) viewer::assign_map(scene, *role, file);
    return role.has_value();
  });
}

/// Only reading a file tells whether it is a trace. `complaint` gets the first reason why not.
std::string take_trace(const Registry& registry, Files& files, std::string& complaint) {
  return take_first(files, [&](const std::string& file) {
    if (is_image_file(file)) return false;
    try {
      (void)registry.open_trace(file);
      return true;
    } catch (const Error& error) {
      if (complaint.empty()) complaint = error.what();
      return false;
    }
  });
}

}  // namespace

Dropped sort_out(const Registry& registry, const app::SceneOptions& shown, Files files) {
  const std::size_t count = files.size();
  std::string complaint;
  std::string source =
      take_first(files, [](const std::string& file) { return is_scene_file(file); });
  if (source.empty())
    source = take_first(files, [](const std::string& file) { return is_mesh_file(file); });
  if (source.empty()) source = take_trace(registry, files, complaint);

  Dropped dropped{.subject = source.empty() ? shown : app::SceneOptions{.source = source}};
  dropped.stands_alone = !source.empty() && source != shown.source && !is_scene_file(source);
  if (app::is_scene_name(dropped.subject.source)) {
    pass_over_own_files(registry, dropped.subject, files);
    put_maps_on(dropped.subject, files);
  } else {
    dropped.screenshot =
        take_first(files, [](const std::string& file) { return is_image_file(file); });
  }
  if (files.size() == count)
    throw Error(complaint.empty() ? "there is no file to open" : complaint);
  for (const std::string& file : files) dropped.notes.push_back(file + " is not shown");
  return dropped;
}

}  // namespace retrobump::web
