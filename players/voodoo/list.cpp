// Section numbers refer to docs/hardware/voodoo.md.
#include "players/voodoo/list.hpp"

#include <fmt/core.h>

#include "formats/little_endian.hpp"
#include "hwmodels/voodoo/player.hpp"
#include "hwmodels/voodoo/trace.hpp"
#include "raster/error.hpp"

namespace retrobump::players::dos {
namespace {

using namespace voodoo;

constexpr std::uint32_t kPciCommand = 0x04;
constexpr std::uint32_t kInitEnable = 0x40;
constexpr std::uint32_t kUnlocksInit = 1;
constexpr std::uint32_t kAllowsReads = 1 << 3;  ///< In fbiInit1.

/// The largest frame that has a depth buffer on a card of 2 MiB.
constexpr Size kScreen{640, 480};

constexpr std::string_view name_of(Chip chip) {
  return chip == Chip::sst1 ? "Voodoo Graphics" : "Voodoo2";
}

constexpr bool sets_clock_or_timing(std::uint32_t offset) {
  return offset == kDacData || offset == kHorizontalSync || offset == kVerticalSync ||
         offset == kBackPorch || offset == kVideoDimensions;
}

void add_text(CommandList& list, Operation operation, std::string_view text) {
  list.add(operation, {at_bit(0, text.size())}, words_of(text));
}

class TakeWriter {
 public:
  /// Starts with the card as a version 1 trace expects it: everything zero, and one 640x480 frame.
  explicit TakeWriter(const Card& card) : take{card} {
    constexpr std::uint32_t kAnswersInMemory = 2;
    take.commands.add(Operation::configure, {kPciCommand, kAnswersInMemory});
    set_init_enable(kUnlocksInit);
    if (is_voodoo2()) zero(kFbiInit5, kFbiInit7);
    write(kFbiInit0, 0x410);
    write(kFbiInit1, at_bit(4, kScreen.width / 64) | kAllowsReads);
    write(kFbiInit2, at_bit(11, 2 * kScreen.area() / 4096));
    write(kFbiInit3, 0);
    zero_registers();
    clear_buffers();
    clear_textures();
    zero_registers();
  }

  [[nodiscard]] bool is_voodoo2() const { return take.card.chip == Chip::voodoo2; }

  void write(std::uint32_t address, std::uint32_t data) {
    take.commands.add_to_run(Operation::write, address, data);
    is_idle_ = false;
  }

  /// Bit 1 stays clear. With its PCI FIFO on, Bochs says that it is idle before it has drawn.
  void set_init_enable(std::uint32_t word) {
    wait_until_idle();
    take.commands.add(Operation::configure, {kInitEnable, word & ~2U});
  }

  void wait_until_idle() {
    constexpr std::uint32_t kBusy = 1 << 9;
    if (!std::exchange(is_idle_, true))
      take.commands.add(Operation::wait_idle, {kStatus, kBusy, 3});
  }

  void save_front_buffer(Size size) {
    constexpr std::uint32_t kRowStep = 2048;
    write(kNoOperation, 0);
    write(kLfbMode, 0);
    wait_until_idle();
    const Bitmap file{size, kRgb565};
    add_text(take.commands, Operation::append, file.header());
    for (int y = size.height - 1; y >= 0; --y)
      take.commands.add(Operation::save, {kFrameBufferSpace + kRowStep * y, file.row_bytes()});
  }

  Take take;

 private:
  void zero(std::uint32_t first, std::uint32_t last) {
    take.commands.add(Operation::fill, {first, (last - first) / 4 + 1, 0});
  }

  void zero_registers() {
    zero(kVertexAx, kTriangleCommand - 4);
    zero(kFbzColorPath, kClipTopBottom);
    zero(kFogColor, is_voodoo2() ? kChromaRange : kChromaKey);
    zero(kStipple, kColor1);
    zero(kFogTable, kFifoBase - 4);
    if (is_voodoo2()) zero(kSetupMode, kSetupContinue - 4);
    zero(kTextureMode, kTrexInit0 - 4);
    zero(kNccTables, kEndOfNccTables - 4);
  }

  void clear_buffers() {
    constexpr std::uint32_t kWritesColourAndAux = 3 << 9;
    write(kClipLeftRight, kScreen.width);
    write(kClipTopBottom, kScreen.height);
    for (const int buffer : {0, 1}) {
      write(kFbzMode, kWritesColourAndAux | at_bit(14, buffer));
      write(kFastFillCommand, 0);
    }
  }

  /// A 16-bit level of 256x256 is one unbroken run, both on the bus and in memory (section 5).
  void clear_textures() {
    constexpr std::uint32_t kLevelBytes = 2 * 256 * 256;
    for (std::uint32_t index = 0; index < 256; ++index)
      write(kPalettePort + 4 * (index % 8), 1U << 31 | index / 2 << 24);
    write(kTextureMode, at_bit(8, TexelFormat::rgb565));
    for (int tmu = 0; tmu < take.card.texture_units(); ++tmu) {
      const std::uint32_t level = kTextureSpace | at_bit(21, tmu);
      for (std::uint32_t at = 0; at < at_bit(20, take.card.texture_mib[tmu]); at += kLevelBytes) {
        write(kTextureBase, at / 8);
        zero(level, level + kLevelBytes - 4);
      }
    }
  }

