// Where writes go, and what reads give: sections 1, 13 and 20.
#include "hwmodels/voodoo/bus.hpp"

#include <cstring>
#include <utility>

#include "raster/error.hpp"

namespace retrobump::voodoo {
namespace {

constexpr std::uint32_t kNothingThere = 0xffffffff;
// Bits of an address among the registers.
constexpr std::uint32_t kSwappedFifo = 1 << 18;
constexpr std::uint32_t kSwappedRegisters = 1 << 20;
constexpr std::uint32_t kFifoWindow = 1 << 21;

constexpr auto kFromAlternateMap = [] {
  std::array<std::uint16_t, 256> offsets{};
  for (std::uint32_t word = 0; word < offsets.size(); ++word)
    offsets[word] = static_cast<std::uint16_t>(from_alternate_map(4 * word));
  return offsets;
}();

std::size_t bytes_of(int mib) {
  if (mib != 1 && mib != 2 && mib != 4) {
    throw Error("a Voodoo's memory cannot have " + std::to_string(mib) + " MiB; choose 1, 2 or 4");
  }
  return static_cast<std::size_t>(mib) << 20;
}

constexpr bool lies_in(std::uint32_t offset, std::uint32_t first, std::uint32_t last) {
  return offset >= first && offset <= last;
}

constexpr bool is_voodoo2_register(std::uint32_t offset) {
  return offset == kInterruptControl || offset == kChromaRange || offset == kInterruptCommand ||
         lies_in(offset, kFifoBase, kFifoHoles) || lies_in(offset, kBeamPosition, kTextureMode - 4);
}

constexpr bool is_init_register(std::uint32_t offset) {
  return offset == kFbiInit4 || lies_in(offset, kFbiInit0, kFbiInit3) ||
         lies_in(offset, kFbiInit5, kFbiInit7);
}

/// The others read as all ones.
constexpr bool reads_back(std::uint32_t offset) {
  return offset == kInterruptControl || lies_in(offset, kFbzColorPath, kClipTopBottom) ||
         lies_in(offset, kStipple, kColor1) || lies_in(offset, kFifoBase, kFifoHoles) ||
         lies_in(offset, kBackPorch, kVideoDimensions) || is_init_register(offset) ||
         lies_in(offset, kBlitter, kBlitCommand);
}

constexpr bool bypasses_fifo(std::uint32_t offset) {
  return offset == kInterruptControl ||
         (lies_in(offset, kFifoBase, kFbiInit7) && offset != kClutData);
}

}  // namespace

Bus::Bus(const Card& card, Rasterizer& rasterizer, Variant variant)
    : card_(card),
      variant_(variant),
      memory_(bytes_of(card.frame_buffer_mib)),
      marks_(is_voodoo2() ? memory_.words().size() / 2 : 0),
      tmus_{TextureUnit(bytes_of(card.texture_mib[0])),
            TextureUnit(bytes_of(card.texture_mib[card.texture_units() - 1]))},
      queue_(rasterizer, memory_) {
  held_.fbi[kFbiInit0] = 0x410;
  held_.fbi[kFbiInit1] = 0x201102;
  held_.fbi[kFbiInit2] = 0x80000040;
  held_.fbi[kFbiInit3] = 0x1e4000;
  held_.fbi[kFbiInit4] = 1;
  held_.layout = Layout::of(card.chip, held_.fbi);
}

Bus::Bus(const PlainFrame& plain, Variant variant, Rasterizer& rasterizer, Frame& frame)
    : card_{plain.chip},
      plain_(plain),
      variant_(variant),
      memory_(0),
      marks_(0),
      queue_(rasterizer, frame, plain.size) {}

void Bus::finish() {
  if (!plain_) return flush();
  if (!std::exchange(is_finished_, true)) queue_.finish();
}

void Bus::check_address(std::uint32_t address, std::uint32_t alignment) {
  if ((address & (alignment - 1)) != 0)
    throw Error("a bus address must be a multiple of " + std::to_string(alignment));
  if (address >= kEndOfAddresses && !plain_)
    throw Error("a bus address must be below 0x1000000; count it from the card's base");
  if (is_finished_) throw Error("the frame is finished; start another");
  if (is_in_swap_) throw Error("the card is in the middle of a swap; use it after on_swap returns");
  is_fresh_ = false;
}

void Bus::write(std::uint32_t address, std::uint32_t data) {
  // Nine writes in ten are a triangle's parameters or words for the FIFO, and skip the general way.
  const bool is_ordinary = (address & (3 | -kFrameBufferSpace | kSwappedRegisters)) == 0 &&
                           !(is_fresh_ || is_finished_ || is_in_swap_ || sink_);
  if (!is_ordinary) return write_anywhere(address, data);
  if (!has_fifo_on()) return write_register(address, data);
  (address & (kFifoWindow | kSwappedFifo)) == kFifoWindow ? write_fifo(address, data)
                                                          : write_anywhere(address, data);
}

[[gnu::noinline]] void Bus::write_anywhere(std::uint32_t address, std::uint32_t data) {
  check_address(address, 4);
  if (sink_) note('w', address, data);
  if (address >= kFrameBufferSpace) return write_memory(address, data, 0xffffffff);
  if (has_fifo_on() && (address & kFifoWindow) != 0)
    return write_fifo(address, (address & kSwappedFifo) != 0 ? reverse_bytes(data) : data);
  if ((address & kSwappedRegisters) != 0 && is_voodoo2() && held_.fbi.fields(kFbiInit0).bit(3))
    data = reverse_bytes(data);
  if (!has_fifo_on() || bypasses_fifo(register_of(address))) write_register(address, data);
  if (has_fifo_on()) run_fifo();
}

void Bus::write_half(std::uint32_t address, std::uint16_t data) {
  check_address(address, 2);
  if (sink_) note('h', address, data);
  const std::uint32_t shift = 8 * (address & 2);
  if (address >= kFrameBufferSpace && address < kTextureSpace)
    write_lfb(address & ~3, std::uint32_t{data} << shift, 0xffffU << shift);
}

void Bus::write_memory(std::uint32_t address, std::uint32_t data, std::uint32_t enabled) {
  if (address < kTextureSpace) return write_lfb(address, data, enabled);
  const int tmu = RegisterWord{address}.bits(22, 21);
  if (tmu >= card_.texture_units()) return;
  if (!plain_ && held_.tmu[tmu].lod.uploads_directly())
    refuse("direct texture writes", "clear tLOD bit 27");
  tmus_[tmu].upload(held_.tmu[tmu], address, data);
}

[[gnu::flatten]] void Bus::write_register(std::uint32_t address, std::uint32_t data) {
  const Chips chips = Chips::of(address);
  std::uint32_t offset = register_of(address);
  if ((address & kAlternateMap) != 0 && held_.fbi.fields(kFbiInit3).bit(0))
    offset = kFromAlternateMap[offset / 4];
  if (offset < kFloatTriangleCommand && offset % kFloatParameters >= kVertexAx)
    return write_parameter(held_.triangle, chips, offset, data,
                           plain_ && plain_->has_wide_vertices);
  if (lies_in(offset, kSetupMode, kSetupContinue - 4) && offset != kSetupPackedColour &&
      chips.fbi() && is_voodoo2()) {
    held_.fbi[offset] = data;
  } else {
    write_control(chips, offset, data);
  }
}

[[gnu::noinline]] void Bus::write_control(Chips chips, std::uint32_t offset, std::uint32_t data) {
  if (offset >= kTextureMode) {
    for (int tmu = 0; tmu < card_.texture_units(); ++tmu) {
      if (chips.tmu(tmu)) write_tmu(tmu, offset, data);
    }
    return;
  }
  if (!is_voodoo2() && is_voodoo2_register(offset)) return;
  if (chips.fbi()) {
    if (!run_command(offset, data)) write_fbi(offset, data);
  } else if (!plain_) {
    if (offset == kChromaRange && ChromaRange{{data}}.is_on())
      refuse("chroma keying inside a TMU", "send chromaRange to the frame-buffer chip");
    run_command(offset, data);
  }
}

bool Bus::run_command(std::uint32_t offset, std::uint32_t data) {
  switch (offset) {
    case kTriangleCommand:
    case kFloatTriangleCommand:
      held_.triangle.extras[HeldTriangle::kCommand] = static_cast<std::int32_t>(data);
      draw_triangle();
      return true;
    case kSetupBegin: held_.setup.begin(held_.fbi); return true;
    case kSetupContinue:
      with_float_mode(FloatMode::ieee, [&] {
        if (held_.setup.advance(held_.fbi, held_.triangle)) draw_triangle();
      });
      return true;
    case kFastFillCommand: fast_fill(); return true;
    case kSwapCommand:
      if (!plain_) swap_buffers({data});
      return true;
    case kNoOperation:
      if ((data & 1) != 0 && !plain_) {
        settle_counters();
        for (std::uint32_t counter = kPixelsIn; counter <= kPixelsOut; counter += 4)
          held_.fbi[counter] = 0;
      }
      if ((data & 2) != 0) held_.fbi[kTrianglesOut] = 0;
      return true;
    default: return false;
  }
}

void Bus::write_fbi(std::uint32_t offset, std::uint32_t data) {
  if (is_init_register(offset)) return write_init(offset, data);
  if (lies_in(offset, kPixelsIn, kPixelsOut) || offset == kTrianglesOut) return;
  if (!is_voodoo2()) {
    if (offset == kFbzColorPath) data &= 0x0fffffff;
    if (offset == kFbzMode) data &= 0x1fffff;
    if (offset == kFogMode) data &= 0x3f;
  }
  if (std::exchange(held_.fbi[offset], data) != data && offset < kFifoBase) {
    is_draw_stale_ = true;
    if (offset >= kFogTable) fog_table_.reset();
  }
  const RegisterWord word{data};
  if (offset == kSetupPackedColour) {
    for (std::uint32_t to = kSetupRed; const Channel channel : {kRed, kGreen, kBlue, kAlpha}) {
      held_.fbi[to] = std::bit_cast<std::uint32_t>(static_cast<float>(channel_of(data, channel)));
      to += 4;
    }
  }
  if (plain_) return;
  switch (offset) {
    case kDacData: return write_dac(word);
    case kClutData:
      if (word.bits(29, 24) <= 32 && !held_.fbi.fields(kFbiInit1).bit(8))
        held_.gamma[word.bits(29, 24)] = word.bits(23, 0);
      return;
    case kBlitDestination:
    case kBlitSize:
    case kBlitCommand:
      if (word.bit(31)) blit();
      return;
    case kInterruptCommand: refuse("interrupts", "leave out userIntrCMD (0x13c)");
    case kFifoBump:
      if (data != 0 && has_fifo_on()) refuse("software bumping of the FIFO", "let it count holes");
      return;
    default: return;
  }
}

void Bus::write_init(std::uint32_t offset, std::uint32_t data) {
  if (plain_ ? offset != kFbiInit3 : (held_.init_enable & 1) == 0) return;
  const Layout before = Layout::of(card_.chip, held_.fbi);
  held_.fbi[offset] = data;
  is_draw_stale_ = true;
  if (const Layout after = Layout::of(card_.chip, held_.fbi); after != before) {
    held_.layout = after;
    if (held_.front >= after.colour_buffers) held_.front = 0;
    if (held_.back >= after.colour_buffers) held_.back = 0;
  }
  if (offset == kFbiInit0 && RegisterWord{data}.bit(1)) {
    run_command(kNoOperation, 3);
    held_.fbi[kChromaRange] = 0;
  }
}

void Bus::write_tmu(int tmu, std::uint32_t offset, std::uint32_t data) {
  if (offset >= kNccTables) {
    constexpr int kWords = std::tuple_size_v<NccTable>;
    const int word = static_cast<int>(offset - kNccTables) / 4;
    if (offset < kEndOfNccTables) tmus_[tmu].write_table(word / kWords, word % kWords, data);
    return;
  }
  TextureRegisters& registers = held_.tmu[tmu];
  if (offset == kTextureMode) registers.mode = {{data}};
  if (offset == kTextureLod) registers.lod = {{data}};
  if (offset == kTextureDetail) registers.detail = {{data}};
  if (offset == kTextureBase) registers.base_address = data;
  if (lies_in(offset, kLaterTextureBases, kTrexInit0 - 4))
    registers.later_bases[(offset - kLaterTextureBases) / 4] = data;
  if (offset == kTrexInit1 && tmu == 0 && !plain_) held_.trex_init1 = data;
  is_draw_stale_ = true;
}

// The answers of register 5 are those by which Glide knows an ICS5342.
void Bus::write_dac(RegisterWord data) {
  const int index = data.bits(10, 8);
  if (!data.bit(11)) {
    held_.dac[index] = data.bits(7, 0);
  } else if (index != 5) {
    held_.dac_answer = held_.dac[index];
  } else {
    const std::uint32_t clock = held_.dac[7];
    held_.dac_answer = clock == 1 ? 0x55 : clock == 7 ? 0x71 : clock == 11 ? 0x79 : 0xff;
  }
}

void Bus::swap_buffers(RegisterWord command) {
  flush();
  if (!is_voodoo2() || !command.bit(9)) {
    held_.front = (held_.front + 1) % held_.layout.colour_buffers;
    held_.back = (held_.front + 1) % held_.layout.colour_buffers;
  }
  if (!on_swap) return;
  const auto leave = [](bool* flag) { *flag = false; };
  const std::unique_ptr<bool, decltype(leave)> guard(&(is_in_swap_ = true));
  on_swap();
}

void Bus::write_fifo(std::uint32_t address, std::uint32_t data) {
  const std::size_t index =
      1024 * held_.fbi.fields(kFifoBase).bits(9, 0) + RegisterWord{address}.bits(17, 2);
  const std::span<std::uint16_t> halves = memory_.run(2 * index, 2);
  if (halves.empty()) return;
  queue_.flush_for(2 * index, 2);
  std::memcpy(halves.data(), &data, sizeof data);
  marks_.mark(index);
  run_fifo();
}

[[gnu::always_inline]] inline void Bus::run_fifo() {
  while (has_fifo_on()) {
    const std::size_t first = held_.fbi[kFifoPointer] / 4;
    const std::uint32_t ready = marks_.run_from(first);
    if (ready == 0) return;
    queue_.flush_for(2 * first, 2 * std::size_t{ready});
    const std::uint16_t* halves = &memory_.words()[2 * first];
    const std::uint32_t length = length_of_packet_(halves[0] | std::uint32_t{halves[1]} << 16);
    if (ready < length) return;
    take_packet(halves, length);
  }
}

[[gnu::noinline]] void Bus::take_packet(const std::uint16_t* halves, std::uint32_t length) {
  // Running the packet may write over it.
  packet_.resize(length);
  std::memcpy(packet_.data(), halves, sizeof(std::uint32_t) * length);
  marks_.consume(length);
  held_.fbi[kFifoPointer] += 4 * length;
  run_packet(packet_, [&](std::uint32_t address, std::uint32_t data, std::uint32_t enabled) {
    address < kFrameBufferSpace ? write_register(address, data)
                                : write_memory(address, data, enabled);
  });
}

std::uint32_t Bus::read(std::uint32_t address) {
  check_address(address, 4);
  if (plain_) refuse("reads of a plain frame", "make the bus from a Card");
  const std::uint32_t data = address >= kTextureSpace       ? kNothingThere
                             : address >= kFrameBufferSpace ? read_lfb(address)
                                                            : read_register(register_of(address));
  if (sink_) note('r', address, data);
  return data;
}

Beam Bus::next_beam() {
  constexpr int kRows = 525;
  constexpr int kShownRows = 480;
  if (beam_) return *beam_;
  beam_reads_ = (beam_reads_ + 1) % kRows;
  return {beam_reads_, 0, beam_reads_ >= kShownRows};
}

std::uint32_t Bus::read_register(std::uint32_t offset) {
  constexpr std::uint32_t kIdle = 0x0ffff03f;
  if (offset == kStatus) return kIdle | held_.front << 10 | at_bit(6, !next_beam().is_in_retrace);
  if (!is_voodoo2() && is_voodoo2_register(offset)) return kNothingThere;
  if (offset == kBeamRow || offset == kBeamPosition) {
    const Beam beam = next_beam();
    return (beam.row & 0x1fff) | (offset == kBeamPosition ? at_bit(16, beam.column & 0x7ff) : 0);
  }
  if (lies_in(offset, kPixelsIn, kPixelsOut) || offset == kTrianglesOut) {
    settle_counters();
    return held_.fbi[offset] & 0xffffff;
  }
  if (offset == kFifoDepth || offset == kFifoHoles) {
    const std::uint32_t ready = marks_.run_from(held_.fbi[kFifoPointer] / 4);
    return offset == kFifoDepth ? ready : at_bit(0, marks_.total() > ready);
  }
  if (offset == kFbiInit2 && (held_.init_enable & 4) != 0) return held_.dac_answer;
  return reads_back(offset) ? held_.fbi[offset] : kNothingThere;
}

std::uint32_t Bus::read_lfb(std::uint32_t address) {
  const LfbMode mode{{held_.fbi[kLfbMode]}};
  const RegisterWord place{address};
  const Layout& layout = held_.layout;
  const std::array buffers{layout.colour[held_.front], layout.colour[held_.back], layout.aux,
                           Layout::kAbsent};
  const int y = place.bits(20, 11);
  const std::size_t row = mode.has_origin_at_bottom() ? flipped_row(y, y_origin()) : y;
  const std::size_t first =
      buffers[mode.read_buffer()] + row * layout.row_width + (address & 0x7fc) / 2;
  queue_.flush_for(first, 2);
  const std::span<std::uint16_t> pair = memory_.run(first, 2);
  if (pair.size() < 2) return kNothingThere;
  std::uint32_t data = pair[0] | std::uint32_t{pair[1]} << 16;
  if (mode.swaps_read_halves()) data = swap_halves(data);
  return mode.reverses_reads() ? reverse_bytes(data) : data;
}

}  // namespace retrobump::voodoo
