// The Voodoo's control registers. Section numbers in this folder refer to docs/hardware/voodoo.md.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>

#include "base/image.hpp"
#include "hwmodels/register_word.hpp"
#include "raster/colour.hpp"
#include "raster/simd/small_table.hpp"
#include "raster/units/compare.hpp"
#include "raster/units/footprints.hpp"

namespace retrobump::voodoo {

enum class Chip { sst1, voodoo2 };

inline constexpr int kTextureUnits = 2;

/// Throws the Error for something that the fact sheet leaves out.
[[noreturn]] void refuse(const char* feature, const char* remedy);

/// Section 1.
struct FbzMode : RegisterWord {
  static constexpr std::uint32_t kClip = 1 << 0;
  static constexpr std::uint32_t kChromaKey = 1 << 1;
  static constexpr std::uint32_t kStipple = 1 << 2;
  static constexpr std::uint32_t kDepthTest = 1 << 4;
  static constexpr std::uint32_t kDither = 1 << 8;
  static constexpr std::uint32_t kWriteColour = 1 << 9;
  static constexpr std::uint32_t kWriteAux = 1 << 10;
  static constexpr std::uint32_t kDither2x2 = 1 << 11;
  static constexpr std::uint32_t kStipplePattern = 1 << 12;
  static constexpr std::uint32_t kAlphaMask = 1 << 13;
  static constexpr std::uint32_t kDrawBuffer = 3 << 14;
  static constexpr std::uint32_t kDepthBias = 1 << 16;
  static constexpr std::uint32_t kOriginAtBottom = 1 << 17;
  static constexpr std::uint32_t kAlphaPlanes = 1 << 18;
  static constexpr std::uint32_t kDitherSubtraction = 1 << 19;
  static constexpr std::uint32_t kFloatZ = 1 << 21;
  static constexpr std::uint32_t testing(Comparison test) { return kDepthTest | at_bit(5, test); }

  [[nodiscard]] bool clips() const { return (word & kClip) != 0; }
  [[nodiscard]] bool chroma_keys() const { return (word & kChromaKey) != 0; }
  [[nodiscard]] bool stipples() const { return (word & kStipple) != 0; }
  [[nodiscard]] bool depth_from_w() const { return bit(3); }
  [[nodiscard]] Comparison depth_test() const {
    return (word & kDepthTest) != 0 ? choice<Comparison>(7, 5) : Comparison::always;
  }
  [[nodiscard]] bool dithers() const { return (word & kDither) != 0; }
  [[nodiscard]] bool writes_colour() const { return (word & kWriteColour) != 0; }
  [[nodiscard]] bool writes_aux() const { return (word & kWriteAux) != 0; }
  [[nodiscard]] bool dithers_2x2() const { return (word & kDither2x2) != 0; }
  [[nodiscard]] bool has_stipple_pattern() const { return (word & kStipplePattern) != 0; }
  [[nodiscard]] bool masks_by_alpha() const { return (word & kAlphaMask) != 0; }
  [[nodiscard]] int draw_buffer() const { return bits(15, 14); }
  [[nodiscard]] bool biases_depth() const { return (word & kDepthBias) != 0; }
  [[nodiscard]] bool has_origin_at_bottom() const { return (word & kOriginAtBottom) != 0; }
  [[nodiscard]] bool aux_holds_alpha() const { return (word & kAlphaPlanes) != 0; }
  [[nodiscard]] bool subtracts_dither() const { return (word & kDitherSubtraction) != 0; }
  [[nodiscard]] bool compares_constant_depth() const { return bit(20); }
  [[nodiscard]] bool floats_z(Chip chip) const {
    return chip == Chip::voodoo2 && depth_from_w() && (word & kFloatZ) != 0;
  }
};

enum class FogSource { table, alpha, z, w };

/// Section 17.
struct FogMode : RegisterWord {
  [[nodiscard]] bool fogs() const { return bit(0); }
  [[nodiscard]] bool omits_fog_colour() const { return bit(1); }
  [[nodiscard]] bool omits_pixel() const { return bit(2); }
  [[nodiscard]] FogSource source() const { return choice<FogSource>(4, 3); }
  [[nodiscard]] bool is_constant() const { return bit(5); }
  [[nodiscard]] bool dithers() const { return bit(6); }
  [[nodiscard]] bool has_zones() const { return bit(7); }
  [[nodiscard]] bool reads_table() const {
    return fogs() && !is_constant() && source() == FogSource::table;
  }
};

/// Section 16. The low 24 bits are the top of the range.
struct ChromaRange : RegisterWord {
  [[nodiscard]] bool inverts(Channel channel) const { return bit(24 + channel); }
  [[nodiscard]] bool rejects_on_any() const { return bit(27); }
  [[nodiscard]] bool is_on() const { return bit(28); }
};

/// What a combine unit multiplies by. The last two differ between the TMUs and the FBI.
enum class Factor {
  zero,
  local,
  other_alpha,
  local_alpha,
  detail_or_texture_alpha,
  lod_or_texture
};

/// The nine bits that steer one combine unit (section 7).
struct CombineMode : RegisterWord {
  // With no bit set, the unit passes "other" through.
  static constexpr std::uint32_t kZeroOther = 1 << 0;
  static constexpr std::uint32_t kSubtractLocal = 1 << 1;
  static constexpr std::uint32_t kAddLocal = 1 << 6;
  static constexpr std::uint32_t kAddLocalAlpha = 1 << 7;
  static constexpr std::uint32_t times(Factor factor) { return at_bit(2, factor) | at_bit(5, 1); }

