#include "hwmodels/pvr2/tiles/scaler.hpp"

#include <algorithm>
#include <cstring>

#include "hwmodels/pvr2/pixel_stages.hpp"
#include "raster/error.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr int kOutputRows = 1024;

/// The memory that holds `count` pixels of the frame buffer, from (x, y) on.
class PixelBytes {
 public:
  PixelBytes(const FrameBuffer& buffer, std::span<std::uint8_t> memory, int x, int y, int count)
      : memory_(memory),
        is_texture_(buffer.is_texture),
        size_(bytes_of(buffer.packing.mode)),
        count_(count),
        first_((buffer.address + y * buffer.line_bytes + x * size_) % kMemoryBytes) {}

  void write(const std::uint32_t* __restrict words) const {
    if (is_in_one_piece(2)) {
      std::uint8_t* __restrict bytes = &memory_[first_];
      for (std::size_t i = 0; i < count_; ++i) std::memcpy(bytes + 2 * i, words + i, 2);
    } else if (is_in_one_piece(4)) {
      std::memcpy(&memory_[first_], words, std::size_t{4} * count_);
    } else {
      for (std::uint32_t i = 0; i < size_ * count_; ++i)
        byte(i) = static_cast<std::uint8_t>(words[i / size_] >> i % size_ * 8);
    }
  }

  void read(std::uint32_t* __restrict words) const {
    if (is_in_one_piece(2)) {
      const std::uint8_t* __restrict bytes = &memory_[first_];
      for (std::size_t i = 0; i < count_; ++i) {
        std::uint16_t half = 0;
        std::memcpy(&half, bytes + 2 * i, 2);
        words[i] = half;
      }
    } else if (is_in_one_piece(4)) {
      std::memcpy(words, &memory_[first_], std::size_t{4} * count_);
    } else {
      std::fill_n(words, count_, 0);
      for (std::uint32_t i = 0; i < size_ * count_; ++i)
        words[i / size_] |= std::uint32_t{byte(i)} << i % size_ * 8;
    }
  }

 private:
  [[nodiscard]] bool is_in_one_piece(std::uint32_t size) const {
    return size_ == size && !is_texture_ && first_ + size * count_ <= kMemoryBytes;
  }
  [[nodiscard]] std::uint8_t& byte(std::uint32_t index) const {
    const std::uint32_t address = (first_ + index) % kMemoryBytes;
    return memory_[is_texture_ ? from_64_bit_address(address) : address];
  }

  std::span<std::uint8_t> memory_;
  bool is_texture_;
  std::uint32_t size_, count_, first_;
};

}  // namespace

FrameBuffer::FrameBuffer(const RegisterFile& registers) {
  using enum Register;
  const RegisterWord control = registers.at(fb_w_ctrl);
  const RegisterWord scaler = registers.at(scaler_ctl);
  const RegisterWord columns = registers.at(fb_x_clip);
  const RegisterWord rows = registers.at(fb_y_clip);
  packing = {control.choice<PackMode>(2, 0), control.bit(3), control.bits(15, 8),
             control.bits(23, 16)};
  address = registers.at(fb_w_sof1).word % kMemoryBytes;
  is_texture = registers.at(fb_w_sof1).bit(24);
  line_bytes = 8 * registers.at(fb_w_linestride).bits(8, 0);
  clip = {columns.bits(10, 0), rows.bits(9, 0), columns.bits(26, 16) + 1, rows.bits(25, 16) + 1};
  vertical_factor = scaler.bits(15, 0);
  first_position = filters() && scaler.bit(17) && scaler.bit(18) ? 1024 : 0;
  coefficients = registers.at(y_coeff).bits(15, 0);
  halves_width = scaler.bit(16);

  const auto refuse = [](bool is_so, const char* cause) {
    if (is_so) throw Error(std::string(cause) + "; were the registers saved as a render started?");
  };
  refuse(line_bytes == 0, "FB_W_LINESTRIDE is 0, so the frame has no width");
  refuse(vertical_factor == 0, "SCALER_CTL has a vertical factor of 0");
  refuse(packing.mode > PackMode::argb8888, "FB_W_CTRL has pack mode 7, which does not exist");
}

Size FrameBuffer::size() const {
  return {static_cast<int>(line_bytes) / bytes_of(packing.mode), clip.bottom};
}

std::array<int, 2> FrameBuffer::source_of(int x, int y) const {
  return {halves_width ? 2 * x : x, (y * vertical_factor + first_position + 511) >> 10};
}

void Scaler::add_bands(const FrameBuffer& buffer, std::span<const WrittenTile> stream,
                       bool is_last) {
  const int factor = buffer.vertical_factor;
  const int start = stream.front().top == 0 ? buffer.first_position : 0;
  const int lead = buffer.filters() ? 2 : 1;  // the last line that a row waits for
  const auto first_row_from = [&](int position) {
    return (std::max(position - start, 0) + factor - 1) / factor;
  };
  const int tiles = static_cast<int>(stream.size());
  const int end_row = first_row_from(1024 * (kTileSide * tiles - 1) + 1);
  for (int tile = 0; tile < tiles; ++tile) {
    const auto first_row_of = [&](int index) {
      return index == tiles ? end_row : first_row_from(1024 * (kTileSide * index - lead));
    };
    bands_.push_back({stream, first_row_of(tile), first_row_of(tile + 1), start, stream[tile].left,
                      factor == FrameBuffer::kUnscaled ? stream[tile].top : 0, is_last});
  }
}

