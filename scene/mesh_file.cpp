#include "scene/mesh_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files.hpp"
#include "formats/names.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> find_ignoring_case(fs::path place, const fs::path& relative) {
  std::error_code error;
  for (const fs::path& part : relative) {
    fs::path next = place / part;
    if (!fs::exists(next, error)) {
      for (const auto& entry : fs::directory_iterator(place.empty() ? "." : place, error)) {
        const fs::path name = entry.path().filename();
        if (lower_case(name.string()) == lower_case(part.string())) next = place / name;
      }
    }
    place = next;
  }
  return fs::is_regular_file(place, error) ? std::optional(place) : std::nullopt;
}

}  // namespace

std::optional<fs::path> find_beside(const fs::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  if (auto found = find_ignoring_case(folder, name)) return found;
  return find_ignoring_case(folder, fs::path(name).filename());
}

bool is_mesh_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

Scene read_mesh_scene(const fs::path& path, Size size, Notes& notes) {
  MeshFile file = extension_of(path) == ".obj" ? read_obj(path, notes) : read_gltf(path, notes);
  Scene scene{.name = path.filename().string(), .materials = std::move(file.materials)};
  try {
    scene.objects = build_objects(std::move(file.mesh));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path.string(), error.what()));
  }
  scene.view.camera = frame_objects(scene, size);
  return scene;
}

}  // namespace retrobump
