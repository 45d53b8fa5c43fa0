// Drops whole spans that lie behind other triangles, from bounds on each triangle's depth in the
// tile. It never looks at a fragment, so it is far cheaper than a contest where spans are long.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/program/program_runner.hpp"

namespace retrobump {

class BuriedSpans {
 public:
  /// Takes what Occlusion::remove_hidden() does, and the pixels that are covered twice. Each
  /// program must have a `nearness_range`. The coverages' masks are stale afterwards.
  void remove(std::span<Coverage> coverages, std::span<const Program* const> nearness,
              const TileMask& contested, ProgramRunner& runner);

 private:
  /// What is known of one row of the tile.
  struct Row {
    void add(std::uint64_t columns, std::int32_t farthest);
    [[nodiscard]] bool buries(std::uint64_t columns, std::int32_t nearest) const;

    std::uint64_t contested;
    /// Each contested pixel has a fragment that is at least this near.
    std::int32_t front;
    /// Spans that are nearer than that, and will replace it once they have those pixels.
    std::uint64_t gathered;
    std::int32_t farthest_gathered;
  };

  std::array<Row, kMaxTileSide> rows_{};
  std::vector<NearnessRanges> ranges_;  ///< For each batch of each coverage.
};

}  // namespace retrobump
