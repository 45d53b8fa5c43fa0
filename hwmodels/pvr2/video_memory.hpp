// The chip's 8 MB as a Device's textures see it, by 64-bit addresses.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "hwmodels/pvr2/texture_store.hpp"

namespace retrobump::pvr2 {

class VideoMemory {
 public:
  static constexpr std::uint32_t kBytes = kMemoryBytes;

  /// Throws an Error if the words do not fit.
  void write(std::uint32_t byte_address, std::span<const std::uint16_t> words);

  /// Up to the last one written.
  [[nodiscard]] std::span<const std::uint16_t> words() const { return words_; }

  /// The texture as it is now. Later writes leave it unchanged.
  std::shared_ptr<const Footprints> texture(TspWord tsp, TextureWord control);

  TextureRegisters registers;  ///< The palette, and the row length of stride textures.

 private:
  std::vector<std::uint16_t> words_;  ///< Grows to the highest word written; the rest reads as 0.
  TextureStore textures_;
};

}  // namespace retrobump::pvr2
