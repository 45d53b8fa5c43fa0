#include "raster/walk/tile.hpp"

#include <algorithm>

#include "base/prefetch.hpp"

namespace retrobump {

void Tile::enter(Canvas& canvas, std::size_t index, bool keeps) {
  canvas_ = &canvas;
  index_ = index;
  area_ = canvas.grid().area_of(index);
  keeps_ = keeps;
  buffers_ = {};
  covered_ = canvas.is_covered_[index] != 0 ? &canvas.covered_[index] : nullptr;
  grow_to(own_words_, kTileBuffers * TileGrid::kWords);
}

bool Tile::is_clear() const {
  return std::ranges::none_of(canvas_->buffers_, [&](const Canvas::Buffer& held) {
    return held.is_stored[index_] || held.borrowed.words != nullptr;
  });
}

ShortRows Tile::borrowed_rows(int index) const {
  const auto [words, stride] = canvas_->buffers_[index].borrowed;
  return {words != nullptr ? words + area_.top * stride + area_.left : nullptr, stride};
}

void Tile::prefetch() const {
  const Size size = size_of(area_);
  for (int index = 0; index < kTileBuffers; ++index) {
    const ShortRows rows = borrowed_rows(index);
    for (int y = 0; rows.words != nullptr && y < size.height; ++y)
      prefetch_all(rows.words + y * rows.stride, size.width);
  }
}

void Tile::open(unsigned buffers) {
  for (int index = 0; index < kTileBuffers; ++index) {
    if ((buffers >> index & 1) == 0 || buffers_[index] != nullptr) continue;
    if (const ShortRows rows = borrowed_rows(index); rows.words != nullptr) {
      buffers_[index] = &own_words_[index * TileGrid::kWords];
      kernels_.widen_rows(rows, buffers_[index], size_of(area_));
      continue;
    }
    Canvas::Buffer& held = canvas_->buffers_[index];
    const bool is_stored = held.is_stored[index_] != 0;
    buffers_[index] = is_stored || keeps_ ? &held.words[index_ * TileGrid::kWords]
                                          : &own_words_[index * TileGrid::kWords];
    if (is_stored) continue;
    kernels_.fill(buffers_[index], TileGrid::kWords, canvas_->clear_words()[index]);
    if (keeps_) held.is_stored[index_] = 1;
  }
}

void Tile::give_back() {
  for (int index = 0; index < kTileBuffers; ++index) {
    if (const ShortRows rows = borrowed_rows(index);
        rows.words != nullptr && buffers_[index] != nullptr)
      kernels_.narrow_rows(rows, buffers_[index], size_of(area_));
  }
}

void Tile::add_coverage(const TileMask& mask) {
  if (covered_ == nullptr) {
    covered_ = keeps_ ? &canvas_->covered_[index_] : &own_covered_;
    *covered_ = mask;
    if (keeps_) canvas_->is_covered_[index_] = 1;
  } else {
    kernels_.unite(mask, *covered_);
  }
}

std::uint64_t Tile::write_out(const Workload& work, Frame& frame) {
  keeps_ = false;  // reading stores nothing
  const auto rows_of = [&](int index, AlignedVector<std::uint32_t>& target) {
    const std::size_t stride = frame.size.width;
    std::uint32_t* const first = &target[area_.top * stride + area_.left];
    if (buffer(index) == nullptr && is_clear()) {  // one row stands for all
      std::uint32_t* const row = &own_words_[index * TileGrid::kWords];
      kernels_.fill(row, TileGrid::kSide, canvas_->clear_words()[index]);
      return TileRows{row, 0, first, stride, size_of(area_)};
    }
    open(1U << index);
    return TileRows{buffer(index), TileGrid::kSide, first, stride, size_of(area_)};
  };
  if (work.write_out != nullptr) {
    (*work.write_out)(rows_of(kColourBuffer, frame.colour));
  } else {
    kernels_.copy_rows(rows_of(kColourBuffer, frame.colour));
  }
  if (frame.wants_depth) kernels_.copy_rows(rows_of(kDepthBuffer, frame.depth));

  return covered_ != nullptr ? kernels_.count_pixels(*covered_) : 0;
}

}  // namespace retrobump
