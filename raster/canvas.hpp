// The buffers that a device draws into, which last from flush to flush and from frame to frame.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/aligned_vector.hpp"
#include "raster/frame.hpp"
#include "raster/workload.hpp"

namespace retrobump {

struct TileGrid {
  static constexpr int kSide = kMaxTileSide;
  /// Of one buffer of one tile, with room for a vector that starts at its last pixel.
  static constexpr std::size_t kWords = std::size_t{kSide} * kSide + kMaxLanes;

  TileGrid() = default;
  TileGrid(Size frame_size, int side_of_cells)
      : frame(frame_size),
        cell_side(side_of_cells),
        columns((frame.width + kSide - 1) / kSide),
        rows((frame.height + kSide - 1) / kSide) {}

  [[nodiscard]] int cells_across_tile() const { return cell_side == kSide ? 1 : 2; }

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(columns) * rows; }

  /// The tile's pixels in the frame.
  [[nodiscard]] Rect area_of(std::size_t tile) const {
    const int left = static_cast<int>(tile % columns) * kSide;
    const int top = static_cast<int>(tile / columns) * kSide;
    return Rect{left, top, left + kSide, top + kSide}.within(Rect::of(frame));
  }

  Size frame;
  int cell_side = kSide, columns = 0, rows = 0;
};

/// Which buffers a frame clears as it begins. It draws over what the others hold.
enum class Clear { nothing, colour, depth, all };

/// A clear only marks the tiles, and a tile takes memory and time only once it is drawn in.
class Canvas {
 public:
  struct Format {
    Size size;
    PixelLayout layout = kXrgb8888;  ///< This and the next are handed on to frames.
    int depth_bits = 24;
    /// A chip that sets triangles up for tiles of 32 pixels gets four such cells in each of ours.
    int cell_side = kMaxTileSide;

    bool operator==(const Format&) const = default;
  };

  /// Starts the counts again. Throws an Error for a bad format, or if something is to be kept and
  /// the canvas holds no picture of that format.
  void begin_frame(const Format& format, const BufferWords& words, Clear which = Clear::all);
  /// Gives up the picture. It keeps its memory.
  void discard() { has_picture_ = false; }
  /// Throws an Error unless a frame has begun.
  void check_has_picture() const;

  [[nodiscard]] const Format& format() const { return format_; }
  [[nodiscard]] const TileGrid& grid() const { return grid_; }
  /// What each buffer holds where nothing has been drawn.
  [[nodiscard]] const BufferWords& clear_words() const { return clear_words_; }

  // These throw an Error for a buffer that the canvas does not have.
  void clear(int buffer, std::uint32_t word);
  /// Until it is next cleared, the buffer is the caller's memory, which has a word for every pixel
  /// and must outlast that. Each flush loads the tiles that it draws in, and stores them again.
  void borrow(int buffer, ShortRows rows);

  /// Must come before threads open tiles that keep these buffers, which have a bit each.
  void allocate(unsigned buffers);

  /// Since the frame began.
  std::size_t passes_drawn = 0;
  std::uint64_t skipped_triangles = 0;

 private:
  friend class Tile;

  struct Buffer {
    AlignedVector<std::uint32_t> words;   ///< Tile after tile.
    std::vector<std::uint8_t> is_stored;  ///< For each tile. If not, it is clear.
    ShortRows borrowed;                   ///< If it has words, it replaces the other two.
  };

  void check_buffer(int buffer) const;

  Format format_;
  TileGrid grid_;
  bool has_picture_ = false;
  BufferWords clear_words_{};
  std::array<Buffer, kTileBuffers> buffers_;
  AlignedVector<TileMask> covered_;
  std::vector<std::uint8_t> is_covered_;  ///< For each tile. If not, its mask means nothing.
};

}  // namespace retrobump
