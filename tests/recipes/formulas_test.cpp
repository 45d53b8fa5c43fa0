// Each recipe against the formula that its sheet gives, on a patch so small that work done for each
// vertex equals work done for each pixel. Colours are unequal and no two vectors line up.
#include <fmt/core.h>

#include <cmath>
#include <functional>

#include "scene/colour_rounding.hpp"
#include "scene/mesh/shapes.hpp"
#include "tests/recipes/pictures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using glm::vec3;

constexpr Argb kBase = 0xffe79ebd;
constexpr float kAmbient = 0.15F;
constexpr float kSpecular = 0.4F;
constexpr float kShininess = 5;

const Light kWarm{Light::Kind::directional, {0.5F, 0.3F, 0.7F}, {0.6F, 0.45F, 0.3F}};
const Light kCool{Light::Kind::directional, {-0.3F, -0.5F, 0.6F}, {0.1F, 0.2F, 0.35F}};
const Light kLamp{Light::Kind::point, {-0.9F, 1.1F, 1.5F}, {0.45F, 0.6F, 0.8F}, 3};

float saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }

/// The patch lies at the origin and faces +z, with u along +x and v along -y.
struct Patch {
  /// With `side` at -1, the eye and the lights are mirrored to the patch's back.
  [[nodiscard]] Scene scene(float side = 1) const {
    const Image<glm::vec2> slopes({1, 1}, glm::vec2(-normal.x, normal.y) / normal.z);
    Scene made{.objects = {{make_rectangle({0.02F, 0.02F})}},
               .materials = {{.base = plain_map(kBase),
                              .relief = Relief(slopes),
                              .specular = kSpecular,
                              .shininess = kShininess}}};
    const vec3 mirror(1, 1, side);
    made.objects[0].mesh.is_two_sided = side < 0;
    made.view = {{.eye = eye * mirror, .target = {}, .up = {1, 2, 0}, .field_of_view = 0.2F},
                 lights,
                 kAmbient};
    for (Light& light : made.view.lights) light.vector *= mirror;
    turn(made);
    return made;
  }

  /// Of `term(light, the unit vector to it)`.
  [[nodiscard]] vec3 sum(const std::function<vec3(const Light&, vec3)>& term) const {
    vec3 total(0);
    for (const Light& light : lights) total += term(light, glm::normalize(light.vector));
    return total;
  }
  [[nodiscard]] float facing(vec3 vector) const { return saturate(glm::dot(normal, vector)); }
  [[nodiscard]] float facing_half(vec3 to_light) const {
    return facing(glm::normalize(to_light + glm::normalize(eye)));
  }

  std::vector<Light> lights;
  vec3 normal{0, 0, 1};
  vec3 eye{0.3F, -0.4F, 3};
};

/// (d / range)^2
float reach(const Light& light) {
  return light.range > 0 ? glm::dot(light.vector, light.vector) / (light.range * light.range) : 0;
}
float share(const Light& light) { return 1 / (1 + reach(light)); }

vec3 base() { return to_vector(kBase); }

vec3 diffuse(const Patch& patch) {
  return base() * (kAmbient + patch.sum([&](const Light& light, vec3 l) {
           return light.colour * share(light) * patch.facing(l);
         }));
}
vec3 level(const Patch& patch) { return diffuse({patch.lights}); }

vec3 blinn_phong(const Patch& patch) {
  return diffuse(patch) + patch.sum([&](const Light& light, vec3 l) {
    return light.colour * share(light) * kSpecular * std::pow(patch.facing_half(l), kShininess);
  });
}

vec3 phong(const Patch& patch) {
  return diffuse(patch) + patch.sum([&](const Light& light, vec3 l) {
    const float cosine = glm::dot(glm::reflect(-l, patch.normal), glm::normalize(patch.eye));
    return light.colour * share(light) * kSpecular * std::pow(saturate(cosine), kShininess);
  });
}

// geforce2.md, section 8.

vec3 one_pass_dot3(const Patch& patch) {
  return base() * patch.facing(glm::normalize(patch.lights[0].vector));
}

/// The highlight takes neither the colour of its light nor its fading.
vec3 white_highlight(const Patch& patch) {
  return diffuse(patch) + patch.sum([&](const Light&, vec3 l) {
    return vec3(kSpecular * std::pow(patch.facing_half(l), 8.0F));
  });
}

/// 1 - d^2 / r^2, with the r that gives a half at the light's range.
vec3 lit_through_alpha(const Patch& patch, const Light& light, vec3 l) {
  return light.colour * (1 - reach(light) / 2) * patch.facing(l);
}

vec3 attenuation(const Patch& patch) {
  return base() * (kAmbient + patch.sum(std::bind_front(lit_through_alpha, patch)));
}

