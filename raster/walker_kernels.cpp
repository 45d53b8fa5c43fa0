#include "raster/walker_kernels.hpp"

#include <algorithm>
#include <bit>

#include "raster/coverage.hpp"
#include "raster/lanes.hpp"
#include "raster/write_out.hpp"

namespace retrobump {
namespace {

void collect(const std::byte* bounds, std::size_t stride, const std::uint32_t* numbers,
             int triangles, Rect clip, int log2_tile_side, Survivors& survivors) {
  for (int first = 0; first < triangles; first += kLanes, bounds += stride) {
    const auto& box = *reinterpret_cast<const Bounds*>(bounds);
    const Mask real = lane_numbers() < triangles - first;
    const Span x = overlap_of({box.left, box.right}, {clip.left, clip.right});
    const Span y = overlap_of({box.top, box.bottom}, {clip.top, clip.bottom});
    const Mask keep = real & box.drawn & (x.left < x.right) & (y.left < y.right);
    const auto tiles_of = [&](Span span) {
      return span.left >> log2_tile_side | (span.right - 1) >> log2_tile_side << 8;
    };
    store(survivors.numbers + survivors.count, compress(load(numbers + first), keep));
    store(survivors.tiles + survivors.count, compress(tiles_of(x) | tiles_of(y) << 16, keep));
    survivors.count += std::popcount(bits_of(keep));
    survivors.skipped += std::popcount(bits_of(real & box.skipped));
  }
}

std::size_t select_column(const std::uint32_t* numbers, const std::uint32_t* tiles,
                          std::size_t count, int column, std::uint32_t* selected) {
  std::size_t found = 0;
  for (std::size_t first = 0; first < count; first += kLanes) {
    const I32 reach = load(tiles + first);
    const Mask keep = (field(reach, 0, 8) <= column) & (field(reach, 8, 8) >= column) &
                      (lane_numbers() < count - first);
    store(selected + found, compress(load(numbers + first), keep));
    found += std::popcount(bits_of(keep));
  }
  return found;
}

std::size_t enqueue(std::span<const std::uint32_t> spans, int batch, int tile_side,
                    bool may_overlap, Run& run, FragmentInputs& inputs) {
  constexpr std::uint32_t kNextPixel = 1 << 8 | 1 << 24;
  const I32 across = lane_numbers() * kNextPixel;
  std::uint32_t fragments = run.fragments;
  Piece* piece = run.pieces.data() + run.piece_count;
  std::size_t taken = 0;
  for (; taken < spans.size(); ++taken) {
    const std::uint32_t span = spans[taken];
    const std::uint32_t length = span >> 24;
    if (fragments + length > kRunFragments) break;
    if (may_overlap) {
      if ((run.taken[row_of(span)] & columns_of(span)) != 0) break;
      run.taken[row_of(span)] |= columns_of(span);
    }
    const std::uint32_t in_tile = row_of(span) * tile_side + (span >> 8 & 255);
    I32 position = across + (span & 0xffffff);
    std::uint32_t done = 0;
    do {
      store(&inputs.position[fragments + done], position);
      *piece++ = {static_cast<std::uint16_t>(in_tile + done),
                  static_cast<std::uint16_t>(fragments + done),
                  std::min<std::uint32_t>(length - done, kLanes)};
      position = position + kLanes * kNextPixel;
      done += kLanes;
    } while (done < length);
    fragments += length;
  }
  // The next batch starts a new vector.
  store(&inputs.position[fragments], FragmentInputs::kNoFragment);
  const int vectors = static_cast<int>(fragments + kLanes - 1) / kLanes;
  for (int vector = run.fragments / kLanes; vector < vectors; ++vector) {
    inputs.batch[vector] = static_cast<std::uint8_t>(batch);
  }
  run.fragments = vectors * kLanes;
  run.piece_count = static_cast<int>(piece - run.pieces.data());
  return taken;
}

// Each piece copies a whole vector, and the next one overwrites the excess.
void load_plane(const Run& run, const std::uint32_t* tile, std::uint32_t* fragments) {
  for (int i = 0, count = run.piece_count; i < count; ++i) {
    store(fragments + run.pieces[i].in_run, load(tile + run.pieces[i].in_tile));
  }
}

void store_plane(const Run& run, const std::uint32_t* fragments, std::uint32_t* tile) {
  for (int i = 0, count = run.piece_count; i < count; ++i) {
    const Piece piece = run.pieces[i];
    store_first(tile + piece.in_tile, load(fragments + piece.in_run),
                static_cast<int>(piece.length));
  }
}

bool any_alive(const std::byte* masks, std::size_t stride, int vectors) {
  for (int vector = 0; vector < vectors; ++vector, masks += stride) {
    if (any(*reinterpret_cast<const Mask*>(masks))) return true;
  }
  return false;
}

void fill(std::uint32_t* words, std::size_t count, std::uint32_t value) {
  for (std::size_t first = 0; first < count; first += kLanes) store(words + first, value);
}

void copy_rows(const TileRows& rows) {
  write_rows(rows, [](I32 words, int /*x*/, int /*y*/) { return words; });
}

bool mark(std::span<const std::uint32_t> spans, TileMask& mask) {
  std::uint64_t met = 0;
  for (const std::uint32_t span : spans) {
    met |= mask[row_of(span)] & columns_of(span);
    mask[row_of(span)] |= columns_of(span);
  }
  return met != 0;
}

std::uint64_t count_pixels(const TileMask& mask) {
  std::uint64_t count = 0;
  for (const std::uint64_t row : mask) count += std::popcount(row);
  return count;
}

}  // namespace

template <Backend B>
WalkerKernels walker_kernels() {
  return {kLanes,    collect, select_column, enqueue, load_plane,  store_plane,
          any_alive, fill,    copy_rows,     mark,    count_pixels};
}
template WalkerKernels walker_kernels<kBackend>();

}  // namespace retrobump
