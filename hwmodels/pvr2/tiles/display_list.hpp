// A frame as the chip finds it in memory: region entries, object lists and parameter blocks
// (section 11).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "hwmodels/pvr2/registers.hpp"
#include "raster/lanes.hpp"

namespace retrobump::pvr2 {

/// A region entry's lists, in the order of its words.
enum ObjectList : int {
  kOpaqueList,
  kOpaqueVolumes,
  kTranslucentList,
  kTranslucentVolumes,
  kPunchThroughList,
  kObjectLists,
};

/// One pass over one tile.
struct RegionEntry {
  int left = 0, top = 0;
  bool keeps_depth = false;
  bool is_presorted = false;
  bool is_written_out = true;
  std::array<std::optional<std::uint32_t>, kObjectLists> lists;  ///< The index of each first word.
};

/// Names a triangle or quad. It has the fields of the chip's tag, in an order that makes tags
/// compare as their ranks do.
struct Tag : RegisterWord {
  /// Set only in what a list gives, and never in a pixel's tag.
  static constexpr std::uint32_t kQuad = 1 << 28;
  static constexpr std::uint32_t kMostOffset = (1 << 21) - 1;

  static constexpr Tag of(std::uint32_t offset, int k, int shadow_and_skip) {
    return {{(offset & kMostOffset) << 7 | at_bit(4, k) | at_bit(0, shadow_and_skip)}};
  }

  [[nodiscard]] bool is_quad() const { return (word & kQuad) != 0; }
  [[nodiscard]] int offset() const { return bits(27, 7); }
  [[nodiscard]] int place_in_strip() const { return bits(6, 4); }
  [[nodiscard]] bool has_shadow() const { return bit(3); }
};

/// The words of an object list.
struct ListWord : RegisterWord {
  static constexpr std::uint32_t kTriangles = 4U << 29;
  static constexpr std::uint32_t kQuads = 5U << 29;
  static constexpr std::uint32_t kLink = 7U << 29;
  static constexpr std::uint32_t kEnd = kLink | 1 << 28;

  [[nodiscard]] std::uint32_t kind() const { return word & kLink; }
};

/// The memory that holds the lists and the parameter blocks.
struct ListMemory {
  /// A block may run this far past the last word, and the memory must have room for that.
  static constexpr std::uint32_t kSpareWords = 256;

  const std::uint32_t* words = nullptr;
  std::uint32_t index_mask = ~0U;    ///< Addresses wrap.
  std::uint32_t parameter_base = 0;  ///< PARAM_BASE, in words.
  /// An offset counts words on the chip. Larger units let our own frames outgrow its memory.
  int log2_offset_unit = 0;
  bool has_cheap_shadows = true;  ///< If not, a polygon with the shadow bit has two volumes.
};

/// Replaces `primitives` by those of a list, and returns how many words that took. Throws an Error
/// for a list without end.
std::size_t read_list(const ListMemory& memory, std::uint32_t first_word,
                      std::vector<Tag>& primitives);

inline namespace RETROBUMP_BACKEND {

/// Where the words of a primitive are.
struct ParameterBlock {
  ParameterBlock(const ListMemory& memory, I32 tag)
      : isp((memory.parameter_base + (field(tag, 7, 21) << memory.log2_offset_unit)) &
            memory.index_mask),
        volumes(memory.has_cheap_shadows ? 1 : 1 + field(tag, 3, 1)),
        vertex_words(3 + volumes * (tag & 7)) {
    const I32 k = field(tag, 4, 3);
    const I32 first = isp + 1 + volumes + volumes + k * vertex_words;
    const I32 swap = (k & 1) * vertex_words;  // odd triangles swap their first two vertices
    corners = {first + swap, first + vertex_words - swap, first + vertex_words + vertex_words};
  }

  I32 isp;  ///< The TSP word and the texture word of each volume follow it.
  I32 volumes, vertex_words;
  std::array<I32, 3> corners;  ///< A quad's fourth follows its third.
};

}  // namespace RETROBUMP_BACKEND

/// The control words of a primitive's first volume, or of its second.
Polygon polygon_of(const ListMemory& memory, Tag tag, int volume = 0);

}  // namespace retrobump::pvr2
