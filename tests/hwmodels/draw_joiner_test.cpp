#include "hwmodels/draw_joiner.hpp"

#include "hwmodels/g400/device.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {

TEST_CASE("neighbouring draws are joined only if nothing but their triangles differs") {
  const std::array<Quad, 4> positions{};
  const std::array<Triangle, 4> triangles{{{{0, 1, 2}}, {{1, 2, 3}}, {{2, 3, 0}}, {{3, 0, 1}}}};
  std::vector<g400::Draw> draws;
  for (const int number : {2, 0, 3, 1})
    draws.push_back({.triangles = {positions.data(), {&triangles[number], 1}}});
  // The first corner of each triangle, with a bar after each draw.
  const auto joined = [&](WalkerKind walker = WalkerKind::tile) {
    std::string text;
    DrawJoiner<g400::Draw>().with_joined(draws, Rasterizer({.threads = 1, .walker = walker}),
                                         [&](std::span<const g400::Draw> all) {
                                           for (const g400::Draw& draw : all) {
                                             for (const auto& [corners] : draw.triangles.list)
                                               text += std::to_string(corners[0]);
                                             text += '|';
                                           }
                                         });
    return text;
  };

  CHECK(joined() == "2031|");
  CHECK(joined(WalkerKind::scanline) == "2|0|3|1|");
  SECTION("a packed colour is compared by its bits") {
    draws[2].diffuse[kRed] = draws[3].diffuse[kRed] = Attribute::all_bits(0x80000000);
    CHECK(joined() == "20|31|");
    draws[2].diffuse[kRed] = draws[3].diffuse[kRed] = Attribute::all_bits(0xffffffff);
    CHECK(joined() == "20|31|");
  }
  SECTION("other vertices") {
    draws[0].triangles.positions = &positions[1];
    CHECK(joined() == "2|031|");
  }
  SECTION("two passes of one surface") {
    draws[3].triangles = draws[2].triangles;
    CHECK(joined() == "20|3|3|");
  }
}

}  // namespace retrobump::test
