#include "hwmodels/pvr2/tiles/tile_script.hpp"

#include <algorithm>
#include <bit>

#include "hwmodels/pvr2/isp_stages.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr RowMasks kAllPixels = [] {
  RowMasks all{};
  all.fill(~0U);
  return all;
}();

bool has_any(const RowMasks& pixels) { return pixels != kNoPixels; }

/// Counts the vertices of a punch-through chunk (section 14).
class ChunkCounter {
 public:
  explicit ChunkCounter(int size) : size_(size) {}

  void pass_culled() { extra_ = 3; }
  /// Returns whether the primitive opens a new chunk.
  bool add(bool is_quad) {
    const int vertices = is_quad ? 4 : 3;
    const bool opens = used_ > 0 && used_ - quad_ + extra_ + vertices > size_ - 2;
    used_ = (opens ? 0 : used_) + vertices;
    quad_ = vertices - 3;
    extra_ = 0;
    return opens;
  }

 private:
  int size_, used_ = 0, quad_ = 0, extra_ = 0;
};

}  // namespace

TileScript::TileScript(Backend backend)
    : kernels_(for_backend(backend, []<Backend B>() { return isp_kernels<B>(); })),
      shader_(backend, kernels_, meter_) {}

void TileScript::begin_frame(const FrameJob& job, const Watch& watch, TileOrder order,
                             WorkMeter meter, std::mutex& texture_turn) {
  job_ = &job;
  watch_ = watch;
  // Only the watched pixel's tile need be slow.
  watch_.is_literal = watch.is_literal && !watch.has_watcher();
  meter_ = meter;
  shader_.begin_frame(job, watch_, order, texture_turn);
  findings.covered_pixels = 0;
  findings.skipped_tags.clear();
  findings.covered_rows.clear();
  kernels_.fill(stored_.depths, 0);
  kernels_.fill(stored_.tags, 0);
  clear_volume_flags();
  unwritten_ = nullptr;
}

void TileScript::draw(std::size_t first, std::size_t end) {
  shader_.begin_tile();
  covered_ = {};
  for (std::size_t index = first; index < end; ++index) draw_entry(index);
  meter_.report();
}

void TileScript::draw_entry(std::size_t index) {
  entry_ = &job_->entries[index];
  history_.reset();
  if (PixelHistory* watched = watch_.history; watched != nullptr &&
                                              (watched->x & -kTileSide) == entry_->left &&
                                              (watched->y & -kTileSide) == entry_->top)
    history_.emplace(*watched, job_->memory, index);
  shader_.begin_entry(*entry_, history_ ? &*history_ : nullptr);
  has_shaded_ = false;

  if (!entry_->keeps_depth) clear_to_background();
  read(kPunchThroughList, punch_through_);
  draw_opaque();
  if (entry_->lists[kPunchThroughList]) draw_punch_through();
  if (entry_->lists[kTranslucentList]) entry_->is_presorted ? draw_presorted() : draw_autosorted();
  shader_.flush();
  finish_entry(index);
}

void TileScript::finish_entry(std::size_t index) {
  const bool is_idle = entry_->keeps_depth && !has_shaded_;
  const RegionEntry* place = is_idle ? unwritten_ : entry_;
  unwritten_ = entry_->is_written_out && place != nullptr ? nullptr : entry_;
  if (!entry_->is_written_out) return;
  if (place != nullptr) {
    job_->finish({index, place->left, place->top, shader_.colours(), stored_.depths});
    const int width = std::clamp(job_->counted.right - place->left, 0, kTileSide);
    const int height = std::clamp(job_->counted.bottom - place->top, 0, kTileSide);
    for (const std::uint64_t row : std::span(covered_).first(height))
      findings.covered_pixels += std::popcount(row & ((1ULL << width) - 1));
    covered_ = {};
  }
  shader_.exchange_buffers();
}

void TileScript::clear_to_background() {
  kernels_.fill(stored_.depths, first_lane(background_key(job_->background_depth)));
  kernels_.fill(stored_.tags, job_->background.word);
  clear_volume_flags();
}

void TileScript::draw_opaque() {
  RowMasks due = entry_->keeps_depth ? kNoPixels : kAllPixels;
  name_part("opaque list");
  read(kOpaqueList, primitives_);
  for_each_shapes(primitives_, [&](const Shapes& shapes) {
    if (!history_) return kernels_.test_depths({shapes, 0, shapes.count}, stored_, due);
    for (int shape = 0; shape < shapes.count; ++shape) test_depth(shapes, shape, due);
  });
  set_up_volumes(kOpaqueVolumes);
  name_part("opaque volumes");
  if (entry_->lists[kOpaqueList]) draw_volumes(kAllPixels);
  name_part("opaque shading");
  shade({stored_.tags, due, inside_, punch_through_.empty()});
}