  [[nodiscard]] bool zeroes_other() const { return (word & kZeroOther) != 0; }
  [[nodiscard]] bool subtracts_local() const { return (word & kSubtractLocal) != 0; }
  [[nodiscard]] Factor factor() const { return choice<Factor>(4, 2); }
  [[nodiscard]] bool keeps_factor() const { return bit(5); }
  [[nodiscard]] bool adds_local() const { return (word & kAddLocal) != 0; }
  [[nodiscard]] bool adds_local_alpha() const { return (word & kAddLocalAlpha) != 0; }
  [[nodiscard]] bool inverts() const { return bit(8); }
};

enum class OtherSource { iterated, texture, color1 };
enum class LocalAlphaSource { iterated, color0, z, w };

/// fbzColorPath (sections 4 and 7).
struct ColourPath : RegisterWord {
  static constexpr std::uint32_t kOtherSources = 15;
  static constexpr std::uint32_t kCorrectSubpixel = 1 << 26;
  static constexpr std::uint32_t kTextures = 1 << 27;
  static constexpr std::uint32_t kClampIterators = 1 << 28;
  static constexpr std::uint32_t taking(OtherSource colour, OtherSource alpha) {
    return at_bit(0, colour) | at_bit(2, alpha);
  }
  /// Each argument is the bits of a CombineMode.
  static constexpr std::uint32_t combining(std::uint32_t colour, std::uint32_t alpha) {
    return at_bit(8, colour) | at_bit(17, alpha);
  }

  [[nodiscard]] OtherSource other_colour() const { return choice<OtherSource>(1, 0); }
  [[nodiscard]] OtherSource other_alpha() const { return choice<OtherSource>(3, 2); }
  [[nodiscard]] bool local_is_color0() const { return bit(4); }
  [[nodiscard]] LocalAlphaSource local_alpha() const { return choice<LocalAlphaSource>(6, 5); }
  [[nodiscard]] bool texture_alpha_picks_local() const { return bit(7); }
  [[nodiscard]] CombineMode colour_combine() const { return {{word >> 8 & 511}}; }
  [[nodiscard]] CombineMode alpha_combine() const { return {{word >> 17 & 511}}; }
  [[nodiscard]] bool corrects_subpixel() const { return (word & kCorrectSubpixel) != 0; }
  [[nodiscard]] bool textures() const { return (word & kTextures) != 0; }
  [[nodiscard]] bool clamps_iterators(Chip chip) const {
    return chip == Chip::voodoo2 && (word & kClampIterators) != 0;
  }
};

/// Section 8. "Opposite" is the destination for the source's factor, and the reverse.
enum class BlendFactor {
  zero,
  source_alpha,
  opposite,
  destination_alpha,
  one,
  inverse_source_alpha,
  inverse_opposite,
  inverse_destination_alpha,
  special = 15,  ///< Alpha saturation for the source; the colour before fog for the destination.
};

/// Each entry has a factor in its high byte and a delta in its low one.
using FogTable = SmallTable<64>;

struct AlphaMode : RegisterWord {
  static constexpr AlphaMode testing(Comparison test, int reference) {
    return {{at_bit(0, 1) | at_bit(1, test) | at_bit(24, reference)}};
  }
  static constexpr AlphaMode blending(BlendFactor source, BlendFactor destination) {
    return {{at_bit(4, 1) | at_bit(8, source) | at_bit(12, destination)}};
  }