vec3 doom3(const Patch& patch) {
  return attenuation(patch) + patch.sum([&](const Light& light, vec3 l) {
    const float steep = saturate(2 * std::pow(saturate(2 * patch.facing_half(l) - 1), 2.0F) - 1);
    return kSpecular * glm::min(2 * steep * lit_through_alpha(patch, light, l), light.colour);
  });
}

// pvr2.md, sections 7 and 8. The chip takes the lights' sum as one grey vector.

vec3 summed_light(const Patch& patch) {
  return patch.sum([](const Light& light, vec3 l) {
    return l * share(light) * std::max({light.colour.r, light.colour.g, light.colour.b});
  });
}

vec3 true_light(const Patch& patch) {
  const vec3 tint = kAmbient + patch.sum([](const Light& light, vec3) { return light.colour; });
  return base() * tint / std::max({tint.r, tint.g, tint.b}) *
         (kAmbient + glm::dot(patch.normal, summed_light(patch)));
}

/// cos T cos S cos(R - Q)
float sideways(const Patch& patch, vec3 light) {
  return glm::dot(glm::vec2(patch.normal), glm::vec2(glm::normalize(light)));
}

vec3 standard(const Patch& patch) {
  return level(patch) * saturate(patch.normal.z + sideways(patch, summed_light(patch)));
}

vec3 one_word(const Patch& patch) {
  return level(patch) * saturate(patch.normal.z + sideways(patch, patch.lights[0].vector));
}

vec3 veiled(const Patch& patch) {
  return level(patch) * (1 - 0.625F * saturate(0.5F - sideways(patch, summed_light(patch))));
}

vec3 vendor_highlight(const Patch& patch) {
  const float cosine = glm::length(glm::vec2(glm::normalize(summed_light(patch))));
  const float grey = 6 * saturate(level(patch).g / base().g - 230 / 255.0F);
  const float bump = saturate(sideways(patch, summed_light(patch)) * (1 - cosine) / cosine);
  return level(patch) + glm::mix(grey, 1.0F, bump);
}

/// Under a point light, EMBM's light map has the ambient light in it, and both fade with distance.
vec3 light_map(const Patch& patch) {
  Patch unfaded = patch;
  unfaded.lights[0].range = 0;
  return diffuse(unfaded) * share(patch.lights[0]);
}

struct Formula {
  std::string label;
  vec3 (*colour)(const Patch&);
  float tolerance;  ///< In levels of 255.
  bool has_slopes = true;
};

const std::string kSines = ":tables=sine:output=argb8888";

// Emboss needs heights, which a uniform slope that tiles does not have. A light map only
// approximates a slope.
const std::vector<Formula> kFormulas{
    {"plain", level, 1},
    {"plain:specular=blinn-phong", blinn_phong, 1, false},
    {"blinn", diffuse, 1},
    {"blinn:specular=blinn-phong", blinn_phong, 1},
    {"blinn:specular=phong", phong, 1},
    {"normal-map", blinn_phong, 2},
    {"normal-map:specular=phong", phong, 2},
    {"normal-map:specular=off", diffuse, 2},
    {"parallax", blinn_phong, 2},
    {"voodoo:a", level, 7, false},
    {"voodoo:b", level, 7, false},
    {"voodoo:c", level, 7, false},
    {"voodoo:b:chip=sst1", level, 7, false},
    {"voodoo:d", [](const Patch& patch) { return level(patch) / 2.0F; }, 4, false},
    {"pvr2-flat:true-light" + kSines, true_light, 5},
    {"pvr2-gouraud:true-light" + kSines, true_light, 5},
    {"pvr2-flat:multiply" + kSines, true_light, 5},
    {"pvr2-flat:standard" + kSines, standard, 5},
    {"pvr2-flat:one-word" + kSines, one_word, 5},
    {"pvr2-flat:translucent" + kSines, veiled, 5},
    {"pvr2-flat:highlight" + kSines, vendor_highlight, 5},
    {"geforce2:diffuse", diffuse, 4},
    {"geforce2:one-pass", one_pass_dot3, 4},
    {"geforce2:specular", white_highlight, 9},
    {"geforce2:attenuation", attenuation, 4},
    {"geforce2:doom3", doom3, 12},
    {"g400:light-map", light_map, 3, false},
    {"geforce3:light-map", light_map, 3, false},
    {"embm:light-map", light_map, 3, false},
    {"g400:light-map", light_map, 10},
    {"g400:light-map:bump-format=l6v5u5", light_map, 10},
    {"g400:light-map:bump-format=x8l8v8u8", light_map, 10},
    {"geforce3:light-map", light_map, 10},
    {"embm:light-map", light_map, 10}};

vec3 colour_of(const Scene& scene, const std::string& label) {
  return colour_near(picture(scene, label, 8), 4, 4);
}

