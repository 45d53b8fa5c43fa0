// The binary captures of 86Box's tracing fork and SpinalVoodoo: section 21.
#include <utility>

#include "hwmodels/voodoo/player.hpp"
#include "raster/error.hpp"

namespace retrobump::voodoo {
namespace {

struct CaptureHeader {
  static constexpr std::uint32_t kMagic = 0x564f4f44;

  std::uint32_t magic, version, chip, frame_buffer_mib, texture_mib, texture_units;
  std::array<std::uint32_t, 10> unused;
};

enum class EntryKind : std::uint8_t {
  register_write,
  register_half_write,
  lfb_write,
  lfb_half_write,
  texture_write,
  fifo_write,
  register_read,
  register_half_read,
  lfb_read,
  lfb_half_read,
  retrace,
  swap_done,
  mode_change,
  end_of_frame,
};

struct CaptureEntry {
  std::array<std::uint32_t, 2> times;
  EntryKind kind;
  std::uint32_t address, data, repeats;
};

struct StateHeader {
  static constexpr std::uint32_t kMagic = 0x41545356;

  std::uint32_t magic, version, frame, chip, frame_buffer_bytes, texture_bytes, texture_units;
  std::uint32_t register_count, flags, row_bytes, draw_offset, aux_offset, width, height;
  std::array<std::uint32_t, 2> unused;
};

static_assert(sizeof(CaptureHeader) == 64 && sizeof(CaptureEntry) == 24 &&
              sizeof(StateHeader) == 64);

/// What a capture without a state is taken to start from: Glide's 640x480. ASSUMED.
void start_as_glide(Bus& bus) {
  bus.write(kFbiInit1, 10 << 4);
  bus.write(kFbiInit2, 150 << 11);
  bus.write(kFbiInit3, 479 << 22 | 1);
  bus.write(kClipLeftRight, 640);
  bus.write(kClipTopBottom, 480);
}

class Capture final : public AccessReader {
 public:
  Capture(const TraceFile& file, ReadBytes read, const CaptureHeader& header)
      : name_(file.name), read_(std::move(read)), state_(file.read_state()) {
    if (header.version != 1) fail("only version 1 of a binary capture can be read");
    if (header.chip > 2) fail("the model covers only the Voodoo Graphics and the Voodoo2");
    if (header.texture_units < 1 || header.texture_units > 2)
      fail("the model does not cover a third TMU, or a card with none");
    for (const std::uint32_t mib : {header.frame_buffer_mib, header.texture_mib}) {
      if (mib != 1 && mib != 2 && mib != 4) fail("each memory must have 1, 2 or 4 MiB");
    }
    const int texture_mib = static_cast<int>(header.texture_mib);
    card = {header.chip == 2 ? Chip::voodoo2 : Chip::sst1,
            static_cast<int>(header.frame_buffer_mib),
            {texture_mib, header.texture_units == 2 ? texture_mib : 0}};
    size = {640, 480};
    if (state_) read_state_header();
  }

  void prepare(Bus& bus) const override {
    bus.set_init_enable(3);
    state_ ? naming(name_ + ": its state file", [&] { load_state(bus); }) : start_as_glide(bus);
  }

  bool read(std::vector<Access>& accesses) override {
    constexpr std::size_t kBlockAccesses = 1 << 14;
    for (const std::size_t end = accesses.size() + kBlockAccesses; accesses.size() < end;) {
      CaptureEntry entry{};
      const std::size_t count = read_({reinterpret_cast<char*>(&entry), sizeof entry});
      if (count == 0) return end - accesses.size() < kBlockAccesses;
      ++entries_;
      if (count < sizeof entry) fail_at_entry("the file ends within it; is it cut short?");
      translate(entry, accesses);
    }
    return true;
  }

  [[nodiscard]] std::string name_of(std::uint64_t place) const override {
    return name_ + ": entry " + std::to_string(place);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw Error(name_ + ": " + cause); }
  [[noreturn]] void fail_at_entry(const std::string& cause) const {
    throw Error(name_of(entries_) + ": " + cause);
  }

  void read_state_header() {
    state_->copy(reinterpret_cast<char*>(&start_), sizeof start_);
    if (start_.magic != StateHeader::kMagic || start_.version != 2)
      fail("the state file beside it is not one of version 2; replace it, or move it away");
    if (state_->size() < sizeof start_ + 8 * std::uint64_t{start_.register_count} +
                             start_.frame_buffer_bytes + start_.texture_bytes)
      fail("the state file beside it is cut short; copy it again");
    if (std::max(start_.width, start_.height) > kMaxFrameSide)
      fail("the state file beside it gives an impossible size; it is damaged");
    if (start_.width != 0 && start_.height != 0)
      size = {static_cast<int>(start_.width), static_cast<int>(start_.height)};
  }

