#include "raster/canvas.hpp"

#include <cstdlib>

#include "raster/error.hpp"

namespace retrobump {

void Canvas::begin_frame(const Format& format, const BufferWords& words, Clear which) {
  check_frame_size(format.size);
  if (format.cell_side != 32 && format.cell_side != 64) throw Error("a cell's side is 32 or 64");
  if (which != Clear::all && !(has_picture_ && format == format_)) {
    throw Error("there is no picture of this size and format to keep; clear all buffers");
  }
  format_ = format;
  grid_ = {format.size, format.cell_side};
  has_picture_ = true;
  for (int buffer = 0; buffer < kTileBuffers; ++buffer) {
    if (which == Clear::all || (which == Clear::colour && buffer == kColourBuffer) ||
        (which == Clear::depth && buffer == kDepthBuffer)) {
      clear(buffer, words[buffer]);
    }
  }
  grow_to(covered_, grid_.count());
  is_covered_.assign(grid_.count(), 0);
  passes_drawn = 0;
  skipped_triangles = 0;
}

void Canvas::check_has_picture() const {
  if (!has_picture_) throw Error("the device has no picture; begin a frame first");
}

void Canvas::check_buffer(int buffer) const {
  check_has_picture();
  if (buffer < 0 || buffer >= kTileBuffers) throw Error("a canvas has no such buffer");
}

void Canvas::clear(int buffer, std::uint32_t word) {
  check_buffer(buffer);
  clear_words_[buffer] = word;
  buffers_[buffer].borrowed = {};
  buffers_[buffer].is_stored.assign(grid_.count(), 0);
}

void Canvas::borrow(int buffer, ShortRows rows) {
  check_buffer(buffer);
  if (rows.words == nullptr || std::abs(rows.stride) < format_.size.width) {
    throw Error("a borrowed buffer needs rows that are as wide as the picture");
  }
  buffers_[buffer].borrowed = rows;
}

void Canvas::allocate(unsigned buffers) {
  for (int buffer = 0; buffer < kTileBuffers; ++buffer) {
    if ((buffers >> buffer & 1) != 0 && buffers_[buffer].borrowed.words == nullptr)
      grow_to(buffers_[buffer].words, grid_.count() * TileGrid::kWords);
  }
}

}  // namespace retrobump
