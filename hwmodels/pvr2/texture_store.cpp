#include "hwmodels/pvr2/texture_store.hpp"

#include <span>
#include <vector>

#include "hwmodels/pvr2/texture_stages.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

/// A frame holds all of its textures at once. Filling the whole memory takes less than half of
/// this.
constexpr std::size_t kMostDecodedBytes = std::size_t{1} << 30;

constexpr std::uint32_t kCodeBookBytes = 2048;

class TextureDecoder {
 public:
  TextureDecoder(TspWord tsp, TextureWord word, const TextureRegisters& registers,
                 TextureMemory memory)
      : word_(word),
        sampler_(SamplerState::of(tsp, word)),
        registers_(&registers),
        memory_(memory),
        texel_bits_(!word.has_palette()                      ? 16
                    : word.format() == TexelFormat::palette4 ? 4
                                                             : 8),
        row_length_(word.has_stride() ? registers.control.row_length()
                                      : sampler_.shape.size_at(0).width),
        widens_with_zeros_(word.has_stride() && sampler_.filter == FilterMode::bilinear) {}

  [[nodiscard]] TextureCache::Key key() const {
    std::uint64_t hash = 0;
    for (const std::uint32_t colour : palette()) {
      hash = (hash + colour + 1) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 29;
    }
    return {word_.word,
            at_bit(0, sampler_.shape.log2_width) | at_bit(4, sampler_.shape.log2_height) |
                at_bit(8, sampler_.u) | at_bit(12, sampler_.v) | at_bit(16, widens_with_zeros_),
            registers_->control.word >> 8,
            static_cast<std::uint32_t>(row_length_),
            word_.has_palette() ? at_bit(0, registers_->palette_format) : 0,
            static_cast<std::uint32_t>(hash),
            static_cast<std::uint32_t>(hash >> 32)};
  }

  [[nodiscard]] TextureCache::Range source() const {
    const Size size = sampler_.shape.size_at(0);
    const std::uint32_t texels = start_of(size) + (size.height - 1) * row_length_ + size.width;
    const auto in_whole_words = [](std::uint32_t bits) { return (bits + 15) / 16 * 2; };
    const std::uint32_t bytes = in_whole_words(texels * texel_bits_);
    // An index has one bit for each byte that it stands for.
    const std::uint32_t count =
        word_.is_compressed() ? kCodeBookBytes + in_whole_words(bytes) : bytes;
    const std::uint32_t first = word_.byte_address() % kMemoryBytes;
    const bool is_scattered = word_.is_compressed() && registers_->control.index_bank() != 0;
    if (is_scattered || first + count > kMemoryBytes) return {0, kMemoryBytes};
    return {first, count};
  }

  [[nodiscard]] Footprints decode() const {
    std::vector<Image<Argb>> levels;
    for (int level = 0; level <= (word_.is_mipmapped() ? sampler_.shape.last_level() : 0); ++level)
      levels.push_back(decode_level(sampler_.shape.size_at(level)));
    // A weight of 0 does not make the azimuth filter ignore its second tap, so clamping the
    // coordinate is not enough: the neighbours must be clamped too.
    const auto wrap = [](Addressing axis) {
      return axis == Addressing::clamp ? Wrap::clamp : Wrap::repeat;
    };
    return {levels, wrap(sampler_.u), wrap(sampler_.v),
            word_.format() == TexelFormat::bump ? 2 : 0};
  }

 private:
  /// The colours that the texels can select, if any.
  [[nodiscard]] std::span<const std::uint32_t> palette() const {
    if (!word_.has_palette()) return {};
    const int colours = 1 << texel_bits_;
    return std::span(registers_->palette).subspan(16 * word_.palette_bank() & -colours, colours);
  }

  [[nodiscard]] std::uint32_t start_of(Size level) const {
    return word_.is_mipmapped() ? start_of_level(level.width) : 0;
  }

  [[nodiscard]] std::uint32_t byte_at(std::uint32_t address) const {
    return memory_(address % kMemoryBytes & ~1U) >> (address % 2 * 8) & 255;
  }

