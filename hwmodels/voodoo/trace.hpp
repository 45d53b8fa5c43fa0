#pragma once

#include <string_view>

#include "hwmodels/trace_reader.hpp"
#include "raster/rasterizer.hpp"

namespace retrobump::voodoo {

inline constexpr std::string_view kTraceFormat = "voodoo-trace";

/// Draws a list of bus writes; docs/trace-formats.md describes the text.
void replay(TraceReader& reader, Rasterizer& rasterizer, Frame& frame);

}  // namespace retrobump::voodoo
