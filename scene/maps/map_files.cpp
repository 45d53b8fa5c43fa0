#include "scene/maps/map_files.hpp"

#include <fmt/core.h>

#include <array>

#include "formats/dds_picture.hpp"
#include "formats/files.hpp"
#include "formats/png.hpp"
#include "raster/error.hpp"
#include "scene/maps/map_reading.hpp"
#include "scene/maps/normal_picture.hpp"
#include "scene/maps/shrink.hpp"
#include "scene/maps/texel_picture.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;

TextureFile read_raw(const fs::path& path, std::string_view bytes, const MapOptions& options,
                     Notes& notes) {
  TextureFile texture =
      read_raw_texels(bytes, options.raw_size, options.raw_order == TexelOrder::twiddled);
  if (options.raw_order.value_or(TexelOrder::detect) != TexelOrder::detect) return texture;
  const Size size = texture.levels.front().size;
  if (!texture.is_twiddled && fit(size, {.largest = kMaxTextureFileSide}) == size) {
    TextureFile twiddled = read_raw_texels(bytes, size, true);
    const auto roughness = [](const TextureFile& file) {
      return roughness_of({file.kind, file.levels});
    };
    if (roughness(twiddled) <= roughness(texture)) texture = std::move(twiddled);
  }
  notes.push_back(fmt::format(
      "{}: having no header, it is read as {}x{} PowerVR bump texels, {}; raw-size and raw-order "
      "say otherwise",
      path.string(), size.width, size.height, texture.is_twiddled ? "twiddled" : "in rows"));
  return texture;
}

/// So that pixels from elsewhere are read as any picture's are.
template <class Pixel>
ImageFile as_picture(const fs::path& path, const Image<Pixel>& image) {
  return {path.string(), encode_png(image)};
}

std::variant<ImageFile, TextureFile> open(const fs::path& path, MapSlot slot,
                                          const MapOptions& options, Notes& notes) {
  std::string bytes = read_file(path);
  if (is_png(bytes) || naming(path.string(), [&] { return is_dds_picture(bytes); })) {
    ImageFile picture(path.string(), std::move(bytes));
    if (auto texture = slot == MapSlot::height ? std::nullopt : read_texel_picture(picture))
      return std::move(*texture);
    return picture;
  }
  const std::string extension = extension_of(path);
  const auto named = extension == ".r16" ? Container::raw : container_for_extension(extension);
  const bool has_raw_options =
      options.raw_size || options.raw_order.value_or(TexelOrder::detect) != TexelOrder::detect;
  const bool is_raw = named ? named == Container::raw : has_raw_options && !is_image_file(path);
  if (container_of(bytes) || (named && !is_raw))
    return naming(path.string(), [&] { return read_texture(bytes); });
  if (!is_raw) return ImageFile(path.string(), std::move(bytes));
  const bool has_heights = options.raw_order ? options.raw_order == TexelOrder::heights
                                             : slot == MapSlot::height || extension == ".r16";
  if (has_heights)
    return as_picture(
        path, naming(path.string(), [&] { return read_raw_heights(bytes, options.raw_size); }));
  return naming(path.string(), [&] { return read_raw(path, bytes, options, notes); });
}

std::string palette_beside(const fs::path& path) {
  for (const fs::path& palette : palette_names_for(path)) {
    if (std::error_code absent; fs::is_regular_file(palette, absent)) return read_file(palette);
  }
  return {};
}

/// Settles `reading.green`, given the test of the slopes that the `usual` way gives. Returns
/// whether that is the other way.
bool settle_green(const std::string& name, Green asked, Green usual, const CurlTest& test,
                  MapReading& reading, Notes& notes) {
  const Green other = usual == Green::up ? Green::down : Green::up;
  const bool slopes_disagree = test.is_clear && test.agreement < 0;
  reading.green = asked != Green::detect ? asked : slopes_disagree ? other : usual;
  reading.green_is_clear = test.is_clear && (reading.green == other) == slopes_disagree;
  if (asked == Green::detect && slopes_disagree) {
    notes.push_back(fmt::format(
        "{}: read with green{} pointing {}, as its slopes show; an inverted red channel looks the "
        "same, so if bumps seem to be dents, set red to left",
        name, usual == Green::up ? "" : " (its second axis)", other == Green::up ? "up" : "down"));
  }
  return reading.green == other;
}

