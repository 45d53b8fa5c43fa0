#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "base/aligned_vector.hpp"
#include "base/image.hpp"
#include "raster/colour.hpp"

namespace retrobump {

/// The longest side of a frame. Edge functions and the chips' iterators fit 32 bits up to here.
inline constexpr int kMaxFrameSide = 8192;

/// Throws an Error unless both sides are 1..kMaxFrameSide.
void check_frame_size(Size size);

/// A finished frame buffer: one native word for each pixel, in rows from the top.
struct Frame {
  Size size;
  PixelLayout layout = kXrgb8888;
  AlignedVector<std::uint32_t> colour;
  /// The video output puts as many of this number's low bits as fit under each narrow colour
  /// channel. Without it, a channel is widened by repeating its top bits.
  std::optional<int> low_bits;

  bool wants_depth = false;            ///< Set before drawing to have `depth` filled.
  AlignedVector<std::uint32_t> depth;  ///< In the chip's own format.
  int depth_bits = 16;                 ///< 32 means the bits of a float.

  std::uint64_t covered_pixels = 0;     ///< Pixels that at least one triangle touched.
  std::uint64_t skipped_triangles = 0;  ///< Triangles outside the range that the model covers.

  /// Makes room for a picture, which is left unwritten, and starts the counts again.
  void reset(Size new_size, PixelLayout new_layout, int new_depth_bits);
  /// One of `colour`'s words as the monitor shows it.
  [[nodiscard]] Argb shown(std::uint32_t word) const;
  [[nodiscard]] Image<Argb> to_image() const;
  /// The top 16 bits of each depth.
  [[nodiscard]] Image<std::uint16_t> depth_image() const;
};

/// Frame::shown() for the words of a 16-bit frame. Each bit that is shown is a constant or a copy
/// of one stored bit, so a word's two bytes can be looked up apart.
class ShownWords {
 public:
  /// `reorder` may move a colour's bits about.
  template <class Reorder = std::identity>
  explicit ShownWords(const Frame& frame, const Reorder& reorder = {}) {
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      low_[byte] = reorder(frame.shown(byte));
      high_[byte] = reorder(frame.shown(byte << 8));
    }
  }

  Argb operator()(std::uint32_t word) const { return low_[word & 255] | high_[word >> 8 & 255]; }

 private:
  std::array<Argb, 256> low_{}, high_{};
};

}  // namespace retrobump
