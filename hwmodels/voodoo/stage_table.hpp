#pragma once

#include <vector>

#include "hwmodels/stage.hpp"

namespace retrobump::voodoo {

/// Each stage with its evidence.
std::vector<Stage> stage_table();

}  // namespace retrobump::voodoo
