#include "scene/mesh/mesh_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/names.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;

std::string with_slashes(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name;
}

/// tinygltf decodes a plus sign as a space.
std::string loosely(const fs::path& name) {
  std::string text = lower_case(name.string());
  std::ranges::replace(text, '+', ' ');
  return text;
}

bool is_black(const MaterialDescription& material) { return material.colour == glm::vec3(0); }

/// A mesh file is not refused for the numbers of a material, which other programs pass over.
void bring_into_range(MaterialDescription& material) {
  const auto limit = [](float& value, Range range) {
    value = std::isnan(value) ? 1 : std::clamp(value, range.low, range.high);
  };
  limit(material.strength, kStrengthRange);
  limit(material.cut_out, kFractionRange);
  limit(material.specular, kFractionRange);
  limit(material.shininess, kShininessRange);
  for (int i = 0; material.colour && i < 3; ++i) limit((*material.colour)[i], kFractionRange);
}

}  // namespace

void note_absent(const fs::path& mesh, std::string_view kind, std::string_view name, Notes& notes) {
  notes.push_back(
      fmt::format("{}: the {} '{:.200}' is absent; drawing without it", mesh.string(), kind, name));
}

void note_shared_coordinates(const fs::path& mesh, std::string_view material, Notes& notes) {
  notes.push_back(
      fmt::format("{}: the maps of '{:.200}' are all drawn with the texture coordinates and the "
                  "wrapping of one: its bump map, if it has that",
                  mesh.string(), material));
}

std::optional<fs::path> find_file(const fs::path& folder, std::string name) {
  std::error_code error;
  if (fs::is_regular_file(folder / name, error)) return folder / name;
  fs::path place = folder;
  for (const fs::path& part : fs::path(with_slashes(std::move(name)))) {
    fs::path next = place / part;
    if (!fs::exists(next, error)) {
      for (const auto& entry : fs::directory_iterator(place.empty() ? "." : place, error)) {
        const fs::path other = entry.path().filename();
        if (loosely(other) == loosely(part)) next = place / other;
      }
      if (!fs::exists(next, error)) return std::nullopt;
    }
    place = next;
  }
  return fs::is_regular_file(place, error) ? std::optional(place) : std::nullopt;
}

std::optional<fs::path> find_beside(const fs::path& folder, std::string name) {
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  if (auto found = find_file(folder, name)) return found;
  const fs::path last = fs::path(with_slashes(name)).filename();
  if (auto found = find_file(folder, last.string())) return found;
  return find_file(folder, ("textures" / last).string());
}

bool is_mesh_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

MeshModel read_mesh_file(const fs::path& path, Notes& notes, Paths& files) {
  files.push_back(path);
  MeshFile file = (extension_of(path) == ".obj" ? read_obj : read_gltf)(path, notes, files);
  MeshModel model{.materials = std::move(file.materials), .images = std::move(file.images)};
  std::ranges::for_each(model.materials, bring_into_range);
  naming(path.string(), [&] {
    model.to_saved_place = fit_to_unit_box(file.mesh);
    model.objects = build_objects(std::move(file.mesh));
  });
  if (std::ranges::all_of(model.materials, is_black)) {
    notes.push_back(path.string() +
                    ": all of it is black, which would not show; drawing it untinted");
    for (MaterialDescription& material : model.materials) material.colour.reset();
  }
  return model;
}

}  // namespace retrobump
