/* The Dreamcast's PowerVR for an emulator: video memory and registers in, a frame out.
 * docs/dreamcast-dumps.md shows its use.
 *
 * A chip is for one thread at a time. A call that fails leaves it usable. */
#ifndef RETROBUMP_PVR2_H
#define RETROBUMP_PVR2_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C */
#include "retrobump.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RETROBUMP_PVR2_MEMORY_BYTES 8388608

typedef struct retrobump_pvr2 retrobump_pvr2;

/* Its memory holds zeros. `threads` includes the caller's, and 0 takes every core. On failure
 * `*chip` is null. */
retrobump_status retrobump_pvr2_create(int threads, retrobump_pvr2** chip, retrobump_error* error);
/* Accepts null. */
void retrobump_pvr2_destroy(retrobump_pvr2* chip);

/* Addresses are 32-bit ones, as in a dump. Write each range that has changed since the last frame.
 * Only textures whose bytes really differ are decoded again, so a caller that does not keep track
 * may write all 8 MiB. */
retrobump_status retrobump_pvr2_write_memory(retrobump_pvr2* chip, uint32_t address,
                                             const void* bytes, size_t count,
                                             retrobump_error* error);
retrobump_status retrobump_pvr2_read_memory(retrobump_pvr2* chip, uint32_t address, void* bytes,
                                            size_t count, retrobump_error* error);

typedef struct retrobump_pvr2_frame {
  int width, height;
  uint64_t skipped_triangles; /* Outside the range that the model covers. */
} retrobump_pvr2_frame;

/* Draws the lists into the chip's memory, as STARTRENDER does. `registers` are those from offset 0,
 * as little-endian words; any past `size` bytes count as 0, and the palette ends at 8192. `frame`
 * may be null. On failure the memory is as it was. */
retrobump_status retrobump_pvr2_render(retrobump_pvr2* chip, const void* registers, size_t size,
                                       retrobump_pvr2_frame* frame, retrobump_error* error);

/* Writes the last frame, each pixel as a uint32_t 0xAARRGGBB, in rows `stride` bytes apart, into a
 * buffer of `size` bytes. Narrow channels are widened by repeating their bits. */
retrobump_status retrobump_pvr2_get_picture(retrobump_pvr2* chip, void* buffer, size_t stride,
                                            size_t size, retrobump_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
