#include "hwmodels/ideal/float_map.hpp"

namespace retrobump::ideal {

FloatMap::FloatMap(const std::vector<Image<glm::vec2>>& levels)
    : shape(TextureShape::of(levels.front().size)) {
  numbers.resize(4 * (3 * levels.front().size.area() + levels.front().size.height));
  for (const Image<glm::vec2>& level : levels) {
    float* entry = &numbers[8 * level.size.area()];
    for (int y = 0; y < level.size.height; ++y) {
      for (int x = 0; x <= level.size.width; ++x) {
        for (const glm::vec2 texel : {level.wrapped(x, y), level.wrapped(x, y + 1)}) {
          *entry++ = texel.x;
          *entry++ = texel.y;
        }
      }
    }
  }
}

}  // namespace retrobump::ideal