void TileScript::draw_punch_through() {
  clear_volume_flags();
  RowMasks won{};
  ChunkCounter counter(job_->registers.punch_through_chunk);
  int chunk = 0;
  const Tag* primitive = punch_through_.data();
  begin_layers(SortOrder::front_to_back);
  name_part("punch-through list");
  for_each_shapes(punch_through_, [&](const Shapes& shapes) {
    for (int shape = 0; shape < shapes.count; ++shape, ++primitive) {
      if ((shapes.culled >> shape & 1) != 0) {
        counter.pass_culled();
        continue;
      }
      if (counter.add(primitive->is_quad())) resolve_chunk(chunk++, won);
      insert({shapes, shape, shape + 1});
    }
  });
  resolve_chunk(chunk, won);

  name_part("opaque volumes again");
  draw_volumes(kAllPixels);
  name_part("second shading");
  if (!punch_through_.empty()) shade({stored_.tags, inside_, inside_, false, won});
}

void TileScript::resolve_chunk(int chunk, RowMasks& won) {
  RowMasks open = kAllPixels;
  RowMasks winners{};
  for (int round = 0; round < layers_.count; ++round) {
    RowMasks pixels;
    for (int y = 0; y < kTileSide; ++y) pixels[y] = open[y] | winners[y];
    kernels_.take_layer(layers_, round, pixels, candidates_);
    for (int y = 0; y < kTileSide; ++y) open[y] &= pixels[y];
    if (history_)
      name_part(("punch-through chunk " + std::to_string(chunk) + ", round").c_str(), round);
    shade({candidates_.tags, pixels, kNoPixels, false, kAllPixels, winners});
    shader_.flush();

    winners = kernels_.find_set(shader_.alpha_results(), open);
    kernels_.take_layer(layers_, round, winners, stored_);
    for (int y = 0; y < kTileSide; ++y) {
      open[y] &= ~winners[y];
      won[y] |= winners[y];
    }
    if (!has_any(open)) break;
  }
  begin_layers(SortOrder::front_to_back);
  name_part("punch-through list");
}

void TileScript::draw_presorted() {
  name_part("pre-sorted list");
  read(kTranslucentList, primitives_);
  for_each_shapes(primitives_, [&](const Shapes& shapes) {
    for (int shape = 0; shape < shapes.count; ++shape) {
      if (shapes.columns[shape] == 0) continue;
      RowMasks passed{};
      test_depth(shapes, shape, passed);
      shade({stored_.tags, passed, inside_});
    }
  });
}

void TileScript::draw_autosorted() {
  name_part("auto-sorted list");
  read(kTranslucentList, primitives_);
  begin_layers(SortOrder::back_to_front);
  for_each_shapes(primitives_, [&](const Shapes& shapes) {
    if (!history_) return insert({shapes, 0, shapes.count});
    for (int shape = 0; shape < shapes.count; ++shape) insert({shapes, shape, shape + 1});
  });
  clear_volume_flags();
  if (layers_.count > 0) set_up_volumes(kTranslucentVolumes);
  RowMasks pixels = kAllPixels;
  for (int layer = 0; layer < layers_.count; ++layer) {
    kernels_.take_layer(layers_, layer, pixels, stored_);
    clear_volume_flags();
    name_part("translucent volumes for layer", layer);
    draw_volumes(pixels);
    name_part("auto-sorted layer", layer);
    shade({stored_.tags, pixels, inside_, true});
  }
}

void TileScript::read(ObjectList list, std::vector<Tag>& primitives) {
  primitives.clear();
  if (const auto& first_word = entry_->lists[list])
    meter_.add(read_list(job_->memory, *first_word, primitives) + 8 * primitives.size());
}

void TileScript::set_up(std::span<const Tag> primitives, bool are_volumes, Shapes& shapes) {
  kernels_.set_up({job_->memory, job_->registers, job_->variant.cull_threshold, entry_->left,
                   entry_->top, are_volumes, watch_.is_literal},
                  primitives.first(std::min<std::size_t>(primitives.size(), Shapes::kMost)),
                  shapes);
  meter_.add(shapes.row_count);
  for (std::uint32_t rest = shapes.skipped; rest != 0; rest &= rest - 1)
    findings.skipped_tags.push_back(shapes.tag[std::countr_zero(rest)]);
}

