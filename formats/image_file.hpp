// Reading PNG, JPEG, TGA and BMP. Values come as stored: gamma chunks are ignored.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>

#include "raster/colour.hpp"
#include "raster/image.hpp"

namespace retrobump {

inline constexpr int kMaxImageSide = 16384;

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
  [[nodiscard]] bool has_16_bits() const;

  [[nodiscard]] Image<Argb> colours() const;
  /// 0 to 65535. A colour image gives its luminance.
  [[nodiscard]] Image<std::uint16_t> greys() const;
  /// Red, green, blue and alpha, 0 to 65535.
  [[nodiscard]] Image<std::array<std::uint16_t, 4>> deep_colours() const;

 private:
  template <class Pixel, class Decoder>
  Image<Pixel> decode(Decoder decoder, int channels) const;

  std::string name_;
  std::string bytes_;
  Size size_;
};

}  // namespace retrobump
