#include "lab/convert/conversion.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/files.hpp"
#include "formats/png.hpp"
#include "hwmodels/map_formats.hpp"
#include "raster/error.hpp"
#include "scene/maps/texel_picture.hpp"

namespace retrobump::lab {
namespace {

TexelKind kind_of(Product product) {
  switch (product) {
    case Product::v8u8: return TexelKind::v8u8;
    case Product::l6v5u5: return TexelKind::l6v5u5;
    case Product::x8l8v8u8: return TexelKind::x8l8v8u8;
    default: return TexelKind::angles;
  }
}

int byte_of(std::uint16_t level) { return (level + 128) / 257; }

/// A whole texture as a converter of the period makes it. The largest level is the converter's;
/// each smaller one is converted afresh from the halved input, as pvrtex does.
TexelLevels convert_as(Convention converter, const BumpEncoding& encoding, const Image<Argb>& input,
                       bool is_mipmapped) {
  TexelLevels levels;
  for (const Image<Argb>& level :
       is_mipmapped ? colour_levels(input, input.size) : std::vector{input}) {
    levels.push_back(generate_image(
        level.size, [&](int x, int y) { return encoding.texel_by(converter, level, x, y); }));
  }
  return levels;
}

class Converter {
 public:
  Converter(const Registry& registry, const MapFile& input, const ConversionRequest& request,
            Notes& notes)
      : registry_(&registry), input_(&input), request_(request), notes_(&notes), reading_(read()) {
    if (reading_.relief) reading_.relief->strength = request.strength;
  }

