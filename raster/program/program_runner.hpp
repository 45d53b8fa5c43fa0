// Runs the three programs of a pass. Both walkers draw through this; each thread has its own.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/aligned_vector.hpp"
#include "raster/program/program.hpp"
#include "raster/walk/tile.hpp"
#include "raster/walk/tile_coverage.hpp"
#include "raster/walk/walker_kernels.hpp"

namespace retrobump {

/// A pixel program, and what the tile walker knows that spares it loads and stores.
struct Shading {
  const Program* program;
  /// If the program fuses several passes, each one's own.
  std::span<const Program> passes;
  /// If set, every buffer still holds this clear value wherever the program draws.
  const BufferWords* untouched = nullptr;
  /// No buffer but the colour is ever read again.
  bool keeps_colour_only = false;

  [[nodiscard]] int buffers_kept() const { return keeps_colour_only ? 1 : kTileBuffers; }
};

/// For each triangle of a batch, bounds on the nearness of its fragments in a tile. Lanes that the
/// back end lacks repeat the first.
struct NearnessRanges {
  std::array<std::int32_t, kMaxLanes> farthest, nearest;
};

class ProgramRunner {
 public:
  explicit ProgramRunner(const WalkerKernels& kernels) : kernels_(kernels) {}

  /// Appends the survivors among the ids `first` to `end` - 1.
  void bound(const Program& bounds, TriangleSources sources, std::uint32_t first, std::uint32_t end,
             Rect clip, int cell_side, Survivors& survivors);

  /// The calls below work in the tile at `area` of the frame.
  void enter_tile(Rect area, int tile_side, int cell_side);

  /// Fills in the rest of `coverage` from its triangles.
  void cover(const Program& program, Rect clip, Coverage& coverage);

  void shade(const Shading& shading, const Coverage& coverage,
             std::span<const Coverage::Batch> batches, Tile& tile);

  /// Adds what has been counted since the last call to the programs' tallies.
  void hand_in_counts();

  NearnessRanges nearness_ranges(const Program& nearness, const Coverage& coverage,
                                 const Coverage::Batch& batch);

  /// Enters all fragments of `contested` in `nearest`.
  void contest(const Program& nearness, const Coverage& contested, Nearest& nearest);

  /// The probes of a scalar program for one fragment of the last run.
  std::vector<HistoryStep> read_probes(const Program& program, int fragment);

  /// Runs the passes on up to kRunTriangles samples, each in a cleared tile of its own.
  const FragmentInputs& shade_apart(std::span<const Program* const> passes,
                                    std::span<const PixelSample> samples, const Canvas& canvas);

 private:
  /// An atomic addition costs as much as shading a few fragments, so counts gather here first.
  struct PendingCount {
    void hand_in() {
      if (count != 0) *total += std::exchange(count, 0);
    }

    std::atomic<std::uint64_t>* total;
    std::uint64_t count;
  };

  Memory memory_for(const Program& program);
  TriangleInputs& triangle_inputs();
  FragmentInputs& fragment_inputs();
  void for_each_run(const Coverage& coverage, std::span<const Coverage::Batch> batches,
                    const auto& finish);
  void load_buffer(const Shading& shading, Tile& tile, int buffer);
  void finish_run(const Shading& shading, Tile& tile);
  void run_on_inputs(const Program& pass);
  void run_passes_singly(const Shading& shading, Tile& tile);
  void add_counts(const Program& program, const Memory& memory, bool is_gate_open);
  void run_phase(const Program::Phase& phase, const Memory& memory, int depth);
  [[nodiscard]] Alive alive_in(const std::optional<Operand>& mask, const Memory& memory);
  std::uint32_t* store_in_inputs(const Store<Operand>& store, const Memory& memory, int buffer);

  WalkerKernels kernels_;
  AlignedVector<std::byte> triangle_block_ = AlignedVector<std::byte>(sizeof(TriangleInputs), {});
  AlignedVector<std::byte> fragment_block_ = AlignedVector<std::byte>(sizeof(FragmentInputs), {});
  std::array<const std::uint32_t*, kRunTriangles> batch_ids_{};  ///< For each current batch.
  Rect area_;
  Run run_{};
  int batch_count_ = 0;
  int phases_set_up_ = 0;  ///< Whose triangle calls have run for the current batches.
  std::array<PendingCount, 8> counts_{};  ///< By the total's address.
  /// Set where one of the fragments' buffers holds this word throughout.
  std::array<std::optional<std::uint32_t>, kMaxBuffers> filled_with_;
};

}  // namespace retrobump
