#include "players/direct3d/list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "formats/little_endian.hpp"
#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/register_word.hpp"
#include "raster/error.hpp"

namespace retrobump::players::direct3d {
namespace {

using embm::BumpFormat;

/// D3DRENDERSTATETYPE.
enum class RenderState {
  has_perspective = 4,
  tests_depth = 7,
  writes_depth = 14,
  tests_alpha,
  source_factor = 19,
  destination_factor,
  cull = 22,
  depth_test,
  alpha_reference,
  alpha_test,
  dithers,
  blends,
  has_lighting = 137,
};

/// D3DTEXTURESTAGESTATETYPE.
enum class StageState {
  colour_operation = 1,
  first_colour,
  second_colour,
  alpha_operation,
  first_alpha,
  second_alpha,
  m00,
  m01,
  m10,
  m11,
  coordinates,
  wrap_u = 13,
  wrap_v,
  magnify = 16,
  minify,
  mip_filter,
  lod_bias,
  luminance_scale = 22,
  luminance_offset,
};

/// The flags of a DDPIXELFORMAT.
constexpr std::uint32_t kHasAlpha = 1, kIsColour = 0x40, kIsDepth = 0x400;
constexpr std::uint32_t kHasLuminance = 0x40000, kIsBump = 0x80000;

Words surface_format(std::uint32_t flags, std::uint32_t bits, std::array<std::uint32_t, 4> masks) {
  return {32, flags, 0, bits, masks[0], masks[1], masks[2], masks[3]};
}

Words surface_format(const PixelLayout& layout) {
  return surface_format(kIsColour | (layout[kAlpha] > 0 ? kHasAlpha : 0),
                        8 * bytes_per_pixel(layout),
                        {mask_of(layout, kRed), mask_of(layout, kGreen), mask_of(layout, kBlue),
                         mask_of(layout, kAlpha)});
}

Words surface_format(BumpFormat format) {
  switch (format) {
    case BumpFormat::v8u8: return surface_format(kIsBump, 16, {0xff, 0xff00});
    case BumpFormat::l6v5u5:
      return surface_format(kIsBump | kHasLuminance, 16, {0x1f, 0x3e0, 0xfc00});
    default: return surface_format(kIsBump | kHasLuminance, 32, {0xff, 0xff00, 0xff0000});
  }
}

/// The depth buffers to try, the nearest to the trace's first. Drivers of the period may insist on
/// one as wide as the target.
std::vector<Words> depth_formats(int bits) {
  std::vector<Words> formats{
      surface_format(kIsDepth, 16, {0, 0xffff}), surface_format(kIsDepth, 32, {0, 0xffffff00}),
      surface_format(kIsDepth, 32, {0, 0x00ffffff}), surface_format(kIsDepth, 32, {0, 0xffffffff})};
  if (bits > 16) std::ranges::rotate(formats, formats.begin() + 1);
  return formats;
}

/// The inverse of embm::decode_bump_map().
std::uint32_t bump_word(BumpFormat format, Argb texel) {
  return embm::pack_bump_texel(format, channel_of(texel, kBlue) - embm::kSignedBias,
                               channel_of(texel, kGreen) - embm::kSignedBias,
                               channel_of(texel, kRed));
}

bool has_five_bit_offsets(const MipChain& texture) {
  const auto survives = [](Argb texel) {
    const embm::BumpTexel narrow = embm::decode_bump_texel(
        BumpFormat::l6v5u5, static_cast<int>(bump_word(BumpFormat::l6v5u5, texel)));
    return first_lane(narrow.du) + embm::kSignedBias == channel_of(texel, kBlue) &&
           first_lane(narrow.dv) + embm::kSignedBias == channel_of(texel, kGreen);
  };
  return std::ranges::all_of(texture.images(), [&](const Image<Argb>& level) {
    return std::ranges::all_of(level.pixels, survives);
  });
}

/// A written trace has every bump map in the widest format, which a card may lack. So a luminance
/// that is not used is left out, and one that is may lose two bits as a last resort.
std::vector<BumpFormat> bump_formats_for(const Stage& stage) {
  if (stage.format == "l6v5u5") return {BumpFormat::l6v5u5};
  if (stage.format == "v8u8" || stage.colour == TextureOperation::bump) return {BumpFormat::v8u8};
  if (!has_five_bit_offsets(*stage.sampling.texture)) return {BumpFormat::x8l8v8u8};
  return {BumpFormat::x8l8v8u8, BumpFormat::l6v5u5};
}

bool is_bump(const Stage& stage) {
  return stage.colour == TextureOperation::bump ||
         stage.colour == TextureOperation::bump_with_luminance;
}

class ListWriter {
 public:
  explicit ListWriter(const Picture& picture) : picture_(&picture) {
    // Cards of the period may refuse a target with alpha, so it has none unless a blend reads it.
    const auto reads_alpha = [](Factor factor) {
      return factor == Factor::destination_alpha || factor == Factor::inverse_destination_alpha ||
             factor == Factor::source_alpha_saturate;
    };
    const bool needs_alpha = std::ranges::any_of(picture.draws, [&](const Draw& draw) {
      return reads_alpha(draw.source_factor) || reads_alpha(draw.destination_factor);
    });
    const Bitmap file{picture.size, without_alpha(picture.layout)};
    const auto width = static_cast<std::uint32_t>(picture.size.width);

    list.add(Operation::screen, {640, 480, 8 * file.pixel_bytes()});
    list.add(Operation::target, {width, static_cast<std::uint32_t>(picture.size.height)},
             surface_format(needs_alpha ? picture.layout : file.layout));
    for (const Words& format : depth_formats(picture.depth_bits))
      list.add(Operation::device, {}, format);
    list.add(Operation::begin, {picture.clear_colour});
    set(RenderState::has_lighting, false);
    set(RenderState::has_perspective, true);
    set(RenderState::tests_depth, true);
    set(RenderState::dithers, picture.dithers);
    for (const Draw& draw : picture.draws) {
      set_state(draw);
      send_triangles(draw);
    }
    const std::string header = file.header();
    list.add(
        Operation::save,
        {width * file.pixel_bytes(), file.row_bytes(), static_cast<std::uint32_t>(header.size())},
        words_of(header));
  }

