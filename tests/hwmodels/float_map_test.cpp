#include "hwmodels/ideal/float_map.hpp"

#include <cstring>

#include "scene/resample.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {
namespace {

template <class Texel>
void check_float_map(const ideal::FloatMap& map, const Image<Texel>& top) {
  using Entry = std::array<Texel, 2>;
  std::size_t bytes = 0;
  int wrong = 0;
  for (const Image<Texel>& level : mip_levels(top)) {
    bytes += level.size.area() * sizeof(Texel);
    std::size_t index = 2 * level.size.area();
    for (int y = 0; y < level.size.height; ++y) {
      for (int x = 0; x <= level.size.width; ++x) {
        Entry entry{};
        std::memcpy(static_cast<void*>(&entry),
                    &map.numbers[index++ * sizeof entry / sizeof(float)], sizeof entry);
        wrong += entry == Entry{level.wrapped(x, y), level.wrapped(x, y + 1)} ? 0 : 1;
      }
    }
  }
  CHECK(wrong == 0);
  CHECK(map.texel_bytes == bytes);
}

}  // namespace

TEST_CASE("each entry of a float map holds a mip level's texel and the one below it") {
  const Relief relief(generate_image({16, 16}, [](int x, int y) {
    return static_cast<std::uint16_t>(x * x * 977 + y * y * y * 131);
  }));
  for (const Size size : {Size{16, 16}, {16, 2}, {1, 8}, {1, 1}}) {
    INFO(size.width << "x" << size.height);
    check_float_map(ideal::FloatMap::of_heights(relief, size), relief.heights(size));
    check_float_map(ideal::FloatMap::of_slopes(relief, size), relief.slopes(size));
  }
}

}  // namespace retrobump::test
