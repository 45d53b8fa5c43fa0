#include "raster/walk/walker_kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "raster/lanes.hpp"
#include "raster/units/coverage.hpp"
#include "raster/units/write_out.hpp"

namespace retrobump {
namespace {

void count_up(std::uint32_t first, int count, std::uint32_t* ids) {
  for (int i = 0; i < count; i += kLanes)
    store(ids + i, min(lane_numbers() + i, count - 1) + first);
}

/// From the corner of the tile to that of each triangle's cell.
Pixel cell_offset(I32 ids) {
  constexpr int kCellSide = kMaxTileSide / 2;
  return {field(ids, CellBits::kRight, 1) * kCellSide, field(ids, CellBits::kLower, 1) * kCellSide};
}

void load_batches(const std::uint32_t* ids, int first_batch, int batches, TriangleSources sources,
                  Rect area, TriangleInputs& inputs) {
  for (std::size_t batch = first_batch; batches > 0; --batches, ++batch, ids += kLanes) {
    std::uint32_t* numbers = &inputs.number[kLanes * batch];
    const Binding** addresses = &inputs.bindings[(1 + kLanes) * batch];
    const Pixel cell = cell_offset(load(ids));
    store(&inputs.tile_left[kLanes * batch], area.left + cell.x);
    store(&inputs.tile_top[kLanes * batch], area.top + cell.y);
    const TriangleSource& first = sources.of(ids[0]);
    if (&first == &sources.of(ids[kLanes - 1])) {  // a batch's ids never fall
      addresses[0] = first.bindings;
      store(numbers, (load(ids) & CellBits::kIdMask) - first.first_id);
      continue;
    }
    addresses[0] = nullptr;
    for (int lane = 0; lane < kLanes; ++lane) {
      const TriangleSource source = sources.of(ids[lane]);
      numbers[lane] = CellBits::id_in(ids[lane]) - source.first_id;
      addresses[1 + lane] = source.bindings;
      prefetch_line(source.bindings);
    }
  }
}

/// Appends the triangles in `keep`.
void append(I32 numbers, I32 reaches, Mask keep, Survivors& list) {
  store(list.numbers + list.count, compress(numbers, keep));
  store(list.reaches + list.count, compress(reaches, keep));
  list.count += std::popcount(bits_of(keep));
}

void collect(const std::byte* bounds, std::size_t stride, const std::uint32_t* numbers,
             int triangles, Rect clip, int log2_cell_side, Survivors& survivors) {
  Survivors list = survivors;
  for (int first = 0; first < triangles; first += kLanes, bounds += stride) {
    const auto& box = *reinterpret_cast<const Bounds*>(bounds);
    const Mask real = lane_numbers() < triangles - first;
    const Span x = overlap_of({box.left, box.right}, {clip.left, clip.right});
    const Span y = overlap_of({box.top, box.bottom}, {clip.top, clip.bottom});
    const auto cells_of = [&](Span span) {
      return span.left >> log2_cell_side | (span.right - 1) >> log2_cell_side << 8;
    };
    append(load(numbers + first), cells_of(x) | cells_of(y) << 16,
           real & box.drawn & (x.left < x.right) & (y.left < y.right), list);
    list.skipped += std::popcount(bits_of(real & box.skipped));
  }
  survivors = list;
}

Reach reach_of(const std::uint32_t* reaches, std::size_t count) {
  std::array<I32, 4> least{255, 0, 255, 0};  // of each byte, negated for the last column and row
  for (std::size_t first = 0; first < count; first += kLanes) {
    const I32 reach = select(lane_numbers() < count - first, load(reaches + first), 0x00ff00ff);
    for (int byte = 0; byte < 4; ++byte) {
      const I32 cell = field(reach, 8 * byte, 8);
      least[byte] = min(least[byte], byte % 2 == 0 ? cell : -cell);
    }
  }
  std::uint32_t word = 0;
  for (int byte = 0; byte < 4; ++byte)
    word |= first_lane(abs(lowest_lane(least[byte]))) << 8 * byte;
  return Reach(word);
}

/// Where each range lies in the word of a Reach.
enum Axis { kColumns = 0, kRows = 16 };

Mask meets(I32 reach, Axis axis, I32 first, I32 last) {
  return (field(reach, axis, 8) <= last) & (field(reach, axis + 8, 8) >= first);
}

template <Axis Along>
void select_triangles(const Survivors& all, CellRange range, Survivors& selected) {
  const auto [numbers, reaches, count, skipped] = all;
  Survivors list = selected;
  for (int first = 0; first < count; first += kLanes) {
    const I32 reach = load(reaches + first);
    append(load(numbers + first), reach,
           meets(reach, Along, range.first, range.last) & (lane_numbers() < count - first), list);
  }
  selected.count = list.count;
}

// Each triangle takes four lanes, one for each cell.
std::size_t split_into_cells(const Survivors& triangles, int column, int row, std::uint32_t* ids) {
  const auto [numbers, reaches, count, skipped] = triangles;
  std::size_t found = 0;
  for (int first = 0; first < 4 * count; first += kLanes) {
    const I32 place = lane_numbers() + (kLanes < 4 ? first % 4 : 0);
    const I32 reach = pick(load(reaches + first / 4), place >> 2);
    const I32 x = column + (place & 1);
    const I32 y = row + field(place, 1, 1);
    const Mask keep = meets(reach, kColumns, x, x) & meets(reach, kRows, y, y) &
                      (lane_numbers() < 4 * count - first);
    store(ids + found,
          compress(pick(load(numbers + first / 4), place >> 2) | place << CellBits::kRight, keep));
    found += std::popcount(bits_of(keep));
  }
  return found;
}

int place_spans(const std::uint32_t* ids, Rect area, std::uint32_t* spans, int count) {
  const Pixel cell = cell_offset(load(ids));
  const I32 offsets = cell.x << 8 | cell.y << 16;
  int found = 0;
  for (int first = 0; first < count; first += kLanes) {
    const I32 span = load(spans + first) + pick(offsets, load(spans + first));
    const I32 left = field(span, 8, 8);
    const I32 y = field(span, 16, 8);
    const Span x = overlap_of({left, left + (span >> 24)}, {area.left, area.right});
    const Mask keep =
        (x.left < x.right) & (y >= area.top) & (y < area.bottom) & (lane_numbers() < count - first);
    store(spans + found,
          compress((span & 0xff00ff) | x.left << 8 | (x.right - x.left) << 24, keep));
    found += std::popcount(bits_of(keep));
  }
  return found;
}

/// Says which batch the run's new fragments, up to `end`, belong to. The next starts a new vector.
void end_batch(int batch, std::uint32_t end, Run& run, FragmentInputs& inputs) {
  constexpr int kStep = FragmentInputs::kEntriesAtOnce;
  const int vectors = static_cast<int>((end + kLanes - 1) / kLanes);
  for (int vector = run.fragments / kLanes; vector < vectors; vector += kStep) {
    std::fill_n(&inputs.batch[vector], kStep, static_cast<std::uint8_t>(batch));
    std::memset(&inputs.taken_lanes[vector], 0xff, kStep * sizeof(std::uint16_t));
  }
  store(&inputs.position[end], 0);
  inputs.taken_lanes[end / kLanes] = static_cast<std::uint16_t>((1U << end % kLanes) - 1);
  inputs.end_of_triangle[run.fragments / kLanes] = static_cast<std::uint16_t>(vectors);
  run.fragments = vectors * kLanes;
}

// The last few spans are not counted, which spares a read past them.
bool are_of_large_triangles(std::span<const std::uint32_t> spans) {
  constexpr int kLeastFragments = 8 * kLanes;
  const int count = static_cast<int>(spans.size());
  I32 surplus = 0;
  for (int first = 0; first + kLanes < count; first += kLanes) {
    const I32 span = load(&spans[first]);
    const Mask goes_on = ((span ^ load(&spans[first + 1])) & 255) == 0;
    surplus = surplus + (span >> 24) - select(goes_on, 0, I32(kLeastFragments));
  }
  return sum_of_lanes(surplus) > 0;
}

/// Stops at a span that differs from the first in `same_bits`.
std::size_t enqueue_alike(std::span<const std::uint32_t> spans, std::uint32_t same_bits, int batch,
                          bool may_overlap, Run& run, FragmentInputs& inputs) {
  constexpr std::uint32_t kNextPixel = 1 << 8 | 1 << 24;
  const I32 across = lane_numbers() * kNextPixel;
  const I32 place_in_cell = 255 | (run.cell_side - 1) * 0x10100;
  const std::uint32_t first = spans[0];
  std::uint32_t fragments = run.fragments;
  Piece* piece = run.pieces.data() + run.piece_count;
  std::size_t taken = 0;
  for (; taken < spans.size(); ++taken) {
    std::uint32_t span = spans[taken];
    const std::uint32_t end = fragments + length_of(span);
    if (end > kRunFragments || ((span ^ first) & same_bits) != 0) break;
    if (may_overlap) {
      if ((run.taken[row_of(span)] & columns_of(span)) != 0) break;
      run.taken[row_of(span)] |= columns_of(span);
    }
    for (I32 position = across + (I32(span) & place_in_cell);;
         position = position + kLanes * kNextPixel) {
      store(&inputs.position[fragments], position);
      *piece++ = {span, fragments};
      if (length_of(span) <= kLanes) break;
      span += (kLanes << 8) - (kLanes << 24);
      fragments += kLanes;
    }
    fragments = end;
  }
  if (taken == 0) return 0;
  run.piece_count = static_cast<int>(piece - run.pieces.data());
  end_batch(batch, fragments, run, inputs);
  return taken;
}

[[gnu::flatten]] std::size_t enqueue(std::span<const std::uint32_t> spans, int batch,
                                     bool may_overlap, Run& run, FragmentInputs& inputs) {
  if (!inputs.keeps_triangles_apart)
    return enqueue_alike(spans, 0, batch, may_overlap, run, inputs);
  std::size_t taken = 0;
  while (taken < spans.size()) {
    const std::size_t more =
        enqueue_alike(spans.subspan(taken), 255, batch, may_overlap, run, inputs);
    if (more == 0) break;
    taken += more;
  }
  return taken;
}

void for_each_piece(const Run& run, const auto& visit) {
  const std::size_t side = run.tile_side;
  for (const auto [span, in_run] : std::span(run.pieces.data(), run.piece_count)) {
    visit(row_of(span) * side + column_of(span), in_run, static_cast<int>(length_of(span)));
  }
}

// Each piece copies a whole vector, and the next one overwrites the excess.
void load_buffer(const Run& run, const std::uint32_t* tile, std::uint32_t* fragments) {
  for_each_piece(run, [=](std::size_t in_tile, std::size_t in_run, int /*length*/) {
    store(fragments + in_run, load(tile + in_tile));
  });
}

void store_buffer(const Run& run, const std::uint32_t* fragments, std::uint32_t* tile) {
  for_each_piece(run, [=](std::size_t in_tile, std::size_t in_run, int length) {
    replace_first(tile + in_tile, load(fragments + in_run), length);
  });
}

/// Calls `visit(alive, taken)` with the bits of each vector's mask, and of its lanes in use.
void for_each_mask(const std::byte* masks, std::size_t stride, const FragmentInputs& inputs,
                   int vectors, const auto& visit) {
  constexpr std::uint16_t kAllLanes = (1U << kLanes) - 1;
  const auto loop = [&](std::size_t step) {
    for (int vector = 0; vector < vectors; ++vector) {
      visit(static_cast<std::uint16_t>(
                bits_of(*reinterpret_cast<const Mask*>(masks + vector * step))),
            inputs.taken_lanes[vector] & kAllLanes);
    }
  };
  // Where a mask is a few bits, the compiler takes many at once if it knows that they adjoin.
  stride == sizeof(Mask) ? loop(sizeof(Mask)) : loop(stride);
}

Alive which_alive(const std::byte* masks, std::size_t stride, const FragmentInputs& inputs,
                  int vectors) {
  if constexpr (sizeof(Mask) == sizeof(I32)) {  // and so takes as long to turn into bits as to test
    Mask in_all = everywhere(true);
#pragma GCC unroll 4
    for (int vector = 0; vector < vectors; ++vector)
      in_all = in_all & *reinterpret_cast<const Mask*>(masks + vector * stride);
    if (all(in_all)) return Alive::all;
  }
  std::uint16_t living = 0;
  std::uint16_t dead = 0;
  for_each_mask(masks, stride, inputs, vectors, [&](std::uint16_t alive, std::uint16_t taken) {
    living |= alive & taken;
    dead |= ~alive & taken;
  });
  return living == 0 ? Alive::none : dead == 0 ? Alive::all : Alive::some;
}

int count_alive(const std::byte* masks, std::size_t stride, const FragmentInputs& inputs,
                int vectors) {
  int count = 0;
  for_each_mask(masks, stride, inputs, vectors, [&](std::uint16_t alive, std::uint16_t taken) {
    count += std::popcount(std::uint32_t{alive} & taken);
  });
  return count;
}

void merge(const std::byte* masks, std::size_t stride, const std::uint32_t* words, int vectors,
           std::uint32_t* fragments) {
  for (int first = 0; first < vectors * kLanes; first += kLanes, masks += stride) {
    store(fragments + first, detail::merge(*reinterpret_cast<const Mask*>(masks),
                                           load(words + first), load(fragments + first)));
  }
}

void fill(std::uint32_t* words, std::size_t count, std::uint32_t value) {
  for (std::size_t first = 0; first < count; first += kLanes) store(words + first, value);
}

void copy_rows(const TileRows& rows) {
  write_rows(rows, [](I32 words, int /*x*/, int /*y*/) { return words; });
}

// The compiler makes vectors of these two.
void widen_rows(const ShortRows& rows, std::uint32_t* tile, Size size) {
  for (int y = 0; y < size.height; ++y) {
    const std::uint16_t* __restrict from = rows.words + y * rows.stride;
    std::uint32_t* __restrict to = tile + std::ptrdiff_t{y} * kMaxTileSide;
    for (int x = 0; x < size.width; ++x) to[x] = from[x];
  }
}

void narrow_rows(const ShortRows& rows, const std::uint32_t* tile, Size size) {
  for (int y = 0; y < size.height; ++y) {
    const std::uint32_t* __restrict from = tile + std::ptrdiff_t{y} * kMaxTileSide;
    std::uint16_t* __restrict to = rows.words + y * rows.stride;
    for (int x = 0; x < size.width; ++x) to[x] = static_cast<std::uint16_t>(from[x]);
  }
}

bool mark(std::span<const std::uint32_t> spans, TileMask& once, TileMask& twice) {
  std::uint64_t met = 0;
  for (const std::uint32_t span : spans) {
    const std::uint64_t earlier = once[row_of(span)];
    once[row_of(span)] = earlier | columns_of(span);
    twice[row_of(span)] |= earlier & columns_of(span);
    met |= earlier & columns_of(span);
  }
  return met != 0;
}

std::size_t select_spans(std::span<const std::uint32_t> spans, const TileMask& mask,
                         std::uint32_t* selected) {
  std::size_t count = 0;
  for (const std::uint32_t span : spans) {
    selected[count] = span;
    count += (mask[row_of(span)] & columns_of(span)) != 0 ? 1 : 0;
  }
  return count;
}

void unite(const TileMask& __restrict more, TileMask& __restrict mask) {
  for (std::size_t row = 0; row < mask.size(); ++row) mask[row] |= more[row];
}

std::uint64_t count_pixels(const TileMask& mask) {
  std::uint64_t count = 0;
  for (const std::uint64_t row : mask) count += std::popcount(row);
  return count;
}

// Neighbouring spans often lie in one row. Each goes to a mask of its own, so that it need not wait
// for the store of the one before.
bool mark_if_apart(std::span<const std::uint32_t> spans, TileMask& mask) {
  constexpr std::size_t kWays = 4;
  static constexpr auto kLowBits = [] {
    std::array<std::uint64_t, kMaxTileSide + 1> words{};
    for (std::size_t count = 1; count < words.size(); ++count)
      words[count] = 2 * words[count - 1] + 1;
    return words;
  }();
  std::uint64_t pixels = 0;
  for (const std::uint32_t span : spans) pixels += length_of(span);
  if (pixels > kMaxTileSide * kMaxTileSide) return false;
  std::array<TileMask, kWays> masks{};
  // Loading its bytes takes fewer instructions than shifting them out of the word.
  const auto add = [&](const std::uint32_t& span, TileMask& way) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&span);
    way[bytes[2]] |= kLowBits[bytes[3]] << bytes[1];
  };
  std::size_t next = 0;
  for (; next + kWays <= spans.size(); next += kWays) {
    for (std::size_t way = 0; way < kWays; ++way) add(spans[next + way], masks[way]);
  }
  for (; next < spans.size(); ++next) add(spans[next], masks[0]);
  for (std::size_t row = 0; row < mask.size(); ++row)
    mask[row] = masks[0][row] | masks[1][row] | masks[2][row] | masks[3][row];
  return count_pixels(mask) == pixels;
}