  [[nodiscard]] Comparison alpha_test() const {
    return bit(0) ? choice<Comparison>(3, 1) : Comparison::always;
  }
  [[nodiscard]] bool blends() const { return bit(4); }
  [[nodiscard]] BlendFactor source_factor() const { return choice<BlendFactor>(11, 8); }
  [[nodiscard]] BlendFactor destination_factor() const { return choice<BlendFactor>(15, 12); }
  [[nodiscard]] BlendFactor source_alpha_factor() const { return choice<BlendFactor>(19, 16); }
  [[nodiscard]] BlendFactor destination_alpha_factor() const { return choice<BlendFactor>(23, 20); }
  [[nodiscard]] int reference() const { return bits(31, 24); }

  [[nodiscard]] AlphaMode without_idle_fields() const {
    return {{word & ((bit(0) ? 0xff00000f : 0) | (blends() ? 0x00ffff10 : 0))}};
  }
};

/// Section 5. Codes 7 and 15 are reserved, and 6 too on the Voodoo Graphics.
enum class TexelFormat {
  rgb332,
  yiq422,
  alpha8,
  intensity8,
  alpha_intensity44,
  palette8,
  palette6666,
  reserved,
  argb8332,
  ayiq8422,
  rgb565,
  argb1555,
  argb4444,
  alpha_intensity88,
  alpha_palette88,
};

constexpr int bytes_per_texel(TexelFormat format) { return format < TexelFormat::argb8332 ? 1 : 2; }

/// textureMode (sections 5 to 7).
struct TextureMode : RegisterWord {
  static constexpr std::uint32_t kPerspective = 1 << 0;
  static constexpr std::uint32_t kPerspectiveBilinear = 7;
  static constexpr std::uint32_t kClampS = 1 << 6, kClampT = 1 << 7;
  static constexpr std::uint32_t kTrilinear = 1 << 30;
  static constexpr std::uint32_t kSequentialUpload = 1U << 31;
  static constexpr std::uint32_t holding(TexelFormat format) { return at_bit(8, format); }
  /// Each argument is the bits of a CombineMode.
  static constexpr std::uint32_t combining(std::uint32_t colour, std::uint32_t alpha) {
    return at_bit(12, colour) | at_bit(21, alpha);
  }

  [[nodiscard]] bool has_perspective() const { return (word & kPerspective) != 0; }
  [[nodiscard]] bool minifies_bilinearly() const { return bit(1); }
  [[nodiscard]] bool magnifies_bilinearly() const { return bit(2); }
  [[nodiscard]] bool zeroes_behind_eye() const { return bit(3); }
  [[nodiscard]] bool dithers_lod() const { return bit(4); }
  [[nodiscard]] int ncc_table() const { return bits(5, 5); }
  [[nodiscard]] Wrap wrap_s() const { return (word & kClampS) != 0 ? Wrap::clamp : Wrap::repeat; }
  [[nodiscard]] Wrap wrap_t() const { return (word & kClampT) != 0 ? Wrap::clamp : Wrap::repeat; }
  [[nodiscard]] TexelFormat format() const { return choice<TexelFormat>(11, 8); }
  [[nodiscard]] CombineMode colour_combine() const { return {{word >> 12 & 511}}; }
  [[nodiscard]] CombineMode alpha_combine() const { return {{word >> 21 & 511}}; }
  [[nodiscard]] bool is_trilinear() const { return (word & kTrilinear) != 0; }
  [[nodiscard]] bool uploads_sequentially() const { return (word & kSequentialUpload) != 0; }
};

/// Level 0 has a long side of 256 texels whatever the texture's real size, so level 8 has one.
inline constexpr int kLastLevel = 8;

/// tLOD. Levels of detail are in quarters.
struct TextureLod : RegisterWord {
  static constexpr std::uint32_t kZeroFraction = 1 << 23;
  static constexpr TextureLod of_square(int first_level, int bias) {
    return {{at_bit(0, 4 * first_level) | at_bit(6, 4 * kLastLevel) | at_bit(12, bias & 63)}};
  }

