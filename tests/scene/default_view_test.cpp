// The camera and the light that a scene gets when it does not say.
#include <map>

#include "scene/builtin_scenes.hpp"
#include "scene/colour_rounding.hpp"
#include "scene/file/scene_file.hpp"
#include "tests/scene/boxes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

LoadedScene load_obj(const std::string& text) {
  return build_scene(describe_mesh(Folder().write("m.obj", text)));
}

Scene load_toml(const std::string& text) {
  const Folder folder;
  (void)folder.write("box.obj", box_text(glm::vec3(1)));
  return build_scene(read_scene_file(folder.write("s.toml", "version = 1\n" + text))).scene;
}

bool is_seen_from_the_front(const Scene& scene) {
  const glm::vec3 arm = scene.view.camera.eye - scene.view.camera.target;
  return arm.x == 0 && arm.y == 0 && scene.view.camera.eye.z > scene.bounds().high.z;
}

/// How many colours other than black cover at least 100 pixels.
std::ptrdiff_t flat_shades(const Scene& scene) {
  std::map<Argb, int> areas;
  for (const Argb pixel : render(scene, {"plain"}, {320, 240}).pixels) ++areas[pixel & 0xffffff];
  areas.erase(0);
  return std::ranges::count_if(areas, [](const auto& area) { return area.second >= 100; });
}

std::ptrdiff_t black_pixels(std::span<const Argb> pixels) {
  return std::ranges::count_if(pixels, [](Argb pixel) { return (pixel & 0xffffff) == 0; });
}

}  // namespace

TEST_CASE("a box of any proportions shows three sides, and all of it is in the frame") {
  for (const glm::vec3 half : {glm::vec3(1), {2, 1, 0.1F}, {1, 1, 8}, {1, 5, 1}, {9, 1, 9}}) {
    INFO(half.x << " " << half.y << " " << half.z);
    const LoadedScene loaded = load_obj(box_text(half));
    CHECK(flat_shades(loaded.scene) == 3);
    CHECK(contains(loaded.notes.at(0), "seen from the upper right"));
    const Image<Argb> picture = render(loaded.scene, {"plain"});
    for (const int y : {0, 119}) CHECK(black_pixels({&picture.at(0, y), 160}) == 160);
  }
}

TEST_CASE("a room is seen through its open side, or else from inside") {
  const std::string table = box_text(glm::vec3(0.2F));
  const Scene open = load_obj(box_text(glm::vec3(1), Facing::inward, 4) + table).scene;
  CHECK(open.view.camera.eye.z < -1);
  CHECK(flat_shades(open) >= 4);
  const LoadedScene roofless = load_obj(box_text({2, 1, 2}, Facing::inward, 3) + table);
  CHECK(contains(roofless.notes.at(0), "from above"));
  for (const glm::vec3 half : {glm::vec3(1), {2, 1, 3}}) {
    const Scene closed = load_obj(box_text(half, Facing::inward) + table).scene;
    CHECK(closed.view.camera.eye.z < closed.bounds().high.z);
    CHECK(flat_shades(closed) >= 4);
    CHECK(black_pixels(render(closed, {"voodoo"}).pixels) == 0);
  }
}

TEST_CASE("what shows well from the front is seen from there") {
  const std::string wall = "[[object]]\nshape = 'rectangle'\n";
  for (const std::string& text :
       {wall, wall + "rotate = [-50, 0, 0]\n", wall + wall + "position = [1, 0, -1]\n",
        wall + "[[object]]\nshape = 'sphere'\nscale = 0.3\n",
        std::string("[[object]]\nshape = 'crease'\nangle = 10\n"),
        std::string("[[object]]\nmesh = 'box.obj'\nrotate = [20, 30, 0]\n")}) {
    INFO(text);
    CHECK(is_seen_from_the_front(load_toml(text)));
  }
  CHECK(is_seen_from_the_front(load_obj(box_text(glm::vec3(1), Facing::inward, 5)).scene));
}

TEST_CASE("other people's meshes are turned only if they are boxes") {
  for (const auto& [name, is_box] : std::vector<std::pair<std::string, bool>>{
           {"teapot/teapot.obj", false},
           {"spot/spot_control_mesh.obj", false},
           {"normal-tangent-test/NormalTangentTest.glb", false},
           {"cube/cube.obj", true},
           {"blender-cube/cube.obj", true},
           {"syntax/cornell_box.obj", true}}) {
    INFO(name);
    const auto path = sample("meshes/" + name);
    if (!path) return;
    const Scene scene = build_scene(describe_mesh(*path)).scene;
    CHECK(is_seen_from_the_front(scene) != is_box);
  }
}

