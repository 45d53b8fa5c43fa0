// A frame dump: the chip's whole input at the moment a render starts (section 11).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/register_file.hpp"

namespace retrobump::pvr2 {

/// The 64-bit address past all that is written, and past all that a polygon reads as 0.
std::uint32_t end_of_textures(const VideoMemory& textures, std::span<const Draw> draws);

// The registers of one of our own frames, but for those that say where its lists are.
void set_shading_registers(const FrameState& state, const TextureRegisters& textures,
                           RegisterFile& file);
void set_output_registers(const FrameState& state, std::uint32_t address, std::uint32_t line_bytes,
                          RegisterFile& file);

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
