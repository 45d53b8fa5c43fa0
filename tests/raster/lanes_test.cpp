#include <bit>
#include <cmath>
#include <functional>

#include "base/float_mode.hpp"
#include "raster/simd/truncated.hpp"
#include "raster/simd/wide.hpp"
#include "raster/units/integer_plane.hpp"
#include "tests/raster/lane_probe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

std::uint32_t awkward_word(Random& random) {
  switch (random.below(5)) {
    case 0:
      return random.among({0U, 1U, ~0U, 0x80000000U, 0x7fffffffU, 0x80008000U, 0x00ffffffU,
                           0x01ffffffU, 0x7f800000U, 0xff800000U, 0x7fc00000U, 0x4f000000U,
                           0xcf000000U, 0x007fffffU});
    case 1: return random.word() >> random.below(32);
    case 2: return std::bit_cast<std::uint32_t>(random.between(-300, 300));
    default: return random.word();
  }
}

LaneProbe random_probe(Random& random) {
  LaneProbe probe{.count = random.below(32)};
  for (int lane = 0; lane < kMaxLanes; ++lane) {
    probe.a[lane] = awkward_word(random);
    probe.b[lane] = random.one_in(8) ? probe.a[lane] : awkward_word(random);
  }
  for (std::uint16_t& entry : probe.table.entries) entry = random.word();
  for (std::uint16_t& entry : probe.short_table.entries) entry = random.word();
  return probe;
}

/// Mantissas at the ends of their range, and exponents whose sums and differences are too.
std::uint32_t borderline_float(Random& random) {
  const std::uint32_t mantissa = random.among(
      {0U, 1U, 0x7ffffeU, 0x7fffffU, random.word() << random.below(23), random.word()});
  const int exponent = random.among(
      {0, 1, 2, 24, 63, 64, 103, 126, 127, 128, 190, 191, 230, 253, 254, 255, random.below(256)});
  return (random.word() & 0x80000000) | exponent << 23 | (mantissa & 0x7fffff);
}

LaneProbe run_on(Backend backend, FloatMode mode, const LaneProbe& inputs) {
  LaneProbe probe = inputs;
  with_float_mode(mode, [&] { for_backend(backend, [&]<Backend B>() { run_probe<B>(probe); }); });
  return probe;
}

std::int64_t random_wide(Random& random) {
  return static_cast<std::int64_t>(std::uint64_t{awkward_word(random)} << 32 |
                                   awkward_word(random));
}

std::uint64_t value_of(I64 number) { return first_lane(number); }

}  // namespace

TEST_CASE("every lane operation equals the scalar one") {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    LaneProbe input = random_probe(random);
    const FloatMode mode = round % 2 == 0 ? FloatMode::ieee : FloatMode::truncating;
    for (auto* words :
         {&input.a, &input.b}) {  // whether a flushed denormal keeps its bits is not defined
      for (std::uint32_t& word : *words) word |= mode == FloatMode::truncating ? 1 << 23 : 0;
    }
    const LaneProbe scalar = run_on(Backend::scalar, mode, input);
    for (const Backend backend : available_backends()) {
      const LaneProbe vector = run_on(backend, mode, input);
      for (int i = 0; i < scalar.result_count; ++i) {
        if (vector.results[i].words == scalar.results[i].words) continue;
        FAIL(scalar.results[i].operation << " differs on " << name_of(backend) << " in round "
                                         << round);
      }
    }
    REQUIRE(scalar.results[0].words[5] == input.a[5] + input.b[5]);
  }
}

TEST_CASE("truncation in software equals the processor's") {
  Random random(4);
  LaneProbe input = random_probe(random);
  for (int round = 0; round < 10000; ++round) {
    for (auto* words : {&input.a, &input.b}) {
      for (auto& word : *words)
        word = round % 4 == 0 ? awkward_word(random) : borderline_float(random);
    }
    input.truncates_in_software = false;
    const LaneProbe expected = run_on(available_backends().back(), FloatMode::truncating, input);
    REQUIRE(expected.first_truncated < expected.result_count);
    input.truncates_in_software = true;
    for (const Backend backend : available_backends()) {
      const LaneProbe found = run_on(backend, FloatMode::ieee, input);
      for (int i = found.first_truncated; i < found.result_count; ++i) {
        if (found.results[i].words == expected.results[i].words) continue;
        FAIL(found.results[i].operation << " differs on " << name_of(backend) << " in round "
                                        << round);
      }
    }
  }
}

