#include "raster/backend.hpp"

#include <array>
#include <string>

#include "raster/error.hpp"

namespace retrobump {
namespace {

// xsimd 8.1 misreads several CPUs, so the compiler's run-time library is asked instead.
std::vector<Backend> backends_of_this_cpu() {
  std::vector<Backend> backends{Backend::scalar};
#if defined(__x86_64__)
  if (!(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))) return backends;
  backends.push_back(Backend::sse4);
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))) {
    return backends;
  }
  backends.push_back(Backend::avx2);
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    backends.push_back(Backend::avx512);
  }
#elif defined(__aarch64__)
  backends.push_back(Backend::neon);
#elif defined(__wasm__)
  backends.push_back(Backend::simd128);  // an engine without it refuses the whole module
#endif
  return backends;
}

}  // namespace

std::string_view name_of(Backend backend) {
  constexpr std::array<std::string_view, 6> kNames{"scalar", "sse4", "avx2",
                                                   "avx512", "neon", "simd128"};
  return kNames.at(static_cast<std::size_t>(backend));
}

std::vector<Backend> available_backends() {
  std::vector<Backend> backends = backends_of_this_cpu();
  std::erase_if(backends, [](Backend backend) { return !is_built(backend); });
  return backends;
}

Backend backend_named(std::string_view name) {
  std::string choices;
  for (const Backend backend : available_backends()) {
    if (name_of(backend) == name) return backend;
    choices += (choices.empty() ? "" : ", ") + std::string(name_of(backend));
  }
  throw Error("this CPU has no back end '" + std::string(name) + "'; choose from " + choices);
}

}  // namespace retrobump
