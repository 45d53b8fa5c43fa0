#include "hwmodels/voodoo/device.hpp"

#include <string>
#include <tuple>

#include "hwmodels/voodoo/pipeline.hpp"
#include "hwmodels/voodoo/pixel_stages.hpp"
#include "raster/error.hpp"
#include "raster/pipeline.hpp"

namespace retrobump::voodoo {
namespace {

bool is_fill(const Draw& draw) { return std::holds_alternative<FastFill>(draw.source); }

std::size_t triangle_count(const Draw& draw) {
  if (const auto* glide = std::get_if<GlideTriangles>(&draw.source)) {
    return glide->triangles.list.size();
  }
  return is_fill(draw) ? 1 : std::get<HeldTriangles>(draw.source).size();
}

Rect clip_of(const Draw& draw, Size size) {
  const State& state = draw.state;
  Rect clip = state.clip;
  if (!is_fill(draw)) {
    if (!state.fbz_mode.clips()) return Rect::of(size);
    if (state.variant.loses_last_column) --clip.right;
  } else if (state.fbz_mode.has_origin_at_bottom()) {
    clip = flipped(clip, state.y_origin);
  }
  return clip.within(Rect::of(size));
}

bool have_same_geometry(const Draw& a, const Draw& b, Size size) {
  const auto* first = std::get_if<GlideTriangles>(&a.source);
  const auto* second = std::get_if<GlideTriangles>(&b.source);
  const auto rule = [](const State& state) {
    return std::tuple(state.fbz_mode.has_origin_at_bottom(), state.y_origin,
                      state.variant.walks_edges);
  };
  return first != nullptr && second != nullptr && first->triangles == second->triangles &&
         first->cull == second->cull && rule(a.state) == rule(b.state) &&
         clip_of(a, size) == clip_of(b, size);
}

/// A fill of the whole frame that leaves no dither pattern, as in black, is just a starting value.
bool is_plain_clear(const Draw& draw, Size size) {
  const bool is_black = (draw.state.color1 & 0xffffff) == 0;
  return is_fill(draw) && clip_of(draw, size) == Rect::of(size) &&
         (is_black || !draw.state.fbz_mode.writes_colour());
}

}  // namespace

void refuse(const char* feature, const char* remedy) {
  throw Error(std::string("the model does not cover ") + feature + "; " + remedy);
}

void Device::begin_frame(Rasterizer& rasterizer, Frame& frame, Size size) {
  canvas_.begin_frame({size, kRgb565, 16}, {});
  rasterizer_ = &rasterizer;
  frame_ = &frame;
  has_drawn_ = false;
}

void Device::draw(std::span<const Draw> draws, Passes passes) {
  canvas_.check_has_picture();
  const Size size = canvas_.format().size;
  if (!has_drawn_ && !draws.empty() && is_plain_clear(draws.front(), size)) {
    const State& state = draws.front().state;
    if (state.fbz_mode.writes_aux()) canvas_.clear(kDepthBuffer, fill_aux_word(state));
    draws = draws.subspan(1);
  }
  has_drawn_ = true;
  run(draws, *rasterizer_, passes == Passes::last ? frame_ : nullptr);
}

void Device::draw(std::span<const Draw> draws, Rasterizer& rasterizer, const Buffers& buffers) {
  const std::size_t passes_so_far = canvas_.passes_drawn;  // a pixel's history numbers them
  canvas_.begin_frame({buffers.size, kRgb565, 16}, {});
  canvas_.passes_drawn = passes_so_far;
  canvas_.borrow(kColourBuffer, {buffers.colour, buffers.stride});
  if (buffers.aux != nullptr) canvas_.borrow(kDepthBuffer, {buffers.aux, buffers.stride});
  run(draws, rasterizer, nullptr);
  canvas_.discard();
}

void Device::run(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* finished) {
  joiner_.with_joined(draws, rasterizer,
                      [&](auto joined) { run_passes(joined, rasterizer, finished); });
}

void Device::run_passes(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* finished) {
  const Size size = canvas_.format().size;
  passes_.clear();
  for (std::size_t i = 0; i < draws.size(); ++i) {
    append_pass(passes_, triangle_count(draws[i]), clip_of(draws[i], size),
                i > 0 && have_same_geometry(draws[i - 1], draws[i], size));
    Pass& pass = passes_.back();
    pass.is_fill = is_fill(draws[i]);
    if (const auto* held = std::get_if<HeldTriangles>(&draws[i].source)) {
      pass.record_bytes = sizeof(HeldTriangle);
      pass.records = held->data();
    }
  }
  const auto pipeline =
      make_pipeline([&](std::size_t pass) { return std::tie(draws[pass]); },
                    [](auto backend, Part part, ProgramBuilder& builder, const Draw& draw) {
                      describe<decltype(backend)::value>(part, draw, builder);
                    });
  const Workload work{.passes = passes_, .pipeline = &pipeline};
  finished != nullptr ? rasterizer.finish(work, canvas_, *finished)
                      : rasterizer.flush(work, canvas_);
}

}  // namespace retrobump::voodoo
