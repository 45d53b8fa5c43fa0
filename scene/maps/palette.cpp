#include "scene/maps/palette.hpp"

#include <algorithm>
#include <span>

#include "scene/colour_rounding.hpp"

namespace retrobump {

PaletteMatcher::PaletteMatcher(const Image<Argb>& image) {
  std::vector<Argb> pixels = image.pixels;
  std::array<std::span<Argb>, 512> cells;
  cells[1] = pixels;
  for (std::size_t node = 1; node < cuts_.size(); ++node) {
    const std::span<Argb> cell = cells[node];
    const auto extremes = [&](Channel channel) {
      const auto level = [&](Argb colour) { return channel_of(colour, channel); };
      const auto [low, high] = std::ranges::minmax(cell, {}, level);
      return std::pair(level(low), level(high));
    };
    const Channel widest = std::ranges::max(kColourChannels, {}, [&](Channel channel) {
      const auto [low, high] = extremes(channel);
      return high - low;
    });
    const auto level = [&](Argb colour) { return channel_of(colour, widest); };
    const auto middle = cell.begin() + std::ssize(cell) / 2;
    std::ranges::nth_element(cell, middle, {}, level);
    const auto [low, high] = extremes(widest);
    const int cut = std::min(level(*middle), high - 1);
    cuts_[node] = {widest, cut};
    const auto above =
        std::ranges::partition(cell, [&](Argb colour) { return level(colour) <= cut; }).begin();
    // A cell of one colour cannot be cut, and both halves stand for that colour.
    cells[2 * node] = low == high ? cell.first(1) : std::span(cell.begin(), above);
    cells[2 * node + 1] = low == high ? cell.first(1) : std::span(above, cell.end());
  }
  for (std::size_t index = 0; index < colours_.size(); ++index) {
    glm::dvec4 sum(0);
    for (const Argb colour : cells[256 + index]) sum += to_vector(colour);
    colours_[index] = to_argb(glm::vec3(sum / static_cast<double>(cells[256 + index].size())));
  }
}

int PaletteMatcher::index_of(Argb colour) const {
  int node = 1;
  while (node < 256) {
    node = 2 * node + (channel_of(colour, cuts_[node].channel) > cuts_[node].highest_below ? 1 : 0);
  }
  return node - 256;
}

}  // namespace retrobump
