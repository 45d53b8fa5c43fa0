// What every recipe of every model must show, whatever its formula.
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "scene/colour_rounding.hpp"
#include "scene/mesh/shapes.hpp"
#include "tests/recipes/pictures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using glm::vec3;

constexpr Argb kBlack = 0xff000000;

/// Dim enough that no recipe's sum reaches white.
Scene dim_square(Relief relief = {}) {
  Scene scene = square_scene(std::move(relief), {-0.6F, 0.3F, 0.7F});
  scene.view.lights[0].colour = vec3(0.6F);
  return scene;
}

Mesh moved(Mesh mesh, vec3 by) {
  transform(mesh, glm::translate(glm::mat4(1), by));
  return mesh;
}

/// Upright stripes of one texel each.
ColourMap stripes(int side) {
  return make_colour_map(generate_image(
      {side, side}, [](int x, int /*y*/) { return x % 2 == 0 ? kBlack : 0xffffffff; }));
}

/// The largest difference in green between neighbours along the middle row.
int largest_step(const Image<Argb>& image) {
  int largest = 0;
  const int y = image.size.height / 2;
  for (int x = 1; x < image.size.width; ++x) {
    largest = std::max(largest, std::abs(channel_of(image.at(x, y), kGreen) -
                                         channel_of(image.at(x - 1, y), kGreen)));
  }
  return largest;
}

Relief rough(int side, float slope) {
  Random random(1);
  return Relief(generate_image({side, side}, [&](int /*x*/, int /*y*/) {
    return glm::vec2{random.between(-slope, slope), random.between(-slope, slope)};
  }));
}

}  // namespace

TEST_CASE("recipes: an object is drawn with its own material") {
  Scene scene = dim_square(dome());
  scene.materials[0].base = coordinate_map();
  scene.materials[0].specular = 0.3F;
  Scene second = scene;
  second.materials.insert(second.materials.begin(), Material{.specular = 1, .shininess = 2});
  second.objects[0].material = 1;
  for (const std::string& label : mesh_recipes()) {
    INFO(label);
    const Image<Argb> expected = picture(scene, label, 32);
    CHECK(distinct_colours(expected) > 30);
    CHECK(difference(picture(second, label, 32), expected) == kNothing);
  }
}

TEST_CASE("recipes: a surface covers its own pixels, hides what is behind it, and has no back") {
  Scene near = dim_square();
  near.objects[0].mesh = moved(make_rectangle({1, 0.5F}), {0.25F, 0.5F, 0});
  near.materials[0].base = plain_map(0xffff0000);
  near.materials.push_back({.base = plain_map(0xff00ff00)});
  const Object far{moved(make_rectangle({4, 4}), {0, 0, -0.3F}), 1};
  Scene behind = near;
  behind.view.camera.eye.z = behind.view.lights[0].vector.z = -1;
  const auto is_drawn = [](Argb pixel) { return pixel != kBlack; };
  const auto outline = generate_image(
      {64, 64}, [](int x, int y) { return x >= 24 && x < 56 && y >= 8 && y < 24 ? ~0U : kBlack; });
  for (const std::string& label : mesh_recipes()) {
    INFO(label);
    const Image<Argb> alone = picture(near, label, 64);
    CHECK(difference(map_pixels(alone, [&](Argb pixel) { return is_drawn(pixel) ? ~0U : kBlack; }),
                     outline) == kNothing);
    CHECK(std::ranges::none_of(picture(behind, label, 64).pixels, is_drawn));
    for (const int place : {0, 1}) {
      Scene both = near;
      both.objects.insert(both.objects.begin() + place, far);
      const Image<Argb> image = picture(both, label, 64);
      CHECK(gap(colour_near(image, 40, 16), colour_near(alone, 40, 16)) < 1);
      CHECK(colour_near(image, 16, 48).g > 40);
    }
  }
}

TEST_CASE("recipes: a wider frame shows more at each side, at the same scale") {
  const Scene scene = dim_square();
  for (const std::string& model : kChipModels) {
    INFO(model);
    const Image<Argb> image = render(scene, {model}, {48, 32});
    for (const int x : {7, 40}) CHECK(image.at(x, 16) == kBlack);
    for (const int x : {8, 39}) CHECK(image.at(x, 16) != kBlack);
  }
}

