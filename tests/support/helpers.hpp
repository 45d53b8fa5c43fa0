#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "hwmodels/registry.hpp"
#include "raster/rasterizer.hpp"

namespace retrobump::test {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

inline const fs::path kSourceFolder = RETROBUMP_SOURCE_FOLDER;
inline const fs::path kVectors = kSourceFolder / "tests/vectors";

inline const std::vector<std::string> kChipModels{"voodoo", "pvr2-flat", "pvr2-gouraud", "geforce2",
                                                  "g400"};
inline const std::vector<std::string> kEmbmModels{"g400", "geforce3", "embm"};
/// The models that light a mesh's bumps.
inline const std::vector<std::string> kBumpModels{
    "voodoo", "pvr2-flat",  "pvr2-gouraud", "geforce2",     "g400", "geforce3",
    "blinn",  "normal-map", "parallax",     "displacement", "embm"};

const Registry& registry();

/// A file that other people made. Without that folder it gives nothing, and CTest counts the whole
/// test as skipped, even if it fails: so a test that calls this checks nothing else.
std::optional<fs::path> sample(const std::string& name);

/// A new folder that is removed with this object.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  [[nodiscard]] std::string write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::size_t file_count() const;

 private:
  fs::path path_;
};

/// The same numbers on every machine, which the standard's distributions do not promise.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t word() { return engine_(); }
  int below(int count) { return static_cast<int>(word() % count); }
  bool one_in(int count) { return below(count) == 0; }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(word() >> 8) * 0x1p-24F;
  }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

 private:
  std::mt19937 engine_;
};

/// The scanline walker first; then each back end on one thread, and the best on three.
std::vector<RasterOptions> every_way_to_draw();
std::string describe(const RasterOptions& options);

/// Comparing a complaint with this, unlike empty(), prints the complaint.
inline const std::string kNothing;

/// Empty if the pictures are equal. Otherwise the count, and the first pixel with both values.
std::string difference(const Image<Argb>& found, const Image<Argb>& expected);

/// Checks that `draw` gives the same colours, depths and counts in every way. Returns the frame.
Frame check_every_way(const std::function<void(Rasterizer&, Frame&)>& draw);

/// In any colour channel of any pixel.
int largest_error_between(const Image<Argb>& a, const Image<Argb>& b);

std::size_t distinct_colours(const Image<Argb>& image);

/// `words` are a model's name, then a recipe or NAME=VALUE switches.
Settings settings_of(const std::vector<std::string>& words);
Image<Argb> render(const Scene& scene, const std::vector<std::string>& words,
                   Size size = {160, 120});
Image<Argb> picture_under(const Settings& settings, const Scene& scene, Size size);
Frame frame_of_trace(std::string_view text, const Words& switches = {});

/// Calls `picture_of` with each seed, and checks that half as many pictures are lively, since
/// agreement on blank ones would prove nothing. Set RETROBUMP_SEEDS for a longer search.
void for_many_seeds(const std::function<Image<Argb>(int)>& picture_of, int usual_seeds = 60);

/// The mean of red, green and blue over a square about (x, y).
double brightness(const Image<Argb>& image, int x, int y, int radius = 2);

/// The message of the Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

struct Outcome {
  int status;
  std::string out, log;
};

/// The command line, without the program's name.
Outcome run(const std::vector<std::string>& arguments, const std::string& input = {});
/// The same, where the test cannot go on unless it succeeds.
Outcome must_run(const Words& words);
/// What a command draws, given its words but for -o.
Image<Argb> picture_from_command(Words words);

Image<Argb> read_picture(const fs::path& path);

/// The parts between any of `separators`, without the spaces around them. None is empty.
std::vector<std::string> split(const std::string& text, const char* separators);

inline bool is_near(glm::vec3 a, glm::vec3 b, float within = 1e-4F) {
  return glm::distance(a, b) < within;
}

inline ColourMap plain_map(Argb colour) { return make_colour_map(Image<Argb>({1, 1}, colour)); }

/// A white square of side 2 about the origin, seen head on so that it fills a square frame.
Scene square_scene(Relief relief, glm::vec3 light);

/// One round hill in the middle of the map.
Relief dome();

}  // namespace retrobump::test
