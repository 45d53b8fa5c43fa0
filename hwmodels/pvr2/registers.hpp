// The three control words of a polygon, and the settings that hold for a whole frame. Section
// numbers in this folder refer to docs/hardware/pvr2.md.
#pragma once

#include <array>
#include <cstdint>

#include "hwmodels/register_word.hpp"
#include "raster/simd/small_table.hpp"
#include "raster/units/compare.hpp"
#include "raster/units/footprints.hpp"

namespace retrobump::pvr2 {

inline constexpr int kTileSide = 32;

/// How many tiles a frame has across and down.
constexpr Size tiles_in(Size frame) {
  return {(frame.width + kTileSide - 1) / kTileSide, (frame.height + kTileSide - 1) / kTileSide};
}

/// What is dropped besides triangles whose determinant is within the threshold of zero.
enum class CullMode { none, small, negative, positive };

/// What a volume's last triangle does to the pixels that the volume touched (section 13).
enum class VolumeEnd { none, include, exclude };

struct IspWord : RegisterWord {
  static constexpr std::uint32_t kKeepDepth = 1 << 26;
  static constexpr std::uint32_t kTexture = 1 << 25;
  static constexpr std::uint32_t kOffset = 1 << 24;
  static constexpr std::uint32_t kGouraud = 1 << 23;
  static constexpr std::uint32_t k16BitUv = 1 << 22;
  static constexpr std::uint32_t kMipFromVertex = 1 << 20;
  /// What the TSP's arithmetic depends on, once the vertices are read.
  static constexpr std::uint32_t kShadingBits = kTexture | kOffset | kGouraud | kMipFromVertex;
  static constexpr std::uint32_t testing(Comparison depth, CullMode cull) {
    return at_bit(29, depth) | at_bit(27, cull);
  }

  [[nodiscard]] Comparison depth_test() const { return choice<Comparison>(31, 29); }
  [[nodiscard]] CullMode cull() const { return choice<CullMode>(28, 27); }
  [[nodiscard]] bool writes_depth() const { return (word & kKeepDepth) == 0; }
  [[nodiscard]] bool is_textured() const { return (word & kTexture) != 0; }
  [[nodiscard]] bool has_offset() const { return (word & kOffset) != 0; }
  [[nodiscard]] bool is_gouraud() const { return (word & kGouraud) != 0; }
  [[nodiscard]] bool has_16_bit_uv() const { return (word & k16BitUv) != 0; }
  [[nodiscard]] bool takes_mip_from_vertex() const { return (word & kMipFromVertex) != 0; }
  /// In a list of volumes. Codes 3 to 7 act as 0: GUESS.
  [[nodiscard]] VolumeEnd volume_end() const {
    return bits(31, 29) <= 2 ? choice<VolumeEnd>(31, 29) : VolumeEnd::none;
  }
};

/// Each odd code is the complement of the one before. "Other" is the destination for the source's
/// factor, and the reverse.
enum class BlendFactor {
  zero,
  one,
  other,
  inverse_other,
  source_alpha,
  inverse_source_alpha,
  destination_alpha,
  inverse_destination_alpha,
};

enum class Instruction { decal, modulate, decal_alpha, modulate_alpha };
enum class FilterMode { point, bilinear, trilinear_first, trilinear_second };
enum class FogMode { table, vertex, none, table_as_alpha };

/// What lies past a texture's edge along one axis.
enum class Addressing { repeat, flip, clamp };

struct TspWord : RegisterWord {
  static constexpr std::uint32_t kNoFog = 2 << 22;
  static constexpr std::uint32_t kUseAlpha = 1 << 20;
  static constexpr std::uint32_t blending(BlendFactor source, BlendFactor destination) {
    return at_bit(29, source) | at_bit(26, destination);
  }
  static constexpr std::uint32_t sampling(FilterMode filter, int mip_bias, TextureShape shape) {
    return at_bit(13, filter) | at_bit(8, mip_bias) | at_bit(3, shape.log2_width - 3) |
           at_bit(0, shape.log2_height - 3);
  }
  static constexpr std::uint32_t shading(Instruction instruction) { return at_bit(6, instruction); }

  [[nodiscard]] BlendFactor source_factor() const { return choice<BlendFactor>(31, 29); }
  [[nodiscard]] BlendFactor destination_factor() const { return choice<BlendFactor>(28, 26); }
  [[nodiscard]] bool source_is_secondary() const { return bit(25); }
  [[nodiscard]] bool destination_is_secondary() const { return bit(24); }
  /// Section 8.1.
  [[nodiscard]] bool sets_off_alpha_fault() const {
    return source_is_secondary() && destination_is_secondary() &&
           destination_factor() == BlendFactor::zero &&
           (source_factor() == BlendFactor::one || source_factor() == BlendFactor::source_alpha);
  }
  [[nodiscard]] FogMode fog() const { return choice<FogMode>(23, 22); }
  [[nodiscard]] bool clamps_colour() const { return bit(21); }
  [[nodiscard]] bool uses_alpha() const { return (word & kUseAlpha) != 0; }
  [[nodiscard]] bool ignores_texture_alpha() const { return bit(19); }
  [[nodiscard]] Addressing addressing_u() const { return addressing(bit(16), bit(18)); }
  [[nodiscard]] Addressing addressing_v() const { return addressing(bit(15), bit(17)); }
  [[nodiscard]] FilterMode filter() const { return choice<FilterMode>(14, 13); }
  [[nodiscard]] bool supersamples() const { return bit(12); }
  /// In quarters. A field of 0 acts as 4.
  [[nodiscard]] int mip_bias() const { return bits(11, 8) == 0 ? 4 : bits(11, 8); }
  [[nodiscard]] Instruction instruction() const { return choice<Instruction>(7, 6); }
  [[nodiscard]] TextureShape shape() const { return {3 + bits(5, 3), 3 + bits(2, 0)}; }

