// The chip's registers as a dump holds them, and its two views of memory (section 11).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "hwmodels/pvr2/registers.hpp"
#include "hwmodels/pvr2/texture_store.hpp"

namespace retrobump::pvr2 {

inline constexpr std::uint32_t kBankBytes = kMemoryBytes / 2;

/// The 32-bit address of the byte at a 64-bit one, in which the banks alternate every four bytes.
constexpr std::uint32_t from_64_bit_address(std::uint32_t address) {
  return (address >> 2 & 1) * kBankBytes + address % kMemoryBytes / 8 * 4 + address % 4;
}

/// Byte offsets, under the chip's own names.
enum class Register {
  param_base = 0x020,
  region_base = 0x02c,
  span_sort_cfg = 0x030,
  fb_r_ctrl = 0x044,
  fb_w_ctrl = 0x048,
  fb_w_linestride = 0x04c,
  fb_w_sof1 = 0x060,
  fb_x_clip = 0x068,
  fb_y_clip = 0x06c,
  fpu_shad_scale = 0x074,
  fpu_cull_val = 0x078,
  fpu_param_cfg = 0x07c,
  half_offset = 0x080,
  fpu_perp_val = 0x084,
  isp_backgnd_d = 0x088,
  isp_backgnd_t = 0x08c,
  isp_feed_cfg = 0x098,
  fog_col_ram = 0x0b0,
  fog_col_vert = 0x0b4,
  fog_density = 0x0b8,
  fog_clamp_max = 0x0bc,
  fog_clamp_min = 0x0c0,
  text_control = 0x0e4,
  scaler_ctl = 0x0f4,
  pal_ram_ctrl = 0x108,
  y_coeff = 0x118,
  pt_alpha_ref = 0x11c,
  fog_table = 0x200,
  palette_ram = 0x1000,
};

struct RegisterFile {
  /// From little-endian words. Those that are missing count as 0.
  static RegisterFile of(const void* bytes, std::size_t size) {
    RegisterFile file;
    std::memcpy(file.words.data(), bytes, std::min(size, sizeof file.words));
    return file;
  }

  /// `entry` counts within a table.
  [[nodiscard]] RegisterWord at(Register name, int entry = 0) const {
    return {words[static_cast<int>(name) / 4 + entry]};
  }
  [[nodiscard]] float real(Register name) const { return std::bit_cast<float>(at(name).word); }
  void set(Register name, std::uint32_t word, int entry = 0) {
    words[static_cast<int>(name) / 4 + entry] = word;
  }

  std::array<std::uint32_t, 2048> words{};
};

}  // namespace retrobump::pvr2