  [[nodiscard]] std::uint16_t texel_at(std::uint32_t index) const {
    const TextureControl control = registers_->control;
    std::uint32_t bit = index * texel_bits_;
    if (word_.is_compressed()) {
      const std::uint32_t place =
          ((word_.byte_address() + bit / 64) ^ control.index_bank()) + kCodeBookBytes;
      bit = 64 * byte_at(place ^ at_bit(0, control.swaps_index_bytes())) + bit % 64;
    }
    std::uint32_t unit = memory_((word_.byte_address() + bit / 16 * 2) % kMemoryBytes);
    if (control.swaps_texel_bytes()) unit = unit >> 8 | unit << 8;
    return static_cast<std::uint16_t>(unit >> bit % 16 & ((1U << texel_bits_) - 1));
  }

  [[nodiscard]] Argb colour_of(std::uint16_t texel) const {
    if (word_.has_palette()) {
      const std::uint32_t entry = palette()[texel];
      if (registers_->palette_format == PaletteFormat::argb8888) return entry;
      return decode_texel(static_cast<TexelFormat>(registers_->palette_format),
                          static_cast<std::uint16_t>(entry));
    }
    const Argb colour = decode_texel(word_.format(), texel);
    if (!widens_with_zeros_) return colour;
    switch (word_.format()) {
      case TexelFormat::rgb565: return colour & 0xfff8fcf8;
      case TexelFormat::argb4444: return colour & 0xf0f0f0f0;
      case TexelFormat::argb1555: return colour & 0xfff8f8f8;
      default: return colour;
    }
  }

  [[nodiscard]] Image<Argb> decode_level(Size size) const {
    // Either order is a sum of a part for the column and a part for the row.
    const auto offset_of = [&](int x, int y) -> std::uint32_t {
      return word_.is_twiddled() ? twiddled_index(size, x, y) : x + y * row_length_;
    };
    const auto offsets = [&](int side, Addressing addressing, int along_x, int along_y) {
      std::vector<std::uint32_t> result(side << log2_period(0, addressing));
      for (int i = 0; std::uint32_t & offset : result) {
        const int texel = addressed_texel(i++, side, addressing);
        offset = offset_of(along_x * texel, along_y * texel);
      }
      return result;
    };
    const auto columns = offsets(size.width, sampler_.u, 1, 0);
    const auto rows = offsets(size.height, sampler_.v, 0, 1);
    const std::uint32_t start = start_of(size);
    const bool is_yuv = word_.format() == TexelFormat::yuv422;
    const std::uint32_t odd_column = offset_of(1, 0);
    return generate_image(
        {static_cast<int>(columns.size()), static_cast<int>(rows.size())}, [&](int x, int y) {
          const std::uint16_t texel = texel_at(start + columns[x] + rows[y]);
          if (!is_yuv) return colour_of(texel);
          if (size.width == 1) return decode_texel(TexelFormat::rgb565, texel);
          const std::uint32_t pair = start + (columns[x] & ~odd_column) + rows[y];
          return as_unsigned(
              yuv_to_argb(texel >> 8, texel_at(pair) & 255, texel_at(pair + odd_column) & 255));
        });
  }

  TextureWord word_;
  SamplerState sampler_;
  const TextureRegisters* registers_;
  TextureMemory memory_;
  int texel_bits_, row_length_;
  bool widens_with_zeros_;
};

}  // namespace

Argb decode_texel(TexelFormat format, std::uint16_t word) {
  switch (format) {
    case TexelFormat::rgb565: return to_argb(word, kRgb565);
    case TexelFormat::argb4444: return to_argb(word, kArgb4444);
    case TexelFormat::bump: return word;
    default: return to_argb(word, kArgb1555);
  }
}

TextureCache::Range source_of(TspWord tsp, TextureWord word, const TextureRegisters& registers) {
  const auto unread = [](std::uint32_t /*address*/) { return std::uint16_t{0}; };
  return TextureDecoder(tsp, word, registers, unread).source();
}

std::shared_ptr<const Footprints> TextureStore::find(TspWord tsp, TextureWord word,
                                                     const TextureRegisters& registers,
                                                     TextureMemory memory) {
  const TextureDecoder decoder(tsp, word, registers, memory);
  return decoded_.find(decoder.key(), decoder.source(), [&] {
    if (decoded_.bytes() > kMostDecodedBytes)
      throw Error("the frame's textures take over 1 GiB once decoded; name fewer or smaller ones");
    return decoder.decode();
  });
}

}  // namespace retrobump::pvr2
