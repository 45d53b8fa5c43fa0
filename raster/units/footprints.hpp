// A texture made ready for sampling: each texel decoded and stored with the one below it, so that
// one 128-bit load brings all four texels that a bilinear filter needs.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/aligned_vector.hpp"
#include "base/image.hpp"
#include "raster/colour.hpp"

namespace retrobump {

/// What lies past a texture's last texel.
enum class Wrap { repeat, clamp };

/// The sides of a mip level, which are powers of two.
struct TextureShape {
  int log2_width = 0;
  int log2_height = 0;

  static TextureShape of(Size size);
  [[nodiscard]] int last_level() const { return std::max(log2_width, log2_height); }
  [[nodiscard]] Size size_at(int level) const {
    return {1 << std::max(log2_width - level, 0), 1 << std::max(log2_height - level, 0)};
  }
};

/// A level of n texels starts at entry 2n, which spares a table of offsets. Each row ends with one
/// more entry, for the column that lies past it. An entry has a word for every two channels that
/// vary; its bytes, lowest first, are both channels of the texel and then of the one below.
class Footprints {
 public:
  /// Where a channel is. Channels that are equal everywhere, as in a grey map, are stored once.
  struct Source {
    int slot;      ///< Negative if the channel is constant.
    int constant;  ///< Its value in that case.
  };

  /// All that a program which samples the texture depends on.
  struct Format {
    std::array<std::int8_t, 4> slots;  ///< Indexed by Channel, as the next is.
    std::array<std::uint8_t, 4> constants;
    int channels_stored;
  };

  /// It has no texels, and `words` only names a binding; see raster/key.hpp.
  static Footprints stand_in(Format format, const std::uint32_t* words);

  Footprints() = default;
  /// With `fixed_slots`, that many channels from blue up are stored in order, whatever they hold.
  Footprints(std::span<const Image<Argb>> images, Wrap wrap_u, Wrap wrap_v, int fixed_slots = 0)
      : fixed_slots_(fixed_slots) {
    assign(images, wrap_u, wrap_v);
  }

  /// Takes mip levels, largest first, or the faces of a cube map, which then follow each other.
  void assign(std::span<const Image<Argb>> images, Wrap wrap_u, Wrap wrap_v);

  /// The texels of a level of this size, or of a face of a cube map, read back.
  [[nodiscard]] Image<Argb> image(Size size, int face = 0) const;

  [[nodiscard]] const std::uint32_t* words() const {
    return words_.empty() ? stand_in_words_ : words_.data();
  }
  [[nodiscard]] const Format& format() const { return format_; }
  /// Of the largest level.
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int channels_stored() const { return format_.channels_stored; }
  static constexpr std::size_t entry_words(int channels) { return channels > 2 ? 2 : 1; }
  [[nodiscard]] Source source_of(Channel channel) const {
    return {format_.slots[channel], format_.constants[channel]};
  }
  [[nodiscard]] std::size_t bytes() const { return words_.size() * sizeof(std::uint32_t); }

 private:
  void find_sources(std::span<const Image<Argb>> images);
  void write_image(const Image<Argb>& image, std::size_t first_entry, Wrap wrap_u, Wrap wrap_v);

  AlignedVector<std::uint32_t> words_;
  const std::uint32_t* stand_in_words_ = nullptr;
  Format format_{};
  Size size_;
  std::array<int, 4> channel_in_slot_{};
  int fixed_slots_ = 0;
};

}  // namespace retrobump
