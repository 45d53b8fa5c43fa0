// What the chip does for one region entry: sections 12 to 15. Each thread has a script of its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hwmodels/pvr2/tiles/sweep_shader.hpp"

namespace retrobump::pvr2 {

/// What a thread has found out about a frame.
struct ScriptFindings {
  struct CoveredRow {
    Tag tag;
    int left, y;
    std::uint32_t columns;
  };

  std::uint64_t covered_pixels = 0;
  std::vector<std::uint32_t> skipped_tags;  ///< A tag comes once for each of its tiles.
  std::vector<CoveredRow> covered_rows;     ///< Only for a Watch that asks for spans.
};

class TileScript {
 public:
  explicit TileScript(Backend backend);

  void begin_frame(const FrameJob& job, const Watch& watch, TileOrder order, WorkMeter meter,
                   std::mutex& texture_turn);
  void end_frame() { shader_.end_frame(); }

  /// Draws entries `first` to `end` - 1. Under TileOrder::any, all but the first keep depth.
  void draw(std::size_t first, std::size_t end);

  [[nodiscard]] bool depends_on_other_tiles() const { return shader_.depends_on_other_tiles(); }

  ScriptFindings findings;

 private:
  void draw_entry(std::size_t index);
  void finish_entry(std::size_t index);
  void clear_to_background();
  void draw_opaque();
  void draw_punch_through();
  void resolve_chunk(int chunk, RowMasks& won);
  void draw_presorted();
  void draw_autosorted();

  /// An absent list has no primitives.
  void read(ObjectList list, std::vector<Tag>& primitives);
  void set_up(std::span<const Tag> primitives, bool are_volumes, Shapes& shapes);
  void for_each_shapes(std::span<const Tag> primitives, FunctionRef<void(const Shapes&)> visit);
  void test_depth(const Shapes& shapes, int shape, RowMasks& passed);
  void set_up_volumes(ObjectList list);
  void draw_volumes(const RowMasks& wanted);
  void clear_volume_flags();
  void begin_layers(SortOrder order);
  void insert(ShapeRange range);
  void shade(const Sweep& sweep);
  /// Names what follows in a pixel's history.
  void name_part(const char* name, std::optional<int> number = {});

  IspKernels kernels_;
  WorkMeter meter_;
  SweepShader shader_;
  const FrameJob* job_ = nullptr;
  Watch watch_;
  const RegionEntry* entry_ = nullptr;
  std::optional<TileHistory> history_;

  // All of this passes from entry to entry.
  Fragments stored_{};
  RowMasks inside_{}, odd_{}, touched_{};
  /// The last entry, unless it was written out.
  const RegionEntry* unwritten_ = nullptr;

  bool has_shaded_ = false;
  RowMasks covered_{};
  std::vector<Tag> primitives_, punch_through_;
  Shapes shapes_{};
  AlignedVector<Shapes> volumes_;
  AlignedVector<Fragments> layer_memory_;
  Layers layers_{};
  Fragments candidates_{};
};

}  // namespace retrobump::pvr2
