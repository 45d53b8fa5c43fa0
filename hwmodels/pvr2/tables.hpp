// Tables measured on a Dreamcast. SILICON.
#pragma once

#include <array>
#include <cstdint>

namespace retrobump::pvr2 {

/// Section 6. They are piecewise linear, and not rounded sines.
extern const std::array<std::uint8_t, 256> kSine;
extern const std::array<std::uint8_t, 256> kCosine;

/// Section 4: for each h, 64 T(h) - 1 above a 9-bit slope T(h) - T(h+1) + FIX[h]. The last three
/// words are there for 128-bit loads to run into.
extern const std::array<std::uint32_t, 512 + 3> kDividerTable;

/// The true cosine and sine of each azimuth Q, for LightMode::gouraud. Padded likewise.
extern const std::array<std::array<float, 2>, 256 + 1> kAzimuthVectors;

}  // namespace retrobump::pvr2
