#pragma once

#include <string_view>
#include <vector>

#include "hwmodels/model.hpp"

namespace retrobump {

struct Replay {
  void draw(Rasterizer& rasterizer, Frame& frame) const { recording(settings, rasterizer, frame); }

  /// Draws a chosen picture under any settings. Throws an Error if the recording has no such one.
  Played play(const Settings& chosen, const Playback& playback, Rasterizer& rasterizer,
              Frame& frame) const;

  Settings settings;
  Recording recording;                   ///< Draws the last picture.
  std::shared_ptr<const Stream> stream;  ///< Null for a trace that can hold only one.
};

struct Registry {
  /// The chips, then the floating-point references.
  static Registry builtin();

  /// Throws an Error that suggests the nearest names.
  [[nodiscard]] const Model& find(std::string_view name) const;

  /// Takes what Settings::label() gives.
  [[nodiscard]] Settings settings_for(std::string_view label) const;

  /// Reads a trace of any model, going by its first word. Its `set` lines are applied, and then
  /// `switches`.
  [[nodiscard]] Replay read_trace(std::string_view text, const std::string& name,
                                  std::span<const std::string> switches = {}) const;

  /// The same for a file, which may be gzipped, or for the folder of a dump. A stream is read anew
  /// each time it is played.
  [[nodiscard]] Replay open_trace(const std::string& given,
                                  std::span<const std::string> switches = {}) const;

  /// Takes CHIP/NAME. Only stages that can be evaluated count.
  [[nodiscard]] Stage find_stage(std::string_view name) const;

  std::vector<Model> models;
};

}  // namespace retrobump
