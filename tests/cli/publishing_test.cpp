#include <gif_lib.h>
#include <webp/demux.h>

#include "formats/animation.hpp"
#include "formats/fewer_colours.hpp"
#include "formats/files.hpp"
#include "formats/growing_file.hpp"
#include "formats/typeface.hpp"
#include "lab/compare/picture_error.hpp"
#include "lab/compare/sheet.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

struct Decoded {
  std::vector<Image<Argb>> frames;
  int milliseconds = 0;
};

Decoded decode_gif(const std::string& path) {
  GifFileType* file = DGifOpenFileName(path.c_str(), nullptr);
  REQUIRE((file != nullptr && DGifSlurp(file) == GIF_OK));
  Decoded decoded;
  Image<Argb> screen({file->SWidth, file->SHeight});
  for (int index = 0; index < file->ImageCount; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, index, &control);
    const SavedImage& image = file->SavedImages[index];
    for (std::size_t i = 0; i < screen.pixels.size(); ++i) {
      if (image.RasterBits[i] == control.TransparentColor) continue;
      const auto [red, green, blue] = image.ImageDesc.ColorMap->Colors[image.RasterBits[i]];
      screen.pixels[i] = 0xff000000 | red << 16 | green << 8 | blue;
    }
    decoded.frames.push_back(screen);
    decoded.milliseconds += 10 * control.DelayTime;
  }
  DGifCloseFile(file, nullptr);
  return decoded;
}

Decoded decode_webp(const std::string& path) {
  const std::string bytes = read_file(path);
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  WebPAnimDecoder* decoder = WebPAnimDecoderNew(&data, nullptr);
  WebPAnimInfo info{};
  REQUIRE(WebPAnimDecoderGetInfo(decoder, &info) != 0);
  CHECK(info.loop_count == 0);
  const Size size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)};
  Decoded decoded;
  for (std::uint8_t* rgba = nullptr;
       WebPAnimDecoderGetNext(decoder, &rgba, &decoded.milliseconds) != 0;) {
    decoded.frames.push_back(generate_image(size, [&](int x, int y) {
      const std::uint8_t* pixel = rgba + std::ptrdiff_t{4} * (y * size.width + x);
      return Argb{pixel[3]} << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    }));
  }
  WebPAnimDecoderDelete(decoder);
  return decoded;
}

Outcome run_with(Words first, const Words& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return run(first);
}

std::ptrdiff_t pixels_of(const Image<Argb>& picture, Argb colour) {
  return std::ranges::count(picture.pixels, colour);
}

}  // namespace

TEST_CASE("an animation holds the frames that the numbered pictures do") {
  const Words words = GENERATE(
      Words{"render", "torus", "--model", "geforce2", "--sweep", "3"},
      Words{"compare", "torus", "--model", "pvr2-gouraud,blinn", "--turn", "3", "--error"});
  const Folder folder;
  for (const char* name : {"a.png", "a.GIF", "a.webp"})
    REQUIRE(run_with(words, {"--size", "61x47", "--fps", "10", "-o", folder / name}).status == 0);
  const Decoded gif = decode_gif(folder / "a.GIF");
  const Decoded webp = decode_webp(folder / "a.webp");
  REQUIRE((gif.frames.size() == 3 && webp.frames.size() == 3));
  CHECK((gif.milliseconds == 300 && webp.milliseconds == 300));
  CHECK(webp.frames[0] != webp.frames[1]);
  for (int frame = 0; frame < 3; ++frame) {
    const Image<Argb> picture = read_picture(folder / ("a_00" + std::to_string(frame) + ".png"));
    CHECK(difference(webp.frames[frame], picture) == kNothing);
    CHECK(lab::error_between(gif.frames[frame], picture).mean < 2.5);
  }
  for (const char* name : {"a.GIF", "a.webp"}) {
    const std::string bytes = read_file(folder / name);
    CHECK(contains(bytes, "Scene: torus"));
    CHECK(contains(bytes, "no such chip is known") == (words[0] == "compare"));
  }
}

TEST_CASE("a GIF is written frame by frame, and keeps a picture of few colours exactly") {
  const auto stripes = [](int shift) {
    return generate_image({255, 4},
                          [=](int x, int) -> Argb { return 0xff000000 | (x + shift) * 0x301; });
  };
  std::string bytes;
  const auto writer =
      make_gif_writer({{255, 4}, 40, "stripes", [&](std::string_view piece) { bytes += piece; }});
  for (const int shift : {0, 0, 7}) {
    const std::size_t before = bytes.size();
    writer->add(stripes(shift));
    CHECK(bytes.size() > before);
  }
  writer->finish();
  const Folder folder;
  CHECK(decode_gif(folder.write("s.gif", bytes)).frames ==
        std::vector{stripes(0), stripes(0), stripes(7)});
}

