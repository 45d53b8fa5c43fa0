// From finished tiles to the frame buffer: the two scalers, the clip and the packing (section 9).
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/thread_pool.hpp"
#include "hwmodels/pvr2/register_file.hpp"
#include "hwmodels/pvr2/tiles/isp_kernels.hpp"
#include "raster/frame.hpp"

namespace retrobump::pvr2 {

/// What the registers say about the write-out.
struct FrameBuffer {
  static constexpr int kUnscaled = 0x400;

  /// Throws an Error for values that the chip has no meaning for.
  explicit FrameBuffer(const RegisterFile& registers);

  /// The picture of section 11.1.
  [[nodiscard]] Size size() const;
  /// The pixel of the tiles that gives most to a pixel of the picture, if tiles go by columns.
  [[nodiscard]] std::array<int, 2> source_of(int x, int y) const;
  [[nodiscard]] bool filters() const { return vertical_factor > kUnscaled; }

  WriteOut packing;
  std::uint32_t address;
  bool is_texture;  ///< The address is a 64-bit one.
  std::uint32_t line_bytes;
  Rect clip;
  int vertical_factor;  ///< In 1024ths of a line.
  int first_position;   ///< P0, for a stream that begins in row 0.
  int coefficients;     ///< Y_COEFF
  bool halves_width;
};

/// One row of output, from the lines of one column of tiles.
struct ScaledLine {
  std::array<const std::uint32_t*, 4> lines;  ///< L(k - 1) to L(k + 2).
  int t;
  int smeared;  ///< 0 or 1 if that is G(k) or G(k + 1), whose pixels all take its first's value.
  int y;        ///< Where it goes. Its x is a multiple of the dither pattern's width.
};

/// Gives the packed words of the row's 32 pixels, or 16 if it is halved.
template <Backend B>
void scale_line(const FrameBuffer& buffer, const ScaledLine& line, std::uint32_t* words);

struct WrittenTile {
  int left, top;
  const TilePlane* colours;
  const TilePlane* depths;  ///< As a Frame has them. Null unless it wants them.
};

class Scaler {
 public:
  /// Writes the tiles to `memory`, in their order, and then reads the picture back into `frame`,
  /// which must have its size.
  void write(const FrameBuffer& buffer, std::span<const WrittenTile> tiles, Backend backend,
             ThreadPool& pool, std::span<std::uint8_t> memory, Frame& frame);

 private:
  /// The rows of a stream that go to the column of one of its tiles.
  struct Band {
    std::span<const WrittenTile> stream;
    int first_row, end_row;
    int first_position;
    int left, top;
    bool is_in_last_stream;
  };

  void add_bands(const FrameBuffer& buffer, std::span<const WrittenTile> stream, bool is_last);
  [[nodiscard]] bool bands_may_overlap(const FrameBuffer& buffer) const;
  static void write_band(const FrameBuffer& buffer, const Band& band, Backend backend,
                         std::span<std::uint8_t> memory, Frame& frame);

  std::vector<Band> bands_;
};

}  // namespace retrobump::pvr2
