#pragma once

#include <array>
#include <cstdint>

#include "raster/backend.hpp"
#include "raster/simd/small_table.hpp"

namespace retrobump::test {

/// One input and one output of every operation, for sixteen lanes.
struct LaneProbe {
  using Words = std::array<std::uint32_t, kMaxLanes>;
  struct Result {
    const char* operation;
    Words words;
  };

  Words a, b;
  SmallTable<256> table;
  SmallTable<64> short_table;
  int count;  ///< 0..31
  bool truncates_in_software;

  std::array<Result, 80> results;
  int result_count;
  int first_truncated;  ///< The results from here on are rounded toward zero.

  // The operations that move values between lanes, on the first vector only.
  int lanes;
  alignas(64) Words streamed;
  Words picked, compressed, stored_first, replaced_first, lowest;
  std::uint32_t mask_bits;
  std::array<std::uint32_t, 4 * kMaxLanes> quads;
};

template <Backend B>
void run_probe(LaneProbe& probe);

}  // namespace retrobump::test
