// Polygons as the tile accelerator takes them, in blocks of eight words.
#pragma once

#include <array>
#include <bit>

#include "hwmodels/pvr2/device.hpp"
#include "players/command_list.hpp"
#include "players/dreamcast/registers.hpp"

namespace retrobump::players::dreamcast {

struct ListKind {
  pvr2::List list;
  std::uint32_t code;  ///< Also its place among a tile's pointers.
  Event done;
};

/// In the order in which they are drawn, which also decides ties in depth.
inline constexpr std::array kListKinds{
    ListKind{pvr2::List::opaque, 0, kOpaqueListDone},
    ListKind{pvr2::List::punch_through, 4, kPunchThroughListDone},
    ListKind{pvr2::List::translucent, 2, kTranslucentListDone}};

constexpr std::uint32_t float_word(float value) { return std::bit_cast<std::uint32_t>(value); }

/// Those of the draws that are in the list, and its end. Throws an Error for a sprite that the
/// accelerator has no words for.
Words blocks_of(const ListKind& kind, std::span<const pvr2::Draw> draws);

}  // namespace retrobump::players::dreamcast
