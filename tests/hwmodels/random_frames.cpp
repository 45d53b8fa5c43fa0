#include "tests/hwmodels/random_frames.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "hwmodels/embm/bump_map.hpp"
#include "hwmodels/pvr2/video_memory.hpp"
#include "hwmodels/voodoo/texture_unit.hpp"

namespace retrobump::test {
namespace {

template <class Enum>
Enum any_of(Random& random, int count) {
  return static_cast<Enum>(random.below(count));
}

Comparison depth_test(Random& random) {
  using enum Comparison;
  return random.among(
      {less, less, less_equal, less_equal, equal, always, any_of<Comparison>(random, 8)});
}

Quad awkward_vertex(Random& random, const Quad& previous, float reach) {
  Quad vertex{
      previous[0] + random.between(-reach, reach), previous[1] + random.between(-reach, reach),
      random.among({0.5F, random.between(0, 1)}), random.among({1.0F, random.between(0.05F, 1)})};
  for (int axis = 0; axis < 2; ++axis) {
    if (random.one_in(3)) vertex[axis] = std::floor(vertex[axis]) + 0.5F;
    if (random.one_in(5))
      vertex[axis] = previous[axis] + std::ldexp(random.between(-1, 1), -6 - random.below(10));
    if (random.one_in(12)) vertex[axis] = previous[axis];
  }
  return vertex;
}

/// Calls `make(mesh)` for one to three passes over each of a few meshes.
template <class State, class Draw, class Make>
void add_passes(Random& random, RandomFrame<State, Draw>& frame, const Make& make) {
  for (int meshes = 2 + random.below(3); meshes > 0; --meshes) {
    RandomMesh& mesh = frame.meshes.emplace_back(random);
    for (int pass = 0, passes = 1 + random.below(3); pass < passes; ++pass)
      frame.draws.push_back(make(mesh, pass));
  }
}

std::vector<Image<Argb>> random_levels(Random& random, Size size, int count) {
  const Argb kept = random.among({~0U, ~0U, 0x00ffffffU, 0xff00ff00U});
  const bool is_grey = random.one_in(4);
  std::vector<Image<Argb>> levels;
  levels.reserve(count);
  for (int level = 0; level < count; ++level) {
    levels.push_back(
        generate_image(TextureShape::of(size).size_at(level), [&](int /*x*/, int /*y*/) {
          return (is_grey ? random.below(256) * 0x01010101U : random.word()) & kept;
        }));
  }
  return levels;
}

std::vector<Image<Argb>> random_mip_levels(Random& random) {
  const Size size{1 << random.below(6), 1 << random.below(6)};
  return random_levels(random, size, 1 + random.below(TextureShape::of(size).last_level() + 1));
}

Sampler random_sampler(Random& random) {
  return {any_of<Filter>(random, 2), any_of<Wrap>(random, 2), any_of<Wrap>(random, 2)};
}

voodoo::State random_voodoo_state(Random& random) {
  using namespace voodoo;
  // voodoo_card_test.cpp sets these, with the registers that they need.
  constexpr std::uint32_t kUncovered = 1 << 1 | 1 << 2 | 1 << 13 | 1 << 17;
  State state{any_of<Chip>(random, 2),
              {{(random.word() & 0x1fff1f & ~kUncovered) | at_bit(5, depth_test(random)) |
                (random.one_in(8) ? 0 : FbzMode::kWriteColour)}},
              {{random.among({0x0c002405U, random.word(), random.word() | 1 << 27})}},
              {{random.among({0U, random.word() & ~1U, random.word()})}},
              {random.below(40), random.below(30), 90 + random.below(60), 50 + random.below(40)},
              random.among({0xffffU, random.word()}),
              random.word(),
              random.word()};
  for (TextureRegisters& tmu : state.tmu) {
    const int least = 12 + random.below(24);  // sides up to 32
    tmu = {
        {{random.one_in(3) ? 0x08241007 | (random.word() & 0xff8) : random.word()}},
        {{(random.word() & 0x73f000) | at_bit(0, least) | at_bit(6, least - 2 + random.below(24))}},
        {{random.word()}},
        0};
  }
  return state;
}

}  // namespace

RandomMesh::RandomMesh(Random& random) {
  if (random.one_in(2)) {
    const float step = random.among({0.7F, 4.0F, 30.0F});
    const float top = random.between(-10, 40);
    for (std::uint32_t i = 0; i < 40; ++i) {
      const std::uint32_t column = i / 2;
      positions.push_back({static_cast<float>(column) * step + 3,
                           top + static_cast<float>(i % 2) * 50 + random.between(0, 9),
                           random.among({0.5F, 1.0F, random.between(0, 1)}),
                           random.between(0.5F, 1)});
      if (i >= 2) list.push_back({{i - 2 + i % 2, i - 1 - i % 2, i}});
    }
    return;
  }
  for (int count = 1 + random.below(40); count > 0; --count) {
    const float reach = random.among({1.0F, 6.0F, 40.0F, 40.0F, 1500.0F});
    const auto first = static_cast<std::uint32_t>(positions.size());
    positions.push_back(awkward_vertex(random, {random.between(0, 131), random.between(0, 75)}, 3));
    for (int i = 0; i < 2; ++i)
      positions.push_back(awkward_vertex(random, positions.back(), reach));
    if (random.one_in(40))
      positions.back()[random.below(4)] = random.among({NAN, INFINITY, -1e30F, 0.0F, 1e9F});
    list.push_back({{first, first + 1, first + 2}});
  }
}

Attribute RandomMesh::attribute(Random& random, float low, float high) {
  if (random.one_in(6)) return Attribute::all(random.between(low, high));
  std::vector<Quad>& stream = streams.emplace_back(positions.size());
  for (Quad& quad : stream) quad[2] = random.one_in(6) ? 0 : random.between(low, high);
  return Attribute::of(stream.data(), 2);
}

Attribute RandomMesh::words(Random& random) {
  if (random.one_in(4)) return Attribute::all_bits(random.among({0xff000000U, ~0U, random.word()}));
  std::vector<Quad>& stream = streams.emplace_back(positions.size());
  for (Quad& quad : stream) quad[1] = std::bit_cast<float>(random.word());
  return Attribute::of(stream.data(), 1);
}

std::string random_voodoo_trace(std::uint32_t seed) {
  Random random(seed);
  std::string text =
      fmt::format("voodoo-trace 1\nchip {}\nsize 131 75\n", random.among({"sst1", "voodoo2"}));
  const auto write = [&](std::uint32_t address, std::uint32_t data) {
    text += fmt::format("w {:x} {:x}\n", address, data);
  };
  for (int states = random.among({3, 3, 3, 140}); states > 0; --states) {
    const voodoo::State state = random_voodoo_state(random);
    write(0x104, state.colour_path.word);
    write(0x10c, state.alpha_mode.word);
    write(0x110, state.fbz_mode.word);
    write(0x118, state.clip.left << 16 | state.clip.right);
    write(0x11c, state.clip.top << 16 | state.clip.bottom);
    for (const int address : {0x130, 0x144, 0x148}) write(address, random.word());
    for (int tmu = 0; tmu < 2; ++tmu) {
      write(0x300 | 0x800 << tmu, state.tmu[tmu].mode.word);
      write(0x304 | 0x800 << tmu, state.tmu[tmu].lod.word);
      write(0x308 | 0x800 << tmu, state.tmu[tmu].detail.word);
      for (int i = 0; i < (states > 3 ? 4 : 300); ++i) {
        write(0x800000 | tmu << 21 | (3 + random.below(6)) << 17 | random.below(16) << 9 |
                  random.below(8) << 2,
              random.word());
        write(0x324 + 4 * random.below(24), random.word());
      }
    }
    if (random.one_in(3)) write(0x124, 0);
    const RandomMesh mesh(random);
    for (const auto& [corners] : std::span(mesh.list).first(states > 3 ? 1 : mesh.list.size())) {
      for (int i = 0; i < 6; ++i)
        write(0x88 + 4 * i, std::bit_cast<std::uint32_t>(mesh.positions[corners[i / 2]][i % 2]));
      for (int i = 0; i < 24;
           ++i) {  // integer and float parameters of every size, for all chips or one
        const std::uint32_t address = (0x20 + 4 * i) | random.among({0, 0, 0x400, 0x800, 0x1000});
        const float value =
            std::ldexp(random.between(-0.3F, 1), random.below(12) - (i < 8 ? 3 : 9));
        random.one_in(4)
            ? write(address, static_cast<std::int32_t>(random.word()) >> random.below(24))
            : write(address + 0x80, std::bit_cast<std::uint32_t>(value));
      }
      write(0x100, 0);
    }
  }
  return text;
}

RandomFrame<Size, voodoo::Draw> random_glide_frame(std::uint32_t seed) {
  using namespace voodoo;
  Random random(seed);
  RandomFrame<Size, Draw> frame{kRandomFrameSize};
  frame.draws.push_back(
      {{.fbz_mode = {{FbzMode::kWriteAux}}, .clip = Rect::of(frame.state), .za_color = 0xffff},
       {},
       FastFill()});
  TextureUnit unit;
  unit.upload_level({{{TextureMode::holding(TexelFormat::rgb565)}}}, 0,
                    generate_image({256, 128}, [&](int /*x*/, int /*y*/) {
                      return static_cast<std::uint16_t>(random.word());
                    }));
  const Cull cull = random.among({Cull::none, any_of<Cull>(random, 3)});
  add_passes(random, frame, [&](RandomMesh& mesh, int /*pass*/) {
    Draw draw{random_voodoo_state(random)};
    draw.state.fbz_mode.word &= ~1U;
    GlideTriangles source{mesh.triangles(), cull};
    for (Attribute& channel : source.colour) channel = mesh.attribute(random, 0, 255);
    for (int tmu = 0; tmu < kTextureUnits; ++tmu) {
      source.tmu[tmu] = {mesh.attribute(random, -600, 600), mesh.attribute(random, -600, 600)};
      draw.textures[tmu] = unit.texture(draw.state.tmu[tmu]);
    }
    draw.source = source;
    return draw;
  });
  return frame;
}

RandomFrame<pvr2::FrameState, pvr2::Draw> random_pvr2_frame(std::uint32_t seed) {
  using namespace pvr2;
  Random random(seed);
  RandomFrame<FrameState, Draw> frame{
      {kRandomFrameSize,
       {random.among({PackMode::argb8888, PackMode::argb8888, any_of<PackMode>(random, 4)}),
        random.one_in(2), random.below(256), random.below(256)},
       random.among({0.0F, 0.5F, 1.0F}),
       random.word(),
       {random.among({0.0F, 1.0F}), any_of<LightMode>(random, 3), random.one_in(4),
        random.one_in(4)}}};
  VideoMemory memory;
  std::vector<std::uint16_t> texels(8192);
  for (std::uint16_t& texel : texels) texel = random.word();
  memory.write(0, texels);
  add_passes(random, frame, [&](RandomMesh& mesh, int pass) {
    const TexelFormat format = random.among({TexelFormat::bump, any_of<TexelFormat>(random, 3)});
    const Comparison test =
        random.among({Comparison::greater, Comparison::greater_equal, depth_test(random)});
    Polygon polygon{
        pass == 0 && !random.one_in(4) ? List::opaque : List::translucent,
        {{(random.word() & 0x05d00000) | IspWord::testing(test, any_of<CullMode>(random, 4)) |
          (random.one_in(4) ? 0 : IspWord::kTexture)}},
        {{(random.word() & 0xfc1f80c0) | TspWord::kNoFog |
          (random.one_in(4) ? random.word() & 3 << 24 : 0)}},
        {{(random.word() & 0xc0000000) | at_bit(27, format)}}};
    Draw draw{{},
              {},
              mesh.triangles(),
              mesh.attribute(random, -2, 3),
              mesh.attribute(random, -2, random.among({3.0F, 3.0F, 1e8F})),
              mesh.words(random),
              mesh.words(random)};
    if (pass > 0 && !random.one_in(4)) {  // a twin of the pass before
      const Draw& twin = frame.draws.back();
      constexpr std::uint32_t kShared = 3 << 27 | IspWord::kTexture;
      polygon.isp.word = (polygon.isp.word & ~kShared) | (twin.polygon.isp.word & kShared);
      polygon.texture_word.word =
          (polygon.texture_word.word & ~(1U << 31)) | (twin.polygon.texture_word.word & 1U << 31);
      draw.u = twin.u;
      draw.v = twin.v;
    }
    const int log2_width = 3 + random.below(3);
    polygon.tsp.word |= TspWord::sampling(
        any_of<FilterMode>(random, 2), random.below(16),
        {log2_width, polygon.texture_word.is_mipmapped() ? log2_width : 3 + random.below(3)});
    if (format == TexelFormat::bump) polygon.isp.word |= IspWord::kOffset;
    draw.polygon = polygon;
    draw.texture = memory.texture(polygon.tsp, polygon.texture_word);
    return draw;
  });
  return frame;
}

RandomFrame<geforce2::FrameState, geforce2::Draw> random_geforce2_frame(std::uint32_t seed) {
  using namespace geforce2;
  Random random(seed);
  RandomFrame<FrameState, Draw> frame{
      {kRandomFrameSize, random.among({kArgb8888, kArgb8888, kXrgb8888, kRgb565, kXrgb1555}),
       random.among({16, 24}), random.word(), any_of<Rounding>(random, 2)}};
  const auto inputs = [&] {
    std::uint32_t word = 0;
    for (int i = 0; i < 4; ++i)
      word = word << 8 | (random.word() & 0xf0) |
             random.among({0, 1, 4, 4, 5, 8, 8, 9, 12, 12, 13, random.below(16)});
    return InputWord{{word}};
  };
  const Cull cull = random.among({Cull::none, any_of<Cull>(random, 3)});
  add_passes(random, frame, [&](RandomMesh& mesh, int /*pass*/) {
    Draw draw{mesh.triangles(), cull};
    for (int unit = 0; unit < 2; ++unit) {
      for (Attribute& channel : draw.colours[unit]) channel = mesh.attribute(random, -0.2F, 1.2F);
      const bool is_cube = random.one_in(3);
      std::vector<Image<Argb>> images =
          is_cube ? std::vector<Image<Argb>>() : random_mip_levels(random);
      while (is_cube && images.size() < 6) images.push_back(random_levels(random, {4, 4}, 1)[0]);
      draw.units[unit] = {random.one_in(8) ? nullptr : &frame.textures.emplace_back(images),
                          random_sampler(random)};
      for (Attribute& coordinate : draw.units[unit].coordinates)
        coordinate = mesh.attribute(random, -2, 3);
      draw.units[unit].is_trilinear = random.one_in(3);
      draw.units[unit].lod_bias = random.among({0.0F, random.between(-3, 3)});
      draw.combiners.general[unit] = {{inputs(), {{random.word() & 0x3ffff}}},
                                      {inputs(), {{random.word() & 0x3cfff}}}};
    }
    draw.combiners = {1 + random.below(2),
                      draw.combiners.general,
                      {inputs(), inputs()},
                      {random.word(), random.word()},
                      random.word()};
    draw.alpha_test = random.one_in(4) ? any_of<Comparison>(random, 8) : Comparison::always;
    draw.alpha_reference = random.below(256);
    draw.depth_test = depth_test(random);
    draw.writes_depth = !random.one_in(3);
    if (random.one_in(2))
      draw.blend = {any_of<BlendFactor>(random, 15), any_of<BlendFactor>(random, 15),
                    any_of<BlendEquation>(random, 5), random.word()};
    draw.writes_rgb = !random.one_in(6);
    draw.writes_alpha = !random.one_in(3);
    return draw;
  });
  return frame;
}

RandomFrame<geforce3::FrameState, geforce3::Draw> random_geforce3_frame(std::uint32_t seed) {
  using namespace geforce3;
  auto plain = random_geforce2_frame(seed);
  Random random(~seed);
  const Variant variant{random.one_in(4), random.one_in(4), any_of<embm::Offsets>(random, 3),
                        random.one_in(4)};
  RandomFrame<FrameState, Draw> frame{
      {plain.state, variant}, {}, std::move(plain.meshes), std::move(plain.textures)};
  for (const geforce2::Draw& source : plain.draws) {
    Draw& draw = frame.draws.emplace_back(Draw{source});
    RandomMesh& mesh = *std::ranges::find(frame.meshes, draw.triangles, &RandomMesh::triangles);
    const auto attribute = [&] { return mesh.attribute(random, -2, 2); };
    const auto number = [&] { return random.between(-1, 1); };
    const auto vector = [&] { return std::array{attribute(), attribute(), attribute()}; };
    if (draw.units[1].texture == nullptr) continue;
    draw.combiners.final.abcd.word = (draw.combiners.final.abcd.word & ~0xffU) | 9;  // D is TEX1
    if (draw.units[0].texture != nullptr && random.one_in(2)) {
      const DotMode in_cube = random.among({DotMode::cube, DotMode::reflect});
      draw.dot = {draw.units[1].texture->is_cube ? in_cube : DotMode::st,
                  any_of<DotMapping>(random, 4),
                  {vector(), vector(), vector()},
                  vector()};
      continue;
    }
    const MipChain& bumps = frame.textures.emplace_back(
        embm::decode_bump_map(embm::BumpFormat::x8l8v8u8, random_mip_levels(random)));
    draw.bump = {{{&bumps, random_sampler(random), random.one_in(3), attribute(), attribute()},
                  {number(), number(), number(), number()},
                  random.one_in(2),
                  {1 + number(), number()}},
                 number(),
                 {random.one_in(2), random.one_in(2), random.one_in(2)}};
  }
  return frame;
}

RandomFrame<g400::FrameState, g400::Draw> random_g400_frame(std::uint32_t seed) {
  using namespace g400;
  Random random(seed);
  RandomFrame<FrameState, Draw> frame{
      {kRandomFrameSize,
       any_of<Target>(random, 5),
       random.word(),
       {random.one_in(4), random.one_in(4), any_of<Offsets>(random, 3), random.one_in(4),
        random.one_in(4)}}};
  const Cull cull = random.among({Cull::none, any_of<Cull>(random, 3)});
  add_passes(random, frame, [&](RandomMesh& mesh, int /*pass*/) {
    const auto stage = [&](MipChain texture) {
      return TextureStage{
          random.one_in(6) ? nullptr : &frame.textures.emplace_back(std::move(texture)),
          random_sampler(random), random.one_in(3), mesh.attribute(random, -2, 3),
          mesh.attribute(random, -2, 3)};
    };
    const auto colour_stage = [&] {
      return ColourStage{stage(MipChain(random_mip_levels(random))), any_of<Operation>(random, 8),
                         any_of<Operation>(random, 8)};
    };
    Draw draw{mesh.triangles(), cull};
    for (Attribute& channel : draw.diffuse) channel = mesh.attribute(random, 0, 255);
    draw.base = colour_stage();
    const auto format = any_of<BumpFormat>(random, 3);
    draw.bump = {stage(decode_bump_map(format, random_mip_levels(random))),
                 {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1),
                  random.between(-1, 1)}};
    draw.bump.has_luminance = random.one_in(2);
    draw.bump.luminance = Luminance{random.between(0, 3), random.between(-0.5F, 0.5F)};
    draw.environment = colour_stage();
    draw.depth_mode = random.among({DepthMode::less, DepthMode::less_equal, DepthMode::always,
                                    static_cast<DepthMode>(2 + random.below(6))});
    draw.writes_depth = !random.one_in(3);
    if (random.one_in(2)) {
      draw.source_factor = any_of<BlendFactor>(random, 9);
      draw.destination_factor = any_of<BlendFactor>(random, 8);
    }
    if (random.one_in(4)) {
      draw.alpha_mode = static_cast<AlphaMode>(2 + random.below(6));
      draw.alpha_reference = random.below(256);
    }
    return draw;
  });
  return frame;
}

}  // namespace retrobump::test
