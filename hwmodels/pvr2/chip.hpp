// The whole chip, as an emulator has it: video memory and registers in, a frame out.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hwmodels/pvr2/register_file.hpp"
#include "hwmodels/pvr2/tiles/list_renderer.hpp"
#include "hwmodels/pvr2/tiles/scaler.hpp"

namespace retrobump::pvr2 {

/// It keeps decoded textures and compiled programs from frame to frame.
class Chip {
 public:
  /// The memory holds zeros.
  Chip();

  /// By 32-bit addresses, as in a dump. Only textures whose bytes really change are decoded again,
  /// so a caller that does not know what changed may write it all. Throws an Error if the bytes do
  /// not fit.
  void write(std::uint32_t address, std::span<const std::uint8_t> bytes);
  void read(std::uint32_t address, std::span<std::uint8_t> bytes) const;
  [[nodiscard]] std::span<const std::uint8_t> memory() const;

  /// Draws the lists that the registers point to into the memory, and then reads the picture back.
  /// The variant's cull threshold counts only if it is above the register's. Throws an Error for
  /// registers or lists that make no sense, and the memory is then as it was.
  void render(const RegisterFile& registers, Variant variant, Rasterizer& rasterizer, Frame& frame);

  /// Where the lists are, and the region array. The second throws an Error if it has no end.
  [[nodiscard]] ListMemory list_memory(const RegisterFile& registers) const;
  [[nodiscard]] std::vector<RegionEntry> region_entries(const RegisterFile& registers) const;

  /// A frame that takes more is refused. The game-like test frames take under a hundredth of this.
  std::uint64_t most_work = 1 << 28;

 private:
  struct Place {
    bool is_written = false;
    int left = 0, top = 0;
  };

  std::span<std::uint8_t> writable_memory();
  void invalidate(std::uint32_t address, std::uint32_t count, bool is_64_bit_address);

  std::vector<std::uint32_t> words_;
  TextureStore textures_;
  ListRenderer renderer_;
  Scaler scaler_;
  /// For each region entry.
  std::vector<Place> places_;
  AlignedVector<TilePlane> colours_, depths_;
};

/// The primitive that ISP_BACKGND_T names.
Tag background_of(const RegisterFile& registers);

}  // namespace retrobump::pvr2
