#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "base/names.hpp"
#include "base/numbers.hpp"
#include "formats/files.hpp"
#include "lab/convert/conversion.hpp"
#include "lab/convert/map_report.hpp"
#include "raster/error.hpp"
#include "scene/description.hpp"

namespace retrobump::commands {
namespace {

std::string_view name_of(lab::Product product) {
  return lab::product_names().at(static_cast<std::size_t>(product));
}

std::string levels_text(std::size_t levels) {
  return fmt::format("{} level{}", levels, levels == 1 ? "" : "s");
}

/// Settles the kind of file, from --to or from the output's name. Where both speak they must agree.
void choose_output(const ConvertOptions& options, lab::ConversionRequest& request) {
  const std::string extension = extension_of(options.output);
  const auto named = container_for_extension(extension);
  const auto fail = [&](std::string_view cause) {
    return Error(fmt::format("{}: {}", options.output, cause));
  };
  if (is_image_file(options.output) && extension != ".png")
    throw fail("pictures are written as PNG; end the name with .png");
  const bool name_speaks = named || extension == ".png";
  if (options.to.empty() && !name_speaks) {
    throw fail(
        "the name does not say what to write; end it with .png, .pvr, .dt, .tex, .raw or .dds, or "
        "give --to");
  }
  const std::string to = lower_case(options.to);
  if (to.empty() || to == "png" || to == "dds") {
    request.container = to.empty() ? named : container_for_extension('.' + to);
  } else {
    request.product = static_cast<lab::Product>(index_of_name("kind", to, lab::product_names()));
    const bool is_colour_texture =
        request.product == lab::Product::colour && named && named < Container::raw;
    request.container = is_colour_texture ? named : lab::container_of(*request.product);
  }
  if (name_speaks && request.container != named && named != Container::raw) {
    throw fail(fmt::format("--to {} makes a .{} file; change the name or the kind", to,
                           request.container ? name_of(*request.container) : "png"));
  }
  if (options.json) check_apart_from_results(options.output);
  std::vector<std::filesystem::path> inputs = palette_names_for(options.input);
  inputs.emplace_back(options.input);
  check_output(options.output, inputs);
}

lab::ConversionRequest request_of(const ConvertOptions& options) {
  kStrengthRange.check("--strength", options.strength);
  lab::ConversionRequest request{.map = map_options_of(options.map),
                                 .strength = options.strength,
                                 .twiddles = !options.no_twiddle};
  if (!options.from.empty())
    request.from = static_cast<MapSlot>(index_of_name("kind", options.from, {"height", "normal"}));
  if (!options.size.empty()) request.size = parse_size(options.size);
  if (options.mipmaps || options.no_mipmaps) request.mipmaps = options.mipmaps;
  return request;
}

Json facts_of(const MapFile& file, MapContent content) {
  Json facts{{"file", file.path.string()},
             {"width", file.size().width},
             {"height", file.size().height},
             {"holds", name_of(content)}};
  if (const TextureFile* texture = file.texture()) {
    facts.update({{"container", name_of(texture->container)},
                  {"format", name_of(texture->kind)},
                  {"levels", texture->levels.size()},
                  {"twiddled", texture->is_twiddled},
                  {"vq", texture->is_compressed}});
  } else {
    facts.update({{"container", "picture"},
                  {"format", fmt::format("{}-bit {}", file.picture()->has_16_bits() ? 16 : 8,
                                         file.picture()->is_grey() ? "grey" : "RGB")}});
  }
  return facts;
}

Json chip_use_json(const lab::ChipUse& use) {
  Json json{{"chip", use.chip},        {"format", use.format},
            {"width", use.size.width}, {"height", use.size.height},
            {"levels", use.levels},    {"texel_for_texel", use.is_texel_for_texel}};
  if (use.loss) {
    json["rounding_degrees"] = use.loss->mean_degrees;
    json["levelled_share"] = use.loss->levelled_share;
  }
  return json;
}

std::string text_of(const lab::ChipUse& use) {
  std::string text = fmt::format("  {:<9} {:<17} {:>9}, {}", use.chip, use.format, spell(use.size),
                                 levels_text(use.levels));
  if (use.is_texel_for_texel) text += "; texel for texel";
  if (use.loss) {
    text += fmt::format("; rounding costs {:.2f} degrees and levels {:.0f}% of the slopes",
                        use.loss->mean_degrees, 100 * use.loss->levelled_share);
  }
  return text + '\n';
}

std::string text_of(const MapFile& file, const MapReading& reading, const lab::MapReport& report) {
  std::string text = fmt::format("{}: {}x{}, ", one_line(file.path.string()), file.size().width,
                                 file.size().height);
  if (const TextureFile* texture = file.texture()) {
    text += fmt::format("{} texture, {}, {}{}, {}", name_of(texture->container),
                        name_of(texture->kind), texture->is_twiddled ? "twiddled" : "in rows",
                        texture->is_compressed ? ", VQ" : "", levels_text(texture->levels.size()));
  } else {
    text += facts_of(file, reading.content)["format"].get<std::string>() + " picture";
  }
  text += fmt::format("\nIt holds {}", name_of(reading.content));
  if (reading.content == MapContent::colours && reading.relief)
    text += reading.green ? ", read as normals" : ", read as heights";
  if (reading.green) {
    text += fmt::format(", with green {} ({})", reading.green == Green::up ? "up" : "down",
                        reading.green_is_clear ? "as the slopes show" : "not shown by the slopes");
  }
  if (report.mean_tilt) text += fmt::format("; the mean tilt is {:.1f} degrees", *report.mean_tilt);
  text += report.uses.empty() ? ", which no chip takes; bake it in tangent space.\n"
          : report.mean_tilt  ? ".\nAs bumps:\n"
                              : ".\nAs a base map:\n";
  for (const lab::ChipUse& use : report.uses) text += text_of(use);
  return text;
}

void describe(const Context& context, const ConvertOptions& options, Notes& notes) {
  const lab::ConversionRequest request = request_of(options);
  const MapFile file(options.input, request.map, notes, request.from);
  MapReading reading = read_map(file, request.from, request.map, kLargestMapSide, notes);
  if (reading.relief) reading.relief->strength = request.strength;
  const lab::MapReport report = lab::report_on(context.registry, file, reading);
  if (!options.json) {
    context.out << text_of(file, reading, report);
    return;
  }
  Json json = facts_of(file, reading.content);
  if (reading.green) {
    json["green"] = reading.green == Green::up ? "up" : "down";
    json["green_is_clear"] = reading.green_is_clear;
  }
  if (report.mean_tilt) json["mean_tilt_degrees"] = *report.mean_tilt;
  json["chips"] = Json::array();
  for (const lab::ChipUse& use : report.uses) json["chips"].push_back(chip_use_json(use));
  print_json(context, json);
}

void write(const Context& context, const ConvertOptions& options, Notes& notes) {
  if (options.output.empty()) throw Error("no output was named; give OUT, or --describe");
  lab::ConversionRequest request = request_of(options);
  choose_output(options, request);
  const MapFile file(options.input, request.map, notes, request.from);
  const lab::Conversion made = lab::convert_map(context.registry, file, request, notes);
  write_file(options.output, made.bytes);
  if (!options.json) return;
  print_json(context, {{"input", facts_of(file, made.content)},
                       {"output",
                        {{"file", options.output},
                         {"kind", name_of(made.product)},
                         {"width", made.size.width},
                         {"height", made.size.height},
                         {"levels", made.levels},
                         {"bytes", made.bytes.size()}}}});
}

}  // namespace

int convert(const Context& context, const ConvertOptions& options) {
  Notes notes;
  with_float_mode(FloatMode::ieee,
                  [&] { (options.describe ? describe : write)(context, options, notes); });
  print_notes(context, notes);
  return 0;
}

}  // namespace retrobump::commands
