#pragma once

#include <optional>
#include <string>

#include "base/function_ref.hpp"
#include "raster/program/pixel_history.hpp"

namespace retrobump {

struct Survey;

/// Is given columns `left` to `right` - 1 of a row. `is_first` starts another triangle.
using SpanVisitor = FunctionRef<void(bool is_first, int left, int right, int y)>;

/// What a walker was made for, besides a picture. A chip whose own rules decide the order of its
/// pixels walks its tiles itself, and then serves these in the walker's place.
struct Watch {
  [[nodiscard]] bool has_watcher() const {
    return history != nullptr || survey != nullptr || listing != nullptr || spans;
  }

  bool is_literal = false;  ///< Every rule is to be followed as its sheet states it.
  PixelHistory* history = nullptr;
  const Survey* survey = nullptr;
  std::optional<SpanVisitor> spans;
  std::string* listing = nullptr;
};

}  // namespace retrobump
