#include "hwmodels/pvr2/device.hpp"

#include <algorithm>
#include <map>

#include "hwmodels/pvr2/isp_stages.hpp"
#include "hwmodels/pvr2/pipeline.hpp"
#include "hwmodels/pvr2/pixel_stages.hpp"
#include "hwmodels/pvr2/texture_stages.hpp"
#include "hwmodels/pvr2/tiles/frame_job.hpp"
#include "hwmodels/pvr2/tiles/list_builder.hpp"
#include "raster/error.hpp"
#include "raster/pipeline.hpp"

namespace retrobump::pvr2 {
namespace {

/// Texture coordinates count, because a triangle is skipped if its set-up would overflow.
bool have_same_geometry(const Draw& a, const Draw& b) {
  return a.triangles == b.triangles && a.polygon.isp.cull() == b.polygon.isp.cull() &&
         a.polygon.isp.is_textured() == b.polygon.isp.is_textured() && a.u == b.u && a.v == b.v &&
         a.polygon.texture_word.is_mipmapped() == b.polygon.texture_word.is_mipmapped();
}

}  // namespace

void check(const Polygon& polygon) {
  const auto [list, isp, tsp, texture] = polygon;
  if (isp.is_textured() && texture.format() > TexelFormat::palette8)
    throw Error("the chip has no texture format 7; use 0 to 6");
  if (polygon.takes_stale_light())
    throw Error("a bump polygon without an offset colour gets a stale light; set ISP bit 24");
  if (polygon.is_bump_mapped() && !texture.is_twiddled() &&
      SamplerState::of(tsp, texture).filter == FilterMode::bilinear) {
    throw Error("a bilinear bump map in row order locks the chip up; twiddle it");
  }
}

bool needs_lists(const FrameState& state, std::span<const Draw> draws) {
  return std::ranges::any_of(draws, [&](const Draw& draw) {
    const auto [list, isp, tsp, texture] = draw.polygon;
    return list == List::punch_through || (list == List::translucent && state.sorts_translucent) ||
           draw.are_sprites || tsp.fog() != FogMode::none || tsp.clamps_colour();
  });
}

const std::shared_ptr<const Footprints>& Device::texture_of(const Draw& draw) {
  const auto [list, isp, tsp, control] = draw.polygon;
  static const std::shared_ptr<const Footprints> kNone;
  if (!isp.is_textured()) return kNone;
  if (!draw.texture) return held_textures_.emplace_back(memory.texture(tsp, control));
  const auto sampler = SamplerState::of(tsp, control);
  const Size size{1 << log2_period(sampler.shape.log2_width, sampler.u),
                  1 << log2_period(sampler.shape.log2_height, sampler.v)};
  if (draw.texture->size().area() < size.area()) {
    throw Error("a draw's texture is smaller than its TSP word says; ask the memory for it again");
  }
  return draw.texture;
}

void Device::draw_from_lists(const FrameState& state, std::span<const Draw> draws,
                             Rasterizer& rasterizer, Frame& frame) {
  canvas_.discard();
  frame.reset(state.size, layout_of(state.output.mode), 32);
  frame.low_bits = state.concat;

  // A draw may bring its own texture, so in these lists an address is a texture's number.
  held_textures_.clear();
  std::vector<std::shared_ptr<const Footprints>> textures;
  std::map<const Footprints*, std::size_t> numbers;
  ListBuilder lists = ListBuilder::without_limits(state);
  for (const Draw& draw : draws) {
    check(draw.polygon);
    Polygon polygon = draw.polygon;
    if (const auto& texture = texture_of(draw)) {
      const auto [known, is_new] = numbers.try_emplace(texture.get(), textures.size());
      if (is_new) textures.push_back(texture);
      polygon.texture_word.word &= TextureWord::kKeyBits;
      polygon.texture_word.word |= at_bit(0, known->second);
    }
    lists.add(polygon, draw);
  }
  const std::vector<RegionEntry> entries = lists.finish();

  const auto numbered_texture = [&](const Polygon& polygon) {
    return textures[polygon.texture_word.byte_address() / 8];
  };
  const auto write = [&](const FinishedTile& tile) {
    const Size size{std::min(kTileSide, frame.size.width - tile.left),
                    std::min(kTileSide, frame.size.height - tile.top)};
    const std::size_t stride = frame.size.width;
    const std::size_t first = tile.top * stride + tile.left;
    for_backend(rasterizer.backend(), [&]<Backend B>() {
      write_tile<B>(state.output,
                    {tile.colours.data(), kTileSide, &frame.colour[first], stride, size});
    });
    for (int y = 0; frame.wants_depth && y < size.height; ++y)
      tile.copy_depths(y, std::span(frame.depth).subspan(first + y * stride, size.width));
  };
  list_renderer_.draw({.memory = lists.memory(),
                       .entries = entries,
                       .registers = state.registers,
                       .variant = state.variant,
                       .background = lists.background(),
                       .background_depth = state.background_depth,
                       .counted = Rect::of(state.size),
                       .fresh_colour = state.background_colour,
                       .texture_of = numbered_texture,
                       .finish = write},
                      rasterizer, rasterizer.watch(), frame);
  frame.skipped_triangles += lists.skipped();
}

void Device::plan_passes(std::span<const Draw> draws) {
  passes_.clear();
  tile_passes_.clear();
  draws_.clear();
  held_textures_.clear();
  const auto add = [&](const Draw& draw, TilePass pass, std::size_t geometry) {
    draws_.push_back(&draw);
    tile_passes_.push_back(pass);
    passes_.push_back({static_cast<std::uint32_t>(draw.triangles.list.size()),
                       static_cast<std::uint32_t>(geometry), Rect::of(state_.size)});
  };
  std::uint32_t next_tag = 1;  // 0 is the background
  for (const Draw& draw : draws) {
    check(draw.polygon);
    if (draw.polygon.list != List::opaque) continue;
    add(draw, {TilePass::Unit::isp, next_tag, nullptr}, passes_.size());
    next_tag += passes_.back().triangles;
  }
  const std::size_t opaque_count = passes_.size();
  for (std::size_t i = 0; i < opaque_count; ++i) {
    add(*draws_[i], {TilePass::Unit::tsp, tile_passes_[i].first_tag, texture_of(*draws_[i]).get()},
        i);
  }
  // A recipe sends each object's passes together, so a twin is the draw just before.
  std::size_t geometry = 0;
  for (std::size_t i = 0, opaque_seen = 0; i < draws.size(); ++i) {
    if (draws[i].polygon.list == List::opaque) {
      geometry = opaque_seen++;
      continue;
    }
    if (i == 0 || !have_same_geometry(draws[i - 1], draws[i])) geometry = passes_.size();
    add(draws[i], {TilePass::Unit::both, 0, texture_of(draws[i]).get()}, geometry);
  }
}

void Device::run(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* frame,
                 bool keeps_picture) {
  joiner_.with_joined(draws, rasterizer,
                      [&](auto joined) { run_passes(joined, rasterizer, frame, keeps_picture); });
}

void Device::run_passes(std::span<const Draw> draws, Rasterizer& rasterizer, Frame* frame,
                        bool keeps_picture) {
  canvas_.clear(static_cast<int>(kTagBuffer), 0);  // tags start again with each list
  plan_passes(draws);
  const auto pipeline = make_pipeline(
      [&](std::size_t pass) {
        return std::tie(std::as_const(state_.variant), *draws_[pass],
                        std::as_const(tile_passes_[pass]));
      },
      [](auto backend, Part part, ProgramBuilder& builder, const auto&... states) {
        describe<decltype(backend)::value>(part, states..., builder);
      });
  const auto pack = [&](const TileRows& rows) {
    for_backend(rasterizer.backend(), [&]<Backend B>() { write_tile<B>(state_.output, rows); });
  };
  const FunctionRef<void(const TileRows&)> packing(pack);
  const Workload work{FloatMode::truncating, passes_, &pipeline,
                      state_.output.mode == PackMode::argb8888 ? nullptr : &packing};
  if (frame == nullptr) return rasterizer.flush(work, canvas_);
  keeps_picture ? rasterizer.show(work, canvas_, *frame) : rasterizer.finish(work, canvas_, *frame);
  frame->layout = layout_of(state_.output.mode);
  frame->low_bits = state_.concat;
}

void Device::begin_frame(const FrameState& state, Clear which) {
  const std::uint32_t depth = first_lane(background_key(std::max(state.background_depth, 0.0F)));
  canvas_.begin_frame({state.size, kArgb8888, 32, kTileSide}, {state.background_colour, depth},
                      which);
  state_ = state;
}

void Device::draw(const FrameState& state, std::span<const Draw> draws, Rasterizer& rasterizer,
                  Frame& frame) {
  if (needs_lists(state, draws)) return draw_from_lists(state, draws, rasterizer, frame);
  begin_frame(state);
  run(draws, rasterizer, &frame, false);
}

void Device::flush(std::span<const Draw> draws, Rasterizer& rasterizer) {
  if (needs_lists(state_, draws)) {
    throw Error(
        "punch-through, sorting, sprites, fog and the colour clamp need the whole frame; "
        "give it to draw()");
  }
  run(draws, rasterizer, nullptr, true);
}

void Device::read(Rasterizer& rasterizer, Frame& frame) { run({}, rasterizer, &frame, true); }

}  // namespace retrobump::pvr2
