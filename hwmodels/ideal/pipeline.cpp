// Wires the shaders of shaders_cpu/ to interpolation and texture look-ups.
#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/host/surface.hpp"
#include "hwmodels/ideal/device.hpp"
#include "hwmodels/ideal/vertex_program.hpp"
#include "shaders_cpu/blinn.hpp"
#include "shaders_cpu/embm.hpp"
#include "shaders_cpu/fake_2d.hpp"
#include "shaders_cpu/normal_map.hpp"
#include "shaders_cpu/sprite_dot3.hpp"

namespace retrobump::ideal {
inline namespace RETROBUMP_BACKEND {
namespace {

using namespace shaders;
using Real = PerFragment<F32>;
using Levels = std::array<Real, 4>;  ///< 0..255, indexed by Channel.

I32 unrounded_bilinear(Taps taps, I32 weight_u, I32 weight_v) {
  return bilinear_sum(taps, weight_u, weight_v).raw;
}
F32 level_of(I32 sum) { return to_float(sum) * 0x1p-16F; }

/// Of the bits of four floats: the left column from the top down, and then the right one.
F32 filter_square(const std::array<I32, 4>& square, const TexelAddress& address) {
  const auto mix = [](F32 a, F32 b, I32 weight) {
    return a + (b - a) * (to_float(weight) * 0x1p-8F);
  };
  const auto row = [&](int y) {
    return mix(float_from_bits(square[y]), float_from_bits(square[y + 2]), address.weight_u);
  };
  return mix(row(0), row(1), address.weight_v);
}

F32 filter_height(const Deferred<Addresses>& table, const TexelAddress& address) {
  return filter_square(load_quads<8>(table, address.entry), address);
}

std::array<F32, 2> filter_slopes(const Deferred<Addresses>& table, const TexelAddress& address) {
  const auto left = load_quads<16>(table, address.entry);
  const auto right = load_quads<16>(table, address.entry + 1);
  return {filter_square({left[0], left[2], right[0], right[2]}, address),
          filter_square({left[1], left[3], right[1], right[3]}, address)};
}

Vec3 toward_eye(Float3 eye, const Vec3& position) { return normalised(Vec3::of(eye) - position); }
Vec3 toward_light(Float3 vector, bool is_point, const Vec3& position) {
  return host::toward({vector, {}, is_point}, position);
}

Response respond_in_world(const Vec3& normal, const Vec3& level_normal, const Vec3& light,
                          const Vec3& eye, Finish finish) {
  return respond(normal, light, eye, dot(level_normal, light), finish);
}

Response respond_in_tangent_space(const Vec3& normal, const Vec3& light, const Vec3& eye,
                                  Finish finish) {
  return respond(normal, light, eye, light.z, finish);
}

F32 signed_level(F32 stored) { return stored - static_cast<float>(embm::kSignedBias); }

F32 combine(embm::Operation operation, F32 texel, F32 current) {
  if (operation == embm::Operation::modulate) return texel * current * (1 / 255.0F);
  return operation == embm::Operation::add ? texel + current : texel;
}

I32 pixel_index(const Pixel& tile, const Pixel& pixel, int width) {
  return (tile.y + pixel.y) * width + tile.x + pixel.x;
}

I32 light_at(const Deferred<Addresses>& gradients, const I32& index, const Pixel& tile,
             const Pixel& pixel, int x, int y) {
  const I32 both = load_quads<4>(gradients, index)[0];
  return fake_2d_light(tile.x + pixel.x - x, tile.y + pixel.y - y, sign_extend(both, 16),
                       both >> 16);
}

/// Each call gives the colour that one kind of shader leaves in the frame.
class Shading {
 public:
  Shading(Graph& graph, const host::Varyings& in) : graph_(graph), in_(in) {}

  /// Not std::visit, whose exception class would be compiled here for this back end alone.
  template <class... Shaders>
  Channels of(const std::variant<Shaders...>& shader) {
    Channels result{};
    ((result = std::holds_alternative<Shaders>(shader) ? (*this)(*std::get_if<Shaders>(&shader))
                                                       : result),
     ...);
    return result;
  }

  Channels operator()(const LitSurface& surface) {
    const host::Lighting& lighting = *surface.lighting;
    const Attribute u = in_.attribute(0, 3);
    const Attribute v = in_.attribute(1, 3);
    TextureCoordinates at = in_.coordinates(u, v);
    const bool is_tangent = works_in_tangent_space(surface.technique);
    const auto eye = is_tangent ? graph_.run<normalised>(in_.vector(kToEye))
                                : graph_.run<toward_eye>(lighting.eye, in_.vector(kPosition));
    if (surface.technique == Technique::parallax) {
      const auto moved = graph_.run<parallax_coordinates>(
          in_.number(u), in_.number(v), relief<filter_height>(surface, at), eye, surface.parallax);
      move(at, moved[0], moved[1]);
    }
    const auto normal = shading_normal(surface, at);

    std::array<PerFragment<Response>, 3> totals;
    totals.fill(graph_.uniform(Response{lighting.ambient, 0.0F}));
    for (int i = 0; i < lighting.count; ++i) {
      const host::LightSource& light = lighting.lights[i];
      const auto toward = is_tangent ? in_.vector(kToFirstLight + i)
                          : light.is_point
                              ? graph_.run<toward_light>(light.vector, true, in_.vector(kPosition))
                              : graph_.uniform(Vec3::of(light.vector));
      const auto direction = graph_.run<normalised>(toward);
      const auto seen_from = surface.finish.highlight == Highlight::off ? normal : eye;
      auto response = is_tangent ? graph_.run<respond_in_tangent_space>(normal, direction,
                                                                        seen_from, surface.finish)
                                 : graph_.run<respond_in_world>(normal, level_normal(), direction,
                                                                seen_from, surface.finish);
      if (light.inverse_range_squared > 0)
        response = graph_.run<attenuated>(response, toward, light.inverse_range_squared);
      for (const Channel channel : kColourChannels) {
        totals[channel] = graph_.run<add_light>(totals[channel], response, light.colour[channel]);
      }
    }
    const Levels base = levels(*surface.base, surface.sampler, at);
    cut_out(base, surface.least_alpha);
    return colour([&](Channel channel) {
      return graph_.run<lit_channel>(scaled(base[channel], surface.tint[channel]), totals[channel]);
    });
  }

  Channels operator()(const embm::Draw& draw) {
    const auto look_up = [&](const embm::TextureStage& state) {
      return levels(*state.texture, state.sampler, in_.coordinates(state.u, state.v));
    };
    const Levels bump = look_up(draw.bump);
    const auto shifted = [&](const Attribute& coordinate, auto along_du, auto along_dv) {
      return graph_.run<embm_coordinate>(
          in_.number(coordinate), graph_.run<signed_level>(bump[kBlue]),
          graph_.run<signed_level>(bump[kGreen]), along_du, along_dv);
    };
    const embm::ColourStage& state = draw.environment;
    const auto matrix = embm::matrix_of(graph_, draw.bump);
    using Matrix = embm::LaneMatrix;
    TextureCoordinates at = in_.coordinates(state.u, state.v);
    move(at, shifted(state.u, matrix[&Matrix::m00], matrix[&Matrix::m10]),
         shifted(state.v, matrix[&Matrix::m01], matrix[&Matrix::m11]));
    const Levels environment = levels(*state.texture, state.sampler, at);
    const Levels base = draw.base.texture != nullptr ? look_up(draw.base) : environment;
    cut_out(base, draw.least_alpha);
    return colour([&](Channel channel) {
      Real texel = environment[channel];
      if (const embm::Luminance l = draw.bump.luminance; draw.bump.has_luminance)
        texel = graph_.run<embm_luminance>(texel, bump[kRed], l.scale, l.offset);
      Real current = in_.number(draw.diffuse[channel]);
      if (draw.base.texture != nullptr)
        current = graph_.run<combine>(draw.base.colour_operation, base[channel], current);
      return graph_.run<to_level>(graph_.run<combine>(state.colour_operation, texel, current));
    });
  }

  Channels operator()(const SpriteAxis& pass) {
    const TextureCoordinates at = in_.coordinates(pass.u, pass.v);
    const Real positive = levels(*pass.positive, {}, at)[pass.axis];
    const Real negative = levels(*pass.negative, {}, at)[pass.axis];
    const Channels before = stored();
    return colour([&](Channel channel) {
      return graph_.run<add_axis>(before[channel], positive, negative, in_.number(pass.reach),
                                  pass.colour[channel]);
    });
  }

  Channels operator()(const SpriteColour& pass) {
    const Levels texel = levels(*pass.texture, {}, in_.coordinates(pass.u, pass.v));
    const Channels before = stored();
    return colour(
        [&](Channel channel) { return graph_.run<times_colour>(before[channel], texel[channel]); });
  }

  Channels operator()(const Fake2d& pass) {
    const auto tile = graph_.tile_origin();
    const auto index =
        graph_.run<bounded_index>(graph_.run<pixel_index>(tile, graph_.pixel(), pass.size.width),
                                  static_cast<int>(pass.size.area()));
    const auto light = graph_.run<light_at>(graph_.addresses(pass.gradients), index, tile,
                                            graph_.pixel(), pass.light_x, pass.light_y);
    return {light, light, light, light};
  }

 private:
  /// A vector's spare lanes may lie outside the frame.
  static I32 bounded_index(I32 index, int count) { return clamp(index, 0, count - 1); }

  template <class Function>
  Channels colour(const Function& of_channel) {
    return {of_channel(kBlue), of_channel(kGreen), of_channel(kRed), graph_.constant(255)};
  }
  Channels stored() { return unpack(graph_, graph_.read_colour(), kXrgb8888); }

  static F32 times(F32 value, float factor) { return value * factor; }
  Real scaled(Real value, float factor) {
    return factor == 1 ? value : graph_.run<times>(value, factor);
  }

  void cut_out(const Levels& base, int least_alpha) {
    if (least_alpha == 0) return;
    graph_.keep(compare(graph_, Comparison::greater_equal, graph_.run<to_level>(base[kAlpha]),
                        graph_.constant(least_alpha)));
  }

  /// The mip level stays that of the unmoved coordinates.
  void move(TextureCoordinates& at, Real u, Real v) {
    at = at.moved_to(graph_.run<to_span_coordinate>(u), graph_.run<to_span_coordinate>(v));
  }

  Levels levels(const MipChain& texture, Sampler sampler, const TextureCoordinates& at) {
    const Channels sums = sample<unrounded_bilinear>(graph_, texture, sampler, at);
    Levels result;
    for (const Channel channel : kAllChannels) {
      const auto [slot, constant] = texture.footprints.source_of(channel);
      result[channel] = slot < 0 ? graph_.uniform(F32(static_cast<float>(constant)))
                                 : graph_.run<level_of>(sums[channel]);
    }
    return result;
  }

  template <auto Read>
  PerFragment<std::invoke_result_t<decltype(Read), Deferred<Addresses>, TexelAddress>> relief(
      const LitSurface& surface, const TextureCoordinates& at) {
    const FloatTexture& texture = surface.relief;
    return graph_.run<Read>(
        graph_.addresses(texture.numbers),
        address_in(graph_, texture.shape, texture.shape.last_level(), surface.sampler, at));
  }

  PerFragment<Vec3> level_normal() { return graph_.run<normalised>(in_.vector(kNormal)); }

  PerFragment<Vec3> shading_normal(const LitSurface& surface, const TextureCoordinates& at) {
    if (surface.technique == Technique::plain) return level_normal();
    if (surface.technique == Technique::blinn) {
      const auto slopes = relief<filter_slopes>(surface, at);
      return graph_.run<blinn_normal>(level_normal(), in_.vector(kTangent), in_.vector(kBitangent),
                                      scaled(slopes[0], surface.slope_scale),
                                      scaled(slopes[1], surface.slope_scale));
    }
    const Levels texel = levels(*surface.normals, surface.sampler, at);
    const auto normal = graph_.run<decode_normal>(texel[kRed], texel[kGreen], texel[kBlue]);
    return surface.slope_scale == 1 ? normal : graph_.run<steepened>(normal, surface.slope_scale);
  }

  Graph& graph_;
  host::Varyings in_;
};

}  // namespace
}  // namespace RETROBUMP_BACKEND

template <Backend B>
void describe(Part part, const FrameState& /*state*/, const Draw& draw, ProgramBuilder& builder) {
  const auto* lit = std::get_if<LitSurface>(&draw.shader);
  const auto* bumped = std::get_if<embm::Draw>(&draw.shader);
  host::Surface surface{.triangles = draw.triangles,
                        .cull = draw.cull,
                        .has_depth = lit != nullptr || bumped != nullptr,
                        .is_cut_out = (lit != nullptr && lit->least_alpha > 0) ||
                                      (bumped != nullptr && bumped->least_alpha > 0)};
  if (lit != nullptr) surface.streams = lit->streams;
  host::describe_surface(part, surface, builder, [&](Graph& graph, const host::Varyings& in) {
    return Shading(graph, in).of(draw.shader);
  });
}
template void describe<kBackend>(Part, const FrameState&, const Draw&, ProgramBuilder&);

}  // namespace retrobump::ideal
