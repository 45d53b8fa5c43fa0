// Devices that draw frame after frame, in many small draws and several flushes.
#include <cstdlib>

#include "hwmodels/geforce2/combiner_states.hpp"
#include "hwmodels/geforce3/device.hpp"
#include "tests/hwmodels/opaque_frames.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {
namespace {

/// Gives a frame other vertices and texels, and leaves its keys as they are.
template <class State, class Draw>
void change_contents(RandomFrame<State, Draw>& frame) {
  for (RandomMesh& mesh : frame.meshes) {
    for (Quad& position : mesh.positions) position[kScreenX] += 21;
    for (std::vector<Quad>& stream : mesh.streams) std::ranges::reverse(stream);
  }
  for (MipChain& texture : frame.textures) {
    std::vector<Image<Argb>> images = texture.images();
    for (Image<Argb>& image : images) std::ranges::reverse(image.pixels);
    texture.assign(images);
  }
}

// Each of these changes what a draw binds.
void rebind(Random& random, geforce2::Draw& draw) {
  draw.combiners.constants = {random.word(), random.word()};
  for (Attribute& channel : draw.colours[0]) channel.value = random.between(0, 1);
}
void rebind(Random& random, geforce3::Draw& draw) {
  rebind(random, static_cast<geforce2::Draw&>(draw));
  draw.bump.matrix.m01 = random.between(-1, 1);
}
void rebind(Random& random, g400::Draw& draw) {
  draw.bump.matrix.m01 = random.between(-1, 1);
  for (Attribute& channel : draw.diffuse) channel.value = random.between(0, 255);
}
void rebind(Random& random, pvr2::Draw& draw) {
  draw.texture = nullptr;
  draw.polygon.texture_word.word += 64 * random.below(8);
  draw.base.value = Attribute::all_bits(random.word()).value;
}

void upload(Random& /*random*/, auto& /*device*/) {}
void upload(Random& random, pvr2::Device& device) {
  std::vector<std::uint16_t> words(random.among({1, 40, 3000}));
  for (std::uint16_t& word : words) word = random.word();
  device.memory.write(2 * random.below(2000), words);
}

/// A few triangles at a time from any mesh of either frame, each with all of that mesh's passes.
template <class Draw>
std::vector<Draw> small_draws(Random& random, const std::array<std::span<const Draw>, 2>& frames) {
  std::vector<Draw> cut;
  for (int count = random.among({1, 8, 30}); count > 0; --count) {
    const std::span<const Draw> draws = frames[random.below(2)];
    const Triangles mesh = draws[random.below(static_cast<int>(draws.size()))].triangles;
    const std::span rest = mesh.list.subspan(random.below(static_cast<int>(mesh.list.size())));
    const std::span list = rest.first(std::min<std::size_t>(random.below(7), rest.size()));
    for (const Draw& pass : draws) {
      if (pass.triangles != mesh) continue;
      rebind(random, cut.emplace_back(pass));
      cut.back().triangles.list = list;
    }
  }
  return cut;
}

/// The rasterizers of check_every_way() meet each sequence's keys once cold and once warm.
template <class Device>
void check_sequences(const auto& make_frame) {
  const auto last_read = [&](int seed) {
    std::array frames{make_frame(seed), make_frame(seed)};
    for (auto& frame : frames) {
      if constexpr (!std::is_same_v<Device, geforce3::Device>) {
        if (Random changes(seed); seed % 2 == 1) make_mostly_opaque(changes, frame.draws);
      }
    }
    change_contents(frames[1]);
    using Draw = typename decltype(frames[0].draws)::value_type;

    std::vector<Image<Argb>> expected_reads;
    check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
      Random random(seed);
      Device device;
      device.begin_frame(frames[0].state);
      for (std::size_t step = 0; step < 5; ++step) {
        if (random.one_in(3))
          device.begin_frame(frames[0].state, static_cast<Clear>(random.below(4)));
        for (int flushes = 1 + random.below(2); flushes > 0; --flushes) {
          upload(random, device);
          device.flush(small_draws<Draw>(random, {frames[0].draws, frames[1].draws}), rasterizer);
        }
        device.read(rasterizer, frame);
        if (step == expected_reads.size()) expected_reads.push_back(frame.to_image());
        REQUIRE(difference(frame.to_image(), expected_reads[step]) == kNothing);
      }
      if (seed % 4 < 2) return;
      device.draw(frames[0].state, small_draws<Draw>(random, {frames[0].draws, frames[1].draws}),
                  rasterizer, frame);
    });
    return expected_reads.back();
  };
  for_many_seeds(last_read, 24);
}

