#include "hwmodels/pvr2/trace.hpp"

#include <bit>
#include <vector>

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/pvr2/video_memory.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr int kMostStripVertices = 1 << 20;

/// The components of a vertex's second Quad.
enum Component : int { kU, kV, kBase, kOffset };

class FrameFile {
 public:
  explicit FrameFile(TraceReader& reader) : reader_(&reader) {
    enum class Line { size, output, background, texture, strip };
    reader.header(kTraceFormat);
    while (!reader.at_end()) {
      switch (static_cast<Line>(
          reader.keyword("a command", {"size", "output", "background", "texture", "strip"}))) {
        case Line::size: state.size = reader.frame_size(); break;
        case Line::output: read_output(); break;
        case Line::background: read_background(); break;
        case Line::texture: read_texture(); break;
        case Line::strip: read_strip(); break;
      }
    }
    if (state.size == Size() || !has_output_ || !has_background_) {
      reader.fail("a frame needs a size, an output and a background line");
    }
  }

  /// The chip draws when the whole frame has been sent, so strips see the memory as it is then.
  std::vector<Draw> draws() {
    std::vector<Draw> result;
    for (const Run& run : runs_) {
      const auto attribute = [&](Component which) { return Attribute::of(shading_.data(), which); };
      const Polygon& polygon = run.polygon;
      result.push_back({polygon,
                        nullptr,
                        {positions_.data(), std::span(triangles_).subspan(run.first, run.count)},
                        attribute(kU),
                        attribute(kV),
                        attribute(kBase),
                        attribute(kOffset)});
      if (!polygon.isp.is_textured()) continue;
      with_line(
          [&] { result.back().texture = memory_.texture(polygon.tsp, polygon.texture_word); });
    }
    return result;
  }

  FrameState state;

 private:
  /// Consecutive strips with the same control words.
  struct Run {
    Polygon polygon;
    std::size_t first, count;
  };

  void with_line(FunctionRef<void()> action) const {
    try {
      action();
    } catch (const Error& error) {
      reader_->fail(error.what());
    }
  }

  void read_output() {
    const int choice =
        reader_->keyword("an output format", {"argb8888", "rgb565", "rgb565-dither"});
    state.output = {choice == 0 ? PackMode::argb8888 : PackMode::rgb565, choice == 2};
    has_output_ = true;
  }

  void read_background() {
    state.background_depth = reader_->real("the background's depth");
    if (!(state.background_depth >= 0 && state.background_depth < 0x1p100F)) {
      reader_->fail("the model covers background depths from 0 to 2^100 only");
    }
    state.background_colour = reader_->hex("the background's colour");
    has_background_ = true;
  }

  void read_texture() {
    const std::uint32_t address = reader_->hex("a byte address", VideoMemory::kBytes - 1);
    const int count = reader_->decimal("a number of words", 0,
                                       static_cast<int>(VideoMemory::kBytes - address) / 2);
    std::vector<std::uint16_t> words;
    for (int i = 0; i < count; ++i) words.push_back(reader_->hex("a 16-bit word", 0xffff));
    with_line([&] { memory_.write(address, words); });
  }

  void read_strip() {
    const Polygon polygon{static_cast<List>(reader_->keyword("a list", {"op", "tr"})),
                          {{reader_->hex("an ISP word")}},
                          {{reader_->hex("a TSP word")}},
                          {{reader_->hex("a texture word")}}};
    with_line([&] { check(polygon); });
    if (runs_.empty() || runs_.back().polygon != polygon) {
      runs_.push_back({polygon, triangles_.size(), 0});
    }
    const int count = reader_->decimal("a number of vertices", 0, kMostStripVertices);
    for (int i = 0; i < count; ++i) {
      const auto colour = [&](const char* what) {
        return std::bit_cast<float>(reader_->hex(what));
      };
      positions_.push_back({reader_->real("x"), reader_->real("y"), 0, reader_->real("z")});
      shading_.push_back({reader_->real("u"), reader_->real("v"), colour("a base colour"),
                          colour("an offset colour")});
      if (i < 2) continue;
      const auto last = static_cast<std::uint32_t>(positions_.size() - 1);
      const std::uint32_t odd = i % 2;  // odd triangles swap their first two vertices
      triangles_.push_back({{last - 2 + odd, last - 1 - odd, last}});
      ++runs_.back().count;
    }
  }

  TraceReader* reader_;
  bool has_output_ = false;
  bool has_background_ = false;
  VideoMemory memory_;
  std::vector<Quad> positions_, shading_;
  std::vector<Triangle> triangles_;
  std::vector<Run> runs_;
};

}  // namespace

void replay(TraceReader& reader, Rasterizer& rasterizer, Frame& frame, LightMode light,
            float cull_threshold) {
  with_float_mode(FloatMode::ieee, [&] {  // reading a decimal number rounds
    FrameFile file(reader);
    file.state.light = light;
    file.state.cull_threshold = cull_threshold;
    Device().draw(file.state, file.draws(), rasterizer, frame);
  });
}

}  // namespace retrobump::pvr2
