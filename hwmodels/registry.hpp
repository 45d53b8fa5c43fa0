#pragma once

#include <string_view>
#include <vector>

#include "hwmodels/model.hpp"

namespace retrobump {

struct Registry {
  /// The chips, then the floating-point references.
  static Registry builtin();

  /// Throws an Error that suggests the nearest names.
  [[nodiscard]] const Model& find(std::string_view name) const;

  /// Takes what Settings::label() gives.
  [[nodiscard]] Settings settings_for(std::string_view label) const;

  /// The first model that replays this trace, going by its first word.
  [[nodiscard]] const Model& find_for(TraceReader trace) const;

  /// Takes CHIP/NAME. Only stages that can be evaluated count.
  [[nodiscard]] Stage find_stage(std::string_view name) const;

  std::vector<Model> models;
};

}  // namespace retrobump
