#pragma once

#include <cstdint>

namespace retrobump {

/// The base of a chip's control words. Each derived type names the fields of one register.
struct RegisterWord {
  [[nodiscard]] constexpr bool bit(int index) const { return (word >> index & 1) != 0; }
  /// Bits `high` down to `low`, as the fact sheets write them.
  [[nodiscard]] constexpr int bits(int high, int low) const {
    return static_cast<int>(word >> low & ((2U << (high - low)) - 1));
  }
  [[nodiscard]] constexpr int signed_bits(int high, int low) const {
    return static_cast<std::int32_t>(word << (31 - high)) >> (31 - high + low);
  }
  template <class Enum>
  [[nodiscard]] constexpr Enum choice(int high, int low) const {
    return static_cast<Enum>(bits(high, low));
  }
  bool operator==(const RegisterWord&) const = default;

  std::uint32_t word = 0;
};

/// A number or an enumerator, moved to its place in a register.
template <class Field>
constexpr std::uint32_t at_bit(int low, Field value) {
  return static_cast<std::uint32_t>(value) << low;
}

}  // namespace retrobump
