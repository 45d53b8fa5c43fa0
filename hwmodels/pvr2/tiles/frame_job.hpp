// All that drawing a frame from its lists depends on.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "base/function_ref.hpp"
#include "hwmodels/pvr2/tiles/isp_kernels.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {

/// A tile as it leaves the TSP.
struct FinishedTile {
  /// As a Frame has them: negative ones are 0.
  void copy_depths(int y, std::span<std::uint32_t> row) const {
    for (std::size_t x = 0; x < row.size(); ++x)
      row[x] = std::max(static_cast<std::int32_t>(depths[y * kTileSide + x]), 0);
  }

  std::size_t entry;  ///< The region entry that wrote it out.
  int left, top;
  const TilePlane& colours;
  const TilePlane& depths;  ///< depth_key()s.
};

struct FrameJob {
  ListMemory memory;
  std::span<const RegionEntry> entries;
  const FrameRegisters& registers;
  Variant variant;
  Tag background;
  float background_depth = 0;
  Rect counted;  ///< The pixels whose coverage is counted.

  /// Our own frames start each tile with this colour and an empty secondary buffer, and have no
  /// alpha fault. Without it, tiles get what the chip's buffers still hold (section 12.2).
  std::optional<Argb> fresh_colour;
  /// Roughly in rows of fragments. A frame that takes more is refused.
  std::uint64_t most_work = ~0ULL;

  /// Only one thread calls this at a time.
  FunctionRef<std::shared_ptr<const Footprints>(const Polygon&)> texture_of;
  /// Several threads call this at once, and an entry may come twice; the later call counts.
  FunctionRef<void(const FinishedTile&)> finish;
};

/// Counts one thread's work toward a frame's limit.
class WorkMeter {
 public:
  WorkMeter() = default;
  WorkMeter(std::atomic<std::uint64_t>& total, std::uint64_t most) : total_(&total), most_(most) {}

  void add(std::uint64_t work) {
    unreported_ += work;
    if (unreported_ > 1 << 16) report();
  }
  /// Throws an Error once the threads together have passed the limit.
  void report() {
    const std::uint64_t total = *total_ += std::exchange(unreported_, 0);
    if (total > most_) {
      throw Error(
          "the frame's lists ask for far more than the chip could draw; is the dump damaged?");
    }
  }

 private:
  std::atomic<std::uint64_t>* total_ = nullptr;
  std::uint64_t most_ = 0, unreported_ = 0;
};

}  // namespace retrobump::pvr2
