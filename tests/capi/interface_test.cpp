#include <retrobump.h>

#include <cfenv>
#include <cmath>

#include "app/words.hpp"
#include "formats/files.hpp"
#include "formats/image_file.hpp"
#include "lab/stage_rows.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// A renderer of a scene or, given text, of a trace.
struct Opened {
  explicit Opened(const Words& words, const std::optional<std::string>& trace = {}) {
    const std::vector<const char*> pointers = app::pointers_to(words);
    status = trace ? retrobump_open_trace(trace->data(), trace->size(), pointers.data(), &renderer,
                                          &error)
                   : retrobump_open_scene(pointers.data(), &renderer, &error);
  }
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() { retrobump_close(renderer); }

  Image<Argb> draw(retrobump_content content = RETROBUMP_RGBA) {
    Image<Argb> image({retrobump_width(renderer), retrobump_height(renderer)});
    INFO(error.message);
    REQUIRE(retrobump_draw(renderer, content, image.pixels.data(), 4 * image.size.width,
                           4 * image.size.area(), &error) == RETROBUMP_OK);
    return content == RETROBUMP_RGBA ? map_pixels(image, swap_red_and_blue) : image;
  }

  retrobump_renderer* renderer = nullptr;
  retrobump_error error{};
  retrobump_status status;
};

Image<Argb> program_picture(Words words) {
  words.insert(words.begin(), "render");
  const Image<Argb> picture = picture_from_command(words);
  REQUIRE(distinct_colours(picture) > 5);
  return picture;
}

}  // namespace

TEST_CASE("C draws each kind of scene as the program does") {
  const Folder folder;
  const std::string mesh = folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const std::string heights = kVectors / "pvr2/files/domes_height.png";
  REQUIRE(run({"scene", "quad", "--model", "g400", "--size", "50x40", "-o", folder / "a.toml"})
              .status == 0);
  for (const Words& words :
       {Words{"torus", "--model", "voodoo", "--set", "dither-2x2=mame", "--size", "67x45"},
        {mesh, "--model", "geforce2", "--height-map", heights, "--size", "40x40"},
        {folder / "a.toml"}}) {
    INFO(words[0]);
    CHECK(difference(Opened(words).draw(), program_picture(words)) == kNothing);
  }
}

TEST_CASE("C moves the light, whatever the caller's rounding mode") {
  Words words{"sphere", "--model", "pvr2-gouraud", "--size", "64x48"};
  std::fesetround(FE_UPWARD);
  Opened opened(words);
  const retrobump_status moved = retrobump_set_light(opened.renderer, 1, -0.5F, 2, nullptr);
  const Image<Argb> picture = opened.draw();
  const int mode = std::fegetround();
  std::fesetround(FE_TONEAREST);
  CHECK(mode == FE_UPWARD);
  CHECK(moved == RETROBUMP_OK);
  words.insert(words.end(), {"--light", "1,-0.5,2"});
  CHECK(difference(picture, program_picture(words)) == kNothing);
  for (const float bad : {0.0F, NAN, INFINITY})
    CHECK(retrobump_set_light(opened.renderer, bad, 0, 0, nullptr) == RETROBUMP_BAD_INPUT);
}

TEST_CASE("C replays a trace to its picture, words and depths") {
  const fs::path frames = kVectors / "voodoo/frames";
  Opened opened({}, read_file(frames / "depth_z.trace"));
  const Image<Argb> expected = read_picture(frames / "depth_z.png");
  CHECK(difference(opened.draw(), expected) == kNothing);
  const auto to_565 = [](Argb colour) { return from_argb(colour, kRgb565); };
  CHECK(difference(opened.draw(RETROBUMP_WORDS), map_pixels(expected, to_565)) == kNothing);
  const auto depths = ImageFile::read(frames / "depth_z.depth.png").greys();
  CHECK((std::ranges::equal(opened.draw(RETROBUMP_DEPTH).pixels, depths.pixels)));
  CHECK(retrobump_set_light(opened.renderer, 0, 0, 1, nullptr) == RETROBUMP_BAD_INPUT);

  const std::string blended = read_file(frames / "emboss_a_three_pass.trace");
  CHECK(Opened({"--set", "blend-product=divide"}, blended).draw() != Opened({}, blended).draw());
}

TEST_CASE("C keeps to the caller's stride and size") {
  Opened opened({"plane", "--model", "g400", "--size", "5x3"});
  const Image<Argb> expected = opened.draw(RETROBUMP_WORDS);
  constexpr Argb kUntouched = 0x12345678;
  Image<Argb> wide({8, 3}, kUntouched);
  const auto draw = [&](std::size_t stride, std::size_t size, int content = RETROBUMP_WORDS) {
    return retrobump_draw(opened.renderer, content, wide.pixels.data(), stride, size, nullptr);
  };
  for (const auto status :
       {draw(32, 83), draw(19, 96), draw(0, 0), draw(SIZE_MAX, 96), draw(32, 96, 3)})
    CHECK(status == RETROBUMP_BAD_INPUT);
  CHECK(distinct_colours(wide) == 1);
  REQUIRE(draw(32, 84) == RETROBUMP_OK);
  const auto padded = [&](int x, int y) { return x < 5 ? expected.at(x, y) : kUntouched; };
  CHECK(difference(wide, generate_image(wide.size, padded)) == kNothing);
}