TEST_CASE("truncated numbers have their stated values") {
  const auto bits = [](auto operation, float a, float b) {
    std::uint32_t result = 0;
    const volatile float unknown = a;  // a compiler would round to the nearest
    with_float_mode(FloatMode::truncating,
                    [&] { result = as_unsigned(bits_of(operation(Truncated(+unknown), b))); });
    return result;
  };
  CHECK(bits(std::divides(), 1, 3) == 0x3eaaaaaa);
  CHECK(bits(std::minus(), 1, 0x1p-100F) == 0x3f7fffff);
  CHECK(bits(std::multiplies(), -0x1p100F, 0x1p100F) == 0xff7fffff);
  CHECK(bits(std::multiplies(), -0x1.fffffep-1F, 0x1p-126F) == 0x80000000);
  CHECK(bits(std::multiplies(), 0x1p-127F, 0x1p100F) == 0);
  CHECK(bits(std::divides(), 1, 0x1p-127F) == 0x7f800000);
}

TEST_CASE("operations across lanes move the right values") {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    for (const Backend backend : available_backends()) {
      INFO(name_of(backend) << " in round " << round);
      const LaneProbe probe = run_on(backend, FloatMode::ieee, random_probe(random));
      LaneProbe expected = probe;
      expected.mask_bits = 0;
      expected.stored_first = {};
      for (int lane = 0, kept = 0; lane < probe.lanes; ++lane) {
        expected.picked[lane] = probe.a[probe.b[lane] % probe.lanes];
        expected.mask_bits |= probe.b[lane] >> 31 << lane;
        if (probe.b[lane] >> 31 != 0) expected.compressed[kept++] = probe.a[lane];
        expected.streamed[lane] = probe.a[lane];
        if (lane <= probe.count) expected.stored_first[lane] = probe.a[lane];
        expected.replaced_first[lane] = lane <= probe.count ? probe.a[lane] : probe.b[lane];
        std::ranges::copy(std::array{probe.a[lane], probe.b[lane], ~probe.a[lane], ~probe.b[lane]},
                          expected.quads.begin() + std::ptrdiff_t{4} * lane);
      }
      REQUIRE(probe.picked == expected.picked);
      REQUIRE(probe.mask_bits == expected.mask_bits);
      REQUIRE(probe.compressed == expected.compressed);
      REQUIRE(probe.stored_first == expected.stored_first);
      REQUIRE(probe.replaced_first == expected.replaced_first);
      REQUIRE(probe.streamed == expected.streamed);
      REQUIRE(probe.quads == expected.quads);
      REQUIRE(probe.lowest[0] ==
              std::ranges::min(std::span(probe.a).first(probe.lanes), {},
                               [](std::uint32_t word) { return static_cast<std::int32_t>(word); }));
    }
  }
}

TEST_CASE("the scalar operations have their stated values") {
  CHECK(multiply_high(0xffffffff, 0xffffffff).raw == -2);
  CHECK((Pairs{0x0003ffff} + Pairs{0x00050002}).bits.raw == 0x00080001);
  CHECK((Pairs{0x00030000} - Pairs{0x00010001}).bits.raw == 0x0002ffff);
  CHECK((Pairs{0x00030100} * Pairs{0x00050101}).bits.raw == 0x000f0100);
  CHECK((Pairs{0x0001fff0} >> 2).bits.raw == 0x0000fffc);
  CHECK(scaled(Pairs{0xfffd0003}, twice(0x4000)).bits.raw == std::int32_t(0xffff0002));
  CHECK(dot(Pairs{0xfffe0003}, Pairs{0x00040005}).raw == 7);
  CHECK(add_bytes_saturating(0x01f080ff, 0x02208001).raw == 0x03ffffff);
  CHECK(leading_zeros(0).raw == 32);
  CHECK((I32(-5) >> 1).raw == -3);
  CHECK(truncate(-2.9F).raw == -2);
  CHECK(truncate(3e9F).raw == INT32_MIN);
  CHECK(clamp(F32(std::nanf("")), 1.0F, 2.0F).raw == 1);
}

TEST_CASE("wide integers and their planes equal 64-bit arithmetic") {
  Random random(3);
  for (int round = 0; round < 20000; ++round) {
    const std::uint64_t a = random_wide(random);
    const std::uint64_t b = random_wide(random);
    const std::uint64_t c = random_wide(random);
    const auto wide = [](std::uint64_t value) {
      return broadcast_wide(static_cast<std::int64_t>(value));
    };
    const int x = random.among({0, 63, random.below(64)});
    const int y = random.among({0, 63, random.below(64)});
    const float real = std::ldexp(random.between(-1, 1), random.below(70) - 39);
    const std::array found{
        value_of(wide(a) + wide(b)),
        value_of(wide(a) - wide(b)),
        value_of(wide(a) * wide(b)),
        value_of(wide(a) >> 14),
        value_of(truncate_with_32_fraction_bits(real)),
        value_of(iterate<Fixed<32, 32>>({{wide(a)}, {wide(b)}, {wide(c)}}, {x, y}).raw)};
    REQUIRE(found ==
            std::array{a + b, a - b, a * b,
                       static_cast<std::uint64_t>(static_cast<std::int64_t>(a) >> 14),
                       static_cast<std::uint64_t>(static_cast<std::int64_t>(std::ldexp(real, 32))),
                       a + x * b + y * c});
  }
}

}  // namespace retrobump::test
