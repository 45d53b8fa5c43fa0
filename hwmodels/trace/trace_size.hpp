// Refusing to write a trace that would be too large to read again.
#pragma once

#include <cstddef>
#include <random>
#include <span>

#include "base/function_ref.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump {

/// Throws an Error if `bytes` is past the limit.
void check_trace_size(std::size_t bytes);

/// Tells from a sample of its triangles that a trace is far too large, before the seconds that it
/// takes to write as much as the limit. One that is near the limit is left to check_trace_size().
class TraceForecast {  // NOLINT(bugprone-random-generator-seed): every run must answer alike
 public:
  /// For each draw in turn. `bytes_of` gives the length of one triangle's text.
  void add(std::span<const Triangle> triangles, FunctionRef<std::size_t(const Triangle&)> bytes_of);
  /// Nearly always enough for all of them, which spares a long text being copied as it grows.
  [[nodiscard]] std::size_t room_needed() const { return sampled_bytes_ * (kMeanStep + kMargin); }

 private:
  /// At the limit, one triangle in 100 makes a sample of over 20,000, which errs by under 1%.
  static constexpr std::size_t kMeanStep = 100;
  static constexpr std::size_t kMargin = 5;

  std::minstd_rand random_;
  std::size_t next_ = kMeanStep / 2;
  std::size_t sampled_bytes_ = 0;
};

}  // namespace retrobump
