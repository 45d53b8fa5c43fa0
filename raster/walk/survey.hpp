// A few of the numbers in a pixel's history, for every pixel.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

#include "base/function_ref.hpp"
#include "raster/walk/walker.hpp"

namespace retrobump {

struct Survey {
  [[nodiscard]] bool wants(const auto& step) const {
    return step.kind == NumberKind::truth || std::ranges::count(names, step.name) > 0;
  }

  std::span<const std::string_view> names;  ///< Of the steps that are wanted.
  int row_step = 1;                         ///< Only rows that are multiples of it are drawn.
  /// Is given each fragment's tests and wanted steps, up to the first test that it fails.
  FunctionRef<void(int x, int y, std::span<const HistoryStep>)> visit;
};

/// A scanline walker that reports to `survey`, which must outlive it.
std::unique_ptr<Walker> make_survey_walker(const Survey& survey);

/// A scanline walker that draws nothing, and only reports what triangles cover. What `visit` refers
/// to must outlive it.
std::unique_ptr<Walker> make_span_walker(SpanVisitor visit);

}  // namespace retrobump
