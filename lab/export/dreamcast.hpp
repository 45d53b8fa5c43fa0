// A scene as C sources and textures for a Dreamcast program. docs/dreamcast.md describes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hwmodels/model.hpp"

namespace retrobump::lab {

inline constexpr Size kDreamcastScreen{640, 480};

struct ExportedFile {
  std::string name, bytes;
  bool is_for_editing = false;  ///< Then one that is already there is the user's.
};

struct DreamcastExport {
  std::string symbol;  ///< Of the rb_scene.
  std::vector<ExportedFile> files;
  std::size_t texture_bytes = 0;
  std::size_t vertex_buffer_bytes = 0;
  Notes notes;
};

/// `settings` are those of pvr2-flat. Throws an Error if a console could not follow them.
DreamcastExport export_for_dreamcast(const Scene& scene, const Settings& settings);

/// The files of lab/export/dreamcast, and hwmodels/pvr2/retrobump_light.h.
extern const std::string_view kDreamcastLightHeader, kDreamcastSceneHeader, kDreamcastProgram,
    kDreamcastMakefile;

}  // namespace retrobump::lab
