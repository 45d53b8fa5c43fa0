// What leaves the bus other than by reads: pictures, saved states and recordings.
#include <cstring>
#include <type_traits>
#include <utility>

#include "hwmodels/trace/trace_text.hpp"
#include "hwmodels/voodoo/bus.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"
#include "raster/error.hpp"

namespace retrobump::voodoo {
namespace {

constexpr std::string_view kSavedMagic = "retrobump voodoo state 1";

template <class T>
std::string_view raw_bytes(const T& value) {
  static_assert(std::has_unique_object_representations_v<T>);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// The output for each value of one field of a 565 word.
std::array<Argb, 64> gamma_ramp(const std::array<Argb, 33>& table, Channel channel) {
  const auto entry = [&](int index) {
    const int level = channel_of(table[index], channel);
    // Glide writes 256 to the last entry, which leaves 0.
    return index == 32 && level == 0 && channel_of(table[31], channel) > 127 ? 255 : level;
  };
  std::array<Argb, 64> ramp{};
  for (int stored = 0; stored < 1 << kRgb565[channel]; ++stored) {
    const int value = stored << (8 - kRgb565[channel]);
    ramp[stored] = gamma_between(entry(value / 8), entry(value / 8 + 1), value).raw << 8 * channel;
  }
  return ramp;
}

}  // namespace

Size Bus::display_size() const {
  const RegisterWord word = held_.fbi.fields(kVideoDimensions);
  return {(word.bits(9, 0) + 1) & ~1, (word.bits(25, 16) + 1) & ~1};
}

void Bus::show(Frame& frame, Size size, Gamma gamma) {
  if (plain_) throw Error("a plain frame has no front buffer; call finish()");
  if (size == Size()) throw Error("the card shows nothing yet; write videoDimensions (0x20c)");
  check_frame_size(size);
  flush();
  frame.size = size;
  frame.layout = gamma == Gamma::on ? kXrgb8888 : kRgb565;
  frame.low_bits.reset();
  frame.depth_bits = 16;
  frame.covered_pixels = frame.skipped_triangles = 0;
  const auto copy = [&](std::size_t buffer, AlignedVector<std::uint32_t>& picture) {
    picture.resize(size.area());
    for (std::size_t row = 0; row < static_cast<std::size_t>(size.height); ++row) {
      const auto words = memory_.run(buffer + row * held_.layout.row_width, size.width);
      std::uint32_t* to = &picture[row * size.width];
      std::fill(std::ranges::copy(words, to).out, to + size.width, 0);
    }
  };
  copy(held_.layout.colour[held_.front], frame.colour);
  frame.wants_depth ? copy(held_.layout.aux, frame.depth) : frame.depth.clear();
  if (gamma == Gamma::off) return;
  const auto blue = gamma_ramp(held_.gamma, kBlue);
  const auto green = gamma_ramp(held_.gamma, kGreen);
  const auto red = gamma_ramp(held_.gamma, kRed);
  for (std::uint32_t& word : frame.colour)
    word = red[word >> 11] | green[word >> 5 & 63] | blue[word & 31];
}

std::string Bus::save() {
  if (plain_) throw Error("a plain frame cannot be saved; make the bus from a Card");
  if (is_in_swap_)
    throw Error("the card is in the middle of a swap; save it after on_swap returns");
  settle_counters();
  held_.triangle.extras = {};
  const std::span<const std::uint16_t> words = memory_.words();
  std::string saved(kSavedMagic);
  saved.append(raw_bytes(card_)).append(raw_bytes(held_));
  saved.append(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  saved.append(marks_.bytes().begin(), marks_.bytes().end());
  for (TextureUnit& tmu : std::span(tmus_).first(card_.texture_units()))
    saved.append(raw_bytes(tmu.tables())).append(tmu.memory());
  return saved;
}

void Bus::restore(std::string_view saved) {
  if (sink_) throw Error("a trace cannot hold a restored state; end the recording first");
  if (is_in_swap_)
    throw Error("the card is in the middle of a swap; restore it after on_swap returns");
  const auto take = [&](std::size_t count) {
    if (count > saved.size()) throw Error("the saved state is cut short; save it again");
    return std::exchange(saved, saved.substr(count)).substr(0, count);
  };
  const auto take_into = [&](auto& value) {
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  };
  if (plain_ || !saved.starts_with(kSavedMagic))
    throw Error("this is not a saved state of a Voodoo card; give the bytes that save() gave");
  take(kSavedMagic.size());
  if (take(sizeof card_) != raw_bytes(card_))
    throw Error(
        "the state was saved from another kind of card; use the same chip and memory sizes");
  Held held;
  take_into(held);
  const std::string_view frame_buffer = take(memory_.words().size_bytes());
  const std::string_view marks = take(marks_.bytes().size());
  std::array<TextureUnit::Tables, kTextureUnits> tables;
  std::array<std::string_view, kTextureUnits> textures;
  for (int tmu = 0; tmu < card_.texture_units(); ++tmu) {
    take_into(tables[tmu]);
    textures[tmu] = take(static_cast<std::size_t>(card_.texture_mib[tmu]) << 20);
  }
  const auto is_vertex = [](std::int32_t word) { return word == static_cast<std::int16_t>(word); };
  if (!saved.empty() || !held.layout.is_possible() ||
      std::max(held.front, held.back) >= held.layout.colour_buffers ||
      !std::ranges::all_of(held.triangle.x, is_vertex) ||
      !std::ranges::all_of(held.triangle.y, is_vertex) ||
      (!is_voodoo2() && held.fbi[kFbiInit7] != 0))
    throw Error("the saved state is damaged; save it again");

  settle_counters();
  held_ = held;
  load_frame_buffer(frame_buffer);
  marks_ = FifoMarks(marks.size());
  for (std::size_t word = 0; word < marks.size(); ++word) {
    if (marks[word] != 0) marks_.mark(word);
  }
  for (int tmu = 0; tmu < card_.texture_units(); ++tmu) tmus_[tmu].load(tables[tmu], textures[tmu]);
  fog_table_.reset();
  is_draw_stale_ = true;
}

void Bus::load_frame_buffer(std::string_view bytes) {
  flush();
  bytes.copy(reinterpret_cast<char*>(memory_.words().data()), memory_.words().size_bytes());
  is_fresh_ = false;
}

void Bus::load_texture_memory(int tmu, std::string_view bytes) {
  tmus_.at(tmu).load(tmus_.at(tmu).tables(), bytes);
  is_fresh_ = false;
}

void Bus::impose_layout(const Layout& layout, int front) {
  if (!layout.is_possible())
    throw Error("no card has such buffers; the capture's state is damaged");
  held_.layout = layout;
  held_.front = front % layout.colour_buffers;
  held_.back = (held_.front + 1) % layout.colour_buffers;
  is_draw_stale_ = true;
  is_fresh_ = false;
}

void Bus::set_init_enable(std::uint32_t word) {
  held_.init_enable = word;
  is_fresh_ = false;
  if (!sink_) return;
  std::string line = "init-enable";
  append_hex(line, word, 1);
  sink_(line + '\n');
}

void Bus::record(std::function<void(std::string_view)> sink) {
  if (sink && (!is_fresh_ || plain_))
    throw Error("a recording starts at power-on; begin it before the first access to the card");
  sink_ = std::move(sink);
  if (!sink_) return;
  recorded_size_ = {640, 480};
  std::string header = std::string("voodoo-trace 2\nchip ") + (is_voodoo2() ? "voodoo2" : "sst1") +
                       "\nsize 640 480\nmemory";
  append_number(header, card_.frame_buffer_mib);
  for (int tmu = 0; tmu < card_.texture_units(); ++tmu)
    append_number(header, card_.texture_mib[tmu]);
  sink_(header + '\n');
}

void Bus::note(char command, std::uint32_t address, std::uint32_t data) {
  const bool is_timed = address < kFrameBufferSpace && is_timed_register(register_of(address));
  if (command == 'r' && is_timed) return;
  std::string text;
  if (const Size size = display_size(); size != recorded_size_ && size.area() > 0) {
    recorded_size_ = size;
    text = "size";
    append_number(text, size.width);
    append_number(text, size.height);
    text += '\n';
  }
  append_hex(text += command, address, 1);
  append_hex(text, data, 1);
  sink_(text += '\n');
}

}  // namespace retrobump::voodoo
