#include "hwmodels/pvr2/tiles/isp_kernels.hpp"

#include <bit>
#include <limits>

#include "hwmodels/pvr2/isp_stages.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr std::uint32_t kAllLanes = (1U << kLanes) - 1;
constexpr std::int32_t kNoDepth = std::numeric_limits<std::int32_t>::max();

/// The lanes of a row's vector at column x that `columns` has.
Mask lanes_in(std::uint32_t columns, int x) {
  return (I32(columns) & I32(1) << (lane_numbers() + x)) != 0;
}

I32 mask_of(Span span) {
  const I32 width = span.right - span.left;
  return select(width > 0, shift_in_zeros(-1, (kTileSide - width) & 31) << (span.left & 31), 0);
}

/// The corners of a batch of primitives. A triangle's fourth is its first again, and so makes an
/// edge that accepts every pixel.
struct Outlines {
  Outlines(const ListMemory& memory, I32 tags) : is_quad((tags & Tag::kQuad) != 0) {
    const ParameterBlock block(memory, tags);
    const auto words_at = [&](I32 index) { return load_quads<4>(memory.words, index); };
    isp = words_at(block.isp)[0];
    for (int corner = 0; corner < 3; ++corner) {
      const auto position = words_at(block.corners[corner]);
      x[corner] = float_from_bits(position[0]);
      y[corner] = float_from_bits(position[1]);
      z[corner] = float_from_bits(position[2]);
      const I32 v = select((isp & IspWord::k16BitUv) != 0, position[3] << 16,
                           words_at(block.corners[corner] + 4)[0]);
      top_uv = max(top_uv, max(top(float_from_bits(position[3])), top(float_from_bits(v))));
    }
    top_uv = select((isp & IspWord::kTexture) != 0, top_uv, 0);
    fourth = {x[0], y[0]};
    if (!any(is_quad)) return;
    const auto position = words_at(block.corners[2] + block.vertex_words);
    fourth = {select(is_quad, float_from_bits(position[0]), x[0]),
              select(is_quad, float_from_bits(position[1]), y[0])};
  }

  [[nodiscard]] Point corner(int index) const {
    return index == 3 ? fourth : Point{x[index % 4], y[index % 4]};
  }

  Mask is_quad;
  I32 isp;
  Corners<F32> x, y, z;
  Point fourth;
  I32 top_uv = 0;
};

/// Calls `visit(row)` for the columns that each shape covers in its rows 0 to `rows` - 1.
template <std::size_t Edges>
void cover_rows(const Outlines& outlines, Truncated det, Point origin, I32 top, int rows,
                bool is_literal, const auto& visit) {
  std::array<EdgeTerms, Edges> terms;
  std::array<IspEdge, Edges> edges;
  for (std::size_t edge = 0; edge < Edges; ++edge) {
    const Point from = outlines.corner(static_cast<int>(edge));
    const Point to = outlines.corner(static_cast<int>((edge + 1) % Edges));
    terms[edge] = edge_terms(from, to, cross_of(from, to), det, origin);
    edges[edge] = IspEdge(terms[edge]);
  }
  for (int row = 0; row < rows; ++row) {
    if (kLanes == 1 && is_literal) {
      visit(row, columns_inside_edges(terms, first_lane(top) + row));
      continue;
    }
    Span span{0, kTileSide};
    for (const IspEdge& edge : edges) span = overlap_of(span, edge.span_in_row(top + row));
    visit(row, mask_of(span));
  }
}

