// The console's addresses that the player uses, under the names in KallistiOS's and Sega's lists.
#pragma once

#include <cstdint>

namespace retrobump::players::dreamcast {

/// Video memory has two views. Textures use the 64-bit one, which interleaves two banks of 4 MiB,
/// so n bytes of them take the first n / 2 of each bank. All else uses the 32-bit one.
inline constexpr std::uint32_t kTextureView = 0xa4000000;
inline constexpr std::uint32_t kPlainView = 0xa5000000;

/// Where a pvr2::RegisterFile lies.
inline constexpr std::uint32_t kRegisterFile = 0xa05f8000;

enum Register : std::uint32_t {
  kSoftReset = 0xa05f8008,
  kStartRender = 0xa05f8014,
  kParamBase = 0xa05f8020,
  kRegionBase = 0xa05f802c,
  kFbRCtrl = 0xa05f8044,
  kFbRSof1 = 0xa05f8050,
  kFbRSof2 = 0xa05f8054,
  kFbRSize = 0xa05f805c,
  kIspBackgndT = 0xa05f808c,
  kSdramRefresh = 0xa05f80a0,
  kSdramCfg = 0xa05f80a8,
  kSpgVblankInt = 0xa05f80cc,
  kSpgControl = 0xa05f80d0,
  kSpgHblank = 0xa05f80d4,
  kSpgLoad = 0xa05f80d8,
  kSpgVblank = 0xa05f80dc,
  kVoControl = 0xa05f80e8,
  kVoStartx = 0xa05f80ec,
  kVoStarty = 0xa05f80f0,
  kFbBurstctrl = 0xa05f8110,
  kTaOlBase = 0xa05f8124,
  kTaIspBase = 0xa05f8128,
  kTaOlLimit = 0xa05f812c,
  kTaIspLimit = 0xa05f8130,
  kTaGlobTileClip = 0xa05f813c,
  kTaAllocCtrl = 0xa05f8140,
  kTaListInit = 0xa05f8144,
  kTaNextOpbInit = 0xa05f8164,

  kEvents = 0xa05f6900,  ///< Writing a bit clears it.
  kQueueAreas = 0xff000038,
  kStoreQueue = 0xe0000000,

  kSerialMode = 0xffe80000,
  kSerialDivisor = 0xffe80004,
  kSerialControl = 0xffe80008,
  kSerialFifoControl = 0xffe80018,
};

enum Event : std::uint32_t {
  kRendered = 1 << 2,
  kVerticalBlank = 1 << 3,
  kOpaqueListDone = 1 << 7,
  kTranslucentListDone = 1 << 9,
  kPunchThroughListDone = 1 << 21,
};

}  // namespace retrobump::players::dreamcast
