#include "tests/hwmodels/opaque_frames.hpp"

#include <cmath>

namespace retrobump::test {
namespace {

bool usually(Random& random) { return !random.one_in(12); }

template <class Draw>
bool is_first_pass(const std::vector<Draw>& draws, const Draw& draw) {
  return &draw == draws.data() || draw.triangles != (&draw - 1)->triangles;
}

Comparison test_for(Random& random, bool is_first, Comparison nearer) {
  if (random.one_in(20)) return static_cast<Comparison>(random.below(8));
  return random.among({is_first ? nearer : Comparison::equal, or_equal(nearer)});
}

void set_bits(std::uint32_t& word, std::uint32_t mask, std::uint32_t bits) {
  word = (word & ~mask) | bits;
}

}  // namespace

void stack_in_layers(Random& random, std::list<RandomMesh>& meshes) {
  const float gap = random.among({1e-7F, 2e-5F, 1e-3F, 0.05F});
  const float slope = gap * random.among({0.0F, 0.002F, 0.02F});
  const float middle = random.among({0.5F, 0.5F, 0.5F, 0.0F, 1.0F});  // depths may clamp or wrap
  for (RandomMesh& mesh : meshes) {
    for (std::size_t number = 0; number < std::min<std::size_t>(mesh.list.size(), 12);
         number += 3) {
      const float depth = middle + gap * random.between(-6, 6);
      const float across = slope * random.between(-1, 1);
      const float down = slope * random.between(-1, 1);
      const float first_angle = random.between(0, 7);
      const float turn = random.among({2.1F, -2.1F});
      for (int corner = 0; corner < 3; ++corner) {
        const float angle = first_angle + turn * static_cast<float>(corner);
        const float x = random.between(60, 300) * std::cos(angle);
        const float y = random.between(60, 300) * std::sin(angle);
        const float z = depth + across * x + down * y;
        mesh.positions[mesh.list[number].corners[corner]] = {65 + x, 37 + y, z, std::max(z, 0.01F)};
      }
    }
  }
}

void make_mostly_opaque(Random& random, std::vector<voodoo::Draw>& draws) {
  using namespace voodoo;
  constexpr std::uint32_t kOtherDepths = 1 << 3 | 1 << 16 | 1 << 18 | 1 << 20;
  Triangles last;
  for (Draw& draw : std::span(draws).subspan(1)) {
    const Triangles own = std::get<GlideTriangles>(draw.source).triangles;
    const bool is_first = std::exchange(last, own) != own;
    std::uint32_t& mode = draw.state.fbz_mode.word;
    set_bits(mode, FbzMode::testing(Comparison::always),
             FbzMode::testing(test_for(random, is_first, Comparison::less)));
    if (usually(random)) mode &= ~kOtherDepths;
    if (usually(random)) draw.state.colour_path.word &= ~(1U << 26 | 1U << 28);
    if (is_first && usually(random)) mode |= FbzMode::kWriteAux;
    if (is_first && usually(random)) draw.state.alpha_mode = {};
  }
}

void make_mostly_opaque(Random& random, std::vector<pvr2::Draw>& draws) {
  using namespace pvr2;
  const Comparison nearer =
      random.among({Comparison::greater, Comparison::greater, Comparison::less});
  const List first_list =
      random.among({List::opaque, List::opaque, List::opaque, List::translucent});
  for (Draw& draw : draws) {
    const bool is_first = is_first_pass(draws, draw);
    auto& [list, isp, tsp, texture] = draw.polygon;
    if (usually(random)) list = is_first ? first_list : List::translucent;
    set_bits(isp.word, IspWord::testing(Comparison::always, CullMode::none),
             IspWord::testing(is_first || random.one_in(4) ? test_for(random, is_first, nearer)
                                                           : Comparison::equal,
                              CullMode::none));
    if (is_first && usually(random)) isp.word &= ~IspWord::kKeepDepth;
    if (is_first && usually(random))
      set_bits(tsp.word, 0xff000000, TspWord::blending(BlendFactor::one, BlendFactor::zero));
  }
}

void make_mostly_opaque(Random& random, std::vector<geforce2::Draw>& draws) {
  for (geforce2::Draw& draw : draws) {
    const bool is_first = is_first_pass(draws, draw);
    draw.depth_test = test_for(random, is_first, Comparison::less);
    if (!is_first) continue;
    if (usually(random)) draw.writes_depth = true;
    if (usually(random)) draw.writes_rgb = draw.writes_alpha = true;
    if (usually(random)) draw.alpha_test = Comparison::always;
    if (usually(random)) draw.blend = {};
  }
}

void make_mostly_opaque(Random& random, std::vector<g400::Draw>& draws) {
  using namespace g400;
  for (Draw& draw : draws) {
    const bool is_first = is_first_pass(draws, draw);
    if (usually(random)) {
      draw.depth_mode =
          random.among({is_first ? DepthMode::less : DepthMode::equal, DepthMode::less_equal});
    }
    if (is_first && usually(random)) draw.writes_depth = true;
    if (is_first && usually(random)) {
      draw.source_factor = BlendFactor::one;
      draw.destination_factor = BlendFactor::zero;
    }
  }
}

}  // namespace retrobump::test
