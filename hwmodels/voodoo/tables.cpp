#include "hwmodels/voodoo/texture_stages.hpp"

namespace retrobump::voodoo {
namespace {

/// R[i] = floor(2^31 / (512 + i)).
constexpr std::int32_t reciprocal_entry(int i) {
  return static_cast<std::int32_t>((std::int64_t{1} << 31) / (512 + i));
}

/// G[i] = floor(2^22 log2(1 + i/512)). Squaring a number in [1, 2) reveals the next bit of its
/// logarithm, which keeps the table independent of any maths library.
constexpr std::int32_t logarithm_entry(int i) {
  if (i == 512) return 1 << 22;
  double value = 1 + i / 512.0;
  std::int32_t logarithm = 0;
  for (int bit = 0; bit < 22; ++bit) {
    value *= value;
    logarithm = 2 * logarithm + (value >= 2 ? 1 : 0);
    if (value >= 2) value /= 2;
  }
  return logarithm;
}

}  // namespace

constexpr std::array<std::array<std::int32_t, 4>, 512> kReciprocalTable = [] {
  std::array<std::array<std::int32_t, 4>, 512> table{};
  for (int i = 0; i < 512; ++i) {
    table[i] = {reciprocal_entry(i), reciprocal_entry(i + 1) - reciprocal_entry(i),
                logarithm_entry(i), logarithm_entry(i + 1) - logarithm_entry(i)};
  }
  return table;
}();

}  // namespace retrobump::voodoo
