#include "hwmodels/voodoo/frame_memory.hpp"

#include <algorithm>
#include <cstring>

#include "hwmodels/voodoo/alternatives.hpp"

namespace retrobump::voodoo {
namespace {

std::uint16_t dithered_word(const State& state, Argb colour, int x, int y) {
  if (!state.fbz_mode.dithers()) return from_argb(colour, kRgb565);
  const I32 entry = dither_at(chosen_dither(state), {x, y});
  return dither_to_565(channel_of(colour, kBlue), channel_of(colour, kGreen),
                       channel_of(colour, kRed), entry)
      .raw;
}

/// Four words, repeated often enough to be copied in long strides.
class Pattern {
 public:
  /// It is for stretches of up to `most` words.
  Pattern(std::size_t most, const auto& word_at) {
    const std::array<std::uint16_t, 4> four{word_at(0), word_at(1), word_at(2), word_at(3)};
    for (std::size_t first = 0; first < std::min(most, words_.size()); first += four.size())
      std::ranges::copy(four, &words_[first]);
  }

  void repeat_into(std::span<std::uint16_t> words) const {
    for (std::size_t first = 0; first < words.size(); first += words_.size())
      std::copy_n(words_.begin(), std::min(words_.size(), words.size() - first), &words[first]);
  }

 private:
  std::array<std::uint16_t, 1024> words_;
};

/// The last field of `layout` is the alpha, or the unused one.
Argb lfb_colour(LfbMode mode, std::uint32_t word, const PixelLayout& layout) {
  const int spare = layout[kAlpha];
  if (mode.has_alpha_last() && spare > 0)
    word = word >> spare | word << field_of(layout, kAlpha).lowest;
  const Argb colour = to_argb(word, layout);
  return mode.has_blue_first() ? swap_red_and_blue(colour) : colour;
}

}  // namespace

Layout Layout::of(Chip chip, const RegisterFile& registers) {
  const RegisterWord init1 = registers.fields(kFbiInit1);
  const RegisterWord init2 = registers.fields(kFbiInit2);
  int tiles = 2 * init1.bits(7, 4);
  int allocation = 0;
  if (chip == Chip::voodoo2) {
    tiles += 32 * init1.bits(24, 24) + registers.fields(kFbiInit6).bits(30, 30);
    allocation = registers.fields(kFbiInit5).bits(10, 9);
  }
  const std::uint32_t words = 2048 * init2.bits(19, 11);
  const bool lacks_aux = init2.bit(4) || allocation == 1;
  const std::uint32_t count = lacks_aux || allocation == 2 ? 3 : 2;
  return {32U * tiles, count, {0, words, 2 * words}, lacks_aux ? kAbsent : count * words};
}

std::array<LfbPixel, 2> decode_lfb_write(LfbMode mode, std::uint32_t address, std::uint32_t data,
                                         std::uint32_t enabled) {
  const int format = mode.format();
  const bool is_deep = format == 4 || format == 5;
  if (mode.reverses_writes()) {
    data = reverse_bytes(data);
    enabled = reverse_bytes(enabled);
  }
  if (mode.swaps_written_halves() && !is_deep) {
    data = swap_halves(data);
    enabled = swap_halves(enabled);
  }
  const auto is_enabled = [&](int half) { return (enabled >> 16 * half & 1) != 0; };
  const auto half_word = [&](int half) { return static_cast<std::uint16_t>(data >> 16 * half); };
  const auto colour_in = [&](int half) {
    return lfb_colour(mode, half_word(half), format % 4 == 0 ? kRgb565 : kArgb1555);
  };

  const RegisterWord place{address};
  std::array<LfbPixel, 2> pixels;
  if (format <= 2 || format == 15) {
    for (int half = 0; LfbPixel & pixel : pixels) {
      pixel = {2 * place.bits(10, 2) + half, place.bits(20, 11), {}, format == 2};
      if (is_enabled(half) && format == 15) pixel.depth = half_word(half);
      if (is_enabled(half) && format != 15) pixel.colour = colour_in(half);
      ++half;
    }
  } else if (is_deep || format >= 12) {
    pixels[0] = {place.bits(11, 2), place.bits(21, 12), {}, format == 5 || format == 14};
    if (is_enabled(0))
      pixels[0].colour = is_deep ? lfb_colour(mode, data, kArgb8888) : colour_in(0);
    if (is_enabled(1) && !is_deep) pixels[0].depth = half_word(1);
  }
  return pixels;
}

void FrameMemory::fill_words(std::size_t first, std::size_t count, std::uint16_t word) {
  Pattern(count, [&](int /*x*/) { return word; }).repeat_into(run(first, count));
}

void FrameMemory::fill(const State& state, const Target& target) {
  const Rect area = state.clip;
  const FbzMode mode = state.fbz_mode;
  if (area.empty()) return;
  const std::size_t width = area.right - area.left;
  const auto in_row = [&](int y) {
    return Pattern(width, [&](int x) {
      return dithered_word(chosen_fill(state), state.color1, area.left + x, y);
    });
  };
  const std::array colours{in_row(0), in_row(1), in_row(2), in_row(3)};
  const Pattern aux(width,
                    [&](int /*x*/) { return static_cast<std::uint16_t>(fill_aux_word(state)); });
  for (int y = area.top; y < area.bottom; ++y) {
    const std::size_t row = mode.has_origin_at_bottom() ? flipped_row(y, state.y_origin) : y;
    const auto words_in = [&](std::size_t buffer) {
      return run(buffer + row * target.row_width + area.left, width);
    };
    if (mode.writes_colour()) colours[y % 4].repeat_into(words_in(target.colour));
    if (mode.writes_aux()) aux.repeat_into(words_in(target.aux));
  }
}

void FrameMemory::put(const State& state, const Target& target, const LfbPixel& pixel, int row) {
  const auto store = [&](std::size_t buffer, int word) {
    std::ranges::fill(run(buffer + std::size_t{target.row_width} * row + pixel.x, 1), word);
  };
  if (pixel.colour) store(target.colour, dithered_word(state, *pixel.colour, pixel.x, pixel.y));
  if (!state.fbz_mode.aux_holds_alpha()) {
    if (pixel.depth) store(target.aux, *pixel.depth);
  } else if (pixel.colour && pixel.has_alpha) {
    store(target.aux, channel_of(*pixel.colour, kAlpha));
  }
}

}  // namespace retrobump::voodoo
