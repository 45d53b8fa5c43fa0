#include <memory>

#include "capi/devices.hpp"
#include "capi/picture_buffer.hpp"
#include "capi/retrobump_pvr2.h"
#include "capi/status.hpp"
#include "hwmodels/pvr2/chip.hpp"
#include "raster/error.hpp"

using namespace retrobump;

static_assert(RETROBUMP_PVR2_MEMORY_BYTES == pvr2::kMemoryBytes);

struct retrobump_pvr2 {
  explicit retrobump_pvr2(const RasterOptions& options) : rasterizer(options) {}

  Rasterizer rasterizer;
  pvr2::Chip chip;
  Frame frame;
  bool has_frame = false;
};

namespace {

/// `pointer` is the call's other one that must not be null.
retrobump_status on_pvr2(const retrobump_pvr2* chip, const void* pointer, const char* name,
                         retrobump_error* error, FunctionRef<void()> work) {
  return capi::status_of(error, [&] {
    capi::require(chip, "chip");
    capi::require(pointer, name);
    work();
  });
}

}  // namespace

retrobump_status retrobump_pvr2_create(int threads, retrobump_pvr2** chip, retrobump_error* error) {
  return capi::status_of(error, [&] {
    capi::require(static_cast<const void*>(chip), "chip");
    *chip = nullptr;
    *chip = std::make_unique<retrobump_pvr2>(capi::options_with(threads)).release();
  });
}

void retrobump_pvr2_destroy(retrobump_pvr2* chip) { delete chip; }

retrobump_status retrobump_pvr2_write_memory(retrobump_pvr2* chip, uint32_t address,
                                             const void* bytes, size_t count,
                                             retrobump_error* error) {
  return on_pvr2(chip, bytes, "bytes", error, [&] {
    chip->chip.write(address, {static_cast<const std::uint8_t*>(bytes), count});
  });
}

retrobump_status retrobump_pvr2_read_memory(retrobump_pvr2* chip, uint32_t address, void* bytes,
                                            size_t count, retrobump_error* error) {
  return on_pvr2(chip, bytes, "bytes", error, [&] {
    chip->chip.read(address, {static_cast<std::uint8_t*>(bytes), count});
  });
}

retrobump_status retrobump_pvr2_render(retrobump_pvr2* chip, const void* registers, size_t size,
                                       retrobump_pvr2_frame* frame, retrobump_error* error) {
  return on_pvr2(chip, registers, "registers", error, [&] {
    chip->has_frame = false;
    chip->chip.render(pvr2::RegisterFile::of(registers, size), {}, chip->rasterizer, chip->frame);
    chip->has_frame = true;
    if (frame != nullptr)
      *frame = {chip->frame.size.width, chip->frame.size.height, chip->frame.skipped_triangles};
  });
}

retrobump_status retrobump_pvr2_get_picture(retrobump_pvr2* chip, void* buffer, size_t stride,
                                            size_t size, retrobump_error* error) {
  return on_pvr2(chip, buffer, "buffer", error, [&] {
    if (!chip->has_frame) throw Error("the chip has no picture; render a frame first");
    capi::PictureBuffer(chip->frame.size, buffer, stride, size).fill_with_argb(chip->frame);
  });
}