const std::vector<Triangle> kBandTriangles{{{0, 1, 2}}, {{2, 1, 3}}};
constexpr Size kBandFrame{130, 40};

/// Any chip's default state, at this size.
struct Sized {
  template <class State>
  operator State() const {
    State state;
    state.size = size;
    return state;
  }

  Size size = kBandFrame;
};

/// A rectangle of the frame's height.
std::vector<Quad> band(float left, float right, float depth, float inverse_w = 1) {
  return {{left, 0, depth, inverse_w},
          {right, 0, depth, inverse_w},
          {left, 40, depth, inverse_w},
          {right, 40, depth, inverse_w}};
}

geforce3::Draw geforce_band(const std::vector<Quad>& corners, Argb colour) {
  return {{.triangles = {corners.data(), kBandTriangles},
           .combiners = {.final = geforce2::states::showing(geforce2::Register::constant0),
                         .constants = {colour}}}};
}

}  // namespace

TEST_CASE("random sequences of GeForce 2 flushes draw the same in every way") {
  check_sequences<geforce2::Device>(random_geforce2_frame);
}
TEST_CASE("random sequences of GeForce 3 flushes draw the same in every way") {
  check_sequences<geforce3::Device>(random_geforce3_frame);
}
TEST_CASE("random sequences of G400 flushes draw the same in every way") {
  check_sequences<g400::Device>(random_g400_frame);
}
TEST_CASE("random sequences of PowerVR flushes and uploads draw the same in every way") {
  check_sequences<pvr2::Device>(random_pvr2_frame);
}

TEST_CASE("a frame is the same wherever it is flushed and read") {
  Rasterizer rasterizer;
  for (int seed = 0; seed < 20; ++seed) {
    const auto random = random_g400_frame(seed);
    g400::Device device;
    Frame whole{.wants_depth = true};
    device.draw(random.state, random.draws, rasterizer, whole);
    Frame pieces{.wants_depth = true};
    device.begin_frame(random.state);
    for (const g400::Draw& draw : random.draws) {
      device.flush({&draw, 1}, rasterizer);
      device.read(rasterizer, pieces);
    }
    REQUIRE(difference(pieces.to_image(), whole.to_image()) == kNothing);
    REQUIRE(std::ranges::equal(pieces.depth, whole.depth));
    REQUIRE(pieces.covered_pixels == whole.covered_pixels);
  }
}

TEST_CASE("a new frame keeps the buffers that it does not clear") {
  const auto [which, left, middle] =
      GENERATE(table<Clear, Argb, Argb>({{Clear::nothing, 0xffff0000, 0xffff0000},
                                         {Clear::colour, 0xff000000, 0xff000000},
                                         {Clear::depth, 0xffff0000, 0xff0000ff},
                                         {Clear::all, 0xff000000, 0xff0000ff}}));
  Rasterizer rasterizer;
  geforce3::Device device;
  device.begin_frame(Sized());
  device.flush(std::array{geforce_band(band(0, 80, 0.25F), 0xff0000)}, rasterizer);
  device.begin_frame(Sized(), which);
  device.flush(std::array{geforce_band(band(40, 120, 0.5F), 0x0000ff)}, rasterizer);
  Frame frame;
  device.read(rasterizer, frame);
  const Image<Argb> picture = frame.to_image();
  CHECK(picture.at(20, 20) == left);
  CHECK(picture.at(70, 20) == middle);
  CHECK(picture.at(100, 20) == 0xff0000ff);
  CHECK(picture.at(125, 20) == 0xff000000);
  CHECK(frame.covered_pixels == 80 * 40);
}