bool Scaler::bands_may_overlap(const FrameBuffer& buffer) const {
  if (buffer.clip.right > buffer.size().width) return true;  // lines run into each other
  std::array<std::uint64_t, kOutputRows> columns_taken{};
  std::uint64_t twice = 0;
  for (const Band& band : bands_) {
    const std::uint64_t column = 1ULL << band.left / kTileSide;
    for (int row = band.first_row; row < band.end_row; ++row) {
      std::uint64_t& taken = columns_taken[(band.top + row) % kOutputRows];
      twice |= taken & column;
      taken |= column;
    }
  }
  return twice != 0;
}

void Scaler::write_band(const FrameBuffer& buffer, const Band& band, Backend backend,
                        std::span<std::uint8_t> memory, Frame& frame) {
  const int last_line = kTileSide * static_cast<int>(band.stream.size()) - 1;
  const auto line_in = [&](const TilePlane* WrittenTile::*plane, int line) {
    const auto index = static_cast<std::size_t>(std::clamp(line, 0, last_line));
    return (band.stream[index / kTileSide].*plane)->data() + index % kTileSide * kTileSide;
  };
  const auto scale = for_backend(backend, []<Backend B>() { return &scale_line<B>; });
  const int halving = buffer.halves_width ? 1 : 0;
  const int x = band.left >> halving;
  const int left = std::max(x, buffer.clip.left);
  const int right = std::min(x + (kTileSide >> halving), buffer.clip.right);
  for (int row = band.first_row; left < right && row < band.end_row; ++row) {
    const int y = band.top + row % kOutputRows;
    if (y < buffer.clip.top || y >= buffer.clip.bottom) continue;
    const int position = row * buffer.vertical_factor + band.first_position;
    const int k = position >> 10;
    ScaledLine line{
        {}, position >> 6 & 15, buffer.filters() && band.is_in_last_stream ? last_line - k : -1, y};
    for (int i = 0; i < 4; ++i) line.lines[i] = line_in(&WrittenTile::colours, k - 1 + i);
    alignas(64) std::array<std::uint32_t, kTileSide + kMaxLanes> words;
    scale(buffer, line, words.data());
    PixelBytes(buffer, memory, left, y, right - left).write(&words[left - x]);

    if (!frame.wants_depth) continue;
    const std::uint32_t* depths = line_in(&WrittenTile::depths, (position + 511) >> 10);
    for (int column = left; column < std::min(right, frame.size.width); ++column)
      frame.depth[y * frame.size.width + column] = depths[(column - x) << halving];
  }
}

void Scaler::write(const FrameBuffer& buffer, std::span<const WrittenTile> tiles, Backend backend,
                   ThreadPool& pool, std::span<std::uint8_t> memory, Frame& frame) {
  constexpr int kMostRows = 1 << 22;
  bands_.clear();
  const auto starts_stream = [&](const WrittenTile& tile) {
    return tile.top == 0 || buffer.vertical_factor == FrameBuffer::kUnscaled;
  };
  if (tiles.size() * kTileSide * 1024 / buffer.vertical_factor > kMostRows)
    throw Error("SCALER_CTL enlarges the frame over a hundredfold; is the dump damaged?");
  while (!tiles.empty()) {
    const auto count = std::find_if(tiles.begin() + 1, tiles.end(), starts_stream) - tiles.begin();
    add_bands(buffer, tiles.first(count), count == std::ssize(tiles));
    tiles = tiles.subspan(count);
  }

  std::ranges::fill(frame.depth, 0);
  // Where bands overlap, the last one must win.
  const std::size_t together = bands_may_overlap(buffer) ? bands_.size() : 16;
  pool.for_each(bands_.empty() ? 0 : (bands_.size() + together - 1) / together, FloatMode::ieee,
                [&](std::size_t item, int /*thread*/) {
                  const std::size_t end = std::min((item + 1) * together, bands_.size());
                  for (std::size_t band = item * together; band < end; ++band)
                    write_band(buffer, bands_[band], backend, memory, frame);
                });

  const int width = frame.size.width;
  const int height = frame.size.height;
  pool.for_each(
      tiles_in(frame.size).height, FloatMode::ieee, [&](std::size_t item, int /*thread*/) {
        const int top = kTileSide * static_cast<int>(item);
        for (int y = top; y < std::min(top + kTileSide, height); ++y)
          PixelBytes(buffer, memory, 0, y, width).read(&frame.colour[std::size_t{1} * y * width]);
      });
}

}  // namespace retrobump::pvr2
