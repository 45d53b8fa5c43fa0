#include "hwmodels/pvr2/tiles/sweep_shader.hpp"

#include <algorithm>
#include <bit>

#include "hwmodels/pvr2/pixel_stages.hpp"
#include "raster/walk/survey.hpp"

namespace retrobump::pvr2 {
namespace {

constexpr std::size_t kMostSurfaceCorners = std::size_t{3} * kTilePixels;

std::vector<Triangle> separate_triangles() {
  std::vector<Triangle> triangles(kTilePixels);
  for (std::uint32_t first = 0; Triangle & triangle : triangles) {
    triangle.corners = {first, first + 1, first + 2};
    first += 3;
  }
  return triangles;
}

bool needs_destination(TspWord tsp) {
  using enum BlendFactor;
  const BlendFactor source = tsp.source_factor();
  return tsp.destination_factor() != zero || source == other || source == inverse_other ||
         source >= destination_alpha;
}

SweepRules rules_for(const auto& piece, SweepRules of_sweep) {
  of_sweep.tests_alpha = piece.is_alpha_tested;
  return of_sweep;
}

/// Where a row's bit differs from the one on its left.
std::uint32_t edges_of(std::uint32_t bits) { return bits ^ bits << 1; }

}  // namespace

SweepShader::SweepShader(Backend backend, const IspKernels& kernels, WorkMeter& meter)
    : kernels_(kernels),
      meter_(meter),
      walker_kernels_(walker_kernels_for(backend)),
      positions_(kMostSurfaceCorners),
      shading_(kMostSurfaceCorners),
      triangles_(separate_triangles()),
      cache_(backend, walker_kernels_.lanes,
             Draw::of({}, {positions_.data(), triangles_}, shading_.data())) {
  coverage_.triangles.resize(static_cast<std::size_t>(kTilePixels) * walker_kernels_.lanes);
  coverage_.spans.resize(kTilePixels);
}

void SweepShader::begin_frame(const FrameJob& job, const Watch& watch, TileOrder order,
                              std::mutex& texture_turn) {
  using enum ProgramBuilder::Style;
  cache_.begin_frame(job, watch, texture_turn);
  job_ = &job;
  survey_ = watch.survey;
  order_ = order;
  frame_style_ = survey_ != nullptr ? recording : watch.is_literal ? literal : fast;
  // A dump does not record what the previous frame left. ASSUMED.
  for (TilePlane& buffer : buffers_) kernels_.fill(buffer, 0);
  light_word_ = 0;
  depends_on_other_tiles_ = false;
  shaders_.clear();
  flush();
}

void SweepShader::begin_tile() {
  is_primary_known_ = false;
  known_in_secondary_ = {};
  if (!job_->fresh_colour) return;
  kernels_.fill(*primary_, *job_->fresh_colour);
  kernels_.fill(*secondary_, 0);
}

void SweepShader::begin_entry(const RegionEntry& entry, TileHistory* history) {
  left_ = entry.left;
  top_ = entry.top;
  runner_.enter_tile({left_, top_, left_ + kTileSide, top_ + kTileSide}, kTileSide, kTileSide);
  tile_.lend({primary_->data(), earlier_pixels_.data(), alpha_results_.data(), secondary_->data()});
  history_ = history;
  style_ = history != nullptr ? ProgramBuilder::Style::recording : frame_style_;
  has_alpha_fault_ = false;
}

bool SweepShader::cut_into_pieces(const Sweep& sweep) {
  const RowMasks changes = kernels_.find_changes(sweep.tags, sweep.pixels);
  Piece* next = pieces_.data();
  std::uint32_t resumptions = 0;
  for (std::uint32_t y = 0; y < kTileSide; ++y) {
    const std::uint32_t pixels = sweep.pixels[y];
    if (pixels == 0) continue;
    const std::uint32_t inside = sweep.inside[y];
    const std::uint32_t tested = sweep.alpha_tested[y];
    const std::uint32_t riders = sweep.riders[y];
    const std::uint32_t starts =
        pixels & (changes[y] | edges_of(pixels) | (sweep.inside_ends_runs ? edges_of(inside) : 0));
    const std::uint32_t cuts =
        starts | (pixels & (edges_of(inside) | edges_of(tested) | edges_of(riders)));
    resumptions |= cuts ^ starts;
    std::uint32_t ends = pixels & ((cuts | ~pixels) >> 1 | 1U << 31);
    std::uint32_t run_start = 0;
    for (std::uint32_t rest = cuts; rest != 0; rest &= rest - 1, ends &= ends - 1) {
      const std::uint32_t x = std::countr_zero(rest);
      const std::uint32_t length = std::countr_zero(ends) + 1 - x;
      const std::uint32_t bit = 1U << x;
      run_start = (starts & bit) != 0 ? x : run_start;
      const Tag tag{{sweep.tags[y * kTileSide + x]}};
      *next++ = {x << 8 | y << 16 | length << 24,
                 tag,
                 static_cast<std::uint8_t>(x - run_start),
                 (inside & bit) != 0 && tag.has_shadow(),
                 (tested & bit) != 0,
                 (riders & bit) != 0};
    }
  }
  piece_count_ = next - pieces_.data();
  return resumptions != 0;
}

// The span sorter of section 12.2.
void SweepShader::order_pieces() {
  constexpr std::size_t kQueuedRuns = 96;
  const SpanSorting sorting = job_->registers.span_sorting;
  if (sorting == SpanSorting::none) return;
  const std::vector<Piece> pieces(pieces_.begin(), pieces_.begin() + piece_count_);
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].earlier_pixels == 0) starts.push_back(i);
  }
  const std::size_t runs = starts.size();
  starts.push_back(pieces.size());
  const auto group_of = [&](std::size_t run) {
    Tag tag = pieces[starts[run]].tag;
    if (sorting == SpanSorting::by_strip) tag.word &= ~Tag::of(0, 7, 0).word;
    return tag;
  };
  std::vector<bool> is_shaded(runs);
  Piece* next = pieces_.data();
  for (std::size_t oldest = 0, shaded = 0; oldest < runs; ++oldest) {
    if (is_shaded[oldest]) continue;
    for (std::size_t run = oldest; run < std::min(runs, shaded + kQueuedRuns); ++run) {
      if (is_shaded[run] || group_of(run) != group_of(oldest)) continue;
      next = std::copy(pieces.data() + starts[run], pieces.data() + starts[run + 1], next);
      is_shaded[run] = true;
      ++shaded;
    }
  }
}

