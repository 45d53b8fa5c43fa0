// The set-up and interpolation stages, wired for the triangles of one draw.
#pragma once

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/flat_colour.hpp"
#include "hwmodels/pvr2/light_word.hpp"
#include "hwmodels/pvr2/tsp_stages.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

/// One channel of the corners' colours as the interpolator takes it. Flat shading puts the third
/// vertex's at all three.
inline Corners<F32> colour_corners(const Corners<F32>& words, Channel channel, bool is_gouraud) {
  const auto one = [&](int corner) {
    return to_float(field(bits_of(words[is_gouraud ? corner : 2]), 8 * channel, 8)) * 0x1p-8F;
  };
  return {one(0), one(1), one(2)};
}

inline LightWord third_light_word(const Corners<F32>& words) {
  return LightWord::unpack(bits_of(words[2]));
}

/// The corners' lights less the third corner's, as attributes. Three equal words then give exactly
/// that word, whatever the interpolator's rounding.
struct LightDifferences {
  Corners<F32> k1, k2, x, y;
  Sideways<Truncated> third;
};

inline LightDifferences light_differences(const Corners<F32>& words) {
  const auto light = [&](int corner) { return LightWord::unpack(bits_of(words[corner])); };
  const auto from_third = [](Truncated first, Truncated second, Truncated third) -> Corners<F32> {
    return {F32((first - third) * 0x1p-8F), F32((second - third) * 0x1p-8F), 0.0F};
  };
  const auto side_at = [&](int corner) { return sideways_of<Truncated>(light(corner)); };
  const Corners<Sideways<Truncated>> side{side_at(0), side_at(1), side_at(2)};
  return {from_third(to_float(light(0).k1), to_float(light(1).k1), to_float(light(2).k1)),
          from_third(to_float(light(0).k2), to_float(light(1).k2), to_float(light(2).k2)),
          from_third(side[0].x, side[1].x, side[2].x), from_third(side[0].y, side[1].y, side[2].y),
          side[2]};
}

/// K1 and K2 come in whole levels, x and y in 256ths of one.
inline LightWord moved_light_word(const LightWord& third, const Sideways<Truncated>& third_side,
                                  I32 k1, I32 k2, I32 x, I32 y) {
  return light_word<Truncated>(
      third.k1 + k1, third.k2 + k2,
      {third_side.x + Truncated(x) * 0x1p-8F, third_side.y + Truncated(y) * 0x1p-8F});
}

/// A triangle's corners and the values that both units derive from them.
struct SetUp {
  SetUp(Graph& graph, PerTriangle<Corners<F32>> corner_x, PerTriangle<Corners<F32>> corner_y,
        PerTriangle<Corners<F32>> z, PerTriangle<Pixel> tile_origin, float perpendicular = 0)
      : x(corner_x),
        y(corner_y),
        tile(tile_origin),
        det(graph.run<determinant>(x, y)),
        terms(graph.run<plane_terms>(x, y, z, det, perpendicular)),
        inverse_w(graph.run<inverse_w_sums>(terms)) {}

  PerTriangle<Corners<F32>> x, y;
  PerTriangle<Pixel> tile;
  PerTriangle<Determinant> det;
  PerTriangle<PlaneTerms> terms;
  PerTriangle<PlaneSums> inverse_w;
};

/// The packed colours of a triangle's corners.
struct CornerColours {
  PerTriangle<Corners<F32>> words;
  bool is_gouraud;
  bool are_equal = false;  ///< The draw gives all of its vertices one colour.
};

class Interpolator {
  // These come first, since their types are deduced.
  [[nodiscard]] PerTriangle<TspPlane> plane_of(PerTriangle<PlaneSums> sums) const {
    const auto plane = graph_->run<tsp_plane>(setup_.terms, sums, setup_.tile);
    if (point_.is_supersampled == 0) return plane;
    return graph_->run<half_step_plane>(plane, setup_.terms, sums, point_.hy);
  }
  /// Wires a function of a plane, a position and `more`.
  template <auto Function>
  [[nodiscard]] auto on_plane(PerTriangle<PlaneSums> sums, const auto&... more) const {
    const auto plane = plane_of(sums);
    if (point_.is_at_corner == 0) return graph_->run<Function>(plane, position_, more...);
    return graph_->run<Function>(graph_->run<plane_for_corner>(plane, position_), position_,
                                 more...);
  }

