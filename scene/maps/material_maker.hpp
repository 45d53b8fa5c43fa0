#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "raster/error.hpp"
#include "scene/description.hpp"

namespace retrobump {

/// Pictures that a mesh file holds within itself, under the names that its materials use.
using EmbeddedImages = std::map<std::string, ImageFile>;

/// For a map that a mesh names, which then counts as absent.
void note_unreadable(const Error& error, Notes& notes);

/// Adds materials to a scene. Each map is read once, and only if a material still uses it after
/// the scene's own maps have taken its place.
class MaterialMaker {
 public:
  explicit MaterialMaker(LoadedScene& loaded) : loaded_(&loaded) {}

  /// The index in the scene, which equal materials share. A mesh's own material comes with its
  /// `embedded` images, and a map of its own that cannot be read counts as absent.
  std::size_t add(MaterialDescription description, const EmbeddedImages* embedded = nullptr);
  /// Sets each Relief::strength_count, once all have been added.
  void count_strengths();

  [[nodiscard]] const MaterialDescription& description_of(std::size_t index) const {
    return made_[index];
  }

 private:
  Material make(const MaterialDescription& description, const EmbeddedImages* embedded);
  void add_base(const MaterialDescription& description, const EmbeddedImages* embedded,
                Material& material);
  /// Calls `read`, unless there is no source. Returns whether it could be read.
  bool try_map(const std::string& source, const EmbeddedImages* embedded, FunctionRef<void()> read);
  ColourMap colours(const std::string& source, ColourMap Material::*slot,
                    const EmbeddedImages* embedded);
  Relief relief(const std::string& source, MapSlot slot, const MaterialDescription& description,
                const EmbeddedImages* embedded);
  const Material& builtin(const std::string& source, bool needs_environment);

  LoadedScene* loaded_;
  std::vector<MaterialDescription> made_;
  std::set<const void*> counted_;
  std::size_t texels_ = 0;
  std::map<std::string, ColourMap> colour_maps_;
  std::map<std::tuple<std::string, MapSlot, MapWords, std::optional<Channel>, bool, bool>, Relief>
      reliefs_;
  std::set<std::string> unreadable_;
  std::map<std::string_view, Material> builtins_;
};

}  // namespace retrobump