int SweepShader::volume_of(const Piece& piece) const {
  return piece.is_affected && !job_->memory.has_cheap_shadows ? 1 : 0;
}

Polygon SweepShader::polygon_for(const Piece& piece) const {
  return polygon_of(job_->memory, piece.tag, volume_of(piece));
}

void SweepShader::load_vertices(const Piece& piece, IspWord isp, Quad* positions,
                                Quad* shading) const {
  const ListMemory& memory = job_->memory;
  const ParameterBlock block(memory, piece.tag.word);
  const int uv_words = !isp.is_textured() ? 0 : isp.has_16_bit_uv() ? 1 : 2;
  const int first_field = 3 + volume_of(piece) * (uv_words + (isp.has_offset() ? 2 : 1));
  const auto real = [](std::uint32_t word) { return std::bit_cast<float>(word); };
  for (int corner = 0; corner < 3; ++corner) {
    const std::uint32_t* vertex = memory.words + first_lane(block.corners[corner]);
    const std::uint32_t* fields = vertex + first_field;
    Argb base = fields[uv_words];
    Argb offset = isp.has_offset() ? fields[uv_words + 1] : 0;
    if (piece.is_affected && memory.has_cheap_shadows) {
      base = first_lane(in_cheap_shadow(base, job_->registers.shadow_scale));
      offset = first_lane(in_cheap_shadow(offset, job_->registers.shadow_scale));
    }
    positions[corner] = {real(vertex[0]), real(vertex[1]), 0, real(vertex[2])};
    shading[corner] = {real(uv_words == 1 ? fields[0] & 0xffff0000 : fields[0]),
                       real(uv_words == 1 ? fields[0] << 16 : fields[1]), real(base), real(offset)};
  }
}