  [[nodiscard]] int least() const { return bits(5, 0); }
  [[nodiscard]] int most() const { return bits(11, 6); }
  [[nodiscard]] int bias() const { return signed_bits(17, 12); }
  [[nodiscard]] int parity() const { return bits(18, 18); }
  [[nodiscard]] bool is_split() const { return bit(19); }
  [[nodiscard]] bool zeroes_fraction() const { return (word & kZeroFraction) != 0; }
  [[nodiscard]] bool has_several_bases() const { return bit(24); }
  [[nodiscard]] bool reverses_uploads() const { return bit(25); }
  [[nodiscard]] bool swaps_upload_halves() const { return bit(26); }
  [[nodiscard]] bool uploads_directly() const { return bit(27); }

  /// Of level 0.
  [[nodiscard]] TextureShape shape() const {
    const int shorter = kLastLevel - bits(22, 21);
    return bit(20) ? TextureShape{kLastLevel, shorter} : TextureShape{shorter, kLastLevel};
  }
  [[nodiscard]] bool has_level(int level) const { return !is_split() || level % 2 == parity(); }
  [[nodiscard]] int level_for(int level) const {
    return std::min(has_level(level) ? level : level + 1, kLastLevel);
  }
  /// The levels that a pixel can reach.
  [[nodiscard]] int last_level() const { return level_for(most() / 4); }
  [[nodiscard]] int first_level() const { return std::min(level_for(least() / 4), last_level()); }
};

/// tDetail.
struct TextureDetail : RegisterWord {
  [[nodiscard]] int most() const { return bits(7, 0); }
  [[nodiscard]] int bias() const { return signed_bits(13, 8); }
  [[nodiscard]] int log2_scale() const { return bits(16, 14); }
  [[nodiscard]] bool filters_alpha_apart() const { return bit(21); }
};

struct TextureRegisters {
  TextureMode mode;
  TextureLod lod;
  TextureDetail detail;
  std::uint32_t base_address = 0;              ///< In units of 8 bytes.
  std::array<std::uint32_t, 3> later_bases{};  ///< Of levels 1, 2 and the rest, if tLOD says so.

  static constexpr std::tuple kPerDraw{&TextureRegisters::base_address,
                                       &TextureRegisters::later_bases};
  bool operator==(const TextureRegisters&) const = default;
};

/// Where other emulators differ (section 11). None is set in the fact sheet's arithmetic.
struct Variant {
  enum class Divide : std::uint8_t { table, rounded, truncated };
  enum class Undither : std::uint8_t { offset, centred, none };

  bool replicates_destination = false;
  bool divides_blend_products = false;
  bool has_mame_2x2 = false;
  bool saturates_iterators = false;
  bool walks_edges = false;
  bool rounds_origin = false;
  Divide divide = Divide::table;
  bool halves_lod_slope = false;
  bool lowers_lod_logarithm = false;
  bool has_coarse_weights = false;
  Undither undither = Undither::offset;
  bool fills_plainly = false;
  bool drops_alpha_carry = false;
  bool loses_last_column = false;
  bool truncates_filter_rows = false;

  bool operator==(const Variant&) const = default;
};

/// The rows to which a rectangle goes when the origin is at the bottom: section 14.
constexpr Rect flipped(Rect area, int y_origin) {
  return {area.left, y_origin + 1 - area.bottom, area.right, y_origin + 1 - area.top};
}

/// Every register that steers drawing.
struct State {
  Chip chip = Chip::voodoo2;
  FbzMode fbz_mode;
  ColourPath colour_path;
  AlphaMode alpha_mode;
  Rect clip;
  std::uint32_t za_color = 0;
  Argb color0 = 0;
  Argb color1 = 0;
  std::array<TextureRegisters, kTextureUnits> tmu;
  Variant variant;

  FogMode fog_mode;
  Argb fog_color = 0;
  Argb chroma_key = 0;
  ChromaRange chroma_range;
  std::uint32_t stipple = 0;
  /// With the origin at the bottom, y is drawn to row y_origin - y. The clip rectangle is in rows.
  int y_origin = 0;
  Argb configuration = 0;  ///< Unless 0, what TMU0 gives in place of a texture.
  bool is_lfb_write = false;
  /// A version 1 trace has no local alpha from W, and its fills store a depth even in alpha planes.
  bool is_version_1 = false;
  /// A promise about held triangles: each TMU in use has the same W as the frame-buffer chip.
  bool has_one_w = false;

  static constexpr std::tuple kPerDraw{&State::clip,      &State::color0,     &State::color1,
                                       &State::fog_color, &State::chroma_key, &State::stipple};
  bool operator==(const State&) const = default;
};

}  // namespace retrobump::voodoo
