#pragma once

#include "base/function_ref.hpp"

namespace retrobump {

enum class FloatMode {
  ieee,        ///< Round to nearest; keep denormal numbers.
  truncating,  ///< Round toward zero; denormal inputs and results are zero.
};

/// WebAssembly has only the first. There, the lane type Truncated does the second in software.
#ifdef __wasm__
inline constexpr bool kHasTruncatingMode = false;
#else
inline constexpr bool kHasTruncatingMode = true;
#endif

/// Runs `work` in the given mode and restores the caller's, which an emulator may have changed.
/// It takes a function because a compiler may move arithmetic out of a mere scope.
void with_float_mode(FloatMode mode, FunctionRef<void()> work);

}  // namespace retrobump
