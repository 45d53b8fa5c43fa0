// The perspective divide, the level of detail and the filter: section 6. All EMULATOR; the chip's
// own divider and logarithm are not documented.
#pragma once

#include <array>
#include <cstdint>

#include "hwmodels/voodoo/registers.hpp"
#include "hwmodels/voodoo/setup_stages.hpp"
#include "raster/units/sampling.hpp"

namespace retrobump::voodoo {

/// For each i: R[i], R[i+1] - R[i], G[i], G[i+1] - G[i].
extern const std::array<std::array<std::int32_t, 4>, 512> kReciprocalTable;

/// The parts of the registers that addressing depends on. Textures that agree in them share the
/// work.
struct Addressing {
  TextureShape shape;
  Wrap wrap_s, wrap_t;
  int magnified_lod;  ///< The level of detail at which the magnification filter applies.
  int minify_mask;    ///< The bits of the fraction that each filter keeps; 0 for point sampling.
  int magnify_mask;
  int parity = 0;
};

/// In 256ths of a level.
struct LodLimits {
  int bias, least, most;
};

inline namespace RETROBUMP_BACKEND {

using Log2 = Fixed<24, 8>;

struct Reciprocal {
  Fixed<49, 15> r;  ///< About 1/W.
  Log2 g;           ///< About log2(1/W).
};

/// |W| as an exponent, an index into the tables and a weight between two of their entries.
struct NormalisedW {
  I32 e, i, f;
  Mask is_negative, is_zero;
};

inline NormalisedW normalise(TextureIterator w) {
  I32 m = w.raw.low;
  I32 dropped_bits = 0;
  if (any(w.raw.high != 0)) {  // W is nearly always between 0 and 1
    const I64 magnitude = negate_where(is_negative(w.raw), w.raw);
    const Mask is_large = (magnitude.high & 0xffff) != 0;
    m = select(is_large, (magnitude >> 16).low, magnitude.low);
    dropped_bits = select(is_large, I32(16), I32(0));
  }
  const I32 zeros = leading_zeros(m);
  return {zeros - dropped_bits, field(m << zeros, 22, 9), field(m << zeros, 14, 8),
          is_negative(w.raw), m == 0};
}

inline std::array<I32, 4> table_entries(const I32& i) {
  return load_quads<16>(&kReciprocalTable, i);
}

inline Reciprocal mix_entries(const NormalisedW& w, const std::array<I32, 4>& entries) {
  const auto mix = [&](int first) { return entries[first] + (entries[first + 1] * w.f >> 8); };
  const I64 scaled = shift_left_wide(mix(0) >> max(6 - w.e, 0), max(w.e - 6, 0));
  const I32 g = ((w.e + 1) << 8) - ((mix(2) + 8192) >> 14);
  if (!any(w.is_zero | w.is_negative)) return {{scaled}, {g}};
  return {{select(w.is_zero, I64{select(w.is_negative, I32(0x80000000), I32(0x7fffffff)), 0},
                  negate_where(w.is_negative, scaled))},
          {select(w.is_zero, 256000, g)}};
}

/// The pipeline gives each of the three steps a loop of its own.
inline Reciprocal reciprocal(TextureIterator w) {
  const NormalisedW fields = normalise(w);
  return mix_entries(fields, table_entries(fields.i));
}

/// Once for each triangle and TMU. W's gradients play no part, so it is only approximate.
inline Log2 lod_base(const IntegerPlane<TextureIterator>& s,
                     const IntegerPlane<TextureIterator>& t) {
  const auto square = [](TextureIterator gradient) {
    return (gradient.raw >> 14) * (gradient.raw >> 14);
  };
  const I64 across = square(s.dx) + square(t.dx);
  const I64 down = square(s.dy) + square(t.dy);
  const I32 doubled = 3072 - reciprocal({select(across < down, down, across) >> 16}).g.raw;
  return {(doubled + shift_in_zeros(doubled, 31)) >> 1};
}

/// s or t in level-0 texels. The chip keeps 18 fraction bits in a 32-bit word, which wraps at 8192
/// texels; only the top 8 of them ever reach the filter.
inline TexelCoordinate divided_coordinate(TextureIterator s, const Reciprocal& inverse) {
  return {(inverse.r.raw * s.raw).high << 3 >> 10};
}

inline TexelCoordinate affine_coordinate(TextureIterator s) { return {(s.raw >> 14).low >> 10}; }

inline TexelCoordinate zero_behind_eye(TexelCoordinate s, TextureIterator w) {
  return {select(is_negative(w.raw), 0, s.raw)};
}

/// `g` is 0 without perspective, and `dither` 0 without LOD dither.
inline Log2 pixel_lod(Log2 base, Log2 g, I32 dither, LodLimits limits) {
  return {min(max(base.raw + g.raw + limits.bias + (dither << 4), limits.least), limits.most)};
}

/// Where a sample lies, in texels of its own level.
struct SamplePoint {
  I32 level;
  TexelCoordinate u, v;
};

/// A split texture has the levels of one `parity` only, and the next smaller stands in for another.
template <bool IsSplit>
SamplePoint sample_point(Addressing addressing, Log2 lod, TexelCoordinate s, TexelCoordinate t) {
  const I32 wanted = lod.whole();
  const I32 level = min(IsSplit ? wanted + ((wanted ^ addressing.parity) & 1) : wanted, kLastLevel);
  const I32 mask = select(lod.raw == addressing.magnified_lod, I32(addressing.magnify_mask),
                          I32(addressing.minify_mask));
  const auto in_level = [&](TexelCoordinate coordinate) -> TexelCoordinate {
    return {((coordinate.raw >> level) - (mask & 128)) & (mask | ~255)};
  };
  return {level, in_level(s), in_level(t)};
}

template <bool IsSplit>
TexelAddress texel_address(Addressing addressing, Log2 lod, TexelCoordinate s, TexelCoordinate t) {
  const auto [level, u, v] = sample_point<IsSplit>(addressing, lod, s, t);
  return locate(addressing.shape, level, u, v, addressing.wrap_s, addressing.wrap_t);
}

inline I32 bilinear(Taps taps, I32 fs, I32 ft) {
  const Pairs halved_rows = shift_in_zeros(taps.weigh_columns(fs, 256), 1);
  return weigh_rows(halved_rows, ft, 256) >> 15;
}

inline I32 detail_factor(TextureDetail detail, Log2 lod) {
  return clamp((256 * detail.bias() - lod.raw) << detail.log2_scale() >> 8, 0, detail.most());
}

inline I32 lod_fraction(Log2 lod) { return lod.fraction(); }

/// Each TMU holds every other level, so the weight between them turns round at each. DOCUMENTED.
inline I32 trilinear_factor(I32 factor, Log2 lod) {
  return select((lod.whole() & 1) == 0, factor, complement(factor));
}

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump::voodoo
