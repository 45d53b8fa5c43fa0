#include "hwmodels/pvr2/tiles/list_builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "hwmodels/pvr2/isp_stages.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {

DrawnArea DrawnArea::of(const Draw& draw, const Triangle& triangle, const FrameState& state) {
  const auto [list, isp, tsp, texture] = draw.polygon;
  const auto position = [&](Coordinate axis) {
    return corners_at(Attribute::of(draw.triangles.positions, axis), triangle);
  };
  const auto coordinate = [&](const Attribute& attribute) {
    return corners_at(isp.is_textured() ? attribute : Attribute(), triangle);
  };
  const Corners<F32> x = position(kScreenX);
  const Corners<F32> y = position(kScreenY);
  Bounds bounds = isp_bounds(x, y, position(kInverseW), coordinate(draw.u), coordinate(draw.v),
                             {isp.cull(), state.variant.cull_threshold,
                              isp.is_textured() && texture.is_mipmapped() ? 1 : 0});
  if (draw.are_sprites) {
    const Quad& fourth = draw.triangles.positions[triangle.corners[2] + 1];
    const Span columns = tiles_spanned({min(x), max(x), fourth[kScreenX]});
    const Span rows = rows_in_listed_tiles({min(y), max(y), fourth[kScreenY]});
    bounds = {columns.left, rows.left, columns.right, rows.right, bounds.drawn, bounds.skipped};
  }
  const Rect pixels{bounds.left.raw, bounds.top.raw, bounds.right.raw, bounds.bottom.raw};
  return {any(bounds.drawn) ? pixels.within(Rect::of(state.size)) : Rect(), any(bounds.skipped)};
}

ListBuilder ListBuilder::without_limits(const FrameState& state) {
  constexpr int kLog2OfLargestBlock = 5;
  return {{{0, (Tag::kMostOffset + 1) << kLog2OfLargestBlock}}, kLog2OfLargestBlock, state};
}

ListBuilder ListBuilder::within(std::vector<Stretch> free, const FrameState& state) {
  return {std::move(free), 0, state};
}

// The background comes first, so that any polygon at its depth is in front of it.
ListBuilder::ListBuilder(std::vector<Stretch> free, int log2_unit, const FrameState& state)
    : state_(&state),
      free_(std::move(free)),
      log2_unit_(log2_unit),
      tiles_(tiles_in(state.size)),
      lists_(tiles_.area()) {
  constexpr std::array<Quad, 3> kCorners{
      {{0, 0, 0, 1}, {kTileSide, 0, 0, 1}, {0, kTileSide, 0, 1}}};
  const Draw flat{.polygon = {.tsp = {{TspWord::blending(BlendFactor::one, BlendFactor::zero) |
                                       TspWord::kNoFog | TspWord::kUseAlpha}}},
                  .triangles = {kCorners.data(), {}},
                  .base = Attribute::all_bits(state.background_colour)};
  const ListWord named{{add_block(flat.polygon, flat, {{0, 1, 2}})}};
  background_ = Tag::of(named.word, 0, named.bits(24, 21));
}

std::uint32_t ListBuilder::append(std::span<const std::uint32_t> words) {
  const auto count = static_cast<std::uint32_t>(words.size());
  const std::uint32_t unit = 1U << log2_unit_;
  while (!free_.empty() && free_.front().first + count > free_.front().end)
    free_.erase(free_.begin());
  if (free_.empty()) {
    throw Error(
        log2_unit_ == 0
            ? "the frame does not fit in the chip's 8 MiB; use fewer triangles, smaller "
              "maps or a smaller frame"
            : "the frame has too many triangles for the chip's lists; send under two million");
  }
  const std::uint32_t first = free_.front().first;
  free_.front().first += (count + unit - 1) / unit * unit;
  grow_to(words_, first + count + ListMemory::kSpareWords);
  std::ranges::copy(words, words_.begin() + first);
  return first;
}

std::uint32_t ListBuilder::add_block(const Polygon& polygon, const Draw& draw,
                                     const Triangle& triangle) {
  const IspWord isp = polygon.isp;
  std::array<std::uint32_t, 3 + 4 * 7> block{isp.word, polygon.tsp.word, polygon.texture_word.word};
  std::size_t count = 3;
  const std::size_t corners = draw.are_sprites ? 4 : 3;
  for (std::size_t corner = 0; corner < corners; ++corner) {
    const std::uint32_t vertex = corner < 3 ? triangle.corners[corner] : triangle.corners[2] + 1;
    // Of a sprite's fourth corner only the place counts.
    const auto bits = [&](const Attribute& attribute) {
      return corner < 3 ? std::bit_cast<std::uint32_t>(attribute.at(vertex)) : 0;
    };
    for (const Coordinate axis : {kScreenX, kScreenY, kInverseW})
      block[count++] = std::bit_cast<std::uint32_t>(draw.triangles.positions[vertex][axis]);
    if (isp.is_textured() && isp.has_16_bit_uv()) {
      block[count++] = (bits(draw.u) & 0xffff0000) | bits(draw.v) >> 16;
    } else if (isp.is_textured()) {
      block[count++] = bits(draw.u);
      block[count++] = bits(draw.v);
    }
    block[count++] = bits(draw.base);
    if (isp.has_offset()) block[count++] = bits(draw.offset);
  }
  const std::size_t skip = (count - 3) / corners - 3;
  return (draw.are_sprites ? ListWord::kQuads : ListWord::kTriangles) | at_bit(21, skip) |
         append(std::span(block).first(count)) >> log2_unit_;
}

void ListBuilder::add(const Polygon& polygon, const Draw& draw) {
  with_float_mode(FloatMode::truncating, [&] {
    for (const Triangle& triangle : draw.triangles.list) {
      const auto [pixels, is_skipped] = DrawnArea::of(draw, triangle, *state_);
      skipped_ += is_skipped ? 1 : 0;
      if (pixels.empty()) continue;
      const std::uint32_t word = add_block(polygon, draw, triangle);
      for (int x = pixels.left / kTileSide; x * kTileSide < pixels.right; ++x) {
        for (int y = pixels.top / kTileSide; y * kTileSide < pixels.bottom; ++y)
          lists_[x * tiles_.height + y][static_cast<int>(polygon.list)].push_back(word);
      }
    }
  });
}

std::vector<RegionEntry> ListBuilder::finish() {
  constexpr std::array kPlaces{kOpaqueList, kTranslucentList, kPunchThroughList};  // by List
  std::vector<RegionEntry> entries;
  for (int tile = 0; auto& lists : lists_) {
    RegionEntry& entry =
        entries.emplace_back(RegionEntry{.left = tile / tiles_.height * kTileSide,
                                         .top = tile % tiles_.height * kTileSide,
                                         .is_presorted = !state_->sorts_translucent});
    ++tile;
    for (std::size_t list = 0; list < lists.size(); ++list) {
      if (lists[list].empty()) continue;
      lists[list].push_back(ListWord::kEnd);
      entry.lists[kPlaces[list]] = append(lists[list]);
    }
  }
  return entries;
}

}  // namespace retrobump::pvr2
