#include "players/dreamcast/blocks.hpp"

#include "raster/error.hpp"

namespace retrobump::players::dreamcast {
namespace {

// The first word of a block.
constexpr std::uint32_t kStripHeader = 4U << 29;
constexpr std::uint32_t kSpriteHeader = 5U << 29;
constexpr std::uint32_t kVertex = 7U << 29;
constexpr std::uint32_t kLastVertex = kVertex | 1 << 28;

/// One vertex's numbers, as words.
struct VertexWords {
  VertexWords(const pvr2::Draw& draw, std::uint32_t vertex)
      : x(float_word(draw.triangles.positions[vertex][kScreenX])),
        y(float_word(draw.triangles.positions[vertex][kScreenY])),
        z(float_word(draw.triangles.positions[vertex][kInverseW])),
        u(float_word(draw.u.at(vertex))),
        v(float_word(draw.v.at(vertex))),
        base(float_word(draw.base.at(vertex))),
        offset(float_word(draw.offset.at(vertex))) {}

  [[nodiscard]] std::uint32_t short_uv() const { return (u & 0xffff0000) | v >> 16; }

  std::uint32_t x, y, z, u, v, base, offset;
};

/// The accelerator takes texture, offset, Gouraud and 16-bit UV from the first word, not the ISP's.
void append_header(Words& blocks, std::uint32_t first, const pvr2::Polygon& polygon, Argb base = 0,
                   Argb offset = 0) {
  blocks.insert(blocks.end(), {first | polygon.isp.bits(25, 22), polygon.isp.word, polygon.tsp.word,
                               polygon.texture_word.word, base, offset, 0, 0});
}

/// Each triangle is a strip of its own, as the model takes it.
void append_triangles(Words& blocks, std::uint32_t list, const pvr2::Draw& draw) {
  const bool is_short = draw.polygon.isp.has_16_bit_uv();
  append_header(blocks, kStripHeader | list, draw.polygon);
  for (const Triangle& triangle : draw.triangles.list) {
    for (int corner = 0; const std::uint32_t vertex : triangle.corners) {
      const VertexWords at(draw, vertex);
      blocks.insert(blocks.end(),
                    {++corner == 3 ? kLastVertex : kVertex, at.x, at.y, at.z,
                     is_short ? at.short_uv() : at.u, is_short ? 0 : at.v, at.base, at.offset});
    }
  }
}

void append_sprites(Words& blocks, std::uint32_t list, const pvr2::Draw& draw) {
  const pvr2::IspWord isp = draw.polygon.isp;
  if (isp.is_gouraud())
    throw Error("a Dreamcast's tile accelerator takes only flat sprites; clear ISP bit 23");
  if (isp.is_textured() && !isp.has_16_bit_uv())
    throw Error("a Dreamcast's tile accelerator takes a sprite's UV in 16 bits; set ISP bit 22");
  for (const auto& [corners] : draw.triangles.list) {
    const VertexWords a(draw, corners[0]);
    const VertexWords b(draw, corners[1]);
    const VertexWords c(draw, corners[2]);
    const VertexWords d(draw, corners[2] + 1);
    append_header(blocks, kSpriteHeader | list, draw.polygon, c.base, c.offset);
    blocks.insert(blocks.end(), {kLastVertex, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, d.x, d.y,
                                 0, a.short_uv(), b.short_uv(), c.short_uv()});
  }
}

}  // namespace

Words blocks_of(const ListKind& kind, std::span<const pvr2::Draw> draws) {
  const std::uint32_t list = at_bit(24, kind.code);
  Words blocks;
  for (const pvr2::Draw& draw : draws) {
    if (draw.polygon.list == kind.list)
      (draw.are_sprites ? append_sprites : append_triangles)(blocks, list, draw);
  }
  // Only a header opens a list, and only the end of an open list closes the tiles' pointers.
  if (blocks.empty()) append_header(blocks, kStripHeader | list, {});
  blocks.resize(blocks.size() + 8);
  return blocks;
}

}  // namespace retrobump::players::dreamcast
