#include "formats/fewer_colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace retrobump {
namespace {

struct Shade {
  Argb colour;
  std::uint32_t id;
  std::uint32_t pixels = 0;
};

/// Shades that share a palette entry.
struct ShadeSet {
  explicit ShadeSet(std::span<Shade> members) : shades(members) {
    double most_spread = -1;
    for (const Channel channel : kColourChannels) {
      double count = 0;
      double sum = 0;
      double squares = 0;
      for (const Shade& shade : shades) {
        const double level = channel_of(shade.colour, channel);
        count += shade.pixels;
        sum += shade.pixels * level;
        squares += shade.pixels * level * level;
      }
      mean[channel] = sum / count;
      const double spread = squares - sum * mean[channel];
      if (shades.size() > 1) squared_error += spread;
      if (spread > most_spread) widest = channel;
      most_spread = std::max(most_spread, spread);
    }
  }

  [[nodiscard]] Argb colour() const {
    Argb colour = 0xff000000;
    for (const Channel channel : kColourChannels)
      colour |= static_cast<Argb>(std::lround(mean[channel])) << 8 * channel;
    return colour;
  }

  std::span<Shade> shades;
  std::array<double, 3> mean{};
  double squared_error = 0;
  Channel widest = kBlue;
};

}  // namespace

IndexedPixels with_fewer_colours(std::span<const Argb> pixels, std::size_t most_colours) {
  if (pixels.empty()) return {};
  std::vector<Shade> shades;
  std::vector<std::uint32_t> id_of_pixel;
  id_of_pixel.reserve(pixels.size());
  std::unordered_map<Argb, std::uint32_t> id_of_colour;
  for (const Argb colour : pixels) {
    const auto [place, is_new] =
        id_of_colour.try_emplace(colour, static_cast<std::uint32_t>(shades.size()));
    if (is_new) shades.push_back({colour, place->second});
    ++shades[id_of_pixel.emplace_back(place->second)].pixels;
  }

  std::vector<ShadeSet> sets{ShadeSet(shades)};
  while (sets.size() < std::min(most_colours, shades.size())) {
    ShadeSet& worst = *std::ranges::max_element(sets, {}, &ShadeSet::squared_error);
    const std::span<Shade> above = std::ranges::partition(worst.shades, [&](const Shade& shade) {
      return channel_of(shade.colour, worst.widest) <= worst.mean[worst.widest];
    });
    worst = ShadeSet(worst.shades.first(worst.shades.size() - above.size()));
    sets.emplace_back(above);
  }

  IndexedPixels result{{}, std::vector<std::uint8_t>(pixels.size())};
  std::vector<std::uint8_t> index_of_id(shades.size());
  for (const ShadeSet& set : sets) {
    for (const Shade& shade : set.shades)
      index_of_id[shade.id] = static_cast<std::uint8_t>(result.palette.size());
    result.palette.push_back(set.colour());
  }
  std::ranges::transform(id_of_pixel, result.indices.begin(),
                         [&](std::uint32_t id) { return index_of_id[id]; });
  return result;
}

}  // namespace retrobump
