#include "hwmodels/voodoo/draw_queue.hpp"

#include <algorithm>

#include "raster/error.hpp"
#include "raster/units/top_left_rule.hpp"

namespace retrobump::voodoo {
namespace {

// Past these the draws so far are made, which bounds the memory of a long frame.
constexpr std::size_t kMostTriangles = 1 << 13;
constexpr std::size_t kMostDraws = 1 << 12;

bool is_same_setting(const Draw& a, const Draw& b) {
  return a.state == b.state && a.textures == b.textures && a.snapshots == b.snapshots &&
         a.fog_table == b.fog_table && std::holds_alternative<HeldTriangles>(a.source);
}

/// How many rows can be drawn at once before the colour and the aux buffer run into each other.
std::size_t rows_apart(const Target& target) {
  if (target.row_width == 0) return 0;
  const auto [low, high] = std::minmax(target.colour, target.aux);
  return std::min<std::size_t>((high - low) / target.row_width, 2048);
}

}  // namespace

DrawQueue::DrawQueue(Rasterizer& rasterizer, FrameMemory& memory)
    : rasterizer_(&rasterizer), memory_(&memory) {
  triangles_.reserve(kMostTriangles);
}

DrawQueue::DrawQueue(Rasterizer& rasterizer, Frame& frame, Size size) : rasterizer_(&rasterizer) {
  device_.begin_frame(rasterizer, frame, size);
  triangles_.reserve(kMostTriangles);
}

void DrawQueue::use(Rasterizer& rasterizer) {
  if (memory_ == nullptr)
    throw Error("a plain frame keeps its rasterizer; make the bus from a card");
  flush();
  rasterizer_ = &rasterizer;
  device_ = {};
}

void DrawQueue::aim_at(const Target& target) {
  flush();
  target_ = target;
  const bool has_aux = target.aux != Layout::kAbsent;
  const std::size_t last = has_aux ? std::max(target.colour, target.aux) : target.colour;
  const std::size_t words = memory_->run(last, rows_apart(target) * target.row_width).size();
  const int width = static_cast<int>(target.row_width);
  buffers_ = {memory_->run(target.colour, 0).data(),
              has_aux ? memory_->run(target.aux, 0).data() : nullptr,
              width,
              {width, words == 0 ? 0 : static_cast<int>(words / width)}};
  start_of_buffers_ = std::min(target.colour, target.aux);
  end_of_buffers_ = 0;
}

void DrawQueue::add(const Draw& draw, bool is_new, const HeldTriangle& triangle, Rect reach,
                    const Target& target) {
  if (memory_ == nullptr) return append(draw, is_new, triangle);
  if (target != target_) aim_at(target);
  if (reach.right > buffers_.size.width || reach.bottom > buffers_.size.height)
    return draw_in_bands(draw, triangle, reach);
  append(draw, is_new, triangle);
  const std::size_t last =
      buffers_.aux != nullptr ? std::max(target.colour, target.aux) : target.colour;
  end_of_buffers_ = std::max(end_of_buffers_, last + std::size_t{target.row_width} * reach.bottom);
}

void DrawQueue::append(const Draw& draw, bool is_new, const HeldTriangle& triangle) {
  if (triangles_.size() == kMostTriangles || draws_.size() == kMostDraws) flush();
  if (draws_.empty() || (is_new && !is_same_setting(draws_.back(), draw))) {
    draws_.push_back(draw);
    draws_.back().source.emplace<HeldTriangles>(triangles_.data() + triangles_.size(), 0);
  }
  triangles_.push_back(triangle);
  auto& run = std::get<HeldTriangles>(draws_.back().source);
  run = {run.data(), run.size() + 1};
}

void DrawQueue::add_fill(const State& state) {
  if (draws_.size() == kMostDraws) flush();
  draws_.push_back({state, {}, FastFill()});
}

// Outside its buffer a triangle runs into the next row, the other buffer or the end of memory, and
// one of its pixels can then land on another. So it is drawn from the top, in bands within which
// that cannot happen, and each band is copied out and back.
void DrawQueue::draw_in_bands(Draw draw, const HeldTriangle& triangle, Rect reach) {
  flush();
  const bool is_too_wide = reach.right > static_cast<int>(target_.row_width);
  const int step = is_too_wide ? 1 : std::max(static_cast<int>(rows_apart(target_)), 1);
  const int stride = (reach.right + kMaxTileSide - 1) & -kMaxTileSide;
  const std::size_t area = Size{stride, reach.bottom}.area();
  if (band_.size() < 2 * area) band_.resize(2 * area);
  const FbzMode mode = draw.state.fbz_mode;
  if (!mode.clips()) draw.state.clip = {kLowestVertex, 0, kMaxFrameSide, 0};
  if (!mode.clips()) draw.state.variant.loses_last_column = false;
  draw.state.fbz_mode.word |= FbzMode::kClip;
  draw.source = HeldTriangles(&triangle, 1);

  const int bands = (reach.bottom - reach.top + step - 1) / step;
  for (int band = 0; band < bands; ++band) {
    const int top = reach.top + step * (mode.has_origin_at_bottom() ? bands - 1 - band : band);
    const int bottom = std::min(top + step, reach.bottom);
    const auto for_each_row = [&](std::size_t buffer, std::size_t copy, const auto& visit) {
      for (std::size_t row = top; row < static_cast<std::size_t>(bottom); ++row) {
        visit(memory_->run(buffer + row * target_.row_width + reach.left, reach.right - reach.left),
              &band_[copy + row * stride + reach.left]);
      }
    };
    const auto copy_out = [&](std::span<std::uint16_t> words, std::uint16_t* copy) {
      std::fill(std::ranges::copy(words, copy).out, copy + (reach.right - reach.left), 0);
    };
    const auto copy_back = [](std::span<std::uint16_t> words, const std::uint16_t* copy) {
      std::copy_n(copy, words.size(), words.begin());
    };
    for_each_row(target_.colour, 0, copy_out);
    for_each_row(target_.aux, area, copy_out);
    draw.state.clip.top = top;
    draw.state.clip.bottom = bottom;
    device_.draw({&draw, 1}, *rasterizer_,
                 {band_.data(), &band_[area], stride, {reach.right, bottom}});
    if (mode.writes_colour()) for_each_row(target_.colour, 0, copy_back);
    if (mode.writes_aux()) for_each_row(target_.aux, area, copy_back);
  }
}

void DrawQueue::draw_waiting(Passes passes) {
  memory_ != nullptr ? device_.draw(draws_, *rasterizer_, buffers_) : device_.draw(draws_, passes);
  draws_.clear();
  triangles_.clear();
}

}  // namespace retrobump::voodoo