float sign_of(Red red) { return red == Red::right ? 1 : -1; }

Image<std::uint16_t> heights_in(const Image<DeepColour>& picture, std::optional<Channel> channel) {
  constexpr std::array kPlaces{2, 1, 0, 3};  // of each Channel in a DeepColour
  return map_pixels(picture, [=](DeepColour colour) {
    return channel ? colour[kPlaces[*channel]] : luminance_of(colour);
  });
}

MapReading read_heights(MapContent content, Image<std::uint16_t> greys) {
  if (auto half = emboss_half_of(greys))
    return {MapContent::bump_texels, Relief(BumpTexels{TexelKind::emboss, {std::move(*half)}})};
  return {content, Relief(std::move(greys))};
}

/// What to say when a picture is not simply what its slot says.
std::string remark_on(MapContent content, MapSlot slot, bool is_read_as_normals) {
  const bool has_normals = holds_tangent_normals(content);
  if (content == MapContent::srgb_normals && is_read_as_normals)
    return "its normals were saved through the sRGB curve, which is undone; save them as linear "
           "data";
  if (content == MapContent::colours && slot == MapSlot::bump)
    return "it is a colour picture, so its brightness is read as a height map";
  if (content == MapContent::object_space_normals && slot != MapSlot::height) {
    return is_read_as_normals
               ? "it looks like an object-space normal map, but is read as a tangent-space one"
               : "";
  }
  if (slot == MapSlot::bump) {
    return fmt::format("it holds a {} map, going by its colours",
                       is_read_as_normals ? "normal" : "height");
  }
  if (slot == MapSlot::height) {
    if (content == MapContent::object_space_normals)
      return "it looks like an object-space normal map, but its brightness is read as heights";
    return has_normals ? "it looks like a normal map, but its brightness is read as heights" : "";
  }
  if (has_normals) return {};
  return content == MapContent::greys
             ? "it is grey, but is read as normals; if it holds heights, give it as a height map"
             : "it does not look like a tangent-space normal map, but is read as one";
}

MapReading read_picture(const ImageFile& file, MapSlot slot, const MapOptions& options,
                        int largest_side, Notes& notes) {
  const bool is_only_grey = slot != MapSlot::normal && file.is_grey() && !file.has_alpha() &&
                            options.height_channel != kAlpha;
  auto picture = is_only_grey ? Image<DeepColour>() : read_shrunk<DeepColour>(file, largest_side);
  const MapContent content =
      is_only_grey ? MapContent::greys : content_of(picture, slot == MapSlot::normal);
  if (slot == MapSlot::normal && content == MapContent::greys) {
    // An emboss pair is a period texture, which fits any slot.
    MapReading pair = read_heights(content, heights_in(picture, std::nullopt));
    if (pair.content == MapContent::bump_texels) return pair;
  }
  const bool is_read_as_normals =
      slot == MapSlot::bump ? holds_tangent_normals(content) : slot == MapSlot::normal;
  const std::string remark = remark_on(content, slot, is_read_as_normals);
  if (!remark.empty() && !(slot == MapSlot::height && options.height_channel))
    notes.push_back(fmt::format("{}: {}", file.name(), remark));

  if (!is_read_as_normals) {
    if (content == MapContent::object_space_normals && slot != MapSlot::height) return {content};
    return read_heights(content, is_only_grey ? read_shrunk<std::uint16_t>(file, largest_side)
                                              : heights_in(picture, options.height_channel));
  }
  MapReading reading{content};
  const NormalPicture normals(picture, content, file.has_16_bits());
  Image<glm::vec2> slopes = normals.slopes(sign_of(options.red));
  if (settle_green(file.name(), options.green, Green::up, normals.curl_test(sign_of(options.red)),
                   reading, notes)) {
    for (glm::vec2& slope : slopes.pixels) slope.y = -slope.y;
  }
  reading.relief = Relief(std::move(slopes));
  reading.picture = std::move(picture);
  return reading;
}