// The tile is read in aligned vectors, since a load that overlaps part of a recent store must wait.
void contest(const Run& run, const FragmentInputs& inputs, const std::uint32_t* nearness,
             const std::uint32_t* const* triangles, Nearest& nearest) {
  for (const Piece *piece = run.pieces.data(), *last = piece + run.piece_count; piece < last;) {
    const auto [span, in_run] = *piece;
    const int first = row_of(span) * kMaxTileSide + column_of(span);
    const int length = length_of(span);
    piece += (length + kLanes - 1) / kLanes;
    const I32 owner = triangles[inputs.batch[in_run / kLanes]][lane_of(span)];
    int at = -(first % kLanes);
    do {
      const I32 best = load(&nearest.nearness[first + at]);
      const I32 own = load(nearness + in_run + at);
      const Mask counts = (lane_numbers() >= -at) & (lane_numbers() < length - at) & (own >= best);
      store(&nearest.nearness[first + at], select(counts, own, best));
      store(&nearest.owner[first + at], select(counts, select(own == best, Nearest::kTied, owner),
                                               load(&nearest.owner[first + at])));
    } while ((at += kLanes) < length);
  }
}

std::size_t trim(std::span<const std::uint32_t> spans, const std::uint32_t* triangles,
                 const Nearest& nearest, std::uint32_t* seen) {
  std::size_t count = 0;
  for (const std::uint32_t span : spans) {
    const std::uint32_t* owners = &nearest.owner[std::size_t{row_of(span)} * kMaxTileSide];
    const I32 own = triangles[lane_of(span)];
    std::uint64_t shown = ~nearest.contested[row_of(span)];
    std::uint32_t x = column_of(span);
    do {
      const I32 owner = load(owners + x);
      shown |= std::uint64_t{bits_of((owner == own) | (owner == Nearest::kTied))} << x;
    } while ((x += kLanes) < column_of(span) + length_of(span));
    // Most spans leave one part or none, at random, so neither case takes a branch.
    shown &= columns_of(span);
    do {
      const std::uint64_t rest = shown & (shown + (shown & -shown));
      seen[count] =
          (span & 0xff00ff) | std::countr_zero(shown) << 8 | std::popcount(shown ^ rest) << 24;
      count += shown != 0 ? 1 : 0;
      shown = rest;
    } while (shown != 0);
  }
  return count;
}

}  // namespace

template <Backend B>
WalkerKernels walker_kernels() {
  return {kLanes,
          count_up,
          load_batches,
          collect,
          reach_of,
          select_triangles<kRows>,
          select_triangles<kColumns>,
          split_into_cells,
          place_spans,
          are_of_large_triangles,
          enqueue,
          load_buffer,
          store_buffer,
          which_alive,
          count_alive,
          merge,
          fill,
          copy_rows,
          widen_rows,
          narrow_rows,
          mark,
          mark_if_apart,
          select_spans,
          unite,
          count_pixels,
          contest,
          trim};
}
template WalkerKernels walker_kernels<kBackend>();

}  // namespace retrobump
