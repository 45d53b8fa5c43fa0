#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "formats/image_file.hpp"
#include "formats/png.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {

using nlohmann::json;

TEST_CASE("render writes a picture and reports on it") {
  const Folder folder;
  const Outcome outcome =
      run({"render", "sphere", "--model", "PVR2-flat", "--size", "97X61", "--light", "-1,0,1",
           "--set", "normal=face", "--threads", "2", "-o", folder / "a.png", "--json"});
  REQUIRE(outcome.status == 0);
  const json report = json::parse(outcome.out);
  const Image<Argb> picture = read_picture(folder / "a.png");
  CHECK(picture.size == Size{97, 61});
  CHECK(brightness(picture, 33, 30) > brightness(picture, 63, 30) + 60);
  CHECK(report["model"] == "pvr2-flat");
  CHECK(report["recipe"] == "true-light");
  CHECK(report["passes"] == 2);
  CHECK(report["threads"] == 2);
  CHECK(report["triangles"] == 224);
  CHECK(std::abs(report["pixels"].get<double>() / (3.14 * 25.5 * 25.5) - 1) < 0.05);
  CHECK(report["render_ms"] > 0);
  CHECK(contains(read_file(folder / "a.png"), std::string("Switches\0normal=face", 20)));
}

TEST_CASE("no way of drawing changes a byte of the file") {
  const Folder folder;
  const auto bytes = [&](const std::string& option, const std::string& value) {
    REQUIRE(run({"render", "orange", "--model", "voodoo", "--size", "90x70", option, value, "-o",
                 folder / "a.png"})
                .status == 0);
    return read_file(folder / "a.png");
  };
  const std::string first = bytes("--threads", "1");
  CHECK(distinct_colours(read_picture(folder / "a.png")) > 20);
  CHECK(bytes("--threads", "5") == first);
  CHECK(bytes("--raster", "scanline") == first);
  for (const Backend backend : available_backends())
    CHECK(bytes("--simd", std::string(name_of(backend))) == first);
}

TEST_CASE("the teapot is lit and bumped on every chip") {
  const auto teapot = sample("meshes/teapot/teapot.obj");
  const auto heights = sample("height/rockwall_height.bmp");
  if (!teapot || !heights) return;
  const Folder folder;
  for (const std::string& model : kChipModels) {
    const auto picture = [&](const char* strength) {
      REQUIRE(run({"render", *teapot, "--height-map", *heights, "--strength", strength, "--model",
                   model, "-o", folder / "t.png"})
                  .status == 0);
      return read_picture(folder / "t.png");
    };
    const Image<Argb> bumped = picture("1");
    const Image<Argb> smooth = picture("0");
    double change = 0;
    for (int x = 200; x < 400; ++x)
      change += std::abs(brightness(bumped, x, 260) - brightness(smooth, x, 260)) / 200;
    CHECK(brightness(bumped, 260, 250, 40) > 110);
    CHECK(change > 10);
  }
}

TEST_CASE("replay writes colour and depth") {
  const Folder folder;
  const fs::path frames = kVectors / "voodoo/frames";
  REQUIRE(
      run({"replay", frames / "depth_w.trace", "-o", folder / "c.png", "--depth", folder / "d.png"})
          .status == 0);
  CHECK(difference(read_picture(folder / "c.png"), read_picture(frames / "depth_w.png")) ==
        kNothing);
  CHECK(ImageFile::read(folder / "d.png").greys() ==
        ImageFile::read(frames / "depth_w.depth.png").greys());

  const fs::path seams = kVectors / "pvr2/frames/flat_seams.txt";
  REQUIRE(run({"replay", seams, "--set", "light=gouraud", "-o", folder / "c.png"}).status == 0);
  CHECK(read_picture(folder / "c.png") != read_picture(kVectors / "pvr2/frames/flat_seams.png"));
}

TEST_CASE("models lists every model with its evidence") {
  const json all = json::parse(run({"models", "--json"}).out);
  CHECK(all["models"].size() == registry().models.size());
  CHECK(contains(run({"models"}).out, "DOSBox Staging"));
  const std::string details = run({"models", "pvr2-gouraud"}).out;
  CHECK(contains(details, "light=flat|gouraud|bytes  (default gouraud, assumed)"));
  CHECK(contains(details, "bump_filter"));
}

