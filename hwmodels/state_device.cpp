#include "hwmodels/state_device.hpp"

#include <algorithm>
#include <string>

#include "raster/error.hpp"

namespace retrobump {

void begin_frame_on(Canvas& canvas, const FrameBuffer& buffer, Clear which) {
  const PixelLayout& layout = buffer.layout;
  const auto is_sound = [&](Channel channel) {
    return layout[channel] >= (channel == kAlpha ? 0 : 1) && layout[channel] <= 8;
  };
  if (!std::ranges::all_of(kAllChannels, is_sound)) {
    throw Error("a frame buffer's colour channels have 1 to 8 bits, and its alpha up to 8");
  }
  if (buffer.depth_bits < 16 || buffer.depth_bits > 31) {
    throw Error("a depth buffer has 16 to 31 bits");
  }
  canvas.begin_frame({buffer.size, without_alpha(layout), buffer.depth_bits},
                     {from_argb(buffer.clear_colour, layout), (1U << buffer.depth_bits) - 1},
                     which);
}

void check_corners(std::span<const Triangle> list, std::size_t vertex_count) {
  std::uint32_t highest = 0;
  for (const auto& [corners] : list) highest = std::max(highest, std::ranges::max(corners));
  if (list.empty() || highest < vertex_count) return;
  throw Error("a triangle names vertex " + std::to_string(highest) + ", but there are only " +
              std::to_string(vertex_count));
}

}  // namespace retrobump