void check(const Formula& formula, const Patch& patch, float side = 1) {
  const vec3 found = colour_of(patch.scene(side), formula.label);
  const vec3 wanted = 255.0F * glm::min(formula.colour(patch), 1.0F);
  INFO(fmt::format(
      "{}, side {}, {} lights from x = {}, normal's x {:.2f}: {:.0f} {:.0f} {:.0f}, not {:.0f} "
      "{:.0f} {:.0f}",
      formula.label, side, patch.lights.size(), patch.lights[0].vector.x, patch.normal.x, found.r,
      found.g, found.b, wanted.r, wanted.g, wanted.b));
  CHECK(gap(found, wanted) <= formula.tolerance);
}

}  // namespace

TEST_CASE("recipes: each gives its formula's colour") {
  for (const Formula& formula : kFormulas) {
    for (const std::vector<Light>& lights : {std::vector{kWarm}, {kLamp}, {kWarm, kCool}}) {
      check(formula, {lights});
      if (!formula.has_slopes) continue;
      const vec3 tilted = glm::normalize(vec3(-0.3F, -0.15F, 1));
      check(formula, {lights, tilted});
      check(formula, {lights, glm::normalize(vec3(0.15F, 0.35F, 1))});
      check(formula, {lights, tilted}, -1);
    }
    if (formula.colour == light_map) continue;  // which fades with the first light alone
    check(formula, {{kCool, kLamp}});
    if (formula.has_slopes) check(formula, {{kLamp}, glm::normalize(vec3(0.3F, -0.2F, 1))});
  }
}

TEST_CASE("recipes: a light that is off grey in one channel only keeps its colour") {
  for (const Formula& formula : kFormulas) {
    for (const vec3 colour : {vec3(0.3, 0.6, 0.6), vec3(0.6, 0.3, 0.6), vec3(0.6, 0.6, 0.3)})
      check(formula, {{{.vector = kWarm.vector, .colour = colour}}});
  }
}

TEST_CASE("recipes: highlights follow the eye") {
  for (const Formula& formula : kFormulas) {
    if (formula.colour == light_map && formula.has_slopes) continue;
    check(formula, {.lights = {kWarm}, .eye = {-1.5F, -1, 2}});
  }
}

TEST_CASE("recipes: the vendor's highlight whitens the brightest vertices") {
  const Patch patch{{{Light::Kind::directional, {0.1F, 0, 1}, {0.2F, 0.79F, 0.2F}}}};
  check({"pvr2-flat:highlight" + kSines, vendor_highlight, 12}, patch);
}

TEST_CASE("recipes: a light below the horizon leaves the slopes that face it dark") {
  const Patch patch{{{Light::Kind::directional, {1, 0, -0.3F}, vec3(0.8F)}},
                    glm::normalize(vec3(1, 0, 1))};
  const auto dark = [](const Patch&) { return base() * kAmbient; };
  for (const char* label :
       {"blinn", "normal-map", "parallax", "geforce2:diffuse", "geforce2:specular"})
    check({label, dark, 2}, patch);
  check({"pvr2-flat:night-side=faded" + kSines, dark, 5}, patch);
  // The PowerVR itself takes such a light to be on the horizon.
  const auto grazed = [](const Patch&) { return base() * (kAmbient + 0.8F * std::sqrt(0.5F)); };
  check({"pvr2-flat:night-side=lit" + kSines, grazed, 5}, patch);
}

TEST_CASE("recipes: a light that fades through a map gives nothing beyond the map") {
  const auto dark = [](const Patch&) { return base() * kAmbient; };
  for (const vec3 place : {vec3(4, 0, 1), vec3(0, 4, 1), vec3(0, 1, 4)}) {
    for (const float range : {0.7F, 1.0F, 1.4F}) {
      for (const char* label : {"geforce2:attenuation", "geforce2:doom3"})
        check({label, dark, 2}, {{{Light::Kind::point, place, vec3(1), range}}});
    }
  }
}

TEST_CASE("recipes: parallax shifts the colours toward the eye by the height") {
  const Patch patch{.lights = {{.colour = vec3(0)}}, .eye = {1.5F, -2, 1.6F}};
  Scene scene = patch.scene();
  scene.view.ambient = 1;
  scene.materials[0].base = coordinate_map();
  scene.materials[0].relief = Relief(Image<std::uint16_t>({1, 1}, 0xffff));
  scene.materials[0].relief.strength = 5;
  const vec3 eye = glm::normalize(patch.eye);
  const vec3 shift = 5 * 0.02F * vec3(eye.x, -eye.y, 0);
  const vec3 middle = colour_of(scene, "normal-map");
  CHECK(gap(colour_of(scene, "parallax") - middle, 255.0F * shift) < 2);
  CHECK(gap(colour_of(scene, "parallax:offset=divided") - middle, 255.0F * shift / eye.z) < 2);
}

