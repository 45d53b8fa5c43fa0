#include "hwmodels/pvr2/video_memory.hpp"

#include <algorithm>

#include "raster/error.hpp"

namespace retrobump::pvr2 {

void VideoMemory::write(std::uint32_t byte_address, std::span<const std::uint16_t> words) {
  if (byte_address % 2 != 0 || std::uint64_t{byte_address} + words.size_bytes() > kBytes) {
    throw Error("a texture must start at an even address and end within the chip's 8 MB");
  }
  grow_to(words_, byte_address / 2 + words.size());
  const std::span target = std::span(words_).subspan(byte_address / 2, words.size());
  if (std::ranges::equal(words, target)) return;
  std::ranges::copy(words, target.begin());
  textures_.invalidate({byte_address, static_cast<std::uint32_t>(words.size_bytes())});
}

std::shared_ptr<const Footprints> VideoMemory::texture(TspWord tsp, TextureWord control) {
  return textures_.find(tsp, control, registers, [&](std::uint32_t address) -> std::uint16_t {
    return address / 2 < words_.size() ? words_[address / 2] : 0;
  });
}

}  // namespace retrobump::pvr2
