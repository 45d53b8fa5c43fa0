// Back ends, thread counts and walkers must give the same bytes.
#include <cstdlib>

#include "hwmodels/voodoo/trace.hpp"
#include "scene/builtin_scenes.hpp"
#include "tests/hwmodels/random_frames.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {
namespace {

/// Set RETROBUMP_SEEDS for a longer search.
template <class Check>
void for_many_seeds(const Check& frame_of) {
  const char* wanted = std::getenv("RETROBUMP_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  const int seeds = wanted != nullptr ? std::stoi(wanted) : 60;
  int lively = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    INFO("seed " << seed);
    lively += distinct_colours(frame_of(seed).to_image()) > 20 ? 1 : 0;
  }
  CHECK(lively > seeds / 2);  // agreement on blank frames would prove nothing
}

template <class Device, class MakeFrame>
void check_random_frames(MakeFrame make_frame) {
  for_many_seeds([&](int seed) {
    const auto random = make_frame(seed);
    return check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
      Device().draw(random.state, random.draws, rasterizer, frame);
    });
  });
}

}  // namespace

TEST_CASE("random Voodoo bus writes draw the same in every way") {
  for_many_seeds([](int seed) {
    const std::string text = random_voodoo_trace(seed);
    return check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
      TraceReader reader(text, "random");
      voodoo::Trace(reader).replay(rasterizer, frame,
                                   {seed % 3 == 1, seed % 5 == 1, seed % 7 == 1, seed % 4 == 1});
    });
  });
}

TEST_CASE("random Glide passes draw the same in every way") {
  for_many_seeds([](int seed) {
    const auto random = random_glide_frame(seed);
    return check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
      voodoo::Device device;
      device.begin_frame(rasterizer, frame, random.state);
      device.draw(random.draws);
    });
  });
}

TEST_CASE("random PowerVR frames draw the same in every way") {
  check_random_frames<pvr2::Device>(random_pvr2_frame);
}
TEST_CASE("random GeForce 2 frames draw the same in every way") {
  check_random_frames<geforce2::Device>(random_geforce2_frame);
}
TEST_CASE("random G400 frames draw the same in every way") {
  check_random_frames<g400::Device>(random_g400_frame);
}

TEST_CASE("every model and recipe draws scenes at odd sizes the same in every way") {
  const std::vector<std::pair<Scene, Size>> cases{{make_builtin_scene("torus", 600), {131, 67}},
                                                  {make_builtin_scene("room", 100), {65, 97}},
                                                  {make_builtin_scene("plane"), {33, 31}}};
  for (const Model& model : registry().models) {
    for (const Recipe& recipe : model.recipes) {
      for (const auto& each : cases) {
        const Scene& scene = each.first;
        INFO(model.name << " " << recipe.name << " on " << scene.name);
        const auto renderer =
            settings_of({std::string(model.name), std::string(recipe.name)}).prepare(scene);
        const Frame frame = check_every_way([&](Rasterizer& rasterizer, Frame& target) {
          renderer->draw({scene.view, each.second}, rasterizer, target);
        });
        CHECK(distinct_colours(frame.to_image()) > 30);
      }
    }
  }
}

}  // namespace retrobump::test
