// A Voodoo trace is a list of bus writes; docs/trace-formats.md describes the text.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hwmodels/trace/trace_reader.hpp"
#include "hwmodels/voodoo/bus.hpp"

namespace retrobump::voodoo {

inline constexpr std::string_view kTraceFormat = "voodoo-trace";

class Trace {
 public:
  explicit Trace(TraceReader& reader);

  /// Throws an Error, with the line, for a write that the model does not cover.
  void replay(Rasterizer& rasterizer, Frame& frame, Variant variant = {}) const;

  struct Write {
    std::uint32_t address, data, line;
  };
  [[nodiscard]] const PlainFrame& frame() const { return frame_; }
  [[nodiscard]] std::span<const Write> writes() const { return writes_; }

 private:
  std::string name_;
  PlainFrame frame_;
  std::vector<Write> writes_;
};

/// Does what Glide does, and writes down what it would send.
class TraceWriter {
 public:
  TraceWriter(Chip chip, Size size);

  /// For all the draws to come. Throws an Error if they are far too much for one trace.
  void make_room_for(std::span<const Draw> draws);
  /// Does nothing if the texture is already there.
  void upload(int tmu, const Texture& texture);
  /// A fill or Glide triangles.
  void draw(const Draw& draw);

  std::string text;

 private:
  void write(std::uint32_t address, std::span<const std::uint32_t> words,
             std::string_view comment = {});
  void write_state(const Draw& draw);
  void write_triangle(const State& state, const GlideTriangles& source, bool uses_tmu1,
                      const Triangle& triangle);

  Size size_;
  std::map<std::pair<int, std::uint32_t>, const Texture*> resident_;  ///< By TMU and base address.
};

}  // namespace retrobump::voodoo
