#include "formats/typeface.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <stdexcept>

namespace retrobump {

namespace {

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo parsed = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, kTypefaceFile, 0);
    return info;
  }();
  return parsed;
}

/// Glyph 0 is the box that stands for a missing character, and for text that is not UTF-8.
std::vector<int> glyphs_of(std::string_view text) try {
  std::vector<int> glyphs;
  // A path is the standard library's one decoder that is not deprecated.
  const std::filesystem::path decoder(std::u8string(text.begin(), text.end()));
  for (const char32_t character : decoder.u32string())
    glyphs.push_back(stbtt_FindGlyphIndex(&font(), static_cast<int>(character)));
  return glyphs;
} catch (const std::runtime_error&) {
  return {0};
}

/// Calls `take(glyph, pen)` for each glyph, and gives the pen's last place, in the font's units.
int for_each_glyph(std::string_view line, const auto& take) {
  int pen = 0;
  int previous = 0;
  for (const int glyph : glyphs_of(line)) {
    pen += stbtt_GetGlyphKernAdvance(&font(), previous, glyph);
    take(glyph, pen);
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font(), glyph, &advance, nullptr);
    pen += advance;
    previous = glyph;
  }
  return pen;
}

float pixels_per_unit(int size) {
  return stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(size));
}

Argb inked(Argb paper, Argb ink, int coverage) {
  Argb colour = 0xff000000;
  for (const Channel channel : kColourChannels) {
    const int sum =
        channel_of(ink, channel) * coverage + channel_of(paper, channel) * (255 - coverage);
    colour |= static_cast<Argb>((sum + 127) / 255) << 8 * channel;
  }
  return colour;
}

}  // namespace

bool Typeface::can_set(std::string_view text) {
  return std::ranges::count(glyphs_of(text), 0) == 0;
}

int Typeface::width_of(std::string_view line) const {
  const int units = for_each_glyph(line, [](int /*glyph*/, int /*pen*/) {});
  return static_cast<int>(std::ceil(static_cast<float>(units) * pixels_per_unit(size_)));
}

std::vector<std::string> Typeface::wrap(std::string_view text, int width) const {
  const auto lines_ending_at = [&](std::string_view best_end) {
    std::vector<std::string> lines;
    for (std::string_view rest = text; !rest.empty();) {
      std::size_t fits = width_of(rest) <= width ? rest.size() : 0;
      for (std::size_t end = fits + 1; end <= rest.size(); ++end) {
        if (end < rest.size() && (rest[end] & 0xc0) == 0x80) continue;  // inside a character
        if (fits > 0 && width_of(rest.substr(0, end)) > width) break;
        fits = end;
      }
      for (const std::string_view ending : {best_end, std::string_view(" ")}) {
        const std::size_t place = rest.substr(0, fits + 1).rfind(ending);
        if (fits == rest.size() || place == std::string_view::npos || place == 0) continue;
        fits = place + ending.size() - 1;
        break;
      }
      lines.emplace_back(rest.substr(0, fits));
      rest.remove_prefix(std::min(rest.find_first_not_of(' ', fits), rest.size()));
    }
    return lines;
  };
  return std::ranges::min({lines_ending_at(", "), lines_ending_at(" ")}, {},
                          [](const auto& lines) { return lines.size(); });
}

void Typeface::draw(Image<Argb>& image, std::string_view line, int left, int top, Argb ink) const {
  const float scale = pixels_per_unit(size_);
  for_each_glyph(line, [&](int glyph, int pen) {
    const float place = static_cast<float>(pen) * scale;
    const float fraction = place - std::floor(place);
    Rect box;
    stbtt_GetGlyphBitmapBoxSubpixel(&font(), glyph, scale, scale, fraction, 0, &box.left, &box.top,
                                    &box.right, &box.bottom);
    Image<unsigned char> coverage({box.right - box.left, box.bottom - box.top});
    const auto [width, height] = coverage.size;
    stbtt_MakeGlyphBitmapSubpixel(&font(), coverage.pixels.data(), width, height, width, scale,
                                  scale, fraction, 0, glyph);
    const int x0 = left + static_cast<int>(std::floor(place)) + box.left;
    const int y0 = top + size_ + box.top;  // the baseline is an em below the line's top
    const Rect shown = Rect{x0, y0, x0 + width, y0 + height}.within(Rect::of(image.size));
    for (int y = shown.top; y < shown.bottom; ++y) {
      for (int x = shown.left; x < shown.right; ++x)
        image.at(x, y) = inked(image.at(x, y), ink, coverage.at(x - x0, y - y0));
    }
  });
}

}  // namespace retrobump
