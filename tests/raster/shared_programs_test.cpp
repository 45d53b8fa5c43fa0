// What passes share, and what they must not. A pipeline of its own counts how often it is
// described.
#include "raster/pipeline.hpp"
#include "raster/units/compare.hpp"
#include "raster/units/packing.hpp"
#include "raster/walk/program_cache.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

struct Tint {
  int blue = 0;
};

/// Green is the draw's own, red the texture's, and blue the tint's or else `blue`.
struct Stamp {
  Triangles triangles;
  Argb colour = 0;
  const MipChain* texture = nullptr;
  const Tint* tint = nullptr;
  int blue = 0;
  std::array<Tally, 1>* tally = nullptr;  ///< If set, only odd columns are drawn.

  static constexpr std::tuple kPerDraw{&Stamp::colour};
};

int& stamps_described() {
  static int count = 0;
  return count;
}

I32 first_tap(Taps taps, I32 /*weight_u*/, I32 /*weight_v*/) { return taps.left.bits & 255; }
Mask is_odd_column(const Pixel& pixel) { return (pixel.x & 1) == 1; }

void describe_stamp(Graph& graph, const Stamp& stamp, const Interpolator& interpolator) {
  ++stamps_described();
  if (stamp.tally != nullptr)
    graph.keep_counting(graph.run<is_odd_column>(graph.pixel()), stamp.tally->data());
  Channels colour = graph.per_draw_colour(stamp.colour);
  colour[kRed] = stamp.texture == nullptr
                     ? graph.constant(0)
                     : sample<first_tap>(graph, *stamp.texture, {Filter::nearest},
                                         {interpolator, {}, {}})[kRed];
  colour[kBlue] = graph.constant(stamp.tint != nullptr ? stamp.tint->blue : stamp.blue);
  graph.write_colour(colour, pack(graph, colour, kXrgb8888));
}

/// Stamp i covers pixel i of the picture, from arrays of its own.
class Stamps {
 public:
  static constexpr Size kSize{100, 90};

  explicit Stamps(int count) : list(count), corners_(count) {
    for (int i = 0; i < count; ++i) {
      const int row = i / kSize.width;
      const auto x = static_cast<float>(i % kSize.width);
      const auto y = static_cast<float>(row);
      corners_[i] = {{{x, y, 0, 1}, {x + 1.25F, y, 0, 1}, {x, y + 1.25F, 0, 1}}};
      list[i].triangles = {corners_[i].data(), kOneTriangle};
    }
    canvas.begin_frame({kSize}, {});
  }

  /// Returns how many passes were described.
  int draw() {
    std::vector<Pass> passes;
    for (std::size_t i = 0; i < list.size(); ++i)
      append_pass(passes, 1, Rect::of(kSize), i > 0 && list[i].triangles == list[i - 1].triangles);
    const auto pipeline =
        make_pipeline([&](std::size_t pass) { return std::tie(std::as_const(list[pass])); },
                      [](auto /*backend*/, Part part, ProgramBuilder& builder, const Stamp& stamp) {
                        describe_snapped(part, stamp.triangles, Cull::none, builder,
                                         [&](Graph& graph, const Interpolator& interpolator) {
                                           describe_stamp(graph, stamp, interpolator);
                                         });
                      });
    stamps_described() = 0;
    rasterizer_.show({.passes = passes, .pipeline = &pipeline}, canvas, frame);
    return stamps_described();
  }

  std::vector<Stamp> list;
  Canvas canvas;
  Frame frame;

 private:
  static constexpr std::array<Triangle, 1> kOneTriangle{{{{0, 1, 2}}}};

  std::vector<std::array<Quad, 3>> corners_;
  Rasterizer rasterizer_{{Backend::scalar, 1}};
};

MipChain texture_with_red(Argb first, Argb others) {
  Image<Argb> image({2, 2}, others << 16);
  image.pixels[0] = first << 16;
  return MipChain({&image, 1});
}

}  // namespace

