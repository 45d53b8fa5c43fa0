// Animations that loop for ever, as GIF or lossless WebP.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/image.hpp"
#include "raster/colour.hpp"

namespace retrobump {

struct Animation {
  Size size;
  int frame_milliseconds = 40;  ///< A GIF counts in tens of them.
  std::string description;      ///< In UTF-8. It is stored in the file.
  /// Takes the file's bytes, piece by piece.
  std::function<void(std::string_view)> write;
};

/// Equal frames give equal bytes. Each function throws an Error if the format cannot hold them.
class AnimationWriter {
 public:
  virtual ~AnimationWriter() = default;

  /// The frame is opaque, and has the animation's size.
  virtual void add(const Image<Argb>& frame) = 0;
  virtual void finish() = 0;
};

/// Each frame is written at once. The pixels that change in it get 255 colours of their own, with
/// no dither, which would pass for a chip's.
std::unique_ptr<AnimationWriter> make_gif_writer(Animation animation);

/// Every pixel is kept. The file starts with its own length, so it is written only at the finish.
std::unique_ptr<AnimationWriter> make_webp_writer(Animation animation);

}  // namespace retrobump
