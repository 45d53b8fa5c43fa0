// Frame dumps as recordings that the commands can play.
#pragma once

#include "hwmodels/model.hpp"

namespace retrobump::pvr2 {

/// Null if the file is not a dump.
std::shared_ptr<const Stream> open_dump(const TraceFile& file);

/// A .pvrdmp of a pvr2-frame trace.
std::string dump_of_trace(std::string_view text, const Settings& settings);

}  // namespace retrobump::pvr2
