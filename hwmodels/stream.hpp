// Recordings of a whole card's input. Some hold several pictures.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "raster/rasterizer.hpp"

namespace retrobump {

class Settings;

struct Playback {
  std::optional<std::size_t> picture;  ///< From 0. Without it, the last.
  bool applies_gamma = false;
  /// The rasterizer only looks on, as for a pixel's history, so it is given this picture's draws
  /// and another makes the earlier ones.
  bool is_watched = false;
  bool wants_memory = false, wants_features = false;  ///< See Played.
};

struct Played {
  std::size_t pictures = 1;  ///< Up to and with the one that was asked for.
  std::uint64_t wrong_reads = 0;
  std::vector<std::string> first_wrong_reads;  ///< A sentence for each.
  std::vector<std::string> notes;  ///< What the picture rests on that no test of the chip does.

  // Only a recording of one frame's memory has these, and only if they are wanted.
  std::optional<std::string> memory;                            ///< After the picture was drawn.
  std::vector<std::pair<std::string, std::uint64_t>> features;  ///< How often it uses each.
};

class Stream {
 public:
  virtual ~Stream() = default;

  /// Plays from the start. Throws an Error if the recording ends before the picture.
  virtual Played play(const Settings& settings, const Playback& playback, Rasterizer& rasterizer,
                      Frame& frame) const = 0;
  /// Reads all of it into memory, and plays it `runs` times. Gives for each run the milliseconds
  /// that each picture took, and leaves the last picture in `frame`.
  virtual std::vector<std::vector<double>> time(const Settings& settings, int runs,
                                                Rasterizer& rasterizer, Frame& frame) const = 0;

  std::vector<std::string> switches;  ///< From its `set` lines.
  std::vector<std::string> files;     ///< That it is read from, if there are several.
};

}  // namespace retrobump
