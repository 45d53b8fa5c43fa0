// A PowerVR trace is one frame of strips; docs/trace-formats.md describes the text.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/video_memory.hpp"
#include "hwmodels/trace/trace_reader.hpp"

namespace retrobump::pvr2 {

inline constexpr std::string_view kTraceFormat = "pvr2-frame";

class Trace {
 public:
  explicit Trace(TraceReader& reader);
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  /// The format has no words for `state.variant`, nor for other outputs than its three.
  static std::string write(const FrameState& state, const VideoMemory& memory,
                           std::span<const Draw> draws);

  [[nodiscard]] const VideoMemory& memory() const { return memory_; }

  FrameState state;
  std::vector<Draw> draws;

 private:
  void read_lines(TraceReader& reader);
  void read_polygon(TraceReader& reader, bool is_sprite);
  void read_vertex(TraceReader& reader);
  void read_strip(TraceReader& reader);
  void read_sprite(TraceReader& reader);

  VideoMemory memory_;
  std::vector<Quad> positions_, shading_;
  std::vector<Triangle> triangles_;
  std::vector<std::size_t> ends_;  ///< Of each draw's triangles.
};

}  // namespace retrobump::pvr2
