#include "hwmodels/geforce2/driver/recipes.hpp"

#include "hwmodels/geforce2/combiner_states.hpp"
#include "scene/colour_rounding.hpp"

namespace retrobump::geforce2 {
namespace {

/// For a material without a highlight of its own, when a recipe is chosen for its highlight.
constexpr float kSpecularIfUnset = 0.25F;

constexpr Blend kAdd{BlendFactor::one, BlendFactor::one};
constexpr Blend kMultiply{BlendFactor::destination_colour, BlendFactor::zero};
constexpr Blend kTimesStoredAlpha{BlendFactor::destination_alpha, BlendFactor::zero};
constexpr Blend kDoubledTimesStoredAlpha{BlendFactor::destination_alpha, BlendFactor::source_alpha};
constexpr Blend kAddTimesStoredAlpha{BlendFactor::destination_alpha, BlendFactor::one};

enum class Writes { both, rgb, alpha };

class PassWriter {
 public:
  PassWriter(Dot3Recipe recipe, const View& view, const Dot3Maps& maps, const SharedMaps& shared,
             const host::ProjectedMesh& mesh, host::DrawList<Draw>& list)
      : recipe_(recipe), view_(view), maps_(maps), shared_(shared), mesh_(mesh), list_(list) {}

  void write() {
    list_.begin_object();
    const int lights = static_cast<int>(view_.lights.size());
    if (maps_.least_alpha > 0) cut_out();
    if (recipe_ == Dot3Recipe::one_pass) return one_pass();
    if (recipe_ >= Dot3Recipe::attenuation) {
      send(base_pass(on_surface(shared_.white), glm::vec3(view_.ambient)), {});
      for (int light = 0; light < lights; ++light) light_through_alpha(light);
      return;
    }
    for (int light = 0; light < lights; ++light)
      send(diffuse_pass(light), light == 0 ? Blend() : kAdd);
    send_tinted(pass(states::kDecal, on_surface(maps_.base)), kMultiply, Writes::rgb);
    for (int light = 0; recipe_ == Dot3Recipe::specular && light < lights; ++light) {
      // One light's shadow term is still in alpha; with more, each must be put there again.
      if (lights > 1) send(diffuse_pass(light), {}, Writes::alpha);
      send(pass(states::kSpecular, on_surface(maps_.normals), in_cube(light, kHalfVector)),
           kAddTimesStoredAlpha, Writes::rgb);
    }
  }

 private:
  /// Lays down depth where the base map passes the alpha test. Later passes draw only there.
  void cut_out() {
    Draw draw = pass({1, {}, states::alpha_only(states::alpha_of(Register::texture0))},
                     on_surface(maps_.base));
    draw.alpha_test = Comparison::greater_equal;
    draw.alpha_reference = maps_.least_alpha;
    send(draw, {}, Writes::alpha);
  }

  void one_pass() {
    Draw draw = pass(states::kOnePassDot3, on_surface(maps_.normals), on_surface(maps_.base));
    draw.colours[0] = {of_light(0, kLightVector, 2), of_light(0, kLightVector, 1),
                       of_light(0, kLightVector, 0)};
    send_tinted(draw, {});
  }

  /// State 2, and a second stage that the period's white light did not need: the light's colour and
  /// attenuation go into the dot product, and the highlight's strength into the stored shadow.
  [[nodiscard]] Draw diffuse_pass(int light) const {
    using enum Register;
    const Light& source = view_.lights[light];
    Draw draw =
        pass(states::kSelfShadowedDiffuse, on_surface(maps_.normals), in_cube(light, kLightVector));
    Combiners& combiners = draw.combiners;
    combiners.constants = {to_argb(glm::vec3(light == 0 ? view_.ambient : 0)),
                           to_argb(glm::vec4(source.colour * diffuse_share(), specular()))};
    combiners.stages = 2;
    combiners.general[1].rgb = {InputWord::of(spare0, constant1), OutputWord::product_to(spare0)};
    if (source.kind == Light::Kind::point && source.range > 0) {
      draw.colours[0][kAlpha] = of_light(light, kLightVector, 3);
      combiners.general[1].alpha = {
          InputWord::of(states::alpha_of(spare0), states::alpha_of(colour0)),
          OutputWord::product_to(spare0)};
    }
    if (recipe_ == Dot3Recipe::specular) {
      combiners.general[1].alpha.inputs.word |=
          InputWord::of({}, {}, states::alpha_of(spare0), states::alpha_of(constant1)).word;
      combiners.general[1].alpha.outputs.word |= OutputWord::products_to(zero, spare1).word;
      combiners.final.efg =
          InputWord::of(states::alpha_of(texture0), spare0, states::alpha_of(spare1));
    }
    return draw;
  }

