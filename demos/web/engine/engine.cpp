#include "demos/web/engine/engine.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "app/commands/debate.hpp"
#include "app/scene_options.hpp"
#include "app/words.hpp"
#include "base/names.hpp"
#include "base/numbers.hpp"
#include "demos/viewer/motion.hpp"
#include "demos/viewer/overlays.hpp"
#include "demos/web/engine/drop.hpp"
#include "formats/image_file.hpp"
#include "lab/debate/report.hpp"
#include "raster/error.hpp"
#include "scene/builtin_scenes.hpp"

namespace retrobump::web {
namespace {

using Json = nlohmann::ordered_json;
using Words = std::vector<std::string>;

app::ViewOptions options_in(const Words& words) {
  return app::parse_view_words(app::pointers_to(words).data());
}

/// Leaves a value that is no number, for the parser to name its fault.
std::optional<float> take_strength(Words& words) {
  const auto option = std::ranges::find(words, "--strength");
  if (words.end() - option < 2) return std::nullopt;
  const std::optional<float> strength = parse_number<float>(option[1]);
  if (!strength) return std::nullopt;
  kStrengthRange.check(*option, *strength);
  words.erase(option, option + 2);
  return strength;
}

template <class Value>
std::optional<Value> member(const Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->get<Value>();
}

Framing framing_in(const Json& request) {
  using Pair = std::array<float, 2>;
  Framing framing{.picture = member<std::size_t>(request, "frame")};
  if (const auto size = member<std::array<int, 2>>(request, "size"))
    framing.size = Size{(*size)[0], (*size)[1]};
  if (const auto pose = member<Json>(request, "pose")) {
    const auto [x, y] = pose->at("orbit").get<Pair>();
    framing.pose = {.orbit = {x, y}, .zoom = pose->at("zoom"), .seconds = pose->at("seconds")};
    for (const Pair& place : pose->at("lights").get<std::vector<Pair>>())
      framing.pose.lights.emplace_back(place[0], place[1]);
  }
  if (const auto overlays = member<Json>(request, "overlays")) {
    framing.overlays = {.edges = overlays->value("edges", false),
                        .seams = overlays->value("seams", false),
                        .mip_levels = overlays->value("mips", false),
                        .pass = member<int>(*overlays, "pass")};
  }
  return framing;
}

Json json_of(const lab::GradedStep& step) {
  return {{"stage", step.stage},
          {"evidence", name_of(step.evidence)},
          {"name", step.name},
          {"values", step.values()},
          {"remark", step.remark}};
}

}  // namespace

/// One request, with a member for each kind.
class Engine::Job {
 public:
  Job(Engine& engine, std::string_view request, std::string& bytes)
      : engine_(&engine), request_(Json::parse(request)), bytes_(&bytes) {}

  Json run() {
    struct Kind {
      std::string_view name;
      Json (Job::*work)();
    };
    constexpr std::array kKinds{Kind{"catalogue", &Job::catalogue},
                                Kind{"article", &Job::article},
                                Kind{"forget", &Job::forget},
                                Kind{"open", &Job::open},
                                Kind{"draw", &Job::draw},
                                Kind{"measure", &Job::measure},
                                Kind{"history", &Job::history},
                                Kind{"screenshot", &Job::screenshot},
                                Kind{"difference", &Job::difference},
                                Kind{"diagnose", &Job::diagnose},
                                Kind{"save", &Job::save}};
    return (this->*kKinds[index_of_name("job", text("job"), names_of(kKinds))].work)();
  }

 private:
  [[nodiscard]] std::string text(const char* name) const { return request_.at(name); }
  [[nodiscard]] Words words() const { return request_.at("words"); }
  [[nodiscard]] app::Context context() { return {engine_->registry_, in_, out_, log_}; }
  [[nodiscard]] Image<Argb> read_screenshot() const {
    return ImageFile::read(text("screenshot")).colours();
  }

  OpenSubject& subject() { return engine_->subject(words(), framing_in(request_)); }

  // Alpha is left out, since a screen never showed it.
  Json give(const Image<Argb>& picture) {
    bytes_->resize(picture.pixels.size() * sizeof(Argb));
    for (char* next = bytes_->data(); const Argb pixel : picture.pixels) {
      const Argb bytes = swap_red_and_blue(pixel) | 0xff000000;
      std::memcpy(next, &bytes, sizeof bytes);
      next += sizeof bytes;
    }
    return {{"width", picture.size.width}, {"height", picture.size.height}};
  }

  lab::Findings hold_debate() {
    const commands::DebateOptions options{.scene = options_in(words()).scene};
    LoadedScene loaded = app::load_scene(engine_->registry_, options.scene);
    return commands::run_experiment(context(), options, loaded);
  }

  Json catalogue() {
    commands::models(context(), {.json = true});
    Json answer = Json::parse(out_.str());
    for (Json& model : answer["models"])
      model["title"] =
          engine_->registry_.settings_for(model["name"].get<std::string>()).readable_caption();
    answer["scenes"] = names_of(builtin_scenes());
    for (const viewer::MapRole role : viewer::kMapRoles) {
      app::SceneOptions options;
      options.*viewer::option_for(role) = "a map";
      answer["mapRoles"].push_back(
          {{"option", app::words_for(options).at(1)}, {"title", name_of(role)}});
    }
    answer["threshold"] = lab::kThreshold;
    answer["hottestStep"] = viewer::kHottestStep;
    return answer;
  }

  Json article() {
    return {{"html", lab::debate_article(hold_debate(), engine_->registry_, lab::Edition::live)}};
  }

  Json forget() {
    engine_->subjects_.clear();
    return Json::object();
  }

