#pragma once

#include <concepts>

#include "base/float_mode.hpp"
#include "raster/lanes.hpp"
#include "raster/simd/toward_zero.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// A binary32 number in each lane, whose arithmetic rounds toward zero and knows no denormal
/// numbers. It must run under FloatMode::truncating, and is then the processor's own arithmetic
/// wherever there is such a mode.
///
/// An F32 or a float becomes one when it meets one, but none turns back by itself. Arithmetic among
/// F32s alone rounds to the nearest on WebAssembly, so under that mode it is only for results that
/// are exact, or whose rounding cannot show.
class Truncated {
 public:
  Truncated() = default;
  Truncated(F32 value) : value_(kHasTruncatingMode ? value : toward_zero::flushed(value)) {}
  Truncated(std::same_as<float> auto value) : Truncated(F32(value)) {}
  explicit Truncated(I32 whole)
      : value_(kHasTruncatingMode ? to_float(whole) : toward_zero::converted(whole)) {}

  explicit operator F32() const { return value_; }

  friend Truncated operator+(Truncated a, Truncated b) {
    return of(kHasTruncatingMode ? a.value_ + b.value_ : toward_zero::sum(a.value_, b.value_));
  }
  friend Truncated operator-(Truncated a, Truncated b) {
    return of(kHasTruncatingMode ? a.value_ - b.value_ : toward_zero::sum(a.value_, -b.value_));
  }
  friend Truncated operator*(Truncated a, Truncated b) {
    return of(kHasTruncatingMode ? a.value_ * b.value_ : toward_zero::product(a.value_, b.value_));
  }
  friend Truncated operator/(Truncated a, Truncated b) {
    return of(kHasTruncatingMode ? a.value_ / b.value_ : toward_zero::quotient(a.value_, b.value_));
  }
  friend Truncated sqrt(Truncated a) {
    return of(kHasTruncatingMode ? sqrt(a.value_) : toward_zero::root(a.value_));
  }

  // These never round.
  friend Truncated operator-(Truncated a) { return of(-a.value_); }
  friend Truncated abs(Truncated a) { return of(abs(a.value_)); }
  friend Truncated floor(Truncated a) { return of(floor(a.value_)); }
  friend Truncated min(Truncated a, Truncated b) { return of(min(a.value_, b.value_)); }
  friend Truncated max(Truncated a, Truncated b) { return of(max(a.value_, b.value_)); }
  friend Truncated select(Mask mask, Truncated if_true, Truncated if_false) {
    return of(select(mask, if_true.value_, if_false.value_));
  }
  /// Keeps `bits` significant bits, 1 to 24.
  friend Truncated shortened(Truncated a, int bits) {
    return of(float_from_bits(bits_of(a) & -(1 << (24 - bits))));
  }
  friend Mask operator==(Truncated a, Truncated b) { return a.value_ == b.value_; }
  friend Mask operator<(Truncated a, Truncated b) { return a.value_ < b.value_; }
  friend Mask operator>(Truncated a, Truncated b) { return b < a; }
  friend I32 bits_of(Truncated a) { return bits_of(a.value_); }
  friend I32 truncate(Truncated a) { return truncate(a.value_); }
  friend float first_lane(Truncated a) { return first_lane(a.value_); }

 private:
  /// For a number that cannot be denormal.
  static Truncated of(F32 value) {
    Truncated number;
    number.value_ = value;
    return number;
  }

  F32 value_;
};

}  // namespace retrobump::inline RETROBUMP_BACKEND
