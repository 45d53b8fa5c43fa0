#include "hwmodels/pvr2/chip.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "hwmodels/pvr2/pixel_stages.hpp"
#include "hwmodels/pvr2/tiles/frame_job.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr std::uint32_t kMemoryWords = kMemoryBytes / 4;

void check_range(std::uint32_t address, std::size_t count) {
  if (address > kMemoryBytes || count > kMemoryBytes - address)
    throw Error("the bytes do not lie within the chip's 8 MiB; check the address and the count");
}

/// The chip reads a NaN as an infinity. Neither may reach our arithmetic, whose NaNs differ by CPU.
float finite_register(const RegisterFile& registers, Register name) {
  constexpr float kLargest = 0x1p125F;
  const float value = registers.real(name);
  return std::abs(value) < kLargest ? value : std::copysign(kLargest, value);
}

FrameRegisters frame_registers_of(const RegisterFile& file) {
  using enum Register;
  const RegisterWord offsets = file.at(half_offset);
  const RegisterWord sorting = file.at(span_sort_cfg);
  FrameRegisters registers{.table_fog_colour = file.at(fog_col_ram).word,
                           .vertex_fog_colour = file.at(fog_col_vert).word,
                           .fog_density = file.at(fog_density).bits(15, 0),
                           .clamp_least = file.at(fog_clamp_min).word,
                           .clamp_most = file.at(fog_clamp_max).word,
                           .alpha_reference = file.at(pt_alpha_ref).bits(7, 0),
                           .punch_through_chunk = file.at(isp_feed_cfg).bits(13, 4),
                           .shadow_scale = file.at(fpu_shad_scale).bits(7, 0),
                           .perpendicular = std::abs(finite_register(file, fpu_perp_val)),
                           .isp_offset = offsets.bit(0) ? 0.5F : 0,
                           .tsp_samples_centres = offsets.bit(1),
                           .shifts_half_texel = offsets.bit(2),
                           .span_sorting = !sorting.bit(0)  ? SpanSorting::none
                                           : sorting.bit(8) ? SpanSorting::by_strip
                                                            : SpanSorting::by_triangle};
  for (int entry = 0; entry < FogTable::kEntries; ++entry)
    registers.fog_table.entries[entry] = static_cast<std::uint16_t>(file.at(fog_table, entry).word);
  return registers;
}

TextureRegisters texture_registers_of(const RegisterFile& file) {
  TextureRegisters registers{{file.at(Register::text_control)},
                             file.at(Register::pal_ram_ctrl).choice<PaletteFormat>(1, 0)};
  for (int entry = 0; std::uint32_t & colour : registers.palette)
    colour = file.at(Register::palette_ram, entry++).word;
  return registers;
}

}  // namespace

Tag background_of(const RegisterFile& registers) {
  const RegisterWord tag = registers.at(Register::isp_backgnd_t);
  return Tag::of(tag.bits(23, 3), tag.bits(2, 0), tag.bits(27, 24));
}

Chip::Chip() : words_(kMemoryWords + ListMemory::kSpareWords) {}

std::span<const std::uint8_t> Chip::memory() const {
  return {reinterpret_cast<const std::uint8_t*>(words_.data()), kMemoryBytes};
}

std::span<std::uint8_t> Chip::writable_memory() {
  return {reinterpret_cast<std::uint8_t*>(words_.data()), kMemoryBytes};
}

void Chip::invalidate(std::uint32_t address, std::uint32_t count, bool is_64_bit_address) {
  // A stretch of one bank is spread over twice as many 64-bit addresses.
  const std::uint32_t first = is_64_bit_address ? address : address % kBankBytes / 4 * 8;
  const std::uint32_t length = is_64_bit_address ? count : 2 * (count + address % 4) + 6;
  textures_.invalidate({first, length});
  if (first + length > kMemoryBytes) textures_.invalidate({0, first + length - kMemoryBytes});
}

void Chip::write(std::uint32_t address, std::span<const std::uint8_t> bytes) {
  constexpr std::size_t kPage = 4096;
  check_range(address, bytes.size());
  for (std::size_t done = 0; done < bytes.size(); done += kPage) {
    const auto count = static_cast<std::uint32_t>(std::min(kPage, bytes.size() - done));
    const auto first = static_cast<std::uint32_t>(address + done);
    std::uint8_t* const target = &writable_memory()[first];
    if (std::memcmp(target, &bytes[done], count) == 0) continue;
    std::memmove(target, &bytes[done], count);
    invalidate(first, count, false);
  }
}

void Chip::read(std::uint32_t address, std::span<std::uint8_t> bytes) const {
  check_range(address, bytes.size());
  std::ranges::copy(memory().subspan(address, bytes.size()), bytes.begin());
}