[[gnu::flatten]] void set_up_batch(const IspSetting& setting, int first, Shapes& shapes) {
  const auto put = [first](Shapes::Lanes& lanes, I32 value) { store(lanes.data() + first, value); };
  const I32 tags = load(shapes.tag.data() + first);
  const Outlines outlines(setting.memory, tags);
  const auto& [is_quad, isp, x, y, z, fourth, top_uv] = outlines;
  const Point origin = first_sample({setting.left, setting.top}, setting.registers.isp_offset);
  const Determinant det = determinant(x, y);
  const PlaneTerms terms = plane_terms(x, y, z, det, setting.registers.perpendicular);
  const DepthPlane plane = depth_plane_at(terms, inverse_w_sums(terms), origin);
  put(shapes.tag, tags & ~Tag::kQuad);
  put(shapes.isp, isp);
  put(shapes.depth_start, plane.start);
  put(shapes.depth_step_x, plane.step_x);
  put(shapes.depth_step_y, plane.step_y);
  put(shapes.depth_exponent, plane.exponent);

  const I32 top_xy = max(max(highest_top(x), highest_top(y)), max(top(fourth.x), top(fourth.y)));
  const Mask is_real = lane_numbers() < shapes.count - first;
  const Mask is_kept = is_real & (top_xy < kTopOfNan) &
                       survives_cull(field(isp, 27, 2), det.value, setting.cull_threshold);
  const Mask is_skipped = is_kept & overflows(det, terms, plane, top_uv);
  const Mask is_drawn = is_kept & ~is_skipped;
  shapes.culled |= bits_of(~is_drawn) << first;
  shapes.skipped |= bits_of(is_skipped) << first;

  const Span permitted = permitted_rows(min(min(y), fourth.y), max(max(y), fourth.y));
  const Span in_tile =
      setting.is_volume ? Span{0, kTileSide}
                        : overlap_of({permitted.left - setting.top, permitted.right - setting.top},
                                     {0, kTileSide});
  const I32 rows = select(is_drawn, in_tile.right - in_tile.left, 0);
  I32 columns = 0;
  I32 first_row = 0;
  I32 end_row = 0;
  const auto add_row = [&](int row, I32 inside) {
    const Mask has_pixels = (inside != 0) & (row < rows);
    first_row = select(columns == 0, row, first_row);
    columns = select(has_pixels, columns | inside, columns);
    end_row = select(has_pixels, row + 1, end_row);
    put(shapes.rows[row], inside);
  };
  const int most_rows = -lowest_lane(-rows);
  any(is_quad) ? cover_rows<4>(outlines, det.value, origin, in_tile.left, most_rows,
                               setting.is_literal, add_row)
               : cover_rows<3>(outlines, det.value, origin, in_tile.left, most_rows,
                               setting.is_literal, add_row);
  put(shapes.top, in_tile.left);
  put(shapes.columns, columns);
  put(shapes.first_row, min(first_row, end_row));
  put(shapes.end_row, end_row);
}

void set_up(const IspSetting& setting, std::span<const Tag> primitives, Shapes& shapes) {
  shapes.count = static_cast<int>(primitives.size());
  shapes.culled = shapes.skipped = 0;
  for (int shape = 0; shape < Shapes::kMost; ++shape)
    shapes.tag[shape] = primitives[shape < shapes.count ? shape : 0].word;
  for (int first = 0; first < shapes.count; first += kLanes) set_up_batch(setting, first, shapes);
  shapes.row_count = 0;
  for (int shape = 0; shape < shapes.count; ++shape)
    shapes.row_count += static_cast<int>(shapes.end_row[shape] - shapes.first_row[shape]);
}

/// Calls `visit(x, y, covered, depth)` for the vectors that a shape may cover.
void for_each_vector(const Shapes& shapes, int shape, const auto& visit) {
  const int top = static_cast<int>(shapes.top[shape]);
  const int first_row = static_cast<int>(shapes.first_row[shape]);
  const int end_row = static_cast<int>(shapes.end_row[shape]);
  const auto plane = shapes.depth_plane<DepthPlane>(shape);
  for (std::uint32_t columns = shapes.columns[shape]; columns != 0;) {
    const int x = std::countr_zero(columns) & -kLanes;
    columns &= ~(kAllLanes << x);
    I32 units = depth_units(plane, {lane_numbers() + x, top + first_row});
    for (int row = first_row; row < end_row; ++row, units = units + plane.step_y) {
      const Mask covered = lanes_in(shapes.rows[row][shape], x);
      // The widest vectors are seldom empty, and then cost less than a wrong guess.
      if (kLanes == kMaxLanes || any(covered))
        visit(x, top + row, covered, depth_key(units, plane.exponent));
    }
  }
}

void replace(Mask where, std::uint32_t* words, I32 value) {
  store(words, select(where, value, load(words)));
}

[[gnu::flatten]] void test_depths(ShapeRange range, Fragments& stored, RowMasks& passed) {
  for (int shape = range.first; shape < range.end; ++shape) {
    const IspWord isp{{range.shapes.isp[shape]}};
    // A depth mode has a bit for each of less, equal and greater.
    const Mask takes_less = everywhere(isp.bit(29));
    const Mask takes_equal = everywhere(isp.bit(30));
    const Mask takes_greater = everywhere(isp.bit(31));
    const Mask writes_depth = everywhere(isp.writes_depth());
    const I32 tag = range.shapes.tag[shape];
    for_each_vector(range.shapes, shape, [&](int x, int y, Mask covered, I32 depth) {
      const int pixel = y * kTileSide + x;
      const I32 old = load(&stored.depths[pixel]);
      const Mask passes = covered & (((depth < old) & takes_less) | ((depth == old) & takes_equal) |
                                     ((depth > old) & takes_greater));
      replace(passes & writes_depth, &stored.depths[pixel], depth);
      replace(passes, &stored.tags[pixel], tag);
      passed[y] |= bits_of(passes) << x;
    });
  }
}