  CommandList list;

 private:
  /// Adds a command unless it would change nothing.
  void change(Operation operation, std::array<std::uint32_t, 2> which, std::uint32_t value,
              Arguments arguments) {
    const auto [entry, is_new] = held_.try_emplace({operation, which}, value);
    if (std::exchange(entry->second, value) != value || is_new) list.add(operation, arguments);
  }

  void set(RenderState state, auto value) {
    change(Operation::render_state, {at_bit(0, state)}, at_bit(0, value),
           {at_bit(0, state), at_bit(0, value)});
  }

  void set(std::uint32_t stage, StageState state, auto value) {
    change(Operation::stage_state, {stage, at_bit(0, state)}, at_bit(0, value),
           {stage, at_bit(0, state), at_bit(0, value)});
  }

  void set(std::uint32_t stage, StageState state, float value) {
    set(stage, state, std::bit_cast<std::uint32_t>(value));
  }

  void bind(std::uint32_t stage, std::uint32_t texture) {
    change(Operation::bind, {stage}, texture, {stage, texture});
  }

  void add_texture(std::uint32_t number, const MipChain& texture, const Words& format,
                   FunctionRef<std::uint32_t(Argb)> word_of) {
    const bool is_wide = format[3] == 32;
    std::string bytes;
    append_words<std::uint32_t>(bytes, format);
    for (const Image<Argb>& level : texture.images()) {
      for (const Argb texel : level.pixels) {
        is_wide ? append_words(bytes, {word_of(texel)})
                : append_words(bytes, {static_cast<std::uint16_t>(word_of(texel))});
      }
    }
    const Size size = texture.shape.size_at(0);
    list.add(Operation::texture,
             {number, at_bit(0, size.width) | at_bit(16, size.height),
              at_bit(0, texture.last_level + 1)},
             words_of(bytes));
  }

  /// Sends the texture at its first use.
  std::uint32_t number_of_texture(const Stage& stage) {
    constexpr std::size_t kMostTextures = 4095;
    const MipChain& texture = *stage.sampling.texture;
    const auto [entry, is_new] = textures_.try_emplace(
        {&texture, stage.colour == TextureOperation::bump}, textures_.size() + 1);
    const std::uint32_t number = entry->second;
    if (!is_new) return number;
    if (number > kMostTextures)
      throw Error(fmt::format("the player holds at most {} textures", kMostTextures));
    if (is_bump(stage)) {
      for (const BumpFormat format : bump_formats_for(stage)) {
        add_texture(number, texture, surface_format(format),
                    [&](Argb texel) { return bump_word(format, texel); });
      }
      return number;
    }
    const PixelLayout layout = stage.format == "rgb565"     ? kRgb565
                               : stage.format == "argb1555" ? kArgb1555
                               : stage.format == "argb4444" ? kArgb4444
                                                            : kArgb8888;
    add_texture(number, texture, surface_format(layout),
                [&](Argb texel) { return from_argb(texel, layout); });
    return number;
  }

  void set_operations(std::uint32_t index, TextureOperation colour, TextureOperation alpha) {
    constexpr int kCurrent = 1;
    constexpr int kTexel = 2;
    using enum StageState;
    set(index, colour_operation, colour);
    set(index, alpha_operation, alpha);
    for (const StageState state : {first_colour, first_alpha}) set(index, state, kTexel);
    for (const StageState state : {second_colour, second_alpha}) set(index, state, kCurrent);
  }