void SweepShader::note_dependence(const Polygon& polygon, Surface& surface) {
  const TspWord tsp = polygon.tsp;
  const bool from_secondary = tsp.source_is_secondary();
  const bool to_secondary = tsp.destination_is_secondary();
  surface.writes_secondary = to_secondary && !from_secondary;
  surface.reads_secondary =
      to_secondary ? !from_secondary && needs_destination(tsp) : from_secondary;
  depends_on_other_tiles_ |= polygon.takes_stale_light() || tsp.sets_off_alpha_fault() ||
                             (!is_primary_known_ && (to_secondary || needs_destination(tsp)));
}

std::uint32_t SweepShader::add_surface(const Piece& piece, SweepRules rules) {
  const auto index = static_cast<std::uint32_t>(surfaces_.size());
  Polygon polygon = polygon_for(piece);
  Quad* const shading = &shading_[std::size_t{3} * index];
  load_vertices(piece, polygon.isp, &positions_[std::size_t{3} * index], shading);
  if (polygon.takes_stale_light()) {
    for (int corner = 0; corner < 3; ++corner)
      shading[corner][Draw::kOffset] = std::bit_cast<float>(light_word_);
  }

  // Equal corners give the same planes without the Gouraud bit, and the flat colours' shortcut.
  const auto is_flat = [&](int component) {
    const auto at = [&](int corner) { return std::bit_cast<Argb>(shading[corner][component]); };
    return at(0) == at(2) && at(1) == at(2);
  };
  const bool has_one_light = polygon.is_bump_mapped() && job_->variant.light == LightMode::flat;
  if (style_ == ProgramBuilder::Style::fast && is_flat(Draw::kBase) &&
      (has_one_light || is_flat(Draw::kOffset)))
    polygon.isp.word &= ~IspWord::kGouraud;

  Shader& shader = cache_.find(polygon, rules_for(piece, rules), style_);
  const auto lanes = static_cast<std::uint32_t>(walker_kernels_.lanes);
  if (shader.batches.empty()) shaders_.push_back(&shader);
  if (shader.batches.empty() || batches_[shader.batches.back()].surfaces == lanes) {
    shader.batches.push_back(static_cast<std::uint16_t>(batches_.size()));
    batches_.push_back({0, 0});
  }
  const std::uint16_t batch = shader.batches.back();
  const std::uint32_t lane = batches_[batch].surfaces++;
  coverage_.triangles[batch * lanes + lane] = index;
  surfaces_.push_back({batch, static_cast<std::uint8_t>(lane), false, false, piece.tag});
  if (order_ == TileOrder::any && !job_->fresh_colour) note_dependence(polygon, surfaces_.back());
  return index;
}

void SweepShader::add_span(const Piece& piece, std::uint32_t surface, SweepRules rules) {
  const auto [batch, lane, reads_secondary, writes_secondary, tag] = surfaces_[surface];
  const std::uint32_t y = row_of(piece.span);
  if (reads_secondary || writes_secondary) {
    const auto columns = static_cast<std::uint32_t>(columns_of(piece.span));
    depends_on_other_tiles_ |= reads_secondary && (columns & ~known_in_secondary_[y]) != 0;
    known_in_secondary_[y] |= columns;
  }
  if (rules.resumes_runs) {
    std::fill_n(&earlier_pixels_[y * kTileSide + column_of(piece.span)], length_of(piece.span),
                piece.earlier_pixels);
  }
  spans_.push_back({piece.span | lane, batch});
  ++batches_[batch].spans;
}

std::uint32_t SweepShader::surface_for(const Piece& piece, SweepRules rules) {
  const std::uint32_t key =
      piece.tag.word | at_bit(28, piece.is_affected) | at_bit(29, rules_for(piece, rules).packed());
  // A collision only makes one more surface.
  KnownSurface& known = known_[(key * 0x9e3779b1 >> 16) % known_.size()];
  if (known.key != key || known.flush != flush_) known = {key, flush_, add_surface(piece, rules)};
  return known.surface;
}

void SweepShader::add_in_any_order(SweepRules rules) {
  for (const Piece& piece : std::span(pieces_).first(piece_count_)) {
    if (!piece.is_rider) add_span(piece, surface_for(piece, rules), rules);
  }
}

