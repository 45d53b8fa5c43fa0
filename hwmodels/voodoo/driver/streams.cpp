#include "hwmodels/voodoo/driver/streams.hpp"

#include <fmt/core.h>

#include <chrono>

#include "hwmodels/voodoo/driver/choices.hpp"
#include "hwmodels/voodoo/player.hpp"
#include "raster/error.hpp"

namespace retrobump::voodoo {
namespace {

std::unique_ptr<AccessReader> reader_of(const TraceFile& file) {
  auto capture = open_capture(file);
  return capture ? std::move(capture) : open_trace_stream(file);
}

class CardStream final : public Stream {
 public:
  CardStream(TraceFile file, const AccessReader& reader) : file_(std::move(file)) {
    switches = reader.switches;
  }

  Played play(const Settings& settings, const Playback& playback, Rasterizer& rasterizer,
              Frame& frame) const override {
    if (!playback.is_watched) return play_with(settings, playback, rasterizer, nullptr, frame);
    Rasterizer for_earlier({.threads = 1});
    Playback chosen = playback;
    if (!chosen.picture)
      chosen.picture = play_with(settings, {}, for_earlier, nullptr, frame).pictures - 1;
    return play_with(settings, chosen, rasterizer, &for_earlier, frame);
  }

  /// Pictures before the wanted one are drawn by `for_earlier`, unless that is null.
  Played play_with(const Settings& settings, const Playback& playback, Rasterizer& rasterizer,
                   Rasterizer* for_earlier, Frame& frame) const {
    const std::optional<std::size_t> wanted = playback.picture;
    const auto reader = reopen();
    Player player(*reader, for_earlier != nullptr && wanted > 0 ? *for_earlier : rasterizer,
                  variant_of(settings));
    std::size_t pictures = 0;
    const auto take_picture = [&] {
      if (player.is_done) return;  // one write to the FIFO can run several swaps
      player.is_done = pictures++ == wanted;
      if (player.is_done || !wanted)
        player.bus.show(frame, player.size, playback.applies_gamma ? Gamma::on : Gamma::off);
      if (for_earlier != nullptr) player.bus.use(pictures == wanted ? rasterizer : *for_earlier);
    };
    player.bus.on_swap = take_picture;
    for (std::vector<Access> block; !player.is_done && reader->read(block); block.clear())
      player.play(block);
    if (pictures == 0) take_picture();
    if (wanted >= pictures) {
      throw Error(fmt::format("{}: its last picture is number {}; choose --frame 0 to {}",
                              file_.name, pictures - 1, pictures - 1));
    }
    return {pictures, player.wrong_reads, std::move(player.first_wrong_reads)};
  }

  std::vector<std::vector<double>> time(const Settings& settings, int runs, Rasterizer& rasterizer,
                                        Frame& frame) const override {
    using Clock = std::chrono::steady_clock;
    const auto reader = reopen();
    const std::vector<Access> accesses = reader->read_all();
    std::vector<std::vector<double>> all(runs);
    for (std::vector<double>& times : all) {
      Player player(*reader, rasterizer, variant_of(settings));
      Clock::time_point start = Clock::now();
      const auto end_picture = [&] {
        player.bus.flush();
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        if (&times == &all.front()) player.bus.show(frame, player.size);
        start = Clock::now();
      };
      player.bus.on_swap = end_picture;
      player.play(accesses);
      if (times.empty()) end_picture();
    }
    return all;
  }

 private:
  [[nodiscard]] std::unique_ptr<AccessReader> reopen() const {
    auto reader = reader_of(file_);
    if (!reader) throw Error(file_.name + ": the file has changed; open it again");
    return reader;
  }

  TraceFile file_;
};

}  // namespace

std::shared_ptr<const Stream> open_stream(const TraceFile& file) {
  const auto reader = reader_of(file);
  return reader ? std::make_shared<const CardStream>(file, *reader) : nullptr;
}

}  // namespace retrobump::voodoo