 public:
  Interpolator(Graph& graph, const SetUp& setup, PerFragment<RunPosition> centre,
               SamplePoint point = {})
      : graph_(&graph),
        setup_(setup),
        point_(point),
        position_(is_at_centre() ? centre : graph.run<sample_position>(centre, point)),
        divisor_(graph.run<pvr2::divisor>(on_plane<divisor_fields_at>(setup.inverse_w))) {}

  [[nodiscard]] PerFragment<Divisor> divisor() const { return divisor_; }

  [[nodiscard]] PerFragment<Scaled> attribute(PerTriangle<Corners<F32>> values) const {
    return on_plane<interpolate>(sums_of(values), divisor_);
  }

  [[nodiscard]] Channels colour(const CornerColours& colours) const {
    return for_each_channel([&](Channel channel) {
      const auto values = graph_->run<colour_corners>(colours.words, channel, colours.is_gouraud);
      const auto sums = sums_of(values);
      const auto divided = [&] { return on_plane<interpolate_colour>(sums, divisor_); };
      if ((colours.is_gouraud && !colours.are_equal) || !is_at_centre()) return divided();
      return graph_->either(divided, [&] {
        const auto plane = plane_of(sums);
        return graph_->run<interpolate_flat_colour>(
            graph_->run<certain_level>(values, plane, plane_of(setup_.inverse_w), setup_.tile),
            plane, position_, divisor_);
      });
    });
  }

  [[nodiscard]] PerFragment<LightWord> light_as_vector(PerTriangle<Corners<F32>> words) const {
    const auto differences = graph_->run<light_differences>(words);
    const auto rounded = [&](Corners<F32> LightDifferences::*member, int bits) {
      return on_plane<interpolate_rounded>(sums_of(differences[member]), divisor_, bits);
    };
    return graph_->run<moved_light_word>(
        graph_->run<third_light_word>(words), differences[&LightDifferences::third],
        rounded(&LightDifferences::k1, 8), rounded(&LightDifferences::k2, 8),
        rounded(&LightDifferences::x, 16), rounded(&LightDifferences::y, 16));
  }

  /// The table must outlast the program.
  [[nodiscard]] Number table_fog(int density, const FogTable* table) const {
    return on_plane<fog_amount_at>(setup_.inverse_w, density, table);
  }

  [[nodiscard]] PerTriangle<MipScale> mip_scale_of(PerTriangle<Corners<F32>> u,
                                                   PerTriangle<Corners<F32>> v, IspWord isp,
                                                   TspWord tsp) const {
    const auto at_anchor = [&](PerTriangle<PlaneSums> sums) {
      return isp.takes_mip_from_vertex()
                 ? graph_->run<sum_at_first_vertex>(sums, setup_.x, setup_.y)
                 : graph_->run<sum_at_origin>(sums);
    };
    const auto rates_of = [&](PerTriangle<PlaneSums> sums) {
      return graph_->run<rates>(sums, at_anchor(sums), setup_.inverse_w,
                                at_anchor(setup_.inverse_w));
    };
    return graph_->run<mip_scale>(setup_.terms, rates_of(sums_of(u)), rates_of(sums_of(v)),
                                  tsp.shape().log2_width, tsp.mip_bias());
  }

 private:
  [[nodiscard]] PerTriangle<PlaneSums> sums_of(PerTriangle<Corners<F32>> values) const {
    return graph_->run<attribute_sums>(setup_.terms, values);
  }
  [[nodiscard]] bool is_at_centre() const {
    return point_.is_at_corner == 0 && point_.is_supersampled == 0;
  }

  Graph* graph_;
  SetUp setup_;
  SamplePoint point_;
  PerFragment<RunPosition> position_;
  PerFragment<Divisor> divisor_;
};

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
