// Where a pass gets its iterators: from Glide's set-up, or from registers written over the bus.
#pragma once

#include <cstddef>
#include <optional>

#include "hwmodels/voodoo/device.hpp"
#include "hwmodels/voodoo/setup_stages.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {

/// What a Glide program does to its vertices before the call.
namespace glide {

/// The chip would truncate, and the gradients would then belong to another triangle.
inline Corners<F32> snap(const Corners<F32>& pixels) {
  const auto one = [](F32 value) { return floor(value * 16.0F + 0.5F) * (1 / 16.0F); };
  return {one(pixels[0]), one(pixels[1]), one(pixels[2])};
}

inline Corners<F32> scale_depth(const Corners<F32>& z) {
  return {z[0] * 65535.0F, z[1] * 65535.0F, z[2] * 65535.0F};
}

/// The chip takes its level of detail from the gradients of s/w alone, so a large s blurs the
/// texture. Whole repeats are therefore taken off each triangle.
inline Corners<F32> divide_by_w(const Corners<F32>& s, const Corners<F32>& inverse_w, Wrap wrap) {
  const F32 repeats = floor((s[0] + s[1] + s[2]) * (1 / 768.0F) + 0.5F);
  const F32 origin = wrap == Wrap::repeat ? repeats * 256.0F : 0.0F;
  return {(s[0] - origin) * inverse_w[0], (s[1] - origin) * inverse_w[1],
          (s[2] - origin) * inverse_w[2]};
}

}  // namespace glide

/// Glide's vertices lie on the 1/16 grid, so the registers take them exactly. Unlike the chip's 16
/// bits these do not wrap, which lets frames be larger than the chip could address.
inline SnappedTriangle vertex_registers(const Corners<F32>& x, const Corners<F32>& y) {
  const auto held = [](const Corners<F32>& v) -> Corners<Subpixel> {
    return {{{truncate(v[0] * 16.0F)}, {truncate(v[1] * 16.0F)}, {truncate(v[2] * 16.0F)}}};
  };
  return {held(x), held(y)};
}

/// Glide drops a triangle whose area is zero in its own arithmetic.
inline Bounds glide_bounds(const Corners<F32>& x, const Corners<F32>& y, Cull cull) {
  Bounds bounds = snapped_bounds(vertex_registers(x, y), cull);
  const F32 area = triangle_setup(in_order_of_y(y, x), in_order_of_y(y, y)).area;
  bounds.drawn = bounds.drawn & ~(area == 0.0F);
  return bounds;
}

template <class Format>
IntegerPlane<Format> glide_plane(const GlideSetUp& setup, const Corners<F32>& values) {
  return hold<Format>(parameter_setup(setup, values));
}

inline I32 area_word(const GlideSetUp& setup) { return bits_of(setup.area); }

class GlideParameters {
 public:
  GlideParameters(Graph& graph, const State& state, const GlideTriangles& source)
      : graph_(&graph), state_(&state), source_(&source), corners_(graph, source.triangles) {}

  [[nodiscard]] PerTriangle<Bounds> bounds() const {
    return graph_->run<glide_bounds>(snapped(kScreenX), snapped(kScreenY), source_->cull);
  }
  [[nodiscard]] PerTriangle<SnappedTriangle> vertices() const {
    return graph_->run<vertex_registers>(snapped(kScreenX), snapped(kScreenY));
  }

  /// Only the iterators depend on which corner is A.
  void sort_corners() {
    corners_.indices = graph_->run<in_order_of_y<I32>>(snapped(kScreenY), corners_.indices);
  }

  /// The draw command's word, whose sign is the area's.
  [[nodiscard]] PerTriangle<I32> command() const {
    return graph_->run<area_word>(
        graph_->run<triangle_setup>(snapped(kScreenX), snapped(kScreenY)));
  }
  /// Glide's triangles always have decoded textures.
  [[nodiscard]] PerTriangle<I32> snapshot(int /*tmu*/) const {
    return graph_->uniform<Rate::triangle>(I32(0));
  }

  [[nodiscard]] auto colour(Channel channel) const {
    return plane<ColourIterator>(corners_[source_->colour[channel]]);
  }
  [[nodiscard]] auto z() const {
    return plane<ZIterator>(graph_->run<glide::scale_depth>(corners_[kDepth]));
  }
  [[nodiscard]] auto w() const { return plane<TextureIterator>(corners_[kInverseW]); }
  [[nodiscard]] auto w(int /*tmu*/) const { return w(); }
  [[nodiscard]] auto s(int tmu) const {
    return coordinate(source_->tmu[tmu].s, state_->tmu[tmu].mode.wrap_s());
  }
  [[nodiscard]] auto t(int tmu) const {
    return coordinate(source_->tmu[tmu].t, state_->tmu[tmu].mode.wrap_t());
  }

 private:
  [[nodiscard]] PerTriangle<Corners<F32>> snapped(Coordinate axis) const {
    return graph_->run<glide::snap>(corners_[axis]);
  }
  template <class Format>
  [[nodiscard]] PerTriangle<IntegerPlane<Format>> plane(PerTriangle<Corners<F32>> values) const {
    return graph_->run<glide_plane<Format>>(
        graph_->run<triangle_setup>(snapped(kScreenX), snapped(kScreenY)), values);
  }
  [[nodiscard]] PerTriangle<IntegerPlane<TextureIterator>> coordinate(const Attribute& attribute,
                                                                      Wrap wrap) const {
    return plane<TextureIterator>(
        graph_->run<glide::divide_by_w>(corners_[attribute], corners_[kInverseW], wrap));
  }

