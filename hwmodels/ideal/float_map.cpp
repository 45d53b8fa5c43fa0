#include "hwmodels/ideal/float_map.hpp"

#include <cstring>

#include "scene/resample.hpp"

namespace retrobump::ideal {
namespace {

/// Writes a map row by row, so that its texels are held nowhere else.
template <class Texel>
class FloatMapWriter {
 public:
  explicit FloatMapWriter(Size size) : size_(size), map_{.shape = TextureShape::of(size)} {
    map_.numbers.resize(2 * kFloats * (3 * size.area() + size.height));
  }

  void add_row(int y, std::span<const Texel> row) { write(size_, y, row); }

  /// Makes each smaller level from the last.
  FloatMap finish() {
    std::vector<Texel> row;
    for (Size last = size_; last.area() > 1; last = halved(last)) {
      const Size level = halved(last);
      row.resize(level.width);
      for (int y = 0; y < level.height; ++y) {
        for (int x = 0; x < level.width; ++x) {
          std::array<Texel, 4> square;  // the left column, then the right one
          std::memcpy(&square, entry(last, 2 * x, 2 * y), sizeof square);
          row[x] = (square[0] + square[2] + square[1] + square[3]) * 0.25F;
        }
        write(level, y, row);
      }
    }
    return std::move(map_);
  }

 private:
  static constexpr std::size_t kFloats = std::is_same_v<Texel, float> ? 1 : 2;

  float* entry(Size level, int x, int y) {
    return &map_.numbers[2 * kFloats * (2 * level.area() + y * (level.width + std::size_t{1}) + x)];
  }

  void write(Size level, int y, std::span<const Texel> row) {
    float* as_upper = entry(level, 0, y);
    float* as_lower = entry(level, 0, (y + level.height - 1) % level.height) + kFloats;
    const auto store = [&](std::size_t x, const Texel& texel) {
      std::memcpy(as_upper + 2 * kFloats * x, &texel, sizeof texel);
      std::memcpy(as_lower + 2 * kFloats * x, &texel, sizeof texel);
    };
    for (std::size_t x = 0; x < row.size(); ++x) store(x, row[x]);
    store(row.size(), row.front());
    map_.texel_bytes += row.size_bytes();
  }

  Size size_;
  FloatMap map_;
};

}  // namespace

FloatMap FloatMap::of_heights(const Relief& relief, Size size) {
  const Image<float> heights = relief.heights(size);
  FloatMapWriter<float> writer(size);
  for (int y = 0; y < size.height; ++y) writer.add_row(y, std::span(&heights.at(0, y), size.width));
  return writer.finish();
}

FloatMap FloatMap::of_slopes(const Relief& relief, Size size) {
  FloatMapWriter<glm::vec2> writer(size);
  relief.for_each_slope_row(size,
                            [&](int y, std::span<const glm::vec2> row) { writer.add_row(y, row); });
  return writer.finish();
}

}  // namespace retrobump::ideal
