// Region entries, object lists, parameters and registers. An input is a series of changes to a
// small frame that uses every list, each an index of two bytes and a new word. The frame is then
// drawn in two ways that must agree.
#include <array>
#include <cstring>

#include "fuzz/fuzz.hpp"
#include "hwmodels/pvr2/chip.hpp"
#include "hwmodels/pvr2/dump.hpp"
#include "hwmodels/pvr2/trace.hpp"

namespace retrobump::fuzz {
namespace {

constexpr std::string_view kFrame = R"(pvr2-frame 1
size 64 32  output rgb565-dither  background 0 ff203040  sort auto
texture 0 8  f00f 0f0f 80ff 1234 ff00 00f0 7777 f0f0
strip op c3800000 20002400 20000000 4
  1 1 1 0 0 ff808080 20a09030  60 2 2 1 0 ffffffff 0  2 30 1 0 1 ff000000 0  61 31 2 1 1 0 40404040
sprite pt c2400000 94902400 10000000
  9 4 3 0 0 0 0  50 5 3 1 0 0 0  51 28 3 1 1 ffffffff 0  8 27
strip tr c0800000 94900000 0 3  0 9 4 0 0 80ff0000 0  64 0 1 0 0 8000ff00 0  30 32 2 0 0 800000ff 0
)";

/// The frame's textures, blocks, lists and region array lie in this many words.
constexpr std::size_t kFrameWords = 256;
/// The registers below the fog table.
constexpr std::size_t kRegisterWords = 128;

pvr2::Dump first_dump() {
  TraceReader reader(kFrame, "frame");
  const pvr2::Trace trace(reader);
  return pvr2::Dump::of_frame(trace.state, trace.memory(), trace.draws);
}

}  // namespace

void try_input(std::string_view bytes) {
  static const pvr2::Dump kDump = first_dump();
  static std::array ways{Rasterizer({.threads = 2}),
                         Rasterizer({.backend = Backend::scalar, .threads = 1})};
  static std::array<pvr2::Chip, 2> chips;

  pvr2::RegisterFile registers = kDump.registers;
  std::array<std::uint8_t, 4 * kFrameWords> words{};
  std::memcpy(words.data(), kDump.memory.data(), words.size());
  for (; bytes.size() >= 6; bytes.remove_prefix(6)) {
    std::uint16_t index = 0;
    std::memcpy(&index, bytes.data(), sizeof index);
    index %= kFrameWords + kRegisterWords;
    std::memcpy(index < kFrameWords ? static_cast<void*>(&words[std::size_t{4} * index])
                                    : &registers.words[index - kFrameWords],
                &bytes[2], 4);
  }

  std::array<Frame, 2> frames;
  for (std::size_t way = 0; way < ways.size(); ++way) {
    chips[way].most_work = 1 << 18;
    chips[way].write(0, kDump.bytes());
    chips[way].write(0, words);
    chips[way].render(registers, {}, ways[way], frames[way]);
  }
  require(frames[0].colour == frames[1].colour, "every way of drawing gives the same picture");
}

}  // namespace retrobump::fuzz
