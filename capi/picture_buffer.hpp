// A caller's memory for a picture of 32-bit pixels.
#pragma once

#include <cstddef>
#include <cstdint>

#include "raster/frame.hpp"

namespace retrobump::capi {

class PictureBuffer {
 public:
  /// Throws an Error if the picture does not fit.
  PictureBuffer(Size picture, void* buffer, std::size_t stride, std::size_t size);

  void fill_with_words(const std::uint32_t* words) const;
  /// These two give the frame as the monitor shows it, and make no copy on the way.
  void fill_with_argb(const Frame& frame) const;
  void fill_with_rgba_bytes(const Frame& frame) const;

 private:
  void fill(const std::uint32_t* words, const auto& convert) const;
  void show(const Frame& frame, const auto& reorder) const;

  Size picture_;
  char* buffer_;
  std::size_t stride_;
};

}  // namespace retrobump::capi