void SweepShader::add_in_strict_order(SweepRules rules) {
  order_pieces();
  for (const Piece& piece : std::span(pieces_).first(piece_count_)) {
    const Polygon polygon = polygon_for(piece);
    if (polygon.isp.is_textured() && polygon.isp.has_offset()) {
      std::array<Quad, 3> positions{};
      std::array<Quad, 3> shading{};
      load_vertices(piece, polygon.isp, positions.data(), shading.data());
      light_word_ = std::bit_cast<Argb>(shading[2][Draw::kOffset]);
    }
    if (piece.is_rider) continue;
    rules.has_alpha_fault = has_alpha_fault_;
    // A stale light may differ from run to run.
    add_span(piece,
             polygon.takes_stale_light() ? add_surface(piece, rules) : surface_for(piece, rules),
             rules);
    has_alpha_fault_ |= polygon.tsp.sets_off_alpha_fault();
  }
}

void SweepShader::add(const Sweep& sweep) {
  std::uint32_t in_common = 0;
  for (int y = 0; y < kTileSide; ++y) in_common |= waiting_pixels_[y] & sweep.pixels[y];
  if (in_common != 0) flush();
  for (int y = 0; y < kTileSide; ++y) waiting_pixels_[y] |= sweep.pixels[y];

  const SweepRules rules{.resumes_runs = cut_into_pieces(sweep)};
  order_ == TileOrder::any ? add_in_any_order(rules) : add_in_strict_order(rules);
  is_primary_known_ = true;  // a tile's first sweep has every pixel
  meter_.add(kTileSide + 4 * piece_count_);
  if (history_ != nullptr) flush();
}

void SweepShader::shade_and_record(const Shader& shader, const Coverage::Batch& batch) {
  for (std::uint32_t index = batch.first_span; index < batch.end_span; ++index) {
    const Coverage::Batch one{batch.first_triangle, index, index + 1};
    runner_.shade({&shader.program}, coverage_, {&one, 1}, tile_);
    const std::uint32_t span = coverage_.spans[index];
    const int first = static_cast<int>(column_of(span));
    const int y = static_cast<int>(row_of(span));
    for (int i = 0; i < static_cast<int>(length_of(span)); ++i) {
      if (history_ != nullptr && history_->x() == first + i && history_->y() == y) {
        history_->add(surfaces_[coverage_.triangles[batch.first_triangle]].tag,
                      runner_.read_probes(shader.program, i));
      }
      if (survey_ == nullptr || (top_ + y) % survey_->row_step != 0 ||
          left_ + first + i >= job_->counted.right || top_ + y >= job_->counted.bottom)
        continue;
      std::vector<HistoryStep> steps = runner_.read_probes(shader.program, i);
      std::erase_if(steps, [&](const HistoryStep& step) { return !survey_->wants(step); });
      survey_->visit(left_ + first + i, top_ + y, steps);
    }
  }
}

void SweepShader::flush() {
  const auto lanes = static_cast<std::uint32_t>(walker_kernels_.lanes);
  coverage_.batches.clear();
  std::uint32_t span_count = 0;
  for (const Shader* shader : shaders_) {
    for (const std::uint32_t batch : shader->batches) {
      auto& [surfaces, spans] = batches_[batch];
      std::uint32_t* const ids = &coverage_.triangles[std::size_t{batch} * lanes];
      std::fill(ids + surfaces, ids + lanes, ids[surfaces - 1]);
      coverage_.batches.push_back({batch * lanes, span_count, span_count + spans});
      span_count += std::exchange(spans, span_count);  // from now on, where its next span goes
    }
  }
  if (!shaders_.empty()) {
    for (const auto [span, batch] : spans_) coverage_.spans[batches_[batch].spans++] = span;
  }

  std::span<const Coverage::Batch> batches = coverage_.batches;
  for (Shader* shader : shaders_) {
    const auto own = batches.first(shader->batches.size());
    batches = batches.subspan(own.size());
    shader->batches.clear();
    if (style_ != ProgramBuilder::Style::recording) {
      runner_.shade({&shader->program}, coverage_, own, tile_);
    } else {
      for (const Coverage::Batch& batch : own) shade_and_record(*shader, batch);
    }
  }
  meter_.add(128 * shaders_.size());

  shaders_.clear();
  surfaces_.clear();
  batches_.clear();
  spans_.clear();
  waiting_pixels_ = {};
  if (++flush_ == 0) known_.fill({~0U});
  cache_.trim();
}

}  // namespace retrobump::pvr2
