// What a model is asked to shade, so that it shades each point of an edge from both faces.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hwmodels/host/face_patch.hpp"
#include "lab/seams/edges.hpp"

namespace retrobump::lab {

struct EdgePatches {
  /// From `first` on, an edge has a patch of its first face for each of its points, and then the
  /// same of its second. A control is the first face again, turned on the screen, which can differ
  /// only by the model's rounding.
  struct Runs {
    std::size_t first;
    std::optional<std::size_t> control;
  };

  /// `map` is the size of the mesh's bump map.
  EdgePatches(const Mesh& mesh, Size map, std::span<const SeenEdge> edges);

  std::vector<host::FacePatch> patches;
  std::size_t of_smooth_edges = 0;  ///< So many come first. They include no control.
  std::vector<Runs> runs;           ///< For each edge.
};

}  // namespace retrobump::lab
