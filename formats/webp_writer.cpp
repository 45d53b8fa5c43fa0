#include <fmt/core.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <utility>

#include "formats/animation.hpp"
#include "formats/markup.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

template <class Value, auto Release>
using WebpHandle = std::unique_ptr<Value, std::integral_constant<decltype(Release), Release>>;

std::string xmp_of(std::string_view description) {
  return fmt::format(
      R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">)"
      R"(<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
      R"(<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">)"
      R"(<dc:description><rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt>)"
      R"(</dc:description></rdf:Description></rdf:RDF></x:xmpmeta>)",
      escape_markup(description));
}

class WebpWriter final : public AnimationWriter {
 public:
  explicit WebpWriter(Animation animation) : animation_(std::move(animation)) {
    const auto [width, height] = animation_.size;
    if (std::max(width, height) > WEBP_MAX_DIMENSION) {
      throw Error(fmt::format("a WebP cannot be {}x{}; its sides reach {}, so ask for less", width,
                              height, WEBP_MAX_DIMENSION));
    }
    encoder_.reset(WebPAnimEncoderNew(width, height, nullptr));
    check(encoder_ != nullptr && WebPConfigInit(&config_) != 0 &&
          WebPConfigLosslessPreset(&config_, kEffort) != 0);
  }

  void add(const Image<Argb>& frame) override {
    WebPPicture picture;
    check(WebPPictureInit(&picture) != 0);
    picture.use_argb = 1;
    picture.width = picture.argb_stride = frame.size.width;
    picture.height = frame.size.height;
    picture.argb = const_cast<Argb*>(frame.pixels.data());  // the encoder takes a copy
    check(WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds_, &config_) != 0);
    milliseconds_ += animation_.frame_milliseconds;
  }

  void finish() override {
    WebPData file{};
    const WebpHandle<WebPData, WebPDataClear> owner(&file);
    check(WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds_, nullptr) != 0 &&
          WebPAnimEncoderAssemble(encoder_.get(), &file) != 0);
    encoder_.reset();

    const std::string xmp = xmp_of(animation_.description);
    const WebPData chunk{reinterpret_cast<const std::uint8_t*>(xmp.data()), xmp.size()};
    const WebpHandle<WebPMux, WebPMuxDelete> mux(WebPMuxCreate(&file, 0));
    WebPData described{};
    const WebpHandle<WebPData, WebPDataClear> second_owner(&described);
    check(WebPMuxSetChunk(mux.get(), "XMP ", &chunk, 0) == WEBP_MUX_OK &&
          WebPMuxAssemble(mux.get(), &described) == WEBP_MUX_OK);
    animation_.write({reinterpret_cast<const char*>(described.bytes), described.size});
  }

 private:
  /// Of 9. Each level above this costs much more time than it saves space.
  static constexpr int kEffort = 1;

  static void check(bool has_worked) {
    if (!has_worked) throw Error("there is not enough memory to make the WebP");
  }

  Animation animation_;
  WebPConfig config_{};
  WebpHandle<WebPAnimEncoder, WebPAnimEncoderDelete> encoder_;
  int milliseconds_ = 0;
};

}  // namespace

std::unique_ptr<AnimationWriter> make_webp_writer(Animation animation) {
  return std::make_unique<WebpWriter>(std::move(animation));
}

}  // namespace retrobump
