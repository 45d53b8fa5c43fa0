#include "hwmodels/voodoo/trace.hpp"

#include "hwmodels/voodoo/bus.hpp"
#include "raster/error.hpp"

namespace retrobump::voodoo {

void replay(TraceReader& reader, Rasterizer& rasterizer, Frame& frame) {
  constexpr std::uint32_t kLastAddress = 0xffffff;
  reader.header(kTraceFormat);
  reader.keyword("the chip line", {"chip"});
  const auto chip = static_cast<Chip>(reader.keyword("a chip", {"sst1", "voodoo2"}));
  reader.keyword("the size line", {"size"});
  Bus bus(chip, reader.frame_size(), rasterizer, frame);

  while (!reader.at_end()) {
    reader.keyword("a command", {"w"});
    std::uint32_t address = reader.hex("a bus address", kLastAddress);
    if (!reader.line_continues()) reader.fail("a write needs at least one word after its address");
    for (; reader.line_continues(); address += 4) {
      const std::uint32_t data = reader.hex("a 32-bit word");
      try {
        bus.write(address, data);
      } catch (const Error& error) {
        reader.fail(error.what());
      }
    }
  }
  bus.finish();
}

}  // namespace retrobump::voodoo
