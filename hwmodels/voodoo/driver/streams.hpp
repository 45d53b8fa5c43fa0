// How the commands play a Voodoo's recordings, under the switches that a user has chosen.
#pragma once

#include "hwmodels/model.hpp"

namespace retrobump::voodoo {

std::shared_ptr<const Stream> open_stream(const TraceFile& file);

}  // namespace retrobump::voodoo
