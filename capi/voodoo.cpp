#include <memory>

#include "capi/devices.hpp"
#include "capi/picture_buffer.hpp"
#include "capi/retrobump_voodoo.h"
#include "capi/status.hpp"
#include "hwmodels/voodoo/bus.hpp"
#include "raster/error.hpp"

using namespace retrobump;

struct retrobump_voodoo {
  retrobump_voodoo(const voodoo::Card& card, const RasterOptions& options)
      : rasterizer(options), bus(card, rasterizer) {
    bus.on_swap = [this] { ++swaps; };
  }

  Rasterizer rasterizer;
  voodoo::Bus bus;
  Frame frame;
  std::uint64_t swaps = 0;
};

namespace {

// The bus sets the floating-point mode where it needs one, which spares every other access the
// cost.
template <class Work>
retrobump_status on_bus(retrobump_voodoo* card, retrobump_error* error, const Work& work) {
  return capi::status_in_any_mode(error, [&] {
    capi::require(card, "voodoo");
    work(card->bus);
  });
}

}  // namespace

retrobump_status retrobump_voodoo_create(const retrobump_voodoo_card* card,
                                         retrobump_voodoo** voodoo, retrobump_error* error) {
  return capi::status_of(error, [&] {
    capi::require(static_cast<const void*>(voodoo), "voodoo");
    *voodoo = nullptr;
    capi::require(card, "card");
    if (card->generation != 1 && card->generation != 2)
      throw Error("generation must be 1 for the Voodoo Graphics or 2 for the Voodoo2");
    *voodoo = std::make_unique<retrobump_voodoo>(
                  voodoo::Card{card->generation == 1 ? voodoo::Chip::sst1 : voodoo::Chip::voodoo2,
                               card->frame_buffer_mib,
                               {card->texture_mib[0], card->texture_mib[1]}},
                  capi::options_with(card->threads))
                  .release();
  });
}

void retrobump_voodoo_destroy(retrobump_voodoo* voodoo) { delete voodoo; }

retrobump_status retrobump_voodoo_write32(retrobump_voodoo* voodoo, uint32_t address, uint32_t data,
                                          retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) { bus.write(address, data); });
}

retrobump_status retrobump_voodoo_write16(retrobump_voodoo* voodoo, uint32_t address, uint16_t data,
                                          retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) { bus.write_half(address, data); });
}

retrobump_status retrobump_voodoo_read32(retrobump_voodoo* voodoo, uint32_t address, uint32_t* data,
                                         retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) {
    capi::require(data, "data");
    *data = bus.read(address);
  });
}

retrobump_status retrobump_voodoo_set_init_enable(retrobump_voodoo* voodoo, uint32_t word,
                                                  retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) { bus.set_init_enable(word); });
}

retrobump_status retrobump_voodoo_set_beam(retrobump_voodoo* voodoo, int row, int column,
                                           int is_in_retrace, retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) {
    bus.set_beam({row, column, is_in_retrace != 0});
  });
}

retrobump_voodoo_display retrobump_voodoo_get_display(const retrobump_voodoo* voodoo) {
  if (voodoo == nullptr) return {};
  const Size size = voodoo->bus.display_size();
  return {size.width, size.height, voodoo->bus.is_on_monitor() ? 1 : 0, voodoo->swaps};
}

retrobump_status retrobump_voodoo_get_picture(retrobump_voodoo* voodoo, int width, int height,
                                              int gamma, void* buffer, size_t stride, size_t size,
                                              retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) {
    capi::require(buffer, "buffer");
    const capi::PictureBuffer target({width, height}, buffer, stride, size);
    Frame& frame = voodoo->frame;
    bus.show(frame, {width, height}, gamma != 0 ? voodoo::Gamma::on : voodoo::Gamma::off);
    target.fill_with_argb(frame);
  });
}

retrobump_status retrobump_voodoo_save(retrobump_voodoo* voodoo, retrobump_sink sink, void* user,
                                       retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) {
    if (sink == nullptr) throw Error("sink is a null pointer");
    const std::string saved = bus.save();
    sink(user, saved.data(), saved.size());
  });
}

retrobump_status retrobump_voodoo_restore(retrobump_voodoo* voodoo, const char* bytes, size_t count,
                                          retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) {
    capi::require(bytes, "bytes");
    bus.restore({bytes, count});
  });
}

retrobump_status retrobump_voodoo_record(retrobump_voodoo* voodoo, retrobump_sink sink, void* user,
                                         retrobump_error* error) {
  return on_bus(voodoo, error, [&](voodoo::Bus& bus) {
    if (sink == nullptr) return bus.record(nullptr);
    bus.record([=](std::string_view text) { sink(user, text.data(), text.size()); });
  });
}
