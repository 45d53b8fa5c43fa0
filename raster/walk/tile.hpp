// The square of a canvas that one thread works on.
#pragma once

#include <array>
#include <cstdint>

#include "base/aligned_vector.hpp"
#include "raster/canvas.hpp"
#include "raster/walk/walker_kernels.hpp"

namespace retrobump {

class Tile {
 public:
  explicit Tile(const WalkerKernels& kernels) : kernels_(kernels) {}

  /// Unless it `keeps` what is drawn, a tile that is still clear stays in the thread's own memory,
  /// and so in its cache.
  void enter(Canvas& canvas, std::size_t index, bool keeps);
  /// Asks for its part of the buffers that the canvas has borrowed, whose rows lie far apart.
  void prefetch() const;
  /// Whether every buffer still holds its clear word.
  [[nodiscard]] bool is_clear() const;
  /// Loads or clears the buffers that have a bit set. No others may be used.
  void open(unsigned buffers);
  /// In place of enter() and open(), for a chip that keeps its tiles' buffers itself.
  void lend(const std::array<std::uint32_t*, kTileBuffers>& buffers) { buffers_ = buffers; }

  std::uint32_t* buffer(int index) { return buffers_[index]; }
  void add_coverage(const TileMask& mask);

  /// Stores what is open of the buffers that the canvas has borrowed.
  void give_back();

  /// Copies the tile to its place in the frame, and returns how many of its pixels were covered.
  std::uint64_t write_out(const Workload& work, Frame& frame);

 private:
  [[nodiscard]] ShortRows borrowed_rows(int index) const;

  WalkerKernels kernels_;
  Canvas* canvas_ = nullptr;
  std::size_t index_ = 0;
  Rect area_;
  bool keeps_ = false;
  std::array<std::uint32_t*, kTileBuffers> buffers_{};  ///< Null until opened.
  TileMask* covered_ = nullptr;                         ///< Null while no pixel is.
  AlignedVector<std::uint32_t> own_words_;
  TileMask own_covered_{};
};

}  // namespace retrobump