ListMemory Chip::list_memory(const RegisterFile& registers) const {
  return {words_.data(), kMemoryWords - 1,
          at_bit(18, registers.at(Register::param_base).bits(23, 20)), 0,
          registers.at(Register::fpu_shad_scale).bit(8)};
}

std::vector<RegionEntry> Chip::region_entries(const RegisterFile& registers) const {
  constexpr std::size_t kMostEntries = 8192;
  const bool has_six_words = registers.at(Register::fpu_param_cfg).bit(21);
  std::uint32_t index = registers.at(Register::region_base).word / 4;
  const auto next_word = [&] { return RegisterWord{words_[index++ % kMemoryWords]}; };
  std::vector<RegionEntry> entries;
  while (entries.size() < kMostEntries) {
    const RegisterWord control = next_word();
    RegionEntry& entry = entries.emplace_back(RegionEntry{
        kTileSide * control.bits(7, 2), kTileSide * control.bits(13, 8), control.bit(30),
        has_six_words ? control.bit(29) : registers.at(Register::isp_feed_cfg).bit(0),
        !control.bit(28)});
    for (int list = 0; list < (has_six_words ? kObjectLists : kPunchThroughList); ++list) {
      if (const RegisterWord pointer = next_word(); !pointer.bit(31))
        entry.lists[list] = pointer.bits(23, 2);
    }
    if (control.bit(31)) return entries;
  }
  throw Error(
      "the region array has no last entry; is the memory in 32-bit order, and saved as a render "
      "started?");
}

void Chip::render(const RegisterFile& registers, Variant variant, Rasterizer& rasterizer,
                  Frame& frame) {
  const FrameBuffer buffer(registers);
  const std::vector<RegionEntry> entries = region_entries(registers);
  const FrameRegisters frame_registers = frame_registers_of(registers);
  const TextureRegisters texture_registers = texture_registers_of(registers);
  variant.cull_threshold = std::max(variant.cull_threshold,
                                    std::abs(finite_register(registers, Register::fpu_cull_val)));
  std::copy_n(words_.begin(), ListMemory::kSpareWords, words_.begin() + kMemoryWords);  // they wrap
  frame.reset(buffer.size(), layout_of(buffer.packing.mode), 32);
  places_.assign(entries.size(), {});
  grow_to(colours_, entries.size());
  if (frame.wants_depth) grow_to(depths_, entries.size());

  const auto texture_of = [&](const Polygon& polygon) {
    return textures_.find(polygon.tsp, polygon.texture_word, texture_registers,
                          [this](std::uint32_t address) {
                            const std::uint32_t word = words_[from_64_bit_address(address) / 4];
                            return static_cast<std::uint16_t>(word >> address % 4 * 8);
                          });
  };
  const auto keep = [&](const FinishedTile& tile) {
    places_[tile.entry] = {true, tile.left, tile.top};
    colours_[tile.entry] = tile.colours;
    if (frame.wants_depth) tile.copy_depths(0, std::span(depths_[tile.entry]).first(kTilePixels));
  };

  Watch watch = rasterizer.watch();
  PixelHistory* const watched = watch.history;
  PixelHistory at_source;
  if (watched != nullptr) {
    const auto [x, y] = buffer.source_of(watched->x, watched->y);
    at_source = {x, y};
    watch.history = &at_source;
  }
  renderer_.draw({.memory = list_memory(registers),
                  .entries = entries,
                  .registers = frame_registers,
                  .variant = variant,
                  .background = background_of(registers),
                  .background_depth = finite_register(registers, Register::isp_backgnd_d),
                  .counted = Rect::of(frame.size),
                  .most_work = most_work,
                  .texture_of = texture_of,
                  .finish = keep},
                 rasterizer, watch, frame);
  if (watched != nullptr) {
    watched->entries = std::move(at_source.entries);
    if (buffer.vertical_factor != FrameBuffer::kUnscaled || buffer.halves_width) {
      watched->entries.push_back(
          {entries.size(),
           0,
           {{"scaler", "SCALER_CTL", NumberKind::word, {registers.at(Register::scaler_ctl).word}},
            {"scaler",
             "the history above is of pixel",
             NumberKind::integer,
             {at_source.x, at_source.y}}},
           "The scaler mixes neighbouring pixels"});
    }
  }

  std::vector<WrittenTile> tiles;
  tiles.reserve(places_.size());
  for (std::size_t entry = 0; const auto [is_written, left, top] : places_) {
    if (is_written)
      tiles.push_back({left, top, &colours_[entry], frame.wants_depth ? &depths_[entry] : nullptr});
    ++entry;
  }
  scaler_.write(buffer, tiles, rasterizer.backend(), rasterizer.pool(), writable_memory(), frame);
  const std::uint32_t last_line = (buffer.clip.bottom - 1) * buffer.line_bytes;
  invalidate(buffer.address, last_line + buffer.clip.right * bytes_of(buffer.packing.mode),
             buffer.is_texture);
}

}  // namespace retrobump::pvr2