TEST_CASE("a saved camera and light stay where the file puts them") {
  // As the first release wrote every scene: with `up`, and with its light.
  const std::string box = "[[object]]\nmesh = 'box.obj'\n";
  const std::string light = "[[light]]\ndirection = [-0.5, 0.6, 0.65]\nfollows-camera = false\n";
  CHECK(is_seen_from_the_front(load_toml("[camera]\nup = [0, 1, 0]\nfov = 30\n" + light + box)));
  CHECK(!is_seen_from_the_front(load_toml(box)));
  CHECK(load_toml("[camera]\neye = [0, 0, -5]\n" + light + box).view.lights.at(0).vector ==
        glm::vec3(-0.5F, 0.6F, 0.65F));
}

TEST_CASE("the default light follows the eye") {
  const auto ball_from = [](const std::string& eye) {
    return load_toml("[camera]\neye = [" + eye + "]\n[[object]]\nshape = 'sphere'\n");
  };
  const Image<Argb> front = render(ball_from("0, 0, 5"), {"plain"});
  REQUIRE(brightness(front, 60, 40) > brightness(front, 100, 80) + 100);
  const Folder folder;
  for (const std::string eye : {"0,0,-5", "-4,3,0", "0,-4,3"}) {
    INFO(eye);
    const Image<Argb> other = render(ball_from(eye), {"plain"});
    CHECK(std::abs(brightness(other, 60, 40) - brightness(front, 60, 40)) < 2);
    CHECK(std::abs(brightness(other, 100, 80) - brightness(front, 100, 80)) < 2);

    REQUIRE(run({"render", "orange", "--eye", eye, "--model", "plain", "--size", "160x120", "-o",
                 folder / "out.png"})
                .status == 0);
    const Image<Argb> orange = read_picture(folder / "out.png");
    CHECK(brightness(orange, 68, 48) > 3 * brightness(orange, 95, 75));
  }
}

TEST_CASE("the default near plane cuts nothing, and is no nearer than it must be") {
  for (const char* size : {"200", "20000"}) {
    INFO(size);
    const Scene scene =
        load_toml(fmt::format("[camera]\neye = [0, 1.7, 0]\ntarget = [0, 1.7, -5]\nfov = 60\n"
                              "[[object]]\nshape = 'rectangle'\nrotate = [-90, 0, 0]\nsize = {}\n",
                              size));
    // The bottom of the frame meets the floor at a depth of 1.7 / tan 30.
    CHECK(std::abs(scene.view.camera.near - 2.9445F / 2) < 0.01F);
    for (const char* model : {"plain", "geforce2", "pvr2-flat"}) {
      const Image<Argb> picture = render(scene, {model});
      CHECK(black_pixels(std::span(picture.pixels).last(8000)) == 0);
    }
  }
  // An eye in the plane of a floor sees nothing of it.
  const Scene level = load_toml(
      "[camera]\neye = [0, 0, 0]\ntarget = [0, 0, -1]\n"
      "[[object]]\nshape = 'rectangle'\nrotate = [-90, 0, 0]\nsize = [30, 40]\n");
  CHECK(level.view.camera.near == 1);

  SceneDescription close = builtin_scene("sphere");
  close.move_eye({0, 0, 1.2F});
  CHECK(black_pixels(render(build_scene(close).scene, {"plain"}).pixels) == 0);
}

TEST_CASE("no highlight of a built-in scene burns out") {
  for (const char* name : {"orange", "marble", "water", "plane", "torus1k"}) {
    const Scene scene = make_builtin_scene(name);
    for (const std::vector<std::string>& model : std::vector<std::vector<std::string>>{
             {"normal-map"}, {"parallax"}, {"geforce2", "specular"}, {"geforce2", "doom3"}}) {
      INFO(name << " on " << model.back());
      const Image<Argb> picture = render(scene, model);
      const auto is_full = [](Argb pixel) {
        const glm::vec3 colour = to_vector(pixel);
        return std::max({colour.r, colour.g, colour.b}) == 1;
      };
      CHECK(std::ranges::count_if(picture.pixels, is_full) < 10);
    }
    CHECK(render(scene, {"normal-map"}) != render(scene, {"normal-map", "specular=off"}));
  }
}

}  // namespace retrobump::test
