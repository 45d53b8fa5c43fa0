#include "hwmodels/pvr2/dump.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "hwmodels/pvr2/pixel_stages.hpp"
#include "hwmodels/pvr2/tiles/list_builder.hpp"
#include "hwmodels/pvr2/tiles/scaler.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

std::vector<std::uint32_t> region_array_of(std::span<const RegionEntry> entries) {
  constexpr std::uint32_t kTopBit = 1U << 31;
  std::vector<std::uint32_t> words;
  for (const RegionEntry& entry : entries) {
    words.push_back((&entry == &entries.back() ? kTopBit : 0) | at_bit(29, entry.is_presorted) |
                    at_bit(8, entry.top / kTileSide) | at_bit(2, entry.left / kTileSide));
    for (const auto& first_word : entry.lists)
      words.push_back(first_word ? 4 * *first_word : kTopBit);
  }
  return words;
}

}  // namespace

Dump Dump::of_parts(std::string memory, std::string_view registers) {
  if (memory.size() == std::size_t{2} * kMemoryBytes) {
    throw Error(
        "it has 16 MiB of video memory, so it comes from a NAOMI arcade board; only the "
        "Dreamcast is modelled");
  }
  if (memory.size() != kMemoryBytes) {
    throw Error("its video memory has " + std::to_string(memory.size()) +
                " bytes, and a Dreamcast's has 8388608; save or copy it again");
  }
  if (registers.size() != 4096 && registers.size() != 8192 && registers.size() != 32768) {
    throw Error("its registers have " + std::to_string(registers.size()) +
                " bytes, and not 4096, 8192 or 32768; save or copy them again");
  }
  return {std::move(memory), RegisterFile::of(registers.data(), registers.size())};
}

void set_shading_registers(const FrameState& state, const TextureRegisters& textures,
                           RegisterFile& file) {
  using enum Register;
  const FrameRegisters& registers = state.registers;
  file.set(span_sort_cfg, 0x101);
  file.set(fpu_shad_scale, 0x100);
  file.set(fpu_cull_val, std::bit_cast<std::uint32_t>(state.variant.cull_threshold));
  file.set(fpu_param_cfg, 0x27df77);
  file.set(half_offset, 7);
  file.set(isp_backgnd_d, std::bit_cast<std::uint32_t>(state.background_depth));
  file.set(isp_feed_cfg, 0x800008 | at_bit(4, registers.punch_through_chunk));
  file.set(fog_col_ram, registers.table_fog_colour);
  file.set(fog_col_vert, registers.vertex_fog_colour);
  file.set(fog_density, registers.fog_density);
  file.set(fog_clamp_max, registers.clamp_most);
  file.set(fog_clamp_min, registers.clamp_least);
  file.set(pt_alpha_ref, registers.alpha_reference);
  for (int entry = 0; entry < FogTable::kEntries; ++entry)
    file.set(fog_table, registers.fog_table.entries[entry], entry);
  file.set(text_control, textures.control.word);
  file.set(pal_ram_ctrl, at_bit(0, textures.palette_format));
  for (int entry = 0; const std::uint32_t colour : textures.palette)
    file.set(palette_ram, colour, entry++);
}

void set_output_registers(const FrameState& state, std::uint32_t address, std::uint32_t line_bytes,
                          RegisterFile& file) {
  using enum Register;
  const auto [mode, dithers, kval, alpha_threshold] = state.output;
  file.set(fb_w_ctrl,
           at_bit(0, mode) | at_bit(3, dithers) | at_bit(8, kval) | at_bit(16, alpha_threshold));
  file.set(fb_w_linestride, line_bytes / 8);
  file.set(fb_w_sof1, address);
  file.set(fb_x_clip, at_bit(16, state.size.width - 1));
  file.set(fb_y_clip, at_bit(16, state.size.height - 1));
  file.set(scaler_ctl, FrameBuffer::kUnscaled);
  file.set(y_coeff, 0x8040);
}

std::uint32_t end_of_textures(const VideoMemory& textures, std::span<const Draw> draws) {
  std::uint32_t texture_bytes = static_cast<std::uint32_t>(textures.words().size_bytes());
  for (const Draw& draw : draws) {
    check(draw.polygon);
    if (!draw.polygon.isp.is_textured()) continue;
    const auto [first, count] =
        source_of(draw.polygon.tsp, draw.polygon.texture_word, textures.registers);
    texture_bytes = std::max(texture_bytes, first + count);
  }
  return texture_bytes;
}

Dump Dump::of_frame(const FrameState& state, const VideoMemory& textures,
                    std::span<const Draw> draws) {
  constexpr std::uint32_t kLongestLine = 8 * 511;
  const std::uint32_t line_bytes = state.size.width * bytes_of(state.output.mode);
  if (line_bytes % 8 != 0 || line_bytes > kLongestLine || state.size.height > 1024) {
    throw Error(
        "the chip's frame has up to 1024 lines of up to 4088 bytes, in whole 8s; choose a size "
        "such as 640x480");
  }

  // Textures fill both banks from their starts. The frame buffer follows them in the second bank,
  // and the lists take what is left.
  const std::uint32_t texture_bytes = end_of_textures(textures, draws);
  const std::uint32_t in_each_bank = (texture_bytes + 63) / 64 * 32;
  const std::uint32_t frame_buffer = kBankBytes + in_each_bank;
  const std::uint32_t frame_buffer_end = frame_buffer + line_bytes * state.size.height;
  if (frame_buffer_end > kMemoryBytes)
    throw Error("the frame buffer does not fit beside the textures; use a smaller frame or maps");
  ListBuilder lists = ListBuilder::within(
      {{in_each_bank / 4, kBankBytes / 4}, {frame_buffer_end / 4, kMemoryBytes / 4}}, state);
  for (const Draw& draw : draws) lists.add(draw.polygon, draw);
  const std::uint32_t region_array = lists.append(region_array_of(lists.finish()));

  Dump dump{std::string(kMemoryBytes, '\0')};
  std::memcpy(dump.memory.data(), lists.words().data(),
              std::min<std::size_t>(lists.words().size_bytes(), kMemoryBytes));
  for (std::uint32_t address = 0; const std::uint16_t word : textures.words()) {
    std::memcpy(&dump.memory[from_64_bit_address(address)], &word, sizeof word);
    address += sizeof word;
  }
  const Tag background = lists.background();
  dump.registers.set(Register::region_base, 4 * region_array);
  dump.registers.set(Register::isp_backgnd_t,
                     at_bit(24, background.bits(3, 0)) | at_bit(3, background.offset()));
  set_shading_registers(state, textures.registers, dump.registers);
  set_output_registers(state, frame_buffer, line_bytes, dump.registers);
  return dump;
}

}  // namespace retrobump::pvr2