  Json open() {
    const Dropped dropped =
        sort_out(engine_->registry_, options_in(words()).scene, request_.at("files"));
    const Words next = app::words_for(dropped.subject);
    const viewer::State& state = engine_->subject(next, {}).state();
    const bool names_model = state.arrangement == viewer::Arrangement::single;
    return {{"words", next},
            {"isTrace", state.is_trace},
            {"standsAlone", dropped.stands_alone},
            {"model", names_model ? state.settings().model().name : ""},
            {"screenshot", dropped.screenshot},
            {"notes", dropped.notes}};
  }

  Json draw() {
    OpenSubject& open = subject();
    const std::string label = text("model");
    const viewer::Picture& picture = open.draw(label).picture;
    const Settings& settings = open.settings(label);
    const viewer::State& state = open.state();
    Json answer = give(picture.shown());
    answer.update({{"label", settings.label()},
                   {"caption", settings.readable_caption(picture.passes)},
                   {"caveat", settings.caveat()},
                   {"recipe", settings.recipe_name()},
                   {"switches", Json::object()},
                   {"passes", picture.passes},
                   {"notes", picture.notes},
                   {"failure", picture.failure},
                   {"command", open.command(label)}});
    for (const Switch& option : settings.model().switches)
      answer["switches"][option.name] = settings.value_of(option.name);
    Json lights = Json::array();
    for (const Light& light : state.view.lights) {
      const glm::vec2 place = viewer::place_of(light, state.view.camera);
      if (!state.is_trace) lights.push_back({place.x, place.y});
    }
    answer["subject"] = {{"name", open.document().name()},
                         {"isTrace", state.is_trace},
                         {"triangles", open.document().triangle_count()},
                         {"faces", state.faces},
                         {"strength", state.strength},
                         {"frame", state.picture},
                         {"frames", state.pictures},
                         {"lights", lights},
                         {"notes", open.document().notes()}};
    return answer;
  }

  Json measure() {
    const std::optional<double> step = subject().mean_step(text("model"));
    return {{"step", step ? Json(*step) : Json()}};
  }

  Json history() {
    viewer::ModelPicture& model = subject().draw(text("model"));
    if (!model.picture.failure.empty()) throw Error(model.picture.failure);
    const auto [x, y] = request_.at("pixel").get<std::array<int, 2>>();
    if (Rect{x, y, x + 1, y + 1}.within(Rect::of(model.picture.drawn.size)).empty())
      throw Error("that pixel is outside the picture; choose another");
    const lab::PixelReport report = model.report_on({x, y});
    Json parts = Json::array();
    for (const lab::PixelReport::Triangle& triangle : report.triangles) {
      Json steps = Json::array();
      for (const lab::GradedStep& step : triangle.steps) steps.push_back(json_of(step));
      parts.push_back({{"heading", triangle.heading()}, {"steps", steps}});
    }
    if (parts.empty())
      parts.push_back({{"heading", lab::PixelReport::kUncovered}, {"steps", Json::array()}});
    parts.push_back({{"heading", lab::PixelReport::kStoredHeading},
                     {"steps", Json::array({json_of(report.stored)})}});
    const auto level = [&](Channel channel) { return channel_of(report.colour, channel); };
    const bool is_altered = !subject().settings(text("model")).changes().empty();
    return {{"parts", parts},
            {"colour", {level(kRed), level(kGreen), level(kBlue)}},
            {"caveat", is_altered ? lab::PixelReport::kGradesCaveat : ""}};
  }

  Json screenshot() { return give(read_screenshot()); }

  Json difference() {
    const lab::Difference found = request_.contains("screenshot")
                                      ? subject().difference(text("model"), read_screenshot())
                                      : subject().difference(text("model"), text("against"));
    Json answer = give(lab::heat_map(found));
    answer.update({{"differing", found.differing_pixels}, {"largest", found.max_error()}});
    return answer;
  }

  Json diagnose() {
    commands::diagnose(context(), {.trace = words().at(0),
                                   .picture = text("screenshot"),
                                   .frame = framing_in(request_).picture,
                                   .json = true});
    return Json::parse(out_.str());
  }

  Json save() {
    const std::string kind = text("kind");
    *bytes_ = kind == "report"  ? lab::debate_page(hold_debate(), engine_->registry_)
              : kind == "trace" ? subject().trace(text("model"))
              : kind == "scene" ? subject().scene_file(text("model"), text("folder"))
                                : subject().png(text("model"));
    return Json::object();
  }

  Engine* engine_;
  Json request_;
  std::string* bytes_;
  std::istringstream in_;
  std::ostringstream out_, log_;
};

OpenSubject& Engine::subject(Words words, Framing framing) {
  constexpr std::size_t kMostSubjects = 3;
  framing.strength = take_strength(words);
  const auto found =
      std::ranges::find_if(subjects_, [&](const auto& entry) { return entry.first == words; });
  if (found != subjects_.end()) {
    subjects_.splice(subjects_.begin(), subjects_, found);
  } else {
    if (subjects_.size() == kMostSubjects) subjects_.pop_back();
    subjects_.emplace_front(std::piecewise_construct, std::forward_as_tuple(words),
                            std::forward_as_tuple(registry_, options_in(words), rasterizer_));
  }
  OpenSubject& open = subjects_.front().second;
  open.frame(framing);
  return open;
}

Answer Engine::answer(std::string_view request) {
  Answer answer;
  Json json;
  try {
    json = Job(*this, request, answer.bytes).run();
  } catch (const std::bad_alloc&) {
    subjects_.clear();
    json = {{"error", "out of memory; use a smaller frame, mesh or map"}};
  } catch (const std::exception& error) {
    json = {{"error", error.what()}};
  }
  answer.json = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  return answer;
}

}  // namespace retrobump::web
