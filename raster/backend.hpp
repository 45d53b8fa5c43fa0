// Which instruction set draws. A per-back-end source file is compiled once for each, with
// RETROBUMP_BACKEND naming the inline namespace that keeps the copies apart.
#pragma once

#include <string_view>
#include <vector>

#ifndef RETROBUMP_BACKEND
#define RETROBUMP_BACKEND on_scalar
#endif

namespace retrobump {

enum class Backend { scalar, sse4, avx2, avx512, neon };

/// The most lanes that any back end has. Arrays that vectors may overrun are padded by this much.
inline constexpr int kMaxLanes = 16;

std::string_view name_of(Backend backend);

/// The back ends that this build has and this CPU runs, slowest first.
std::vector<Backend> available_backends();

/// Throws an Error if there is no such back end or this CPU lacks it.
Backend backend_named(std::string_view name);

/// Calls `visit.template operator()<B>()` with B equal to `backend`.
template <class Visitor>
decltype(auto) for_backend(Backend backend, const Visitor& visit) {
  switch (backend) {
#if defined(__x86_64__)
    case Backend::sse4: return visit.template operator()<Backend::sse4>();
    case Backend::avx2: return visit.template operator()<Backend::avx2>();
    case Backend::avx512: return visit.template operator()<Backend::avx512>();
#elif defined(__aarch64__)
    case Backend::neon: return visit.template operator()<Backend::neon>();
#endif
    default: return visit.template operator()<Backend::scalar>();
  }
}

}  // namespace retrobump
