// What the page asks of the library, without a browser.
#include "demos/web/engine/engine.hpp"

#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "formats/files.hpp"
#include "formats/png.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using nlohmann::json;

/// A page with small pictures of the debate's sphere.
struct Page {
  json ask(const char* job, const json& more = json::object()) {
    json request = view;
    request.update(more);
    request["job"] = job;
    web::Answer answer = engine.answer(request.dump());
    bytes = std::move(answer.bytes);
    return json::parse(answer.json);
  }

  /// Shows what was opened, as the page does.
  json drop(const std::vector<std::string>& files) {
    json opened = ask("open", {{"files", files}});
    if (opened.contains("words")) view["words"] = opened["words"];
    return opened;
  }

  Image<Argb> draw() {
    const json drawn = ask("draw");
    REQUIRE(drawn.value("error", "") == kNothing);
    Image<Argb> picture({drawn["width"], drawn["height"]});
    std::memcpy(picture.pixels.data(), bytes.data(), bytes.size());
    return map_pixels(picture, swap_red_and_blue);
  }

  web::Engine engine;
  json view{{"words", {"sphere"}}, {"model", "pvr2-flat"}, {"size", {96, 72}}};
  std::string bytes;
};

const json kMovedPose{
    {"orbit", {0.3, -0.2}}, {"zoom", 2}, {"lights", {{0.5, 0.25}}}, {"seconds", 0.5}};

/// Those after the program's name and before -o.
std::vector<std::string> words_of_command(const std::string& command) {
  std::istringstream line(command.substr(0, command.find(" -o ")));
  std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
  words.erase(words.begin());
  return words;
}

}  // namespace

TEST_CASE("the page draws and saves what its command, its trace and its scene file draw") {
  const Folder folder;
  Page page;
  page.view["model"] = "voodoo:a";
  const Image<Argb> at_rest = page.draw();
  page.view["pose"] = kMovedPose;
  const Image<Argb> shown = page.draw();
  CHECK(distinct_colours(shown) > 50);
  CHECK(difference(shown, at_rest) != kNothing);

  const auto output_of = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"-o", folder / "out.png"});
    REQUIRE(run(words).status == 0);
    return read_picture(folder / "out.png");
  };
  const auto saved = [&](const char* kind, const char* name) {
    page.ask("save", {{"kind", kind}, {"folder", folder / ""}});
    return folder.write(name, page.bytes);
  };
  CHECK(difference(shown, output_of({"replay", saved("trace", "a.trace")})) == kNothing);
  CHECK(difference(shown, output_of({"render", saved("scene", "a.toml")})) == kNothing);
  CHECK(difference(shown, output_of(words_of_command(page.ask("draw")["command"]))) == kNothing);
  const bool is_same_file = read_file(saved("picture", "a.png")) == read_file(folder / "out.png");
  CHECK(is_same_file);

  page.view.erase("pose");
  CHECK(difference(page.draw(), at_rest) == kNothing);
}

TEST_CASE("the page's depth slider reads no file, and draws and measures as the commands do") {
  const Folder folder;
  const std::string heights = encode_png(generate_image(
      {32, 32}, [](int x, int y) -> Argb { return 0x010101 * (x * y % 256) | 0xff000000; }));
  const std::string map = folder.write("heights.png", heights);
  Page page;
  page.view.update({{"words", {"sphere", "--height-map", map}}, {"model", "pvr2-flat:standard"}});
  const Image<Argb> usual = page.draw();
  const double usual_step = page.ask("measure")["step"];

  fs::remove(map);
  page.view["words"] = {"sphere", "--strength", "0.25", "--height-map", map};
  const Image<Argb> shallow = page.draw();
  CHECK(difference(shallow, usual) != kNothing);
  CHECK(page.ask("measure")["step"] < usual_step);
  CHECK(contains(page.ask("draw").value("command", ""), "--strength 0.25"));
  page.view["words"][2] = "1000";
  CHECK(contains(page.ask("draw").value("error", ""), "--strength"));
  page.view["words"] = {"sphere", "--height-map", map};
  CHECK(difference(page.draw(), usual) == kNothing);

  write_file(map, heights);
  REQUIRE(run({"render", "sphere", "--height-map", map, "--strength", "0.25", "--size", "96x72",
               "--model", "pvr2-flat:standard", "-o", folder / "out.png"})
              .status == 0);
  CHECK(difference(shallow, read_picture(folder / "out.png")) == kNothing);
}

