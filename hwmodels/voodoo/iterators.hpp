// Section 4: a triangle's parameters, iterated to each pixel.
#pragma once

#include "hwmodels/voodoo/alternatives.hpp"
#include "hwmodels/voodoo/coverage.hpp"
#include "hwmodels/voodoo/units.hpp"

namespace retrobump::voodoo::inline RETROBUMP_BACKEND {

template <class Format>
I32 iterate_and_reduce(const IntegerPlane<Format>& plane, const Pixel& pixel, bool clamps) {
  return reduce(iterate(plane, pixel), clamps);
}

/// reduce() never falls, as long as it clamps or has nothing to wrap.
inline DepthRange reduced_range(const IntegerPlane<ZIterator>& plane, bool clamps) {
  const auto [least, most, is_known] = range_in_tile(plane, kMaxTileSide);
  return {reduce(least, clamps), reduce(most, clamps),
          is_known & (everywhere(clamps) | ((least.whole() >= 0) & (most.whole() <= 65535)))};
}

/// `Parameters` is one of the classes of parameters.hpp, with its corners sorted.
template <class Parameters>
class Iterators {
 public:
  Iterators(Graph& graph, const State& state, const Parameters& parameters)
      : graph_(&graph), state_(&state), parameters_(&parameters), vertices_(parameters.vertices()) {
    graph.probe("coverage", {{"x of A, B, C", vertices_[&SnappedTriangle::x]},
                             {"y of A, B, C", vertices_[&SnappedTriangle::y]}});
  }

  [[nodiscard]] Number z() const {
    const Number value = reduced(parameters_->z());
    graph_->probe("iterate", {{"z", value}});
    return value;
  }

  [[nodiscard]] PerTriangle<DepthRange> z_range() const {
    return graph_->run<reduced_range>(at_tile(parameters_->z()), chosen_clamping(*state_));
  }

  [[nodiscard]] PerFragment<TextureIterator> w() const { return whole(parameters_->w()); }

  /// What a floating-point depth is made from.
  [[nodiscard]] PerFragment<TextureIterator> w_for_depth() const {
    if (!state_->fbz_mode.floats_z(state_->chip)) return w();
    return graph_->run<z_as_w>(
        graph_->run<iterate<ZIterator>>(at_tile(parameters_->z()), graph_->pixel()));
  }

  /// The pixel as the dithers and the stipple pattern see it.
  [[nodiscard]] PerFragment<Pixel> pixel() const { return pixel_before_flip(*graph_, *state_); }

  [[nodiscard]] PerTriangle<SnappedTriangle> vertices() const { return vertices_; }

  [[nodiscard]] Channels colour() const {
    const Channels value =
        for_each_channel([&](Channel channel) { return reduced(parameters_->colour(channel)); });
    graph_->probe("iterate", {{"colour", value}});
    return value;
  }

  [[nodiscard]] TextureInputs of_tmu(int tmu) const {
    const auto s = parameters_->s(tmu);
    const auto t = parameters_->t(tmu);
    return {whole(s),
            whole(t),
            whole(parameters_->w(tmu)),
            chosen_lod_base(*graph_, state_->variant, s, t),
            pixel(),
            parameters_->snapshot(tmu)};
  }

 private:
  template <class Format>
  [[nodiscard]] PerTriangle<IntegerPlane<Format>> at_tile(
      PerTriangle<IntegerPlane<Format>> plane) const {
    return chosen_iterator<Format>(*graph_, *state_, plane, state_->colour_path.corrects_subpixel(),
                                   vertices_, tile_before_flip(*graph_, *state_));
  }
  template <class Format>
  [[nodiscard]] Number reduced(PerTriangle<IntegerPlane<Format>> plane) const {
    return graph_->run<iterate_and_reduce<Format>>(at_tile(plane), graph_->pixel(),
                                                   chosen_clamping(*state_));
  }
  [[nodiscard]] PerFragment<TextureIterator> whole(
      PerTriangle<IntegerPlane<TextureIterator>> plane) const {
    return graph_->run<iterate<TextureIterator>>(at_tile(plane), graph_->pixel());
  }

  Graph* graph_;
  const State* state_;
  const Parameters* parameters_;
  PerTriangle<SnappedTriangle> vertices_;
};

}  // namespace retrobump::voodoo::inline RETROBUMP_BACKEND