TEST_CASE("recipes: a floor's depths use nearly the whole of an integer depth buffer") {
  Scene scene = dim_square();
  scene.view.camera = {.eye = {0, -3, 1.5F}, .target = {}, .up = {0, 0, 1}};
  Rasterizer rasterizer({.threads = 1});
  for (const std::string model : {"voodoo", "geforce2", "g400", "blinn"}) {
    INFO(model);
    Frame frame{.wants_depth = true};
    settings_of({model}).prepare(scene)->draw({scene.view, {64, 64}}, rasterizer, frame);
    std::vector<std::uint16_t> depths = frame.depth_image().pixels;
    std::erase(depths, 0xffff);
    REQUIRE(!depths.empty());
    CHECK(std::ranges::min(depths) < 0x2800);
    CHECK(std::ranges::max(depths) > 0xd800);
  }
}

TEST_CASE("recipes: maps repeat, so whole spans added to the coordinates change nothing") {
  Scene scene = dim_square(dome());
  scene.materials[0].base = coordinate_map();
  Scene tiled = scene;
  for (Vertex& vertex : tiled.objects[0].mesh.vertices) {
    vertex.u += 3;
    vertex.v -= 2;
  }
  for (const std::string& label : mesh_recipes()) {
    INFO(label);
    CHECK(gap(colour_near(picture(tiled, label, 32), 10, 20),
              colour_near(picture(scene, label, 32), 10, 20)) < 3);
  }
}

TEST_CASE("recipes: a hill shows the same from the left and from above, and on a plinth") {
  const auto hill = [](int plinth) {
    return Relief(map_pixels(dome().heights({64, 64}), [&](float height) {
      return static_cast<std::uint16_t>(static_cast<int>(height / kStandardDepth * 20000) + plinth);
    }));
  };
  for (const std::string& label : mesh_recipes({"water"})) {
    INFO(label);
    const Image<Argb> from_left = picture(square_scene(hill(0), {-1, 0, 0.7F}), label, 64);
    const Image<Argb> from_above = picture(square_scene(hill(20000), {0, 1, 0.7F}), label, 64);
    for (const int place : {16, 48})
      CHECK(gap(colour_near(from_left, place, 32), colour_near(from_above, 32, place)) < 4);
  }
}

TEST_CASE("recipes: the base map lies on a clipped floor in true perspective") {
  Scene scene = dim_square();
  const Camera camera{.eye = {0.1F, -0.9F, 0.4F}, .target = {}, .up = {0, 0, 1}};
  scene.view.camera = camera;
  const glm::mat3 to_world = glm::transpose(glm::mat3(camera.view_matrix()));
  for (const std::string& label : mesh_recipes({"water"})) {
    const auto with_base = [&](ColourMap base) {
      scene.materials[0].base = std::move(base);
      return picture(scene, label, 64);
    };
    const Image<Argb> mapped = with_base(coordinate_map());
    const Image<Argb> black = with_base(plain_map(kBlack));
    const Image<Argb> white = with_base(plain_map(0xffffffff));
    for (const auto& [x, y] : {std::pair{8, 24}, {56, 28}, {20, 44}, {48, 58}}) {
      INFO(label << " at " << x << ", " << y);
      const vec3 ray =
          to_world * vec3(x - 32, 32 - y, -32 / std::tan(glm::radians(camera.field_of_view / 2)));
      const vec3 point = camera.eye - ray * (camera.eye.z / ray.z);
      const vec3 share = vec3(1 + point.x, 1 - point.y, 0) / 2.0F;
      CHECK(gap(colour_near(mapped, x, y),
                glm::mix(colour_near(black, x, y), colour_near(white, x, y), share)) < 9);
    }
  }
}

TEST_CASE("recipes: clipping leaves the light as it was") {
  Scene scene = dim_square();
  scene.view.lights[0] = {Light::Kind::point, {0.7F, 0.4F, 0.8F}, {0.7F, 0.6F, 0.4F}, 3};
  scene.view.camera = {.eye = {0, 0, 8}, .target = {}, .field_of_view = 14.25F};
  for (const std::string& label : mesh_recipes({"water", "reflect"})) {
    const Image<Argb> whole = picture(scene, label, 64);
    for (const int x : {12, 52}) {
      INFO(label << " at " << x);
      Scene close = scene;
      close.view.camera.target.x = static_cast<float>(x - 32) / 32;
      close.view.camera.field_of_view = 0.2F;
      CHECK(gap(colour_near(picture(close, label, 16), 8, 8), colour_near(whole, x, 32)) < 4);
    }
  }
}