  void load_state(Bus& bus) const {
    std::string_view rest = std::string_view(*state_).substr(sizeof start_);
    const auto take = [&](std::size_t count) {
      return std::exchange(rest, rest.substr(std::min(count, rest.size()))).substr(0, count);
    };
    for (std::uint32_t index = 0; index < start_.register_count; ++index) {
      std::array<std::uint32_t, 2> pair{};
      take(sizeof pair).copy(reinterpret_cast<char*>(pair.data()), sizeof pair);
      const std::uint32_t offset = register_of(pair[0]);
      const bool is_command = offset == kTriangleCommand || offset == kFloatTriangleCommand ||
                              (offset >= kNoOperation && offset <= kSwapCommand);
      if (!is_command) bus.write_register(pair[0] % kFrameBufferSpace, pair[1]);
    }
    bus.load_frame_buffer(take(start_.frame_buffer_bytes));
    for (int tmu = 0; tmu < card.texture_units(); ++tmu)
      bus.load_texture_memory(tmu, take(start_.texture_bytes));

    // The header knows only the buffer that is drawn to. The other is where the registers say.
    Layout layout = bus.layout();
    const std::uint32_t back = start_.draw_offset / 2;
    if (start_.row_bytes != 0) layout.row_width = start_.row_bytes / 2;
    if (start_.aux_offset != 0 && layout.aux != start_.aux_offset / 2) {
      layout.aux = start_.aux_offset / 2;
      layout.colour = {0, layout.aux / 2, 0};
      layout.colour_buffers = 2;
    }
    const bool is_third = layout.colour_buffers == 3 && back == layout.colour[2] && back != 0;
    if (back != 0 && !is_third) layout.colour[1] = back;
    bus.impose_layout(layout, is_third    ? 1
                              : back != 0 ? 0
                                          : static_cast<int>(layout.colour_buffers) - 1);
  }

  void translate(const CaptureEntry& entry, std::vector<Access>& accesses) const {
    using Kind = Access::Kind;
    constexpr std::uint32_t kMostRepeats = 1 << 20;
    const auto add = [&](Kind kind, std::uint32_t space, std::uint32_t span) {
      if (entry.repeats > kMostRepeats)
        fail_at_entry("a write repeats over a million times; the file is damaged");
      accesses.insert(accesses.end(), std::max(entry.repeats, 1U),
                      {kind, space + entry.address % span, entry.data, 0, entries_});
    };
    // Without the state, a read would only show what the capture lacks.
    const auto add_read = [&](std::uint32_t shift, std::uint32_t mask) {
      if (!state_) return;
      accesses.push_back({Kind::read, kFrameBufferSpace + (entry.address % kFrameBufferSpace & ~3U),
                          entry.data << shift, mask << shift, entries_});
    };
    switch (entry.kind) {
      case EntryKind::register_write: return add(Kind::write, 0, kFrameBufferSpace);
      case EntryKind::lfb_write: return add(Kind::write, kFrameBufferSpace, kFrameBufferSpace);
      case EntryKind::lfb_half_write:
        return add(Kind::write_half, kFrameBufferSpace, kFrameBufferSpace);
      case EntryKind::texture_write: return add(Kind::write, kTextureSpace, kTextureSpace);
      case EntryKind::fifo_write: return add(Kind::write, kAlternateMap, kAlternateMap);
      case EntryKind::lfb_read: return add_read(0, 0xffffffff);
      case EntryKind::lfb_half_read: return add_read(8 * (entry.address & 2), 0xffff);
      case EntryKind::mode_change:
        fail_at_entry("a change of display mode has no known layout; capture within one mode");
      default:
        if (entry.kind > EntryKind::end_of_frame)
          fail_at_entry("its kind is unknown; the file is damaged");
    }
  }

  std::string name_;
  ReadBytes read_;
  std::optional<std::string> state_;
  StateHeader start_{};
  std::uint64_t entries_ = 0;
};

}  // namespace

std::unique_ptr<AccessReader> open_capture(const TraceFile& file) {
  ReadBytes read = file.open();
  CaptureHeader header{};
  const std::size_t count = read({reinterpret_cast<char*>(&header), sizeof header});
  if (header.magic == StateHeader::kMagic)
    throw Error(file.name +
                ": this is only the state that a capture starts from; give its trace.bin");
  if (header.magic != CaptureHeader::kMagic) return nullptr;
  if (count < sizeof header) throw Error(file.name + ": the capture is cut short; copy it again");
  return std::make_unique<Capture>(file, std::move(read), header);
}

}  // namespace retrobump::voodoo
