// Which of a chip's switches explain another program's picture of a trace.
#pragma once

#include <string>
#include <vector>

#include "hwmodels/registry.hpp"
#include "lab/compare/difference.hpp"

namespace retrobump::lab {

struct Diagnosis {
  Settings settings;   ///< Of the nearest pictures, the one with the fewest switches changed.
  Difference remains;  ///< Ours under those settings, against theirs.
  std::size_t differing_at_first = 0;  ///< Under the trace's own settings.
  std::vector<Settings> rivals;        ///< As near, and as few.
  /// What remains away from the edges of triangles, where a rule of coverage cannot be the cause.
  Difference interior;
  const Preset* preset = nullptr;  ///< The known program that has all of these switches.

  [[nodiscard]] const std::optional<Difference::Pixel>& pixel_to_inspect() const {
    return interior.worst ? interior.worst : remains.worst;
  }
};

/// The frame buffer's precision, without alpha if the picture has none.
PixelLayout layout_to_compare(const Frame& frame, const Image<Argb>& picture);

/// Compares in that layout, with one of a recording's pictures or else its last. `read_picture` is
/// told the size of ours. Throws an Error, with `name`, if the sizes differ.
Diagnosis diagnose(const Replay& trace, std::optional<std::size_t> which,
                   FunctionRef<Image<Argb>(Size)> read_picture, const std::string& name,
                   Rasterizer& rasterizer);

/// One sentence for each switch that `found` has changed.
std::vector<std::string> describe_faults(const Settings& found, const Settings& expected);

}  // namespace retrobump::lab
