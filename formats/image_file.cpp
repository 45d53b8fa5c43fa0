#include "formats/image_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "formats/bmp_file.hpp"
#include "formats/dds_picture.hpp"
#include "formats/files.hpp"
#include "formats/png.hpp"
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

/// What stb_image makes of a file, at 8 bits.
struct Samples {
  explicit Samples(std::string_view bytes)
      : feed{bytes},
        memory(stbi_load_from_callbacks(&kFeedCallbacks, &feed, &size.width, &size.height,
                                        &channels, 0),
               stbi_image_free) {}

  [[nodiscard]] std::span<const stbi_uc> all() const {
    return {memory.get(), memory ? size.area() * channels : 0};
  }

  Feed feed;
  Size size;
  int channels = 0;
  std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> memory;
};

/// What each format can pack into a byte at the very most.
std::size_t most_pixels_per_byte(std::string_view bytes) {
  if (is_png(bytes)) return 8 * 1032;             // one bit each, at deflate's best
  if (bytes.starts_with("\xff\xd8")) return 512;  // JPEG: one bit for each block
  return is_bmp(bytes) ? 8 : 64;                  // TGA: a run of 128 in two bytes
}

template <class Sample, int Channels, class Pixel, class Convert>
void convert_samples(const SampleRow& row, std::span<Pixel> pixels, const Convert& convert) {
  constexpr int kWiden = sizeof(Sample) == 1 ? 257 : 1;
  const auto* samples = static_cast<const Sample*>(row.samples);
  for (std::size_t x = 0; x < pixels.size(); ++x) {
    const auto at = [&](int channel) -> std::uint16_t {
      return samples[x * Channels + channel] * kWiden;
    };
    const std::uint16_t alpha = Channels % 2 == 0 ? at(Channels - 1) : 65535;
    pixels[x] = convert({at(0), at(Channels < 3 ? 0 : 1), at(Channels < 3 ? 0 : 2), alpha});
  }
}

template <class Pixel, class Convert>
void convert_row(const SampleRow& row, std::span<Pixel> pixels, const Convert& convert) {
  const auto with = [&]<class Sample>(Sample /*type*/) {
    switch (row.channels) {
      case 1: return convert_samples<Sample, 1>(row, pixels, convert);
      case 2: return convert_samples<Sample, 2>(row, pixels, convert);
      case 3: return convert_samples<Sample, 3>(row, pixels, convert);
      default: return convert_samples<Sample, 4>(row, pixels, convert);
    }
  };
  return row.has_16_bits ? with(std::uint16_t{}) : with(std::uint8_t{});
}

/// The image grows with the rows that arrive, so a false header takes no memory.
template <class Pixel>
Image<Pixel> decode(const ImageFile& file) {
  Image<Pixel> image;
  image.size = file.size();
  image.pixels.reserve(image.size.area());
  file.for_each_row([&](const SampleRow& row) {
    image.pixels.resize(image.pixels.size() + image.size.width);
    row.copy_to(std::span(image.pixels).last(image.size.width));
  });
  return image;
}

}  // namespace

Size checked_image_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide) {
    throw Error(fmt::format("the image is {}x{}, and each side must be 1 to {}; resize it", width,
                            height, kMaxImageSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void SampleRow::copy_to(std::span<Argb> colours) const {
  convert_row(*this, colours, [](DeepColour c) {
    return static_cast<Argb>(c[3] >> 8 << 24 | c[0] >> 8 << 16 | c[1] >> 8 << 8 | c[2] >> 8);
  });
}

void SampleRow::copy_to(std::span<DeepColour> colours) const {
  convert_row(*this, colours, [](DeepColour c) { return c; });
}

void SampleRow::copy_to(std::span<std::uint16_t> greys) const {
  convert_row(*this, greys, [](DeepColour c) { return luminance_of(c); });
}

bool is_image_file(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 5> kExtensions{".png", ".jpg", ".jpeg", ".tga", ".bmp"};
  return std::ranges::count(kExtensions, extension_of(path)) > 0;
}

ImageFile::ImageFile(std::string name, std::string bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)) {
  if (is_dds(bytes_)) {
    read_dds_header();
    return;
  }
  if (is_bmp(bytes_)) bytes_ = naming(name_, [&] { return plain_bmp(bytes_); });
  Feed feed{bytes_};
  if (stbi_info_from_callbacks(&kFeedCallbacks, &feed, &size_.width, &size_.height, &channels_) ==
      0) {
    throw Error(fmt::format(
        "{}: not an image that can be read; save it as PNG, JPEG, TGA, BMP or DDS", name_));
  }
  Feed depth_feed{bytes_};
  has_16_bits_ = stbi_is_16_bit_from_callbacks(&kFeedCallbacks, &depth_feed) != 0;
  // A top-down BMP reports its height negated.
  size_ = naming(name_, [&] { return checked_image_size(size_.width, std::abs(size_.height)); });
  if (has_16_bits_ && !is_png(bytes_))
    throw Error(name_ + ": 16-bit samples are read only from PNG; save it as that");
  if (size_.area() / most_pixels_per_byte(bytes_) > bytes_.size()) {
    throw Error(fmt::format("{}: the file is too short for a {}x{} image; save or copy it again",
                            name_, size_.width, size_.height));
  }
}

void ImageFile::read_dds_header() {
  const DdsPicture picture = naming(name_, [&] { return DdsPicture(bytes_); });
  size_ = picture.size();
  channels_ = picture.channels();
  has_16_bits_ = picture.has_16_bits();
}

std::string_view ImageFile::text(std::string_view keyword) const {
  return is_png(bytes_) ? text_of_png(bytes_, keyword) : std::string_view();
}

ImageFile ImageFile::read(const std::filesystem::path& path) {
  return {path.string(), read_file(path)};
}

void ImageFile::for_each_row(FunctionRef<void(const SampleRow&)> take) const {
  const auto fail = [&](std::string_view reason) {
    return Error(
        fmt::format("{}: cannot decode the image ({}); save or copy it again", name_, reason));
  };
  if (is_dds(bytes_)) return DdsPicture(bytes_).for_each_row(take);
  if (is_png(bytes_)) {
    if (const std::string fault = decode_png(bytes_, take); !fault.empty()) throw fail(fault);
    return;
  }
  // While it looks for the format it may read past the end of a tiny file. So that is padded, and
  // is cut short if the padding shows.
  const bool is_tiny = bytes_.size() < Feed::kLookAhead;
  const auto padded = [&](char filler) {
    return bytes_ + std::string(Feed::kLookAhead - bytes_.size(), filler);
  };
  const Samples samples = is_tiny ? Samples(padded('\0')) : Samples(bytes_);
  if (samples.feed.ran_dry ||
      (is_tiny && !std::ranges::equal(samples.all(), Samples(padded('\x55')).all())))
    throw fail("it is cut short");
  if (samples.all().empty() || samples.size != size_)
    throw fail("it is damaged, or of a rare variety that is not read");
  for (int y = 0; y < size_.height; ++y) {
    take({y, samples.channels, false,
          &samples.all()[std::size_t{1} * y * size_.width * samples.channels]});
  }
}

Image<Argb> ImageFile::colours() const { return decode<Argb>(*this); }
Image<std::uint16_t> ImageFile::greys() const { return decode<std::uint16_t>(*this); }
Image<DeepColour> ImageFile::deep_colours() const { return decode<DeepColour>(*this); }

}  // namespace retrobump
