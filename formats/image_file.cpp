#include "formats/image_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>

#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

/// stb_image fills in zeros for the rest of a JPEG, TGA or BMP that is cut short. Feeding it
/// through callbacks shows when it has asked for more than there is.
struct Feed {
  static constexpr int kLookAhead = 128;  ///< What it asks for whether it needs it or not.

  static int read(void* self, char* target, int wanted) {
    Feed& feed = *static_cast<Feed*>(self);
    const auto given = static_cast<int>(feed.rest.copy(target, wanted));
    feed.rest.remove_prefix(given);
    feed.ran_dry |= given < wanted && (given == 0 || wanted != kLookAhead);
    return given;
  }
  static void skip(void* self, int count) {
    std::string_view& rest = static_cast<Feed*>(self)->rest;
    rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
  }
  static int is_at_end(void* self) { return static_cast<Feed*>(self)->rest.empty() ? 1 : 0; }

  std::string_view rest;
  bool ran_dry = false;
};

constexpr stbi_io_callbacks kFeedCallbacks{Feed::read, Feed::skip, Feed::is_at_end};

}  // namespace

bool is_image_file(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 5> kExtensions{".png", ".jpg", ".jpeg", ".tga", ".bmp"};
  return std::ranges::count(kExtensions, extension_of(path)) > 0;
}

ImageFile::ImageFile(std::string name, std::string bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)) {
  Feed feed{bytes_};
  if (stbi_info_from_callbacks(&kFeedCallbacks, &feed, &size_.width, &size_.height, nullptr) == 0) {
    throw Error(
        fmt::format("{}: not an image that can be read; save it as PNG, JPEG, TGA or BMP", name_));
  }
  size_.height = std::abs(size_.height);  // a top-down BMP reports it negated
  if (std::min(size_.width, size_.height) < 1 ||
      std::max(size_.width, size_.height) > kMaxImageSide) {
    throw Error(fmt::format("{}: the image is {}x{}, and each side must be 1 to {}; resize it",
                            name_, size_.width, size_.height, kMaxImageSide));
  }
  // No format here packs more than about 8,300 pixels into a byte: 1 bit each, deflated 1,032-fold.
  if (size_.area() / 10'000 > bytes_.size()) {
    throw Error(fmt::format("{}: the file is too short for a {}x{} image; save or copy it again",
                            name_, size_.width, size_.height));
  }
}

ImageFile ImageFile::read(const std::filesystem::path& path) {
  return {path.string(), read_file(path)};
}

bool ImageFile::has_16_bits() const {
  Feed feed{bytes_};
  return stbi_is_16_bit_from_callbacks(&kFeedCallbacks, &feed) != 0;
}

template <class Pixel, class Decoder>
Image<Pixel> ImageFile::decode(Decoder decoder, int channels) const {
  Feed feed{bytes_};
  Size size;
  int stored_channels = 0;
  const std::unique_ptr<void, decltype(&stbi_image_free)> samples(
      decoder(&kFeedCallbacks, &feed, &size.width, &size.height, &stored_channels, channels),
      stbi_image_free);
  // While it looks for the format it may read past the end of a tiny file, which means nothing.
  const bool is_cut_short = feed.ran_dry && bytes_.size() > Feed::kLookAhead;
  if (!samples || is_cut_short) {
    const char* reason = is_cut_short ? "it is cut short" : stbi_failure_reason();
    throw Error(fmt::format("{}: cannot decode the image ({}); save or copy it again", name_,
                            reason != nullptr ? reason : "it is damaged"));
  }
  Image<Pixel> image(size);
  std::memcpy(image.pixels.data(), samples.get(), size.area() * sizeof(Pixel));
  return image;
}

Image<Argb> ImageFile::colours() const {
  Image<Argb> image = decode<Argb>(stbi_load_from_callbacks, 4);
  for (Argb& pixel : image.pixels) pixel = swap_red_and_blue(pixel);
  return image;
}

Image<std::uint16_t> ImageFile::greys() const {
  return decode<std::uint16_t>(stbi_load_16_from_callbacks, 1);
}

Image<std::array<std::uint16_t, 4>> ImageFile::deep_colours() const {
  return decode<std::array<std::uint16_t, 4>>(stbi_load_16_from_callbacks, 4);
}

}  // namespace retrobump
