#include "scene/builtin_scenes.hpp"
#include "scene/lamp_paths.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {

TEST_CASE("a sweep whose pictures are all the same says why") {
  const Folder folder;
  const auto log_of = [&](Words words) {
    words.insert(words.end(), {"--sweep", "3", "--size", "64x48", "-o", folder / "out.png"});
    const Outcome outcome = run(words);
    CHECK(outcome.status == 0);
    return outcome.log;
  };
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{"render", "sphere", "--model", "pvr2-flat", "--light", "0,0,1", "--eye", "1,2,3"},
            "along the line of sight"},
           {{"compare", "quad", "--model", "voodoo,blinn", "--light", "0,0,2"},
            "along the line of sight"},
           {{"render", "room", "--model", "blinn", "--move-light", "0,3,-0.8"}, "the upright axis"},
           {{"render", "quad", "--model", "blinn", "--light", "1,0,-1"}, "no light reaches"},
           {{"render", "quad", "--model", "plain"}, "a flat surface"},
           {{"render", "quad", "--model", "blinn", "--target", "0,0,9"}, "is in view"},
           {{"render", "quad", "--model", "embm", "--strength", "0", "--target", "0,0,9"},
            "ignores the light"}}) {
    const std::string log = log_of(words);
    INFO(log);
    CHECK(contains(log, "all 3 pictures of the sweep are the same"));
    CHECK(contains(log, cause));
  }
  CHECK(!contains(log_of({"render", "quad", "--model", "blinn"}), "are the same"));
}

TEST_CASE("a sweep keeps each lamp between the walls") {
  const View view = make_builtin_scene("corridor").view;
  std::vector<Box> paths(view.lights.size());
  for (int step = 0; step < 64; ++step) {
    const View turned = with_lights_turned(view, static_cast<float>(step) / 64);
    for (std::size_t lamp = 0; lamp < paths.size(); ++lamp)
      paths[lamp].include(turned.lights[lamp].vector);
  }
  REQUIRE(paths.size() == 3);
  for (const Box& path : paths) {
    CHECK(std::max(-path.low.x, path.high.x) < 1.5F);
    CHECK(path.low.z > -12);
    CHECK(path.high.x - path.low.x > 1);
  }
}

TEST_CASE(
    "a lamp whose way is clear, or that is shut in its bulb, goes round the camera's target") {
  CHECK(!make_builtin_scene("room").view.lights.at(0).pivot);
  const auto pivot_at_centre_of_sphere = [](float distance_of_target) {
    Scene scene = make_builtin_scene("sphere");
    scene.view.camera.target = {distance_of_target, 0.01F, 0};
    scene.view.lights = {{.kind = Light::Kind::point, .vector = {0, 0.01F, 0}}};
    keep_lamps_within_walls(scene);
    return scene.view.lights[0].pivot;
  };
  CHECK(!pivot_at_centre_of_sphere(0.4F));
  CHECK((pivot_at_centre_of_sphere(1.5F) == glm::vec3(0.375F, 0.01F, 0)));
  CHECK(!pivot_at_centre_of_sphere(20));
}

}  // namespace retrobump::test
