#include "app/shared_syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "base/ascii.hpp"
#include "base/names.hpp"
#include "base/system.hpp"
#include "scene/builtin_scenes.hpp"

namespace retrobump::app {
namespace {

void add_camera_options(CLI::App& command, SceneOptions& options) {
  command.add_option("--eye", options.eye, "Where the camera is")->type_name("X,Y,Z");
  command.add_option("--target", options.target, "What it looks at")->type_name("X,Y,Z");
  command.add_option("--up", options.up, "What is up in the picture")->type_name("X,Y,Z");
  command.add_option("--fov", options.fov, "Its vertical field of view, in degrees");
  command.add_option("--near", options.near, "Nothing nearer to it is drawn");
}

std::string without_leading_zeros(std::string number) {
  const std::size_t first = std::min(number.find_first_not_of(" +-"), number.size());
  while (number[first] == '0' && is_ascii_digit(number[first + 1])) number.erase(first, 1);
  return number;
}

void read_integers_as_decimal(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    // The type's name is INT or UINT, or is followed by a range of them.
    if (option->get_type_name().find("INT") != std::string::npos)
      option->transform(without_leading_zeros);
  }
}

}  // namespace

void add_draw_options(CLI::App& command, DrawOptions& options) {
  command.add_option("--simd", options.simd,
                     "scalar, sse4, avx2, avx512 or neon (default: the best this CPU has)");
  command.add_option("--threads", options.threads, "Default: all cores")
      ->check(CLI::Range(1, kMaxThreads));
  command.add_option("--raster", options.raster, "tile (default) or scanline");
}

void add_switches(CLI::App& command, std::vector<std::string>& switches) {
  command.add_option("--set", switches, "Set one of the model's switches; 'models M' lists them")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

void add_model_options(CLI::App& command, const Registry& registry, ModelOptions& options) {
  command.add_option("--model", options.name,
                     fmt::format("{} (default: the scene's own, if it names one)",
                                 fmt::join(names_of(registry.models), ", ")));
  command.add_option("--recipe", options.recipe,
                     "One of the model's recipes; 'models M' lists them");
  add_switches(command, options.switches);
}

void add_map_options(CLI::App& command, MapWords& words) {
  command.add_option("--green", words["green"],
                     "Which way the bump map's green points: detect (default), up or down");
  command.add_option("--red", words["red"], "Which way its red points: right (default) or left");
  command.add_option("--convention", words["convention"],
                     "The converter of a period texture: retrobump, vendor, dcbumpgen, "
                     "pvrtex-bumpmap, pvrtex-normal, texconv, bumpearth or valley");
  command
      .add_option("--raw-size", words["raw-size"], "Of a map with no header (default: a square)")
      ->type_name("WxH");
  command.add_option(
      "--raw-order", words["raw-order"],
      "Of a map with no header: PowerVR texels (detect, twiddled or rows), or heights");
}

CLI::Option* add_scene_options(CLI::App& command, SceneOptions& options) {
  CLI::Option* source =
      command.add_option("SCENE", options.source,
                         fmt::format("A .toml, .obj, .gltf or .glb file, or one of {}",
                                     fmt::join(names_of(builtin_scenes()), ", ")));
  CLI::Option* heights = command.add_option("--height-map", options.height_map,
                                            "Replace the scene's bumps; white is high");
  command.add_option("--normal-map", options.normal_map, "Replace the scene's bumps")
      ->excludes(heights);
  add_map_options(command, options.map);
  command.add_option("--base-map", options.base_map, "Replace the scene's colour maps");
  command.add_option("--env-map", options.env_map, "A sphere map, for the models that take one");
  command
      .add_option("--light", options.light,
                  "One white light, this direction toward it: x right, y up, z toward the viewer")
      ->type_name("X,Y,Z");
  command
      .add_option("--move-light", options.moved_lights,
                  "A light's new position or direction in the scene's space; once for each light")
      ->type_name("X,Y,Z")
      ->allow_extra_args(false);
  command.add_option("--ambient", options.ambient, "The light that comes from all round, 0 to 1");
  command.add_option("--strength", options.strength, "Multiplies the bump depth (default 1)");
  command.add_option("--faces", options.faces, "About this many triangles, for each curved shape");
  command
      .add_option("--rotate", options.rotate, "Turn the objects: degrees about x, then y, then z")
      ->type_name("X,Y,Z");
  command.add_option("--repeat", options.repeat, "Repeat the maps this many times as often")
      ->type_name("U[,V]");
  add_camera_options(command, options);
  command.add_option("--time", options.time, "In seconds; it moves the EMBM ripples");
  command.add_option("--size", options.size, "Default 640x480")->type_name("WxH");
  return source;
}

void add_json_flag(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the results as one JSON object");
}

void add_frame_option(CLI::App& command, std::optional<std::size_t>& picture) {
  command
      .add_option_function<int>(
          "--frame", [&picture](int number) { picture = number; },
          "Which of a recording's pictures, from 0 (default: the last)")
      ->check(CLI::Range(0, 1'000'000'000));
}

void add_view_options(CLI::App& command, ViewOptions& options) {
  CLI::Option* source = add_scene_options(command, options.scene);
  source->description(source->get_description() + " (default sphere); or a map or a trace");
  command
      .add_option("--model", options.models,
                  "One model, or two for the wipe, each as MODEL[:RECIPE][:SWITCH=VALUE]...")
      ->allow_extra_args(false)
      ->delimiter(',');
  command.add_option("--recipe", options.recipe, "For the first model, as is --set");
  add_switches(command, options.switches);
  add_frame_option(command, options.picture);
  command.add_option("--scale", options.scale, "The size of the controls (default: the desktop's)")
      ->check(CLI::Range(1.0F, 4.0F));
  command
      .add_option("--frames", options.frames, "Animate this many frames, print the rate and quit")
      ->check(CLI::Range(1, 1'000'000));
  add_draw_options(command, options.draw);
}

void parse_command(CLI::App& command, int argc, const char* const* argv) {
  const auto prepare = [](CLI::App& app) {
    read_integers_as_decimal(app);
    app.allow_windows_style_options(false);  // or /maps/wall.png would be an option
  };
  prepare(command);
  for (CLI::App* inner : command.get_subcommands({})) prepare(*inner);
  with_plain_locale([&] { command.parse(argc, argv); });
}

std::string misspelt_option(const CLI::App& command, const std::vector<std::string>& unknown) {
  if (unknown.empty() || !unknown[0].starts_with('-')) return {};
  std::vector<std::string> known;
  for (const CLI::Option* option : command.get_options()) {
    if (option->nonpositional()) known.push_back(option->get_name());
  }
  return fmt::format(
      "unknown option '{}'; {}", unknown[0],
      suggest(unknown[0].substr(0, unknown[0].find('=')), {known.begin(), known.end()}));
}

}  // namespace retrobump::app
