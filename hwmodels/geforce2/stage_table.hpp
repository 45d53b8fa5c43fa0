#pragma once

#include <vector>

#include "hwmodels/stage.hpp"

namespace retrobump::geforce2 {

/// Each stage with its evidence, in the order of the pipeline.
std::vector<Stage> stage_table();

}  // namespace retrobump::geforce2
