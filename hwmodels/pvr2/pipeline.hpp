#pragma once

#include "hwmodels/pvr2/device.hpp"

namespace retrobump::pvr2 {

inline constexpr SpareBuffer kTagBuffer = SpareBuffer::first;
inline constexpr SpareBuffer kSecondaryBuffer = SpareBuffer::second;

/// A sweep's program has no depths and no tags. In their places it finds the earlier pixels of each
/// run, and leaves the results of the alpha test.
inline constexpr SpareBuffer kAlphaResults = SpareBuffer::first;

/// All that the TSP's work depends on.
struct ShadingState {
  const Variant& variant;
  const FrameRegisters& registers;  ///< They must outlast the program.
  const Draw& draw;
  const Footprints* texture;
};

struct SweepRules {
  [[nodiscard]] std::uint32_t packed() const {
    return at_bit(0, resumes_runs) | at_bit(1, tests_alpha) | at_bit(2, has_alpha_fault);
  }

  bool resumes_runs = false;  ///< Some spans do not start their runs.
  bool tests_alpha = false;
  bool has_alpha_fault = false;
};

/// The TSP alone, for the spans that a tile script gives it.
template <Backend B>
void describe_sweep(const ShadingState& state, SweepRules rules, ProgramBuilder& builder);

/// The ISP and the same TSP, for a pass that the rasterizer walks.
template <Backend B>
void describe(Part part, const Variant& variant, const Draw& draw, const TilePass& pass,
              ProgramBuilder& builder);

/// Section 9.
template <Backend B>
void write_tile(const WriteOut& state, const TileRows& rows);

}  // namespace retrobump::pvr2
