#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "hwmodels/pvr2/device.hpp"
#include "hwmodels/voodoo/bus.hpp"
#include "scene/builtin_scenes.hpp"
#include "scene/patches.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace {

std::atomic<int> allocations = 0;
std::atomic<std::size_t> bytes_held = 0;

void* counted(std::size_t size, std::align_val_t alignment = std::align_val_t{16}) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, static_cast<std::size_t>(alignment), size) != 0) return nullptr;
  bytes_held += malloc_usable_size(memory);
  return memory;
}

void release(void* memory) {
  bytes_held -= malloc_usable_size(memory);
  std::free(memory);
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

// These serve the whole test program.
// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) { return or_throw(counted(size)); }
void* operator new(std::size_t size, std::align_val_t to) { return or_throw(counted(size, to)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)

namespace retrobump::test {

TEST_CASE("a steady frame allocates nothing") {
  Rasterizer rasterizer({.threads = 1});
  for (const char* name : {"room", "water"}) {  // both are clipped
    const Scene scene = make_builtin_scene(name);
    for (const Model& model : registry().models) {
      for (const Recipe& recipe : model.recipes) {
        Settings settings(model);
        settings.choose_recipe(recipe.name);
        const auto renderer = settings.prepare(scene);
        const Shot first{scene.view, {96, 72}};
        const Shot second{with_lights_turned(scene.view, 0.02F), first.size};
        Frame frame;
        const int at_start = allocations;
        renderer->draw(first, rasterizer, frame);
        renderer->draw(second, rasterizer, frame);
        const int when_steady = allocations;
        renderer->draw(first, rasterizer, frame);
        const int at_end = allocations;
        INFO(settings.label() << " on " << name);
        CHECK(when_steady > at_start);
        CHECK(at_end == when_steady);
      }
    }
  }
}

TEST_CASE("a frame of many draws allocates nothing while its light moves") {
  const Scene scene = cut_into_patches(build_scene(builtin_scene("torus1k")), 2);
  Rasterizer rasterizer({.threads = 1});
  for (const std::string& model : kBumpModels) {
    const auto renderer = settings_of({model}).prepare(scene);
    const std::array views{
        with_lights_turned(scene.view, 0.01F), with_lights_turned(scene.view, 0.02F),
        with_lights_turned(scene.view, 0.03F), with_lights_turned(scene.view, 0.04F)};
    Frame frame;
    int made = 0;
    for (const View& view : views) {
      const Shot shot{view, {96, 72}};
      const int before = allocations;
      renderer->draw(shot, rasterizer, frame);
      made = allocations - before;
    }
    INFO(model);
    CHECK(made == 0);
  }
}

TEST_CASE("thousands of frames of changing state and textures hold level memory") {
  using namespace pvr2;
  const std::vector<Quad> corners{{0, 0, 0, 1}, {4, 0, 0, 1}, {0, 4, 0, 1}};
  const Triangle triangle{{0, 1, 2}};
  Random random(1);
  Rasterizer rasterizer({.threads = 1});
  Device device;
  Frame frame;
  const std::size_t at_start = bytes_held;
  const auto bytes_after = [&](int frames) {
    for (; frames > 0; --frames) {
      const std::uint16_t texel = random.word();
      device.memory.write(2 * random.below(1024), {&texel, 1});
      const Draw draw{{List::translucent,
                       {{IspWord::testing(Comparison::always, CullMode::none) | IspWord::kTexture}},
                       {{TspWord::kNoFog | (random.word() & 0xff1f8fc0)}},
                       TextureWord::twiddled(TexelFormat::argb4444, 8 * random.below(16), false)},
                      {},
                      {corners.data(), {&triangle, 1}}};
      device.begin_frame({{8, 8}});
      device.flush({&draw, 1}, rasterizer);
      device.read(rasterizer, frame);
    }
    return bytes_held - at_start;
  };
  const std::size_t when_caches_are_full = bytes_after(10'000);
  CHECK(bytes_after(4000) < when_caches_are_full * 5 / 4);
  CHECK(when_caches_are_full < 256 << 20);
  CHECK(frame.covered_pixels > 0);
}

TEST_CASE("a Voodoo holds level memory through frames of changing state and textures") {
  using namespace voodoo;
  Random random(1);
  Rasterizer rasterizer({.threads = 1});
  const std::size_t at_start = bytes_held;
  Bus bus({}, rasterizer);
  bus.set_init_enable(3);
  bus.write(kFbiInit1, 1 << 4);
  bus.write(kFbiInit2, 2 << 11);
  bus.write(kVertexAx + 8, 16 * 8);   // B's x
  bus.write(kVertexAx + 20, 16 * 8);  // C's y
  const auto bytes_after = [&](int frames) {
    for (; frames > 0; --frames) {
      bus.write(kFbzMode, FbzMode::kWriteColour | (random.word() & FbzMode::kDither));
      bus.write(kAlphaMode, random.word());
      bus.write(kFbzColorPath, random.word() | ColourPath::kTextures);
      bus.write(kTextureMode, random.word());
      bus.write(kTextureLod, 32 << 6 | (20 + random.below(12)));
      bus.write(kTextureBase, random.word() & 0x7ffff);
      bus.write(kTextureSpace | (random.word() & 0x1ffffc), random.word());
      bus.write(kTriangleCommand, 0);
      bus.write(kSwapCommand, 0);
    }
    return bytes_held - at_start;
  };
  const std::size_t when_caches_are_full = bytes_after(10'000);
  CHECK(bytes_after(4000) < when_caches_are_full * 21 / 20);
  CHECK(when_caches_are_full < 256 << 20);
  CHECK(bus.read(kPixelsIn) > 14'000 * 20);
}

}  // namespace retrobump::test