  static constexpr Addressing addressing(bool clamp, bool flip) {
    return clamp ? Addressing::clamp : flip ? Addressing::flip : Addressing::repeat;
  }
};

enum class TexelFormat { argb1555, rgb565, argb4444, yuv422, bump, palette4, palette8 };

/// The texture control word.
struct TextureWord : RegisterWord {
  /// Programs read decoded texels, so they do not depend on the address.
  static constexpr std::uint32_t kKeyBits = ~0U << 21;

  static constexpr TextureWord twiddled(TexelFormat format, std::uint32_t byte_address,
                                        bool is_mipmapped) {
    return {{at_bit(31, is_mipmapped) | at_bit(27, format) | byte_address / 8}};
  }

  [[nodiscard]] bool has_palette() const {
    return format() == TexelFormat::palette4 || format() == TexelFormat::palette8;
  }
  [[nodiscard]] int palette_bank() const { return bits(26, 21); }
  [[nodiscard]] bool is_twiddled() const { return !bit(26) || has_palette(); }
  /// Trilinear filters need only this, even where it selects no level.
  [[nodiscard]] bool has_mip_bit() const { return bit(31); }
  /// A texture in row order has one level and no code book, whatever these two bits say.
  [[nodiscard]] bool is_mipmapped() const { return has_mip_bit() && is_twiddled(); }
  [[nodiscard]] bool is_compressed() const { return bit(30) && is_twiddled(); }
  [[nodiscard]] TexelFormat format() const { return choice<TexelFormat>(29, 27); }
  [[nodiscard]] bool has_stride() const { return bit(25) && !is_twiddled(); }
  [[nodiscard]] std::uint32_t byte_address() const { return 8 * bits(20, 0); }
};

enum class List {
  opaque,         ///< All depth tests come first, then each visible pixel is shaded once.
  translucent,    ///< Blended triangle by triangle, in the order sent or sorted for each pixel.
  punch_through,  ///< Shaded from front to back, until a fragment passes the alpha test.
};

struct Polygon {
  [[nodiscard]] bool is_bump_mapped() const {
    return isp.is_textured() && texture_word.format() == TexelFormat::bump;
  }
  /// It gets the light word that an earlier polygon left (section 6).
  [[nodiscard]] bool takes_stale_light() const { return is_bump_mapped() && !isp.has_offset(); }
  [[nodiscard]] bool is_trilinear() const {
    return isp.is_textured() && texture_word.has_mip_bit() && tsp.filter() > FilterMode::bilinear;
  }
  bool operator==(const Polygon&) const = default;

  List list = List::opaque;
  IspWord isp;
  TspWord tsp;
  TextureWord texture_word;
};

/// Section 9.
enum class PackMode { krgb0555, rgb565, argb4444, argb1555, rgb888, krgb8888, argb8888 };

struct WriteOut {
  PackMode mode = PackMode::rgb565;
  bool dithers = true;
  int kval = 0;
  int alpha_threshold = 0;
};

/// How the bump unit gets its light word (section 1.1).
enum class LightMode {
  flat,     ///< The third vertex's. SILICON.
  gouraud,  ///< Interpolated as a vector, as proposed in 1998. ASSUMED: no such chip is known.
  bytes,    ///< Interpolated as four colours, as several emulators do.
};

/// What a trace does not say. The defaults are the chip's, as far as it is known.
struct Variant {
  float cull_threshold = 0;
  LightMode light = LightMode::flat;
  bool has_true_sines = false;            ///< In place of the measured tables, as emulators have.
  bool filters_azimuth_linearly = false;  ///< Like a colour, as emulators do.

  bool operator==(const Variant&) const = default;
};

/// Section 8.3. The chip has the first kEntries, each with two amounts.
struct FogTable : SmallTable<256> {
  static constexpr int kEntries = 128;

  bool operator==(const FogTable& other) const { return entries == other.entries; }
};

/// Which runs the span sorter keeps together (section 12.2).
enum class SpanSorting { none, by_triangle, by_strip };

/// The registers that the ISP and the TSP read. The defaults are what programs usually set.
struct FrameRegisters {
  FogTable fog_table;
  Argb table_fog_colour = 0, vertex_fog_colour = 0;
  int fog_density = 0xff07;  ///< A mantissa, over a signed exponent.
  Argb clamp_least = 0, clamp_most = 0xffffffff;
  int alpha_reference = 255;
  int punch_through_chunk = 64;  ///< In vertices.
  int shadow_scale = 0;
  float perpendicular = 0;  ///< A determinant up to this gives flat planes.
  // HALF_OFFSET.
  float isp_offset = 0.5F;
  bool tsp_samples_centres = true;
  bool shifts_half_texel = true;
  SpanSorting span_sorting = SpanSorting::by_strip;

  bool operator==(const FrameRegisters&) const = default;
};

enum class PaletteFormat { argb1555, rgb565, argb4444, argb8888 };

/// TEXT_CONTROL (section 5.4).
struct TextureControl : RegisterWord {
  [[nodiscard]] int row_length() const { return 32 * bits(4, 0); }
  [[nodiscard]] bool swaps_texel_bytes() const { return bit(17); }
  [[nodiscard]] bool swaps_index_bytes() const { return bit(16); }
  [[nodiscard]] std::uint32_t index_bank() const { return at_bit(19, bits(12, 8)); }
};

/// What decoding a texture depends on, besides its control words and its bytes.
struct TextureRegisters {
  TextureControl control;
  PaletteFormat palette_format = PaletteFormat::argb1555;
  std::array<std::uint32_t, 1024> palette{};
};

}  // namespace retrobump::pvr2
