#include "capi/picture_buffer.hpp"

#include <cstring>
#include <functional>
#include <string>

#include "raster/error.hpp"

namespace retrobump::capi {

PictureBuffer::PictureBuffer(Size picture, void* buffer, std::size_t stride, std::size_t size)
    : picture_(picture), buffer_(static_cast<char*>(buffer)), stride_(stride) {
  check_frame_size(picture);
  const std::size_t row = sizeof(Argb) * picture.width;
  if (stride < row || size < row ||
      (size - row) / stride + 1 < static_cast<std::size_t>(picture.height)) {
    throw Error(std::to_string(size) + " bytes with a stride of " + std::to_string(stride) +
                " cannot hold " + std::to_string(picture.height) + " rows of " +
                std::to_string(row) + " bytes");
  }
}

// The buffer need not be aligned.
void PictureBuffer::fill(const std::uint32_t* words, const auto& convert) const {
  const auto [width, height] = picture_;
  for (int y = 0; y < height; ++y, words += width) {
    char* const row = buffer_ + y * stride_;
    for (int x = 0; x < width; ++x) {
      const std::uint32_t pixel = convert(words[x]);
      std::memcpy(row + x * sizeof pixel, &pixel, sizeof pixel);
    }
  }
}

void PictureBuffer::show(const Frame& frame, const auto& reorder) const {
  if (frame.layout[kBlue] == 8) {
    return fill(frame.colour.data(),
                [&, black = frame.shown(0)](Argb word) { return reorder(word | black); });
  }
  fill(frame.colour.data(), ShownWords(frame, reorder));
}

void PictureBuffer::fill_with_words(const std::uint32_t* words) const {
  fill(words, std::identity());
}

void PictureBuffer::fill_with_argb(const Frame& frame) const { show(frame, std::identity()); }

void PictureBuffer::fill_with_rgba_bytes(const Frame& frame) const {
  show(frame, [](Argb colour) { return swap_red_and_blue(colour); });
}

}  // namespace retrobump::capi
