#include <algorithm>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "raster/program/program_runner.hpp"
#include "raster/walk/survey.hpp"
#include "raster/walk/tile.hpp"
#include "raster/walk/walker.hpp"

namespace retrobump {
namespace {

// The frame is stored as tiles here too, because a tile-based chip's arithmetic counts from each
// tile's corner. Pixels never affect each other across tiles, so that is still the hardware's
// order.
class ScanlineWalker final : public Walker {
 public:
  explicit ScanlineWalker(PixelHistory* history) : history_(history) {}
  explicit ScanlineWalker(const Survey& survey) : survey_(&survey) {}
  explicit ScanlineWalker(SpanVisitor visit) : visit_span_(visit) {}

  void draw(const Workload& work, const Destination& destination) override {
    Canvas& canvas = destination.canvas;
    canvas.allocate(kEveryBuffer);
    with_float_mode(work.float_mode, [&] {
      for (std::size_t pass = 0; pass < work.passes.size(); ++pass) {
        pass_number_ = canvas.passes_drawn + pass;
        if (work.passes[pass].triangles > 0)
          canvas.skipped_triangles += draw_pass(work, canvas, pass);
      }
      if (destination.frame == nullptr) return;
      for (std::size_t tile = 0; tile < canvas.grid().count(); ++tile) {
        tile_.enter(canvas, tile, true);
        destination.frame->covered_pixels += tile_.write_out(work, *destination.frame);
      }
    });
  }

  [[nodiscard]] Watch watch() const override { return {true, history_, survey_, visit_span_}; }

 private:
  static constexpr unsigned kEveryBuffer = (1U << kTileBuffers) - 1;

  /// Returns how many triangles were skipped for the first time.
  int draw_pass(const Workload& work, Canvas& canvas, std::size_t index) {
    const TileGrid& grid = canvas.grid();
    const auto compile = [&](Part part, Program& program) {
      builder_.begin(kernels_.lanes, history_ != nullptr || survey_ != nullptr
                                         ? ProgramBuilder::Style::recording
                                         : ProgramBuilder::Style::literal);
      work.pipeline->describe(Backend::scalar, part, index, builder_);
      builder_.compile(program);
    };
    compile(Part::bounds, bounds_);
    compile(Part::coverage, spans_);
    compile(Part::pixels, pixels_);
    std::erase_if(pixels_.probes,
                  [&](const auto& probe) { return survey_ != nullptr && !survey_->wants(probe); });

    const Pass& pass = work.passes[index];
    int skipped = 0;
    for (std::uint32_t triangle = 0; triangle < pass.triangles; ++triangle) {
      std::uint32_t number = 0;
      std::uint32_t reach = 0;
      Survivors survivors{&number, &reach};
      runner_.bound(bounds_, {}, triangle, triangle + 1, pass.clip.within(Rect::of(grid.frame)),
                    grid.cell_side, survivors);
      skipped += survivors.skipped;
      if (survivors.count == 0) continue;
      const Reach cells(reach);
      is_first_span_ = true;
      for (int row = cells.rows.first; row <= cells.rows.last; ++row) {
        for (int column = cells.columns.first; column <= cells.columns.last; ++column)
          draw_in_cell(pass, triangle, canvas, column, row);
      }
    }
    return pass.geometry == index ? skipped : 0;
  }

  void draw_in_cell(const Pass& pass, std::uint32_t triangle, Canvas& canvas, unsigned column,
                    unsigned row) {
    const TileGrid& grid = canvas.grid();
    const unsigned across = grid.cells_across_tile();
    const std::size_t tile = std::size_t{row / across} * grid.columns + column / across;
    const std::uint32_t id =
        triangle | column % across << CellBits::kRight | row % across << CellBits::kLower;
    const Rect area = grid.area_of(tile);
    const Rect watched = history_ != nullptr
                             ? Rect{history_->x, history_->y, history_->x + 1, history_->y + 1}
                             : area;
    if (watched.within(area).empty()) return;
    runner_.enter_tile(area, TileGrid::kSide, grid.cell_side);
    coverage_.set_triangles({&id, 1}, {});
    runner_.cover(spans_, pass.clip, coverage_);
    if (coverage_.batches.empty()) return;
    if (visit_span_) return pass.is_fill ? void() : report_coverage(area);
    tile_.enter(canvas, tile, true);
    tile_.open(kEveryBuffer);
    if (!pass.is_fill) tile_.add_coverage(coverage_.mask);
    for (std::uint32_t span = 0; span < coverage_.batches[0].end_span; ++span) {
      const Coverage::Batch one{0, span, span + 1};
      const std::uint32_t word = coverage_.spans[span];
      if (survey_ != nullptr && (area.top + row_of(word)) % survey_->row_step != 0) continue;
      runner_.shade({&pixels_}, coverage_, {&one, 1}, tile_);
      if (survey_ != nullptr && !pass.is_fill) report_span(area, word);
      const int x = watched.left - area.left;
      const std::uint32_t y = watched.top - area.top;
      if (history_ == nullptr || row_of(word) != y || (columns_of(word) >> x & 1) == 0) continue;
      history_->entries.push_back(
          {pass_number_, triangle,
           runner_.read_probes(pixels_, x - std::countr_zero(columns_of(word)))});
    }
    runner_.hand_in_counts();
    tile_.give_back();
  }

  void report_coverage(Rect area) {
    for (const std::uint32_t word : coverage_.spans_of(coverage_.batches[0])) {
      const int left = area.left + std::countr_zero(columns_of(word));
      (*visit_span_)(std::exchange(is_first_span_, false), left,
                     left + std::popcount(columns_of(word)), area.top + row_of(word));
    }
  }

  void report_span(Rect area, std::uint32_t word) {
    const int left = area.left + std::countr_zero(columns_of(word));
    for (int i = 0; i < std::popcount(columns_of(word)); ++i)
      survey_->visit(left + i, area.top + row_of(word), runner_.read_probes(pixels_, i));
  }

  PixelHistory* history_ = nullptr;
  const Survey* survey_ = nullptr;
  std::optional<SpanVisitor> visit_span_;
  bool is_first_span_ = false;
  std::size_t pass_number_ = 0;
  WalkerKernels kernels_ = walker_kernels<Backend::scalar>();
  ProgramRunner runner_{kernels_};
  ProgramBuilder builder_;
  Program bounds_, spans_, pixels_;
  Coverage coverage_;
  Tile tile_{kernels_};
};

}  // namespace

std::unique_ptr<Walker> make_scanline_walker(PixelHistory* history) {
  return std::make_unique<ScanlineWalker>(history);
}

std::unique_ptr<Walker> make_span_walker(SpanVisitor visit) {
  return std::make_unique<ScanlineWalker>(visit);
}

std::unique_ptr<Walker> make_survey_walker(const Survey& survey) {
  return std::make_unique<ScanlineWalker>(survey);
}

}  // namespace retrobump
