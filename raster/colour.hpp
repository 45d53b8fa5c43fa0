// Colours as four bytes, and the packed layouts that every chip of the period shares.
#pragma once

#include <array>
#include <cstdint>

#include "raster/lanes.hpp"

namespace retrobump {

/// A packed colour, 0xAARRGGBB.
using Argb = std::uint32_t;

/// Indexes a colour's channels in the order of their bytes in an Argb.
enum Channel : int { kBlue, kGreen, kRed, kAlpha };
inline constexpr std::array<Channel, 3> kColourChannels{kBlue, kGreen, kRed};
inline constexpr std::array<Channel, 4> kAllChannels{kBlue, kGreen, kRed, kAlpha};

constexpr int channel_of(Argb colour, int channel) {
  return static_cast<int>(colour >> (8 * channel) & 255);
}

constexpr bool is_opaque(Argb colour) { return channel_of(colour, kAlpha) == 255; }

constexpr Argb swap_red_and_blue(Argb colour) {
  return (colour & 0xff00ff00) | (colour >> 16 & 255) | (colour & 255) << 16;
}

/// Bits for blue, green, red and alpha, from the low end of the word up.
using PixelLayout = std::array<int, 4>;
inline constexpr PixelLayout kRgb332{2, 3, 3, 0};
inline constexpr PixelLayout kRgb565{5, 6, 5, 0};
inline constexpr PixelLayout kXrgb1555{5, 5, 5, 0};
inline constexpr PixelLayout kArgb1555{5, 5, 5, 1};
inline constexpr PixelLayout kArgb4444{4, 4, 4, 4};
inline constexpr PixelLayout kXrgb8888{8, 8, 8, 0};
inline constexpr PixelLayout kArgb8888{8, 8, 8, 8};

constexpr PixelLayout without_alpha(PixelLayout layout) {
  layout[kAlpha] = 0;
  return layout;
}

constexpr int bytes_per_pixel(const PixelLayout& layout) { return layout[kBlue] == 8 ? 4 : 2; }

/// Where one channel lies in a packed word.
struct BitField {
  int lowest, bits;
};

constexpr BitField field_of(const PixelLayout& layout, int channel) {
  int lowest = 0;
  for (int below = 0; below < channel; ++below) lowest += layout[below];
  return {lowest, layout[channel]};
}

inline namespace RETROBUMP_BACKEND {

inline I32 complement(I32 byte) { return 255 - byte; }

/// The blend factor that OpenGL and Direct3D call source-alpha-saturate.
inline I32 alpha_saturation(I32 source_alpha, I32 destination_alpha) {
  return min(source_alpha, complement(destination_alpha));
}

/// floor(n / 255) for 0 <= n < 2^22.
inline I32 divide_by_255(I32 n) {
  const I32 next = n + 1;
  return ((next << 8) + next + (next >> 8)) >> 16;
}

/// Widens a field of 1..8 bits to a byte by repeating its bits.
inline I32 widen_to_byte(I32 value, int bits) {
  I32 byte = value << (8 - bits);
  for (int filled = bits; filled < 8; filled *= 2) byte = byte | byte >> filled;
  return byte;
}

/// One channel of a packed word as a byte. A channel that the layout lacks reads as 255.
inline I32 unpack_channel(I32 word, BitField where) {
  if (where.bits == 0) return 255;
  return widen_to_byte(field(word, where.lowest, where.bits), where.bits);
}

/// Packs four bytes, keeping the top bits of each.
inline I32 pack_colour(const PixelLayout& layout, I32 blue, I32 green, I32 red, I32 alpha) {
  if (layout[kBlue] == 8) {
    return blue | green << 8 | red << 16 | (layout[kAlpha] == 8 ? alpha << 24 : I32(0));
  }
  const auto place = [&](I32 byte, Channel channel) {
    const BitField where = field_of(layout, channel);
    return byte >> (8 - where.bits) << where.lowest;
  };
  return place(blue, kBlue) | place(green, kGreen) | place(red, kRed) | place(alpha, kAlpha);
}

/// Repacks a word in another layout.
inline I32 convert_pixel(I32 word, const PixelLayout& from, const PixelLayout& to) {
  const auto channel = [&](Channel which) { return unpack_channel(word, field_of(from, which)); };
  return pack_colour(to, channel(kBlue), channel(kGreen), channel(kRed), channel(kAlpha));
}

inline Argb to_argb(std::uint32_t word, const PixelLayout& layout) {
  return static_cast<Argb>(first_lane(convert_pixel(word, layout, kArgb8888)));
}

inline std::uint32_t from_argb(Argb colour, const PixelLayout& layout) {
  return static_cast<std::uint32_t>(first_lane(convert_pixel(colour, kArgb8888, layout)));
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump
