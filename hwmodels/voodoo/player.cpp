#include "hwmodels/voodoo/player.hpp"

#include "hwmodels/trace/trace_text.hpp"
#include "raster/error.hpp"

namespace retrobump::voodoo {

std::vector<Access> AccessReader::read_all() {
  std::vector<Access> all;
  while (read(all)) {
    if (all.size() <= kMostHeld) continue;
    throw Error(name_of(all.back().place) + ": over " + std::to_string(kMostHeld) +
                " accesses cannot be held at once; use a shorter recording");
  }
  return all;
}

Player::Player(const AccessReader& reader, Rasterizer& rasterizer, Variant variant)
    : bus(reader.card, rasterizer, variant), size(reader.size), reader_(&reader) {
  reader.prepare(bus);
}

void Player::play(std::span<const Access> accesses) {
  for (const Access& access : accesses) {
    if (is_done) return;
    try {
      switch (access.kind) {
        case Access::Kind::write: [[likely]] bus.write(access.address, access.data); break;
        case Access::Kind::write_half: bus.write_half(access.address, access.data); break;
        case Access::Kind::read: check_read(access); break;
        case Access::Kind::init_enable: bus.set_init_enable(access.data); break;
        case Access::Kind::resize:
          size = {static_cast<int>(access.address), static_cast<int>(access.data)};
          break;
      }
    } catch (const Error& error) {
      throw Error(reader_->name_of(access.place) + ": " + error.what());
    }
  }
}

// A recording has no clock, so the beam is never compared.
void Player::check_read(const Access& access) {
  constexpr std::size_t kMostReported = 20;
  constexpr std::uint32_t kRetraceBit = 1 << 6;
  const std::uint32_t found = bus.read(access.address);
  std::uint32_t mask = access.mask;
  if (const std::uint32_t offset = register_of(access.address);
      access.address < kFrameBufferSpace && is_timed_register(offset))
    mask &= offset == kStatus ? ~kRetraceBit : 0;
  if (((found ^ access.data) & mask) == 0 || ++wrong_reads > kMostReported) return;
  std::string text = reader_->name_of(access.place) + ": the read of";
  append_hex(text, access.address, 6);
  append_hex(text += " gave", found);
  append_hex(text += ", and the recording has", access.data);
  first_wrong_reads.push_back(text);
}

}  // namespace retrobump::voodoo