  Conversion run() {
    const Product product = request_.product.value_or(usual_product());
    if (request_.container && product == Product::colour)
      return colour_texture(*request_.container);
    if (request_.container) return texture(product, *request_.container);
    if (converter() || request_.mipmaps || !request_.twiddles)
      fail("--convention, --mipmaps and --no-twiddle are for writing textures; leave them out");
    const auto picture = [&](const auto& image) {
      return Conversion{reading_.content, product, image.size, 1, encode_png(image)};
    };
    switch (product) {
      case Product::height: return picture(heights(picture_size()));
      case Product::normal: return picture(normals(picture_size()));
      case Product::emboss: return picture(emboss_pair());
      case Product::colour: return picture(resample_colours(input_->colours(), picture_size()));
      default: return texel_picture();
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{}: {}", input_->path.string(), cause));
  }
  void note(std::string_view text) const {
    notes_->push_back(fmt::format("{}: {}", input_->path.string(), text));
  }

  /// A convention describes the input if it could have made that, and otherwise the output.
  [[nodiscard]] std::optional<Convention> converter() const {
    const Convention named = request_.map.convention.value_or(Convention::retrobump);
    const bool made_input = input_->texture() != nullptr && could_make(named, *input_->texture());
    if (named == Convention::retrobump || made_input) return std::nullopt;
    return named;
  }
  [[nodiscard]] bool converter_takes_normals() const {
    return takes_normals(converter().value_or(Convention::retrobump));
  }

  /// Whether the surface is to be any other than the file holds.
  [[nodiscard]] bool is_altered() const {
    const Green usual = input_->texture() != nullptr ? Green::down : Green::up;
    return request_.strength != 1 || request_.map.red != Red::right ||
           (request_.map.green != Green::detect && request_.map.green != usual);
  }

  [[nodiscard]] MapReading read() const {
    if (request_.product == Product::colour) return {MapContent::colours};
    MapSlot slot = request_.from;
    MapOptions options = request_.map;
    // Those tools guess at nothing.
    if (converter_takes_normals() && input_->picture() != nullptr && slot != MapSlot::height) {
      slot = MapSlot::normal;
      if (options.green == Green::detect) options.green = Green::up;
    }
    if (converter() == Convention::dcbumpgen || converter() == Convention::pvrtex_bumpmap)
      options.height_channel = kRed;
    const int largest = request_.container ? kLargestMapSide : kLargestConvertedSide;
    return read_map(*input_, slot, options, largest, *notes_);
  }

  [[nodiscard]] const Relief& relief() const {
    if (reading_.relief) return *reading_.relief;
    fail(reading_.content == MapContent::colours
             ? "it is a colour texture, not a bump map; convert it to PNG to see it"
             : "it is an object-space normal map, which no chip takes; bake it in tangent space");
  }

  [[nodiscard]] Product usual_product() const {
    const TextureFile* source = input_->texture();
    const bool has_offsets = source != nullptr && holds_offsets(source->kind);
    const auto first_that = [](const auto& is_wanted) {
      auto product = Product::pvr;
      while (!is_wanted(product)) product = static_cast<Product>(static_cast<int>(product) + 1);
      return product;
    };
    if (request_.container == Container::dds && has_offsets)
      return first_that([&](Product each) { return kind_of(each) == source->kind; });
    if (request_.container)
      return first_that([&](Product each) { return container_of(each) == request_.container; });
    if (source == nullptr) {
      if (extension_of(input_->path) == ".dds" && reading_.content == MapContent::colours &&
          request_.from == MapSlot::bump)
        return Product::colour;
      const bool is_height_map = relief().has_heights() && relief().texels() == nullptr;
      return is_height_map ? Product::normal : Product::height;
    }
    if (!holds_bumps(source->kind) && !reading_.relief) return Product::colour;
    if (!holds_bumps(source->kind))
      return relief().has_heights() ? Product::normal : Product::height;
    const bool is_shown = source->container == Container::png;
    return has_offsets && !is_shown && !is_altered() && !request_.size ? Product::texels
                                                                       : Product::normal;
  }

  [[nodiscard]] Size nearest_size(TextureLimits limits) const {
    return fit(request_.size.value_or(reading_.relief ? reading_.relief->size() : input_->size()),
               limits);
  }

  /// The size asked for, or else the allowed one nearest to the input's.
  [[nodiscard]] Size size_within(TextureLimits limits) const {
    const Size size = nearest_size(limits);
    const std::string rule = describe(limits);
    if (request_.size && size != request_.size)
      fail(fmt::format("the sides of this texture must be {}; choose another --size", rule));
    if (!request_.size && size != source_size()) {
      note(fmt::format("resampled to {}x{}, since the sides must be {}", size.width, size.height,
                       rule));
    }
    return size;
  }

  [[nodiscard]] Size source_size() const {
    return reading_.content == MapContent::bump_texels ? relief().size() : input_->size();
  }

  [[nodiscard]] Size picture_size() const {
    if (request_.size) return *request_.size;
    const Size size = reading_.relief ? reading_.relief->size() : input_->size();
    if (size != source_size())
      note(fmt::format("shrunk to {}x{}, the most that is written", size.width, size.height));
    return size;
  }

  /// At the depth that the models give a height map, unless that would pass white.
  [[nodiscard]] Image<std::uint16_t> heights(Size size) const {
    constexpr float kOvershoot = 1.001F;  // rounding alone must not rescale a map
    constexpr float kDark = 0.125F;
    const Image<float> found = relief().heights(size);
    const ValueRange range = range_of(found);
    const float black = std::min(range.lowest, 0.0F);
    const float depth = (range.highest - black) / kStandardDepth;
    if (depth > kOvershoot) {
      note(
          fmt::format("its heights were squeezed to fit; give them a strength of {:.3g} to "
                      "restore their depth",
                      depth));
    } else if (depth > 0 && depth < kDark && !relief().has_heights()) {
      note(
          fmt::format("its heights are shallow, so they look dark; --strength {:.3g} fills the "
                      "range",
                      request_.strength / depth));
    }
    const float scale = 65535 / (kStandardDepth * (depth > kOvershoot ? depth : 1));
    return map_pixels(found, [=](float height) {
      return static_cast<std::uint16_t>(std::min((height - black) * scale + 0.5F, 65535.0F));
    });
  }

  /// Green points up. Heights have no ways of their own, so then the options choose the output's.
  [[nodiscard]] Image<Argb> normals(Size size) const {
    const bool chooses = relief().has_heights();
    const glm::vec3 half(chooses && request_.map.red == Red::left ? -0.5F : 0.5F,
                         chooses && request_.map.green == Green::down ? 0.5F : -0.5F, 0.5F);
    const auto encode = [=](glm::vec3 normal) { return to_argb(normal * half + 0.5F); };
    const BumpTexels* texels = relief().texels();
    if (texels == nullptr || chooses || size != texels->size() || request_.strength != 1)
      return std::move(relief().normal_levels(size, encode, 1).front());
    // Going by way of slopes would lose the steepest texels.
    return map_pixels(texels->levels.front(),
                      [&](std::uint32_t texel) { return encode(texels->normal_of(texel)); });
  }

  /// That of the first model that has one.
  [[nodiscard]] BumpEncoding encoding_of(TexelKind kind) const {
    for (const Model& model : registry_->models) {
      if (model.map_formats == nullptr) continue;
      for (const BumpEncoding& encoding : model.map_formats().bumps) {
        if (encoding.kind == kind) return encoding;
      }
    }
    fail(fmt::format("no model takes {} texels; choose another --to", name_of(kind)));
  }

  [[nodiscard]] Image<std::uint8_t> emboss_pair() const {
    const BumpEncoding encoding = encoding_of(TexelKind::emboss);
    return encoding.picture_of(map_pixels(
        heights(size_within(encoding.limits)),
        [](std::uint16_t height) { return static_cast<std::uint8_t>(byte_of(height)); }));
  }

  [[nodiscard]] Conversion texel_picture() const {
    const BumpTexels* texels = relief().texels();
    if (texels == nullptr || input_->texture() == nullptr)
      fail("it is not a bump texture, so it has no texels to show; choose another --to");
    if (is_altered() || request_.size)
      fail("texels are shown as they are; to change them, choose --to normal");
    return {reading_.content, Product::texels, texels->size(), 1, encode_texel_picture(*texels)};
  }

  /// What a named converter would be given: the file's own pixels, if they are of its kind.
  [[nodiscard]] Image<Argb> converter_input(Size size) const {
    if (!converter_takes_normals()) {
      return map_pixels(heights(size),
                        [](std::uint16_t height) -> Argb { return byte_of(height) * 0x010101; });
    }
    if (reading_.picture.empty() || is_altered()) return normals(size);
    return resample_colours(map_pixels(reading_.picture,
                                       [](DeepColour c) -> Argb {
                                         return byte_of(c[0]) << 16 | byte_of(c[1]) << 8 |
                                                byte_of(c[2]);
                                       }),
                            size);
  }

  [[nodiscard]] TexelLevels levels_of(const BumpEncoding& encoding, Size size,
                                      bool is_mipmapped) const {
    const TexelKind kind = *encoding.kind;
    if (const auto convention = converter()) {
      if (makes_offsets(*convention) != holds_offsets(kind)) {
        fail(fmt::format("that converter does not make {} texels; choose another --convention",
                         name_of(kind)));
      }
      return convert_as(*convention, encoding, converter_input(size), is_mipmapped);
    }
    const BumpTexels* own = relief().texels();
    if (own == nullptr || own->kind != kind || own->size() != size || is_altered())
      return encoding.encode(relief(), size, is_mipmapped);

    // Only the container changes, so the texels are kept, and missing levels share their axes.
    TexelLevels levels = own->levels;
    const std::size_t wanted = level_count(size, is_mipmapped);
    if (levels.size() < wanted) {
      const TexelLevels made =
          encoding.encode(Relief(BumpTexels{kind, {levels.front()}}), size, is_mipmapped);
      levels.insert(levels.end(), made.begin() + std::ssize(levels), made.end());
    }
    levels.resize(wanted);
    return levels;
  }

  /// A PowerVR texture keeps its shape, and goes without mip levels if it must.
  [[nodiscard]] bool wants_mipmaps(Container container, TextureLimits limits) const {
    if (container == Container::dds) return request_.mipmaps.value_or(true);
    if (request_.mipmaps == true && !request_.twiddles)
      fail("texels in rows cannot have mip levels; leave out --mipmaps or --no-twiddle");
    const Size size = nearest_size(limits);
    return request_.mipmaps.value_or(container != Container::raw && request_.twiddles &&
                                     size.width == size.height);
  }

  /// For PowerVR, in RGB565, or in ARGB4444 if the picture has alpha.
  [[nodiscard]] Conversion colour_texture(Container container) const {
    const BumpEncoding encoding = encoding_of(TexelKind::angles);  // for the chip's limits
    const bool is_mipmapped = wants_mipmaps(container, encoding.limits);
    const Size size = size_within(is_mipmapped ? encoding.mipmap_limits : encoding.limits);
    const Image<Argb> colours = input_->colours();
    const bool has_alpha = !std::ranges::all_of(colours.pixels, is_opaque);
    std::vector<Image<Argb>> levels = colour_levels(colours, size);
    levels.resize(level_count(size, is_mipmapped));
    const auto pack = [=](Argb colour) -> std::uint32_t {
      return has_alpha ? from_argb(colour, kArgb4444) : round_to_565(colour);
    };
    const TextureFile file{container, has_alpha ? TexelKind::argb4444 : TexelKind::rgb565,
                           map_levels(levels, pack), request_.twiddles};
    return {reading_.content, Product::colour, size, levels.size(), write_texture(file)};
  }

  [[nodiscard]] Conversion texture(Product product, Container container) const {
    const bool is_dds = container == Container::dds;
    const bool asks_for_bumps =
        request_.from != MapSlot::bump || converter() || (is_dds && request_.product);
    if (reading_.content == MapContent::colours && reading_.relief && !asks_for_bumps) {
      fail(fmt::format(
          "it is a colour picture; give --from height to make bumps of its brightness{}",
          container < Container::raw ? ", or --to colour for a colour texture" : ""));
    }
    const bool has_ways = request_.map.green != Green::detect || request_.map.red != Red::right;
    if (has_ways && relief().has_heights() && !converter_takes_normals())
      fail("it holds heights, which have no red or green; leave out --red and --green");
    const TexelKind kind = kind_of(product);
    const BumpEncoding encoding = encoding_of(kind);
    const bool is_mipmapped = wants_mipmaps(container, encoding.limits);
    const Size size = size_within(is_mipmapped ? encoding.mipmap_limits : encoding.limits);
    if (container == Container::raw && size.width != size.height)
      note(fmt::format("raw texels keep no size; read them back with --raw-size {}x{}", size.width,
                       size.height));
    const TextureFile file{container, kind, levels_of(encoding, size, is_mipmapped),
                           !is_dds && request_.twiddles};
    return {reading_.content, product, size, file.levels.size(), write_texture(file)};
  }

  const Registry* registry_;
  const MapFile* input_;
  ConversionRequest request_;
  Notes* notes_;
  MapReading reading_;
};

}  // namespace

const std::vector<std::string_view>& product_names() {
  static const std::vector<std::string_view> kNames{"height", "normal", "texels", "colour",
                                                    "emboss", "pvr",    "dt",     "tex",
                                                    "raw",    "v8u8",   "l6v5u5", "x8l8v8u8"};
  return kNames;
}

std::optional<Container> container_of(Product product) {
  if (product >= Product::v8u8) return Container::dds;
  return container_for_extension(
      fmt::format(".{}", product_names().at(static_cast<std::size_t>(product))));
}

Conversion convert_map(const Registry& registry, const MapFile& input,
                       const ConversionRequest& request, Notes& notes) {
  return Converter(registry, input, request, notes).run();
}

}  // namespace retrobump::lab
