// trace, inspect, diagnose and conformance.
#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "formats/png.hpp"
#include "lab/compare/diagnosis.hpp"
#include "scene/builtin_scenes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using nlohmann::json;

Image<Argb> picture_of(const Replay& trace) {
  Rasterizer rasterizer;
  Frame frame;
  trace.draw(rasterizer, frame);
  return frame.to_image();
}

void check_round_trip(const Settings& settings, const Scene& scene, Size size) {
  INFO(settings.label() << " on " << scene.name);
  Rasterizer rasterizer;
  Frame frame;
  const auto renderer = settings.prepare(scene);
  renderer->draw({scene.view, size}, rasterizer, frame);
  CHECK(frame.covered_pixels > 0);
  const Replay trace = registry().read_trace(settings.trace_of(*renderer), "t");
  CHECK(difference(picture_of(trace), frame.to_image()) == kNothing);
}

std::vector<Model> chip_models() {
  std::vector<Model> models = registry().models;
  std::erase_if(models, [](const Model& model) { return model.patterns == nullptr; });
  return models;
}

/// NAME=VALUE for every value that is not the default.
std::vector<std::string> other_values(const Model& model, bool only_faults) {
  std::vector<std::string> all;
  for (const Switch& option : model.switches) {
    for (const std::string_view value : option.values) {
      if (value == option.values[option.default_value]) continue;
      if (only_faults && option.owner != kDevice) continue;
      all.push_back(std::string(option.name).append("=").append(value));
    }
  }
  return all;
}

}  // namespace

TEST_CASE("a trace replays to the same pixels, for every chip, recipe and switch") {
  const Scene torus = make_builtin_scene("torus1k");
  const Scene room = make_builtin_scene("room");
  for (const Model& model : chip_models()) {
    check_round_trip(Settings(model), room, {96, 72});
    check_round_trip(Settings(model), torus, {2600, 40});
    for (const Recipe& recipe : model.recipes) {
      Settings settings(model);
      settings.choose_recipe(recipe.name);
      check_round_trip(settings, torus, {96, 72});
    }
    for (const std::string& assignment : other_values(model, false)) {
      Settings settings(model);
      settings.set(assignment);
      check_round_trip(settings, torus, {96, 72});
    }
  }
}

TEST_CASE("a trace of named state refuses what the model does not cover") {
  const auto error = [](const std::string& text) {
    return error_of([&] { picture_of(registry().read_trace(text, "t")); });
  };
  CHECK(contains(error("g400-trace 1\nsize 8 8\nfog on"), "t:3: found 'fog'"));
  CHECK(contains(error("geforce2-trace 1\nsize 8 8\ntex0 absent"), "t:3: found 'absent'"));
  CHECK(contains(error("geforce3-trace 1\nsize 8 8\nvertices 1 x\n0\ntriangles 1 0 0 1"), "t:5:"));
}

TEST_CASE("every fault shows on a conformance pattern, and is named there") {
  for (const Model& model : chip_models()) {
    if (model.name == "pvr2-gouraud") continue;  // pvr2-flat's switches
    for (const std::string& fault : other_values(model, true)) {
      if (model.name == "geforce3" && fault.starts_with("rounding")) continue;  // the GeForce 2's
      INFO(model.name << " " << fault);
      CHECK(std::ranges::any_of(model.patterns(), [&](const Pattern& pattern) {
        if (pattern.name == "u1-matrix-format") return false;  // the slowest
        Rasterizer rasterizer;
        Image<Argb> theirs = picture_of(registry().read_trace(pattern.trace, "t", {&fault, 1}));
        return lab::diagnose(
                   registry().read_trace(pattern.trace, "t"), {},
                   [&](Size /*ours*/) { return theirs; }, "p", rasterizer)
                   .settings.changes() == std::vector{fault};
      }));
    }
  }
}

TEST_CASE("diagnose finds pairs of faults, and admits what it cannot explain") {
  const Folder folder;
  const std::vector<std::array<std::string, 5>> cases{
      {"g400", "offsets", "biased", "channels", "vu"},
      {"g400", "offsets", "unsigned", "divisor", "127"},
      {"geforce3", "offsets", "biased", "channels", "vu"},
      {"pvr2-flat", "light", "bytes", "tables", "sine"},
      {"pvr2-flat", "light", "gouraud", "azimuth-filter", "linear"},
      {"voodoo", "blend-destination", "replicated", "blend-product", "divide"}};
  for (const auto& each : cases) {
    run({"render", "torus1k", "--size", "160x120", "--model", each[0], "-o", folder / "ours.png",
         "--trace", folder / "t.trace"});
    run({"replay", folder / "t.trace", "-o", folder / "theirs.png", "--set",
         each[1] + "=" + each[2], "--set", each[3] + "=" + each[4]});
    const Outcome found = run({"diagnose", folder / "t.trace", folder / "theirs.png", "--json"});
    CHECK(found.status == 0);
    CHECK(json::parse(found.out)["switches"] ==
          json::object({{each[1], each[2]}, {each[3], each[4]}}));

    Image<Argb> spoilt = read_picture(folder / "ours.png");
    spoilt.at(3, 4) ^= 0x800000;
    const Outcome left = run(
        {"diagnose", folder / "t.trace", folder.write("spoilt.png", encode_png(spoilt)), "--json"});
    CHECK(left.status == 1);
    CHECK(json::parse(left.out)["switches"].empty());
    CHECK(json::parse(left.out)["inspect"] == json{3, 4});
  }
}

