// The TSP's side of a tile: it cuts a sweep into runs and shades them (sections 12.1 and 12.2).
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "hwmodels/pvr2/tiles/shader_cache.hpp"
#include "hwmodels/pvr2/tiles/tile_history.hpp"
#include "raster/program/program_runner.hpp"

namespace retrobump::pvr2 {

inline constexpr RowMasks kNoPixels{};

/// At most one primitive for each pixel.
struct Sweep {
  const TilePlane& tags;
  const RowMasks& pixels;
  const RowMasks& inside = kNoPixels;  ///< Where volumes affect shading.
  bool inside_ends_runs = false;
  const RowMasks& alpha_tested = kNoPixels;
  const RowMasks& riders = kNoPixels;  ///< They count for the runs, but change no colour.
};

/// How the tiles of a frame are taken.
enum class TileOrder {
  any,     ///< On many threads, until a tile turns out to depend on an earlier one.
  strict,  ///< As the chip takes them, with all that one leaves to the next.
};

class SweepShader {
 public:
  SweepShader(Backend backend, const IspKernels& kernels, WorkMeter& meter);
  SweepShader(const SweepShader&) = delete;
  SweepShader& operator=(const SweepShader&) = delete;

  void begin_frame(const FrameJob& job, const Watch& watch, TileOrder order,
                   std::mutex& texture_turn);
  void end_frame() { cache_.end_frame(); }
  /// For an entry that may follow any other, under TileOrder::any.
  void begin_tile();
  /// `history` is null unless this tile has the watched pixel.
  void begin_entry(const RegionEntry& entry, TileHistory* history);

  /// Sweeps that have no pixel in common are shaded together, so this may leave work for flush().
  void add(const Sweep& sweep);
  void flush();

  /// After a tile is written out.
  void exchange_buffers() { std::swap(primary_, secondary_); }
  [[nodiscard]] const TilePlane& colours() const { return *primary_; }
  /// Not 0 where the last alpha test passed.
  [[nodiscard]] const TilePlane& alpha_results() const { return alpha_results_; }
  /// Whether the frame must be drawn again under TileOrder::strict.
  [[nodiscard]] bool depends_on_other_tiles() const { return depends_on_other_tiles_; }

 private:
  /// Pixels side by side that are shaded alike. A run has several if a flag changes within it.
  struct Piece {
    std::uint32_t span;
    Tag tag;
    std::uint8_t earlier_pixels;  ///< Of its run.
    bool is_affected, is_alpha_tested, is_rider;
  };
  /// One primitive under one state. Its vertices are in `positions_` and `shading_`.
  struct Surface {
    std::uint16_t batch;
    std::uint8_t lane;
    bool reads_secondary, writes_secondary;
    Tag tag;
  };
  /// A vector of surfaces that have one shader.
  struct Batch {
    std::uint32_t surfaces, spans;
  };
  struct KnownSurface {
    std::uint32_t key, flush, surface;
  };
  struct WaitingSpan {
    std::uint32_t span, batch;
  };

  /// Returns whether some piece does not start its run.
  bool cut_into_pieces(const Sweep& sweep);
  void order_pieces();
  void add_in_any_order(SweepRules rules);
  void add_in_strict_order(SweepRules rules);
  /// Which of its two sets of control words and vertex colours it is shaded with.
  [[nodiscard]] int volume_of(const Piece& piece) const;
  Polygon polygon_for(const Piece& piece) const;
  void load_vertices(const Piece& piece, IspWord isp, Quad* positions, Quad* shading) const;
  std::uint32_t add_surface(const Piece& piece, SweepRules rules);
  /// One that is waiting already, if it can.
  std::uint32_t surface_for(const Piece& piece, SweepRules rules);
  void note_dependence(const Polygon& polygon, Surface& surface);
  void add_span(const Piece& piece, std::uint32_t surface, SweepRules rules);
  void shade_and_record(const Shader& shader, const Coverage::Batch& batch);

  const IspKernels& kernels_;
  WorkMeter& meter_;
  WalkerKernels walker_kernels_;
  ProgramRunner runner_{walker_kernels_};
  Tile tile_{walker_kernels_};
  std::vector<Quad> positions_, shading_;
  std::vector<Triangle> triangles_;
  ShaderCache cache_;

  const FrameJob* job_ = nullptr;
  const Survey* survey_ = nullptr;
  TileOrder order_ = TileOrder::any;
  ProgramBuilder::Style frame_style_{}, style_{};
  TileHistory* history_ = nullptr;
  int left_ = 0, top_ = 0;

  std::array<TilePlane, 2> buffers_{};
  TilePlane* primary_ = buffers_.data();
  TilePlane* secondary_ = buffers_.data() + 1;
  TilePlane earlier_pixels_{}, alpha_results_{};

  // What TileOrder::strict carries along.
  Argb light_word_ = 0;
  bool has_alpha_fault_ = false;
  // What TileOrder::any keeps an eye on.
  bool is_primary_known_ = false;
  RowMasks known_in_secondary_{};
  bool depends_on_other_tiles_ = false;

  std::array<Piece, kTilePixels> pieces_{};
  std::size_t piece_count_ = 0;
  RowMasks waiting_pixels_{};
  std::vector<Surface> surfaces_;
  std::vector<Batch> batches_;
  std::vector<WaitingSpan> spans_;
  std::vector<Shader*> shaders_;
  std::array<KnownSurface, std::size_t{2} * kTilePixels> known_{};
  std::uint32_t flush_ = 1;
  Coverage coverage_;
};

}  // namespace retrobump::pvr2
