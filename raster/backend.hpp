// Which instruction set draws. A per-back-end source file is compiled once for each, with
// RETROBUMP_BACKEND naming the inline namespace that keeps the copies apart.
#pragma once

#include <string_view>
#include <vector>

#ifndef RETROBUMP_BACKEND
#define RETROBUMP_BACKEND on_scalar
#endif

// The vector back ends that the library was built with. CMake may choose fewer.
#ifndef RETROBUMP_BUILT_BACKENDS
#if defined(__aarch64__)
#define RETROBUMP_BUILT_BACKENDS neon
#elif defined(__wasm__)
#define RETROBUMP_BUILT_BACKENDS simd128
#else
#define RETROBUMP_BUILT_BACKENDS sse4, avx2, avx512
#endif
#endif

namespace retrobump {

enum class Backend { scalar, sse4, avx2, avx512, neon, simd128 };

/// The most lanes that any back end has. Arrays that vectors may overrun are padded by this much.
inline constexpr int kMaxLanes = 16;

constexpr bool is_built(Backend backend) {
  using enum Backend;
  bool is_found = false;
  for (const Backend built : {scalar, RETROBUMP_BUILT_BACKENDS}) is_found |= built == backend;
  return is_found;
}

std::string_view name_of(Backend backend);

/// The back ends that this build has and this CPU runs, slowest first.
std::vector<Backend> available_backends();

/// Throws an Error if there is no such back end or this CPU lacks it.
Backend backend_named(std::string_view name);

/// Calls `visit.template operator()<B>()` with B equal to `backend`.
template <Backend B = Backend::simd128, class Visitor>
decltype(auto) for_backend(Backend backend, const Visitor& visit) {
  if constexpr (B == Backend::scalar) {
    return visit.template operator()<B>();
  } else {
    if constexpr (is_built(B)) {
      if (backend == B) return visit.template operator()<B>();
    }
    return for_backend<static_cast<Backend>(static_cast<int>(B) - 1)>(backend, visit);
  }
}

}  // namespace retrobump