TEST_CASE("the page's seam figure and history are those of the commands") {
  Page page;
  page.view.update({{"model", "pvr2-flat:standard"}, {"pose", kMovedPose}});
  const auto results_of = [&](const char* name, const std::vector<std::string>& more) {
    std::vector<std::string> words = words_of_command(page.ask("draw")["command"]);
    words[0] = name;
    words.insert(words.end(), more.begin(), more.end());
    return json::parse(run(words).out);
  };
  const double step = page.ask("measure")["step"];
  CHECK(step > 0.5);
  CHECK(std::abs(step - results_of("seams", {"--json"})["mean_step"].get<double>()) < 0.001);
  CHECK(page.ask("measure", {{"model", "fake-2d"}})["step"].is_null());

  const json history = page.ask("history", {{"pixel", {50, 30}}});
  const json inspected = results_of("inspect", {"--pixel", "50,30", "--json"});
  CHECK(history["colour"] == inspected["final"]);
  CHECK(history["parts"].size() == inspected["triangles"].size() + 1);
  CHECK(contains(page.ask("history", {{"pixel", {96, 0}}}).value("error", ""), "outside"));
}

TEST_CASE("dropped files find their roles, whichever comes first") {
  const Folder folder;
  const std::string mesh = folder.write(
      "m.obj", "mtllib m.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  Page page;
  CHECK(page.drop({mesh})["words"] == json{mesh});
  const Image<Argb> bare = page.draw();

  const std::string library = folder.write("m.mtl", "newmtl red\nmap_Kd red.png\n");
  const std::string red = folder.write("red.png", encode_png(Image<Argb>({4, 4}, 0xffff0000)));
  page.ask("forget");
  CHECK(page.drop({red, library})["words"] == json{mesh});
  CHECK(difference(page.draw(), bare) != kNothing);

  const std::string heights = (kSourceFolder / "tests/cases/hill.png").string();
  const std::string stray = folder.write("notes.txt", "Dear reader");
  const json opened = page.drop({stray, red, heights, library, mesh});
  CHECK(opened["words"] == json{mesh, "--height-map", heights});
  CHECK(opened["notes"] == json{stray + " is not shown"});

  CHECK(contains(page.drop({stray}).value("error", ""), "not a trace"));
  CHECK(contains(page.drop({folder.write("bad.png", "no")}).value("error", ""), "bad.png"));
  CHECK(contains(page.drop({folder.write("bad.obj", "f 1 2 3\n")}).value("error", ""), "bad.obj"));
}

TEST_CASE("a screenshot beside its trace is compared and diagnosed") {
  const Folder folder;
  const std::string trace = folder / "a.trace";
  const std::string screenshot = folder / "theirs.png";
  run({"render", "water", "--model", "g400:water", "--size", "96x72", "--trace", trace, "-o",
       screenshot});
  REQUIRE(run({"replay", trace, "--set", "matrix=transposed", "-o", screenshot}).status == 0);
  Page page;
  const json opened = page.drop({screenshot, trace});
  REQUIRE(opened["screenshot"] == screenshot);
  page.view.update({{"model", opened["model"]}, {"screenshot", screenshot}});

  const json found = page.ask("diagnose");
  CHECK(found["switches"] == json{{"matrix", "transposed"}});
  CHECK(found["differing_at_first"] > 100);
  CHECK(page.ask("difference")["differing"] == found["differing_at_first"]);
  CHECK(page.ask("difference", {{"model", "g400:matrix=transposed"}})["differing"] == 0);
}

TEST_CASE("the live article has the report's words, and says how to draw its pictures") {
  Page page;
  page.view["words"] = {"sphere", "--size", "64x48"};
  const std::string article = page.ask("article")["html"];
  page.ask("save", {{"kind", "report"}});
  const std::size_t start = article.find("<h2>The argument");
  const bool shares_words =
      contains(page.bytes, article.substr(start, article.find("<div class=row", start) - start));
  CHECK(shares_words);
  const bool has_sources = contains(article, R"(64x48" data-model="pvr2-flat:standard")");
  CHECK(has_sources);
}

}  // namespace retrobump::test
