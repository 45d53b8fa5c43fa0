// Back ends, thread counts and walkers must give the same bytes.
#include "hwmodels/voodoo/trace.hpp"
#include "scene/builtin_scenes.hpp"
#include "tests/hwmodels/opaque_frames.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {
namespace {

void for_many_frames(const auto& frame_of, int usual_seeds = 60) {
  for_many_seeds([&](int seed) { return frame_of(seed).to_image(); }, usual_seeds);
}

/// Sends each draw's triangles a few at a time, which a device joins again.
template <class Draw>
std::vector<Draw> in_pieces(Random& random, const std::vector<Draw>& draws) {
  std::vector<Draw> pieces;
  for (const Draw& draw : draws) {
    if (triangles_of(draw) == nullptr) pieces.push_back(draw);
    for (auto rest = triangles_of(draw) != nullptr ? triangles_of(draw)->list
                                                   : std::span<const Triangle>();
         !rest.empty();) {
      const std::size_t count = std::min<std::size_t>(1 + random.below(6), rest.size());
      triangles_of(pieces.emplace_back(draw))->list = rest.first(count);
      if (!random.one_in(8)) rest = rest.subspan(count);
    }
  }
  return pieces;
}

void check_random_frames(const auto& make_frame, const auto& draw) {
  const auto check = [&](const char* kind, int seeds, const auto& change) {
    INFO(kind);
    for_many_frames(
        [&](int seed) {
          auto random = make_frame(seed);
          Random changes(seed);
          change(changes, random);
          return check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
            draw(random.state, random.draws, rasterizer, frame);
          });
        },
        seeds);
  };
  check("any state", 50, [](Random& /*random*/, auto& /*frame*/) {});
  check("mostly opaque", 40,
        [](Random& random, auto& frame) { make_mostly_opaque(random, frame.draws); });
  check("opaque layers", 20, [](Random& random, auto& frame) {
    make_mostly_opaque(random, frame.draws);
    stack_in_layers(random, frame.meshes);
  });
  check("in pieces", 10,
        [](Random& random, auto& frame) { frame.draws = in_pieces(random, frame.draws); });
}

template <class Device>
void check_random_frames(const auto& make_frame) {
  check_random_frames(make_frame, [](auto&... arguments) { Device().draw(arguments...); });
}

/// Draws nothing, and keeps what the tile walker would find of a frame with one geometry.
class OpacityWalker final : public Walker {
 public:
  explicit OpacityWalker(std::optional<Opacity>& found) : found_(&found) {}

  void draw(const Workload& work, const Destination& /*destination*/) override {
    ProgramBuilder builder;
    builder.begin(1, ProgramBuilder::Style::fast);
    for (std::size_t pass = 0; pass < work.passes.size(); ++pass) {
      CHECK(work.passes[pass].geometry == 0);
      work.pipeline->describe(Backend::scalar, Part::pixels, pass, builder);
    }
    *found_ = builder.opacity.result();
  }

 private:
  std::optional<Opacity>* found_;
};

}  // namespace

TEST_CASE("random Voodoo bus writes draw the same in every way") {
  for_many_frames([](int seed) {
    const std::string text = random_voodoo_trace(seed);
    return check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
      TraceReader reader(text, "random");
      voodoo::Trace(reader).replay(rasterizer, frame,
                                   {seed % 3 == 1, seed % 5 == 1, seed % 7 == 1, seed % 4 == 1});
    });
  });
}

TEST_CASE("random Glide passes draw the same in every way") {
  check_random_frames(random_glide_frame, [](Size size, const std::vector<voodoo::Draw>& draws,
                                             Rasterizer& rasterizer, Frame& frame) {
    voodoo::Device device;
    device.begin_frame(rasterizer, frame, size);
    device.draw(draws);
  });
}

TEST_CASE("random PowerVR frames draw the same in every way") {
  check_random_frames<pvr2::Device>(random_pvr2_frame);
}
TEST_CASE("random GeForce 2 frames draw the same in every way") {
  check_random_frames<geforce2::Device>(random_geforce2_frame);
}
TEST_CASE("random GeForce 3 frames draw the same in every way") {
  for_many_frames([](int seed) {
    const auto random = random_geforce3_frame(seed);
    return check_every_way([&](Rasterizer& rasterizer, Frame& frame) {
      geforce3::Device().draw(random.state, random.draws, rasterizer, frame);
    });
  });
}
TEST_CASE("random G400 frames draw the same in every way") {
  check_random_frames<g400::Device>(random_g400_frame);
}

TEST_CASE("every recipe's meshes are known to be opaque") {
  const Scene scene = make_builtin_scene("cylinder");
  for (const Model& model : registry().models) {
    if (model.name == "sprite-dot3" || model.name == "fake-2d") continue;  // they draw no mesh
    for (const Recipe& recipe : model.recipes) {
      INFO(model.name << " " << recipe.name);
      std::optional<Opacity> found;
      Rasterizer rasterizer(Backend::scalar, std::make_unique<OpacityWalker>(found));
      Frame frame;
      settings_of({std::string(model.name), std::string(recipe.name)})
          .prepare(scene)
          ->draw({scene.view, {32, 32}}, rasterizer, frame);
      CHECK(found.has_value());
    }
  }
}

// A hidden part of it would still move the start of the runs beside it.
TEST_CASE("a PowerVR polygon is opaque only in the opaque list") {
  using namespace pvr2;
  const List list = GENERATE(List::opaque, List::translucent);
  Random random(1);
  const RandomMesh mesh(random);
  const Draw draw{{list,
                   {{IspWord::testing(Comparison::greater, CullMode::none)}},
                   {{TspWord::kNoFog | TspWord::blending(BlendFactor::one, BlendFactor::zero)}}},
                  {},
                  mesh.triangles()};
  std::optional<Opacity> found;
  Rasterizer rasterizer(Backend::scalar, std::make_unique<OpacityWalker>(found));
  Frame frame;
  Device().draw({kRandomFrameSize}, {&draw, 1}, rasterizer, frame);
  CHECK(found.has_value() == (list == List::opaque));
}

TEST_CASE("every model and recipe draws scenes at odd sizes the same in every way") {
  const std::vector<std::pair<Scene, Size>> cases{{make_builtin_scene("torus", 600), {131, 67}},
                                                  {make_builtin_scene("room", 100), {65, 97}},
                                                  {make_builtin_scene("plane"), {33, 31}}};
  for (const Model& model : registry().models) {
    for (const Recipe& recipe : model.recipes) {
      for (const auto& each : cases) {
        const Scene& scene = each.first;
        INFO(model.name << " " << recipe.name << " on " << scene.name);
        const auto renderer =
            settings_of({std::string(model.name), std::string(recipe.name)}).prepare(scene);
        const Frame frame = check_every_way([&](Rasterizer& rasterizer, Frame& target) {
          renderer->draw({scene.view, each.second}, rasterizer, target);
        });
        CHECK(distinct_colours(frame.to_image()) > 30);
      }
    }
  }
}

}  // namespace retrobump::test