TEST_CASE("diagnose names a transposed matrix on the GeForce 3") {
  const Folder folder;
  const auto trace_with = [&](const std::string& element) {
    return folder.write(element + ".trace",
                        "geforce3-trace 1\nsize 8 8\n"
                        "texture e argb8888 2 2 1 ff000000 ffff0000 ff00ff00 ffffffff\n"
                        "texture b v8u8 1 1 1 007f\ntex1 e\ntex1.s 0.25\ntex1.t 0.25\nbump b\n"
                        "tex1.filter nearest\nfinal0 9\nbump." +
                            element + " 0.5\nvertices 3 x y\n0 0 20 0 0 20\ntriangles 1 0 1 2\n");
  };
  run({"replay", trace_with("m10"), "-o", folder / "theirs.png"});
  CHECK(contains(run({"diagnose", trace_with("m01"), folder / "theirs.png"}).out,
                 "matrix=transposed"));
}

TEST_CASE("inspect ends with the picture's own pixel") {
  const Folder folder;
  std::vector<std::vector<std::string>> sources{{kVectors / "voodoo/frames/gouraud_edges.trace"},
                                                {kVectors / "pvr2/frames/secondary_buffer.txt"}};
  for (const std::string& model : kBumpModels) {
    sources.push_back({"room", "--model", model, "--size", "128x96"});
  }
  Random random(5);
  for (const std::vector<std::string>& source : sources) {
    const auto command = [&](std::vector<std::string> words) {
      words.insert(words.end(), source.begin(), source.end());
      return run(words);
    };
    command({source.size() == 1 ? "replay" : "render", "-o", folder / "a.png"});
    const Image<Argb> picture = read_picture(folder / "a.png");
    std::size_t triangles = 0;
    for (int tries = source.size() == 1 ? 60 : 2; tries > 0; --tries) {
      const int x = random.below(128);
      const int y = random.below(96);
      const json found = json::parse(
          command({"inspect", "--json", "--pixel", std::to_string(x) + "," + std::to_string(y)})
              .out);
      const auto channel = [&](Channel which) { return channel_of(picture.at(x, y), which); };
      CHECK(found["final"] == json{channel(kRed), channel(kGreen), channel(kBlue)});
      triangles += found["triangles"].size();
      json written = found["stored"]["values"];
      for (const json& entry : found["triangles"]) {
        const json& last = entry["steps"].back();
        if (last["stage"] == "dither") written = last["values"];
      }
      CHECK(written == found["stored"]["values"]);
    }
    CHECK(triangles > 1);
  }
  CHECK(contains(run({"inspect", "plane", "--model", "pvr2-flat", "--pixel", "320,300"}).out,
                 "pvr_pack_bump("));
  CHECK(run({"inspect", "plane", "--model", "g400", "--pixel", "640,0"}).status == 2);
}

TEST_CASE("inspect does not lend the colour filter's grade to the G400's bump filter") {
  const json found =
      json::parse(run({"inspect", "plane", "--model", "g400", "--pixel", "320,300", "--json"}).out);
  std::vector<std::string> grades;
  for (const json& step : found["triangles"][0]["steps"]) {
    if (step["name"] == "texel") grades.push_back(step["evidence"]);
  }
  CHECK(grades == std::vector<std::string>{"silicon", "assumed", "silicon"});
}

TEST_CASE("the G400's patterns give what section 10 predicts") {
  const auto picture = [](std::string_view name) {
    const std::vector<Pattern> all = registry().find("g400").patterns();
    return picture_of(
        registry().read_trace(std::ranges::find(all, name, &Pattern::name)->trace, "t"));
  };
  const Image<Argb> addresses = generate_image(
      {256, 256}, [](int x, int y) -> Argb { return 0xff000000 | x << 16 | y << 8; });
  CHECK(difference(picture("u2-divisor"), addresses) == kNothing);
  CHECK(distinct_colours(picture("u2-divisor-fine")) == 2);
  CHECK(distinct_colours(picture("u3-offset-precision")) == 2);
  CHECK(std::ranges::max(picture("u4-luminance").pixels) == 0xff404040);
  CHECK(difference(picture("u5-divide"), Image<Argb>({256, 256}, 0xffc0a000)) == kNothing);
  CHECK(difference(picture("u7-environment-level"), Image<Argb>({256, 256}, 0xffff0000)) ==
        kNothing);
}

}  // namespace retrobump::test
