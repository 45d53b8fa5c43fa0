// A scene's materials as textures in video memory.
#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "hwmodels/host/held_maps.hpp"
#include "hwmodels/pvr2/video_memory.hpp"
#include "scene/maps/map_files.hpp"
#include "scene/scene.hpp"

namespace retrobump::pvr2 {

struct TwiddledMap;

struct Texture {
  TextureWord word;
  const TwiddledMap* map;
};

/// The chip has one alpha reference for a whole frame, so each mask's alpha is shifted to suit
/// this.
inline constexpr int kMaskReference = 128;

struct Maps {
  Texture bump, base;
  glm::vec2 axes;  ///< See BumpTexels.
  glm::bvec2 is_clamped;
  glm::vec3 tint;
  std::optional<Texture> mask;  ///< For a material that is cut out.
};

struct TwiddledMap {
  std::vector<std::uint16_t> words;
  Size size;
  bool is_mipmapped;
  TexelFormat format;
  std::uint32_t sampling;                     ///< Its bits of the TSP word.
  std::shared_ptr<const Footprints> decoded;  ///< The same wherever it is uploaded to.
};

class Textures {
 public:
  explicit Textures(const Scene& scene);

  VideoMemory memory;
  std::size_t bytes = 0;
  std::vector<Maps> maps;  ///< For each material.
  Notes obstacles;         ///< Why a period bump texture could not be used as it is.

 private:
  /// A map that several materials share is uploaded once.
  Texture upload(const TwiddledMap& map);

  host::HeldMaps held_;
  std::map<const TwiddledMap*, std::uint32_t> addresses_;
};

}  // namespace retrobump::pvr2