  bool is_idle_ = true;
};

/// Version 1 has one buffer, and ignores swaps and most of the registers that are not for drawing.
Take plain_take(const Trace& trace) {
  const auto [chip, size, has_wide_vertices] = trace.frame();
  if (size.width > kScreen.width || size.height > kScreen.height)
    throw Error(
        "the player draws at most 640x480 pixels, as a card of 2 MiB does; make it smaller");
  TakeWriter writer(Card{chip});
  for (const auto& [address, data, line] : trace.writes()) {
    const std::uint32_t offset = address < kFrameBufferSpace ? register_of(address) : kTextureSpace;
    const bool is_ignored = offset == kSwapCommand || offset == kInterruptCommand ||
                            offset == kTrexInit0 || offset == kTrexInit1 ||
                            (offset >= kFifoBase && offset < kSetupMode && offset != kFbiInit3) ||
                            (offset >= kBlitter && offset < kTextureMode);
    if (!is_ignored)
      writer.write(address, offset == kFbzMode ? data & ~FbzMode::kDrawBuffer : data);
  }
  writer.save_front_buffer(size);
  return std::move(writer.take);
}

/// Follows a version 2 trace on the model, which knows when the FIFO is on and what is a swap.
class StreamCopier {
 public:
  StreamCopier(const AccessReader& reader, Rasterizer& rasterizer)
      : model_(reader, rasterizer), writer_(reader.card) {
    for (const std::uint32_t offset : {kFbiInit0, kFbiInit1, kFbiInit2, kFbiInit3, kFbiInit4})
      writer_.write(offset, model_.bus.read(offset));
    writer_.set_init_enable(0);
  }

  void copy(const Access& access) {
    constexpr std::uint32_t kWaitsForRetrace = 0x1ff;
    constexpr std::uint32_t kPacketOfOneSwap = 1 << 16 | kSwapCommand / 4 << 3 | 1;
    constexpr std::uint32_t kChipsAndStep = 0xf800;
    const bool is_register =
        access.address < kFrameBufferSpace && !(has_fifo_on() && (access.address >> 21) != 0);
    if (is_register && register_of(access.address) == kFbiInit7) drain_fifo();
    bool has_swapped = false;
    model_.bus.on_swap = [&] { has_swapped = true; };
    model_.play({&access, 1});
    model_.bus.on_swap = nullptr;

    if (access.kind == Access::Kind::init_enable) writer_.set_init_enable(access.data);
    if (access.kind == Access::Kind::read) writer_.wait_until_idle();
    if (access.kind == Access::Kind::write_half && !is_register)
      writer_.take.commands.add(Operation::write_half, {access.address, access.data});
    if (access.kind != Access::Kind::write) return;
    // With no video timing, no retrace would ever come.
    const bool is_swap =
        has_swapped && (is_register || (previous_word_ & ~kChipsAndStep) == kPacketOfOneSwap);
    const std::uint32_t data = is_swap ? access.data & ~kWaitsForRetrace : access.data;
    is_register ? write_register(access.address, data) : writer_.write(access.address, data);
    previous_word_ = data;
  }

  Take finish() && {
    constexpr int kLongestSide = 1024;
    if (std::max(model_.size.width, model_.size.height) > kLongestSide)
      throw Error("a card's frame buffer cannot be read past 1024 pixels; make the size smaller");
    drain_fifo();
    writer_.set_init_enable(kUnlocksInit);
    if (has_fifo_on()) writer_.write(kFbiInit7, 0);
    writer_.write(kFbiInit1, model_.bus.read(kFbiInit1) | kAllowsReads);
    writer_.save_front_buffer(model_.size);
    // The next trace expects buffer 0 in front.
    const std::uint32_t buffers = model_.bus.layout().colour_buffers;
    for (std::uint32_t front = model_.bus.read(kStatus) >> 10 & 3; front % buffers != 0; ++front)
      writer_.write(kSwapCommand, 0);
    return std::move(writer_.take);
  }

 private:
  bool has_fifo_on() {
    return writer_.is_voodoo2() && RegisterWord{model_.bus.read(kFbiInit7)}.bit(8);
  }

  /// An emulator may call itself idle while words still wait in its FIFO.
  void drain_fifo() {
    if (has_fifo_on() && model_.bus.read(kFifoDepth) == 0)
      writer_.take.commands.add(Operation::wait_idle, {kFifoDepth, 0xffff, 3});
  }

