// From the bus's registers to draws, fills and counts: sections 13 to 16.
#include <bit>
#include <cstring>
#include <utility>

#include "hwmodels/voodoo/bus.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"

namespace retrobump::voodoo {
namespace {

/// Whether TMU0's combine units use what TMU1 gives them.
bool reads_upstream(TextureMode mode) {
  const auto reads = [](CombineMode unit) {
    return !unit.zeroes_other() || unit.factor() == Factor::other_alpha;
  };
  return reads(mode.colour_combine()) || reads(mode.alpha_combine());
}

/// Leaves out what this chip, or a version 1 trace, gives no meaning.
TextureRegisters as_sampled(TextureRegisters registers, Chip chip, bool is_version_1) {
  if (registers.mode.format() == TexelFormat::palette6666 && (chip == Chip::sst1 || is_version_1))
    registers.mode.word |= TextureMode::holding(TexelFormat::reserved);
  if (is_version_1 && !registers.lod.is_split()) {
    registers.mode.word &= ~TextureMode::kTrilinear;
    registers.lod.word &= ~TextureLod::kZeroFraction;
  }
  if (!is_version_1 && chip == Chip::voodoo2 && registers.detail.filters_alpha_apart())
    refuse("separate filters for colour and alpha", "clear tDetail bit 21");
  return registers;
}

/// A triangle that covers one pixel, and has that pixel's values all over.
HeldTriangle triangle_around(int x, int y, Argb colour, int depth, std::uint32_t w) {
  HeldTriangle triangle{{16 * x, 16 * x + 24, 16 * x}, {16 * y, 16 * y, 16 * y + 24}};
  for (const Channel channel : kAllChannels)
    triangle.colour[channel][0] = channel_of(colour, channel) << ColourIterator::kFractionBits;
  triangle.z[0] = depth << ZIterator::kFractionBits;
  triangle.w.low[0] = static_cast<std::int32_t>(w << 16);
  return triangle;
}

}  // namespace

// Registers that nothing reads are left at 0, so that a change to one does not end a draw.
State Bus::current_state() const {
  const RegisterFile& fbi = held_.fbi;
  State state{.chip = card_.chip,
              .fbz_mode = {{fbi[kFbzMode] & ~FbzMode::kDrawBuffer}},
              .colour_path = {{fbi[kFbzColorPath]}},
              .alpha_mode = {{fbi[kAlphaMode]}},
              .za_color = fbi[kZaColor],
              .color0 = fbi[kColor0],
              .color1 = fbi[kColor1],
              .variant = variant_,
              .is_version_1 = plain_.has_value()};
  // The chip's clip fields have 10 bits. A frame that they cannot describe gets 16.
  const int bits = plain_ && std::max(plain_->size.width, plain_->size.height) >= 1024 ? 16 : 10;
  const RegisterWord columns = fbi.fields(kClipLeftRight);
  const RegisterWord rows = fbi.fields(kClipTopBottom);
  state.clip = {columns.bits(15 + bits, 16), rows.bits(15 + bits, 16), columns.bits(bits - 1, 0),
                rows.bits(bits - 1, 0)};

  FbzMode& mode = state.fbz_mode;
  if (plain_) {
    mode.word &= ~FbzMode::kFloatZ;
  } else if (!held_.layout.has_aux()) {
    if (mode.depth_test() != Comparison::never) mode.word &= ~FbzMode::kDepthTest;
    mode.word &= ~(FbzMode::kWriteAux | FbzMode::kAlphaPlanes);
  }
  if (mode.has_origin_at_bottom()) state.y_origin = y_origin();
  if (mode.stipples()) state.stipple = fbi[kStipple];
  if (mode.chroma_keys()) {
    state.chroma_key = fbi[kChromaKey];
    state.chroma_range = {{fbi[kChromaRange]}};
  }
  if (const FogMode fog{{fbi[kFogMode]}}; fog.fogs()) {
    state.fog_mode = fog;
    state.fog_color = fbi[kFogColor];
  }
  return state;
}

[[gnu::always_inline]] inline std::optional<Target> Bus::target_of(int buffer) const {
  if (plain_) return Target();
  if (buffer > 1) return std::nullopt;
  if (held_.fbi.fields(kFbiInit1).bit(23)) refuse("SLI", "clear fbiInit1 bit 23");
  const Layout& layout = held_.layout;
  return Target{layout.row_width, layout.colour[buffer == 0 ? held_.front : held_.back],
                layout.aux};
}

void Bus::prepare_draw(bool is_lfb_write) {
  if (!is_draw_stale_ && draw_.state.is_lfb_write == is_lfb_write) return;
  State state = current_state();
  if (!is_lfb_write && !state.fbz_mode.biases_depth() && !state.fbz_mode.compares_constant_depth())
    state.za_color = 0;
  if ((state.za_color & 0xffff) == 0) state.fbz_mode.word &= ~FbzMode::kDepthBias;
  state.alpha_mode = state.alpha_mode.without_idle_fields();
  // The correction changes the registers themselves, so draw_triangle() makes it.
  if (!variant_.rounds_origin) state.colour_path.word &= ~ColourPath::kCorrectSubpixel;
  if (is_lfb_write) {
    state.is_lfb_write = true;
    state.colour_path.word &=
        ~(ColourPath::kOtherSources | ColourPath::kCorrectSubpixel | ColourPath::kTextures);
    state.variant.loses_last_column = false;
    if (!state.fbz_mode.has_stipple_pattern()) {
      state.fbz_mode.word &= ~FbzMode::kStipple;
      state.stipple = 0;
    }
  } else if (!plain_ && held_.fbi.fields(kFbiInit3).bit(6)) {
    state.colour_path.word &= ~ColourPath::kTextures;
  } else if (state.colour_path.textures() && RegisterWord{held_.trex_init1}.bit(18)) {
    state.configuration =
        0x11 + (card_.texture_units() == 2 ? 0xc0 : 0) + (is_voodoo2() ? 0x800 : 0);
  } else if (state.colour_path.textures()) {
    state.tmu[0] = as_sampled(held_.tmu[0], card_.chip, state.is_version_1);
    if (card_.texture_units() == 2 && reads_upstream(state.tmu[0].mode))
      state.tmu[1] = as_sampled(held_.tmu[1], card_.chip, state.is_version_1);
  }
  if (state.fog_mode.reads_table() && !fog_table_) {
    const auto table = std::make_shared<FogTable>();
    std::memcpy(table->entries.data(), &held_.fbi[kFogTable], sizeof table->entries);
    fog_table_ = table;
  }
  draw_.state = state;
  draw_.fog_table = state.fog_mode.reads_table() ? fog_table_ : nullptr;
  draw_.census = plain_ ? nullptr : &census_;
  is_draw_stale_ = false;
  is_draw_new_ = true;
}

void Bus::bind_textures(HeldTriangle& triangle, std::size_t pixels) {
  // Waiting draws keep alive what the TMUs have dropped.
  const std::uint64_t decoded = tmus_[0].bytes_ever_decoded() + tmus_[1].bytes_ever_decoded();
  if (snapshots_.is_full() || decoded - decoded_at_flush_ > TextureUnit::kBudgetBytes / 2) {
    flush();
    snapshots_.clear();
    decoded_at_flush_ = decoded;
  }
  static const std::shared_ptr<const Footprints> kNone;
  State& state = draw_.state;
  bool has_one_w = true;
  bool is_used = state.colour_path.textures() && state.configuration == 0;
  for (int tmu = 0; tmu < card_.texture_units(); ++tmu) {
    const auto [texture, snapshot] =
        is_used ? tmus_[tmu].bind(state.tmu[tmu], pixels, snapshots_) : BoundTexture{kNone};
    const std::uint32_t* words = snapshot != 0 ? snapshots_.words() : nullptr;
    triangle.extras[tmu] = static_cast<std::int32_t>(snapshot);
    if (draw_.textures[tmu] != texture || draw_.snapshots[tmu] != words) {
      draw_.textures[tmu] = texture;
      draw_.snapshots[tmu] = words;
      is_draw_new_ = true;
    }
    has_one_w &= !is_used || std::memcmp(&triangle.tmu[tmu].w, &triangle.w, sizeof triangle.w) == 0;
    is_used = is_used && reads_upstream(state.tmu[tmu].mode);
  }
  is_draw_new_ |= std::exchange(state.has_one_w, has_one_w) != has_one_w;
}

std::uint32_t Bus::submit(HeldTriangle& triangle, const Target& target, Rect extent) {
  constexpr int kRows = 1024;  // a flipped row wraps at this
  State& state = draw_.state;
  const bool flips = state.fbz_mode.has_origin_at_bottom();
  Rect window =
      Rect::of(plain_ ? plain_->size : Size{kMaxFrameSide, flips ? kRows : kMaxFrameSide});
  if (state.fbz_mode.clips()) window = window.within(state.clip);
  if (variant_.walks_edges) {
    --extent.left;
    ++extent.right;
  }

  std::uint32_t inside = 0;
  const auto add_part = [&](Rect rows, Rect window_before_flip) {
    const Rect reach = rows.within(window);
    if (reach.empty()) return;
    bind_textures(triangle, Size{reach.right - reach.left, reach.bottom - reach.top}.area() / 2);
    queue_.add(draw_, std::exchange(is_draw_new_, false), triangle, reach, target);
    inside = reach == rows ? kWhollyInside
                           : inside + (plain_ ? 0 : pixels_within(triangle, window_before_flip));
  };
  if (!flips) {
    add_part(extent, window);
    return inside;
  }
  if (!state.fbz_mode.clips() && !plain_) {  // keeps each part to the rows that are its own
    state.fbz_mode.word |= FbzMode::kClip;
    state.clip = {kLowestVertex, 0, kMaxFrameSide, kRows};
    is_draw_new_ = true;
  }
  const int origin = state.y_origin & (kRows - 1);
  for (int wraps = -2; wraps <= 2; ++wraps) {
    const int unwrapped = origin + kRows * wraps;
    if (flipped(extent, unwrapped).within(window).empty()) continue;
    is_draw_new_ |= std::exchange(state.y_origin, unwrapped) != unwrapped;
    add_part(flipped(extent, unwrapped), flipped(window, unwrapped));
  }
  return inside;
}

void Bus::draw_triangle() {
  const std::optional<Target> target = target_of(FbzMode{{held_.fbi[kFbzMode]}}.draw_buffer());
  prepare_draw(false);
  HeldTriangle& triangle = held_.triangle;
  if (ColourPath{{held_.fbi[kFbzColorPath]}}.corrects_subpixel() && !variant_.rounds_origin)
    correct_start_values(triangle, draw_.state.colour_path.textures() ? card_.texture_units() : 0);
  const Rect extent = extent_of(triangle);
  if (extent.top < extent.bottom) ++held_.fbi[kTrianglesOut];
  if (target) {
    // The census counts the pixels that are not clipped.
    const std::uint32_t inside = submit(triangle, *target, extent);
    if (inside != kWhollyInside && !plain_)
      held_.fbi[kPixelsIn] += pixels_within(triangle, extent) - inside;
  }
}

void Bus::write_lfb(std::uint32_t address, std::uint32_t data, std::uint32_t enabled) {
  if (plain_) refuse("linear frame buffer access in a version 1 trace", "use version 2");
  const LfbMode mode{{held_.fbi[kLfbMode]}};
  const std::optional<Target> target = target_of(mode.write_buffer());
  if (!target) return;
  prepare_draw(true);
  for (const LfbPixel& pixel : decode_lfb_write(mode, address, data, enabled)) {
    if (!pixel.colour && !pixel.depth) continue;
    if (mode.uses_pipeline()) {
      send_through_pipeline(pixel, *target);
      continue;
    }
    flush();
    const int origin = y_origin();
    memory_.put(draw_.state, *target, pixel,
                mode.has_origin_at_bottom() ? flipped_row(pixel.y, origin) : pixel.y);
    ++held_.fbi[kPixelsOut];
  }
}

void Bus::send_through_pipeline(const LfbPixel& pixel, const Target& target) {
  const State& state = draw_.state;
  const FbzMode mode{{held_.fbi[kFbzMode]}};
  const int row = mode.has_origin_at_bottom() ? flipped_row(pixel.y, state.y_origin) : pixel.y;
  if (mode.clips() && state.clip.within({pixel.x, row, pixel.x + 1, row + 1}).empty()) return;
  if (mode.stipples() && !mode.has_stipple_pattern()) {
    held_.fbi[kStipple] = std::rotl(held_.fbi[kStipple], 1);
    if (!held_.fbi.fields(kStipple).bit(31)) return;
  }
  const std::uint16_t za_depth = state.za_color;
  const std::uint16_t depth = pixel.depth.value_or(za_depth);
  Argb colour = pixel.colour.value_or(state.color1);
  if (!pixel.colour || !pixel.has_alpha)
    colour = (colour & 0xffffff) | (state.za_color & 0xff000000);
  const bool has_own_w = !LfbMode{{held_.fbi[kLfbMode]}}.takes_w_from_za_color();
  HeldTriangle triangle =
      triangle_around(pixel.x, pixel.y, colour, depth, has_own_w ? depth : za_depth);
  submit(triangle, target, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
  --held_.fbi[kPixelsIn];  // which the census will count, though it is no triangle's
}

void Bus::fast_fill() {
  const State state = current_state();
  if (plain_) {
    is_draw_new_ = true;
    return queue_.add_fill(state);
  }
  const std::optional<Target> target = target_of(FbzMode{{held_.fbi[kFbzMode]}}.draw_buffer());
  if (!target || state.clip.empty()) return;
  flush();
  memory_.fill(state, *target);
  held_.fbi[kPixelsOut] +=
      (state.clip.right - state.clip.left) * (state.clip.bottom - state.clip.top);
}

void Bus::blit() {
  constexpr int kPageFill = 3;
  if (held_.fbi.fields(kBlitCommand).bits(2, 0) != kPageFill)
    refuse("the blitter's copies and rectangle fill", "draw with triangles or the fast fill");
  const RegisterWord start = held_.fbi.fields(kBlitDestination);
  const RegisterWord size = held_.fbi.fields(kBlitSize);
  const int first = 2048 * start.bits(25, 16) + 4 * start.bits(8, 0);
  const int end = 2048 * (start.bits(25, 16) + size.bits(25, 16)) + 4 * size.bits(8, 0) + 4;
  flush();
  memory_.fill_words(first, std::max(end - first, 0), held_.fbi[kBlitColour]);
}

void Bus::settle_counters() {
  flush();
  std::array<std::uint32_t, std::tuple_size_v<Census>> reached{};
  std::array<std::uint32_t, std::tuple_size_v<Census>> failed{};
  for (std::size_t test = 0; test < census_.size(); ++test) {
    reached[test] = static_cast<std::uint32_t>(census_[test].reached.exchange(0));
    failed[test] = reached[test] - static_cast<std::uint32_t>(census_[test].passed.exchange(0));
  }
  // Every fragment that the stipple leaves reaches the depth test.
  const std::uint32_t tested = reached[static_cast<int>(Test::depth)];
  const auto [stipple, depth, chroma, alpha] = failed;
  held_.fbi[kPixelsIn] += stipple + tested;
  held_.fbi[kDepthFailures] += depth;
  held_.fbi[kChromaFailures] += chroma;
  held_.fbi[kAlphaFailures] += alpha;
  held_.fbi[kPixelsOut] += tested - depth - chroma - alpha;
}

}  // namespace retrobump::voodoo
