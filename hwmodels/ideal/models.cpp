#include "hwmodels/embm/effect.hpp"
#include "hwmodels/ideal/choices.hpp"
#include "hwmodels/ideal/drivers.hpp"

namespace retrobump::ideal {
namespace {

template <Technique T>
std::unique_ptr<Renderer> make_driver(const Scene& scene, const Settings& settings) {
  return make_surface_driver(scene, settings, T);
}

Model reference(std::string_view name, std::string_view title, std::string_view summary,
                std::vector<Switch> switches, decltype(Model::make_renderer) make_renderer,
                std::vector<Recipe> recipes = {{"default", "The only one"}}) {
  return {.name = name,
          .summary = summary,
          .title = [title](const Settings&) { return title; },
          .exact_against =
              "No chip: it is a formula in binary32, with the same bytes on every back end",
          .recipes = std::move(recipes),
          .switches = std::move(switches),
          .make_renderer = make_renderer,
          .draws_scene_triangles = make_renderer != make_displacement_driver &&
                                   make_renderer != make_sprite_driver &&
                                   make_renderer != make_fake_2d_driver};
}

}  // namespace

std::vector<Model> models() {
  const Switch glossy = kSpecularSwitch;
  // The models that the chips are held against leave highlights out, as the chips' defaults do.
  const Switch matte = glossy.with_default("off", Evidence::documented);
  return {
      reference("plain", "No bumps, reference", "Reference: light for each pixel, with no bumps",
                {matte}, make_driver<Technique::plain>),
      reference("blinn", "Blinn's formula, reference",
                "Reference: Blinn's 1978 perturbation of the normal; the yardstick for all others",
                {matte}, make_driver<Technique::blinn>),
      reference("normal-map", "Normal mapping, reference",
                "Reference: tangent-space normals with highlights, attenuation and several lights",
                {glossy}, make_driver<Technique::normal_map>),
      reference("parallax", "Parallax mapping, reference",
                "Reference: normal-map, with the maps shifted toward the eye by their height",
                {glossy, kOffsetSwitch}, make_driver<Technique::parallax>),
      reference("displacement", "Displacement, reference",
                "Reference: the heights as true geometry, with a bumpy outline", {matte},
                make_displacement_driver),
      reference("embm", "Direct3D's EMBM, reference",
                "Reference: Direct3D's EMBM formula, which is all that we model of the Radeon 7200 "
                "and 8500",
                {embm::kMatricesSwitch}, make_embm_driver, recipes_of(embm::kRecipes)),
      reference(
          "sprite-dot3", "Dot3 for sprites, reference",
          "Reference: an approximate Dot3 for sprites, in three additive passes for each light", {},
          make_sprite_driver, recipes_of(kSpriteRecipes)),
      reference("fake-2d", "Full-screen 2D bumps, reference",
                "Reference: the full-screen effect that offsets into a picture of the light", {},
                make_fake_2d_driver)};
}

}  // namespace retrobump::ideal
