#pragma once

#include <string_view>

#include "hwmodels/pvr2/registers.hpp"
#include "hwmodels/trace_reader.hpp"
#include "raster/rasterizer.hpp"

namespace retrobump::pvr2 {

inline constexpr std::string_view kTraceFormat = "pvr2-frame";

/// Draws a frame of strips; docs/trace-formats.md describes the text.
void replay(TraceReader& reader, Rasterizer& rasterizer, Frame& frame,
            LightMode light = LightMode::flat, float cull_threshold = 0);

}  // namespace retrobump::pvr2