  /// Builds a light's strength in the frame buffer's alpha, then adds the colour through it.
  void light_through_alpha(int light) {
    const bool is_doom = recipe_ == Dot3Recipe::doom3;
    const Sampler clamped{Filter::bilinear, Wrap::clamp, Wrap::clamp};
    const TextureUnit across{&shared_.radial,
                             clamped,
                             {of_light(light, kLightSpace, 0), of_light(light, kLightSpace, 1)}};
    const TextureUnit along{&shared_.axial, clamped, {of_light(light, kLightSpace, 2)}};
    const TextureUnit normals = on_surface(maps_.normals);
    const TextureUnit image = is_doom ? across : on_surface(shared_.white);
    const glm::vec3 colour = view_.lights[light].colour;

    send(is_doom ? pass(states::kFalloff, along) : pass(states::kAttenuation, across, along), {},
         Writes::alpha);
    send(pass(states::kDiffuseIntoAlpha, normals, in_cube(light, kLightVector)), kTimesStoredAlpha,
         Writes::alpha);
    send(base_pass(image, colour * diffuse_share()), kAddTimesStoredAlpha, Writes::rgb);
    if (!is_doom) return;
    send(pass(states::kSteepSpecularIntoAlpha, normals, in_cube(light, kHalfVector)),
         kDoubledTimesStoredAlpha, Writes::alpha);
    send(colour_pass(on_surface(shared_.white), image, colour * specular()), kAddTimesStoredAlpha,
         Writes::rgb);
  }

  [[nodiscard]] Draw colour_pass(const TextureUnit& surface, const TextureUnit& image,
                                 glm::vec3 colour) const {
    Draw draw = pass(states::kColour, surface, image);
    draw.colours[0].fill(Attribute::all(1));
    draw.combiners.constants[1] = to_argb(colour);
    return draw;
  }

  [[nodiscard]] Draw base_pass(const TextureUnit& image, glm::vec3 colour) const {
    Draw draw = colour_pass(on_surface(maps_.base), image, colour);
    draw.colours[0] = {Attribute::all(maps_.tint.b), Attribute::all(maps_.tint.g),
                       Attribute::all(maps_.tint.r), Attribute::all(1)};
    return draw;
  }

  /// For a pass whose final combiner only shows its input D.
  void send_tinted(Draw draw, const Blend& blend, Writes writes = Writes::both) {
    if (maps_.tint != glm::vec3(1)) {
      InputWord& inputs = draw.combiners.final.abcd;
      inputs = InputWord::of(inputs[3], Register::constant0);
      draw.combiners.constants[0] = to_argb(maps_.tint);
    }
    send(draw, blend, writes);
  }

  /// A material without a highlight has left no room for one, so the diffuse light gives way.
  [[nodiscard]] float diffuse_share() const {
    return has_highlight(recipe_) && maps_.specular == 0 ? 1 - 1.25F * kSpecularIfUnset : 1;
  }

  [[nodiscard]] float specular() const {
    return maps_.specular > 0 ? maps_.specular : kSpecularIfUnset;
  }

  [[nodiscard]] Attribute of_light(int light, LightStream kind, int component) const {
    return mesh_.attribute(stream_of(recipe_, light, kind), component);
  }
  [[nodiscard]] TextureUnit on_surface(const MipChain& texture) const {
    return {&texture, maps_.sampler, {mesh_.attribute(0, 0), mesh_.attribute(0, 1)}};
  }
  [[nodiscard]] TextureUnit in_cube(int light, LightStream kind) const {
    return {&shared_.cube,
            {},
            {of_light(light, kind, 0), of_light(light, kind, 1), of_light(light, kind, 2)}};
  }
  [[nodiscard]] Draw pass(const Combiners& combiners, const TextureUnit& first,
                          const TextureUnit& second = {}) const {
    return {.triangles = mesh_.triangles(),
            .cull = mesh_.cull(),
            .units = {first, second},
            .combiners = combiners};
  }

  void send(Draw draw, const Blend& blend, Writes writes = Writes::both) {
    draw.blend = blend;
    draw.writes_rgb = writes != Writes::alpha;
    draw.writes_alpha = writes != Writes::rgb;
    draw.writes_depth = !has_depth_;
    draw.depth_test = has_depth_ ? Comparison::equal : Comparison::less;
    has_depth_ = true;
    list_.add(draw, draw.units[1].texture != nullptr ? 2 : 1, isolate);
  }

  Dot3Recipe recipe_;
  const View& view_;
  const Dot3Maps& maps_;
  const SharedMaps& shared_;
  const host::ProjectedMesh& mesh_;
  host::DrawList<Draw>& list_;
  bool has_depth_ = false;
};

}  // namespace

void isolate(Draw& draw) {
  FinalCombiner& last = draw.combiners.final;
  if (!draw.writes_rgb) last.abcd = InputWord::of({}, {}, {}, last.efg[2]);  // alpha, shown as grey
  draw.blend = {};
  draw.depth_test = Comparison::less;
  draw.writes_depth = draw.writes_rgb = true;
}

void send_passes(Dot3Recipe recipe, const View& view, const Dot3Maps& maps,
                 const SharedMaps& shared, const host::ProjectedMesh& mesh,
                 host::DrawList<Draw>& list) {
  PassWriter(recipe, view, maps, shared, mesh, list).write();
}

}  // namespace retrobump::geforce2