MapReading read_texels(const std::string& name, const TextureFile& texture,
                       const MapOptions& options, Notes& notes) {
  Green usual = Green::down;
  Green asked = options.green;
  if (const auto maker = options.convention; maker && could_make(*maker, texture)) {
    // A converter of normal maps keeps whichever way its input had.
    if (takes_normals(*maker) || maker == Convention::pvrtex_bumpmap) usual = Green::up;
    if (!takes_normals(*maker) && asked == Green::detect) asked = usual;
  }

  MapReading reading{MapContent::bump_texels};
  BumpTexels texels{
      texture.kind, texture.levels, {sign_of(options.red), usual == Green::up ? -1 : 1}};
  const CurlTest test(texels.size(),
                      [&](int y, std::span<glm::vec2> row) { texels.read_slopes(y, row); });
  if (settle_green(name, asked, usual, test, reading, notes)) texels.axes.y = -texels.axes.y;
  reading.relief = Relief(std::move(texels));
  return reading;
}

Relief relief_from(const std::string& name, MapReading reading, Notes& notes) {
  if (reading.relief) return std::move(*reading.relief);
  if (reading.content == MapContent::colours) {
    throw Error(fmt::format(
        "{}: it is a colour texture, not a bump map; give it as the base map, or convert it to PNG",
        name));
  }
  notes.push_back(fmt::format(
      "{}: it is an object-space normal map, which no model takes, so the surface is drawn level; "
      "bake it in tangent space",
      name));
  return {};
}

}  // namespace

std::vector<fs::path> palette_names_for(const fs::path& texture) {
  return {texture.string() + ".pal", fs::path(texture).replace_extension(".pvp"),
          fs::path(texture).replace_extension(".PVP")};
}

MapFile::MapFile(fs::path file_path, const MapOptions& options, Notes& notes, MapSlot slot)
    : path(std::move(file_path)), contents(open(path, slot, options, notes)) {}

Size MapFile::size() const {
  return picture() != nullptr ? picture()->size() : texture()->levels.front().size;
}

Image<Argb> MapFile::colours() const {
  if (picture() != nullptr) return read_colour_map(*picture());
  const std::string palette_file =
      texture()->kind >= TexelKind::palette4 ? palette_beside(path) : "";
  return naming(path.string(), [&] { return colours_of(*texture(), palette_file); });
}

MapReading read_map(const MapFile& file, MapSlot slot, const MapOptions& options, int largest_side,
                    Notes& notes) {
  if (file.picture() != nullptr)
    return read_picture(*file.picture(), slot, options, largest_side, notes);
  if (holds_bumps(file.texture()->kind))
    return read_texels(file.path.string(), *file.texture(), options, notes);
  // A texture of colours gives bumps only to someone who says what they are.
  if (slot == MapSlot::bump) return {MapContent::colours};
  notes.push_back(
      fmt::format("{}: it is a colour texture, not a bump texture, and is read as a picture",
                  file.path.string()));
  return read_picture(as_picture(file.path, file.colours()), slot, options, largest_side, notes);
}

Relief read_relief(const fs::path& path, MapSlot slot, const MapOptions& options, Notes& notes) {
  const MapFile file(path, options, notes, slot);
  return relief_from(path.string(), read_map(file, slot, options, kLargestMapSide, notes), notes);
}

Relief read_relief(const ImageFile& file, MapSlot slot, const MapOptions& options, Notes& notes) {
  return relief_from(file.name(), read_picture(file, slot, options, kLargestMapSide, notes), notes);
}

Image<Argb> read_colour_map(const fs::path& path) {
  Notes ignored;  // only raw texels draw one, and they hold no colours
  // A picture stays one in the height slot, and a file with no header is left to be refused.
  return MapFile(path, {.raw_order = TexelOrder::detect}, ignored, MapSlot::height).colours();
}

Image<Argb> read_colour_map(const ImageFile& file) {
  return read_shrunk<Argb>(file, kLargestMapSide);
}

}  // namespace retrobump
