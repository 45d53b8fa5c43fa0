// A written trace must replay to the same colours and depths, also for state that no driver sends.
#include "hwmodels/g400/trace.hpp"
#include "hwmodels/geforce2/trace.hpp"
#include "hwmodels/geforce3/trace.hpp"
#include "hwmodels/pvr2/trace.hpp"
#include "tests/hwmodels/random_frames.hpp"
#include "tests/recipes/pictures.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {
namespace {

/// `draw` fills the frame, and returns its trace. The result is the picture.
Image<Argb> check_replay(const std::function<std::string(Rasterizer&, Frame&)>& draw) {
  static Rasterizer rasterizer({.threads = 1});
  Frame drawn{.wants_depth = true};
  Frame replayed{.wants_depth = true};
  registry().read_trace(draw(rasterizer, drawn), "written").draw(rasterizer, replayed);
  CHECK(difference(replayed.to_image(), drawn.to_image()) == kNothing);
  CHECK((replayed.depth == drawn.depth));
  return drawn.to_image();
}

void check_random_replays(const std::function<std::string(int, Rasterizer&, Frame&)>& draw) {
  for_many_seeds([&](int seed) { return check_replay(std::bind_front(draw, seed)); }, 24);
}

}  // namespace

TEST_CASE("written traces: every recipe, under coloured lights") {
  Scene scene = square_scene(dome(), {-0.6F, 0.3F, 0.7F});
  scene.materials[0].base = coordinate_map();
  scene.view.camera.eye = {0.5F, -1, 1.5F};
  scene.view.lights[0].colour = {0.3F, 0.4F, 0.6F};
  scene.view.lights.push_back({Light::Kind::point, {1, 1, 1}, {0.5F, 0.3F, 0.1F}, 2});
  for (const std::string& label : mesh_recipes()) {
    const Settings settings = registry().settings_for(label);
    if (settings.model().trace_format.empty()) continue;
    INFO(label);
    const auto draw = [&](Rasterizer& rasterizer, Frame& frame) {
      const auto renderer = settings.prepare(scene);
      renderer->draw({scene.view, {32, 32}}, rasterizer, frame);
      return settings.trace_of(*renderer);
    };
    CHECK(distinct_colours(check_replay(draw)) > 20);
  }
}

// Switches are no part of what these writers write, so each frame gets the defaults.

TEST_CASE("written traces: random G400 frames") {
  check_random_replays([](int seed, Rasterizer& rasterizer, Frame& frame) {
    auto random = random_g400_frame(seed);
    random.state.variant = {};
    g400::Device().draw(random.state, random.draws, rasterizer, frame);
    return g400::Trace::write(random.state, random.draws);
  });
}

TEST_CASE("written traces: random GeForce 2 frames") {
  check_random_replays([](int seed, Rasterizer& rasterizer, Frame& frame) {
    auto random = random_geforce2_frame(seed);
    random.state.rounding = {};
    geforce2::Device().draw(random.state, random.draws, rasterizer, frame);
    return geforce2::Trace::write(random.state, random.draws);
  });
}

TEST_CASE("written traces: random GeForce 3 frames") {
  check_random_replays([](int seed, Rasterizer& rasterizer, Frame& frame) {
    auto random = random_geforce3_frame(seed);
    random.state.rounding = {};
    random.state.variant = {};
    geforce3::Device().draw(random.state, random.draws, rasterizer, frame);
    return geforce3::Trace::write(random.state, random.draws);
  });
}

TEST_CASE("written traces: random PowerVR frames without textures") {
  check_random_replays([](int seed, Rasterizer& rasterizer, Frame& frame) {
    auto random = random_pvr2_frame(seed);
    random.state.variant = {};
    random.state.output = {pvr2::PackMode::argb8888};
    for (pvr2::Draw& draw : random.draws) draw.polygon.isp.word &= ~pvr2::IspWord::kTexture;
    // A device may share one set-up between two draws of a mesh, and a trace cannot.
    pvr2::Draw twin = random.draws.back();
    twin.polygon.list = pvr2::List::translucent;
    twin.polygon.isp.word ^= 1 << 27;   // another cull mode
    twin.polygon.isp.word |= 7U << 29;  // and no depth test
    random.draws.push_back(twin);
    pvr2::Device().draw(random.state, random.draws, rasterizer, frame);
    return pvr2::Trace::write(random.state, {}, random.draws);
  });
}

}  // namespace retrobump::test
