#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "scene/map_files.hpp"
#include "scene/raw_mesh.hpp"
#include "scene/scene.hpp"

namespace retrobump {

/// What a loader gives. Every face's material is an index into `materials`.
struct MeshFile {
  RawMesh mesh;
  std::vector<Material> materials;
};

MeshFile read_obj(const std::filesystem::path& path, Notes& notes);
MeshFile read_gltf(const std::filesystem::path& path, Notes& notes);

bool is_mesh_file(const std::filesystem::path& path);

/// An OBJ, glTF or GLB file as a scene, framed for a picture of this size.
Scene read_mesh_scene(const std::filesystem::path& path, Size size, Notes& notes);

/// A file that a mesh names, as other systems write such names: with backslashes, in another
/// letter case, or by a folder on the author's machine.
std::optional<std::filesystem::path> find_beside(const std::filesystem::path& folder,
                                                 std::string name);

}  // namespace retrobump
