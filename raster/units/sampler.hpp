// Mip-mapped sampling at coordinates in texture spans, as the Direct3D and OpenGL chips do it.
#pragma once

#include <span>
#include <tuple>
#include <utility>

#include "raster/units/footprints.hpp"
#include "raster/units/perspective.hpp"
#include "raster/units/sampling.hpp"

namespace retrobump {

enum class Filter { nearest, bilinear };

/// A texture in the form that sampling wants.
struct MipChain {
  MipChain() = default;
  /// Levels, largest first, each half the last; or the faces of a cube map.
  explicit MipChain(std::span<const Image<Argb>> images) { assign(images); }

  void assign(std::span<const Image<Argb>> images) {
    footprints.assign(images, Wrap::repeat, Wrap::repeat);
    shape = TextureShape::of(images.front().size);
    last_level = shape.last_level() - TextureShape::of(images.back().size).last_level();
    is_cube = images.size() == 6 && last_level == 0;
  }

  /// What assign() was given.
  [[nodiscard]] std::vector<Image<Argb>> images() const {
    std::vector<Image<Argb>> all(is_cube ? 6 : last_level + 1);
    for (int index = 0; Image<Argb> & image : all) {
      image = is_cube ? footprints.image(shape.size_at(0), index)
                      : footprints.image(shape.size_at(index));
      ++index;
    }
    return all;
  }

  Footprints footprints;
  TextureShape shape;
  int last_level = 0;
  bool is_cube = false;
};

struct Sampler {
  Filter filter = Filter::bilinear;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;

  bool operator==(const Sampler&) const = default;
};

inline namespace RETROBUMP_BACKEND {

/// 1.0 is one span of the texture. Sides are up to 4096.
using SpanCoordinate = Fixed<12, 20>;
using LevelOfDetail = Fixed<9, 23>;

inline SpanCoordinate to_span_coordinate(F32 spans) {
  return {floor_to_int(spans * SpanCoordinate::kOne)};
}

/// e + (m - 1) for a stride of m 2^e texels a pixel: a piecewise-linear log2, and exactly how a
/// float is stored.
inline LevelOfDetail level_of_detail(F32 stride, int last_level) {
  return {min(bits_of(max(stride, 1.0F)) - (127 << 23), last_level << 23)};
}

inline F32 texel_stride(TextureShape shape, F32 change_u, F32 change_v) {
  return max(change_u * static_cast<float>(1 << shape.log2_width),
             change_v * static_cast<float>(1 << shape.log2_height));
}

inline I32 nearest_level(TextureShape shape, int last_level, F32 change_u, F32 change_v) {
  const LevelOfDetail lod = level_of_detail(texel_stride(shape, change_u, change_v), last_level);
  return (lod.raw + (1 << 22)) >> 23;
}

/// The two levels of a trilinear filter are 0 and 1 step after a fixed-point level of detail.
template <class Lod>
I32 level_after(Lod lod, int steps, int last_level) {
  return min(lod.whole() + steps, last_level);
}

/// Bilinear weights are truncated to 8 bits and measured from texel centres.
inline TexelAddress texel_address(TextureShape shape, Sampler sampler, I32 level, SpanCoordinate u,
                                  SpanCoordinate v) {
  const auto in_texels = [&](SpanCoordinate coordinate, int log2_side) -> TexelCoordinate {
    const I32 texels = coordinate.raw >> (12 - max(log2_side - level, 0));
    return {sampler.filter == Filter::bilinear ? texels - 128 : texels & ~255};
  };
  return locate(shape, level, in_texels(u, shape.log2_width), in_texels(v, shape.log2_height),
                sampler.wrap_u, sampler.wrap_v);
}

namespace detail {

/// Nearly all surfaces are sampled in the usual way, and the choices then leave the loop.
template <>
struct Steady<Reader<Sampler, Rate::fragment>> {
  struct Usual {
    Sampler operator[](int /*vector*/) const { return {}; }
  };

  static constexpr bool kIsFaster = kLanes > 1;
  static bool holds(const Reader<Sampler, Rate::fragment>& reader, int /*count*/) {
    return reader.state == Sampler();
  }
  static Usual reader_for(const Reader<Sampler, Rate::fragment>& /*reader*/, int /*first*/) {
    return {};
  }
};

}  // namespace detail

struct ChangingCoordinate {
  SpanCoordinate value;
  F32 change;
};

inline ChangingCoordinate changing_coordinate_at(const FloatPlane& plane,
                                                 const FloatPlane& inverse_w, const Offset& offset,
                                                 F32 w) {
  const F32 value = corrected_value_at(plane, offset, w);
  return {to_span_coordinate(value), steepest_change(plane, inverse_w, value, w)};
}

/// A pair of texture coordinates at a fragment.
struct TextureCoordinates {
  /// Without `has_levels`, the coordinates come from a cheaper loop than their changes.
  TextureCoordinates(const Interpolator& interpolator, const Attribute& along_u,
                     const Attribute& along_v, bool has_levels = true) {
    const auto along = [&](const Attribute& attribute) {
      const auto both = interpolator.with_planes<changing_coordinate_at>(attribute);
      return std::pair(has_levels ? both[&ChangingCoordinate::value]
                                  : interpolator.corrected_into<to_span_coordinate>(attribute),
                       both[&ChangingCoordinate::change]);
    };
    std::tie(u, change_u) = along(along_u);
    std::tie(v, change_v) = along(along_v);
  }

  /// At another place, in the same mip level.
  [[nodiscard]] TextureCoordinates moved_to(PerFragment<SpanCoordinate> new_u,
                                            PerFragment<SpanCoordinate> new_v) const {
    TextureCoordinates moved = *this;
    moved.u = new_u;
    moved.v = new_v;
    return moved;
  }

  PerFragment<SpanCoordinate> u{}, v{};
  PerFragment<F32> change_u{}, change_v{};
};

/// In the nearest mip level.
inline PerFragment<TexelAddress> address_in(Graph& graph, TextureShape shape, int last_level,
                                            Sampler sampler, const TextureCoordinates& at) {
  const auto level = last_level == 0
                         ? graph.constant(0)
                         : graph.run<nearest_level>(shape, last_level, at.change_u, at.change_v);
  graph.probe("interpolate", {{"u in 12.20", at.u}, {"v in 12.20", at.v}});
  graph.probe("mip_level", {{"level", level}});
  // As plain state, the level leaves the loop.
  return last_level == 0 ? graph.run<texel_address>(shape, sampler, 0, at.u, at.v)
                         : graph.run<texel_address>(shape, sampler, level, at.u, at.v);
}

template <auto BilinearFilter>
Channels sample(Graph& graph, const MipChain& texture, Sampler sampler,
                const TextureCoordinates& at) {
  return sample<BilinearFilter>(graph, texture.footprints,
                                address_in(graph, texture.shape, texture.last_level, sampler, at));
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump
