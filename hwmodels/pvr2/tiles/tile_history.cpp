#include "hwmodels/pvr2/tiles/tile_history.hpp"

#include <utility>

#include "hwmodels/pvr2/isp_stages.hpp"
#include "hwmodels/trace/trace_text.hpp"

namespace retrobump::pvr2 {

std::vector<HistoryStep> TileHistory::depths(const Shapes& shapes, int shape,
                                             const Fragments& stored) const {
  const auto step = [](std::string_view name, std::string_view name_below_zero, I32 key) {
    return any(key < 0) ? HistoryStep{"isp", name_below_zero, NumberKind::integer, {key.raw}}
                        : HistoryStep{"isp", name, NumberKind::real, {key.raw}};
  };
  const auto plane = shapes.depth_plane<DepthPlane>(shape);
  return {step("depth", "depth is negative; its rank",
               depth_key(depth_units(plane, {x(), y()}), plane.exponent)),
          step("stored depth", "stored depth is negative; its rank", word_in(stored.depths))};
}

void TileHistory::add(Tag tag, std::vector<HistoryStep> steps) {
  std::string heading = "Region entry " + std::to_string(entry_) + ", " + part + ": triangle " +
                        std::to_string(tag.place_in_strip());
  // Our own frames have no addresses that a user could look up.
  if (memory_->log2_offset_unit == 0) {
    append_hex(heading += " of the block at",
               4 * first_lane(ParameterBlock(*memory_, tag.word).isp), 6);
  } else {
    heading += " of block " + std::to_string(tag.offset());
  }
  const auto [list, isp, tsp, texture_word] = polygon_of(*memory_, tag);
  steps.insert(steps.begin(), {"isp",
                               "ISP, TSP and texture words",
                               NumberKind::word,
                               {isp.word, tsp.word, texture_word.word}});
  history_->entries.push_back(
      {entry_, static_cast<std::uint32_t>(tag.bits(27, 4)), std::move(steps), std::move(heading)});
}

}  // namespace retrobump::pvr2