TEST_CASE("recipes: EMBM reads a sphere map where the bumped normal points") {
  Scene scene = square_scene(Relief(Image<glm::vec2>({1, 1}, {0.3F, -0.2F})), {0, 0, 1});
  for (Vertex& vertex : scene.objects[0].mesh.vertices) vertex.normal = {0, -0.28F, 0.96F};
  scene.materials[0].environment = coordinate_map();
  turn(scene);
  const vec3 bump = glm::normalize(vec3(-0.3F, 0.2F, 1));
  const vec3 place = 127.5F * vec3(1 + bump.x, 1 + 0.28F + bump.y, 0);
  for (const std::string& model : kEmbmModels) {
    INFO(model);
    Scene changed = scene;
    CHECK(gap(colour_of(changed, model + ":light-map"), place) < 4);
    changed.materials[0].base = plain_map(0xff000000);
    CHECK(gap(colour_of(changed, model + ":reflection"), place / 2.0F) < 3);
  }
}

TEST_CASE("recipes: bumps that push past the rim of a sphere map do not wrap to its other side") {
  Scene scene = square_scene(Relief(Image<glm::vec2>({1, 1}, {0, -0.75F})), {0, 0, 1});
  for (Vertex& vertex : scene.objects[0].mesh.vertices) vertex.normal = {0, -0.8F, 0.6F};
  scene.materials[0].environment = coordinate_map();
  for (const std::string& model : kEmbmModels)
    CHECK(colour_of(scene, model + ":light-map").g > 248);
}

TEST_CASE("recipes: under a reflection the base keeps 65% of its light") {
  for (const Patch& patch : {Patch{{kWarm}}, Patch{{kCool, kLamp}}}) {
    Scene scene = patch.scene();
    scene.materials[0].environment = plain_map(0xff000000);
    scene.materials[0].is_lit_by_environment = false;
    for (const std::string& model : kEmbmModels) {
      for (const char* recipe : {":light-map", ":reflection"}) {
        INFO(model << recipe);
        CHECK(gap(colour_of(scene, model + recipe), 255 * 0.65F * level(patch)) < 3);
      }
    }
  }
}

TEST_CASE("recipes: dot-reflect shows what the bumped normal mirrors, however the UVs turn") {
  Scene scene = square_scene(Relief(Image<glm::vec2>({1, 1}, {0.3F, -0.2F})), {0, 0, 1});
  scene.materials[0].base = plain_map(0xff000000);
  scene.materials[0].environment = coordinate_map();
  const vec3 bump = glm::normalize(vec3(-0.3F, 0.2F, 1));
  const auto check_normal = [&](Scene changed, vec3 seen) {
    turn(changed);
    const vec3 place = 127.5F * vec3(1 + seen.x, 1 - seen.y, 0);
    CHECK(gap(colour_of(changed, "geforce3:dot-reflect"), place / 2.0F) < 2);
  };
  check_normal(scene, {bump.x, -bump.y, bump.z});  // v runs down the screen
  transform(scene.objects[0].mesh, glm::mat4(glm::mat3(0, 1, 0, -1, 0, 0, 0, 0, 1)));
  check_normal(scene, {bump.y, bump.x, bump.z});
}

TEST_CASE("recipes: dot-reflect adds half of each light's glow to 0.65 of the diffuse light") {
  const auto formula = [](const Patch& patch) {
    const vec3 mirrored = glm::reflect(-glm::normalize(patch.eye), patch.normal);
    vec3 glow(0);
    for (const Light& light : patch.lights)
      glow += light.colour * std::pow((1 + glm::dot(mirrored, light.direction_from({}))) / 2, 8.0F);
    return 0.65F * glm::min(diffuse(patch), 1.0F) + glm::min(glow, 1.0F) / 2.0F;
  };
  for (const vec3 normal : {vec3(0, 0, 1), vec3(-0.3F, -0.15F, 1), vec3(0.15F, 0.35F, 1)})
    check({"geforce3:dot-reflect", formula, 5}, {{kWarm, kCool}, glm::normalize(normal)});
}

TEST_CASE("recipes: EMBM's own reflection is brightest where the normal is the half vector") {
  for (const std::string& model : kEmbmModels) {
    const auto brightness_for = [&](vec3 normal) {
      Scene scene = Patch{{kWarm}, glm::normalize(normal), {0, 0, 3}}.scene();
      scene.materials[0].base = plain_map(0xff000000);
      return colour_of(scene, model + ":reflection").r;
    };
    const vec3 light = glm::normalize(kWarm.vector);
    CHECK(brightness_for(light + vec3(0, 0, 1)) > brightness_for(light) + 25);
    CHECK(brightness_for(light + vec3(0, 0, 1)) > brightness_for({0, 0, 1}) + 25);
  }
}

}  // namespace retrobump::test