TEST_CASE("C reports errors and notes as values") {
  const auto complaint = [](const Opened& opened) {
    CHECK(opened.status == RETROBUMP_BAD_INPUT);
    CHECK(opened.renderer == nullptr);
    return std::string(opened.error.message);
  };
  CHECK(contains(complaint(Opened({"torus", "--model", "vodoo"})), "'voodoo'"));
  CHECK(contains(complaint(Opened({"torus", "--modle", "voodoo"})), "'--model'"));
  CHECK(contains(complaint(Opened({"torus", "--model", "g400", "-o", "a.png"})), "'-o'"));
  CHECK(contains(complaint(Opened({"--help"})), "'--help'"));
  CHECK(contains(complaint(Opened({"a\nb.obj", "--model", "g400"})), "a b.obj"));
  CHECK(contains(complaint(Opened({})), "SCENE"));
  CHECK(!complaint(Opened({std::string(5000, 'x') + ".obj", "--model", "g400"})).empty());
  CHECK(contains(complaint(Opened({}, "g400-trace 1\nnonsense")), "nonsense"));

  retrobump_renderer* renderer = nullptr;
  CHECK(retrobump_open_scene(nullptr, &renderer, nullptr) == RETROBUMP_BAD_INPUT);
  CHECK(retrobump_open_scene(nullptr, nullptr, nullptr) == RETROBUMP_BAD_INPUT);
  CHECK(retrobump_open_trace(nullptr, 5, nullptr, &renderer, nullptr) == RETROBUMP_BAD_INPUT);
  CHECK(retrobump_draw(nullptr, RETROBUMP_RGBA, nullptr, 0, 0, nullptr) == RETROBUMP_BAD_INPUT);

  CHECK(contains(retrobump_notes(Opened({"water", "--model", "voodoo"}).renderer), "leaves out"));
  const Opened misread({}, "voodoo-trace 2\nchip sst1\nsize 8 8\nmemory 1 1\nr 210 411");
  CHECK(contains(retrobump_notes(misread.renderer), "the read of 000210 gave 00000410"));
  CHECK(run({"--version"}).out == "retrobump " + std::string(retrobump_version()) + '\n');
}

TEST_CASE("C evaluates every stage on arrays") {
  constexpr std::size_t kRows = 20;
  int stages = 0;
  for (const Model& model : registry().models) {
    for (const Stage& stage : model.stages()) {
      std::vector<std::vector<std::int64_t>> integers(stage.inputs.size());
      std::vector<std::vector<float>> reals(stage.inputs.size());
      std::vector<std::int64_t> expected;
      lab::evaluate_samples(stage, kRows, 1, [&](const lab::StageRow& row) {
        for (std::size_t i = 0; i < row.inputs.size(); ++i) {
          integers[i].push_back(row.inputs[i].integer);
          reals[i].push_back(row.inputs[i].real);
        }
        expected.push_back(row.outputs.back());
      });
      std::vector<retrobump_input> inputs;
      for (std::size_t i = stage.inputs.size(); i-- > 0;) {
        inputs.push_back({stage.inputs[i].name.c_str(),
                          stage.inputs[i].is_real ? nullptr : integers[i].data(), reals[i].data()});
      }
      std::vector<std::int64_t> found(kRows, -1);
      const retrobump_output output{stage.outputs.back().c_str(), found.data()};
      const std::string name = std::string(model.chip).append("/").append(stage.name);
      retrobump_error error{};
      retrobump_evaluate(name.c_str(), kRows, inputs.data(), inputs.size(), &output, 1, &error);
      INFO(name << ": " << error.message);
      CHECK(found == expected);
      ++stages;
    }
  }
  CHECK(stages > 40);
}

TEST_CASE("C names what is wrong with a stage's arrays") {
  const std::array<std::int64_t, 2> values{7, 256};
  const float real = 0.5F;
  std::vector<retrobump_input> inputs;
  for (const char* name : {"s", "r", "k1", "k2", "k3", "q"})
    inputs.push_back({name, values.data()});
  std::array<std::int64_t, 2> results{-1, -1};
  const auto complaint = [&](const char* stage, const char* column, std::size_t count) {
    const retrobump_output output{column, results.data()};
    retrobump_error error{};
    CHECK(retrobump_evaluate(stage, 2, inputs.data(), count, &output, 1, &error) ==
          RETROBUMP_BAD_INPUT);
    return std::string(error.message);
  };
  CHECK(contains(complaint("pvr2/bunp", "out_i", 6), "'pvr2/bump'"));
  CHECK(contains(complaint("pvr2/bump", "out_j", 6), "'out_i'"));
  CHECK(contains(complaint("pvr2/bump", "out_i", 5), "q is missing"));
  CHECK(complaint("pvr2/bump", "out_i", 6) == "at index 1: s is 256; it must be 0 to 255");
  CHECK(results[1] == -1);
  inputs[0] = {"s", nullptr, &real};
  CHECK(complaint("pvr2/bump", "out_i", 6) == "s needs an array of integers");
}

}  // namespace retrobump::test
