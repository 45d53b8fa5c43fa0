// What the live devices share.
#pragma once

#include <cstring>

#include "raster/error.hpp"
#include "raster/rasterizer.hpp"

namespace retrobump::capi {

/// 0 takes every core.
inline RasterOptions options_with(int threads) {
  if (threads < 0 || threads > 1024) throw Error("threads must be 0 to 1024");
  return {.threads = threads > 0 ? threads : available_cores()};
}

/// A caller's memory for a picture of 32-bit pixels.
class PictureBuffer {
 public:
  /// Throws an Error if the picture does not fit.
  PictureBuffer(Size picture, void* buffer, std::size_t stride, std::size_t size)
      : picture_(picture), buffer_(static_cast<char*>(buffer)), stride_(stride) {
    check_frame_size(picture);
    if (stride < row_bytes() || size < row_bytes() ||
        (size - row_bytes()) / stride + 1 < static_cast<std::size_t>(picture.height))
      throw Error("the buffer is too small; each row needs four bytes a pixel");
  }

  void fill(const Argb* pixels) const {
    for (std::size_t y = 0; y < static_cast<std::size_t>(picture_.height); ++y)
      std::memcpy(buffer_ + y * stride_, pixels + y * picture_.width, row_bytes());
  }

 private:
  [[nodiscard]] std::size_t row_bytes() const { return sizeof(Argb) * picture_.width; }

  Size picture_;
  char* buffer_;
  std::size_t stride_;
};

}  // namespace retrobump::capi
