// The GeForce's interpolator against its definitions in wider arithmetic, on triangles of all
// sizes.
#include <cmath>

#include "hwmodels/geforce2/texture_stages.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// A triangle, and a pixel inside it.
struct CoveredPixel {
  CoveredPixel(Random& random, int side) {
    do {
      for (int i = 0; i < 3; ++i) {
        triangle.x[i] = {random.below(16 * side) - 16 * std::min(side / 8, -kLowestVertex)};
        triangle.y[i] = {random.below(16 * side) - 16 * std::min(side / 8, -kLowestVertex)};
      }
      x = random.below(side * 3 / 4);
      y = random.below(side * 3 / 4);
    } while (std::min({edge(0, x, y), edge(1, x, y), edge(2, x, y)}) <= 0);
  }

  /// Section 2's E.
  [[nodiscard]] std::int64_t edge(int vertex, std::int64_t column, std::int64_t row) const {
    const int from = (vertex + 1) % 3;
    const int to = (vertex + 2) % 3;
    const auto& [xs, ys] = triangle;
    const std::int64_t value =
        (xs[to].raw.raw - xs[from].raw.raw) * (16 * row + 8 - ys[from].raw.raw) -
        (ys[to].raw.raw - ys[from].raw.raw) * (16 * column + 8 - xs[from].raw.raw);
    return first_lane(doubled_area(triangle)) < 0 ? -value : value;
  }

  [[nodiscard]] double mean(const Corners<F32>& values, const Corners<F32>& inverse_w, int column,
                            int row) const {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < 3; ++i) {
      const double weight = static_cast<double>(edge(i, column, row)) * inverse_w[i].raw;
      sum += weight * values[i].raw;
      total += weight;
    }
    return sum / total;
  }

  [[nodiscard]] Pixel tile() const { return {x & -64, y & -64}; }
  [[nodiscard]] Pixel in_tile() const { return {x & 63, y & 63}; }
  [[nodiscard]] auto edges() const { return edge_functions(triangle, tile()); }

  SnappedTriangle triangle{};
  int x = 0, y = 0;
};

void for_many_pixels(const std::function<void(Random&, const CoveredPixel&)>& check) {
  Random random(1);
  for (const int side : {40, 600, 2047, 2300, 10000}) {
    INFO("side " << side);
    for (int i = 0; i < 400; ++i) check(random, CoveredPixel(random, side));
  }
}

Corners<F32> random_corners(Random& random, float low, float high) {
  return {random.between(low, high), random.between(low, high), random.between(low, high)};
}

}  // namespace

TEST_CASE("the GeForce's edge values are the exact ones rounded once, by either route") {
  for_many_pixels([](Random& /*random*/, const CoveredPixel& at) {
    const auto edges = at.edges();
    const Corners<F32> literal = geforce2::edge_values(edges, at.in_tile());
    const Corners<F32> fast =
        geforce2::narrow_edge_values(geforce2::narrow_edges(edges), {edges, 0}, at.in_tile());
    for (int i = 0; i < 3; ++i) {
      CHECK(literal[i].raw == static_cast<float>(at.edge(i, at.x, at.y)));
      CHECK(fast[i].raw == literal[i].raw);
    }
  });
}

TEST_CASE("the GeForce's depth is the floor of the plane") {
  for_many_pixels([](Random& random, const CoveredPixel& at) {
    // Binary32 leaves an error of 2^-22 of the triangle's range of depths.
    const float range = random.among({100.0F, 500000.0F, 16777215.0F});
    const float nearest = random.between(0, 16777215 - range);
    const Corners<F32> z = random_corners(random, nearest, nearest + range);
    const double depth =
        geforce2::interpolate_depth(geforce2::depth_ramp(at.triangle, z, 1),
                                    geforce2::edge_values(at.edges(), at.in_tile()), 0xffffff)
            .raw;
    const double exact = at.mean(z, {1.0F, 1.0F, 1.0F}, at.x, at.y);
    CHECK(std::abs(depth + 0.5 - exact) <= 0.5 + range * 0x1p-22);
  });
}

TEST_CASE("the GeForce's level of detail is log2 of the longer stride across a 2x2 block") {
  for_many_pixels([](Random& random, const CoveredPixel& at) {
    const Corners<F32> rhw = random_corners(random, 1, 2);
    const Corners<F32> s = random_corners(random, -4, 4);
    const Corners<F32> t = random_corners(random, -4, 4);
    const int left = at.x & ~1;
    const int top = at.y & ~1;
    const auto stride = [&](int column, int row) {
      const auto change = [&](const Corners<F32>& of) {
        return at.mean(of, rhw, column, row) - at.mean(of, rhw, left, top);
      };
      return std::hypot(2048 * change(s), 512 * change(t));
    };
    const double exact = 256 * std::log2(std::max(stride(left + 1, top), stride(left, top + 1)));
    const F32 squared = geforce2::squared_stride(
        geforce2::stride_terms(corner_gradients(at.triangle), rhw, s, t, 0.25F),
        offset_of_tile(at.triangle, at.tile()), at.in_tile());
    const double lod = geforce2::level_of_detail(squared, 11 * 256, 11).raw.raw;
    CHECK(std::abs(lod - std::clamp(exact, 0.0, 11 * 256.0)) < 2);
  });
}

}  // namespace retrobump::test
