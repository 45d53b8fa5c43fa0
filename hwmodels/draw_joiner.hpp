// A program may send a mesh a few triangles at a time, with one state. Each draw costs as much as
// a small triangle does, so such neighbours are drawn as one.
#pragma once

#include <span>
#include <vector>

#include "base/same_bits.hpp"
#include "raster/rasterizer.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump {

/// Null for a draw that has none. A chip whose draws hold them elsewhere overloads this.
template <class Draw>
auto* triangles_of(Draw& draw) requires requires {
  draw.triangles;
}
{ return &draw.triangles; }

template <class Draw>
class DrawJoiner {
 public:
  /// Calls `use` with draws that give the same picture and counts.
  void with_joined(std::span<const Draw> draws, const Rasterizer& rasterizer, const auto& use) {
    if (rasterizer.reports_numbers()) return use(draws);
    joined_.clear();
    triangles_.clear();
    runs_.clear();
    std::size_t copied = 0;
    for (std::size_t first = 0, end = 0; first < draws.size(); first = end) {
      const std::size_t first_triangle = triangles_.size();
      end = gather_run(draws, first);
      if (end == first + 1) continue;
      joined_.insert(joined_.end(), draws.begin() + copied, draws.begin() + first + 1);
      runs_.push_back({joined_.size() - 1, first_triangle, triangles_.size() - first_triangle});
      copied = end;
    }
    if (runs_.empty()) return use(draws);
    joined_.insert(joined_.end(), draws.begin() + copied, draws.end());
    for (const Run& run : runs_)
      triangles_of(joined_[run.draw])->list = {&triangles_[run.first_triangle], run.triangles};
    use(std::span<const Draw>(joined_));
    joined_.clear();  // which may own textures
  }

 private:
  /// Past this, copying the triangles costs more than the draw.
  static constexpr std::size_t kMostTriangles = 32;

  struct Run {
    std::size_t draw, first_triangle, triangles;
  };

  /// Neighbours with one list are the passes of one surface, which a device draws together.
  static bool may_join(std::span<const Draw> draws, std::size_t index) {
    const Triangles* own = triangles_of(draws[index]);
    const auto is_twin = [&](std::size_t other) {
      const Triangles* theirs = other < draws.size() ? triangles_of(draws[other]) : nullptr;
      return theirs != nullptr && *theirs == *own;
    };
    return own != nullptr && !own->list.empty() && own->list.size() <= kMostTriangles &&
           !is_twin(index - 1) && !is_twin(index + 1);
  }

  /// Returns the end of the draws that join `first`. If any do, it takes the triangles of all.
  std::size_t gather_run(std::span<const Draw> draws, std::size_t first) {
    const auto take = [&](std::size_t index) {
      for (const Triangle& triangle : triangles_of(draws[index])->list)
        triangles_.push_back(triangle);
    };
    std::size_t end = first + 1;
    if (!may_join(draws, first)) return end;
    for (const void* list = &triangles_of(draws[first])->list;
         end < draws.size() && have_same_bits(draws[first], draws[end], list) &&
         may_join(draws, end);
         ++end) {
      if (end == first + 1) take(first);
      take(end);
    }
    return end;
  }

  std::vector<Draw> joined_;
  std::vector<Triangle> triangles_;
  std::vector<Run> runs_;
};

}  // namespace retrobump
