// The card's address space: section 1.
#pragma once

#include <array>
#include <cstdint>

#include "hwmodels/register_word.hpp"

namespace retrobump::voodoo {

/// Asks for the alternate register map, if fbiInit3 allows it.
inline constexpr std::uint32_t kAlternateMap = 0x200000;
inline constexpr std::uint32_t kFrameBufferSpace = 0x400000;
inline constexpr std::uint32_t kTextureSpace = 0x800000;
inline constexpr std::uint32_t kEndOfAddresses = 0x1000000;

/// Byte offsets.
enum Register : std::uint32_t {
  kStatus = 0x000,
  kInterruptControl = 0x004,
  kVertexAx = 0x008,
  kStartValues = 0x020,
  kTriangleCommand = 0x080,
  kFloatParameters = 0x080,  ///< Added to the offset of a parameter's integer register.
  kFloatTriangleCommand = 0x100,
  kFbzColorPath = 0x104,
  kFogMode = 0x108,
  kAlphaMode = 0x10c,
  kFbzMode = 0x110,
  kLfbMode = 0x114,
  kClipLeftRight = 0x118,
  kClipTopBottom = 0x11c,
  kNoOperation = 0x120,
  kFastFillCommand = 0x124,
  kSwapCommand = 0x128,
  kFogColor = 0x12c,
  kZaColor = 0x130,
  kChromaKey = 0x134,
  kChromaRange = 0x138,
  kInterruptCommand = 0x13c,
  kStipple = 0x140,
  kColor0 = 0x144,
  kColor1 = 0x148,
  kPixelsIn = 0x14c,
  kChromaFailures = 0x150,
  kDepthFailures = 0x154,
  kAlphaFailures = 0x158,
  kPixelsOut = 0x15c,
  kFogTable = 0x160,
  kFifoBase = 0x1e0,
  kFifoBump = 0x1e4,
  kFifoPointer = 0x1e8,
  kFifoLowest = 0x1ec,
  kFifoHighest = 0x1f0,
  kFifoDepth = 0x1f4,
  kFifoHoles = 0x1f8,
  kFbiInit4 = 0x200,
  kBeamRow = 0x204,
  kBackPorch = 0x208,
  kVideoDimensions = 0x20c,
  kFbiInit0 = 0x210,
  kFbiInit1 = 0x214,
  kFbiInit2 = 0x218,
  kFbiInit3 = 0x21c,
  kHorizontalSync = 0x220,
  kVerticalSync = 0x224,
  kClutData = 0x228,
  kDacData = 0x22c,
  kBeamPosition = 0x240,
  kFbiInit5 = 0x244,
  kFbiInit6 = 0x248,
  kFbiInit7 = 0x24c,
  kTrianglesOut = 0x25c,
  kSetupMode = 0x260,
  kSetupX = 0x264,
  kSetupY = 0x268,
  kSetupPackedColour = 0x26c,
  kSetupRed = 0x270,
  kSetupAlpha = 0x27c,
  kSetupZ = 0x280,
  kSetupW = 0x284,
  kSetupTmu0 = 0x288,  ///< W, S and T.
  kSetupTmu1 = 0x294,
  kSetupContinue = 0x2a0,
  kSetupBegin = 0x2a4,
  kBlitter = 0x2c0,
  kBlitDestination = 0x2e4,
  kBlitSize = 0x2e8,
  kBlitColour = 0x2f0,
  kBlitCommand = 0x2f8,
  kTextureMode = 0x300,
  kTextureLod = 0x304,
  kTextureDetail = 0x308,
  kTextureBase = 0x30c,
  kLaterTextureBases = 0x310,
  kTrexInit0 = 0x31c,
  kTrexInit1 = 0x320,
  kNccTables = 0x324,
  kPalettePort = 0x334,
  kEndOfNccTables = 0x384,
};

/// The offset that an address below kFrameBufferSpace names.
constexpr std::uint32_t register_of(std::uint32_t address) { return address & 0x3fc; }

/// Whether a read of it depends on where the beam is.
constexpr bool is_timed_register(std::uint32_t offset) {
  return offset == kStatus || offset == kBeamRow || offset == kBeamPosition;
}

/// The frame-buffer chip's registers, by their offsets.
class RegisterFile {
 public:
  std::uint32_t& operator[](std::uint32_t offset) { return words_[offset / 4]; }
  [[nodiscard]] std::uint32_t operator[](std::uint32_t offset) const { return words_[offset / 4]; }
  [[nodiscard]] RegisterWord fields(std::uint32_t offset) const { return {words_[offset / 4]}; }

 private:
  std::array<std::uint32_t, kTextureMode / 4> words_{};
};

constexpr std::uint32_t reverse_bytes(std::uint32_t word) { return __builtin_bswap32(word); }
constexpr std::uint32_t swap_halves(std::uint32_t word) { return word << 16 | word >> 16; }

/// The order within each group of eight parameter registers.
enum class Parameter { red, green, blue, z, alpha, s, t, w };

/// The alternate map keeps each parameter's start, d/dx and d/dy together, where the usual one has
/// eight starts, eight d/dx and eight d/dy. Gives the usual offset.
constexpr std::uint32_t from_alternate_map(std::uint32_t offset) {
  const std::uint32_t in_block = offset % kFloatParameters;
  if (offset >= kFloatTriangleCommand || in_block < kStartValues) return offset;
  const std::uint32_t word = (in_block - kStartValues) / 4;
  return offset - in_block + kStartValues + 4 * (word % 3 * 8 + word / 3);
}

}  // namespace retrobump::voodoo