TEST_CASE("bench prints a row for each case") {
  const Outcome outcome = run({"bench", "--scene", "plane,torus1k", "--model", "g400", "--size",
                               "64x48", "--frames", "2", "--csv"});
  CHECK(outcome.out.starts_with("scene,size,model,simd,threads,pixels,best_ms,median_ms"));
  CHECK(std::ranges::count(outcome.out, '\n') == 3);
  CHECK(contains(outcome.out, ",3072,"));
}

TEST_CASE("bench and a listing say that a model is no real chip") {
  const Folder folder;
  const auto scene = [&](const std::string& model) {
    return folder.write(model + ".toml",
                        "version = 1\nmodel = '" + model + "'\n[[object]]\nshape = 'sphere'\n");
  };
  const std::string scenes = scene("g400") + "," + scene("pvr2-gouraud");
  for (const Words& words : {Words{"bench", "--scene", scenes, "--size", "8x8", "--frames", "1"},
                             Words{"inspect", scene("pvr2-gouraud"), "--program"}})
    CHECK(contains(must_run(words).log, "no such chip is known"));
}

TEST_CASE("bad input gets one line and status 2, and earlier output stays whole") {
  const Folder folder;
  const std::string out = folder.write("out.png", encode_png(Image<Argb>({2, 2}, 0xff123456)));
  const std::string earlier = read_file(out);
  const std::string junk = folder.write("junk.png", "not a picture");
  const std::string empty = folder.write("empty.obj", "");
  const std::string trace = kVectors / "voodoo/frames/depth_z.trace";
  const auto render_with = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"render", "quad", "--model", "voodoo", "-o", out});
    return more;
  };
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{}, "no command was given"},
      {{"rendr"}, "did you mean 'render'?"},
      {{"render", "quad", "-o", out}, "--model is required"},
      {{"render", "quad", "--modle", "g400", "-o", out}, "did you mean '--model'?"},
      {{"render", "quad", "--model", "vodoo", "-o", out}, "did you mean 'voodoo'?"},
      {{"render", "quad", "--model", "pvr2", "-o", out}, "'pvr2-flat' or 'pvr2-gouraud'"},
      {{"render", "spere", "--model", "g400", "-o", out}, "did you mean 'sphere'?"},
      {{"render", folder / "gone\n.obj", "--model", "g400", "-o", out},
       "gone .obj: cannot read it"},
      {{"render", empty, "--model", "g400", "-o", out}, "empty.obj: the file is empty"},
      {{"render", "a.fbx", "--model", "g400", "-o", out}, "not a kind of scene"},
      {{"render", "quad", "--model", "g400", "-o", folder / "no/out.png"}, "cannot write it"},
      {{"render", "quad", "--model", "g400", "-o", "/dev/full"}, "No space left"},
      {{"render", "quad", "--model", "g400", "-o", empty}, "end the name with .png"},
      {render_with({"--height-map", junk}), "junk.png: not an image"},
      {render_with({"--height-map", out}), "also an input"},
      {render_with({"--size", "640"}), "write it as in 640x480"},
      {render_with({"--size", "0x10"}), "each side must be 1 to 8192"},
      {render_with({"--light", "0,0,0"}), "not a direction"},
      {render_with({"--light", "1,nan,1"}), "not a direction"},
      {render_with({"--strength", "nan"}), "out of range"},
      {render_with({"--threads", "0"}), "--threads"},
      {render_with({"--simd", "mmx"}), "no back end 'mmx'"},
      {render_with({"--recipe", "z"}), "choose from b, a, c, d"},
      {render_with({"--set", "diter=off"}), "did you mean 'dither'?"},
      {render_with({"--set", "dither"}), "write NAME=VALUE"},
      {{"replay", junk, "-o", out}, "junk.png:1: not a trace"},
      {{"replay", trace, "-o", out, "--depth", folder / "no/d.png"}, "cannot write it"},
      {{"replay", trace, "-o", out, "--set", "dither=off"}, "the trace itself decides"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run(arguments);
    INFO(outcome.log);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.log, cause));
    CHECK(std::ranges::count(outcome.log, '\n') == 1);
    CHECK(outcome.out.empty());
    CHECK(read_file(out) == earlier);
    CHECK(folder.file_count() == 3);
  }
}

}  // namespace retrobump::test
