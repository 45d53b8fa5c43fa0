#include "hwmodels/pvr2/tiles/display_list.hpp"

#include "raster/error.hpp"

namespace retrobump::pvr2 {

std::size_t read_list(const ListMemory& memory, std::uint32_t first_word,
                      std::vector<Tag>& primitives) {
  constexpr std::size_t kMostPrimitives = Tag::kMostOffset + 1;  // more than any memory has blocks
  constexpr int kStripTriangles = 6;
  primitives.clear();
  std::uint32_t next = first_word;
  for (std::size_t count = 1; count + primitives.size() <= 2 * kMostPrimitives; ++count) {
    const ListWord entry{{memory.words[next++ & memory.index_mask]}};
    const int shadow_and_skip = entry.bits(24, 21);
    if (!entry.bit(31)) {
      for (int k = 0; k < kStripTriangles; ++k) {
        if (entry.bit(30 - k)) primitives.push_back(Tag::of(entry.word, k, shadow_and_skip));
      }
    } else if (entry.kind() == ListWord::kLink) {
      if (entry.bit(28)) return count;
      next = entry.bits(23, 2);
    } else if (entry.kind() <= ListWord::kQuads) {
      const bool are_quads = entry.kind() == ListWord::kQuads;
      const ParameterBlock block(memory, shadow_and_skip);
      const int words =
          first_lane(1 + 2 * block.volumes + (are_quads ? 4 : 3) * block.vertex_words);
      for (int i = 0; i <= entry.bits(28, 25); ++i) {
        primitives.push_back(Tag::of(entry.word + i * words, 0, shadow_and_skip));
        if (are_quads) primitives.back().word |= Tag::kQuad;
      }
    }
  }
  throw Error("an object list has no end; was the dump taken as a render started?");
}

Polygon polygon_of(const ListMemory& memory, Tag tag, int volume) {
  const std::uint32_t* words = memory.words + first_lane(ParameterBlock(memory, tag.word).isp);
  return {List::opaque, {{words[0]}}, {{words[1 + 2 * volume]}}, {{words[2 + 2 * volume]}}};
}

}  // namespace retrobump::pvr2