TEST_CASE("the PowerVR samples its own memory as it is at each flush") {
  using namespace pvr2;
  Rasterizer rasterizer;
  Device device;
  Draw draw{{List::opaque,
             {{IspWord::testing(Comparison::greater, CullMode::none) | IspWord::kTexture}},
             {{TspWord::kNoFog | TspWord::blending(BlendFactor::one, BlendFactor::zero)}},
             TextureWord::twiddled(TexelFormat::rgb565, 0, false)}};
  const auto draw_in = [&](const std::vector<Quad>& corners, std::uint16_t texel) {
    device.memory.write(0, std::vector<std::uint16_t>(64, texel));
    draw.triangles = {corners.data(), kBandTriangles};
    device.flush({&draw, 1}, rasterizer);
  };
  device.begin_frame(Sized());
  draw_in(band(0, 80, 0, 2), 0xf800);
  draw_in(band(40, 120, 0, 1), 0x001f);  // it is farther, and gets the same tags
  Frame frame;
  device.read(rasterizer, frame);
  CHECK(frame.colour[70] == 0xf800);
  CHECK(frame.colour[100] == 0x001f);

  draw.texture = device.memory.texture(draw.polygon.tsp, draw.polygon.texture_word);
  draw.polygon.tsp.word |= 7;
  CHECK(contains(error_of([&] { draw_in(band(0, 9, 0), 0); }), "smaller than its TSP word"));
}

TEMPLATE_TEST_CASE("a device without a picture says so", "", geforce2::Device, geforce3::Device,
                   g400::Device, pvr2::Device) {
  Rasterizer rasterizer;
  Frame frame;
  TestType device;
  for (int turn = 0; turn < 2; ++turn) {
    CHECK(contains(error_of([&] { device.flush({}, rasterizer); }), "begin a frame"));
    CHECK(contains(error_of([&] { device.read(rasterizer, frame); }), "begin a frame"));
    CHECK(contains(error_of([&] { device.begin_frame(Sized(), Clear::depth); }), "no picture"));
    device.draw(Sized(), {}, rasterizer, frame);
  }
  device.begin_frame(Sized());
  CHECK(contains(error_of([&] {
                   device.begin_frame(Sized{{9, 9}}, Clear::nothing);
                 }),
                 "this size"));
  CHECK(contains(error_of([&] { device.begin_frame(Sized{{0, 9}}); }), "each side"));
  device.read(rasterizer, frame);
  CHECK(frame.size == kBandFrame);
}

TEST_CASE("a device refuses a draw that it cannot follow, and goes on") {
  const std::vector<Quad> corners = band(0, 130, 0);
  const geforce3::Draw sound = geforce_band(corners, 0x123456);
  const MipChain empty;
  for (const RasterOptions& way : every_way_to_draw()) {
    Rasterizer rasterizer(way);
    geforce3::Device device;
    device.begin_frame(Sized());
    const auto error_with = [&](const auto& spoil) {
      geforce3::Draw draw = sound;
      spoil(draw);
      return error_of([&] { device.flush({&draw, 1}, rasterizer); });
    };
    for (int turn = 0; turn < 2; ++turn) {
      CHECK(contains(error_with([](auto& draw) { draw.triangles.positions = nullptr; }),
                     "no positions"));
      const auto error_with_vertices = [&](std::size_t count) {
        return error_with([&](auto& draw) {
          draw.triangles = Triangles::of(std::span(corners).first(count), kBandTriangles);
        });
      };
      CHECK(error_with_vertices(4) == "no error");
      CHECK(contains(error_with_vertices(3), "names vertex 3, but there are only 3"));
      CHECK(contains(error_with([&](auto& draw) { draw.units[0].texture = &empty; }), "no texels"));
      CHECK(contains(
          error_with([&](auto& draw) { draw.colours[0][0] = Attribute::of(corners.data(), 4); }),
          "0 to 3"));
    }
    CHECK(contains(error_of([&] { device.begin_frame({{.size = kBandFrame, .depth_bits = 40}}); }),
                   "depth"));
    device.flush({&sound, 1}, rasterizer);
    Frame frame;
    device.read(rasterizer, frame);
    CHECK(difference(frame.to_image(), Image<Argb>(kBandFrame, 0xff123456)) == kNothing);
  }
  CHECK(contains(error_of([] { MipChain(std::array{Image<Argb>({3, 4})}); }), "powers of two"));
}

}  // namespace retrobump::test