[[gnu::flatten]] void find_nearer(const Shapes& shapes, int shape, const Fragments& stored,
                                  const RowMasks& wanted, RowMasks& odd, RowMasks& touched) {
  for_each_vector(shapes, shape, [&](int x, int y, Mask covered, I32 depth) {
    const Mask is_nearer = covered & (depth > load(&stored.depths[y * kTileSide + x]));
    const std::uint32_t nearer = bits_of(is_nearer) << x & wanted[y];
    odd[y] ^= nearer;
    touched[y] |= nearer;
  });
}

/// A fragment's key: its depth, and then its rank.
struct Key {
  static Key at(const Fragments& fragments, int pixel) {
    return {load(&fragments.depths[pixel]), load(&fragments.tags[pixel])};
  }
  void put(Fragments& fragments, int pixel) const {
    store(&fragments.depths[pixel], depth);
    store(&fragments.tags[pixel], tag);
  }
  Mask operator<(const Key& other) const {
    return (depth < other.depth) | ((depth == other.depth) & (tag < other.tag));
  }

  I32 depth, tag;
};

Key choose(Mask mask, const Key& if_true, const Key& if_false) {
  return {select(mask, if_true.depth, if_false.depth), select(mask, if_true.tag, if_false.tag)};
}

/// Layers always rise, so from front to back they hold the complements of their keys.
I32 complement_for(SortOrder order) { return order == SortOrder::front_to_back ? -1 : 0; }

[[gnu::flatten]] void insert(ShapeRange range, const Fragments& stored, Layers& layers) {
  const I32 complement = complement_for(layers.order);
  Fragments* const fragments = layers.fragments;
  int deepest = layers.count;
  for (int shape = range.first; shape < range.end; ++shape) {
    const I32 tag = range.shapes.tag[shape];
    for_each_vector(range.shapes, shape, [&](int x, int y, Mask covered, I32 depth) {
      const int pixel = y * kTileSide + x;
      const Mask shows = covered & (Key::at(stored, pixel) < Key{depth, tag});
      if (!any(shows)) return;
      Key carried{select(shows, depth ^ complement, kNoDepth), tag ^ complement};
      std::uint16_t& count = layers.counts[pixel / kLanes];
      for (int layer = 0, end = count; layer < end; ++layer) {
        const Key there = Key::at(fragments[layer], pixel);
        const Mask goes_here = carried < there;
        choose(goes_here, carried, there).put(fragments[layer], pixel);
        carried = choose(goes_here, there, carried);
      }
      carried.put(fragments[count], pixel);
      count += any(carried.depth != kNoDepth) ? 1 : 0;
      deepest = count > deepest ? count : deepest;
    });
  }
  layers.count = deepest;
}

/// Of `pixels`, those for which `test(pixel, wanted)` holds. It is given whole vectors.
RowMasks filtered(const RowMasks& pixels, const auto& test) {
  RowMasks found{};
  for (int y = 0; y < kTileSide; ++y) {
    if (pixels[y] == 0) continue;
    for (int x = 0; x < kTileSide; x += kLanes)
      found[y] |= bits_of(test(y * kTileSide + x, lanes_in(pixels[y], x))) << x;
  }
  return found;
}

[[gnu::flatten]] void take_layer(const Layers& layers, int layer, RowMasks& pixels,
                                 Fragments& target) {
  const I32 complement = complement_for(layers.order);
  pixels = filtered(pixels, [&](int pixel, Mask wanted) {
    if (layers.counts[pixel / kLanes] <= layer) return everywhere(false);
    const Key key = Key::at(layers.fragments[layer], pixel);
    const Mask taken = wanted & (key.depth != kNoDepth);
    replace(taken, &target.depths[pixel], key.depth ^ complement);
    replace(taken, &target.tags[pixel], key.tag ^ complement);
    return taken;
  });
}

[[gnu::flatten]] RowMasks find_changes(const TilePlane& plane, const RowMasks& pixels) {
  RowMasks changes = filtered(pixels, [&](int pixel, Mask /*wanted*/) {
    return load(&plane[pixel]) != load(&plane[pixel + 1]);
  });
  for (int y = 0; y < kTileSide; ++y) changes[y] = changes[y] << 1 & pixels[y];
  return changes;
}

[[gnu::flatten]] RowMasks find_set(const TilePlane& plane, const RowMasks& pixels) {
  return filtered(pixels,
                  [&](int pixel, Mask wanted) { return wanted & (load(&plane[pixel]) != 0); });
}

void fill_plane(TilePlane& plane, std::uint32_t word) {
  for (int pixel = 0; pixel < kTilePixels; pixel += kLanes) store(&plane[pixel], word);
}

}  // namespace

template <Backend B>
IspKernels isp_kernels() {
  return {set_up, test_depths, find_nearer, insert, take_layer, find_changes, find_set, fill_plane};
}
template IspKernels isp_kernels<kBackend>();

}  // namespace retrobump::pvr2