TEST_CASE("a file that grows replaces an earlier one only when it is committed") {
  const Folder folder;
  const std::string path = folder.write("a.gif", "earlier");
  const std::string piece(50'000, 'x');
  for (const bool commits : {false, true}) {
    {
      const auto file = GrowingFile::at(path);
      file->append(piece);
      file->append("end");
      if (commits) file->commit();
    }
    CHECK(read_file(path) == (commits ? piece + "end" : "earlier"));
    CHECK(folder.file_count() == 1);
  }
}

TEST_CASE("a large plain background takes one entry of a palette") {
  std::vector<Argb> pixels(10'000, 0xff000000);
  for (Argb level = 0; level < 64; ++level) pixels.push_back(0xff800000 | level);
  const auto [palette, indices] = with_fewer_colours(pixels, 17);
  CHECK(palette[indices[0]] == 0xff000000);
  for (std::size_t i = 10'000; i < pixels.size(); ++i)
    CHECK(std::abs(static_cast<int>(palette[indices[i]] - pixels[i])) <= 2);
}

TEST_CASE("a turn is the objects' own, under a light that stays, and keeps them in the frame") {
  const Folder folder;
  const Words torus{"render", "torus", "--model", "blinn", "--size", "64x48"};
  REQUIRE(run_with(torus, {"--turn", "8", "-o", folder / "t.png"}).status == 0);
  Words rotated = torus;
  rotated.insert(rotated.end(), {"--rotate", "0,45,0"});
  CHECK(lab::error_between(read_picture(folder / "t_001.png"), picture_from_command(rotated)).mean <
        0.5);
  CHECK(lab::error_between(read_picture(folder / "t_001.png"), picture_from_command(torus)).mean >
        10);

  const std::string rod = folder.write(
      "rod.toml", "version = 1\n[[object]]\nshape = 'sphere'\nfaces = 200\nscale = [1, 1, 9]\n");
  REQUIRE(run({"render", rod, "--model", "plain", "--size", "48x48", "--turn", "4", "-o",
               folder / "r.png"})
              .status == 0);
  const Image<Argb> side_on = read_picture(folder / "r_001.png");
  CHECK(brightness(side_on, 8, 24, 0) > 0);
  CHECK(brightness(side_on, 0, 24, 0) + brightness(side_on, 47, 24, 0) == 0);
}

TEST_CASE("the options to rotate and repeat are the scene's, and go into its file") {
  const Folder folder;
  const std::string typed = folder.write(
      "typed.toml",
      "version = 1\n[[object]]\nshape = 'rectangle'\nrepeat = [3, 2]\nrotate = [0, 0, 90]\n");
  const std::string plain =
      folder.write("plain.toml", "version = 1\n[[object]]\nshape = 'rectangle'\n");
  const Words rest{"--model", "blinn", "--size", "48x48", "--base-map", "builtin:bricks"};
  REQUIRE(
      run_with({"scene", plain, "--repeat", "3,2", "--rotate", "0,0,90", "-o", folder / "s.toml"},
               rest)
          .status == 0);
  Words words{"render", typed};
  words.insert(words.end(), rest.begin(), rest.end());
  CHECK(distinct_colours(picture_from_command(words)) > 50);
  CHECK(difference(picture_from_command({"render", folder / "s.toml"}),
                   picture_from_command(words)) == kNothing);
}

TEST_CASE("a background fills just what no triangle covers, on every model") {
  for (const Model& model : registry().models) {
    INFO(model.name);
    // With the light behind it, much of the sphere is as black as what lies round it.
    Words words{"render",  "sphere", "--model",   std::string(model.name),
                "--size",  "40x30",  "--ambient", "0",
                "--light", "1,0,-1"};
    const Image<Argb> plain = picture_from_command(words);
    words.insert(words.end(), {"--background", "#10F0a0"});
    const Image<Argb> shown = picture_from_command(words);
    const bool fills_the_frame = model.name == "fake-2d" || model.name == "sprite-dot3";
    CHECK((fills_the_frame || shown.at(0, 0) == 0xff10f0a0));
    for (int x = 10; x < 30; ++x) CHECK(shown.at(x, 15) == plain.at(x, 15));
  }
}

TEST_CASE("a label is broken into lines, and none of it is lost") {
  const Typeface typeface(14);
  const std::string text = "Matrox G400, EMBM, Überlänge: " + std::string(40, 'W') + " Жуков λ";
  for (const int width : {20, 90, 300}) {
    std::string joined;
    for (const std::string& line : typeface.wrap(text, width)) {
      CHECK((typeface.width_of(line) <= width && Typeface::can_set(line)));
      joined += line;
    }
    std::string expected = text;
    std::erase(expected, ' ');
    std::erase(joined, ' ');
    CHECK(joined == expected);
  }
  CHECK(typeface.wrap("3Dfx Voodoo2, emboss, 2 passes",
                      typeface.width_of("3Dfx Voodoo2, emboss, 2 pa")) ==
        std::vector<std::string>{"3Dfx Voodoo2, emboss,", "2 passes"});

  const auto sheet_of = [](const std::string& label) {
    return lab::lay_out({{{label, Image<Argb>({8, 8}, 0xffffffff)}}}, 1, 0xffffffff);
  };
  const auto ink_of = [&](const std::string& label) {
    const Image<Argb> sheet = sheet_of(label);
    double ink = 0;
    for (const Argb pixel : sheet.pixels) ink += 255 - channel_of(pixel, kGreen);
    return ink;
  };
  CHECK(ink_of("H") > 1000);
  CHECK(std::abs(ink_of(std::string(100, 'H')) - 100 * ink_of("H")) < 2 * ink_of("H"));
}

TEST_CASE("a sheet names its models in words, and keeps a caveat beside a user's own") {
  CHECK(settings_of({"voodoo"}).readable_caption(2) == "3Dfx Voodoo2, emboss, 2 passes");
  CHECK(settings_of({"voodoo", "d", "chip=sst1"}).readable_caption(1) ==
        "3Dfx Voodoo Graphics, emboss, recipe d, chip=sst1, 1 pass");
  CHECK(settings_of({"blinn"}).readable_caption(1) == "Blinn's formula, reference");
  const Image<Argb> picture =
      picture_from_command({"render", "quad", "--model", "pvr2-gouraud", "--size", "40x30"});
  CHECK(difference(
            picture_from_command({"compare", "quad", "--model", "pvr2-gouraud,pvr2-gouraud",
                                  "--size", "40x30", "--columns", "1", "--label", "Beets, 1998"}),
            lab::lay_out(
                {{{"Beets, 1998 (no such chip is known)", picture}},
                 {{"PowerVR with interpolated light, 2 passes (no such chip is known)", picture}}},
                9)) == kNothing);
}

TEST_CASE("an inset shows its part of the picture magnified, in the farthest corner") {
  Image<Argb> picture({200, 100}, 0xff000080);
  picture.at(12, 11) = 0xffff0000;
  lab::add_inset(picture, {10, 10, 20, 15});
  CHECK(pixels_of(picture, 0xffff0000) == 1 + 9 * 9);
  CHECK(picture.at(198 - 90 + 2 * 9, 98 - 45 + 9) == 0xffff0000);
}

TEST_CASE("a wipe has each picture on its side of a line, and a label under each") {
  constexpr Argb kRedSide = 0xffff0000;
  constexpr Argb kBlueSide = 0xff0000ff;
  const auto wipe = [&](const char* left, const char* right) {
    return lab::lay_out_wipe({left, Image<Argb>({400, 10}, kRedSide)},
                             {right, Image<Argb>({400, 10}, kBlueSide)}, 100);
  };
  CHECK(pixels_of(wipe("A", "B"), kRedSide) == 980);
  CHECK(pixels_of(wipe("A", "B"), kBlueSide) == 2980);
  CHECK((wipe("A", "B") != wipe("C", "B") && wipe("A", "B") != wipe("A", "C")));
}

TEST_CASE("a wrong option for a figure is named, and nothing is written") {
  const Folder folder;
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{"-o", folder / "a.gif"}, "needs --sweep N or --turn N"},
           {{"-o", folder / "a.mp4", "--turn", "2"}, ".gif or .webp"},
           {{"-o", folder / "a.gif", "--turn", "2", "--sweep", "2"}, "excludes"},
           {{"-o", folder / "a.png", "--background", "puce"}, "not a colour"},
           {{"-o", folder / "a.png", "--repeat", "0"}, "out of range"},
           {{"-o", folder / "a.png", "--repeat", "1,2,3"}, "one number or two"},
           {{"-o", folder / "a.png", "--inset", "0,0,30,20"}, "too large"},
           {{"-o", folder / "a.png", "--label", "a", "--label", "b"}, "2 labels"},
           {{"-o", folder / "a.png", "--label", "凹凸"}, "typeface lacks"},
           {{"-o", folder / "a.png", "--label", "\xff"}, "typeface lacks"}}) {
    const Outcome outcome =
        run_with({"compare", "quad", "--model", "plain", "--size", "40x30"}, words);
    INFO(outcome.log);
    CHECK((outcome.status == 2 && contains(outcome.log, cause)));
  }
  CHECK(folder.file_count() == 0);
}

}  // namespace retrobump::test
