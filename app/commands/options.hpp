// What the command line says, as plain structs. app/commands/syntax.cpp gives each member its
// option.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/options.hpp"

namespace retrobump::commands {

using namespace app;

struct PictureOptions {
  [[nodiscard]] int frames() const { return sweep + turn; }

  std::string output, background;
  int sweep = 0, turn = 0;  ///< One at most is not 0.
  float frames_a_second = 25;
};

struct RenderOptions {
  SceneOptions scene;
  ModelOptions model;
  DrawOptions draw;
  PictureOptions picture;
  std::string trace;
  bool json = false;
};

struct CompareOptions {
  SceneOptions scene;
  std::vector<std::string> models;  ///< Empty for all.
  std::string recipe;
  std::vector<std::string> switches;
  DrawOptions draw;
  PictureOptions picture;
  std::vector<std::string> labels;  ///< For the first models.
  std::string crop, inset;
  int columns = 0;  ///< 0 for a sheet that is about square.
  bool passes = false;
  bool error = false;
  bool json = false;
};

struct WriteSceneOptions {
  SceneOptions scene;
  ModelOptions model;
  std::string output;  ///< Empty for standard output.
  bool json = false;
};

struct SeamsOptions {
  SceneOptions scene;
  std::vector<std::string> models;  ///< Empty for a scene file's own.
  std::string recipe;
  std::vector<std::string> switches;
  DrawOptions draw;
  std::string image;
  bool json = false;
};

struct DebateOptions {
  SceneOptions scene{.source = "sphere"};
  DrawOptions draw;
  std::string output = "debate";
  bool json = false;
};

struct ReplayOptions {
  std::string trace;
  std::vector<std::string> switches;
  DrawOptions draw;
  std::string output, depth, memory;
  std::optional<std::size_t> picture;
  bool gamma = false;
  bool json = false;
};

struct DiffOptions {
  std::string a, b;
  std::string output, mask;
  std::string raw, size, precision;
  int tolerance = 0;
  bool json = false;
};

struct InspectOptions {
  SceneOptions scene;  ///< Without a model, its source is a trace.
  ModelOptions model;
  DrawOptions draw;
  std::string pixel;
  std::optional<std::size_t> picture;
  bool program = false;
  bool json = false;
};

struct DiagnoseOptions {
  std::string trace, picture;
  std::vector<std::string> switches;
  std::string raw;
  std::optional<std::size_t> frame;
  DrawOptions draw;
  bool json = false;
};

struct ConformanceOptions {
  std::string output;
  DrawOptions draw;
  bool json = false;
};

struct PlayerOptions {
  std::string source, output;
  std::vector<std::string> switches;
  std::string chip;
  DrawOptions draw;
  bool json = false;
};

struct SettleOptions {
  std::string folder;
  std::string output;  ///< Empty for a file in the folder.
  bool json = false;
};

struct ConvertOptions {
  std::string input, output;
  std::string from, to;
  MapWords map;
  float strength = 1;
  std::string size;
  bool mipmaps = false, no_mipmaps = false;
  bool no_twiddle = false;
  bool describe = false;
  bool json = false;
};

struct ExportOptions {
  SceneOptions scene;
  std::string target;
  std::string recipe;
  std::vector<std::string> switches;
  std::string output;
  bool json = false;
};

struct ModelsOptions {
  std::string model;
  bool json = false;
};

struct StageOptions {
  std::string name;
  std::vector<std::string> arguments;  ///< One file, or NAME=VALUE for each input.
  bool check = false;
  std::size_t samples = 0;
  std::uint64_t seed = 1;
  bool json = false;
};

struct BenchOptions {
  std::vector<std::string> scenes{"plane", "torus1k", "torus16k", "torus260k"};
  std::vector<std::string> sizes{"640x480", "1920x1080"};
  std::vector<std::string> models{"voodoo", "pvr2-flat", "pvr2-gouraud", "geforce2", "g400"};
  bool are_models_given = false;
  std::string recipe;
  std::vector<std::string> switches;
  DrawOptions draw;
  int frames = 20;
  int patch = 0;  ///< 0 leaves the scenes whole.
  bool orbits = false;
  bool csv = false;
  bool json = false;
};

}  // namespace retrobump::commands