  Graph* graph_;
  const State* state_;
  const GlideTriangles* source_;
  CornerSource corners_;
};

/// `Count` of a HeldTriangle's Words, from number `quad` on. `first` is an array of triangles.
template <int Count>
std::array<std::array<I32, 4>, Count> load_held(const Addresses& first, int quad,
                                                const I32& number) {
  constexpr int kQuads = sizeof(HeldTriangle) / sizeof(HeldTriangle::Words);
  // Where the state changes at nearly every triangle, a batch has only one or two.
  const std::uint32_t* numbers = words_of(number);
  if (const Mask is_first = number == numbers[0];
      kLanes > 1 && first.shared != nullptr && all(is_first | (number == numbers[kLanes - 1]))) {
    const auto word_at = [&](int lane, int word) {
      return reinterpret_cast<const std::int32_t*>(
          first.shared)[4 * (std::size_t{numbers[lane]} * kQuads + quad) + word];
    };
    std::array<std::array<I32, 4>, Count> words;
#pragma GCC unroll 8
    for (int i = 0; i < 4 * Count; ++i)
      words[i / 4][i % 4] = select(is_first, I32(word_at(0, i)), I32(word_at(kLanes - 1, i)));
    return words;
  }
  const I32 index = number * kQuads + quad;
  return with_tables(first, [&](const auto& table_of) {
    std::array<std::array<I32, 4>, Count> words;
    for (int i = 0; i < Count; ++i) {
      words[i] = load_quads_from<sizeof(HeldTriangle::Words)>(
          [&](int lane) { return table_of(lane) + i * sizeof(HeldTriangle::Words); }, index);
    }
    return words;
  });
}

inline SnappedTriangle held_vertices(const Addresses& first, const I32& number) {
  const auto [x, y] = load_held<2>(first, 0, number);
  return {{{{x[0]}, {x[1]}, {x[2]}}}, {{{y[0]}, {y[1]}, {y[2]}}}};
}

template <class Format>
IntegerPlane<Format> held_plane(const Addresses& first, int quad, const I32& number) {
  if constexpr (Format::kBits <= 32) {
    const auto [words] = load_held<1>(first, quad, number);
    return {{words[0]}, {words[1]}, {words[2]}};
  } else {
    const auto [low, high] = load_held<2>(first, quad, number);
    return {{{low[0], high[0]}}, {{low[1], high[1]}}, {{low[2], high[2]}}};
  }
}

class HeldParameters {
 public:
  HeldParameters(Graph& graph, const State& state, HeldTriangles source)
      : graph_(&graph),
        has_one_w_(state.has_one_w),
        first_(graph.addresses(source.data())),
        number_(graph.triangle_number()) {}

  [[nodiscard]] PerTriangle<SnappedTriangle> vertices() const {
    return graph_->run<held_vertices>(first_, number_);
  }
  [[nodiscard]] PerTriangle<Bounds> bounds() const {
    return graph_->run<snapped_bounds>(vertices(), Cull::none);
  }
  /// The program that wrote the registers chose vertex A.
  void sort_corners() {}
  [[nodiscard]] PerTriangle<I32> command() const { return extra(HeldTriangle::kCommand); }
  [[nodiscard]] PerTriangle<I32> snapshot(int tmu) const { return extra(tmu); }

  [[nodiscard]] auto colour(Channel channel) const {
    return plane<ColourIterator>(&kLayout.colour[channel]);
  }
  [[nodiscard]] auto z() const { return plane<ZIterator>(&kLayout.z); }
  [[nodiscard]] auto w() const { return plane<TextureIterator>(&kLayout.w); }
  [[nodiscard]] auto w(int tmu) const {
    return has_one_w_ ? w() : plane<TextureIterator>(&kLayout.tmu[tmu].w);
  }
  [[nodiscard]] auto s(int tmu) const { return plane<TextureIterator>(&kLayout.tmu[tmu].s); }
  [[nodiscard]] auto t(int tmu) const { return plane<TextureIterator>(&kLayout.tmu[tmu].t); }

 private:
  static constexpr HeldTriangle kLayout{};

  static int quad_of(const void* member) {
    const auto bytes =
        static_cast<const std::byte*>(member) - reinterpret_cast<const std::byte*>(&kLayout);
    return static_cast<int>(bytes / sizeof(HeldTriangle::Words));
  }
  [[nodiscard]] PerTriangle<I32> extra(int index) const {
    return graph_->run<load_held<1>>(first_, quad_of(&kLayout.extras), number_)[0][index];
  }
  template <class Format>
  [[nodiscard]] PerTriangle<IntegerPlane<Format>> plane(const void* member) const {
    return graph_->run<held_plane<Format>>(first_, quad_of(member), number_);
  }

  Graph* graph_;
  bool has_one_w_;
  PerTriangle<Addresses> first_;
  PerTriangle<I32> number_;
};

}  // namespace retrobump::voodoo::inline RETROBUMP_BACKEND
