// What to make of the files that a reader has dropped on the page.
#pragma once

#include <string>
#include <vector>

#include "app/options.hpp"
#include "hwmodels/registry.hpp"

namespace retrobump::web {

struct Dropped {
  app::SceneOptions subject;  ///< For a trace, only its source.
  std::string screenshot;     ///< To hold against that trace. May be empty.
  bool stands_alone = false;  ///< It is a new mesh or trace, which needs no earlier file.
  Notes notes;
};

/// A mesh or a scene file comes first, and otherwise a trace; without either, `shown` stays. The
/// files that it reads for itself are left to it. Other pictures are a scene's maps, or a trace's
/// screenshot. Throws an Error if nothing can be made of the files.
Dropped sort_out(const Registry& registry, const app::SceneOptions& shown,
                 std::vector<std::string> files);

}  // namespace retrobump::web
