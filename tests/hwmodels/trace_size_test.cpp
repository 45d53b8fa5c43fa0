#include "hwmodels/trace/trace_size.hpp"

#include "formats/files.hpp"
#include "hwmodels/pvr2/trace.hpp"
#include "hwmodels/voodoo/trace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {

TEST_CASE("a forecast passes a trace at the limit, and refuses one a tenth over it") {
  constexpr std::size_t kBytesEach = 500;
  const auto room_for = [](std::size_t bytes, std::size_t triangles_in_draw) {
    const std::vector<Triangle> draw(triangles_in_draw);
    TraceForecast forecast;
    for (std::size_t sent = 0; sent < bytes; sent += draw.size() / 2 * kBytesEach) {
      // Every other triangle is culled, which a sample at even steps would get wrong.
      forecast.add(draw,
                   [&](const Triangle& each) { return (&each - draw.data()) % 2 * kBytesEach; });
    }
    return forecast.room_needed();
  };
  for (const std::size_t triangles_in_draw : {20, 10'000}) {
    CHECK(room_for(kMaxFileBytes, triangles_in_draw) > kMaxFileBytes);
    CHECK(contains(error_of([&] { room_for(kMaxFileBytes / 10 * 11, triangles_in_draw); }),
                   "limit of 1 GiB"));
  }
}

TEST_CASE("the PowerVR's and the Voodoo's writers refuse a frame that is far too large") {
  const std::array<Quad, 3> corners{{{1, 1, 0, 1}, {6, 1, 0, 1}, {1, 6, 0, 1}}};
  const std::vector<Triangle> list(100'000, {{0, 1, 2}});
  const Triangles triangles{corners.data(), list};
  const std::vector<pvr2::Draw> polygons(1000, {.triangles = triangles});
  CHECK(contains(error_of([&] {
                   pvr2::Trace::write({.size = {8, 8}}, {}, polygons);
                 }),
                 "limit of 1 GiB"));
  const std::vector<voodoo::Draw> draws(1000,
                                        {.source = voodoo::GlideTriangles{.triangles = triangles}});
  voodoo::TraceWriter writer(voodoo::Chip::voodoo2, {8, 8});
  CHECK(contains(error_of([&] { writer.make_room_for(draws); }), "limit of 1 GiB"));
}

}  // namespace retrobump::test