  void set_stage(std::uint32_t index, const Stage& stage) {
    constexpr int kRepeat = 1;
    constexpr int kClamp = 3;
    using enum StageState;
    const embm::TextureStage& sampling = stage.sampling;
    bind(index, number_of_texture(stage));
    set_operations(index, stage.colour, stage.alpha);
    set(index, coordinates, index);
    set(index, wrap_u, sampling.sampler.wrap_u == Wrap::clamp ? kClamp : kRepeat);
    set(index, wrap_v, sampling.sampler.wrap_v == Wrap::clamp ? kClamp : kRepeat);
    for (const StageState state : {magnify, minify})
      set(index, state, sampling.sampler.filter == Filter::nearest ? 1 : 2);
    set(index, mip_filter, sampling.texture->last_level == 0 ? 1 : sampling.is_trilinear ? 3 : 2);
    set(index, lod_bias, stage.lod_bias);
    if (!is_bump(stage)) return;
    set(index, m00, stage.matrix.m00);
    set(index, m01, stage.matrix.m01);
    set(index, m10, stage.matrix.m10);
    set(index, m11, stage.matrix.m11);
    set(index, luminance_scale, stage.luminance.scale);
    set(index, luminance_offset, stage.luminance.offset);
  }

  void set_state(const Draw& draw) {
    std::uint32_t index = 0;
    for (const Stage& stage : draw.stages) set_stage(index++, stage);
    // With its first stage disabled, Direct3D gives the diffuse colour.
    bind(index, 0);
    set_operations(index, TextureOperation::disable, TextureOperation::disable);
    // These enumerations are Direct3D's, less one.
    set(RenderState::cull, at_bit(0, draw.cull) + 1);
    set(RenderState::depth_test, at_bit(0, draw.depth_test) + 1);
    set(RenderState::alpha_test, at_bit(0, draw.alpha_test) + 1);
    set(RenderState::alpha_reference, draw.alpha_reference);
    set(RenderState::tests_alpha, draw.alpha_test != Comparison::always);
    set(RenderState::writes_depth, draw.writes_depth);
    set(RenderState::blends,
        draw.source_factor != Factor::one || draw.destination_factor != Factor::zero);
    set(RenderState::source_factor, draw.source_factor);
    set(RenderState::destination_factor, draw.destination_factor);
  }

  void append_vertex(Words& words, const Draw& draw, std::uint32_t vertex) const {
    const auto append = [&](float value) { words.push_back(std::bit_cast<std::uint32_t>(value)); };
    const auto [x, y, z, inverse_w] = draw.triangles.positions[vertex];
    // Direct3D has the centres of pixels at whole numbers.
    for (const float value : {x - 0.5F, y - 0.5F, z, inverse_w}) append(value);
    Argb colour = 0;
    for (const Channel channel : kAllChannels) {
      const float level = draw.diffuse[channel].at(vertex) * (255 / picture_->white);
      colour |= at_bit(8 * channel, std::lround(level > 0 ? std::min(level, 255.0F) : 0));
    }
    words.push_back(colour);
    for (const Stage& stage : draw.stages) {
      append(stage.sampling.u.at(vertex));
      append(stage.sampling.v.at(vertex));
    }
  }

  void send_triangles(const Draw& draw) {
    constexpr std::uint32_t kPositionAndDiffuse = 0x44;
    constexpr std::size_t kMostAtOnce = 4096;
    for (std::span rest = draw.triangles.list; !rest.empty();) {
      const std::span batch = rest.first(std::min(rest.size(), kMostAtOnce));
      rest = rest.subspan(batch.size());
      Words vertices;
      for (const Triangle& triangle : batch) {
        for (const std::uint32_t corner : triangle.corners) append_vertex(vertices, draw, corner);
      }
      list.add(Operation::draw,
               {kPositionAndDiffuse | at_bit(8, draw.stages.size()), at_bit(0, 3 * batch.size())},
               vertices);
    }
  }

  const Picture* picture_;
  std::map<std::pair<Operation, std::array<std::uint32_t, 2>>, std::uint32_t> held_;
  /// A bump map is sent apart for stages that do not use its luminance.
  std::map<std::pair<const MipChain*, bool>, std::uint32_t> textures_;
};

}  // namespace

CommandList list_for(const Picture& picture) {
  constexpr int kLargestTarget = 2048;
  if (std::max(picture.size.width, picture.size.height) > kLargestTarget) {
    throw Error(
        fmt::format("these cards draw at most {0}x{0} pixels; make it smaller", kLargestTarget));
  }
  return ListWriter(picture).list;
}

}  // namespace retrobump::players::direct3d
