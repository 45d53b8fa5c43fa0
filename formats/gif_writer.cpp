#include <fmt/core.h>
#include <gif_lib.h>

#include <array>
#include <utility>

#include "formats/animation.hpp"
#include "formats/fewer_colours.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

class GifWriter final : public AnimationWriter {
 public:
  explicit GifWriter(Animation animation)
      : animation_(std::move(animation)), last_frame_(animation_.size) {
    const auto [width, height] = animation_.size;
    if (std::max(width, height) > kLongestSide) {
      throw Error(fmt::format("a GIF cannot be {}x{}; its sides reach {}, so ask for less", width,
                              height, kLongestSide));
    }
    check(file_ != nullptr ? GIF_OK : GIF_ERROR);
    EGifSetGifVersion(file_.get(), true);
    check(EGifPutScreenDesc(file_.get(), width, height, 8, 0, nullptr));
    // Netscape's extension, with a count of 0, makes it loop.
    check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(file_.get(), 3, "\1\0\0"));
    check(EGifPutExtensionTrailer(file_.get()));
    check(EGifPutComment(file_.get(), animation_.description.c_str()));
  }

  void add(const Image<Argb>& frame) override {
    std::vector<Argb> changed;
    for (std::size_t i = 0; i < frame.pixels.size(); ++i) {
      if (frame.pixels[i] != last_frame_.pixels[i]) changed.push_back(frame.pixels[i]);
    }
    const auto [palette, indices] = with_fewer_colours(changed, kUnchanged);
    begin_frame(palette);
    auto next_index = indices.begin();
    std::vector<GifPixelType> row(frame.size.width);
    for (int y = 0; y < frame.size.height; ++y) {
      for (int x = 0; x < frame.size.width; ++x)
        row[x] = frame.at(x, y) == last_frame_.at(x, y) ? kUnchanged : *next_index++;
      check(EGifPutLine(file_.get(), row.data(), frame.size.width));
    }
    last_frame_ = frame;
    animation_.write(std::exchange(bytes_, {}));
  }

  void finish() override {
    file_.reset();  // which writes the trailer
    animation_.write(bytes_);
  }

 private:
  static constexpr int kLongestSide = 65535;
  /// The transparent entry. What stands still keeps its colour, and so does not flicker.
  static constexpr GifPixelType kUnchanged = 255;

  struct Closer {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  static int keep_bytes(GifFileType* file, const GifByteType* bytes, int count) {
    static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
  }

  static void check(int status) {
    if (status != GIF_OK) throw Error("there is not enough memory to make the GIF");
  }

  void begin_frame(std::span<const Argb> palette) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false,
                                       (animation_.frame_milliseconds + 5) / 10, kUnchanged};
    std::array<GifByteType, 4> packed{};
    EGifGCBToExtension(&control, packed.data());
    check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));

    std::array<GifColorType, 256> colours{};
    std::ranges::transform(palette, colours.begin(), [](Argb colour) {
      const auto byte = [&](Channel which) { return GifByteType(channel_of(colour, which)); };
      return GifColorType{byte(kRed), byte(kGreen), byte(kBlue)};
    });
    const ColorMapObject map{colours.size(), 8, false, colours.data()};
    check(EGifPutImageDesc(file_.get(), 0, 0, animation_.size.width, animation_.size.height, false,
                           &map));
  }

  Animation animation_;
  Image<Argb> last_frame_;  ///< At first it is clear, and so unlike any frame.
  std::string bytes_;
  std::unique_ptr<GifFileType, Closer> file_{EGifOpen(&bytes_, keep_bytes, nullptr)};
};

}  // namespace

std::unique_ptr<AnimationWriter> make_gif_writer(Animation animation) {
  return std::make_unique<GifWriter>(std::move(animation));
}

}  // namespace retrobump