  void write_register(std::uint32_t address, std::uint32_t data) {
    constexpr std::uint32_t kTakesTheMonitor = 1;
    constexpr std::uint32_t kHasMemoryFifo = 1 << 13;  // left off, as the PCI FIFO is
    const std::uint32_t offset = register_of(address);
    if (sets_clock_or_timing(offset)) return;
    if (offset == kFbiInit7) {
      writer_.wait_until_idle();
      // The model's FIFO always lies in memory, which a card must be told.
      data |= at_bit(9, RegisterWord{data}.bit(8));
    }
    writer_.write(address,
                  offset == kFbiInit0 ? data & ~(kTakesTheMonitor | kHasMemoryFifo) : data);
    // The model counts the FIFO's holes without these, so a trace may leave them out.
    if (offset == kFifoPointer) {
      for (const std::uint32_t mark : {kFifoLowest, kFifoHighest}) writer_.write(mark, data - 4);
    }
  }

  Player model_;
  TakeWriter writer_;
  std::uint32_t previous_word_ = 0;
};

Take stream_take(AccessReader& reader, Rasterizer& rasterizer) {
  const std::vector<Access> accesses = reader.read_all();
  // What follows the last swap is in no picture.
  std::size_t used = accesses.size();
  Player scout(reader, rasterizer);
  for (std::size_t i = 0; i < accesses.size(); ++i) {
    scout.bus.on_swap = [&used, i] { used = i + 1; };
    scout.play({&accesses[i], 1});
  }
  StreamCopier copier(reader, rasterizer);
  for (const Access& access : std::span(accesses).first(used)) copier.copy(access);
  return std::move(copier).finish();
}

}  // namespace

Take take_of(std::string_view trace, const std::string& name, Rasterizer& rasterizer) {
  const TraceFile file = TraceFile::of(trace, name);
  if (open_capture(file)) {
    throw Error(
        "a binary capture starts in mid-run, and the player from power-on; record a voodoo-trace "
        "2");
  }
  if (const auto stream = open_trace_stream(file)) return stream_take(*stream, rasterizer);
  TraceReader reader(trace, name);
  return plain_take(Trace(reader));
}

std::string rehearse(const Take& take, Variant variant, Rasterizer& rasterizer) {
  Bus bus(take.card, rasterizer, variant);
  std::string file;
  for (std::span rest = take.commands.words(); !rest.empty();) {
    const auto [operation, a, b, c, payload] = CommandList::take(rest);
    switch (static_cast<Operation>(operation)) {
      case Operation::write:
        for (std::uint32_t i = 0; i < payload.size(); ++i) bus.write(a + 4 * i, payload[i]);
        break;
      case Operation::fill:
        // The model's memory starts at zero.
        for (std::uint32_t i = 0; i < b && a < kTextureSpace; ++i) bus.write(a + 4 * i, c);
        break;
      case Operation::write_half: bus.write_half(a, b); break;
      case Operation::configure:
        if (a == kInitEnable) bus.set_init_enable(b);
        break;
      case Operation::save:
        for (std::uint32_t at = a; at < a + b; at += 4) append_words(file, {bus.read(at)});
        break;
      case Operation::append: file.append(reinterpret_cast<const char*>(payload.data()), a); break;
      default: break;
    }
  }
  return file;
}

std::string restated_for(Chip chip, std::string trace) {
  TraceReader reader(trace, {});
  if (TraceReader glance = reader; !glance.accept(kTraceFormat) || !glance.accept("1"))
    return trace;
  reader.header(kTraceFormat);
  reader.keyword("the chip line", {"chip"});
  const std::string_view stated = reader.word("a chip");
  const std::size_t at = stated.data() - trace.data();
  return fmt::format("{}{}{}", trace.substr(0, at), chip == Chip::sst1 ? "sst1" : "voodoo2",
                     trace.substr(at + stated.size()));
}

void add_take(CommandList& list, const Take& take, const std::string& name) {
  CommandList commands;
  add_text(commands, Operation::create, fmt::format("PICTURES\\{}.BMP", name));
  commands.add(take.commands);
  commands.add(Operation::close);
  add_text(commands, Operation::print, "saved\r\n");
  CommandList excuse;
  add_text(excuse, Operation::print,
           fmt::format("skipped, since it needs a {}\r\n", name_of(take.card.chip)));

  add_text(list, Operation::print, name + ": ");
  for (const Chip chip : {Chip::sst1, Chip::voodoo2}) {
    list.add(Operation::only_on, {chip == Chip::sst1 ? 1U : 2U},
             (chip == take.card.chip ? commands : excuse).words());
  }
}

std::string file_of(CommandList list) {
  constexpr std::size_t kGuestBufferBytes = 0x4000;
  CommandList notice;
  add_text(notice, Operation::print,
           "retrobump's Voodoo player, for emulators only. It sets no clock and no video\r\n"
           "timing, so it cannot start a real card, and shows nothing on the screen.\r\n");
  list.add(Operation::end);
  std::string file = notice.bytes() + list.bytes();
  file.resize((file.size() + kGuestBufferBytes - 1) / kGuestBufferBytes * kGuestBufferBytes);
  return file;
}

}  // namespace retrobump::players::dos
