#include "app/commands/syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace retrobump::commands {
namespace {

CLI::Option* add_list(CLI::App& command, const std::string& name, std::vector<std::string>& list,
                      const std::string& what) {
  return command
      .add_option(
          name, list,
          fmt::format("{} (default {}{})", what, list.empty() ? "all" : "", fmt::join(list, ",")))
      ->allow_extra_args(false)
      ->delimiter(',');
}

void add_picture_options(CLI::App& command, PictureOptions& options) {
  command.add_option("-o,--output", options.output, "The PNG to write, or an animated GIF or WebP")
      ->required();
  command.add_option("--background", options.background, "black, white, or a colour as #RRGGBB")
      ->type_name("COLOUR");
  command.add_option("--sweep", options.sweep, "Move the light once round in this many frames")
      ->check(CLI::Range(1, 10'000));
  command.add_option("--turn", options.turn, "Turn the objects once round in this many frames")
      ->check(CLI::Range(1, 10'000))
      ->excludes("--sweep");
  command
      .add_option("--fps", options.frames_a_second, "An animation's frames a second (default 25)")
      ->check(CLI::Range(0.1F, 50.0F));
}

}  // namespace

void declare(CLI::App& command, const Registry& /*registry*/, CompareOptions& options) {
  add_scene_options(command, options.scene)->required();
  add_list(command, "--model", options.models, "Models, each as MODEL[:RECIPE][:SWITCH=VALUE]...");
  command.add_option("--recipe", options.recipe, "For the models that have it");
  add_switches(command, options.switches);
  add_picture_options(command, options.picture);
  command
      .add_option("--label", options.labels, "Your own name for a model; once for each, in order")
      ->allow_extra_args(false);
  command.add_option("--columns", options.columns, "The most pictures in a row")
      ->check(CLI::Range(1, 1000));
  command.add_option("--crop", options.crop, "Show only this part, magnified")
      ->type_name("X,Y,W,H");
  command.add_option("--inset", options.inset, "Also show this part, magnified in a corner")
      ->type_name("X,Y,W,H")
      ->excludes("--crop");
  command.add_flag("--passes", options.passes, "Also show each pass on its own");
  command.add_flag("--error", options.error, "Also show the error against blinn");
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& registry, RenderOptions& options) {
  add_scene_options(command, options.scene)->required();
  add_model_options(command, registry, options.model);
  add_picture_options(command, options.picture);
  command
      .add_option("--trace", options.trace,
                  "Also write the chip's native commands, or a .pvrdmp dump")
      ->excludes("--sweep", "--turn");
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, ReplayOptions& options) {
  command.add_option("TRACE", options.trace, "A file of native commands, or a Dreamcast dump")
      ->required();
  command.add_option("-o,--output", options.output, "The PNG to write")->required();
  command.add_option("--depth", options.depth, "Also write the depth buffer, as a 16-bit grey PNG");
  command.add_option("--memory", options.memory,
                     "Also write a dump's video memory after the render");
  add_frame_option(command, options.picture);
  command.add_flag("--gamma", options.gamma, "Show the picture through the card's gamma table");
  add_switches(command, options.switches);
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, DiffOptions& options) {
  command.add_option("A", options.a, "A picture, a raw dump or a folder")->required();
  command.add_option("B", options.b, "Another")->required();
  command.add_option("-o,--output", options.output, "Also write a heat map, as PNG");
  command.add_option("--tolerance", options.tolerance, "Errors up to this do not count")
      ->check(CLI::Range(0, 65535));
  command.add_option("--mask", options.mask, "A picture that is black where nothing counts");
  command.add_option("--precision", options.precision,
                     "Compare only the bits of 565, 555, 1555 or 888");
  CLI::Option* raw = command.add_option(
      "--raw", options.raw, "Files not named as pictures are dumps of 565, 555, 1555, 888 or 8888");
  command.add_option("--size", options.size, "Of the dumps (default: the other picture's)")
      ->type_name("WxH")
      ->needs(raw);
}

void declare(CLI::App& command, const Registry& registry, InspectOptions& options) {
  CLI::Option* source = add_scene_options(command, options.scene)->required();
  source->description(source->get_description() + "; or a trace");
  add_model_options(command, registry, options.model);
  command.add_option("--pixel", options.pixel, "Counted from the top left")->type_name("X,Y");
  command.add_flag("--program", options.program, "List the programs that draw the frame instead")
      ->excludes("--pixel");
  add_frame_option(command, options.picture);
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, DiagnoseOptions& options) {
  command.add_option("TRACE", options.trace, "A file of native commands")->required();
  command.add_option("PICTURE", options.picture, "What another program made of it")->required();
  command.add_option("--raw", options.raw, "PICTURE is a dump of 565, 555, 1555, 888 or 8888");
  add_frame_option(command, options.frame);
  add_switches(command, options.switches);
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, ConformanceOptions& options) {
  command.add_option("-o,--output", options.output, "The folder to fill")->required();
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, PlayerOptions& options) {
  command.add_option("TRACE", options.source, "A trace, or a folder of them")->required();
  command.add_option("-o,--output", options.output, "The folder to fill")->required();
  command.add_option("--chip", options.chip,
                     "Restate version 1 Voodoo traces for this chip: sst1 or voodoo2");
  add_switches(command, options.switches);
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, SettleOptions& options) {
  command.add_option("FOLDER", options.folder, "The pictures that a card made of the u patterns")
      ->required();
  command.add_option("-o,--output", options.output,
                     "The report to write (default: report.txt in FOLDER)");
}

void declare(CLI::App& command, const Registry& /*registry*/, ModelsOptions& options) {
  command.add_option("MODEL", options.model, "Show this one in full");
}

void declare(CLI::App& command, const Registry& /*registry*/, BenchOptions& options) {
  add_list(command, "--scene", options.scenes, "Built-in scenes, scene files or traces");
  add_list(command, "--model", options.models, "Models")->each([&](const std::string& /*name*/) {
    options.are_models_given = true;
  });
  add_list(command, "--size", options.sizes, "Frame sizes");
  command.add_option("--recipe", options.recipe, "A recipe that all of the models have");
  add_switches(command, options.switches);
  command.add_option("--frames", options.frames, "Timed frames for each case (default 20)")
      ->check(CLI::Range(1, 1'000'000));
  command
      .add_option("--patch", options.patch,
                  "Cut the shape into one draw for each N by N quads, over eight materials")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000));
  command.add_flag("--orbit", options.orbits, "Move the camera too, for each frame");
  command.add_flag("--csv", options.csv, "Print CSV");
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, StageOptions& options) {
  command.add_option("STAGE", options.name, "CHIP/NAME; 'models M' lists them")->required();
  CLI::Option* rows =
      command.add_option("ROWS", options.arguments,
                         "A CSV file (default: standard input), or one row as NAME=VALUE words");
  CLI::Option* check = command.add_flag("--check", options.check,
                                        "List the rows whose out_ columns differ from ours");
  CLI::Option* sample =
      command
          .add_option("--sample", options.samples,
                      "Make this many rows of edge and random inputs, with our answers")
          ->check(CLI::Range(1, 1'000'000'000))
          ->excludes(rows)
          ->excludes(check);
  command.add_option("--seed", options.seed, "For --sample (default 1)")->needs(sample);
}

void declare(CLI::App& command, const Registry& /*registry*/, SeamsOptions& options) {
  add_scene_options(command, options.scene)->required();
  add_list(command, "--model", options.models, "")
      ->description(
          "A model, or several to rank, each as MODEL[:RECIPE][:SWITCH=VALUE]... (default: a scene "
          "file's own)");
  command.add_option("--recipe", options.recipe, "For the models that have it");
  add_switches(command, options.switches);
  command.add_option("--image", options.image,
                     "Estimate from this picture of the scene, at its size");
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& /*registry*/, DebateOptions& options) {
  add_scene_options(command, options.scene);
  command.add_option("-o,--output", options.output, "The folder for the report (default debate)");
  add_draw_options(command, options.draw);
}

void declare(CLI::App& command, const Registry& registry, WriteSceneOptions& options) {
  add_scene_options(command, options.scene)->required();
  add_model_options(command, registry, options.model);
  command.add_option("-o,--output", options.output, "The .toml file to write (default: print it)");
}

void declare(CLI::App& command, const Registry& /*registry*/, ConvertOptions& options) {
  command.add_option("IN", options.input, "A picture, or a .pvr, .dt, .tex, .raw or .dds texture")
      ->required();
  CLI::Option* output = command.add_option("OUT,-o,--output", options.output, "The file to write");
  CLI::Option* to =
      command
          .add_option("--to", options.to,
                      "height, normal, texels, colour or emboss as PNG; pvr, dt, tex or raw; v8u8, "
                      "l6v5u5 or x8l8v8u8 as DDS (default: going by IN and the name of OUT)")
          ->type_name("KIND");
  command.add_option("--from", options.from, "height or normal (default: going by its colours)");
  add_map_options(command, options.map);
  command.add_option("--strength", options.strength, "Multiplies the bump depth (default 1)");
  command.add_option("--size", options.size, "Default: the allowed size nearest to the input's")
      ->type_name("WxH");
  command.add_flag("--no-mipmaps", options.no_mipmaps, "Write only the largest level")
      ->excludes(command.add_flag("--mipmaps", options.mipmaps,
                                  "Write mip levels even in a raw file, or if it takes a square"));
  command.add_flag("--no-twiddle", options.no_twiddle, "Write PowerVR texels in rows");
  command
      .add_flag("--describe", options.describe,
                "Say what IN is and what each chip would make of it")
      ->excludes(output)
      ->excludes(to);
}

void declare(CLI::App& command, const Registry& /*registry*/, ExportOptions& options) {
  add_scene_options(command, options.scene)->required();
  command.add_option("--for", options.target, "The machine: dreamcast")->required();
  command.add_option("--recipe", options.recipe, "One of pvr2-flat's (default true-light)");
  add_switches(command, options.switches);
  command.add_option("-o,--output", options.output, "The folder to fill")->required();
}

void declare(CLI::App& command, const Registry& /*registry*/, ViewOptions& options) {
  add_view_options(command, options);
}

}  // namespace retrobump::commands
