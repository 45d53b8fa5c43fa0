#include "hwmodels/pvr2/pixel_stages.hpp"
#include "hwmodels/pvr2/tiles/scaler.hpp"

namespace retrobump::pvr2 {

template <Backend B>
[[gnu::flatten]] void scale_line(const FrameBuffer& buffer, const ScaledLine& line,
                                 std::uint32_t* words) {
  // G(k + which)
  const auto filtered = [&](int which, int x) {
    const bool is_smeared = which == line.smeared;
    const auto at = [&](int index) {
      const std::uint32_t* pixels = line.lines[which + index];
      return is_smeared ? I32(pixels[0]) : load(pixels + x);
    };
    return buffer.filters() ? filter_lines(at(0), at(1), at(2), buffer.coefficients) : at(1);
  };
  for (int x = 0; x < kTileSide; x += kLanes) {
    store(words + x,
          line.t == 0 ? filtered(0, x) : between_lines(filtered(0, x), filtered(1, x), line.t));
  }

  const int width = buffer.halves_width ? kTileSide / 2 : kTileSide;
  for (int x = 0; buffer.halves_width && x < width; x += kLanes) {
    const auto pairs = load_quads<8>(words, lane_numbers() + x);
    store(words + x, between_lines(pairs[0], pairs[1], 8));
  }

  const WriteOut packing = buffer.packing;
  const DitherMatrix matrix = packing.dithers ? kDither : DitherMatrix();
  for_pack_mode(packing.mode, [&]<PackMode Mode>() {
    for (int x = 0; x < width; x += kLanes) {
      const I32 dither = dither_at(matrix, {lane_numbers() + x, line.y});
      store(words + x, write_out<Mode>(packing, load(words + x), dither));
    }
  });
}
template void scale_line<kBackend>(const FrameBuffer&, const ScaledLine&, std::uint32_t*);

}  // namespace retrobump::pvr2