TEST_CASE("draws that differ only in arrays, textures and colours share one program") {
  Stamps stamps(200);
  const std::array textures{texture_with_red(10, 0), texture_with_red(20, 0)};
  for (std::uint32_t i = 0; i < 200; ++i) {
    stamps.list[i].colour = i << 8;
    stamps.list[i].texture = &textures[i % 2];
  }
  CHECK(stamps.draw() == 1);
  for (std::uint32_t i = 0; i < 200; ++i)
    REQUIRE(stamps.frame.colour[i] == ((10 + i % 2 * 10) << 16 | i << 8));

  stamps.list[7].colour = 0xff00;
  CHECK(stamps.draw() == 0);
  CHECK(stamps.frame.colour[7] == 0x14ff00);
  stamps.list[7].blue = 3;
  CHECK(stamps.draw() == 1);
  CHECK(stamps.frame.colour[7] == 0x14ff03);
}

TEST_CASE("no cached program outlives a change behind a pointer") {
  Stamps stamps(2);
  MipChain texture;
  Tint tint;
  stamps.list[0].texture = &texture;
  stamps.list[1].tint = &tint;
  // An even texture is folded into its program.
  for (const auto& [first, others] : {std::pair{1, 1}, {2, 2}, {3, 0}, {4, 0}, {1, 1}}) {
    texture = texture_with_red(first, others);
    tint.blue = first;
    stamps.draw();
    CHECK(stamps.frame.colour[0] == static_cast<Argb>(first) << 16);
    CHECK(stamps.frame.colour[1] == static_cast<Argb>(first));
  }
}

TEST_CASE("a flush may have more keys than the cache has room for") {
  static_assert(ProgramCache::kMostSets < 9000);
  Stamps stamps(9000);
  std::array<MipChain, 36> textures;
  for (Argb red = 0; red < 36; ++red) textures[red] = texture_with_red(red, red);
  for (const int turn : {0, 1}) {
    for (int i = 0; i < 9000; ++i) {
      stamps.list[i].blue = (i + turn) % 250;
      stamps.list[i].texture = &textures[i / 250];
    }
    CHECK(stamps.draw() >= 9000 - static_cast<int>(ProgramCache::kMostSets));
    for (int i = 0; i < 9000; ++i)
      REQUIRE(stamps.frame.colour[i] == static_cast<Argb>(i / 250 << 16 | (i + turn) % 250));
  }
  stamps.list.back().triangles = stamps.list.front().triangles;  // in a later round
  stamps.draw();
  CHECK(stamps.frame.colour[0] == 35U << 16);
}

TEST_CASE("a tally counts each fragment of each pass once") {
  Stamps stamps(101);
  std::array<Tally, 1> tally;
  for (Stamp& stamp : stamps.list) stamp.tally = &tally;
  stamps.list[2].triangles = stamps.list[1].triangles;  // two passes that fuse
  stamps.list[5].triangles = stamps.list[4].triangles;  // and two whose gates differ
  stamps.list[4].tally = nullptr;
  stamps.draw();
  CHECK(tally[0].reached == 100);
  CHECK(tally[0].passed == 50);
}

TEST_CASE("a canvas draws in borrowed rows, and keeps what they held") {
  Stamps stamps(170);
  for (Stamp& stamp : stamps.list) stamp.blue = 5;
  constexpr int kStride = Stamps::kSize.width + 3;
  Image<std::uint16_t> memory({kStride, Stamps::kSize.height}, 9);
  stamps.canvas.borrow(kColourBuffer, {memory.pixels.data(), kStride});
  stamps.draw();
  CHECK(std::ranges::count(memory.pixels, 5) == 170);
  CHECK(memory.at(69, 1) == 5);
  CHECK(memory.at(70, 1) == 9);
  CHECK(memory.at(100, 0) == 9);
  CHECK(stamps.frame.colour.back() == 9);
  CHECK(contains(error_of([&] { stamps.canvas.borrow(0, {memory.pixels.data(), 1}); }), "wide"));
}

}  // namespace retrobump::test
