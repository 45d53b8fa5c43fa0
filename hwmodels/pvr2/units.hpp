// The PowerVR's units: its stages, wired as the control words say.
#pragma once

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/interpolator.hpp"
#include "hwmodels/pvr2/pipeline.hpp"
#include "hwmodels/pvr2/pixel_stages.hpp"
#include "raster/graph.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

/// Section 3. Discards the fragments that fail, and stores the depth of the others.
void depth_test(Graph& graph, IspWord isp, const SetUp& setup);
/// Section 2. The ISP leaves each pixel the tag of its nearest triangle, and the TSP shades a
/// fragment only if its own tag is still there.
void write_tag(Graph& graph, const TilePass& pass);
void tag_test(Graph& graph, const TilePass& pass);

/// How many pixels before each fragment its run began. In a pass, the runs are those of the
/// fragments that are alive. In a sweep, the spans are runs or pieces of them.
Number distance_in_pass(Graph& graph);
Number distance_in_sweep(Graph& graph, SweepRules rules);

/// The TSP's interpolator, texture unit and fog unit, at one point of each pixel.
class Tsp {
 public:
  Tsp(Graph& graph, const ShadingState& state, const CornerSource& corners, const SetUp& setup,
      Number distance, SamplePoint point);

  /// Section 4.
  [[nodiscard]] Channels base_colour() const;
  [[nodiscard]] Channels offset_colour() const;
  /// Section 5.
  [[nodiscard]] PerFragment<TexelAddress> texel_address() const;
  [[nodiscard]] Channels colour_texel(PerFragment<TexelAddress> address) const;
  /// Section 6. White, with the intensity as its alpha.
  [[nodiscard]] Channels bump_texel(PerFragment<TexelAddress> address) const;
  /// Section 8.3.
  [[nodiscard]] Channels clamped(const Channels& colour) const;
  [[nodiscard]] Channels with_fog(Channels colour) const;
  /// Section 5.2.
  [[nodiscard]] Channels with_trilinear_weight(const Channels& colour) const;

 private:
  [[nodiscard]] CornerColours colours_of(const Attribute& attribute) const;
  [[nodiscard]] PerTriangle<Corners<F32>> coordinates(const Attribute& attribute) const;
  [[nodiscard]] PerTriangle<MipScale> mip_scale() const;
  [[nodiscard]] Number level() const;

  Graph* graph_;
  const ShadingState* state_;
  Polygon polygon_;
  CornerSource corners_;
  Number distance_;  ///< From the start of the run.
  Interpolator interpolator_;
  int finer_, coarser_;  ///< See shifted_mip_level().
};

/// Section 8.4. The samples are in the order 00, 10, 01, 11.
Channels average(Graph& graph, const std::array<Channels, 4>& samples);
/// Section 8.1.
Channels with_alpha_fault(Graph& graph, Channels colour);
/// Section 14. Each pixel's result also goes to kAlphaResults.
Channels alpha_test(Graph& graph, int reference, Channels colour);

/// Section 8.
Channels shade(Graph& graph, Instruction instruction, const Channels& texel, const Channels& base);
Channels add_offset(Graph& graph, const Channels& colour, const Channels& offset);
Channels blend(Graph& graph, BlendFactor source_factor, BlendFactor destination_factor,
               const Channels& source, const Channels& destination);
/// Sections 8 and 8.1: blends into the tile buffer or the secondary one.
void accumulate(Graph& graph, TspWord tsp, const Channels& shaded);

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
