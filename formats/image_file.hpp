// Reading PNG, JPEG, TGA, BMP and DDS. Values come as stored: gamma chunks are ignored.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/image.hpp"
#include "raster/colour.hpp"

namespace retrobump {

inline constexpr int kMaxImageSide = 16384;

/// Throws an Error unless each side is 1 to kMaxImageSide.
Size checked_image_size(std::int64_t width, std::int64_t height);

/// Red, green, blue and alpha, 0 to 65535.
using DeepColour = std::array<std::uint16_t, 4>;

constexpr DeepColour deepened(Argb colour) {
  const auto level = [=](int shift) {
    return static_cast<std::uint16_t>((colour >> shift & 255) * 257);
  };
  return {level(16), level(8), level(0), level(24)};
}

/// With the weights of ITU-R BT.601.
constexpr std::uint16_t luminance_of(DeepColour colour) {
  return static_cast<std::uint16_t>((77 * colour[0] + 150 * colour[1] + 29 * colour[2]) >> 8);
}

/// A row of a picture as its file has it: grey or red, green and blue, and perhaps then alpha.
struct SampleRow {
  void copy_to(std::span<Argb> colours) const;
  void copy_to(std::span<DeepColour> colours) const;
  /// A colour gives its luminance.
  void copy_to(std::span<std::uint16_t> greys) const;

  int y;
  int channels;
  bool has_16_bits;
  const void* samples;
};

/// Going by its name.
bool is_image_file(const std::filesystem::path& path);

/// The bytes of an image file whose header has been checked. Every failure is an Error that
/// names it.
class ImageFile {
 public:
  ImageFile(std::string name, std::string bytes);
  static ImageFile read(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool has_16_bits() const { return has_16_bits_; }
  /// Whether it is stored without colours.
  [[nodiscard]] bool is_grey() const { return channels_ < 3; }
  [[nodiscard]] bool has_alpha() const { return channels_ % 2 == 0; }
  /// The text that a PNG holds under a keyword, before its pixels. Empty if there is none.
  [[nodiscard]] std::string_view text(std::string_view keyword) const;

  /// From the top down. Most PNGs are decoded as they go, whatever their size.
  void for_each_row(FunctionRef<void(const SampleRow&)> take) const;

  [[nodiscard]] Image<Argb> colours() const;
  /// 0 to 65535. A colour image gives its luminance.
  [[nodiscard]] Image<std::uint16_t> greys() const;
  [[nodiscard]] Image<DeepColour> deep_colours() const;

 private:
  void read_dds_header();

  std::string name_;
  std::string bytes_;
  Size size_;
  int channels_ = 0;
  bool has_16_bits_ = false;
};

}  // namespace retrobump
