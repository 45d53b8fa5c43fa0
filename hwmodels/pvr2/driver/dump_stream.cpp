#include "hwmodels/pvr2/driver/dump_stream.hpp"

#include "base/stopwatch.hpp"
#include "hwmodels/pvr2/driver/choices.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"
#include "hwmodels/pvr2/driver/features.hpp"
#include "hwmodels/pvr2/trace.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

class DumpStream final : public Stream {
 public:
  DumpStream(DumpFile file, std::string name)
      : dump_(std::move(file.dump)), name_(std::move(name)) {
    files = std::move(file.parts);
  }

  Played play(const Settings& settings, const Playback& playback, Rasterizer& rasterizer,
              Frame& frame) const override {
    if (playback.picture.value_or(0) > 0) throw Error("a dump has one picture; its --frame is 0");
    if (playback.applies_gamma) throw Error("a dump has no gamma table; leave out --gamma");
    Chip chip;
    chip.write(0, dump_.bytes());
    render(chip, settings, rasterizer, frame);
    Played played;
    if (playback.wants_memory)
      played.memory.emplace(reinterpret_cast<const char*>(chip.memory().data()), kMemoryBytes);
    if (playback.wants_features) {
      chip.write(0, dump_.bytes());  // the picture may have covered the lists
      survey_features(chip, dump_.registers, played);
    }
    return played;
  }

  std::vector<std::vector<double>> time(const Settings& settings, int runs, Rasterizer& rasterizer,
                                        Frame& frame) const override {
    Chip chip;
    std::vector<std::vector<double>> all(runs);
    for (std::vector<double>& times : all) {
      chip.write(0, dump_.bytes());
      times = {milliseconds_of([&] { render(chip, settings, rasterizer, frame); })};
    }
    return all;
  }

 private:
  void render(Chip& chip, const Settings& settings, Rasterizer& rasterizer, Frame& frame) const {
    naming(name_, [&] { chip.render(dump_.registers, variant_of(settings), rasterizer, frame); });
  }

  Dump dump_;
  std::string name_;
};

}  // namespace

std::shared_ptr<const Stream> open_dump(const TraceFile& file) {
  std::optional<DumpFile> found = read_dump(file);
  return found ? std::make_shared<const DumpStream>(std::move(*found), file.name) : nullptr;
}

std::string dump_of_trace(std::string_view text, const Settings& settings) {
  TraceReader reader(text, "the trace");
  Trace trace(reader);
  trace.state.variant = variant_of(settings);
  return encode_dump(Dump::of_frame(trace.state, trace.memory(), trace.draws));
}

}  // namespace retrobump::pvr2
