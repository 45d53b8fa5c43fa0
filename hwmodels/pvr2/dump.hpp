// A frame dump: the chip's whole input at the moment a render starts (section 11).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/register_file.hpp"

namespace retrobump::pvr2 {

struct Dump {
  /// Takes the two parts as files hold them, once inflated. Throws an Error for a wrong size.
  static Dump of_parts(std::string memory, std::string_view registers);
  /// One of our own frames, laid out as the Tile Accelerator would. Of the variant, a dump holds
  /// only the cull threshold. Throws an Error if the frame does not fit the chip.
  static Dump of_frame(const FrameState& state, const VideoMemory& textures,
                       std::span<const Draw> draws);

  [[nodiscard]] std::span<const std::uint8_t> bytes() const {
    return {reinterpret_cast<const std::uint8_t*>(memory.data()), memory.size()};
  }

  std::string memory;  ///< kMemoryBytes, in 32-bit order.
  RegisterFile registers;
};

}  // namespace retrobump::pvr2