TEST_CASE("recipes: a map is sharp at its own size, even from afar and smooth from near") {
  Scene fine = dim_square();
  fine.materials[0].base = stripes(64);
  Scene coarse = dim_square();
  coarse.materials[0].base = stripes(8);
  const Scene bumpy = dim_square(rough(128, 0.5F));
  for (const std::string& label : mesh_recipes({"water"})) {
    INFO(label);
    const int sharp = largest_step(picture(fine, label, 64));
    CHECK(sharp > 50);
    CHECK(largest_step(picture(fine, label, 20)) < sharp / 4);
    CHECK(largest_step(picture(coarse, label, 64)) < sharp / 3);
    CHECK(largest_step(picture(bumpy, label, 6)) < 25);
  }
}

TEST_CASE("recipes: bumps that average out from afar still darken the GeForce 2's diffuse") {
  const Relief ridges(generate_image(
      {64, 64}, [](int x, int /*y*/) { return glm::vec2(x % 2 == 0 ? 0.75F : -0.75F, 0); }));
  const Image<Argb> image = picture(square_scene(ridges, {0, 0, 1}), "geforce2:diffuse", 8);
  CHECK(gap(colour_near(image, 4, 4), vec3(255 * (0.2F + 0.8F * 0.8F))) < 4);
}

TEST_CASE("recipes: on a rough map, every pixel of a model with normals is near Blinn's") {
  const Scene scene = dim_square(rough(8, 0.3F));
  const Image<Argb> truth = picture(scene, "blinn", 64);
  for (const auto& [label, most] : {std::pair{"normal-map", 2.0F},
                                    {"geforce2:diffuse", 9.0F},
                                    {"geforce2:attenuation", 9.0F},
                                    {"g400:light-map", 6.0F},
                                    {"geforce3:light-map", 6.0F},
                                    {"embm:light-map", 6.0F}}) {
    const Image<Argb> image = picture(scene, label, 64);
    float largest = 0;
    for (std::size_t i = 0; i < truth.pixels.size(); ++i)
      largest = std::max(largest, gap(to_vector(image.pixels[i]), to_vector(truth.pixels[i])));
    INFO(label);
    CHECK(255 * largest < most);
  }
}

TEST_CASE("recipes: a hill is brighter on the side of the first light") {
  std::vector<std::string> labels = mesh_recipes({"plain", "water", "reflect", "highlight"});
  labels.insert(labels.end(), {"sprite-dot3:normalised", "sprite-dot3:unnormalised", "fake-2d"});
  for (const std::string& label : labels) {
    for (const auto& [x, y] : {std::pair{-1, 0}, {1, 0}, {0, 1}, {0, -1}}) {
      INFO(label << ", light at " << x << ", " << y);
      Scene scene = square_scene(dome(), {x, y, 0.7F});
      scene.view.lights.push_back({.vector = {y, -x, 0.7F}, .colour = vec3(0.02F)});
      const Image<Argb> hill = picture(scene, label, 96);
      scene.materials[0].relief = Relief();
      const Image<Argb> level = picture(scene, label, 96);
      const auto gain = [&](int right, int up) {
        return colour_near(hill, 48 + right, 48 - up).g - colour_near(level, 48 + right, 48 - up).g;
      };
      CHECK(gain(10 * x, 10 * y) > gain(-10 * x, -10 * y) + 2);
      CHECK(gain(-24 * x, -24 * y) < 0);
    }
  }
}

TEST_CASE("recipes: a technique without a mesh multiplies the base map by the light's colour") {
  Scene scene = square_scene(Relief(), {0, 0, 1});
  scene.materials[0].base = plain_map(0xffff8040);
  const vec3 base(255, 128, 64);
  CHECK(gap(colour_near(picture(scene, "fake-2d", 64), 32, 32), base) < 4);
  scene.view.lights[0].colour = {0.2F, 0.5F, 0.7F};
  CHECK(gap(colour_near(picture(scene, "sprite-dot3", 64), 32, 32),
            base * (0.2F + scene.view.lights[0].colour)) < 4);

  // A second light adds its own share, from its own place.
  scene.view.ambient = 0;
  const auto middle = [&] { return colour_near(picture(scene, "sprite-dot3", 64), 32, 32); };
  const vec3 first = middle();
  const Light overhead = scene.view.lights[0];
  scene.view.lights[0] = {.vector = {1, 0, 0.3F}, .colour = vec3(0.3F)};
  const vec3 second = middle();
  scene.view.lights.push_back(overhead);
  CHECK(gap(middle(), first + second) < 2);
}

}  // namespace retrobump::test
