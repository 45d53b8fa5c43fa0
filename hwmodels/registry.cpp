#include "hwmodels/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/ascii.hpp"
#include "base/names.hpp"
#include "formats/gzip.hpp"
#include "hwmodels/g400/driver/driver.hpp"
#include "hwmodels/geforce2/driver/driver.hpp"
#include "hwmodels/geforce3/driver/driver.hpp"
#include "hwmodels/ideal/drivers.hpp"
#include "hwmodels/pvr2/driver/driver.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"
#include "hwmodels/voodoo/driver/driver.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

Replay with_switches(Replay replay, const std::string& name, std::span<const std::string> own,
                     std::span<const std::string> switches) {
  try {
    for (const std::string& assignment : own) replay.settings.set(assignment);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: in a set line: {}", name, error.what()));
  }
  for (const std::string& assignment : switches) replay.settings.set(assignment);
  replay.settings.check_for_replay();
  return replay;
}

std::optional<Replay> stream_in(std::span<const Model> models, const TraceFile& file,
                                std::span<const std::string> switches) {
  for (const Model& model : models) {
    const auto stream = model.open_stream != nullptr ? model.open_stream(file) : nullptr;
    if (!stream) continue;
    const auto last_picture = [stream](const Settings& settings, Rasterizer& rasterizer,
                                       Frame& frame) {
      stream->play(settings, {}, rasterizer, frame);
    };
    return with_switches({Settings(model), last_picture, stream}, file.name, stream->switches,
                         switches);
  }
  return std::nullopt;
}

Replay plain_trace(std::span<const Model> models, std::string_view text, const std::string& name,
                   std::span<const std::string> switches) {
  TraceReader reader(text, name);
  TraceReader glance = reader;
  const std::string_view first_word = glance.word("the format's name");
  const auto model = std::ranges::find_if(models, [&](const Model& each) {
    return equal_ignoring_case(first_word, each.trace_format);
  });
  if (model == models.end()) {
    std::set<std::string_view> formats;
    for (const Model& each : models) formats.insert(each.trace_format);
    formats.erase("");
    glance.fail(fmt::format("not a trace; one starts with {}", fmt::join(formats, ", ")));
  }
  Replay replay{Settings(*model), {}};
  with_float_mode(FloatMode::ieee, [&] { replay.recording = model->read_trace(reader); });
  return with_switches(std::move(replay), name, reader.switches, switches);
}

/// The state of trace.bin is state.bin, gzipped or not.
std::optional<std::string> state_beside(std::filesystem::path path) {
  std::string name = (path.extension() == ".gz" ? path.stem() : path.filename()).string();
  const std::size_t word = name.rfind("trace");
  if (word == std::string::npos) return std::nullopt;
  name.replace(word, 5, "state");
  for (const char* ending : {"", ".gz"}) {
    if (exists(path.replace_filename(name + ending))) return read_unzipped(path);
  }
  return std::nullopt;
}

}  // namespace

Played Replay::play(const Settings& chosen, const Playback& playback, Rasterizer& rasterizer,
                    Frame& frame) const {
  if (stream) return stream->play(chosen, playback, rasterizer, frame);
  if (playback.picture.value_or(0) > 0) throw Error("this trace has one picture; its --frame is 0");
  if (playback.applies_gamma) throw Error("this trace has no gamma table; leave out --gamma");
  recording(chosen, rasterizer, frame);
  return {};
}

Registry Registry::builtin() {
  Registry registry{{voodoo::model(), pvr2::flat_model(), pvr2::gouraud_model(), geforce2::model(),
                     g400::model(), geforce3::model()}};
  for (Model& model : ideal::models()) registry.models.push_back(std::move(model));
  return registry;
}

const Model& Registry::find(std::string_view name) const {
  return models[index_of_name("model", name, names_of(models))];
}

Settings Registry::settings_for(std::string_view label) const {
  Settings settings(find(label.substr(0, label.find(':'))));
  settings.follow(label);
  return settings;
}

Replay Registry::read_trace(std::string_view text, const std::string& name,
                            std::span<const std::string> switches) const {
  if (auto streamed = stream_in(models, TraceFile::of(text, name), switches)) return *streamed;
  return plain_trace(models, text, name, switches);
}

Replay Registry::open_trace(const std::string& given, std::span<const std::string> switches) const {
  const std::string path = pvr2::dump_in_folder(given).value_or(given);
  // A pipe can be read only once.
  if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) {
    const TraceFile file{path, [path] { return open_unzipped(path); },
                         [path] { return state_beside(path); }, true};
    if (auto streamed = stream_in(models, file, switches)) return *streamed;
    return plain_trace(models, read_unzipped(path), path, switches);
  }
  return read_trace(read_unzipped(path), path, switches);
}

Stage Registry::find_stage(std::string_view name) const {
  std::vector<Stage> stages;
  std::vector<std::string> names;
  std::set<std::string_view> chips;
  for (const Model& model : models) {
    if (!chips.insert(model.chip).second) continue;
    for (Stage& stage : model.stages()) {
      if (!stage.evaluate) continue;
      names.push_back(fmt::format("{}/{}", model.chip, stage.name));
      stages.push_back(std::move(stage));
    }
  }
  return stages[index_of_name("stage", name, {names.begin(), names.end()})];
}

}  // namespace retrobump
