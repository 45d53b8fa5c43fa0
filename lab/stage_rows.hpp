// Feeding a stage with rows: from a table, or made up.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "hwmodels/stage.hpp"

namespace retrobump::lab {

struct StageRow {
  std::size_t line = 0;
  std::vector<Cell> inputs;
  std::vector<std::int64_t> outputs;  ///< Ours.
  /// The table's own, where it has them and they were asked for.
  std::vector<std::optional<std::int64_t>> theirs;
  std::int64_t tolerance = 0;
  bool differs = false;  ///< By more than the row's tolerance.
};

/// It gets the rows in order, one at a time, but not always on the caller's thread.
using RowSink = FunctionRef<void(const StageRow&)>;

enum class Answers { ignore, compare };

/// Evaluates each row of a CSV table, whose columns are found by name.
void evaluate_table(const Stage& stage, std::istream& table, const std::string& name,
                    Answers answers, RowSink sink);

/// Rows of edge and random inputs that the stage takes. A seed gives the same rows everywhere.
void evaluate_samples(const Stage& stage, std::size_t count, std::uint64_t seed, RowSink sink);

}  // namespace retrobump::lab
