// A stand-in for the KallistiOS calls of an exported main.c. It prints the first frame as a trace,
// and then presses Start.
#pragma once

#include <assert.h>
#include <stdint.h>
#include <stdio.h>

#define TEXTURE_FOLDER "romdisk/"
#define PVR_CMD_POLYHDR 0x80840000U
#define PVR_CMD_VERTEX 0xe0000000U
#define PVR_CMD_VERTEX_EOL 0xf0000000U

enum { PVR_LIST_OP_POLY = 0, PVR_LIST_TR_POLY = 2 };
enum { PVR_BINSIZE_0 = 0, PVR_BINSIZE_16 = 16 };
enum { MAPLE_FUNC_CONTROLLER = 0x01000000, CONT_START = 8 };

typedef void* pvr_ptr_t;
typedef struct {
  uint32_t cmd, mode1, mode2, mode3, unused[4];
} pvr_poly_hdr_t;
typedef struct {
  uint32_t flags;
  float x, y, z, u, v;
  uint32_t argb, oargb;
} pvr_vertex_t;
typedef struct {
  int opb_sizes[5];
  int vertex_buf_size, dma_enabled, fsaa_enabled, autosort_disabled, opb_overflow_count;
} pvr_init_params_t;
typedef struct {
  uint32_t buttons;
} cont_state_t;
typedef cont_state_t maple_device_t;

static struct {
  uintptr_t next_address;
  int room, list, vertices;
  pvr_poly_hdr_t header;
} chip = {.next_address = 0xa4123400};

static int pvr_init(const pvr_init_params_t* parameters) {
  assert(parameters->autosort_disabled);
  chip.room = parameters->vertex_buf_size;
  puts("pvr2-frame 1\nsize 640 480\noutput rgb565-dither\nfb-concat 0\nbackground 0 ff000000");
  return 0;
}

static pvr_ptr_t pvr_mem_malloc(size_t bytes) {
  chip.next_address += bytes;
  return (pvr_ptr_t)(chip.next_address - bytes);
}

static void pvr_txr_load(const void* source, pvr_ptr_t address, size_t bytes) {
  assert(bytes % 32 == 0);
  printf("texture %x %zu\n", (unsigned)((uintptr_t)address & 0xffffff), bytes / 2);
  for (size_t i = 0; i < bytes / 2; ++i) printf("%x\n", ((const uint16_t*)source)[i]);
}

static void pvr_prim(const void* block, size_t bytes) {
  assert(bytes == 32);
  if (*(const uint32_t*)block >> 29 == 4) {
    chip.header = *(const pvr_poly_hdr_t*)block;
    assert((int)(chip.header.cmd >> 24 & 7) == chip.list);
    return;
  }
  const pvr_vertex_t* vertex = block;
  const int place = chip.vertices++ % 3;
  assert(vertex->flags == (place == 2 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX));
  chip.room -= 32;
  assert(chip.room >= 0);
  if (place == 0) {
    const uint32_t isp = (chip.header.mode1 & ~0x03c00000U) | (chip.header.cmd & 15) << 22;
    printf("strip %s %08x %08x %08x 3\n", chip.list == PVR_LIST_OP_POLY ? "op" : "tr", isp,
           chip.header.mode2, chip.header.mode3);
  }
  printf("%.9g %.9g %.9g %.9g %.9g %08x %08x\n", vertex->x, vertex->y, vertex->z, vertex->u,
         vertex->v, vertex->argb, vertex->oargb);
}

static void pvr_wait_ready(void) {}
static void pvr_scene_begin(void) {}
static void pvr_scene_finish(void) {}
static void pvr_list_begin(int list) { chip.list = list; }
static void pvr_list_finish(void) { chip.list = -1; }

static maple_device_t* maple_enum_type(int number, uint32_t function) {
  static maple_device_t pad = {CONT_START};
  return number == 0 && function == MAPLE_FUNC_CONTROLLER ? &pad : NULL;
}
static void* maple_dev_status(maple_device_t* device) { return device; }