void TileScript::for_each_shapes(std::span<const Tag> primitives,
                                 FunctionRef<void(const Shapes&)> visit) {
  for (std::size_t first = 0; first < primitives.size(); first += Shapes::kMost) {
    set_up(primitives.subspan(first), false, shapes_);
    visit(shapes_);
    if (!watch_.spans && covered_ == kAllPixels) continue;
    for (int shape = 0; shape < shapes_.count; ++shape) {
      for (std::uint32_t row = shapes_.first_row[shape]; row < shapes_.end_row[shape]; ++row) {
        const int y = static_cast<int>(shapes_.top[shape] + row);
        covered_[y] |= shapes_.rows[row][shape];
        if (!watch_.spans) continue;
        findings.covered_rows.push_back(
            {{{shapes_.tag[shape]}}, entry_->left, entry_->top + y, shapes_.rows[row][shape]});
      }
    }
  }
}

void TileScript::test_depth(const Shapes& shapes, int shape, RowMasks& passed) {
  if (!history_ || !history_->is_covered_by(shapes, shape))
    return kernels_.test_depths({shapes, shape, shape + 1}, stored_, passed);
  std::vector<HistoryStep> steps = history_->depths(shapes, shape, stored_);
  RowMasks own{};
  kernels_.test_depths({shapes, shape, shape + 1}, stored_, own);
  for (int y = 0; y < kTileSide; ++y) passed[y] |= own[y];
  steps.push_back(truth_step("isp", "passed", history_->is_in(own)));
  history_->add({{shapes.tag[shape]}}, std::move(steps));
}

void TileScript::set_up_volumes(ObjectList list) {
  constexpr std::size_t kMostTriangles = kMemoryBytes / 48;  // as many as the memory holds
  read(list, primitives_);
  if (primitives_.size() > kMostTriangles)
    throw Error("a list of volumes has more triangles than the memory holds; is the dump damaged?");
  volumes_.resize((primitives_.size() + Shapes::kMost - 1) / Shapes::kMost);
  for (std::size_t first = 0; Shapes & shapes : volumes_) {
    set_up(std::span(primitives_).subspan(first), true, shapes);
    first += Shapes::kMost;
  }
}

void TileScript::draw_volumes(const RowMasks& wanted) {
  for (const Shapes& shapes : volumes_) {
    meter_.add(shapes.row_count + shapes.count);
    for (int shape = 0; shape < shapes.count; ++shape) {
      kernels_.find_nearer(shapes, shape, stored_, wanted, odd_, touched_);
      const VolumeEnd end = IspWord{{shapes.isp[shape]}}.volume_end();
      const bool is_watched = history_ && history_->is_in(wanted);
      std::vector<HistoryStep> steps;
      if (is_watched && history_->is_covered_by(shapes, shape)) {
        steps = history_->depths(shapes, shape, stored_);
        steps.push_back(truth_step("volume", "odd", history_->is_in(odd_)));
      }
      if (end != VolumeEnd::none) {
        for (int y = 0; y < kTileSide; ++y)
          inside_[y] = first_lane(close_volume(end, inside_[y], odd_[y], touched_[y]));
        if (is_watched && history_->is_in(touched_))
          steps.push_back(truth_step("volume", "inside, once closed", history_->is_in(inside_)));
        odd_ = touched_ = kNoPixels;
      }
      if (history_ && !steps.empty()) history_->add({{shapes.tag[shape]}}, std::move(steps));
    }
  }
}

void TileScript::clear_volume_flags() { inside_ = odd_ = touched_ = kNoPixels; }

void TileScript::begin_layers(SortOrder order) {
  if (layers_.count > 0) layers_.counts = {};
  layers_.order = order;
  layers_.count = 0;
}

void TileScript::insert(ShapeRange range) {
  const auto& [shapes, first, end] = range;
  if (layers_.count > Layers::kMost)
    throw Error("a pixel has more than 4096 layers to sort; pre-sort them, or send fewer");
  grow_to(layer_memory_, layers_.count + end - first);
  layers_.fragments = layer_memory_.data();
  kernels_.insert(range, stored_, layers_);
  meter_.add(std::uint64_t{1} * shapes.row_count * layers_.count * (end - first) / Shapes::kMost /
             4);
  if (history_ && history_->is_covered_by(shapes, first))
    history_->add({{shapes.tag[first]}}, history_->depths(shapes, first, stored_));
}

void TileScript::shade(const Sweep& sweep) {
  if (!has_any(sweep.pixels)) return;
  has_shaded_ = true;
  shader_.add(sweep);
}

void TileScript::name_part(const char* name, std::optional<int> number) {
  if (history_) history_->part = number ? name + (' ' + std::to_string(*number)) : name;
}

}  // namespace retrobump::pvr2
