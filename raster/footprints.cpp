#include "raster/footprints.hpp"

#include <algorithm>
#include <bit>

namespace retrobump {

TextureShape TextureShape::of(Size size) {
  return {std::countr_zero(static_cast<unsigned>(size.width)),
          std::countr_zero(static_cast<unsigned>(size.height))};
}

void Footprints::assign(std::span<const Image<Argb>> images, Wrap wrap_u, Wrap wrap_v) {
  find_sources(images);
  const std::size_t largest = images.front().size.area();
  const auto faces =
      static_cast<std::size_t>(std::ranges::count(images, images.front().size, &Image<Argb>::size));
  // A load takes four words, whatever an entry holds.
  words_.resize((((1 + faces) * largest) << log2_entry_words()) + 3);
  for (std::size_t index = 0; const Image<Argb>& image : images) {
    write_image(image, index < faces ? (1 + index) * largest : image.size.area(), wrap_u, wrap_v);
    ++index;
  }
}

void Footprints::find_sources(std::span<const Image<Argb>> images) {
  const Argb first = images.front().pixels.front();
  Argb varies = 0;
  Argb differs_from_blue = 0;
  for (const Image<Argb>& image : images) {
    for (const Argb texel : image.pixels) {
      varies |= texel ^ first;
      differs_from_blue |= texel ^ (texel & 255) * 0x01010101;
    }
  }
  channels_stored_ = 0;
  for (const Channel channel : kAllChannels) {
    if (channel_of(varies, channel) == 0) {
      sources_[channel] = {-1, channel_of(first, channel)};
    } else if (channel != kBlue && channel_of(differs_from_blue, channel) == 0) {
      sources_[channel] = sources_[kBlue];
    } else {
      channel_in_word_[channels_stored_] = channel;
      sources_[channel] = {channels_stored_++, 0};
    }
  }
}

void Footprints::write_image(const Image<Argb>& image, std::size_t first_entry, Wrap wrap_u,
                             Wrap wrap_v) {
  const auto [width, height] = image.size;
  const std::size_t entry_words = std::size_t{1} << log2_entry_words();
  for (int y = 0; y < height; ++y) {
    const Argb* upper = &image.at(0, y);
    const Argb* lower = &image.at(0, y + 1 < height ? y + 1 : wrap_v == Wrap::repeat ? 0 : y);
    std::uint32_t* row = &words_[(first_entry + static_cast<std::size_t>(y) * width) * entry_words];
    for (int word = 0; word < channels_stored_; ++word) {
      const int shift = 8 * channel_in_word_[word];
      const auto column = [&](int x) {
        return (upper[x] >> shift & 255) | (lower[x] >> shift & 255) << 16;
      };
      std::uint32_t right = column(wrap_u == Wrap::repeat ? 0 : width - 1);
      for (int x = width - 1; x >= 0; --x) {
        const std::uint32_t left = column(x);
        row[x * entry_words + word] = left | right << 8;
        right = left;
      }
    }
  }
}

}  // namespace retrobump
