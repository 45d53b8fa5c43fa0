#include "hwmodels/pvr2/driver/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "hwmodels/pvr2/conventions.hpp"
#include "hwmodels/pvr2/device.hpp"

namespace retrobump::pvr2 {
namespace {

/// The middle of one of `count` equal steps from 0 to `whole`, as five decimals spell it.
float middle_of_step(int step, int count, double whole) {
  return static_cast<float>(std::round((step + 0.5) / count * whole * 1e5) / 1e5);
}

/// Tries every elevation from 0 to a right angle that the SH-4's sine tells apart, and takes the
/// middle one of those that come nearest to K2 and K3.
float best_elevation(float strength, Argb wanted) {
  constexpr int kSteps = 16384;
  std::vector<float> best;
  int least_miss = 2 * 256;
  for (int step = 0; step <= kSteps; ++step) {
    const float elevation = middle_of_step(step, kSteps, std::numbers::pi / 2);
    const Argb packed = kallistios::pack_bump(strength, elevation, 0);
    const auto miss_in = [&](Channel channel) {
      return std::abs(channel_of(packed, channel) - channel_of(wanted, channel));
    };
    const int miss = miss_in(kRed) + miss_in(kGreen);
    if (miss < least_miss) best.clear();
    least_miss = std::min(least_miss, miss);
    if (miss == least_miss) best.push_back(elevation);
  }
  return best[best.size() / 2];
}

}  // namespace

std::string explain(const HistoryStep& step) {
  if (step.name != kLightWordProbe) return {};
  Argb wanted = 0;
  for (int i = 0; i < 4; ++i) wanted = wanted << 8 | static_cast<Argb>(step.numbers[i]);
  const float strength = std::min(middle_of_step(255 - channel_of(wanted, kAlpha), 255, 1), 1.0F);
  const float elevation = best_elevation(strength, wanted);
  const float azimuth = middle_of_step(channel_of(wanted, kBlue), 255, 2 * std::numbers::pi);
  const Argb packed = kallistios::pack_bump(strength, elevation, azimuth);
  const std::string call =
      fmt::format("pvr_pack_bump({:.5f}, {:.5f}, {:.5f})", strength, elevation, azimuth);
  if (packed == wanted) return fmt::format("0x{:08x} = {}", wanted, call);
  return fmt::format(
      "0x{:08x}, which pvr_pack_bump cannot make, since its K2 and K3 have a length of just under "
      "255 - K1; the nearest is {} = 0x{:08x}",
      wanted, call, packed);
}

}  // namespace retrobump::pvr2
