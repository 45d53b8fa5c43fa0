#pragma once

#include <vector>

#include "hwmodels/stage.hpp"

namespace retrobump::g400 {

/// Each stage with its evidence.
std::vector<Stage> stage_table();

}  // namespace retrobump::g400
